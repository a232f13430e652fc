"""Where sources, tools and build products live."""

import hashlib
import os
from pathlib import Path

from coset._errors import TargetError
from coset_soc._rtl import IS_INSTALLED, SOURCE_ROOT


def source_root() -> Path:
    """The folder that holds rtl/ and sw/."""
    if not (SOURCE_ROOT / "sw" / "lib").is_dir():
        raise TargetError("Coset's C and RTL sources are missing; install it again")
    return SOURCE_ROOT


def cache_folder() -> Path:
    """Where `coset setup` installs tools. Every checkout of one user shares it."""
    if chosen := os.environ.get("COSET_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "coset"


def build_folder() -> Path:
    """Holds one folder for each thing that is built."""
    if chosen := os.environ.get("COSET_BUILD"):
        return Path(chosen).absolute()
    # An installed package may be read-only, and Verilator cannot build in a path with a space.
    if IS_INSTALLED or " " in str(SOURCE_ROOT):
        return cache_folder() / "build" / hashlib.sha256(bytes(SOURCE_ROOT)).hexdigest()[:12]
    return source_root() / "build"
