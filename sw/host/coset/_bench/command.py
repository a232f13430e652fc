"""`coset bench [TOPIC]`."""

import argparse
import importlib
import textwrap
from types import ModuleType

from coset._bench.table import Table
from coset._cli import terminal

TOPICS = {
    "mceliece": "cycles of Classic McEliece on the SoC, stage by stage (the default)",
    "evaluators": "cycles and LUT4 for 1, 2, 4 and 8 evaluators",
    "fields": "the field multipliers of Danger et al., on x86 and the SoC",
    "peers": "x86 times beside other libraries",
}
_NOTE_COLUMNS = 100


def topic_module(name: str) -> ModuleType:
    return importlib.import_module(f"coset._bench.{name}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    terminal.add_json_option(parser)
    parser.set_defaults(topic="mceliece", schemes=None)
    topics = parser.add_subparsers(metavar="TOPIC")
    for name, summary in TOPICS.items():
        topic = topics.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        topic.add_argument("--json", action="store_true", default=argparse.SUPPRESS)
        topic_module(name).add_arguments(topic)
        topic.set_defaults(topic=name)


def _print(table: Table) -> None:
    print(f"{table.title}\n")
    rows = [[f"{c:,}" if isinstance(c, float) else c for c in row] for row in table.rows]
    terminal.print_table(table.headings, rows)
    print(f"\n{textwrap.fill(table.note, _NOTE_COLUMNS)}\n" if table.note else "")


def run(args: argparse.Namespace) -> int:
    topic = topic_module(args.topic)
    with terminal.progress(f"Measuring {args.topic}") as progress:
        result = topic.measure(args, progress)
    if args.json:
        terminal.print_json(result)
    else:
        for table in topic.tables(result):
            _print(table)
    return 0
