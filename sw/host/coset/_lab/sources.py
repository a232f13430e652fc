"""The files that determine a measurement. Finding them builds nothing.

Whole folders are taken, less what is known not to count, so that a new file counts by default.
Every family counts for every figure, since code that moves meets the caches differently.
"""

import ast
import hashlib
import re
import threading
from collections.abc import Iterable
from pathlib import Path

import coset_soc
from coset._base.paths import source_root
from coset_soc._rtl import BLOCKS, rtl_sources
from coset_soc._shapes import PROFILES

_PACKAGE = Path(__file__).resolve().parents[1]
_SUFFIXES = {".c", ".cpp", ".h", ".inc", ".ld", ".py", ".rs", ".S", ".sv", ".toml"}
_BACKENDS = {"host": "x86", "soc": "soc", "avr": "avr"}
# These only show results or keep them.
_NOT_MEASURING = {
    *("fields_tables", "mceliece_tables", "timing_report"),
    *("figure", "sources", "table"),
}
# Some releases of Python 3.11 raise SystemError if two threads are in ast.parse at once.
_PARSING = threading.Lock()


def _under(root: Path, patterns: Iterable[str]) -> set[Path]:
    found: set[Path] = set()
    for pattern in patterns:
        if not (files := {file for file in root.glob(pattern) if file.suffix in _SUFFIXES}):
            raise FileNotFoundError(f"{root} has no {pattern}, on which a measurement depends")
        found |= files
    return found


def in_tree(*patterns: str) -> set[Path]:
    return _under(source_root(), patterns)


def in_package(*patterns: str) -> set[Path]:
    return _under(_PACKAGE, patterns)


def measuring_code(module: Path) -> set[Path]:
    """A module of _lab, what it imports from _lab, and the code that forms requests."""
    found, waiting = set(), {module.resolve()}
    while waiting:
        found.add(file := waiting.pop())
        with _PARSING:
            tree = ast.parse(file.read_bytes())
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("coset._lab"):
                place = _PACKAGE.parent.joinpath(*str(node.module).split("."))
                imported = [place / name.name for name in node.names] if place.is_dir() else [place]
                waiting |= {p.with_suffix(".py") for p in imported if p.name not in _NOT_MEASURING}
        waiting -= found
    return found | in_package("_identify.py", "_protocol.py", "_study.py", "_target.py")


def _software(platform: str) -> set[Path]:
    others = [f"sw/lib/backend/{name}/**/*" for key, name in _BACKENDS.items() if key != platform]
    shared = "sw/families.toml", "sw/lib/**/*", "sw/service/*", "sw/study/*", "sw/study/goppa/*"
    builders = in_package("_toolchain/families.py", "_toolchain/library.py")
    return (in_tree(*shared) - in_tree(*others)) | builders


def _runtime(platform: str) -> set[Path]:
    """What the benchmarks' own programs are built with."""
    own = in_tree("sw/program/*", f"sw/program/{platform}/*")
    return own | in_package("_toolchain/program/machines.py")


def host() -> set[Path]:
    binding = in_package("_callbacks.py", "_targets/in_process.py")
    return _software("host") | in_tree("sw/service/native/*") | binding


def avr() -> set[Path]:
    own = in_tree("sw/firmware/avr/*", "sim/harness/avr/*", "sim/harness/*.h")
    return (
        _software("avr")
        | _runtime("avr")
        | own
        | in_package("_toolchain/avr/*", "_targets/link.py")
    )


def _gateware(profiles: Iterable[str]) -> set[Path]:
    optional = {name for name in BLOCKS if any(p.has_block(name) for p in PROFILES.values())}
    chosen = {name for name in optional for each in profiles if PROFILES[each].has_block(name)}
    folders = {file.parent.name for file in rtl_sources(*chosen, *(BLOCKS.keys() - optional))}
    rtl = in_tree(*(f"rtl/{name}/*" for name in folders))
    generator = _under(Path(coset_soc.__file__).parent, ["*.py"])
    return rtl | generator | in_package("_toolchain/soc/gateware.py")


def soc(*profiles: str) -> set[Path]:
    own = in_tree("sw/firmware/soc/*", "sim/harness/*", "sim/harness/twins/*")
    builders = in_package("_toolchain/soc/firmware.py", "_toolchain/soc/verilate.py")
    drivers = in_package("_targets/choice.py", "_targets/link.py")
    return _software("soc") | _runtime("soc") | _gateware(profiles) | own | builders | drivers


def fpga(board: str, profile: str) -> set[Path]:
    """No C counts, since the design is routed with noise in its ROM."""
    own = in_tree(f"constraints/{board}.toml") | in_package("_toolchain/soc/fpga.py")
    return _gateware([profile]) | own


def _pins(files: set[Path]) -> list[str]:
    """The locked versions of the packages that make gateware and bitstreams, if those count."""
    makers = {"gateware.py": "litedram|litex|migen|pythondata", "fpga.py": "yowasp"}
    lock = (source_root() / "requirements.lock").read_text(encoding="utf-8").splitlines()
    used = [names for file, names in makers.items() if _PACKAGE / "_toolchain/soc" / file in files]
    return [line for line in lock if any(re.match(names, line) for names in used)]


def digest(files: set[Path], settings: object = None) -> str:
    """The same in a checkout and in an installed wheel, whose folders lie in another order."""
    contents = sorted((file.name, hashlib.sha256(file.read_bytes()).hexdigest()) for file in files)
    return hashlib.sha256(repr((contents, _pins(files), settings)).encode()).hexdigest()
