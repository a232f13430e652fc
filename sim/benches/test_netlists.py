"""The benches again, on Yosys's netlists: so it reads the RTL as the simulator does."""

import pytest
from bench_support import HERE, failures, planted
from test_cfs_engine import TOY
from test_goppa_unit import REAL, SMALL

from coset._build import cached_build, fingerprint
from coset._soc.fpga import SYNTHESIS, read_verilog
from coset._tools import run_tool
from coset_soc._rtl import rtl_sources


def netlist(block, top, parameters, fault=None):
    """Synthesised up to where RAMs are mapped, with the RTL's don't-cares then used up."""

    def synthesise(folder):
        sources = planted(rtl_sources(block), fault, folder) if fault else rtl_sources(block)
        overrides = "".join(f" -chparam {name} {value}" for name, value in parameters.items())
        (folder / "netlist.ys").write_text(
            f"{read_verilog(sources)}hierarchy -top {top}{overrides}\nrename -top {top}\n"
            f"{SYNTHESIS} -top {top} -run coarse:map_ram\n"
            # Verilog has no name for these cells.
            "techmap t:$macc*\ntechmap t:$alu t:$fa\ntechmap t:$lcu\n"
            "opt -fast -mux_undef -undriven -fine -purge\nwrite_verilog -noattr netlist.v\n"
        )
        run_tool(["yosys", "netlist.ys"], cwd=folder, log=folder / "yosys.log")

    name = f"netlists/{top}-{fingerprint([], (parameters, fault))[:8]}"
    return cached_build(name, rtl_sources(block), synthesise, settings=SYNTHESIS) / "netlist.v"


def netlist_failures(bench, block, top, claim, parameters=None, fault=None):
    source = netlist(block, top, parameters or {}, fault)
    return failures(HERE / bench, top, [source], settings=parameters, only=claim)


def test_keccak():
    assert netlist_failures("test_keccak.py", "keccak", "coset_keccak_wb", "other_rates") == 0


@pytest.mark.parametrize(
    "shape", [SMALL, pytest.param(REAL, marks=pytest.mark.long)], ids=["small", "full"]
)
def test_goppa_unit(shape):
    assert netlist_failures("test_goppa_unit.py", "goppa", "coset_goppa_wb", "known", shape) == 0


@pytest.mark.long
def test_cfs_engine():
    assert netlist_failures("test_cfs_engine.py", "cfs", "coset_cfs_wb", "known", TOY) == 0


@pytest.mark.long
def test_instructions():
    assert netlist_failures("test_cfu.py", "gf", "coset_cfu", "stalls") == 0


@pytest.mark.long
def test_a_fault_that_only_synthesis_sees_is_caught():
    fault = "== last_word_q;", "==\n`ifdef SYNTHESIS\n33;\n`else\nlast_word_q;\n`endif\n"
    bench = "test_keccak.py", "keccak", "coset_keccak_wb", "other_rates"
    assert netlist_failures(*bench, fault=fault) == 1
