"""Classic McEliece on this machine, beside two Rust crates that it fetches and builds."""

import argparse
import platform
import re
import shutil
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypedDict

import coset
from coset import _library
from coset._bench.table import Table
from coset._build import locked
from coset._cli import options
from coset._paths import build_folder
from coset._tools import locate_tool, run_tool

_DRIVER = Path(__file__).with_name("peers_driver")
_PEERS = ("pqcrypto-classicmceliece", "pq-mceliece")  # in the order of the driver's columns
_SCHEMES = tuple(f"mceliece{size}f" for size in (348864, 460896, 6688128, 6960119, 8192128))
_DEFAULT_SCHEMES = ("mceliece348864f", "mceliece6960119f")
_ROUNDS = {"keygen": 21, "encap": 201, "decap": 201, "decap-bare": 201}


class Comparison(TypedDict):
    """`ours` and `theirs` are medians in nanoseconds, and a spread is the interquartile range."""

    scheme: str
    operation: str
    peer: str
    ours: int
    theirs: int
    ratio: float
    ours_spread: int
    theirs_spread: int
    rounds: int
    backend: str
    cpu: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheme",
        dest="schemes",
        action="append",
        choices=_SCHEMES,
        metavar="NAME",
        help=f"an f set; may be repeated (default: {' and '.join(_DEFAULT_SCHEMES)})",
    )
    parser.add_argument(
        "--rounds", type=options.positive, metavar="N", help="samples of each operation"
    )


def _build_driver() -> Path:
    """Cargo knows what is stale, and the crates take minutes, so its folder is never emptied."""
    if platform.system() != "Linux":
        raise coset.TargetError("the comparison draws randomness as Linux does; run it there")
    if locate_tool("cargo") is None:
        raise coset.TargetError("the peers are Rust crates; install Rust 1.89 or later, with cargo")
    library = _library.build().parent
    project = build_folder() / "peers"
    linking = [f"-L{library}", "-lcoset_service", f"-Clink-arg=-Wl,-rpath,{library}"]
    with locked(project):
        shutil.copytree(_DRIVER, project, dirs_exist_ok=True)
        command = ["cargo", "rustc", "--release", "--target-dir=target", "--", *linking]
        run_tool(command, cwd=project, log=project / "build.log")
    return project / "target/release/coset-peers"


def _cpu_model() -> str:
    """Virtual machines often hide the name, so the family and model go with it."""
    fields = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    if "model name" not in fields:
        return platform.machine()
    return (
        f"{fields['model name']} (family {fields.get('cpu family')}, model {fields.get('model')})"
    )


def _spread(samples: list[float]) -> int:
    if len(samples) < 2:
        return 0
    low, _, high = statistics.quantiles(samples, method="inclusive")
    return round(high - low)


def compare(scheme: str, operation: str, output: str, backend: str) -> Iterator[Comparison]:
    """Sums up what the driver printed: a line for each round, with our time first."""
    rounds = [map(float, line.split()) for line in output.splitlines()]
    ours, *others = map(list, zip(*rounds, strict=True))
    for peer, theirs in zip(_PEERS, others, strict=True):
        yield Comparison(
            scheme=scheme,
            operation=operation,
            peer=peer,
            ours=round(statistics.median(ours)),
            theirs=round(statistics.median(theirs)),
            ratio=round(statistics.median(ours) / statistics.median(theirs), 2),
            ours_spread=_spread(ours),
            theirs_spread=_spread(theirs),
            rounds=len(ours),
            backend=backend,
            cpu=_cpu_model(),
        )


def measure(args: argparse.Namespace, progress: Callable[[str], object]) -> list[Comparison]:
    progress("building the peers, which takes minutes the first time")
    driver = _build_driver()
    with coset.connect() as host:
        backend = host.info().backends[0]
    result: list[Comparison] = []
    for scheme in args.schemes or _DEFAULT_SCHEMES:
        for operation, rounds in _ROUNDS.items():
            progress(f"{scheme} {operation}")
            output = run_tool([driver, scheme, operation, str(args.rounds or rounds)])
            result += compare(scheme, operation, output, backend)
    return result


def _microseconds(median: int, spread: int) -> str:
    return f"{median / 1000:,.1f} ({spread / median:.0%})"


def tables(result: list[Comparison]) -> list[Table]:
    rows = [
        (
            row["scheme"],
            row["operation"],
            row["peer"],
            _microseconds(row["ours"], row["ours_spread"]),
            _microseconds(row["theirs"], row["theirs_spread"]),
            f"{row['ratio']:.2f}",
        )
        for row in result
    ]
    note = (
        f"Measured on {result[0]['cpu']} with the {result[0]['backend']} back end. Times are "
        "medians in microseconds, with the interquartile range in brackets; the libraries take "
        "turns in one process. decap uses a loaded key where the library has one, and decap-bare "
        "starts from the secret key's bytes."
    )
    headings = ("Scheme", "Operation", "Peer", "Coset", "Peer's", "Ratio")
    return [Table("Classic McEliece on x86, beside other libraries", headings, rows, note)]
