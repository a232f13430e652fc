"""Polynomials as text: coefficients, lowest first, in decimal or 0x hex."""

import re
from collections.abc import Iterator
from pathlib import Path

from coset import _text
from coset._errors import InputError, unreadable
from coset._study import Code

_MOST_BYTES = 1 << 16
_MOST_SHOWN = 24
_NUMBER = re.compile(r"[+-]?(0x[0-9a-f]{1,64}|[0-9]{1,64})", re.IGNORECASE)
# A spreadsheet's error, such as #N/A or #REF!, stands for a lost coefficient, and is no comment.
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]{3,7}[!?]).*")
_CURE = "write coefficients in decimal or 0x hex, and comments after #"


def _fields(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of its line. One that is missing between two commas is empty."""
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        # Spreadsheets end short rows with separators, and Python prints a list in brackets.
        content = _COMMENT.sub("", line).strip().removeprefix("[").rstrip("], \t;").strip()
        for field in re.split(r" ?[,;] ?| ", " ".join(content.split())) if content else ():
            yield number, field.strip('"')


def _coefficient(field: str, degree: int, code: Code) -> int:
    if not field:
        raise InputError("a coefficient is missing before a comma or semicolon; write 0 for none")
    if not _NUMBER.fullmatch(field):
        shown = field if len(field) <= _MOST_SHOWN else field[:_MOST_SHOWN] + "..."
        raise InputError(f"{shown!r} is not a number; {_CURE}")
    value = int(field, 16 if "x" in field.lower() else 10)
    if fault := code.fault_of(degree, value):
        raise InputError(fault)
    return value


def read(path: Path, code: Code) -> list[int]:
    """Gives a non-zero polynomial over the code's field, of degree at most t."""
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(content) > _MOST_BYTES:
        raise InputError(
            f"{path} has more than {_MOST_BYTES:,} bytes, too many for a polynomial; check the name"
        )
    coefficients: list[int] = []
    lines = []
    for line, field in _fields(content.decode(_text.encoding_of(content), errors="replace")):
        lines.append(line)
        try:
            coefficients.append(_coefficient(field, len(coefficients), code))
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from None
    if not coefficients:
        raise InputError(f"{path}, line 1: the file has no coefficients; {_CURE}")
    if not any(coefficients):
        span = f"line {lines[0]}" + (f" to line {lines[-1]}" if lines[-1] != lines[0] else "")
        raise InputError(
            f"{path}, {span}: every coefficient is zero, so all elements are roots; "
            "give a non-zero polynomial"
        )
    return coefficients
