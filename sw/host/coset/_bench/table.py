"""A table of results, for a terminal or for the manual."""

from collections.abc import Sequence
from dataclasses import dataclass

Cell = str | int | float


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""


def markdown(table: Table) -> str:
    def line(cells: Sequence[Cell]) -> str:
        return "| " + " | ".join(c if isinstance(c, str) else f"{c:,}" for c in cells) + " |\n"

    rules = ["---" if column == 0 else "---:" for column in range(len(table.headings))]
    body = "".join(map(line, [table.headings, rules, *table.rows]))
    return f"### {table.title}\n\n{body}" + (f"\n{table.note}\n" if table.note else "")
