"""The results kept in docs/results, and the sources that each was measured on.

NAME.json is the measurement. origins.json gives each one's digest of sources, a digest of the
file itself, and the commit in words.
"""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from coset._base.output_files import Output, write_files
from coset._base.paths import build_folder, source_root
from coset._lab import sources
from coset._lab.bench import quick, schemes
from coset._lab.bench.simulation import Json
from coset._lab.bench.subjects import BENCHMARKS, LEAKS
from coset._lab.sources import avr, fpga, host, in_package, in_tree, soc
from coset._targets.link import Progress
from coset._toolchain.soc.fpga import build_bitstream, find_board, summary
from coset_soc._shapes import PROFILES

_SUBJECTS = {subject.key: subject for subject in (*BENCHMARKS, *LEAKS)}
_LARGE = "kem", "mceliece", "sign", "hqc"  # the profiles that `--on soc` picks


def folder() -> Path:
    return source_root() / "docs/results"


def _origins() -> Json:
    origins: Json = json.loads((folder() / "origins.json").read_text(encoding="utf-8"))
    return origins


def _encoded(value: object) -> bytes:
    return (json.dumps(value, indent=2) + "\n").encode()


@dataclass(frozen=True)
class Record:
    name: str
    measure: Callable[[Progress], object]
    files: Callable[[], set[Path]]
    settings: object = None

    @property
    def path(self) -> Path:
        return folder() / f"{self.name}.json"

    def read(self) -> Any:
        return json.loads(self.path.read_text(encoding="utf-8"))

    def measured_on(self) -> str:
        return str(_origins().get(self.name, {}).get("measured_on", "unknown sources"))

    def present_sources(self) -> str:
        return sources.digest(self.files(), self.settings)

    def is_fresh(self) -> bool:
        """Whether it was measured on the present sources, and has not been edited since."""
        origin = _origins().get(self.name, {})
        return (
            self.path.is_file()
            and origin.get("result") == hashlib.sha256(self.path.read_bytes()).hexdigest()
            and origin.get("sources") == self.present_sources()
        )

    def write(self, result: object, digest: str, measured_on: str) -> None:
        """`digest` is what `present_sources` gave before anything was built or measured."""
        content = _encoded(result)
        origin = {
            "measured_on": measured_on,
            "sources": digest,
            "result": hashlib.sha256(content).hexdigest(),
        }
        origins = dict(sorted((_origins() | {self.name: origin}).items()))
        files = {self.path: content, folder() / "origins.json": _encoded(origins)}
        write_files([(Output(path, overwrite=True), data) for path, data in files.items()])


def _subject(name: str, files: Callable[[], set[Path]], **options: object) -> Record:
    module = _SUBJECTS[name].module
    return Record(
        name,
        partial(module.measure, **options),
        lambda: files() | sources.measuring_code(Path(str(module.__file__))),
        options,
    )


def _schemes(name: str, files: Callable[[], set[Path]], *, accelerated: bool) -> Record:
    measure = partial(schemes.measure_part, accelerated=accelerated)
    return replace(_subject("schemes", files), name=name, measure=measure)


def _bitstream(name: str, board: str, profile: str) -> Record:
    def measure(progress: Progress) -> Json:
        chosen = PROFILES[profile], find_board(board)
        bitstream = build_bitstream(*chosen, progress)
        return summary(*chosen, bitstream, "build" / bitstream.path.relative_to(build_folder()))

    return Record(name, measure, partial(fpga, board, profile), (board, profile))


def _every_target(*patterns: str) -> set[Path]:
    return host() | soc("kem", "mceliece", "sign") | avr() | in_tree(*patterns)


def _quick_files() -> set[Path]:
    program = in_tree("sim/programs/cfs_search.c")
    return soc(*_LARGE) | program | sources.measuring_code(Path(quick.__file__))


BITSTREAMS = [
    _bitstream("fpga-icesugar-pro", "icesugar-pro", "small"),
    _bitstream("fpga-ulx3s-25f", "ulx3s-25f", "small"),
    _bitstream("fpga-ulx3s-85f-hqc", "ulx3s-85f", "hqc"),
    _bitstream("fpga-ulx3s-85f-sign", "ulx3s-85f", "sign"),
    _bitstream("fpga-ulx3s-85f-mceliece", "ulx3s-85f", "mceliece"),
    _bitstream("fpga-ulx3s-85f", "ulx3s-85f", "kem"),
]
# In the order in which they are measured, which is roughly from the quickest.
_RECORDS = [
    Record("quick", quick.measure, _quick_files),
    _subject("mceliece", lambda: soc("kem", "mceliece") | in_tree("sim/programs/kem_calls.c")),
    _subject("hqc", lambda: host() | soc("hqc") | avr()),
    _subject("dags", lambda: _every_target("sw/study/dags/*")),
    _subject("drankula", lambda: _every_target("sw/study/rank/*")),
    _subject("fields", lambda: _every_target("sw/study/fields/*", "sim/programs/fields_bench.c")),
    _subject("ags", lambda: _every_target("sim/programs/stern_rounds.c")),
    _subject("peers", lambda: host() | in_package("_lab/bench/peers_*", "_lab/bench/peers_*/*")),
    _subject("leak-power", lambda: avr() | in_tree("sim/programs/avr/stern_power.c")),
    _subject("roots", _every_target),
    _subject("leak-timing", lambda: avr() | soc("kem", "mceliece")),
    _schemes("schemes-accelerated", lambda: soc(*_LARGE), accelerated=True),
    _schemes("schemes", lambda: _every_target() | soc("hqc"), accelerated=False),
    _subject("area", lambda: in_tree("rtl/*/*") | in_package("_toolchain/soc/fpga.py")),
    _subject("evaluators", lambda: soc("kem") | fpga("ulx3s-85f", "kem")),
    _subject(
        "cfs",
        lambda: host() | soc("sign") | in_tree("sw/study/cfs/*", "sim/programs/cfs_search.c"),
        signatures=1500,  # for a standard error under 2%
    ),
    *BITSTREAMS,
]
RECORDS = {record.name: record for record in _RECORDS}
