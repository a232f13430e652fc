"""`coset explore`: what it refuses, what it computes, and whole sweeps."""

import csv
import json
import signal
import threading
from xml.etree import ElementTree

import psutil
import pytest

import coset
from coset._base.errors import TargetError
from coset._base.paths import source_root
from coset._lab.bench import area
from coset._lab.explore import cycles, shapes
from coset._lab.explore.jobs import side_by_side
from coset._lab.explore.workloads import WORKLOADS, soc_with
from coset._toolchain.tools import run_tool
from testkit.command import command, succeed

long = pytest.mark.long
GOPPA = "goppa", "--scheme", "mceliece348864"
HYBRID = "dcmp-div", "--scheme", "goppa-mceliece-512-33"


def csv_rows(path):
    with path.open(newline="") as file:
        return [{key: int(cell) for key, cell in row.items()} for row in csv.DictReader(file)]


def test_every_accelerator_has_a_workload():
    assert sorted(WORKLOADS) == sorted(area.ACCELERATORS)


@pytest.mark.parametrize("block", WORKLOADS)
def test_each_block_is_fitted_to_every_set_that_it_takes(block):
    assert coset.scheme(WORKLOADS[block].example)._family in WORKLOADS[block].families
    for scheme in coset.schemes():
        if scheme._family in WORKLOADS[block].families and not scheme.name.endswith("-paper"):
            (shape,) = shapes.plan(block, scheme, {})
            held = soc_with(block, scheme, shape).shapes.keys()
            assert held == {block, "keccak"} or (block == "mover" and block in held)


def test_several_names_give_the_product_and_the_rest_fit_the_set():
    varied = {"lanes": [64, 96, 64], "cells": [3, 9]}
    planned = shapes.plan("goppa", coset.scheme("mceliece348864"), varied)
    assert [(s["lanes"], s["cells"]) for s in planned] == [(64, 3), (64, 9), (96, 3), (96, 9)]
    assert {(s["modulus"], s["alt_modulus"], s["max_t"]) for s in planned} == {(0x1009, 0x1009, 64)}


def values(name, count):
    return "--vary", f"{name}={','.join(map(str, range(1, count + 1)))}"


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (("gf", "--scheme", "mceliece-toy"), "invalid choice"),
        ((*GOPPA, "--vary", "cells"), "as in cells=3,9"),
        ((*GOPPA, "--vary", "cells=3,,9"), "whole numbers"),
        ((*GOPPA, "--vary", "cells=-1"), "whole numbers"),
        ((*GOPPA, "--vary", "=SUM(A1)=1"), "whole numbers"),
        ((*GOPPA, "--vary", "cell=3"), "choose from modulus"),
        ((*GOPPA, "--vary", "cells=3", "--vary", "cells=9"), "twice"),
        ((*GOPPA, "--vary", "evaluators=2,3"), "a power of two"),
        ((*GOPPA, "--vary", "evaluators=8"), "at least 128"),
        ((*GOPPA, "--vary", "lanes=99999"), "at most 1024 lanes"),
        ((*GOPPA, "--vary", "max_t=64,63"), "needs max_t of at least 64"),
        ((*GOPPA, "--vary", "modulus=0x201b", "--vary", "alt_modulus=0x201b"), "modulus=0x1009"),
        ((*GOPPA, *values("cells", 13), *values("switches", 5)), "65 points"),
        ((*GOPPA, "--on", "soc"), "for the root finders"),
        (("goppa", "--scheme", "hqc-toy"), "try --scheme mceliece348864"),
        (("stern", "--scheme", "stern-349-paper"), "try --scheme stern-653"),
        (("stern", "--scheme", "stern-653", "--vary", "max_k=652"), "at least 653"),
        (("hqc", "--scheme", "hqc-3-v5.1", "--vary", "largest_set=1"), "at least 2"),
        (("cfs", "--scheme", "cfs-20-8-10-3", "--vary", "t=9"), "needs t=8"),
        (("encode", "--scheme", "mceliece348864", "--vary", "max_n=2048"), "at least 4096"),
        (("keccak", "--scheme", "hqc-toy", "--vary", "lanes=1"), "it has none"),
        (("dcmp-div", "--scheme", "hqc-toy"), "do not serve"),
        ((*HYBRID, "--vary", "a=0"), "from 1 to 255"),
        ((*HYBRID, *values("a", 20), *values("b", 20)), "400 points"),
        ((*HYBRID, "--samples", 10**6), "at most 1000"),
        (("dcmp-div", "--scheme", "mceliece348864", "--on", "avr"), "m = 9"),
    ],
)
def test_a_faulty_sweep_is_refused_before_any_work(arguments, phrase, tmp_path, monkeypatch):
    monkeypatch.setattr(shapes, "side_by_side", None)
    command("explore", *arguments, "--out", tmp_path).assert_refused(2, phrase)
    assert not [*tmp_path.iterdir()]


def test_the_front_keeps_ties_and_drops_what_is_beaten():
    costs = [(1, 9), (2, 5), (2, 5), (2, 6), (3, 5), (4, 1), (5, 10)]
    assert shapes.on_front(costs) == [True, True, True, False, False, True, False]


def test_the_table_the_csv_and_the_plot_agree(tmp_path, monkeypatch):
    def made_up_area(_block, fpga, shape):
        luts = shape["cells"] * 100 if fpga == "ecp5" else 1000 - shape["cells"]
        return {"luts": luts, "flip_flops": 1, "block_rams": 2, "multipliers": 0}

    def made_up_cycles(_block, _scheme, shape):
        return {"cycles": 9000 // shape["cells"], "key_load_cycles": 7}

    monkeypatch.setattr(area, "of_shape", made_up_area)
    monkeypatch.setattr(shapes, "cycles", made_up_cycles)
    monkeypatch.setattr(shapes, "firmware_for", lambda *_: None)
    printed = command("explore", *GOPPA, "--vary", "cells=3,9", "--out", tmp_path).out
    rows = csv_rows(tmp_path / "explore-goppa-mceliece348864.csv")
    wanted = [(3, 3000, 300, 1, 0), (9, 1000, 900, 1, 1)]
    keys = "cells", "cycles", "ecp5_luts", "ecp5_pareto", "xc7_pareto"
    assert [tuple(map(row.get, keys)) for row in rows] == wanted
    assert "3 3,000 7 300 1 2 0 997 1 2 0 ECP5 9 1,000" in " ".join(printed.split())
    plot = ElementTree.parse(tmp_path / "explore-goppa-mceliece348864.svg")
    assert {"3", "9", "beaten"} <= set(plot.getroot().itertext())


@pytest.mark.parametrize("mishap", [KeyboardInterrupt, TargetError])
def test_an_interrupt_or_a_failure_stops_the_tools(mishap):
    def sleepers():
        return [child for child in psutil.Process().children() if child.name() == "sleep"]

    def progress(_detail):
        if sleepers() and mishap is TargetError:
            raise TargetError
        if sleepers():
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    def sleep():
        run_tool(["sleep", "60"])
        finished.append(True)

    finished = []
    with pytest.raises(mishap):
        side_by_side({str(i): sleep for i in range(99)}, progress)
    assert not finished and not sleepers()


def test_the_search_for_a_and_b_on_the_host(tmp_path):
    options = "--vary", "a=1,2", "--vary", "b=9", "--samples", 2, "--out", tmp_path
    result = succeed("explore", *HYBRID, *options)
    assert [(row["a"], row["b"]) for row in result["pairs"]] == [(1, 9), (2, 9), (1, 19)]
    assert result["default"] == result["pairs"][-1]
    assert result["best"]["cycles"] == min(row["cycles"] for row in result["pairs"])
    assert csv_rows(tmp_path / "explore-dcmp-div-goppa-mceliece-512-33-host.csv") == result["pairs"]


@long
def test_the_default_pair_on_the_avr_costs_what_bench_roots_says(tmp_path):
    options = "--on", "avr", "--vary", "a=1", "--vary", "b=33", "--out", tmp_path
    never_dividing, default = succeed("explore", *HYBRID, *options)["pairs"]
    record = json.loads((source_root() / "docs/results/roots.json").read_text())["avr"]["512-33"]
    assert default["cycles"] == pytest.approx(record["dcmp-div"]["cycles"], rel=0.05)
    assert never_dividing["cycles"] == pytest.approx(record["dcmp"]["cycles"], rel=0.05)


@long
def test_a_whole_sweep_is_kept_and_its_checker_can_fail(tmp_path, monkeypatch):
    sweep = "explore", "encode", "--scheme", "mceliece-toy", "--vary", "max_n=8192"
    result = succeed(*sweep, "--out", tmp_path)
    (row,) = result["shapes"]
    plain = area.measure(lambda _detail: None, blocks=["encode"])["encode"]
    for fpga in plain:
        assert row[fpga]["luts"] == pytest.approx(plain[fpga]["luts"], rel=0.05)
        assert row[fpga]["block_rams"] == plain[fpga]["block_rams"]
    with monkeypatch.context() as patch:
        patch.setattr(area, "run_tool", None)
        patch.setattr(cycles, "Harness", None)
        assert succeed(*sweep, "--out", tmp_path) == result

    # Planted faults: the SoC gives other bytes than the host, or runs them in software.
    honest = cycles._run
    monkeypatch.setattr(cycles, "cached_result", lambda _name, _inputs, measure: measure())
    monkeypatch.setattr(cycles, "_run", lambda on, *rest: (on.name, honest(on, *rest)[1]))
    command(*sweep, "--out", tmp_path).assert_refused(3, "disagree")
    monkeypatch.setattr(cycles, "_run", lambda *_: (None, {"backend": "portable"}))
    command(*sweep, "--out", tmp_path).assert_refused(3, "ran on portable")


@long
@pytest.mark.parametrize("fpga", ["ecp5", "xc7"])
def test_the_quick_synthesis_counts_what_the_plain_one_does(fpga):
    shape = {"modulus": 0x1009, "alt_modulus": 0x1009, "max_t": 64}
    shape |= {"lanes": 16, "evaluators": 1, "cells": 3}
    quick, plain = (area.of_shape("goppa", fpga, shape, plain=each) for each in (False, True))
    for resource in ("luts", "flip_flops", "block_rams"):
        assert quick[resource] == pytest.approx(plain[resource], rel=0.03)


@long
@pytest.mark.parametrize(
    ("block", "name"),
    [
        ("keygen", "mceliece-toy"),
        ("cfs", "cfs-toy"),
        ("stern", "stern-toy"),
        ("hqc", "hqc-toy"),
        ("keccak", "mceliece-toy"),
        ("mover", "hqc-toy"),
    ],
)
def test_each_other_block_runs_its_operation(block, name):
    scheme = coset.scheme(name)
    (shape,) = shapes.plan(block, scheme, {})
    assert cycles.cycles(block, scheme, shape)["cycles"] > 0
