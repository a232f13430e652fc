"""Sorts a test's cases into quick and long."""

from collections.abc import Iterable

import pytest


def long_but(quick: object, names: Iterable[object]) -> list:
    return [name if name == quick else pytest.param(name, marks=pytest.mark.long) for name in names]
