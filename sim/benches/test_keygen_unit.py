"""The key generation unit, on its Wishbone port, against the model."""

from dataclasses import replace
from hashlib import shake_256
from itertools import count

import cocotb
import pytest

from coset_model import benes, mceliece, polynomial
from coset_model.field import Field
from testkit.faults import Fault
from testkit.rtl.bench import failures, icarus_failures
from testkit.rtl.keygen_driver import MAP, OPS, REGISTERS, SMALL, KeygenBench, joined, split
from testkit.rtl.netlist import netlist_failures
from testkit.rtl.state import state_of

TOP = "coset_keygen_wb"
bench_test = cocotb.test(timeout_time=30, timeout_unit="ms")

# By the larger field's degree. Between them they have an odd t, padding of odd and even length and
# none, a matrix of one group, and a last group that is not full.
SETS = {
    9: [
        mceliece.Parameters(Field(0x211), 232, 11, {2: 1, 0: 1}, 8, semi_systematic=True),
        mceliece.Parameters(Field(0x11B), 64, 4, {3: 3, 1: 1, 0: 1}, 6, semi_systematic=True),
        mceliece.Parameters(Field(0x11B), 128, 5, {2: 1, 0: 1}, 7),
    ],
    13: [
        mceliece.SETS["mceliece-toy"],
        mceliece.Parameters(Field(0x201B), 1000, 18, {3: 1, 0: 1}, 10),
    ],
}


def sets_for(bench):
    return SETS[bench.config.get("Degree", 13)]


def modulus_of(p):
    return [p.extension_terms.get(i, 0) for i in range(p.t)] + [1]


async def try_seed(bench, seed):
    """A key pair in the model's form, or the next seed."""
    p = bench.p
    sizes = [p.n // 8, 4 << p.support_bits, 2 * p.t, 32]
    stream = iter(shake_256(b"\x40" + seed).digest(sum(sizes)))
    s, order, element, next_seed = (bytes(next(stream) for _ in range(size)) for size in sizes)
    g = await bench.minimal_polynomial(split(element, 2))
    pi = g and await bench.sorting_permutation(split(order, 4))
    form = pi and await bench.systematic_form(g, pi)
    if not form:
        return next_seed
    control = await bench.control_bits(form.pi)
    pivots = form.pivots.to_bytes(8, "little")
    return form.public_key, seed + pivots + joined(g[:-1], 2) + control + s


def seed_that(p, is_wanted, first=0):
    """The first of the seeds 0, 1, ... whose outcome in the model is wanted."""
    seeds = (number.to_bytes(32, "little") for number in count(first))
    return next(seed for seed in seeds if is_wanted(mceliece._try_seed(p, seed)))


def moves_columns(outcome):
    return isinstance(outcome, tuple) and any(outcome[1][36:40])


@bench_test
async def keys_equal_the_models(dut):
    bench = await KeygenBench.start(dut)
    assert await bench.read(REGISTERS["ID"].offset) == MAP.identity
    for p in sets_for(bench):
        await bench.choose(p)
        seed = seed_that(p, moves_columns if p.semi_systematic else lambda o: isinstance(o, tuple))
        assert await try_seed(bench, seed) == mceliece.keygen(p, seed)


@bench_test
async def a_singular_matrix_is_rejected_and_the_next_is_not(dut):
    bench = await KeygenBench.start(dut)
    p = replace(sets_for(bench)[-1], semi_systematic=False)
    await bench.choose(p)
    outcome = first = seed_that(p, lambda outcome: isinstance(outcome, bytes))
    while isinstance(outcome, bytes):
        outcome = await try_seed(bench, outcome)
    assert outcome == mceliece.keygen(p, first)


@bench_test
async def polynomials_equal_the_models_and_subfields_are_rejected(dut):
    bench = await KeygenBench.start(dut)
    for p in sets_for(bench):
        await bench.choose(p)
        zeros = [0] * p.t
        elements = [zeros, [5, *zeros[1:]], [0, 1, *zeros[2:]], [p.field.size - 1] * p.t]
        for element in [*elements, [bench.random.randrange(p.field.size) for _ in zeros]]:
            wanted = polynomial.minimal_polynomial(p.field, element, modulus_of(p))
            assert await bench.minimal_polynomial(element) == wanted, element


@bench_test
async def sorting_uses_every_byte_and_rejects_only_equal_words(dut):
    bench = await KeygenBench.start(dut)
    await bench.choose(replace(sets_for(bench)[0], support_bits=6))
    # These share most of their bytes, so most runs last until the last pass.
    values = [a << 24 | b << 16 | c << 8 | d for a in (0, 7, 128, 255) for b in (0, 255)
              for c in (1, 254) for d in (0, 1, 2, 255)]  # fmt: skip
    words = bench.random.sample(values, 64)
    assert await bench.sorting_permutation(words) == sorted(range(64), key=words.__getitem__)
    assert await bench.sorting_permutation([*words[:-1], words[0]]) is None
    assert await bench.sorting_permutation([0] * 64) is None


@bench_test
async def routing_takes_one_time_for_any_cycles(dut):
    bench = await KeygenBench.start(dut)
    bench.gaps = (0,)
    await bench.choose(replace(sets_for(bench)[0], support_bits=6))
    points, times = list(range(64)), set()
    for pi in (points, points[::-1], points[1:] + points[:1], bench.random.sample(points, 64)):
        began = bench.now()
        assert await bench.control_bits(pi) == benes.pack(benes.layers_of(pi))
        times.add(bench.now() - began)
    assert len(times) == 1


@bench_test
async def two_keys_take_one_time(dut):
    bench = await KeygenBench.start(dut)
    bench.gaps = (0,)
    p, times = sets_for(bench)[-2], set()
    await bench.choose(p)
    for is_wanted in (moves_columns, lambda o: isinstance(o, tuple) and not moves_columns(o)):
        began = bench.now()
        assert isinstance(await try_seed(bench, seed_that(p, is_wanted)), tuple)
        times.add(bench.now() - began)
    assert len(times) == 1


@bench_test
async def misuse_is_refused_and_never_hangs_the_bus(dut):
    bench = await KeygenBench.start(dut)
    p = replace(sets_for(bench)[0], support_bits=6)

    async def overfeed():
        await bench.put("COMMAND", op=OPS["ROUTE"])
        await bench.send(bytes(2 * 64 + 8))

    async def starve():
        await bench.put("COMMAND", op=OPS["SORT"])
        assert await bench.receive(1) == bytes(4)

    async def meddle():
        await bench.put("COMMAND", op=OPS["SORT"])
        await bench.put("CODE", t=2, point_bits=6)

    await bench.put("COMMAND", op=OPS["SORT"])  # before any code
    for misuse in (
        overfeed,
        starve,
        meddle,
        lambda: bench.send(bytes(4)),
        lambda: bench.receive(1),
        lambda: bench.put("CODE", t=bench.config["MaxT"] + 1, point_bits=6),
        lambda: bench.put("CODE", t=1, point_bits=6),
        lambda: bench.put("CODE", t=2, point_bits=5),
        lambda: bench.put("CODE", t=2, point_bits=bench.config["Degree"] + 1),
        lambda: bench.put("COMMAND", op=OPS["ROWS"], first=1, count=bench.groups),
        lambda: bench.put("COMMAND", op=OPS["REPLAY"], count=0),
        lambda: bench.put("COMMAND", op=OPS["ROWS"] + 1, count=1),
        lambda: bench.write(REGISTERS["COMMAND"].offset, OPS["SORT"], select=1),
    ):
        assert (await bench.status())["refused"]
        await bench.put("COMMAND", op=OPS["WIPE"])
        await bench.wait()
        await bench.choose(p)
        assert not (await bench.status())["refused"]
        await misuse()
    assert (await bench.status())["refused"]


@bench_test
async def a_wipe_in_any_job_leaves_nothing_of_the_key(dut):
    """Two keys are cut short in the same cycle, so whatever then differs is secret."""
    bench = await KeygenBench.start(dut)
    bench.gaps = (0,)
    p = sets_for(bench)[-2]
    points = 1 << p.support_bits
    await bench.choose(p)
    seeds = [seed_that(p, moves_columns, first) for first in (0, 100)]
    for op, data_bytes, arguments in (
        ("POLYNOMIAL", 2 * p.t, {}),
        ("SORT", 8 * points, {}),
        ("ROUTE", 2 * points, {}),
        ("FILL", 64, {"count": 1}),
        ("ELIMINATE", 0, {"count": 1}),
    ):
        during, after = [], []
        for seed in seeds:
            await bench.choose(p)
            if op in ("FILL", "ELIMINATE"):
                await try_seed(bench, seed)
            await bench.put("COMMAND", op=OPS[op], **arguments)
            await bench.send(bytes(byte & 0x7F for byte in shake_256(seed).digest(data_bytes)))
            await bench.tick(90)
            during.append(state_of(dut.u_regs))
            await bench.put("COMMAND", op=OPS["WIPE"])
            await bench.wait()
            after.append(state_of(dut.u_regs))
        assert during[0] != during[1]
        assert not after[0].items() - after[1].items(), op
        assert not any(value for path, value in after[0].items() if "words_q" in path)
        core = dut.u_regs.u_core  # two of its secret registers are ports, which state_of skips
        assert int(core.u_pack.word_o.value) == int(core.u_unpack.item_o.value) == 0


def test_unit():
    assert failures(__file__, TOP, "keygen", SMALL) == 0


@pytest.mark.long
@pytest.mark.parametrize(
    "shape", [{}, {**SMALL, "Lanes": 2, "Groups": 2}, {**SMALL, "Lanes": 16, "Groups": 5}]
)
def test_other_shapes(shape):
    assert failures(__file__, TOP, "keygen", shape, only="equal_the_models|singular") == 0


@pytest.mark.long
def test_netlist():
    assert netlist_failures("test_keygen_unit.py", "keygen", TOP, "equal|sorting", SMALL) == 0


@pytest.mark.long
def test_in_icarus():
    assert icarus_failures(__file__, TOP, "keygen", SMALL, only="keys_equal") == 0


FAULTS = {
    "trial-pivots-stay": ("matrix", " && !is_new_q && is_trial;", " && !is_new_q;", "keys_equal"),
    "never-singular": ("matrix", " && !(&pivots);", " && !(|pivots);", "singular"),
    "top-byte-repeats": ("sort", "byte_q == 2'd3 && follows", "byte_q == 2'd2 && follows",
                         "sorting"),
    "short-recurrence": ("recurrence", "length_q != t_i", "length_q == '0", "polynomials"),
    "pivot-rows-stay": ("stripe", "if (wipe_i) pivots_q <= '0;\n      else if", "if", "a_wipe"),
    "walks-take-longer": ("route", "Follow: state_q <= Store;",
                          "Follow: if (!finishes || !point_q[0] || source_q == preimage) "
                          "state_q <= Store;", "routing"),
}  # fmt: skip


@pytest.mark.long
@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_caught(name):
    module, right, wrong, claim = FAULTS[name]
    fault = Fault(name, f"rtl/keygen/coset_keygen_{module}.sv", right, wrong)
    assert failures(__file__, TOP, "keygen", SMALL, fault=fault, only=claim) == 1
