"""`coset verify`."""

import argparse

import coset
from coset import _file_format
from coset._cli import exit_status, files, options, terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_file(parser, "--public", "the public key")
    options.add_file(parser, "--message", "the message, of any length; - is standard input")
    options.add_file(parser, "--signature", "the signature")
    options.add_bare_scheme(parser)
    options.add_target(parser)


def run(args: argparse.Namespace) -> int:
    key = coset.PublicKey.read(args.public, scheme=args.scheme)
    try:
        found = _file_format.read(
            args.signature, _file_format.SIGNATURE, key.scheme, bare=args.scheme is not None
        )
    except _file_format.ChecksumError as error:
        # An altered signature is not valid, whether or not the forger mended the checksum.
        terminal.note(f"coset: {error}")
        unused = coset.Cost(
            backend="none",
            cycles=0,
            key_load_cycles=0,
            ram_bytes=0,
            stack_bytes=0,
            stages={},
            key_load_stages={},
        )
        result = coset.Verification(valid=False, cost=unused)
    else:
        with (
            files.opened_message(args.message) as message,
            options.connected(args, "Verifying") as target,
        ):
            result = target.verify(key, message, coset.Signature(*found))
    options.report(args, key.scheme, result.cost, valid=result.valid)
    return 0 if result.valid else exit_status.NOT_VALID
