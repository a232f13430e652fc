"""`coset estimate`, against figures that were published or worked out apart from it."""

import math
import signal
import subprocess
import time
from contextlib import nullcontext

import psutil
import pytest

import coset
from coset._lab import estimate, isd
from coset._lab.public_code import public_code
from testkit.command import COMMAND, command, succeed

long = pytest.mark.long


def bits_of(result, attack, key="bits"):
    (row,) = [row for row in result["problems"][-1]["attacks"] if row["name"] == attack]
    return row[key]


# From the specifications and papers: n, k, bits of a symbol, the weights of an error and of a key.
@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("mceliece348864", (3488, 2720, 1, 64, 0)),
        ("mceliece6960119f", (6960, 5413, 1, 119, 0)),
        ("goppa-mceliece-2960-56", (2960, 2288, 1, 56, 0)),
        ("goppa-niederreiter-6624-115", (6624, 5129, 1, 115, 0)),
        ("cfs-20-8-9-5", (2**20, 2**20 - 160, 1, 9, 0)),
        ("ags-419", (838, 419, 1, 0, 92)),
        ("dags-1", (832, 416, 5, 104, 0)),
        ("dags-5", (2112, 704, 6, 352, 0)),
        ("drankula-192", (71, 35, 96, 6, 0)),
        ("hqc-5-v5.1", (2 * 57637, 57637, 1, 2 * 150, 2 * 132)),
    ],
)
def test_the_library_gives_the_published_code(name, wanted):
    code = public_code(coset.scheme(name))
    assert (code.n, code.k, code.symbol_bits, code.weight, code.key_weight) == wanted


def test_every_set_has_a_code():
    for scheme in coset.schemes():
        code = public_code(scheme)
        assert 0 < max(code.weight, code.key_weight) <= code.n - code.k < code.n, scheme


# The package's own documentation has the first two. The rest came from it with no shortcuts.
@pytest.mark.parametrize(
    ("attack", "problem", "bits"),
    [
        ("Prange", (3488, 2720, 64), 173.4),
        pytest.param("May-Ozerov", (3488, 2720, 64), 140.8, marks=long),
        ("Stern", (2960, 2288, 56), 131.8),
        ("Stern", (6624, 5129, 115), 257.5),
        ("Stern", (8192, 7958, 18), 98.3),
    ],
)
def test_binary_decoding_costs_what_is_quoted(attack, problem, bits):
    assert isd.binary(attack, *problem)[0] == pytest.approx(bits, abs=0.05)


def test_the_shortcuts_change_no_figure(monkeypatch):
    def figures():
        return [isd.binary(name, n, k, 6) for name in isd.BINARY for n, k in ((122, 61), (400, 9))]

    ours = figures()
    monkeypatch.setattr(isd, "_WIDEST_BLOCK", 2)  # a planted fault
    spoilt = figures()
    monkeypatch.setattr(isd, "_without_waste", nullcontext)
    assert spoilt != figures() == ours


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [("drankula-128", 44.6, 62.6), ("drankula-192", 54.3, 76.3), ("drankula-256", 59.4, 83.5)],
)
def test_rank_decoding_breaks_drankula(name, low, high):
    result = succeed("estimate", name)
    assert (result["metric"], result["attack"], result["bits"]) == ("rank", "MaxMinors", low)
    assert bits_of(result, "MaxMinors, omega = 2.81") == high


@long
@pytest.mark.parametrize(
    ("name", "k", "bits"), [("ags-349-paper", 349, 78), ("stern-653", 653, 143)]
)
def test_rotations_save_their_square_root(name, k, bits):
    result = succeed("estimate", name)
    assert round(result["bits"]) == bits
    assert result["gain_bits"] == pytest.approx(math.log2(k) / 2, abs=0.1)


def test_dags_is_decoded_over_its_own_field():
    result = succeed("estimate", "dags-1")
    # It was designed for 128 bits against these attacks.
    assert result["code"]["symbol_bits"] == 5
    assert bits_of(result, "Stern", "bits_alone") == pytest.approx(128, abs=3)
    assert result["gain_bits"] == 2


def test_many_messages_forge_cfs_as_in_table_2():
    result = succeed("estimate", "cfs-18-9-11-3")
    assert (result["attack"], result["bits"], result["words"]) == ("GBA-DOOM", 83.4, 3)


def test_many_targets_gain_their_square_root_but_are_not_free():
    one, some, most = (
        succeed("estimate", "mceliece-toy", "--targets", count) for count in (1, 16, "2^64")
    )
    assert (one["gain_bits"], some["gain_bits"], most["gain_bits"]) == (0, 2, 0)


def test_many_targets_do_not_help_against_a_key():
    key, ciphertext = succeed("estimate", "hqc-toy", "--targets", 4)["problems"]
    assert (key["weight"], key["instances"]) == (18, 2579)
    attack = key["attacks"][0]
    assert attack["bits_alone"] - attack["bits"] == pytest.approx(math.log2(2579) / 2, abs=0.1)
    assert (ciphertext["weight"], ciphertext["instances"]) == (22, 4 * 2579)


def test_it_says_what_is_not_counted_and_the_status():
    outcome = command("estimate", "drankula-toy")
    assert "Structural attacks, and attacks on the protocol, are not counted" in outcome.out
    assert "drankula-toy is broken" in outcome.out
    assert succeed("estimate", "drankula-toy")["counts_structural_attacks"] is False


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["stern-635"], "did you mean stern-653"),
        (["stern-toy", "--targets", 2], "has none"),
        (["drankula-toy", "--targets", 2], "rank metric"),
        (["mceliece-toy", "--targets", 0], "from 1 to 2^64"),
        (["mceliece-toy", "--targets", "2^65"], "from 1 to 2^64"),
        (["mceliece-toy", "--targets", "1e6"], "is no count"),
    ],
)
def test_bad_input_is_refused(arguments, phrase):
    command("estimate", *arguments).assert_refused(2, phrase)


@long
def test_an_interrupt_is_answered():
    with subprocess.Popen([*COMMAND, "estimate", "hqc-5-v5.1"], stderr=subprocess.PIPE) as process:
        while psutil.Process(process.pid).cpu_times().user < 3:
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert (process.wait(2), process.stderr.read()) == (130, b"coset: interrupted\n")


@long
def test_every_code_is_estimated():
    codes = {bytes(public_code(scheme)): scheme for scheme in coset.schemes()}
    for scheme in codes.values():
        result = estimate.estimate(scheme, lambda _detail: None)
        assert result["bits"] > 0, scheme
        # NIST's categories 1, 3 and 5, in bit operations, which HQC's specification claims.
        claimed = {"hqc-1-v5.1": 143, "hqc-3-v5.1": 207, "hqc-5-v5.1": 272}.get(scheme.name)
        assert claimed is None or claimed <= result["bits"] < claimed + 12
