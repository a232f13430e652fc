"""`coset encap`."""

import argparse

import coset
from coset._cli import options
from coset._output_files import Output, check_writable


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
    check_writable([Output(args.ciphertext, overwrite=True)])
    options.refuse_to_overwrite_key(args.ciphertext)
    # A bare key does not say what it is, but its size does.
    if args.ciphertext.is_file() and (
        args.ciphertext.samefile(args.public)
        or args.ciphertext.stat().st_size == key.scheme.secret_key_bytes
    ):
        raise coset.InputError(
            f"{args.ciphertext} looks like a key, which would be lost; name another file"
        )
    with options.connected(args, "Encapsulating") as target:
        result = target.encap(key, seed=args.seed)
    result.ciphertext.write(args.ciphertext, raw=args.raw, overwrite=True)
    options.warn_if_disputed(key.scheme)
    options.report(args, key.scheme, result.cost, shared_secret=result.shared_secret.hex())
    return 0
