"""Measurements on the simulated SoC, kept until its gateware or its firmware changes."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from coset._build import cached_build
from coset._errors import TargetError
from coset._soc.firmware import ROM_FILE, build_firmware
from coset._soc.gateware import build_gateware
from coset._soc.simulator import Simulator
from coset._target import Target
from coset._targets.link import Link
from coset._targets.simulated import TIMING
from coset_soc._shapes import Profile

SEED = bytes(range(32))

Json = dict[str, Any]


def cached_result(name: str, inputs: list[Path], measure: Callable[[], Json]) -> Json:
    folder = cached_build(
        name, inputs, lambda folder: (folder / "result.json").write_text(json.dumps(measure()))
    )
    result: Json = json.loads((folder / "result.json").read_text())
    return result


def remembered(profile: Profile, name: str, topic_file: str, measure: Callable[[], Json]) -> Json:
    gateware = build_gateware(profile)
    inputs = [*gateware.sources, build_firmware(profile, gateware) / ROM_FILE, Path(topic_file)]
    return cached_result(f"{gateware.name}/bench/{name}", inputs, measure)


def start(profile: Profile, backend: str | None = None) -> tuple[Target, Simulator]:
    simulator = Simulator(profile)
    return Target("soc", Link("soc", simulator, TIMING), backend=backend), simulator


def require_equal(got: object, wanted: object) -> None:
    if got != wanted:
        raise TargetError("a simulated target and the host disagree; run `make test` to see why")
