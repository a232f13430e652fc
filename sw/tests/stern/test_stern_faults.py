"""Seeded campaigns of flipped bits, with a random source that repeats."""

from functools import partial

import pytest

from coset_model.stern import SETS
from testkit.families.stern import TOYS, CProver, words
from testkit.families.stern_flips import (
    CHECK,
    NEVER,
    NO_CHECK,
    Victim,
    recovered_key,
    signing_harm,
    valid_groups,
)
from testkit.faults import Fault
from testkit.library.binding import BACKENDS, Status
from testkit.library.build import PLAIN, SANITIZED
from testkit.library.checkers import long

REPAIRED = [name for name, parameters in SETS.items() if parameters.repaired]
FULL_SIZE = [name for name in REPAIRED if name not in TOYS]


def identifying_harm(name, answers, good, run):
    if run.status == Status.OK:
        groups = len(answers)
        if run.output == good.output or len(valid_groups(name, groups, run.output)) == groups:
            return None
        return "a wrong answer is called good"
    if run.status != Status.FAULT:
        return f"the status is {run.status.name}"
    # A wrong hash may be out, since it opens nothing. No answer may follow it.
    end = max((group.stop for group in answers if len(run.output) > group.start), default=0)
    return None if good.output.startswith(run.output[:end]) else "a wrong answer was let out"


def harms(victim, runs):
    good = victim.undisturbed()
    if victim.groups:
        answers = valid_groups(victim.name, victim.groups, good.output)
        assert len(answers) == victim.groups
        judge = partial(identifying_harm, victim.name, answers, good)
    else:
        judge = partial(signing_harm, victim.name, good)
    return ((run.flip, harm) for run in runs if (harm := judge(run)))


def assert_harmless(victim, count, place="workspace"):
    runs = victim.campaign(count, place)
    assert list(harms(victim, runs)) == []
    stopped = sum(run.status == Status.FAULT for run in runs)
    print(f"{victim.name}, {place}: {stopped} of {count} flips gave FAULT")
    assert stopped > count // 20
    return runs


@pytest.mark.parametrize(
    ("name", "masked", "backend", "count"),
    [
        *((name, masked, "portable", 1000) for name in TOYS for masked in (False, True)),
        ("stern-653", False, BACKENDS[0], 40),
        ("ags-653", True, BACKENDS[0], 40),
        *(long(name, masked, BACKENDS[0], 50_000) for name in TOYS for masked in (False, True)),
        *(long(name, masked, BACKENDS[0], 500) for name in FULL_SIZE for masked in (False, True)),
    ],
)
def test_no_flip_spoils_a_signature(name, masked, backend, count):
    runs = assert_harmless(Victim(name, masked, backend=backend), count)
    assert all(run.is_clear for run in runs)


@pytest.mark.parametrize("place", ["workspace", "spare", "key"])
@pytest.mark.parametrize(
    ("name", "flavour", "count"),
    [
        *((name, PLAIN, 1000) for name in TOYS),
        *((name, SANITIZED, 100) for name in TOYS),
        *(long(name, PLAIN, 30_000) for name in TOYS),
        *(long(name, PLAIN, 600) for name in FULL_SIZE),
    ],
)
def test_no_flip_spoils_a_signer_that_keeps_its_rounds(name, flavour, count, place):
    backend = BACKENDS[0] if name in FULL_SIZE else "portable"
    runs = assert_harmless(Victim(name, backend=backend, flavour=flavour, keeps=True), count, place)
    assert all(run.is_clear for run in runs)


@pytest.mark.parametrize("count", [400, long(20_000)])
@pytest.mark.parametrize(("groups", "masked"), [(1, False), (4, True)])
@pytest.mark.parametrize("name", TOYS)
def test_no_flip_spoils_an_identification(name, groups, masked, count):
    runs = assert_harmless(Victim(name, masked, groups), count)
    assert all(run.is_clear for run in runs)


@pytest.mark.parametrize("name", TOYS)
@pytest.mark.parametrize(("groups", "masked"), [(0, False), (0, True), (3, False)])
def test_no_flip_in_the_loaded_key_spoils_anything(name, groups, masked):
    assert_harmless(Victim(name, masked, groups), 200, "key")


@pytest.mark.parametrize("name", TOYS)
def test_no_flip_between_turns_spoils_an_identification(name):
    victim = Victim(name, groups=4)
    heads = [("turn", 1, bit) for bit in range(8 * 128)]
    runs = victim.run(heads) + victim.campaign(300, "turn")
    assert list(harms(victim, runs)) == []
    assert all(run.is_clear for run in runs)
    assert sum(run.status == Status.FAULT for run in runs) > len(heads) // 3


@pytest.mark.parametrize(("name", "count"), [*((name, 600) for name in TOYS), ("stern-653", 20)])
def test_no_flip_while_the_key_is_loaded_spoils_a_signature(name, count):
    assert_harmless(Victim(name, backend=BACKENDS[0]), count, "load")


@pytest.mark.parametrize(
    ("label", "rounds_before", "glitch"),
    [("index", 2 * 12 + 3, "index ^= 1"), ("protocol", 11, "set.is_repaired = false")],
)
def test_a_wrong_value_on_the_stack_is_caught(label, rounds_before, glitch):
    old = "    coset_stern_draw_round(&prover->session, round);\n"
    new = f"{old} static int drawn; if (drawn++ == {rounds_before}) prover->session.{glitch};"
    fault = Fault(f"stern-glitch-{label}", "sw/lib/scheme/stern_prover.c", old, new)
    (run,) = Victim("stern-toy", fault=fault).run([("workspace", NEVER, 0)])
    assert run.status == Status.FAULT
    assert Victim("stern-toy").undisturbed().output.startswith(run.output)


@pytest.mark.parametrize("count", [100, long(5000)])
@pytest.mark.parametrize("groups", [0, 4])
@pytest.mark.parametrize("name", TOYS)
def test_no_flip_leads_the_prover_out_of_its_memory(name, groups, count):
    assert_harmless(Victim(name, True, groups, flavour=SANITIZED), count)


@pytest.mark.parametrize(
    ("name", "count"), [*((name, 100) for name in TOYS), ("stern-653", 12), long("ags-653", 100)]
)
def test_without_the_check_the_campaign_recovers_the_key(name, count):
    victim = Victim(name, fault=NO_CHECK, backend="portable" if name in TOYS else BACKENDS[0])
    good = victim.undisturbed().output
    assert recovered_key(name, good) is None
    runs = victim.campaign(count)
    keys = (recovered_key(name, good, run.output) for run in runs if run.output != good)
    assert next(filter(None, keys)).bit_count() == SETS[name].w


def without(label, old, new="", *, source=CHECK, place="workspace", **options):
    fault = Fault(f"stern-without-{label}", source, old, new)
    return pytest.param(Victim("ags-toy", fault=fault, **options), place, id=label)


@pytest.mark.parametrize(
    ("victim", "place"),
    [
        without("hashes", "chain, record->last_hash, session", "chain, session->chain, session"),
        without("tags", "tag, record->tags[round - first], sizeof", "tag, tag, sizeof"),
        without("sums", "record->challenge_sums, sizeof sums", "record->salt, 0", groups=1),
        without("key", "&key_sum, &key->checksum", "&key_sum, &key_sum", place="key"),
        without(
            "reload",
            "is_repaired && session",
            "k == 0 && session",
            source="sw/lib/scheme/stern.c",
            place="load",
        ),
        without(
            "answers",
            "held->bytes, coset_stern_kept_answer(prover),",
            "held->bytes, held->bytes,",
            place="spare",
            keeps=True,
        ),
        without("restart", "    start_afresh(prover, false);\n", masked=True),
    ],
)
def test_each_part_of_the_check_is_needed(victim, place):
    assert next(harms(victim, victim.campaign(1500, place)), None)


def test_a_prover_whose_key_was_wiped_stops():
    prover = CProver("stern-toy")
    prover.calls.library.coset_key_wipe(prover.key.pointer)
    assert prover.step(words([0] * 28)) == (Status.ARGUMENT, b"")
    assert prover.memory.is_clear()
