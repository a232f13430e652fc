"""Each scheme on each target, checked to give the host's bytes from the same seed."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import product

import coset
from coset._lab.bench.figure import Figure, Panel, Series
from coset._lab.bench.scheme_runs import HOST_RUNS, TARGETS, cell
from coset._lab.bench.simulation import Json
from coset._lab.bench.table import Cell, Table
from coset._toolchain.families import families

OPERATIONS = {"kem": ("keygen", "encap", "decap"), "signature": ("keygen", "sign", "verify")}
# The SoC's simulated link takes 70 cycles a byte. The AVR simulates far faster.
_MOST_STREAMED_BYTES = {"soc": 256 << 10, "soc-sw": 256 << 10, "avr": 1536 << 10}
_TOO_LONG = "runs"
_WHOLE_ON_SOC = ("mceliece", "stern", "hqc")  # the families whose every operation is accelerated
_CONFIRMED_EXAMPLE = "mceliece460896pcf"
# These are worth the wait, so that each family that is not broken has every speed-up at full size.
_WHOLE_EXAMPLES = ("mceliece348864", "goppa-niederreiter-2960-56", "stern-653")


def _is_accelerated(scheme: coset.Scheme, target: str) -> bool:
    return target == "soc" and scheme._family in _WHOLE_ON_SOC


def _is_too_long(scheme: coset.Scheme, target: str, operation: str) -> bool:
    """Whether simulating it would take many minutes."""
    if scheme._is_confirmed and target != "host":
        # These repeat the work of their plain sets, but for one hash.
        if scheme.name == _CONFIRMED_EXAMPLE and target == "soc":
            return operation == "keygen"
        return operation != "decap" or (target != "soc" and scheme.name != _CONFIRMED_EXAMPLE)
    if target == "host" or scheme.name.endswith("-toy") or _is_accelerated(scheme, target):
        return False
    if scheme._family == "hqc" or scheme.name in _WHOLE_EXAMPLES:
        return False
    if scheme._family == "stern":
        # In software, the repaired sets take hundreds of millions of cycles.
        return not (operation == "keygen" or scheme.name.endswith("-paper") or target == "avr")
    if operation in ("encap", "verify"):
        return scheme.public_key_bytes > _MOST_STREAMED_BYTES[target]
    return operation == "keygen" or (scheme._family == "cfs" and target != "soc")


def on_target(scheme: coset.Scheme, target: str, *, whole: bool = False) -> Json:
    return {
        name: cell(
            scheme, target, name, is_too_long=not whole and _is_too_long(scheme, target, name)
        )
        for name in OPERATIONS[scheme.kind]
    }


def _measure(
    progress: Callable[[str], object], cells: Iterable[tuple[coset.Scheme, str]], whole: bool
) -> Json:
    result: Json = {}
    for scheme, target in cells:
        progress(f"{scheme} on {target}")
        result.setdefault(scheme.name, {})[target] = on_target(scheme, target, whole=whole)
    return result


def measure(
    progress: Callable[[str], object], *, schemes: Sequence[str] | None = None, whole: bool = False
) -> Json:
    return _measure(
        progress, product(map(coset.scheme, schemes or coset.schemes()), TARGETS), whole
    )


def measure_part(progress: Callable[[str], object], *, accelerated: bool) -> Json:
    """Only the wholly accelerated families on `soc`, or only the rest."""
    cells = product(coset.schemes(), TARGETS)
    return _measure(progress, (c for c in cells if _is_accelerated(*c) == accelerated), False)


def joined(rest: Json, accelerated: Json) -> Json:
    return {name: targets | accelerated.get(name, {}) for name, targets in rest.items()}


def _shown(found: Json) -> Cell:
    if "needs_bytes" in found:
        return f"needs {found['needs_bytes']:,} B"
    cycles: Cell = found.get("cycles", _TOO_LONG)
    return cycles


def _rows(result: Json, operations: tuple[str, ...]) -> list[tuple[str, list[Json]]]:
    return [
        (name, [targets[target][operation] for target in TARGETS])
        for name, targets in result.items()
        for operation in operations
        if operation in targets["host"]
    ]


def _speed_up(cells: list[Json]) -> float | None:
    _, soc, software, _ = cells
    return round(software["cycles"] / soc["cycles"], 1) if soc and software else None


def tables(result: Json) -> list[Table]:
    def table(title: str, operations: tuple[str, ...], note: str = "") -> Table:
        rows = [
            [
                name,
                *map(_shown, cells),
                _speed_up(cells) or "",
                cells[1].get("key_load_cycles") or "",
            ]
            for name, cells in _rows(result, operations)
        ]
        return Table(title, ("set", *TARGETS, "speed-up", "soc key load"), rows, note)

    return [
        table(
            "Decapsulation or signing on each target",
            ("decap", "sign"),
            "Cycles for one fixed seed, with the key loaded: measured ticks on the host, the best "
            f"of {HOST_RUNS}, and simulated elsewhere. Wherever a count stands, that target gave "
            f'the same bytes as the host. "{_TOO_LONG}" means that the firmware has the scheme, '
            "but that simulating this takes so long that only `--whole` compares it. "
            '"needs" gives the keys and workspace, for which the AVR has no room. The speed-up is '
            "soc-sw over soc. The time of a Parallel-CFS signature varies widely with the message. "
            "The families' own sections give the host's medians over many keys instead.",
        ),
        table("Encapsulation or verification on each target", ("encap", "verify")),
        table("Key generation on each target", ("keygen",), "The host's figure is of one run."),
    ]


def _speed_up_panel(title: str, result: Json) -> Panel | None:
    """A set has a bar for each operation that was simulated both ways."""
    operations = dict.fromkeys(name for targets in result.values() for name in targets["host"])
    ratios = {
        operation: {name: _speed_up(cells) or 0 for name, cells in _rows(result, (operation,))}
        for operation in operations
    }
    names = [name for name in result if any(ratio[name] for ratio in ratios.values())]
    labels = [name.removeprefix("goppa-") for name in names]
    bars = [
        Series(operation, labels, [ratio[name] or math.nan for name in names], "bars")
        for operation, ratio in ratios.items()
    ]
    return Panel(title, "", "soc-sw cycles over soc cycles", bars, log_y=True) if names else None


def figures(result: Json) -> list[Figure]:
    shown = [name for name in result if not name.endswith(("f", "pc", "-toy"))]
    panels = [
        _speed_up_panel(
            family.title, {n: result[n] for n in shown if coset.scheme(n)._family == key}
        )
        for key, family in families().items()
    ]
    title = "What the accelerators gain, in each operation that was simulated both ways"
    return [Figure("speed-ups", title, [*filter(None, panels)])] if any(panels) else []
