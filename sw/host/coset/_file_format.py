"""Coset's files, which say what they hold, and the files of other libraries."""

import hashlib
import os
import struct
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from coset import _key_containers, _oids, _schemes
from coset._base import text_forms
from coset._base.errors import InputError, unreadable
from coset._base.streams import read_up_to
from coset._base.text import base64_bytes, decoded, hex_digits, without_added_space
from coset._schemes import Scheme

_MAGIC = b"\x89COSET\r\n"
_VERSION = 1
_HEADER = struct.Struct("<8sHHI32s")  # magic, version, kind, data bytes, scheme
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_GET_ANOTHER = "get a fresh copy"

# Hex in UTF-16 with a CRLF after each byte takes 8 times the room; blank lines take a little more.
_TEXT_FACTOR, _TEXT_SLACK = 10, 4096
_SAMPLE_BYTES = 4096  # enough to tell what a file is
GIVE_BARE = "give the bytes themselves, or plain hex or base64"
_WRITE_ANOTHER = "give the bytes that were written"
# HQC before v5.1 has public keys and ciphertexts of today's sizes, but secret keys of these.
_OLDER_HQC_KEY_BYTES = 2321, 4602, 7333


class ChecksumError(InputError):
    """The file is of the right kind and size, but some of its bytes have changed."""


class CutError(InputError):
    """The file begins as one of Coset's, and ends too soon."""


@dataclass(frozen=True)
class Kind:
    number: int
    noun: str
    size_field: str
    least_size_field: str | None = None

    def sizes(self, scheme: Scheme) -> range:
        """Empty if the scheme has no such thing."""
        least = getattr(scheme, self.least_size_field or self.size_field)
        return range(max(least, 1), getattr(scheme, self.size_field) + 1)

    def expected(self, scheme: Scheme) -> str:
        if sizes := self.sizes(scheme):
            return f"a {scheme} {self.noun} has {_span(sizes)} bytes"
        return f"{scheme} has no {self.noun}s"


def _span(sizes: range, factor: int = 1) -> str:
    return " to ".join(str(factor * size) for size in sorted({sizes[0], sizes[-1]}))


PUBLIC_KEY = Kind(1, "public key", "public_key_bytes")
SECRET_KEY = Kind(2, "secret key", "secret_key_bytes")
CIPHERTEXT = Kind(3, "ciphertext", "ciphertext_bytes")
SIGNATURE = Kind(4, "signature", "signature_bytes", "shortest_signature_bytes")
ENCRYPTED = Kind(5, "sealed message", "ciphertext_bytes")  # its chunks follow the checksum
_KINDS = {kind.number: kind for kind in (PUBLIC_KEY, SECRET_KEY, CIPHERTEXT, SIGNATURE, ENCRYPTED)}
KEYS = (PUBLIC_KEY, SECRET_KEY)


def refuse_older_key(kind: Kind, scheme: Scheme | None, size: int, subject: str = "") -> None:
    if (
        kind == SECRET_KEY
        and size in _OLDER_HQC_KEY_BYTES
        and (not scheme or scheme._family == "hqc")
    ):
        raise InputError(
            f"{subject}has {size} bytes, as a secret key of HQC before v5.1 does, and those "
            "versions give other secrets; open its ciphertexts with the library that made it, "
            "and generate a new key"
        )


def encode(kind: Kind, scheme: Scheme, data: bytes) -> bytes:
    body = _HEADER.pack(_MAGIC, _VERSION, kind.number, len(data), scheme.name.encode()) + data
    return body + hashlib.sha256(body).digest()


def kind_of_file(path: Path) -> Kind | None:
    """What a regular file says that it holds, if it is one of Coset's, or a key in DER or PEM."""
    with suppress(OSError, struct.error):
        if not path.is_file():
            return None
        with path.open("rb") as file:
            content = file.read(_key_containers.SAMPLE_BYTES)
            if content.startswith(_MAGIC):
                return _KINDS.get(_HEADER.unpack_from(content)[2])
            if not _key_containers.may_begin(content):
                return None
            content += file.read(_key_containers.MOST_BYTES)
        if (is_secret := _key_containers.secrecy(content)) is not None:
            return KEYS[is_secret]
    return None


def read(path: Path, kind: Kind, scheme: Scheme | None, *, bare: bool) -> tuple[Scheme, bytes]:
    """Reads a file that must be of `scheme`, if one is given; with `bare`, a bare file too.

    No more is read than such a file could hold, however large it is.
    """
    if scheme and not kind.sizes(scheme):
        raise InputError(f"{kind.expected(scheme)}; `coset list` gives each scheme's kind")
    try:
        with path.open("rb") as file:
            start = read_up_to(file, _HEADER.size)
            if start.startswith(_MAGIC.rstrip()):
                return _read_labelled(file, start, kind, scheme)
            start += read_up_to(file, _key_containers.SAMPLE_BYTES - len(start))
            bare_sizes = kind.sizes(scheme) if scheme and bare else range(0)
            is_too_large = bare_sizes.start > _key_containers.MOST_BYTES  # such sets have no OID
            if kind in KEYS and not is_too_large and _key_containers.may_begin(start):
                start = _whole_container(file, start)
                if key := _key_containers.decode(
                    start, wants_secret=kind == SECRET_KEY, bare_sizes=bare_sizes
                ):
                    return _checked(key, kind, scheme)
            if scheme and bare:
                return scheme, _read_bare(file, start, kind, scheme)
            raise _unlabelled(path, start, kind, scheme)
    except OSError as error:
        raise unreadable(path, error) from None
    except InputError as error:
        raise type(error)(f"{path} {error}") from None


def _whole_container(file: BinaryIO, start: bytes) -> bytes:
    limit = _key_containers.MOST_BYTES
    content = start + read_up_to(file, limit + 1 - len(start))
    if len(content) > limit:
        raise InputError(f"has more than {limit} bytes, too many for a key in DER or PEM")
    return content


def _check_is_wanted(found: Kind, scheme: Scheme, kind: Kind, wanted: Scheme | None) -> None:
    expected = kind.expected(wanted or scheme)
    if found != kind:
        raise InputError(f"holds a {found.noun}, but {expected}; name the {kind.noun}'s file")
    if wanted not in (None, scheme):
        raise InputError(f"is for {scheme}, but {expected}; use files of one scheme")


def _checked(key: _key_containers.Key, kind: Kind, wanted: Scheme | None) -> tuple[Scheme, bytes]:
    scheme, size = key.scheme, len(key.data)
    _check_is_wanted(KEYS[key.is_secret], scheme, kind, wanted)
    refuse_older_key(kind, scheme, size, "holds a key that ")
    if size not in kind.sizes(scheme):
        raise InputError(
            f"holds a key of {size} bytes, but {kind.expected(scheme)}; {_GET_ANOTHER}"
        )
    # A secret key's size tells its version of HQC. Nothing in a public key does.
    if kind == PUBLIC_KEY and scheme.name in _oids.HQC and not wanted:
        raise InputError(
            "is a public key of HQC, whose OID does not tell versions apart, and they give "
            f"different secrets; if it is of v5.1, give --scheme {scheme}"
        )
    return scheme, key.data


def read_encrypted_head(file: BinaryIO) -> tuple[Scheme, bytes]:
    """Gives the scheme and the KEM's ciphertext. An error's text lacks only the file's name."""
    start = read_up_to(file, _HEADER.size)
    if not start.startswith(_MAGIC.rstrip()):
        if form := _form_of_unlabelled(start + read_up_to(file, _SAMPLE_BYTES)):
            raise InputError(f"is not from `coset encrypt`: it {form}; {_WRITE_ANOTHER}")
        raise InputError("is not from `coset encrypt`; check the name")
    return _read_labelled(file, start, ENCRYPTED, None)


def _form_of_labelled(content: bytes) -> str | None:
    """What was done to one of Coset's files, if `content` was one."""
    text = decoded(content[: 32 * len(_MAGIC)])
    if (hex_digits(text) or "").startswith(_MAGIC.hex()):
        return "is a Coset file written out in hex"
    if (base64_bytes("".join(text.split())[: 2 * len(_MAGIC)]) or b"").startswith(_MAGIC):
        return "is a Coset file written out in base64"
    if (offset := content.find(_MAGIC, 1, 2 * len(_MAGIC))) > 0:
        return f"is a Coset file with {content[:offset]!r} added at its start"
    return None


def _form_of_unlabelled(sample: bytes) -> str | None:
    return _form_of_labelled(sample) or text_forms.encoding_in(sample)


def _unlabelled(path: Path, start: bytes, kind: Kind, scheme: Scheme | None) -> InputError:
    expected = f" ({kind.expected(scheme)})" if scheme else ""
    if not start:
        return InputError(f"is empty{expected}; {_GET_ANOTHER}")
    form = _form_of_unlabelled(start[:_SAMPLE_BYTES])
    if form == text_forms.BASE64:
        cure = f"give --scheme {scheme or 'NAME'}{expected}"
        return InputError(f"{form}; if it is a bare {kind.noun}, {cure}")
    if form:
        return InputError(f"{form}; {_WRITE_ANOTHER}")
    size = path.stat().st_size
    refuse_older_key(kind, scheme, size)
    names = [each.name for each in _schemes.schemes() if size in kind.sizes(each)]
    name = scheme or " or ".join(names) or "NAME"
    return InputError(
        f"is not a Coset file; if it is a bare {kind.noun}, give --scheme {name}{expected}"
    )


def _read_labelled(
    file: BinaryIO, header: bytes, kind: Kind, wanted: Scheme | None
) -> tuple[Scheme, bytes]:
    if len(header) < _HEADER.size:
        expected = f", and then {kind.expected(wanted)}" if wanted else ""
        raise CutError(
            f"is cut short at {len(header)} bytes: the header alone has {_HEADER.size}{expected}; "
            f"{_GET_ANOTHER}"
        )
    magic, version, number, length, name = _HEADER.unpack(header)
    if magic != _MAGIC:
        raise InputError(f"is damaged, as if it had been copied as text; {_GET_ANOTHER}")
    newer = f"upgrade Coset or {_GET_ANOTHER}"
    if version != _VERSION:
        raise InputError(f"has format version {version}, but only {_VERSION} is known; {newer}")
    text = name.rstrip(b"\0").decode("ascii", errors="replace")
    scheme, limit = _schemes.scheme_or_limit(text)
    if limit:
        raise InputError(f"is of {text}, which is beyond this release's limits: {limit}; {newer}")
    if scheme is None or number not in _KINDS or not _KINDS[number].sizes(scheme):
        raise InputError(f"is of an unknown scheme or kind; {newer}")
    if number != kind.number and ENCRYPTED in (kind, _KINDS[number]):
        raise InputError(f"holds a {_KINDS[number].noun}, not a {kind.noun}; check the name")
    _check_is_wanted(_KINDS[number], scheme, kind, wanted)

    sizes = kind.sizes(scheme)
    size = length if length in sizes else sizes[-1]
    rest = read_up_to(file, size + _CHECKSUM_BYTES)
    whole = f"{kind.expected(scheme)}, and its file {_HEADER.size + size + _CHECKSUM_BYTES}"
    if len(rest) < size + _CHECKSUM_BYTES:
        detail = "" if kind == ENCRYPTED else f": {whole}"
        raise CutError(f"is cut short at {len(header + rest)} bytes{detail}; {_GET_ANOTHER}")
    if kind != ENCRYPTED and (extra := read_up_to(file, _SAMPLE_BYTES)):
        if extra.isspace():
            raise InputError(
                f"has a line break or space added after byte {len(header + rest)}: {whole}; "
                "remove it"
            )
        raise InputError(f"is too long: {whole}; {_GET_ANOTHER}")
    data, checksum = rest[:size], rest[size:]
    if length != size or hashlib.sha256(header + data).digest() != checksum:
        raise ChecksumError(f"is damaged: its checksum is wrong; {_GET_ANOTHER}")
    return scheme, data


def _read_bare(file: BinaryIO, start: bytes, kind: Kind, scheme: Scheme) -> bytes:
    sizes = kind.sizes(scheme)
    is_hqc_key = kind == SECRET_KEY and scheme._family == "hqc"
    limit = (max(_OLDER_HQC_KEY_BYTES) if is_hqc_key else sizes[-1]) * _TEXT_FACTOR + _TEXT_SLACK
    mismatch = f"but {kind.expected(scheme)}; check the file and --scheme"
    # A regular file tells its size, which spares reading some hundred megabytes of it.
    is_huge = os.fstat(file.fileno()).st_size > limit
    content = b"" if is_huge else start + read_up_to(file, limit + 1 - len(start))
    if is_huge or len(content) > limit:
        raise InputError(f"has more than {limit} bytes, {mismatch}")
    is_sure_size = len(sizes) == 1
    could_be_chance = is_sure_size and len(content) == sizes[0] < text_forms.TELLING_BYTES
    # Text is tried first: half of a hex file has the size of the bare bytes.
    text = decoded(content)
    digits = hex_digits(text)
    if digits and is_sure_size and len(digits) == 2 * sizes[0]:
        return bytes.fromhex(digits)
    refuse_older_key(kind, scheme, len(digits) // 2 if digits else len(content))
    form = _form_of_labelled(content)
    if not (form or digits or could_be_chance) and (data := text_forms.bytes_of_base64(text)):
        refuse_older_key(kind, scheme, len(data))
        if len(data) not in sizes:
            raise InputError(f"is base64 of {len(data)} bytes, {mismatch}")
        return data
    form = form or (text_forms.listing_in(text) if digits else text_forms.form_of(content))
    if form and not could_be_chance:
        raise InputError(f"{form}; {GIVE_BARE}")
    if digits:
        if len(digits) % 2 == 0 and len(digits) // 2 in sizes:
            return bytes.fromhex(digits)
        count = f"has {len(digits)} hex digits, not {_span(sizes, 2)}"
        if len(base64_bytes(text) or b"") in sizes:
            count += ", so it may be cut hex as well as base64"
        raise InputError(f"{count}, {mismatch}")
    if len(content) in sizes:
        return content
    if any(len(shorter) in sizes for shorter in without_added_space(content)):
        raise InputError(
            f"has {len(content)} bytes and ends in a line break or space, but "
            f"{kind.expected(scheme)}; remove what was added"
        )
    raise InputError(f"has {len(content)} bytes and is not hex or base64 text, {mismatch}")
