"""Builds the portable library for the tests, as it is or with a fault planted in it."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from coset._build import cached_build

ROOT = Path(__file__).resolve().parents[3]
LIBRARY = ROOT / "sw/lib"
PROGRAMS = Path(__file__).resolve().parent / "programs"

_COMPILER = os.environ.get("CC", "gcc")
_COMMON_FLAGS = (
    *("-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wvla", "-Werror"),
    *("-fPIC", "-gdwarf-4", f"-I{LIBRARY}", f"-I{LIBRARY / 'include'}"),
)
_FOLDERS = ("common", "field", "code", "scheme", "backend/portable")
_SOURCES = [source for folder in _FOLDERS for source in sorted((LIBRARY / folder).glob("*.c"))]
_INPUTS = [*_SOURCES, *LIBRARY.rglob("*.h")]


@dataclass(frozen=True)
class Flavour:
    name: str
    flags: tuple[str, ...]


PLAIN = Flavour("plain", ("-O2",))
SANITIZED = Flavour("sanitized", ("-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover"))


def tainted(level: str) -> Flavour:
    return Flavour(f"taint{level}", (level, "-DCOSET_TAINT_CHECK"))


@dataclass(frozen=True)
class Fault:
    """Replaces the one `old` in a source of the library."""

    name: str
    source: str
    old: str
    new: str


def _object_name(source: Path) -> str:
    return "-".join(source.relative_to(LIBRARY).with_suffix(".o").parts)


def _compile(flavour: Flavour, *arguments: str | Path) -> None:
    subprocess.run([_COMPILER, *_COMMON_FLAGS, *flavour.flags, *arguments], check=True)


def _objects(flavour: Flavour) -> Path:
    def recipe(folder: Path) -> None:
        for source in _SOURCES:
            _compile(flavour, "-ffreestanding", "-c", source, "-o", folder / _object_name(source))

    settings = (_COMPILER, _COMMON_FLAGS, flavour)
    return cached_build(f"tests/lib/{flavour.name}/objects", _INPUTS, recipe, settings=settings)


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
        objects = _objects(flavour)
        parts = {source: objects / _object_name(source) for source in _SOURCES}
        if fault:
            text = (LIBRARY / fault.source).read_text()
            assert text.count(fault.old) == 1, f"{fault.name} no longer fits {fault.source}"
            parts[LIBRARY / fault.source] = folder / "faulty.c"
            (folder / "faulty.c").write_text(text.replace(fault.old, fault.new))
        # Lazy binding would save every register on the stack in mid-call.
        options = ("-D_POSIX_C_SOURCE=200112L", "-pthread", "-Wl,-z,now", *flags)
        _compile(flavour, *options, main, *parts.values(), "-o", folder / main.stem)

    name = "-".join(filter(None, [main.stem, variant, fault and fault.name]))
    sources = [*_INPUTS, *PROGRAMS.glob("*.h"), main]
    settings = (_COMPILER, _COMMON_FLAGS, flavour, fault, flags)
    folder = cached_build(f"tests/lib/{flavour.name}/{name}", sources, recipe, settings=settings)
    return folder / main.stem


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
