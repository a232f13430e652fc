"""Valgrind's taint check, the sanitizers and a painted stack, each with a fault to catch."""

from subprocess import CompletedProcess

import pytest
from lib_build import PROGRAMS, SANITIZED, Fault, link, run, tainted

from coset_model.mceliece import SETS

TOY = "mceliece-toy"
LARGEST = "mceliece8192128f"
STACK_BUDGET = 4096


def long(*values: object):
    return pytest.param(*values, marks=pytest.mark.long)


def assert_passed(result: CompletedProcess[str]) -> None:
    assert (result.returncode, result.stdout, result.stderr) == (0, "passed\n", "")


def taint_check(name: str, level: str, fault: Fault | None = None) -> CompletedProcess[str]:
    program = link(PROGRAMS / "taint.c", tainted(level), fault)
    return run("valgrind", "--quiet", "--error-exitcode=1", program, name)


@pytest.mark.parametrize(
    ("name", "level"),
    [
        *((TOY, level) for level in ("-O0", "-Os", "-O2")),
        ("mceliece348864", "-O2"),
        ("mceliece460896f", "-O2"),
        long(TOY, "-O3"),
        *(long("mceliece6960119f", level) for level in ("-O0", "-Os", "-O2", "-O3")),
        long("mceliece8192128", "-O2"),
    ],
)
def test_secrets_steer_no_branch_or_address(name: str, level: str) -> None:
    assert_passed(taint_check(name, level))


LEAKS = [
    Fault(
        "keygen-index",
        "backend/portable/control_bits.c",
        "r->packed[x] = (uint32_t)where[x] << r->bits | values[x];",
        "r->packed[where[x]] = (uint32_t)where[x] << r->bits | values[x];",
    ),
    Fault(
        "load-branch",
        "backend/portable/goppa.c",
        "coset_fft_plan_init(",
        "if (goppa[0] & 1) { coset_wipe_stack(); } coset_fft_plan_init(",
    ),
    Fault(
        "encap-index",
        "backend/portable/encode.c",
        "for (size_t j = 0; j < words; j++) {\n            error[j] |=",
        "for (size_t j = target; j == target; j++) {\n            error[j] |=",
    ),
    Fault(
        "decap-branch",
        "backend/portable/goppa.c",
        "error[i] = ct_select(*decoded, error[i], fallback[i]);",
        "if (*decoded == 0) { error[i] = fallback[i]; }",
    ),
]


@pytest.mark.parametrize("fault", LEAKS, ids=lambda fault: fault.name)
def test_taint_check_catches_a_leak(fault: Fault) -> None:
    result = taint_check(TOY, "-O2", fault)
    assert (result.returncode, result.stdout) == (1, "passed\n")
    assert "uninitialised value" in result.stderr
    assert "faulty.c" in result.stderr


@pytest.mark.parametrize(
    ("name", "offset"),
    [
        *((TOY, offset) for offset in range(4)),
        ("mceliece348864", 1),
        ("mceliece6960119f", 3),
        *(long(name, 2) for name in SETS if name != TOY),
    ],
)
def test_sanitizers_find_nothing(name: str, offset: int) -> None:
    assert_passed(run(link(PROGRAMS / "bounds.c", SANITIZED), name, str(offset)))


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        (
            Fault("no-read-buffer", "code/goppa_encode.c", "+ read_bytes)", "+ read_bytes / 8)"),
            "heap-buffer-overflow",
        ),
        (
            Fault("wipe-misaligned", "common/wipe.c", "% sizeof(uint32_t) != 0", "% 1 != 0"),
            "misaligned address",
        ),
    ],
    ids=["address", "undefined"],
)
def test_sanitizers_catch_a_fault(fault: Fault, report: str) -> None:
    result = run(link(PROGRAMS / "bounds.c", SANITIZED, fault), TOY, "1")
    assert result.returncode != 0
    assert report in result.stderr


def stack_use(name: str, fault: Fault | None = None) -> tuple[int, int]:
    """The most stack that an operation used, and the most bytes that secrets left there."""
    result = run(link(PROGRAMS / "stack.c", fault=fault), name)
    assert result.returncode == 0, result.stderr
    used, left = zip(*(map(int, line.split()) for line in result.stdout.splitlines()), strict=True)
    return max(used), max(left)


@pytest.mark.parametrize("name", [TOY, "mceliece348864", LARGEST])
def test_stack_is_small_and_keeps_no_secret(name: str) -> None:
    used, left = stack_use(name)
    assert used <= STACK_BUDGET
    assert left == 0


def test_stack_check_catches_a_large_frame() -> None:
    fault = Fault("deep-stack", "common/wipe.c", "STACK_WORDS = 64", "STACK_WORDS = 640")
    assert stack_use(TOY, fault)[0] > STACK_BUDGET


def test_stack_check_catches_secrets_left_behind() -> None:
    fault = Fault("stack-kept", "common/wipe.c", "sizeof below_caller", "0")
    assert stack_use(TOY, fault)[1] > 0
