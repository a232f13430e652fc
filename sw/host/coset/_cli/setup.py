"""`coset setup`."""

import argparse

from coset import _library
from coset._cli import terminal
from coset._setup import installer
from coset._setup.catalog import PARTS, parts_up_to


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", choices=PARTS, help="this part and those it needs (default: all)")
    terminal.add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    parts = parts_up_to(args.only)
    installer.install(parts, terminal.note)
    with terminal.progress("Building the C library"):
        _library.build()
    if args.json:
        terminal.print_json({"ready": parts})
    else:
        print(f"Ready: {', '.join(parts)}")
    return 0
