"""Builds the library for the tests, as it is or with a fault planted in it."""

import os
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from coset._base.paths import source_root
from coset._toolchain.build import cached_build
from coset._toolchain.library import library_sources
from coset._toolchain.tools import compile_objects
from testkit.faults import Fault, faulty_copy

ROOT = source_root()
LIBRARY = ROOT / "sw/lib"
PROGRAMS = ROOT / "sw/tests/lib/programs"

_COMPILER = os.environ.get("CC", "gcc")
_COMMON_FLAGS = (
    *("-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wvla", "-Werror"),
    *("-fPIC", "-gdwarf-4", f"-I{LIBRARY}", f"-I{LIBRARY / 'include'}"),
)
_PORTABLE = library_sources("portable")
_NATIVE = [source for source in library_sources() if source not in _PORTABLE]
_INPUTS = [*_PORTABLE, *_NATIVE, *LIBRARY.rglob("*.h")]


@dataclass(frozen=True)
class Flavour:
    name: str
    flags: tuple[str, ...]
    compiler: str = _COMPILER
    native: bool = False  # has this machine's own back ends too, which are slow to compile

    def for_backend(self, backend: str) -> "Flavour":
        return replace(self, native=backend != "portable")


PLAIN = Flavour("plain", ("-O2",))
# The other flavours check warnings. Here GCC gives false ones, of conversions and of unrolling.
SANITIZED = Flavour(
    "sanitized", ("-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover", "-w")
)


def tainted(level: str, compiler: str = "gcc") -> Flavour:
    return Flavour(f"taint-{compiler}{level}", (level, "-DCOSET_TAINT_CHECK"), compiler)


def _object_name(source: Path) -> str:
    return "-".join(source.relative_to(LIBRARY).with_suffix(".o").parts)


def _compile(flavour: Flavour, *arguments: str | Path) -> None:
    subprocess.run([flavour.compiler, *_COMMON_FLAGS, *flavour.flags, *arguments], check=True)


def _objects(flavour: Flavour, part: str, sources: list[Path]) -> dict[Path, Path]:
    def recipe(folder: Path) -> None:
        compiler = [flavour.compiler, *_COMMON_FLAGS, *flavour.flags, "-ffreestanding"]
        for source, made in zip(sources, compile_objects(compiler, sources, folder), strict=True):
            made.rename(folder / _object_name(source))

    inputs = [*sources, *LIBRARY.rglob("*.h")]
    settings = (flavour.compiler, _COMMON_FLAGS, flavour.flags)
    folder = cached_build(f"tests/lib/{flavour.name}/{part}", inputs, recipe, settings=settings)
    return {source: folder / _object_name(source) for source in sources}


def object_files(flavour: Flavour) -> dict[Path, Path]:
    """The object file of each source."""
    parts = _objects(flavour, "objects", _PORTABLE)
    if not flavour.native:
        return parts
    parts |= _objects(flavour, "native-objects", _NATIVE)
    return {source: parts[source] for source in library_sources()}


def link(
    main: Path,
    flavour: Flavour = PLAIN,
    fault: Fault | None = None,
    *,
    variant: str = "",
    flags: tuple[str, ...] = (),
) -> Path:
    """Links `main` with the library. Builds that differ in `flags` need their own `variant`."""

    def recipe(folder: Path) -> None:
        parts = object_files(flavour)
        if fault:
            parts[fault.source()] = faulty_copy(folder / "faulty.c", fault)
        # Lazy binding would save every register on the stack in mid-call.
        options = ("-D_POSIX_C_SOURCE=200112L", "-pthread", "-Wl,-z,now", *flags)
        _compile(flavour, *options, main, *parts.values(), "-o", folder / main.stem)

    name = "-".join(
        filter(None, [main.stem, flavour.native and "native", variant, fault and fault.name])
    )
    sources = [*_INPUTS, *PROGRAMS.glob("*.h"), *main.parent.glob("*.h"), main]
    settings = (_COMMON_FLAGS, flavour, fault, flags)
    folder = cached_build(f"tests/lib/{flavour.name}/{name}", sources, recipe, settings=settings)
    return folder / main.stem


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    # Only to end a hang. The slowest taint check takes five minutes on a core of its own.
    return subprocess.run(command, capture_output=True, text=True, timeout=3600, check=False)
