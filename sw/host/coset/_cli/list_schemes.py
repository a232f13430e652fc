"""`coset list`."""

import argparse

import coset
from coset._cli import terminal

_COLUMNS = {
    "name": "Scheme",
    "kind": "Kind",
    "status": "Status",
    "public_key_bytes": "Public key",
    "secret_key_bytes": "Secret key",
    "ciphertext_bytes": "Ciphertext",
    "shared_secret_bytes": "Shared secret",
    "signature_bytes": "Longest signature",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    terminal.add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    rows = [{field: getattr(scheme, field) for field in _COLUMNS} for scheme in coset.schemes()]
    if args.json:
        terminal.print_json(rows)
    else:
        terminal.print_table(
            list(_COLUMNS.values()), [[cell or "" for cell in row.values()] for row in rows]
        )
    return 0
