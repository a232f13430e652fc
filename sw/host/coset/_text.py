"""Text as people save it: any line ending, a byte-order mark, either case, stray spaces."""

import codecs
import re


def encoding_of(start: bytes) -> str:
    """The codec for a text file that begins with these bytes."""
    return "utf-16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def hex_digits(text: str) -> str | None:
    """The digits of `text`, or None if it is anything but hex, spaces and a leading 0x."""
    digits = "".join(text.split()).lower().removeprefix("0x")
    return digits if re.fullmatch("[0-9a-f]*", digits) else None


def is_text(content: bytes) -> bool:
    try:
        return "".join(content.decode(encoding_of(content)).split()).isprintable()
    except UnicodeDecodeError:
        return False
