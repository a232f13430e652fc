"""Opens a command's message, and keeps its output from replacing what would be missed."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import coset
from coset import _file_format
from coset._base import streams, text
from coset._base.descriptors import Descriptor
from coset._base.errors import InputError, unreadable
from coset._base.output_files import Output, check_writable
from coset._file_format import KEYS


def _is_dash(path: Path) -> bool:
    return str(path) == "-"


@contextmanager
def opened_message(path: Path) -> Iterator[BinaryIO]:
    """The name - stands for standard input."""
    if _is_dash(path):
        if sys.stdin is None:
            raise InputError("standard input is closed; name a file")
        yield streams.reader(sys.stdin.buffer, "standard input")
        return
    try:
        file = path.open("rb", buffering=0)
    except OSError as error:
        raise unreadable(path, error) from None
    with file:
        yield streams.reader(file, str(path))


def checked_output(path: Path, *inputs: Path | None, secret: bool = False) -> Output:
    """An output that may replace a file, though none of the inputs."""
    if _is_dash(path):
        raise InputError(
            "the output cannot be standard output, where it could be cut short; name a file"
        )
    output = Output(path, overwrite=True, secret=secret)
    check_writable([output])
    for each in filter(None, inputs):
        with suppress(OSError):
            status = os.fstat(0) if _is_dash(each) else each.stat()
            if stat.S_ISREG(status.st_mode) and os.path.samestat(status, path.stat()):
                raise InputError(f"{path} is an input, and would be lost; name another file")
    return output


def check_is_no_key(path: Path, scheme: coset.Scheme | None) -> None:
    """Knows any key that names its scheme, and a bare one of `scheme`."""

    def reads_as(kind: _file_format.Kind) -> bool:
        with suppress(InputError):
            return bool(_file_format.read(path, kind, scheme, bare=True))
        return False

    if _file_format.kind_of_file(path) in KEYS or (path.is_file() and any(map(reads_as, KEYS))):
        raise InputError(f"{path} is a key, and would be lost; name another file")


def _may_be_key(data: bytes, scheme: coset.Scheme) -> bool:
    if len(data) == scheme.secret_key_bytes:
        with suppress(InputError), coset.connect() as host:
            host.load(0, coset.SecretKey(scheme, data))
            return True
    return len(data) == scheme.public_key_bytes


def check_is_of_kind(
    path: Path, kind: _file_format.Kind, scheme: coset.Scheme, *, raw: bool
) -> None:
    """An unlabelled file passes if it is not text, has a size of this kind, and can be no key."""
    if not path.is_file() or (size := path.stat().st_size) == 0:
        return
    if Descriptor.named_by(path):  # added to, which only a key would not survive
        check_is_no_key(path, scheme)
        return
    if found := _file_format.kind_of_file(path):
        is_of_kind = found == kind
    else:
        schemes = {*coset.schemes(), scheme}
        # A wide range of sizes says little, so it counts only if a bare file is expected.
        makers = [s for s in schemes if len(kind.sizes(s)) == 1 or (raw and s == scheme)]
        has_its_size = any(size in kind.sizes(maker) for maker in makers)
        is_of_kind = has_its_size and not text.is_text(data := path.read_bytes())
        if is_of_kind and any(_may_be_key(data, each) for each in schemes):
            raise InputError(f"{path} may be a bare key, and would be lost; name another file")
    if not is_of_kind:
        raise InputError(f"{path} is no {kind.noun}, and would be lost; name another file")
