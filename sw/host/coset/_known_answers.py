"""NIST's known answers for a KEM, and the .rsp files that hold them."""

import io
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from coset import _text
from coset._errors import InputError, TargetError
from coset._keys import Ciphertext, SecretKey
from coset._nist_drbg import SEED_BYTES, NistDrbg
from coset._schemes import Scheme
from coset._target import Target

_LINE_SLACK = 4096


@dataclass(frozen=True)
class Record:
    count: int
    values: dict[str, bytes]  # some of seed, pk, sk, ct and ss

    def text(self) -> str:
        lines = [f"{name} = {value.hex().upper()}" for name, value in self.values.items()]
        return "\n".join([f"count = {self.count}", *lines, ""])


def generate(target: Target, scheme: Scheme) -> Iterator[Record]:
    """NIST's records, without end."""
    seeds = NistDrbg(bytes(range(SEED_BYTES)))
    for count in itertools.count():
        yield Record(count, _answers_from_seed(target, scheme, seeds.read(SEED_BYTES)))


def wrong_fields(target: Target, scheme: Scheme, record: Record) -> list[str]:
    """The names of the record's values that the target does not reproduce."""
    given = record.values
    if "seed" in given:
        ours = _answers_from_seed(target, scheme, given["seed"])
    else:
        key, ciphertext = SecretKey(scheme, given["sk"]), Ciphertext(scheme, given["ct"])
        ours = {"ss": target.decap(key, ciphertext).shared_secret}
    return [name for name in given if name in ours and given[name] != ours[name]]


def _answers_from_seed(target: Target, scheme: Scheme, seed: bytes) -> dict[str, bytes]:
    random = NistDrbg(seed).read
    pair = target.keygen(scheme, random=random, allow_broken=True)
    sent = target.encap(pair.public_key, random=random)
    if target.decap(pair.secret_key, sent.ciphertext).shared_secret != sent.shared_secret:
        raise TargetError(f"{target.name} fails to decapsulate its own ciphertext; do not use it")
    return {
        "seed": seed,
        "pk": bytes(pair.public_key),
        "sk": bytes(pair.secret_key),
        "ct": bytes(sent.ciphertext),
        "ss": sent.shared_secret,
    }


def read(path: Path, scheme: Scheme) -> Iterator[Record]:
    """The records of an .rsp file, of which there is at least one, each with something to check."""
    record = None
    for where, name, value in _assignments(path, scheme):
        if name == "count":
            if record:
                yield _checkable(record, path)
            if not re.fullmatch("[0-9]{1,9}", value):
                raise InputError(f"{where}: count is not a whole number; mend the line")
            record = Record(int(value), {})
        elif record is None or name in record.values:
            raise InputError(f"{where}: {name} has no `count = N` line of its own; add one above")
        else:
            record.values[name] = _value(where, name, value, scheme)
    if record is None:
        raise InputError(f"{path} holds no known answers; give a NIST .rsp file")
    yield _checkable(record, path)


def _assignments(path: Path, scheme: Scheme) -> Iterator[tuple[str, str, str]]:
    """Gives the place, name and value of each line, in memory bounded by the scheme's sizes."""
    longest = 3 * max(_sizes(scheme).values()) + _LINE_SLACK
    try:
        with path.open("rb") as file:
            text = io.TextIOWrapper(file, _text.encoding_of(file.peek(2)), errors="replace")
            for number, line in enumerate(iter(lambda: text.readline(longest), ""), 1):
                where = f"{path}, line {number}"
                if len(line) == longest:
                    raise InputError(f"{where} is too long for {scheme}; check the scheme")
                line = line.strip().lstrip("\ufeff")
                if not line or line.startswith(("#", "[")):
                    continue
                name, equals, value = (part.strip() for part in line.lower().partition("="))
                if not equals or name not in ("count", *_sizes(scheme)):
                    raise InputError(
                        f"{where} does not set count, seed, pk, sk, ct or ss; "
                        "give a NIST .rsp file for a KEM, with # before any remark"
                    )
                yield where, name, value
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the name") from None


def _sizes(scheme: Scheme) -> dict[str, int]:
    return {
        "seed": SEED_BYTES,
        "pk": scheme.public_key_bytes,
        "sk": scheme.secret_key_bytes,
        "ct": scheme.ciphertext_bytes,
        "ss": scheme.shared_secret_bytes,
    }


def _value(where: str, name: str, text: str, scheme: Scheme) -> bytes:
    digits = _text.hex_digits(text)
    if digits is None:
        raise InputError(f"{where}: {name} is not hex; mend the line")
    if not digits:
        raise InputError(f"{where}: {name} is empty, as in a .req file; give the .rsp file")
    size = _sizes(scheme)[name]
    if len(digits) != 2 * size:
        raise InputError(
            f"{where}: {name} has {len(digits)} hex digits, but {scheme} needs {2 * size} "
            f"({size} bytes); check the file and the scheme"
        )
    return bytes.fromhex(digits)


def _checkable(record: Record, path: Path) -> Record:
    # Asking for ss, which comes last, catches a file that was cut between lines.
    names = record.values.keys()
    if names >= {"seed", "ss"} or names == {"sk", "ct", "ss"}:
        return record
    raise InputError(
        f"{path}: count {record.count} is incomplete; it needs seed and ss, or just sk, ct and ss"
    )
