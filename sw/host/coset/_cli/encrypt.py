"""`coset encrypt`."""

import argparse

import coset
from coset._cli import file_to_file, options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_file(parser, "--public", "the public key of any KEM")
    file_to_file.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    key = coset.PublicKey.read(args.public, scheme=args.scheme)
    with file_to_file.opened(args, key, "Encrypting") as (target, *files):
        cost = target.encrypt(key, *files)
    options.warn_if_unsafe(key.scheme)
    options.report(args, key.scheme, cost)
    return 0
