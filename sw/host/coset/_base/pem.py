"""PEM (RFC 7468), read as laxly as people save it. An error's text lacks only the file's name."""

import base64
import re
from dataclasses import dataclass

from coset._base.errors import InputError
from coset._base.text import base64_bytes, fault_in_base64, place

_BEGIN = re.compile("-----BEGIN ([ -~]{0,64}?)-----")
_LINE_CHARACTERS = 64


@dataclass(frozen=True)
class Block:
    _begin: re.Match[str]

    @property
    def label(self) -> str:
        return self._begin[1]

    @property
    def first_lines(self) -> str:
        return self._begin.string[self._begin.end() : self._begin.end() + 4 * _LINE_CHARACTERS]

    def __str__(self) -> str:
        return f"{self._begin[0]} at {place(self._begin.string, self._begin.start())}"

    def data(self) -> bytes:
        text, start, last_line = (
            self._begin.string,
            self._begin.end(),
            f"-----END {self.label}-----",
        )
        end = text.find(last_line, start)
        if end < 0:
            raise InputError(f"is cut short: it has {self}, but no {last_line}; get a fresh copy")
        data = base64_bytes(text[start:end])
        if data is None:
            fault = fault_in_base64(text[:end], start)
            raise InputError(f"is PEM text, but {fault}; get a fresh copy")
        return data


def begins_in(text: str) -> bool:
    return bool(_BEGIN.search(text))


def blocks(text: str) -> list[Block]:
    return [Block(begin) for begin in _BEGIN.finditer(text)]


def encode(label: str, data: bytes) -> bytes:
    body = base64.b64encode(data).decode()
    lines = [body[at : at + _LINE_CHARACTERS] for at in range(0, len(body), _LINE_CHARACTERS)]
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----", ""]).encode()
