"""Unbounded proofs of the Goppa unit's control logic."""

import pytest

from testkit.faults import Fault
from testkit.rtl.proof import verdict

QUICK_BLOCKS = ("support", "bm", "dcmp_table", "dcmp", "roots")
CUT_OUT = {"goppa": ("array", "bm", "roots", "support"), "dcmp": ("dcmp_table",)}


def goppa_verdict(folder, proof, fault=None):
    return verdict(folder, proof, fault, [f"coset_goppa_{b}" for b in CUT_OUT.get(proof, ())])


@pytest.mark.parametrize(
    "proof", ["goppa", *QUICK_BLOCKS, pytest.param("syndrome", marks=pytest.mark.long)]
)
def test_requests_are_answered_jobs_end_and_wipes_lead_to_idle(tmp_path, proof):
    assert goppa_verdict(tmp_path, proof) == "PASS"


@pytest.mark.long
@pytest.mark.parametrize(
    ("proof", "right", "wrong"),
    [
        ("goppa", "rst_i || wipe || lost", "rst_i || (wipe && !wipe_work_o) || lost"),
        ("goppa", "(support_done && !finishing) || ", ""),
        ("goppa", "(placing && inverted_q) || ", "placing || "),
        # Only an assertion inside coset_goppa_regs sees this one.
        ("goppa", "coset_goppa_pkg::Bits);\n    register_q <= '0;", "coset_goppa_pkg::Bits);"),
        ("support", "if (ends) job_q <= Idle;", ""),
        ("syndrome", "feeding_q <= !exhausted;", ""),
        ("bm", "if (last_word) state_q <= Gap;", ""),
        ("dcmp_table", "FetchQuartic: state_q <= Flush;", "FetchQuartic: ;"),
        ("dcmp", "if (row_q == RowA0 && weights_i) state_q <= Invert;", ""),
        ("roots", "steps_left_q <= steps_left_q - 1'b1;", ""),
    ],
)
def test_a_planted_fault_is_refuted(tmp_path, proof, right, wrong):
    fault = Fault(proof, "rtl/goppa/*.sv", right, wrong)
    assert goppa_verdict(tmp_path, proof, fault) == "FAIL"
