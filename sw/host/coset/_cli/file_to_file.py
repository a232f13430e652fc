"""What `coset encrypt` and `coset decrypt` share."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import coset
from coset import _file_format
from coset._cli import options
from coset._output_files import Output, check_writable, streamed_on_success


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="IN", help="of any size; - is standard input")
    parser.add_argument("output", type=Path, metavar="OUT", help="appears whole or not at all")
    options.add_bare_scheme(parser)
    options.add_target(parser)


@contextmanager
def opened(
    args: argparse.Namespace, key_file: Path | None, title: str, *, secret: bool
) -> Iterator[tuple[coset.Target, BinaryIO, BinaryIO]]:
    """Gives the target, the input and the output."""
    path: Path = args.output
    if str(path) == "-":
        raise coset.InputError(
            "the output cannot be standard output, where it could be cut short; name a file"
        )
    output = Output(path, overwrite=True, secret=secret)
    check_writable([output])
    options.check_is_no_input(path, args.input, key_file)
    if _file_format.kind_of_file(path) in (_file_format.PUBLIC_KEY, _file_format.SECRET_KEY):
        raise coset.InputError(f"{path} is a key, and would be lost; name another file")
    with (
        options.opened_message(args.input) as source,
        options.connected(args, title) as target,
        streamed_on_success(output) as sink,
    ):
        yield target, source, sink
