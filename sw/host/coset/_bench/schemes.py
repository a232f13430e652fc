"""Each scheme on each target, checked to give the host's bytes from the same seed."""

import argparse
import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import coset
from coset._bench.figure import Figure, Panel, Series
from coset._bench.set_options import add_sets
from coset._bench.simulation import SEED, Json, remembered, require_equal
from coset._bench.table import Cell, Table
from coset_soc._shapes import profile_for

TARGETS = ("host", "soc", "soc-sw", "avr")
OPERATIONS = {"kem": ("keygen", "encap", "decap"), "signature": ("keygen", "sign", "verify")}
_MESSAGE = b"Coset"
_MOST_STREAMED_BYTES = 32 * 1024  # the simulated link takes 70 cycles a byte
_HOST_RUNS = 5
_REFUSAL_CYCLES = 5_000_000  # the AVR has refused by then what it has no room for
_TOO_LONG = "runs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sets(parser, "all", "about 20 minutes")


def _perform(
    target: coset.Target, scheme: coset.Scheme, operation: str
) -> tuple[object, coset.Cost]:
    """Gives what came out. The inputs are the host's own outputs."""
    if operation == "keygen":
        pair = target.keygen(scheme, seed=SEED, allow_broken=True)
        return (pair.public_key, pair.secret_key), pair.cost
    public_key, secret_key = _on_host(scheme, "keygen")
    if operation == "encap":
        sent = target.encap(public_key, seed=SEED)
        return (sent.ciphertext, sent.shared_secret), sent.cost
    if operation == "decap":
        ciphertext, secret = _on_host(scheme, "encap")
        received = target.decap(secret_key, ciphertext)
        require_equal(received.shared_secret, secret)
        return received.shared_secret, received.cost
    if operation == "sign":
        signed = target.sign(secret_key, _MESSAGE, seed=SEED)
        return signed.signature, signed.cost
    checked = target.verify(public_key, _MESSAGE, _on_host(scheme, "sign"))
    require_equal(checked.valid, True)
    return checked.valid, checked.cost


@cache
def _on_host(scheme: coset.Scheme, operation: str) -> Any:
    with coset.connect() as host:
        return _perform(host, scheme, operation)[0]


def _is_too_long(scheme: coset.Scheme, target: str, operation: str) -> bool:
    """Whether simulating it would take many minutes."""
    if target == "host" or scheme.name.endswith("-toy"):
        return False
    if scheme.name.startswith(("stern-", "ags-")):
        # The repaired sets take hundreds of millions of cycles. The AVR simulates fastest.
        is_light = scheme.name.endswith("-paper") and target != "soc-sw"
        return not (operation == "keygen" or is_light or (target == "avr" and "653" in scheme.name))
    if operation in ("encap", "verify"):
        return scheme.public_key_bytes > _MOST_STREAMED_BYTES
    return operation == "keygen" or (scheme.name.startswith("cfs-") and target != "soc")


def _cell(scheme: coset.Scheme, target: str, operation: str) -> Json:
    is_too_long = _is_too_long(scheme, target, operation)
    if is_too_long and target != "avr":
        return {}
    try:
        with coset.connect(target, cycle_limit=_REFUSAL_CYCLES if is_too_long else None) as device:
            repeats = _HOST_RUNS if target == "host" and operation != "keygen" else 1
            runs = [_perform(device, scheme, operation) for _ in range(repeats)]
    except coset.TargetError as error:
        if needed := re.search(r"too little memory .* needs ([\d,]+) bytes", str(error)):
            return {"needs_bytes": int(needed[1].replace(",", ""))}
        if is_too_long and "cycle limit" in str(error):
            return {}
        raise
    output, cost = min(runs, key=lambda run: run[1].cycles)
    require_equal(output, _on_host(scheme, operation))
    return {
        key: getattr(cost, key) for key in ("backend", "cycles", "key_load_cycles", "ram_bytes")
    }


def on_target(scheme: coset.Scheme, target: str) -> Json:
    """Each operation's cost; the memory that it lacks; or nothing, if it takes too long."""
    return {name: _cell(scheme, target, name) for name in OPERATIONS[scheme.kind]}


def measure(args: argparse.Namespace, progress: Callable[[str], object]) -> Json:
    result: Json = {}
    for scheme in map(coset.scheme, args.schemes or coset.schemes()):
        result[scheme.name] = {}
        for target in TARGETS:
            progress(f"{scheme} on {target}")
            run = partial(on_target, scheme, target)
            if target.startswith("soc"):
                name = f"schemes-{scheme}-{target}"
                run = partial(remembered, profile_for(scheme.name), name, __file__, run)
            result[scheme.name][target] = run()
    return result


def _shown(cell: Json) -> Cell:
    if "needs_bytes" in cell:
        return f"needs {cell['needs_bytes']:,} B"
    cycles: Cell = cell.get("cycles", _TOO_LONG)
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
            f"of {_HOST_RUNS}, and simulated elsewhere. Wherever a count stands, that target gave "
            f'the same bytes as the host. "{_TOO_LONG}" means that the firmware has the scheme, '
            'but that simulating this takes too long, so it was not compared. "needs" gives the '
            "keys and workspace, for which the AVR has no room. The speed-up is soc-sw over soc. "
            "The time of a Parallel-CFS signature varies widely with the message.",
        ),
        table("Encapsulation or verification on each target", ("encap", "verify")),
        table("Key generation on each target", ("keygen",), "The host's figure is of one run."),
    ]


def figures(result: Json) -> list[Figure]:
    rows = [
        (name, ratio)
        for name, cells in _rows(result, ("decap",))
        if (ratio := _speed_up(cells)) and not name.endswith(("f", "-toy"))
    ]
    groups = {
        "Classic McEliece": ("mceliece",),
        "Goppa McEliece": ("goppa-mceliece-",),
        "Goppa Niederreiter": ("goppa-niederreiter-",),
        "DAGS and DRANKULA": ("dags-", "drankula-"),
    }
    panels = []
    for title, prefixes in groups.items():
        if chosen := {n.removeprefix("goppa-"): r for n, r in rows if n.startswith(prefixes)}:
            bars = Series("speed-up", list(chosen), list(chosen.values()), "bars")
            panels.append(Panel(title, "", "soc-sw cycles over soc cycles", [bars]))
    title = "What the accelerators gain in decapsulation, simulated"
    return [Figure("speed-ups", title, panels)] if panels else []
