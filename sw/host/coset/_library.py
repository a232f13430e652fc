"""The C library and the service, built for this machine and loaded with ctypes."""

import ctypes
import functools
import os
import platform
import shlex
import sys
from pathlib import Path

from coset._build import cached_build
from coset._paths import source_root

_NAME = "libcoset_service.so"
_FLAGS = ("-std=c11", "-O2", "-fPIC", "-fno-semantic-interposition", "-shared")


def include_flags() -> list[str]:
    return [f"-I{source_root() / 'sw' / folder}" for folder in ("lib", "lib/include", "service")]


def library_sources() -> list[Path]:
    """The library's C files for this machine."""
    library = source_root() / "sw" / "lib"
    is_x86 = platform.machine() == "x86_64" and sys.maxsize > 2**32
    left_out = ["soc", "portable/registry.c" if is_x86 else "x86"]
    return sorted(
        path
        for path in library.rglob("*.c")
        if not any(path.is_relative_to(library / "backend" / part) for part in left_out)
    )


def service_sources(*, link: bool) -> list[Path]:
    """The service's C files for every platform, with or without those of the serial link."""
    link_only = {"serial_link.c", "frame.c", "crc32.c"}
    sources = sorted((source_root() / "sw" / "service").glob("*.c"))
    return [path for path in sources if link or path.name not in link_only]


def headers() -> list[Path]:
    software = source_root() / "sw"
    return [*software.glob("lib/**/*.h"), *software.glob("service/**/*.h")]


def build() -> Path:
    native = sorted((source_root() / "sw" / "service" / "native").glob("*.c"))
    sources = [*library_sources(), *service_sources(link=False), *native]
    compiler = [*shlex.split(os.environ.get("CC") or "cc"), *_FLAGS]
    if platform.system() == "Linux":
        # Binding a symbol at its first call would count towards cycles and stack.
        compiler.append("-Wl,-z,now")

    def compile_into(folder: Path) -> None:
        from coset._tools import run_tool

        command: list[str | Path] = [*compiler, *include_flags(), *sources, "-o", folder / _NAME]
        run_tool(command, log=folder / "build.log")

    return cached_build("host", [*sources, *headers()], compile_into, settings=compiler) / _NAME


@functools.cache
def load() -> ctypes.CDLL:
    return ctypes.CDLL(str(build()))
