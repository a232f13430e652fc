"""`coset bench [TOPIC]`."""

import argparse
import importlib
import importlib.util
import textwrap
from collections.abc import Callable, Mapping
from pathlib import Path
from types import ModuleType

from coset._bench.figure import Figure, save
from coset._bench.table import Table
from coset._cli import terminal
from coset._paths import build_folder

TOPICS = {
    "mceliece": "cycles of Classic McEliece on the SoC, stage by stage (the default)",
    "evaluators": "cycles and LUT4 for 1, 2, 4 and 8 evaluators",
    "fields": "the field multipliers of Danger et al., on x86 and the SoC",
    "peers": "x86 times beside other libraries",
    "cfs": "Parallel-CFS beside the tables of Landais and Sendrier",
    "roots": "the root finders beside Strenzke's tables, on x86, the SoC and the AVR",
    "ags": "Stern and AGS: sizes, cycles and RAM beside the paper's tables",
    "dags": "DAGS on x86 and the SoC, bitsliced and on log tables",
    "drankula": "DRANKULA on x86 and the SoC, beside the paper's tables",
}
TOPICS = {k: v for k, v in TOPICS.items() if importlib.util.find_spec(f"coset._bench.{k}")}  # TEMP
_NOTE_COLUMNS = 100


def topic_module(name: str) -> ModuleType:
    return importlib.import_module(f"coset._bench.{name}")


def add_subjects(
    parser: argparse.ArgumentParser,
    noun: str,
    subjects: Mapping[str, str],
    module_of: Callable[[str], ModuleType],
) -> None:
    """Each subject's module has add_arguments(parser), measure(args, progress) and tables(result).

    It may have figures(result) too. The first subject is the default.
    """
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    terminal.add_json_option(shared)
    shared.add_argument(
        "--out",
        type=Path,
        metavar="FOLDER",
        help="where plots and CSV files go (default: build/plots)",
    )
    terminal.add_json_option(parser)
    choices = parser.add_subparsers(metavar=noun)
    for index, (name, summary) in enumerate(subjects.items()):
        choice = choices.add_parser(
            name, help=summary, description=summary, parents=[shared], allow_abbrev=False
        )
        module_of(name).add_arguments(choice)
        choice.set_defaults(subject=name)
        if index == 0:
            parser.set_defaults(**vars(choice.parse_args([])))


def run_subject(subject: ModuleType, args: argparse.Namespace) -> int:
    with terminal.progress(f"Measuring {args.subject}") as progress:
        result = subject.measure(args, progress)
    if args.json:
        terminal.print_json(result)
    else:
        for table in subject.tables(result):
            _print(table)
    for figure in figures_of(subject, result):
        for path in save(figure, getattr(args, "out", build_folder() / "plots")):
            terminal.note(f"Wrote {path}")
    return 0


def figures_of(subject: ModuleType, result: object) -> list[Figure]:
    return list(subject.figures(result)) if hasattr(subject, "figures") else []


def _print(table: Table) -> None:
    print(f"{table.title}\n")
    rows = [[f"{c:,}" if isinstance(c, float) else c for c in row] for row in table.rows]
    terminal.print_table(table.headings, rows)
    print(f"\n{textwrap.fill(table.note, _NOTE_COLUMNS)}\n" if table.note else "")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_subjects(parser, "TOPIC", TOPICS, topic_module)


def run(args: argparse.Namespace) -> int:
    return run_subject(topic_module(args.subject), args)
