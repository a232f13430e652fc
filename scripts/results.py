"""Writes docs/results.md and its plots from the measurements in docs/results/.

With --check it writes nothing, and fails if the page is out of date.
"""

import argparse
import json
import sys
from pathlib import Path

from coset._bench.command import TOPICS, figures_of, topic_module
from coset._bench.figure import svg
from coset._bench.table import Table, markdown
from coset._leak.command import EXPERIMENTS, experiment_module
from coset._paths import source_root

_INTRODUCTION = """\
# Results

Cycle counts on the SoC are simulated, and exact. Area and clock rates come from Yosys and nextpnr.
Nothing here has run on a board. See [Counting cycles](architecture.md#counting-cycles).

Each section names the command that measures it. Its `--json` output is kept in `docs/results/`,
and `make format` writes this page from there.
"""


def _bitstreams(folder: Path) -> Table:
    reports = [json.loads(file.read_text()) for file in sorted(folder.glob("fpga-*.json"))]
    rows = [
        [
            report["board"],
            report["profile"],
            *(
                f"{report[k]['used']:,} of {report[k]['available']:,}"
                for k in ("lut4", "block_rams")
            ),
            report["flip_flops"]["used"],
            report["clock_mhz"],
            report["fmax_mhz"],
        ]
        for report in reports
    ]
    headings = "board", "profile", "LUT4", "block RAMs", "flip-flops", "clock, MHz", "fmax, MHz"
    return Table("The whole SoC, placed and routed", headings, rows, "Speed grade 6, fixed seed.")


def _files(docs: Path) -> dict[Path, bytes]:
    folder = docs / "results"
    subjects = {f"bench {name}": (name, topic_module(name)) for name in TOPICS}
    subjects |= {f"leak {name}": (f"leak-{name}", experiment_module(name)) for name in EXPERIMENTS}
    files, parts = {}, [_INTRODUCTION]
    for command, (stem, subject) in subjects.items():
        if not (folder / f"{stem}.json").exists():  # TEMP
            continue
        result = json.loads((folder / f"{stem}.json").read_text())
        parts += [f"## `coset {command}`\n", *map(markdown, subject.tables(result))]
        for figure in figures_of(subject, result):
            files[folder / f"{figure.name}.svg"] = svg(figure)
            parts.append(f"![{figure.title}](results/{figure.name}.svg)\n")
    parts += ["## `coset fpga build`\n", markdown(_bitstreams(folder))]
    return files | {docs / "results.md": "\n".join(parts).encode()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_checks = parser.parse_args().check
    for path, content in _files(source_root() / "docs").items():
        if not only_checks:
            path.write_bytes(content)
        # How a plot is drawn varies with the machine's fonts.
        elif not path.is_file() or (path.suffix == ".md" and path.read_bytes() != content):
            print(f"{path} is out of date; run `make format`", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
