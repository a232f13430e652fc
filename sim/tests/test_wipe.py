"""Scans a snapshot of every register and memory of the SoC for what is left of a key."""

import struct

import pytest

from coset._lab.bench.simulation import target_on
from coset._targets.soc_simulator import Simulator
from coset_model import mceliece
from testkit.keys import key_pair
from testkit.simulated.encap import encapsulator
from testkit.simulated.soc import WINDOW, cases, windows

NAME = "mceliece348864"


def halfwords(values):
    """As Verilator stores a RAM of field elements."""
    return struct.pack(f"<{len(values)}H", *values)


def support_bank(support):
    """As Verilator stores one bank: the words of odd parity, each of four points of 13 bits."""
    fours = (support[4 * at :][:4] for at in range(len(support) // 4) if at.bit_count() % 2)
    words = (sum(point << 13 * slot for slot, point in enumerate(four)) for four in fours)
    return b"".join(word.to_bytes(8, "little") for word in words)


def secrets_by_kind():
    p, secret_key = mceliece.SETS[NAME], bytes(key_pair(NAME, 0).secret_key)
    code = mceliece.code_of(p, secret_key)
    ciphertext, shared_secret = cases(NAME)[0]
    weight_of = dict(zip(code.support, code._inverses, strict=True))
    position_of = {point: j for j, point in enumerate(code.support)}
    run = next(range(x, x + 8) for x in range(99, 999) if {*range(x, x + 8)} <= weight_of.keys())
    return {
        "seed": secret_key[:32],
        "g, control bits and s": secret_key[40:],
        "support": support_bank(code.support),
        "positions": halfwords([position_of[point] for point in run]),
        "weights": halfwords([p.field.pow(weight_of[point], 2) for point in run]),
        "syndromes": halfwords(code.syndrome(int.from_bytes(bytes(ciphertext), "little"))),
        # Verilator keeps the last round's wires, less its constant, in a temporary. So the scan
        # looks for the lane that has the constant, and for what a cache bank would hold.
        "shared secret": shared_secret[:8],
        "cached bytes": b"".join(s[i::4] for s in (secret_key, shared_secret) for i in range(4)),
    }


def kinds_found(snapshot):
    present = windows(snapshot)
    return {kind for kind, secret in secrets_by_kind().items() if windows(secret) & present}


def left_after(folder, finish, backend=None):
    ciphertext, secret = cases(NAME)[0]
    with target_on(Simulator("mceliece", snapshot=folder / "snapshot")) as soc:
        soc._backend = backend
        soc.load(1, key_pair(NAME, 0).secret_key)
        assert soc.decap(1, ciphertext).shared_secret == secret
        finish(soc)
    return kinds_found((folder / "snapshot").read_bytes())


def test_the_scan_finds_a_key_that_is_not_wiped(tmp_path):
    found = left_after(tmp_path, lambda soc: soc.info())
    assert found == {"seed", "g, control bits and s", "support", "positions", "weights"}


@pytest.mark.parametrize("backend", [None, pytest.param("portable", marks=pytest.mark.long)])
def test_nothing_is_left_after_a_wipe(tmp_path, backend):
    assert left_after(tmp_path, lambda soc: soc.wipe(1), backend) == set()


def test_a_hash_leaves_nothing_in_the_keccak_core(tmp_path):
    """A decapsulation on the Goppa unit clears the core by itself, so this one is in software."""
    ciphertext, secret = cases("mceliece-toy")[0]
    with target_on(Simulator("mceliece", snapshot=tmp_path / "snapshot"), "soc-keccak") as soc:
        assert soc.decap(key_pair("mceliece-toy", 0).secret_key, ciphertext).shared_secret == secret
    assert secret[:8] not in (tmp_path / "snapshot").read_bytes()


@pytest.mark.parametrize("is_wiped", [False, True])
def test_the_scan_finds_a_vector_in_the_encoder_until_it_is_wiped_in_mid_job(tmp_path, is_wiped):
    with encapsulator(snapshot=tmp_path / "snapshot") as soc:
        vector = soc.begin_a_job(1)
        if is_wiped:
            soc.wipe()
    snapshot = (tmp_path / "snapshot").read_bytes()
    copies = {snapshot.count(vector[at : at + WINDOW]) for at in range(0, len(vector), WINDOW)}
    assert copies == {0 if is_wiped else 2}
