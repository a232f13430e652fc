"""DRANKULA on the simulated SoC and AVR. Their cycle counts are exact, so targets are asserted."""

from functools import cache

import pytest

import coset
from testkit.families.drankula import TOY, ciphertext_cases
from testkit.keys import key_pair, seed_of

long = pytest.mark.long
BACKEND_OF = {"soc": "soc", "soc-sw": "portable", "avr": "avr"}


@cache
def cases(name, number):
    pair = key_pair(name, number)
    made = ciphertext_cases(name, bytes(pair.public_key), bytes(pair.secret_key))
    return [(coset.Ciphertext(name, ciphertext), secret) for ciphertext, secret in made]


@cache
def decapsulation_cycles(on, name, keys, count):
    """Checks the first `count` cases under each key, and that all take equally long."""
    loads, decaps = set(), set()
    with coset.connect(on) as target:
        for number in range(keys):
            key = key_pair(name, number).secret_key
            if on != "avr":  # whose image has no slots
                loads.add(target.load(0, key, replace=True).key_load_cycles)
                key = 0
            for ciphertext, secret in cases(name, number)[:count]:
                result = target.decap(key, ciphertext)
                assert (result.shared_secret, result.cost.backend) == (secret, BACKEND_OF[on])
                decaps.add(result.cost.cycles)
                if on == "avr":
                    loads.add(result.cost.key_load_cycles)
    assert len(loads) == len(decaps) == 1
    return decaps.pop()


@pytest.mark.parametrize(
    ("on", "name", "keys", "count"),
    [
        *((on, TOY, 2, None) for on in BACKEND_OF),
        pytest.param("soc", "drankula-192", 1, None, marks=long),
        pytest.param("soc", "drankula-256", 1, None, marks=long),
        pytest.param("soc-sw", "drankula-192", 1, 2, marks=long),
    ],
)
def test_good_and_bad_ciphertexts_give_their_secrets_in_equal_cycles(on, name, keys, count):
    assert decapsulation_cycles(on, name, keys, count)


@long
def test_decapsulation_meets_its_targets():
    accelerated = decapsulation_cycles("soc", "drankula-128", 1, None)
    assert accelerated <= 1_000_000
    assert decapsulation_cycles("soc-sw", "drankula-128", 1, 2) >= 5 * accelerated


@pytest.mark.parametrize(
    ("on", "name"),
    [
        *((on, TOY) for on in BACKEND_OF),
        ("avr", "drankula-256"),  # streamed
        *(pytest.param(on, "drankula-192", marks=long) for on in ("soc", "soc-sw")),
    ],
)
def test_encapsulation_equals_the_hosts_in_equal_cycles(on, name):
    public_key, cycles = key_pair(name, 0).public_key, set()
    with coset.connect() as host, coset.connect(on) as device:
        for number in (1, 2):
            wanted, got = (each.encap(public_key, seed=seed_of(number)) for each in (host, device))
            assert (got.ciphertext, got.shared_secret) == (wanted.ciphertext, wanted.shared_secret)
            cycles.add(got.cost.cycles)
    assert len(cycles) == 1


@pytest.mark.parametrize(
    ("on", "name", "keys"),
    [
        ("soc", TOY, 2),
        ("avr", TOY, 2),
        pytest.param("soc-sw", TOY, 2, marks=long),
        pytest.param("soc", "drankula-192", 1, marks=long),
    ],
)
def test_key_generation_equals_the_hosts_in_equal_cycles(on, name, keys):
    cycles = set()
    with coset.connect(on) as device:
        for number in range(keys):
            wanted = key_pair(name, number)
            got = device.keygen(name, seed=seed_of(number), allow_broken=True)
            assert (got.public_key, got.secret_key) == (wanted.public_key, wanted.secret_key)
            cycles.add(got.cost.cycles)
    assert len(cycles) == 1


def test_the_avr_refuses_a_key_that_does_not_fit():
    name = "drankula-128"
    with coset.connect("avr") as avr, pytest.raises(coset.CosetError, match=r"memory|RAM"):
        avr.decap(key_pair(name, 0).secret_key, cases(name, 0)[0][0])
