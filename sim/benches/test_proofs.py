"""Unbounded proofs of the accelerators' control logic, with sby and ABC's PDR."""

import subprocess

import pytest
from bench_support import HERE, planted

from coset._tools import find_tool, tool_environment
from coset_soc._rtl import rtl_sources

FORMAL = HERE.parent / "formal"
GOPPA_BLOCKS = ("support", "syndrome", "bm", "dcmp_table", "dcmp", "roots")
CUT_OUT = {"goppa": ("array", "bm", "roots", "support"), "dcmp": ("dcmp_table",)}


def verdict(folder, proof, fault=None):
    sources = rtl_sources()
    sources = planted(sources, fault, folder) if fault else sources
    sources += sorted(FORMAL.glob("*.sv"))
    cuts = "".join(f" --blackboxed-module coset_goppa_{b}" for b in CUT_OUT.get(proof, ()))
    # Inlined, since the WebAssembly sby sees only its own folder.
    files = "".join(f"[file {source.name}]\n{source.read_text()}\n" for source in sources)
    (folder / "proof.sby").write_text(
        "[options]\nmode prove\naigsmt none\ntimeout 900\n[engines]\nabc pdr\n[script]\n"
        f"read_slang -D SYNTHESIS --top {proof}_proof{cuts} "
        f"{' '.join(source.name for source in sources)}\n"
        f"cutpoint -blackbox\nprep -top {proof}_proof\n{files}"
    )
    tools = ["--yosys", find_tool("yosys"), "--abc", find_tool("yosys-abc")]
    tools += ["--witness", find_tool("yosys-witness")]
    command = [find_tool("sby"), *tools, "proof.sby"]
    subprocess.run(command, cwd=folder, env=tool_environment(), check=False)
    return (folder / "proof/status").read_text().split()[0]


@pytest.mark.parametrize("proof", ["keccak", "goppa", *GOPPA_BLOCKS])
def test_requests_are_answered_jobs_end_and_wipes_lead_to_idle(tmp_path, proof):
    assert verdict(tmp_path, proof) == "PASS"


@pytest.mark.parametrize(
    ("proof", "right", "wrong"),
    [
        ("keccak", "(!needs_sponge || (ready", "(start || (needs_sponge && ready"),
        ("goppa", "rst_i || wipe || lost", "rst_i || (wipe && !wipe_work_o) || lost"),
        pytest.param("goppa", "support_done || sum_done", "sum_done", marks=pytest.mark.long),
        ("support", "if (count_q == last_q) job_q <= Idle;", ""),
        ("syndrome", "feeding_q <= !exhausted;", ""),
        ("bm", "if (last_word) state_q <= Gap;", ""),
        ("dcmp_table", "FetchQuartic: state_q <= Flush;", "FetchQuartic: ;"),
        ("dcmp", "if (row_q == '0 && weights_i) state_q <= Invert;", ""),
        ("roots", "steps_left_q <= steps_left_q - 1'b1;", ""),
    ],
)
def test_a_planted_fault_is_refuted(tmp_path, proof, right, wrong):
    assert verdict(tmp_path, proof, (right, wrong)) == "FAIL"
