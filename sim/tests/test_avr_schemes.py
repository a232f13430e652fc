"""Every family on the AVR: the host's bytes, exact cycles, and refusals for what does not fit."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import coset
from coset._base.paths import source_root
from coset._lab.bench.simulation import target_on
from coset._targets.avr_simulator import AvrSimulator
from coset._targets.choice import image_for
from coset._targets.link import Link
from coset._targets.simulated import TIMING
from coset._toolchain.avr.firmware import RAM_BYTES, build_firmware
from coset._toolchain.avr.images import IMAGES
from testkit.command import command, succeed
from testkit.keys import key_pair
from testkit.service.device import Board, PipeDevice, traces

SEED = bytes(range(100, 132))
MESSAGE = b"message"
TOY = "mceliece-toy"
SAMPLES = source_root() / "sw/tests/host/samples"
SMALL = [scheme.name for scheme in coset.schemes() if scheme.name.endswith(("-toy", "-512-33"))]
LARGER = ("goppa-mceliece-4096-21", "goppa-niederreiter-4096-21", "drankula-128", "dags-1")
# Only their public keys are used. Their other operations would take billions of cycles.
LARGEST = ("mceliece6960119pcf", "mceliece8192128f", "cfs-16-9-11-3")


@cache
def documented() -> dict[str, list[bool]]:
    """Whether each scheme's three operations fit, by the table in docs/avr.md."""
    text = (source_root() / "docs/avr.md").read_text()
    rows = re.findall(r"^\| (`.*`) \| (yes|no) \| (yes|no) \| (yes|no) \|$", text, re.MULTILINE)
    return {
        scheme.name: [cell == "yes" for cell in cells]
        for patterns, *cells in reversed(rows)  # so that the first row to match counts
        for pattern in re.findall("`(.*?)`", patterns)
        for scheme in coset.schemes()
        if Path(scheme.name).match(pattern)
    }


@pytest.fixture(scope="module")
def avr() -> Iterator[coset.Target]:
    with coset.connect("avr") as target:
        yield target


@cache
def on_host(name: str):
    """A key pair, and a ciphertext or a signature."""
    pair = key_pair(name, SEED)
    with coset.connect() as host:
        if pair.public_key.scheme.kind == "kem":
            return pair, host.encap(pair.public_key, seed=SEED)
        return pair, host.sign(pair.secret_key, MESSAGE, seed=SEED)


def blank_operations(scheme: coset.Scheme):
    public = coset.PublicKey(scheme, bytes(scheme.public_key_bytes))
    secret = coset.SecretKey(scheme, bytes(scheme.secret_key_bytes))
    yield lambda avr: avr.keygen(scheme, seed=SEED, allow_broken=True)
    if scheme.kind == "kem":
        yield lambda avr: avr.encap(public, seed=SEED)
        yield lambda avr: avr.decap(
            secret, coset.Ciphertext(scheme, bytes(scheme.ciphertext_bytes))
        )
    else:
        signature = coset.Signature(scheme, bytes(scheme.signature_bytes))
        yield lambda avr: avr.verify(public, MESSAGE, signature)
        yield lambda avr: avr.sign(secret, MESSAGE, seed=SEED)


class BegunError(Exception):
    """The device refuses before it says anything else."""


def interrupt(_text: str) -> None:
    raise BegunError


def need(target: coset.Target, operation, name: str) -> int | None:
    """The bytes for lack of which the target refuses the operation, if it does."""
    with pytest.raises((BegunError, coset.TargetError)) as raised:
        operation(target)
    if raised.type is BegunError:
        return None
    figures = re.search(f"for {name}, which needs ([0-9,]+) .* ([0-9,]+) ", str(raised.value))
    assert figures, raised.value
    needed, room = (int(figure.replace(",", "")) for figure in figures.groups())
    assert needed > room
    return needed


@pytest.mark.parametrize("image", IMAGES)
def test_the_manual_says_what_fits_and_no_size_wraps_in_16_bits(image: str) -> None:
    schemes = [scheme for scheme in coset.schemes() if image_for(scheme.name).name == image]
    assert schemes
    no_memory = Link("wide", PipeDevice(board=Board(0, 0, 0)), TIMING)
    with (
        target_on(AvrSimulator(image), progress=interrupt) as avr,
        coset.Target("wide", no_memory, backend="portable") as wide,
    ):
        for scheme in schemes:
            cells = zip(blank_operations(scheme), documented()[scheme.name], strict=True)
            for operation, fits in cells:
                on_avr, true_need = (need(each, operation, scheme.name) for each in (avr, wide))
                assert (on_avr is None) == fits, f"{scheme} needs {true_need}"
                # Padding and the width of a word change a need, but by far less than a wrap.
                assert -1024 < true_need - (on_avr or 0) < 48 * 1024, scheme


@pytest.mark.parametrize(
    "name", [*SMALL, *(pytest.param(name, marks=pytest.mark.long) for name in LARGER + LARGEST)]
)
def test_what_fits_gives_the_hosts_bytes(avr: coset.Target, name: str) -> None:
    pair, made = on_host(name)
    is_kem = pair.public_key.scheme.kind == "kem"
    generates, uses_public_key, uses_secret_key = documented()[name]
    if name in LARGEST:
        generates = uses_secret_key = False
    if generates:
        got = avr.keygen(name, seed=SEED, allow_broken=True)
        assert replace(got, cost=pair.cost) == pair
    if uses_public_key and is_kem:
        assert replace(avr.encap(pair.public_key, seed=SEED), cost=made.cost) == made
    if uses_secret_key and is_kem:
        assert avr.decap(pair.secret_key, made.ciphertext).shared_secret == made.shared_secret
    if uses_public_key and not is_kem:
        assert avr.verify(pair.public_key, MESSAGE, made.signature)
        assert not avr.verify(pair.public_key, b"another", made.signature)
    if uses_secret_key and not is_kem:
        assert avr.sign(pair.secret_key, MESSAGE, seed=SEED).signature == made.signature


@pytest.mark.parametrize("name", [name for name in SMALL if coset.scheme(name).kind == "kem"])
def test_decapsulation_costs_the_same_for_any_key_and_ciphertext(avr: coset.Target, name: str):
    pair, sent = on_host(name)
    good = bytes(sent.ciphertext)
    costs = []
    with coset.connect() as host:
        for key in (pair.secret_key, key_pair(name, 1).secret_key):
            for data in (good, bytes([good[0] ^ 1]) + good[1:], bytes(len(good))):
                ciphertext = coset.Ciphertext(name, data)
                got = avr.decap(key, ciphertext)
                assert got.shared_secret == host.decap(key, ciphertext).shared_secret
                costs.append((got.cost.cycles, got.cost.key_load_cycles))
    assert len(set(costs)) == 1


def test_a_dropped_candidate_shows_in_loading_an_hqc_key_and_not_in_decapsulating(avr):
    """An exception in docs/security.md. The key from 101 drops one, as 3 in 100 toy keys do."""
    ciphertext = on_host("hqc-toy")[1].ciphertext
    usual, dropping = (
        avr.decap(key_pair("hqc-toy", seed).secret_key, ciphertext).cost for seed in (1, 101)
    )
    assert usual.key_load_cycles < dropping.key_load_cycles
    assert usual.cycles == dropping.cycles


def test_a_count_does_not_depend_on_what_came_before(avr: coset.Target) -> None:
    pair, sent = on_host(TOY)
    avr.encap(pair.public_key)
    with coset.connect("avr") as fresh:
        first = fresh.decap(pair.secret_key, sent.ciphertext, stages=True).cost
    assert avr.decap(pair.secret_key, sent.ciphertext, stages=True).cost == first
    assert 0.95 * first.cycles < sum(first.stages.values()) <= first.cycles
    assert 0 < first.stack_bytes < first.ram_bytes < RAM_BYTES


def test_both_back_ends_give_the_same_bytes() -> None:
    pair, sent = on_host(TOY)
    with coset.connect("avr", backend="portable") as portable:
        assert portable.info().backends == ("avr", "portable")
        assert portable.encap(pair.public_key, seed=SEED).ciphertext == sent.ciphertext


@pytest.mark.parametrize("wiped", [False, True])
def test_a_slot_keeps_its_key_until_it_is_wiped(tmp_path: Path, wiped: bool):
    pair, _ = on_host("ags-toy")
    with target_on(AvrSimulator("stern", snapshot=tmp_path / "ram")) as avr:
        avr.load(3, pair.secret_key)
        assert avr.verify(avr.public_key(3), MESSAGE, avr.sign(3, MESSAGE).signature)
        avr.wipe(3 if wiped else 0)
    assert bool(traces((tmp_path / "ram").read_bytes(), bytes(pair.secret_key))) != wiped


def test_decapsulation_leaves_no_secret_in_the_ram(tmp_path: Path) -> None:
    pair, sent = on_host(TOY)
    with target_on(AvrSimulator(snapshot=tmp_path / "ram")) as avr:
        avr.decap(pair.secret_key, sent.ciphertext)
    memory = (tmp_path / "ram").read_bytes()
    assert TOY.encode() in memory
    assert not traces(memory, sent.shared_secret, bytes(pair.secret_key))


def test_a_key_that_is_too_long_for_a_slot_is_refused(avr: coset.Target) -> None:
    with pytest.raises(coset.TargetError, match="too long for a slot of 0 bytes"):
        avr.load(0, coset.SecretKey("mceliece348864", bytes(6492)))


def test_an_image_refuses_another_family() -> None:
    with coset.connect("avr", profile="mceliece") as avr:
        assert avr.info().profile == "mceliece"
        with pytest.raises(coset.TargetError, match="does not have goppa-mceliece-toy"):
            avr.keygen("goppa-mceliece-toy", allow_broken=True)
    with pytest.raises(coset.InputError, match="no AVR image 'kem'; choose from mceliece"):
        coset.connect("avr", profile="kem")


def test_the_command_line() -> None:
    decap = ("decap", "--secret", SAMPLES / "toy.sk", "--ciphertext", SAMPLES / "toy.ct")
    got = succeed(*decap, "--on", "avr")
    assert (got["target"], got["shared_secret"]) == ("avr", succeed(*decap)["shared_secret"])
    command(*decap, "--on", "avr", "--cycle-limit", 1000).assert_refused(3, "--cycle-limit")
    command(*decap, "--on", "avr", "--waveform", "x.vcd").assert_refused(2, "no waveform")


@pytest.mark.long
def test_a_stack_that_is_too_small_for_the_service_is_an_error() -> None:
    pair, sent = on_host(TOY)
    cramped = replace(IMAGES["mceliece"], label="cramped", stack_bytes=768)
    with (
        closing(target_on(AvrSimulator(cramped))) as avr,
        pytest.raises(coset.CrashError, match=r"a stack overflow at address 0x\w+, in coset_"),
    ):
        avr.decap(pair.secret_key, sent.ciphertext)


@pytest.mark.long
def test_an_image_that_the_ram_cannot_hold_is_not_built() -> None:
    with pytest.raises(coset.TargetError, match="avr-gcc failed"):
        build_firmware(replace(IMAGES["mceliece"], label="swollen", stack_bytes=15 * 1024))
