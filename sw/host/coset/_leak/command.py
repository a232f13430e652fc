"""`coset leak [EXPERIMENT]`."""

import argparse
import importlib
import importlib.util
from types import ModuleType

from coset._bench.command import add_subjects, run_subject

EXPERIMENTS = {
    "timing": "cycles against secrets, for each root finder, on the AVR and the SoC (the default)",
    "power": "a t-test on simulated power traces of the Stern and AGS prover on the AVR",
}
EXPERIMENTS = {
    k: v for k, v in EXPERIMENTS.items() if importlib.util.find_spec(f"coset._leak.{k}")
}  # TEMP


def experiment_module(name: str) -> ModuleType:
    return importlib.import_module(f"coset._leak.{name}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_subjects(parser, "EXPERIMENT", EXPERIMENTS, experiment_module)


def run(args: argparse.Namespace) -> int:
    return run_subject(experiment_module(args.subject), args)
