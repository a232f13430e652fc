"""`coset encap`."""

import argparse
import sys
from pathlib import Path

import coset
from coset import _file_format
from coset._cli import options
from coset._keys import file_content
from coset._output_files import Output, check_writable, written_on_success


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_file(parser, "--public", "the public key")
    options.add_file(parser, "--ciphertext", "where the ciphertext goes")
    options.add_bare_scheme(parser)
    parser.add_argument(
        "--seed", type=options.seed, metavar="HEX", help="32 bytes that fix the secret, for tests"
    )
    parser.add_argument("--raw", action="store_true", help="write bare bytes")
    options.add_target(parser)


def run(args: argparse.Namespace) -> int:
    key = coset.PublicKey.read(args.public, scheme=args.scheme)
    output = Output(args.ciphertext, overwrite=True)
    check_writable([output])
    _check_only_a_ciphertext_is_replaced(args.ciphertext)
    with options.connected(args, "Encapsulating") as target:
        result = target.encap(key, seed=args.seed)
    # A ciphertext whose secret could not be printed is of no use.
    with written_on_success([(output, file_content(result.ciphertext, raw=args.raw))]):
        options.warn_if_disputed(key.scheme)
        options.report(args, key.scheme, result.cost, shared_secret=result.shared_secret.hex())
        sys.stdout.flush()
    return 0


def _check_only_a_ciphertext_is_replaced(path: Path) -> None:
    if not path.is_file() or _file_format.kind_of_file(path) == _file_format.CIPHERTEXT:
        return
    # A bare file does not say what it is, but no key has the size of a ciphertext.
    if path.stat().st_size not in (0, *(scheme.ciphertext_bytes for scheme in coset.schemes())):
        raise coset.InputError(f"{path} is no ciphertext, and would be lost; name another file")
