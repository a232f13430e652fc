"""Where sources, tools and build products live."""

import os
from pathlib import Path

from coset._errors import TargetError


def source_root() -> Path:
    """The folder that holds rtl/ and sw/."""
    root = Path(__file__).resolve().parents[3]
    if not (root / "sw" / "lib").is_dir():
        raise TargetError("Coset's C and RTL sources are missing; run `make setup` in a checkout")
    return root


def cache_folder() -> Path:
    """Where `coset setup` installs tools. Every checkout of one user shares it."""
    if chosen := os.environ.get("COSET_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "coset"


def build_folder() -> Path:
    """Holds one folder for each thing that is built."""
    if chosen := os.environ.get("COSET_BUILD"):
        return Path(chosen).absolute()
    return source_root() / "build"
