"""The C library and the service, built for this machine and loaded with ctypes."""

import ctypes
import functools
import os
import platform
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from coset._build import cached_build
from coset._paths import source_root

_NAME = "libcoset_service.so"
_FLAGS = ("-std=c11", "-O2", "-fPIC", "-fno-semantic-interposition", "-pthread")


def include_flags() -> list[str]:
    return [
        f"-I{source_root() / 'sw' / folder}"
        for folder in ("lib", "lib/include", "service", "study")
    ]


def families_flag(families: Iterable[str]) -> str:
    """Leaves all other families of common/families.h out of a build."""
    return "-DCOSET_FAMILIES=" + "|".join(f"COSET_FAMILY_{name.upper()}" for name in families)


def library_sources() -> list[Path]:
    """The library's C files for this machine."""
    library = source_root() / "sw" / "lib"
    is_x86 = platform.machine() == "x86_64" and sys.maxsize > 2**32
    left_out = ["soc", "avr", "portable/registry.c" if is_x86 else "x86"]
    return sorted(
        path
        for path in library.rglob("*.c")
        if not any(path.is_relative_to(library / "backend" / part) for part in left_out)
    )


def service_sources(*, link: bool) -> list[Path]:
    """The service's C files for every platform, with or without those of the serial link."""
    link_only = {"serial_link.c", "frame.c", "crc32.c"}
    software = source_root() / "sw"
    patterns = "service/*.c", "study/*.c", "study/goppa/*.c"
    sources = [path for pattern in patterns for path in sorted(software.glob(pattern))]
    return [path for path in sources if link or path.name not in link_only]


def headers() -> list[Path]:
    software = source_root() / "sw"
    patterns = "lib/**/*.h", "service/**/*.h", "study/*.h", "study/goppa/*.h"
    return [path for pattern in patterns for path in software.glob(pattern)]


def compiler() -> list[str]:
    return [*shlex.split(os.environ.get("CC") or "cc"), *_FLAGS]


def build() -> Path:
    native = sorted((source_root() / "sw" / "service" / "native").glob("*.c"))
    sources = [*library_sources(), *service_sources(link=False), *native]
    # Binding a symbol at its first call would count towards cycles and stack.
    linking = ["-shared", *(["-Wl,-z,now"] if platform.system() == "Linux" else [])]

    def compile_into(folder: Path) -> None:
        from coset._tools import compile_objects, run_tool

        objects = compile_objects([*compiler(), *include_flags()], sources, folder)
        run_tool([*compiler(), *linking, *objects, "-o", folder / _NAME], log=folder / "build.log")

    return cached_build("host", [*sources, *headers()], compile_into, settings=compiler()) / _NAME


@functools.cache
def load() -> ctypes.CDLL:
    return ctypes.CDLL(str(build()))


def function(name: str, result: Any, *arguments: Any) -> Any:
    """The library's coset_`name`, with these ctypes."""
    return ctypes.CFUNCTYPE(result, *arguments)((f"coset_{name}", load()))
