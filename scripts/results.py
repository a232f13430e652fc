"""Writes docs/results.md from the measurements in docs/results/.

With --check it writes nothing, and fails if the page is out of date.
"""

import argparse
import json
import sys
from pathlib import Path

from coset._bench.command import TOPICS, topic_module
from coset._bench.table import Table, markdown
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


def _page(folder: Path) -> str:
    parts = [_INTRODUCTION]
    for name in TOPICS:
        result = json.loads((folder / f"{name}.json").read_text())
        parts += [f"## `coset bench {name}`\n", *map(markdown, topic_module(name).tables(result))]
    return "\n".join([*parts, "## `coset fpga build`\n", markdown(_bitstreams(folder))])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    page = source_root() / "docs/results.md"
    text = _page(page.with_suffix(""))
    if not parser.parse_args().check:
        page.write_text(text, encoding="utf-8")
    elif page.read_text(encoding="utf-8") != text:
        print(f"{page} is out of date; run `make format`", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
