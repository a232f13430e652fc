"""Key generation on its unit, through the driver: its bytes, its time and its traces."""

from dataclasses import replace

import pytest

import coset
from coset._lab.bench.kem_calls import kem_calls
from coset._lab.bench.mceliece import keys_and_ciphertexts
from coset._lab.bench.simulation import target_on
from coset._lab.nist_drbg import NistDrbg
from coset._protocol import Operation, Request
from coset._targets.soc_simulator import Simulator
from coset_model import goppa_kem
from coset_soc._shapes import PROFILES
from testkit.families.mceliece import DIGESTS, FIRST_SEED, record_digest
from testkit.keys import key_pair, seed_of
from testkit.marks import long_but
from testkit.service.link_faults import kill_a_client
from testkit.simulated.soc import windows

long = pytest.mark.long
GOPPA_KEMS = [name for name, p in goppa_kem.SETS.items() if p.field.m >= 12]


@pytest.mark.parametrize("name", long_but("mceliece348864f", DIGESTS))
def test_nists_known_answer(name):
    random = NistDrbg(FIRST_SEED).read
    with kem_calls(name) as soc:  # which requires the host's bytes of each call
        soc.keygen(random)
        soc.encap(random)
        soc.decap()
    values = soc.pair.public_key, soc.pair.secret_key, soc.sent.ciphertext, soc.sent.shared_secret
    assert record_digest(*map(bytes, values)) == DIGESTS[name]


def test_the_comparison_notices_a_key_from_other_bytes(monkeypatch):
    with kem_calls("mceliece-toy") as soc, pytest.raises(coset.TargetError, match="disagree"):
        soc._drawn = seed_of(1)  # only the SoC gets these
        soc.keygen(lambda _count: seed_of(2))


@long
@pytest.mark.parametrize("name", GOPPA_KEMS)
def test_a_goppa_kems_keys_are_the_hosts_and_come_from_the_unit(name):
    with kem_calls(name) as soc:
        made = soc.keygen(NistDrbg(FIRST_SEED).read)
    assert made.cycles / made.entries["seed"] < 15_000_000


@long
@pytest.mark.parametrize(
    ("name", "most", "most_to_encapsulate"),
    [
        ("mceliece348864f", 5_000_000, 160_000),
        ("mceliece348864", 10_000_000, 160_000),
        ("mceliece8192128f", 50_000_000, 780_000),
    ],
)
def test_the_means_are_within_their_targets(name, most, most_to_encapsulate):
    means = keys_and_ciphertexts(name)
    assert means["keygen"]["cycles"] <= most
    assert means["encap"]["cycles"] <= most_to_encapsulate


@pytest.mark.parametrize(
    "name", long_but("mceliece-toy", ["mceliece-toy", "mceliece348864f", "mceliece348864"])
)
def test_keys_of_one_attempt_take_equal_cycles(name):
    # A secret key begins with the seed that succeeded.
    seeds = [bytes(key_pair(name, number).secret_key)[:32] for number in range(2)]
    with kem_calls(name) as soc:
        first, second = (soc.keygen(lambda _count, seed=seed: seed) for seed in seeds)
    assert first.entries["seed"] == 1
    assert first == second
    assert name != "mceliece348864f" or first.cycles <= 2_500_000


@long
def test_the_cpu_alone_can_feed_the_blocks():
    whole, name = PROFILES["mceliece"], "mceliece-toy"
    plain = replace(whole, blocks=tuple(s for n, s in whole.shapes.items() if n != "mover"))
    with target_on(Simulator(plain)) as soc:
        pair = soc.keygen(name, seed=seed_of(0), allow_broken=True)
        sent = soc.encap(pair.public_key, seed=seed_of(1))
        assert soc.decap(pair.secret_key, sent.ciphertext).shared_secret == sent.shared_secret
    assert (pair.secret_key, pair.cost.backend) == (key_pair(name, 0).secret_key, "soc")
    assert pair.cost.cycles < 300_000


def state_after(folder, name, number, is_cut_off=False):
    """Of the whole SoC, after a key generation or as it begins to send the public key."""

    def generate(soc):
        soc.keygen(name, seed=seed_of(number), allow_broken=True)

    with Simulator("mceliece", snapshot=folder / "snapshot") as simulator:
        if is_cut_off:
            kill_a_client(simulator, generate, 2, last_bytes=0)
        else:
            soc = target_on(simulator)
            generate(soc)
            # Verilator keeps Keccak's last round in a temporary, which hardware does not have.
            soc._run(Request(Operation.SEED, seed=seed_of("pool")))
    return windows((folder / "snapshot").read_bytes())


@pytest.mark.parametrize("name", long_but("mceliece-toy", ["mceliece-toy", "mceliece348864f"]))
def test_nothing_that_depends_on_the_key_is_left(tmp_path, name):
    """It needs no knowledge of how the unit or the driver lays out the matrix."""
    common = state_after(tmp_path, name, 1)
    during = state_after(tmp_path, name, 0, is_cut_off=True) - common
    after = state_after(tmp_path, name, 0)
    secret = windows(bytes(key_pair(name, 0).secret_key))
    assert len(during) > 1000 and during & secret
    assert not after & (during | secret)
