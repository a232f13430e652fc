"""The options of the topics that measure one family's sets on each target."""

import argparse
from collections.abc import Sequence


def add_sets_and_targets(parser: argparse.ArgumentParser, targets: Sequence[str]) -> None:
    parser.add_argument(
        "--scheme",
        action="append",
        dest="schemes",
        metavar="NAME",
        help="may be repeated; the default is all four sets, which takes minutes the first time",
    )
    parser.add_argument(
        "--on",
        action="append",
        dest="targets",
        choices=targets,
        help="may be repeated; the default is all four",
    )
