"""The Stern engine, on its Wishbone port, against the model."""

import io
from dataclasses import replace

import cocotb
import pytest
from cocotb.simtime import get_sim_time

from coset_model.stern import SETS, InvalidError, compress
from coset_model.stern_protocol import Prover, Verifier
from testkit.faults import Fault
from testkit.rtl.bench import failures, icarus_failures
from testkit.rtl.netlist import netlist_failures
from testkit.rtl.state import state_of
from testkit.rtl.stern_driver import MAP, NO_BRANCH, OPS, REGISTERS, SternBench

TOP = "coset_stern_wb"
bench_test = cocotb.test(timeout_time=20, timeout_unit="ms")
TOYS = [SETS["stern-toy"], SETS["ags-toy"]]
# Between them: an even k, whole words, and seeds that end within a word.
ODD_SHAPES = [
    replace(TOYS[0], k=32, w=7, seed_bytes=13),
    replace(TOYS[1], k=64, w=20, seed_bytes=3),
    replace(TOYS[1], k=47, w=1, seed_bytes=14),
]


def parties(bench, p, key=None):
    prover = Prover(p, key or bench.random.randbytes(32), bench.random.randbytes(32), bytes(64))
    verifier = Verifier(p, prover.public_key)
    verifier.salt = prover.salt
    return prover, verifier


def modelled(prover, number, shift, branch):
    drawn = prover.draw_round(number)
    drawn.shift = shift
    answer = b"" if branch == NO_BRANCH else prover.answer_round(drawn, branch)
    return prover.commitments(drawn), answer


async def check_set(bench, p, shifts):
    prover, verifier = parties(bench, p)
    jobs = [
        (bench.random.randrange(1 << 16), shift * p.ags, branch)
        for branch in range(p.branches)
        for shift in (shifts if p.ags else shifts[:1])
    ]
    await bench.wipe()
    await bench.load(prover)
    for job in jobs:
        assert await bench.prove(*job) == modelled(prover, *job), (p, job)
    await bench.wipe()
    await bench.load(verifier)
    for job in jobs:
        commitments, answer = modelled(prover, *job)
        stream = io.BytesIO(answer + b"more")
        assert await bench.verify(*job, stream) == commitments, (p, job)
        assert stream.read() == b"more"


@bench_test
async def small_sets_equal_the_models(dut):
    bench = await SternBench.start(dut)
    assert await bench.read(REGISTERS["ID"].offset) == MAP.identity
    for p in [*TOYS, *ODD_SHAPES]:
        await check_set(bench, p, [0, 32, p.k - 1])


@bench_test
async def full_sets_equal_the_models(dut):
    bench = await SternBench.start(dut)
    largest = replace(SETS["ags-653"], k=768, w=255)
    for p in (SETS["stern-653"], SETS["ags-419"], largest):
        await check_set(bench, p, [bench.random.randrange(p.k)])


@bench_test
async def a_part_of_a_round_equals_the_whole(dut):
    bench = await SternBench.start(dut)
    for p in TOYS:
        prover, _ = parties(bench, p)
        await bench.load(prover)
        shift = 5 * p.ags
        for branch in range(p.branches):
            got = await bench.prove(branch, shift, branch, early=False, late=False)
            assert got[1] == modelled(prover, branch, shift, branch)[1]
        got = await bench.prove(7, shift, late=False)
        assert (got[0][:2], got[1]) == (modelled(prover, 7, shift, NO_BRANCH)[0][:2], b"")
        got = await bench.prove(8, shift, early=False)
        assert got[0][2] == modelled(prover, 8, shift, NO_BRANCH)[0][2]


@bench_test
async def a_bad_code_is_refused_as_the_model_refuses_it(dut):
    bench = await SternBench.start(dut)
    p = TOYS[0]
    prover, verifier = parties(bench, p)
    await bench.load(verifier)
    front = modelled(prover, 0, 0, 2)[1][: p.digest_bytes + 2 * p.seed_bytes]

    def of_weight(weight, top=0):
        return sum(1 << at for at in bench.random.sample(range(p.n), weight)) | top << p.n

    good = next(c for c in iter(lambda: compress(of_weight(p.w), p.n), b"") if c[-1] < 0x40)
    codes = [compress(of_weight(weight), p.n) for weight in (0, p.w - 1, p.w + 1, p.n)]
    codes += [compress(of_weight(p.w - 1, top), p.n + 2) for top in (1, 2)]
    codes += [compress((1 << p.w) - 1 << at, p.n) for at in (0, p.n - p.w)]
    codes += [good, good[:-1] + bytes([good[-1] | 0x80])]
    codes += [good[:at] + bytes([good[at] ^ 1 << at]) + good[at + 1 :] for at in range(6)]
    verdicts = set()
    for code in codes:
        data = front + code + bytes(8)
        try:
            wanted = verifier.stern_round(io.BytesIO(data), 0, 2)
        except InvalidError:
            wanted = None
        assert await bench.verify(0, 0, 2, io.BytesIO(data)) == wanted, code.hex()
        verdicts.add(wanted is None)
    assert verdicts == {True, False}
    # One that is cut short leaves the engine waiting, and not for ever.
    assert await bench.verify(0, 0, 2, io.BytesIO(front + good[:-1])) is None
    await bench.wipe()
    assert not any((await bench.status()).values())


@bench_test
async def time_does_not_depend_on_the_key(dut):
    bench = await SternBench.start(dut)
    bench.gaps = (0,)
    for p in TOYS:
        first, times = parties(bench, p)[0], set()
        for _ in range(3):
            prover = parties(bench, p)[0]
            prover.master, prover.salt = first.master, first.salt
            await bench.load(prover)
            marks = [get_sim_time("ns")]
            for branch in (NO_BRANCH, *range(p.branches - 1)):  # the last publishes f
                await bench.prove(3, 9 * p.ags, branch)
                marks.append(get_sim_time("ns"))
            times.add(tuple(mark - marks[0] for mark in marks))
        assert len(times) == 1


@bench_test
async def what_is_not_allowed_is_refused(dut):
    bench = await SternBench.start(dut)
    prover, _ = parties(bench, TOYS[1])
    prove = {"op": OPS["PROVE"], "branch": 0}
    for register, fields in (
        ("COMMAND", prove | {"shift": 61}),
        ("COMMAND", prove | {"branch": 2}),
        ("COMMAND", {"op": OPS["VERIFY"], "branch": NO_BRANCH}),
        ("CODE", {"k": 31}),
        ("CODE", {"k": bench.config.get("MaxK", 768) + 1}),
        ("PROTOCOL", {"seed_bytes": 17}),
        ("COMMITMENTS", {}),
    ):
        await bench.load(prover)
        await bench.put(register, **fields)
        assert (await bench.status())["refused"] and not bench["busy"], (register, fields)
        await bench.wipe()
    await bench.put("COMMAND", **prove)  # with no set
    assert (await bench.status())["refused"]

    await bench.wipe()
    await bench.load(prover)
    assert not any(await bench.get_bytes("SALT", REGISTERS["COMMITMENTS"].offset - 32))
    await bench.put("COMMAND", early=1, late=1, **prove)
    await bench.put("COMMAND", round=1, early=1, late=1, **prove)
    await bench.put("CODE", k=40)
    await bench.put_bytes("ERROR", bytes(8))
    assert (await bench.wait())["refused"]
    assert await bench.commitments() == modelled(prover, 0, 0, 0)[0]
    assert not any(await bench.get_bytes("SALT", REGISTERS["COMMITMENTS"].offset - 32))


@bench_test
async def results_stay_until_the_next_round_ends(dut):
    bench = await SternBench.start(dut)
    prover, _ = parties(bench, TOYS[0])
    await bench.load(prover)
    commitments, answer = await bench.prove(0, 0, 2)
    await bench.put("COMMAND", op=OPS["PROVE"], round=1, branch=1, early=1, late=1)
    looks = 0
    while bench["busy"]:
        seen = await bench.get_bytes("COMMITMENTS", 4), await bench.get_bytes("ANSWER", 4)
        assert seen == (commitments[0][:4], answer[:4]) or not bench["busy"]
        looks += 1
    assert looks > 50
    assert await bench.commitments() == modelled(prover, 1, 0, 1)[0]


@bench_test
async def a_wipe_in_mid_round_leaves_nothing(dut):
    bench = await SternBench.start(dut)
    bench.gaps = (0,)
    for cycles in (150, 420, 600, 1200):
        during, after = [], []
        for _ in range(2):
            await bench.load(parties(bench, TOYS[0])[0])
            await bench.put("COMMAND", op=OPS["PROVE"], branch=2, early=1, late=1)
            await bench.tick(cycles)
            during.append(state_of(dut.u_regs))
            await bench.wipe()
            after.append(state_of(dut.u_regs))
        assert during[0] != during[1]
        assert not after[0].items() - after[1].items()
        assert not any(value for path, value in after[0].items() if "words_q" in path)


def test_engine():
    assert failures(__file__, TOP, "stern") == 0


SMALL_ONLY = "small_sets|a_part|not_allowed"


@pytest.mark.long
@pytest.mark.parametrize("bits", [8, 16])
def test_other_shapes(bits):
    shape = {"MaxK": 64, "MultiplierBits": bits}
    assert failures(__file__, TOP, "stern", shape, only=SMALL_ONLY) == 0


@pytest.mark.long
def test_netlist():
    assert netlist_failures("test_stern_engine.py", "stern", TOP, "equal|bad_code") == 0


@pytest.mark.long
def test_in_icarus():
    assert icarus_failures(__file__, TOP, "stern", only="a_part") == 0


FAULTS = {
    "own-bit-is-never-drawn": ("draw", "second <= index_o", "second < index_o", "small_sets"),
    "stale-word": ("shuffle", "follows_q ? written_q : read_data_i", "read_data_i", "small_sets"),
    "any-padding": ("huffman", "state_q == Padding && code_bit", "1'b0", "a_bad_code"),
    "sum-stays": ("shuffle", "      own_q <= '0;\n", "", "a_wipe"),
    "zeros-are-quick": ("product", "assign pair_ends = ", "assign pair_ends = left_i[0] & ",
                        "time_does"),
    "key-is-readable": ("core", "write && !write_i && ", "write && ", "what_is_not"),
}  # fmt: skip


@pytest.mark.long
@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_caught(name):
    module, right, wrong, claim = FAULTS[name]
    fault = Fault(name, f"rtl/stern/coset_stern_{module}.sv", right, wrong)
    assert failures(__file__, TOP, "stern", fault=fault, only=claim) == 1
