"""`coset demo`: one real ciphertext, decapsulated three ways."""

import argparse

import coset
from coset._cli import terminal

_SCHEME = "mceliece348864"
_TARGETS = {"host": "this machine", "soc-sw": "RISC-V, software", "soc": "RISC-V, accelerators"}
_SHOWN_BYTES = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    terminal.add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    with terminal.progress(f"Generating a {_SCHEME} key"), coset.connect() as host:
        pair = host.keygen(_SCHEME)
        sent = host.encap(pair.public_key)
    results = {}
    for name in _TARGETS:
        with (
            terminal.progress(f"Decapsulating on {name}") as progress,
            coset.connect(name, progress=progress) as target,
        ):
            results[name] = target.decap(pair.secret_key, sent.ciphertext)
        if results[name].shared_secret != sent.shared_secret:
            raise coset.TargetError(f"{name} gave a wrong secret; run `make clean test` to see why")

    if args.json:
        terminal.print_json(
            [
                terminal.operation_json(
                    pair.public_key.scheme, name, r.cost, shared_secret=r.shared_secret.hex()
                )
                for name, r in results.items()
            ]
        )
    else:
        _print_comparison(pair, results)
    return 0


def _print_comparison(pair: coset.KeyPair, results: dict[str, coset.Decapsulation]) -> None:
    scheme = pair.public_key.scheme
    print(f"Decapsulating one {scheme} ciphertext, with a fresh key (status: {scheme.status}).\n")
    rows = [
        (
            name,
            _TARGETS[name],
            result.cost.cycles,
            result.cost.key_load_cycles,
            result.shared_secret[:_SHOWN_BYTES].hex() + "...",
        )
        for name, result in results.items()
    ]
    terminal.print_table(("Target", "Runs on", "Cycles", "Key load", "Shared secret"), rows)
    ratio = results["soc-sw"].cost.cycles / results["soc"].cost.cycles
    print("\nAll three secrets agree with the sender's.")
    print(f"The accelerators are {ratio:,.0f} times as fast as software on the same core.")
    print("The RISC-V SoC is simulated cycle by cycle; the host counts time-stamp ticks.")
