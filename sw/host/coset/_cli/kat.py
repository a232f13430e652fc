"""`coset kat`."""

import argparse
import itertools
from pathlib import Path

import coset
from coset import _known_answers
from coset._cli import options, terminal

_EXIT_MISMATCH = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scheme", metavar="SCHEME", help="a name from `coset list`")
    parser.add_argument(
        "--count",
        type=options.positive,
        metavar="N",
        help="how many records (default: write 1, or check all)",
    )
    parser.add_argument("--check", type=Path, metavar="FILE.rsp", help="check this file instead")
    options.add_target(parser)


def run(args: argparse.Namespace) -> int:
    scheme = coset.scheme(args.scheme)
    return _check(args, scheme) if args.check else _write(args, scheme)


def _write(args: argparse.Namespace, scheme: coset.Scheme) -> int:
    # Nothing is printed until all is known, so that a failure leaves no file that looks whole.
    with options.connected(args, f"Computing known answers for {scheme}") as target:
        endless = _known_answers.generate(target, scheme)
        records = [next(endless) for _ in range(args.count or 1)]
    if args.json:
        rows = [
            {"count": record.count} | {name: value.hex() for name, value in record.values.items()}
            for record in records
        ]
        terminal.print_json({"scheme": scheme.name, "target": args.on, "records": rows})
    else:
        print(f"# {scheme}\n")
        for record in records:
            print(record.text())
    return 0


def _check(args: argparse.Namespace, scheme: coset.Scheme) -> int:
    records = _known_answers.read(args.check, scheme)
    first = next(records)  # a wrong file is refused before a simulator is built
    checked, mismatches = 0, []
    with options.connected(args, f"Checking {args.check}") as target:
        for record in itertools.chain([first], records):
            if fields := _known_answers.wrong_fields(target, scheme, record):
                mismatches.append({"count": record.count, "fields": fields})
                if len(mismatches) == 1:
                    example = f"count {record.count} has another {', '.join(fields)}"
            checked += 1
            if checked == args.count:
                break
    if args.count and checked < args.count:
        raise coset.InputError(
            f"{args.check} has {checked} records, not {args.count}; check the file and --count"
        )
    if args.json:
        about = {"scheme": scheme.name, "target": args.on, "checked": checked}
        terminal.print_json(about | {"valid": not mismatches, "mismatches": mismatches})
    if mismatches:
        terminal.note(
            f"coset: {len(mismatches)} of {checked} records in {args.check} differ ({example}); "
            f"check that the file is for {scheme}"
        )
        return _EXIT_MISMATCH
    if not args.json:
        print(f"{checked} of {checked} records match {scheme} on {args.on}")
    return 0
