"""What commands print. Results go to standard output, and all else to standard error."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from coset._results import Cost
from coset._schemes import Scheme

_UNWRAPPED_COLUMNS = 1000


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as one JSON value")


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2), flush=True)


def operation_json(scheme: Scheme, target: str, cost: Cost, **results: object) -> dict[str, object]:
    return {
        "scheme": scheme.name,
        "target": target,
        "backend": cost.backend,
        "cycles": cost.cycles,
        "key_load_cycles": cost.key_load_cycles,
        "ram_bytes": cost.ram_bytes,
        **results,
    }


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str | int]]) -> None:
    """Columns with numbers are set to the right. No cell is cut short."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, heading in enumerate(headings):
        numeric = any(isinstance(row[column], int) for row in rows)
        table.add_column(heading, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(f"{cell:,}" if isinstance(cell, int) else cell for cell in row))
    width = None if sys.stdout.isatty() else _UNWRAPPED_COLUMNS
    Console(width=width, markup=False, highlight=False).print(table)


@contextmanager
def progress(title: str) -> Iterator[Callable[[str], None]]:
    """Shows a spinner on a terminal, and gives a function that says what is happening now."""
    if not sys.stderr.isatty():
        yield lambda _detail: None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as display:
        task = display.add_task(title)
        yield lambda detail: display.update(task, description=f"{title}: {detail}")
