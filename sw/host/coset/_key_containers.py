"""Keys in DER and PEM, and the names of the other things that come in those forms.

An error's text lacks only the file's name.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from coset import _oids, _schemes
from coset._base import pem, text_forms
from coset._base.errors import InputError
from coset._base.text import base64_bytes, decoded
from coset._schemes import Scheme

Format = Literal["der", "pem"]
FORMATS = get_args(Format)
MOST_BYTES = 16 << 20  # the largest key in PEM, in UTF-16, has under a quarter of this
SAMPLE_BYTES = 64 << 10  # PEM may follow other text, such as a certificate's description

_LABELS = {False: "PUBLIC KEY", True: "PRIVATE KEY"}
_HEAD_BYTES = 48  # a key's OID ends within these
_LONGEST_SHOWN_OID = 64

_EXPORT = "export its key with the program that made it"
_ENCRYPTED = "is an encrypted PKCS#8 key, and Coset takes no password; export it without one"
_OTHER_KEY = "is {}, which is not one of Coset's schemes; `coset list` names them"
_OTHER_LABELS = {
    "ENCRYPTED PRIVATE KEY": _ENCRYPTED,
    "CERTIFICATE": f"is an X.509 certificate, which Coset cannot check; {_EXPORT}",
    "CERTIFICATE REQUEST": f"is a certificate request; {_EXPORT}",
    "RSA PUBLIC KEY": _OTHER_KEY.format("a key of RSA"),
    **{
        f"{name.upper()} PRIVATE KEY": _OTHER_KEY.format(f"a key of {name}")
        for name in ("RSA", "DSA", "EC", "OpenSSH")
    },
}

# These only tell files apart by how they begin, without the wait for pyasn1. No text matches.
_SEQUENCE = rb"\x30(?:[\x00-\x7f]|\x81.|\x82..|\x83...)"
_DER_START = re.compile(_SEQUENCE + rb"(?:\x02|" + _SEQUENCE + rb"[\x02\x06\xa0])", re.DOTALL)
_OTHER_STARTS = {
    _SEQUENCE + rb"\x02\x01\x00\x30": _OTHER_LABELS["CERTIFICATE REQUEST"],
    _SEQUENCE + rb"[\x02\xa0]": _OTHER_LABELS["CERTIFICATE"],
    rb"\x02\x01\x00\x02|\x02[\x81\x82]": _OTHER_KEY.format("a key of RSA or DSA"),
    rb"\x02\x01\x01\x04": _OTHER_LABELS["EC PRIVATE KEY"],
    rb"\x02\x01\x03\x30": f"is a PKCS#12 key store; {_EXPORT}",
}


@dataclass(frozen=True)
class Key:
    """`data` may have any size."""

    is_secret: bool
    scheme: Scheme
    data: bytes


def check_can_write(scheme: Scheme, format: str) -> None:
    if format not in FORMATS:
        raise InputError(f"there is no format {format!r}; choose {' or '.join(FORMATS)}")
    if scheme.name not in _oids.OID_OF:
        raise InputError(
            f"{scheme} has no published OID, so its keys have no {format.upper()} form; "
            "leave out --format, or give --raw in its place"
        )


def encode(key: Key, format: str) -> bytes:
    check_can_write(key.scheme, format)
    from coset import _der

    oid = _oids.OID_OF[key.scheme.name]
    if key.is_secret:
        wrapped = key.scheme.name not in _oids.WITH_UNWRAPPED_SECRET
        data = _der.encoded_secret(oid, key.data, wrapped=wrapped)
    else:
        data = _der.encoded_public(oid, key.data)
    return data if format == "der" else pem.encode(_LABELS[key.is_secret], data)


def may_begin(sample: bytes) -> bool:
    """Whether a file that begins with these SAMPLE_BYTES is worth giving to `decode`."""
    text = decoded(sample)
    return pem.begins_in(text) or bool(_DER_START.match(_base64_head(text) or sample))


def secrecy(content: bytes) -> bool | None:
    """Whether a key of Coset's schemes is secret, however damaged after its OID. None if no key."""
    text = decoded(content)
    bodies = [block.first_lines for block in pem.blocks(text) if block.label in _LABELS.values()]
    for head in (content, *map(_base64_head, (text, *bodies))):
        if _DER_START.match(head) and _has_oid(head, _oids.SET_OF):
            return bool(re.match(_SEQUENCE + rb"\x02", head, re.DOTALL))
    return None


def _base64_head(text: str) -> bytes:
    return base64_bytes("".join(text.split())[:_HEAD_BYTES]) or b""


def _has_oid(data: bytes, oids: Iterable[str]) -> bool:
    from coset import _der

    return any(_der.encoded_oid(oid) in data[:_HEAD_BYTES] for oid in oids)


def decode(content: bytes, *, wants_secret: bool, bare_sizes: range = range(0)) -> Key | None:
    """The key may be of the kind that was not wanted. None if the file may be a bare key."""
    if _DER_START.match(content):
        return _from_der(content, bare_sizes)
    text = decoded(content)
    if pem.begins_in(text):
        return _from_der(_chosen(pem.blocks(text), wants_secret).data(), range(0))
    data = text_forms.bytes_of_base64(text)  # PEM's middle, as Java programs often print it
    return _from_der(data, bare_sizes) if data else None


def _chosen(blocks: list[pem.Block], wants_secret: bool) -> pem.Block:
    labels = [block.label for block in blocks]
    wanted = _LABELS[wants_secret]
    if (count := labels.count(wanted)) > 1:
        raise InputError(f"has {count} PEM blocks of {wanted}; keep one key in a file")
    for label in (wanted, *_OTHER_LABELS, _LABELS[not wants_secret]):
        if label in _OTHER_LABELS and label in labels:
            raise InputError(_OTHER_LABELS[label])
        if label in labels:
            return blocks[labels.index(label)]
    raise InputError(f"is PEM text, with {blocks[0]}, but has no {wanted}; check the name")


def _from_der(data: bytes, bare_sizes: range) -> Key | None:
    from coset import _der

    # A bare key may begin as DER does, but it does not go on to a known OID.
    if len(data) in bare_sizes and not _has_oid(data, (*_oids.SET_OF, *_oids.OTHER_ALGORITHMS)):
        return None
    info = _der.key_info(data)
    if info is None:
        raise InputError(_ENCRYPTED if _der.is_encrypted_key(data) else _what_else(data))
    if info.oid in _oids.OTHER_ALGORITHMS:
        raise InputError(_OTHER_KEY.format(f"a key of {_oids.OTHER_ALGORITHMS[info.oid]}"))
    if info.oid not in _oids.SET_OF:
        oid = info.oid[:_LONGEST_SHOWN_OID] + "..." * (len(info.oid) > _LONGEST_SHOWN_OID)
        raise InputError(f"is a key with the unknown OID {oid}; docs/formats.md lists the known")
    scheme = _schemes.scheme(_oids.SET_OF[info.oid])
    if info.rest:
        added = "a line break or space" if info.rest.isspace() else "something"
        raise InputError(f"has {added} added after byte {len(data) - len(info.rest)}; remove it")
    if info.has_parameters:
        raise InputError(f"has parameters beside the OID of {scheme}, which takes none")
    is_bare = not info.is_secret or len(info.key) == scheme.secret_key_bytes
    return Key(info.is_secret, scheme, info.key if is_bare else _der.unwrapped_secret(info.key))


def _what_else(data: bytes) -> str:
    for start, message in _OTHER_STARTS.items():
        if re.match(_SEQUENCE + b"(?:" + start + b")", data, re.DOTALL):
            return message
    return (
        "is no whole SubjectPublicKeyInfo or PKCS#8 key: its DER is cut short, damaged or "
        "of something else; get a fresh copy"
    )
