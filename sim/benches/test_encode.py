"""The encoder, on its Wishbone port, against the model of Classic McEliece."""

from types import SimpleNamespace

import cocotb
import pytest

from coset_model import goppa_kem, mceliece
from testkit.faults import Fault
from testkit.rtl.bench import cycles_of, failures, run_bench
from testkit.rtl.encode_driver import AT, MAP, EncoderBench
from testkit.rtl.netlist import netlist_failures
from testkit.rtl.proof import verdict

bench_test = cocotb.test(timeout_time=20, timeout_unit="ms")

TOP = "coset_encode_wb"
TOY = mceliece.SETS["mceliece-toy"]
SETS = [p for name, p in mceliece.SETS.items() if not name.endswith("f")]
SETS += goppa_kem.SIZES.values()
WIPE_CYCLES = 8192 // 32
ANY_SIZES = (1, 2, 3, 4)


def matrix(n, rows):
    """What the model's `encode` needs of a set, for any size of T."""
    return SimpleNamespace(
        n=n, rows=rows, row_bytes=(n - rows + 7) // 8, ciphertext_bytes=(rows + 7) // 8
    )


def any_key(bench, p):
    rows = (bench.random.getrandbits(p.n - p.rows) for _ in range(p.rows))
    return b"".join(row.to_bytes(p.row_bytes, "little") for row in rows)


def noise_of(candidates):
    return b"".join(candidate.to_bytes(2, "little") for candidate in candidates)


def any_noise(bench, p):
    return bench.random.randbytes(2 * p.t if p.n == 1 << p.support_bits else 4 * p.t)


def one_attempt(p, noise):
    """The model's error, or None if it asks for more noise."""
    draws = [noise]
    try:
        return mceliece.sample_error(p, lambda _length: draws.pop())
    except IndexError:
        return None


@bench_test
async def every_set_samples_as_the_model_does(dut):
    bench = await EncoderBench.start(dut)
    assert await bench.read(AT["ID"]) == MAP.identity
    assert await bench.read(AT["MAX_N"]) == 8192
    for p in SETS:
        error = None
        while error is None:
            noise = any_noise(bench, p)
            error = await bench.sample(p, noise, sizes=(2, 4, 4, 4))
            assert error == one_attempt(p, noise), p


@bench_test
async def draws_at_the_edges_are_kept_or_dropped(dut):
    bench = await EncoderBench.start(dut)
    n, some, out = TOY.n, [*range(64, 71)], [255] * 9
    for candidates, is_drawn in (
        ([0, n - 1, *some, *out], True),
        ([*out, 0xFF00, 0xFF01, *some], True),  # the last counts, and high bits do not
        ([*out, n, 0, *some], False),  # one too few
        ([5, 5, *some, *range(9)], False),
        ([5, *some, 0x105, *range(9)], False),
        ([255, 5, 5, *some, *range(8)], False),  # the two are in different words
        ([5, 6, *some, 5, *out[1:]], True),  # a repeat after the first t
        ([250, 250, 5, 6, *some, *out[2:]], True),  # a repeat out of range
    ):
        error = await bench.sample(TOY, noise_of(candidates))
        assert error == one_attempt(TOY, noise_of(candidates)), candidates
        assert (error is not None) == is_drawn


@bench_test
async def a_sampled_error_is_encoded_in_place_and_again(dut):
    bench = await EncoderBench.start(dut)
    error = await bench.sample(TOY, noise_of(bench.random.sample(range(TOY.n), 18)))
    for sizes in ((4,), ANY_SIZES):
        key = any_key(bench, TOY)
        assert await bench.encode(TOY, key, sizes) == mceliece.encode(TOY, key, error)
    assert await bench.receive("READ_VECTOR", TOY.n) == error


@bench_test
async def rows_of_any_length_and_offset_are_multiplied(dut):
    bench = await EncoderBench.start(dut)
    shapes = [matrix(72 + 8 * (rows % 5), rows) for rows in range(31, 41)]
    shapes += [matrix(40, 1), matrix(64, 32), matrix(8192, 3), matrix(6960, 11)]
    for p in shapes:
        vector = bench.random.getrandbits(p.n)
        await bench.load(p.n, vector)
        for sizes, bench.gaps in (((4,), (0,)), (ANY_SIZES, (0, 0, 1, 3)))[: 1 + (p.n < 999)]:
            key = any_key(bench, p)
            surplus = b"\xff" * (p.rows % 3 * 7)
            assert await bench.encode(p, key + surplus, sizes) == mceliece.encode(p, key, vector), p


@bench_test
async def each_padding_bit_is_refused(dut):
    bench = await EncoderBench.start(dut)
    await bench.load(48, bench.random.getrandbits(48))
    for rows in range(9, 16):
        p = matrix(48, rows)  # rows of 5 bytes end at each place in a word
        for bit in range(p.n - rows, 8 * p.row_bytes):
            row = (0, 1, 2, rows - 1)[bit % 4]
            key = int.from_bytes(any_key(bench, p), "little") | 1 << 8 * p.row_bytes * row + bit
            await bench.command("ENCODE", rows)
            await bench.send(key.to_bytes(rows * p.row_bytes, "little"))
            assert await bench.status() == {"HAS_VECTOR", "BAD_PADDING"}, (rows, bit)
    assert await bench.receive("READ_SYNDROME", 15) == 0
    assert "REFUSED" in await bench.status()


@bench_test
async def what_the_state_does_not_allow_is_refused(dut):
    bench = await EncoderBench.start(dut)
    ones = (1 << 64) - 1

    async def empty():
        await bench.command("WIPE")

    async def half_loaded():
        await bench.command("WIPE")
        await bench.command("LOAD", 64)
        await bench.send(b"\xff" * 4)

    async def loaded():
        await bench.load(64, ones)

    async def loaded_in_part_of_a_byte():
        await bench.load(63, ones)

    async def repeated():
        assert await bench.sample(TOY, noise_of([1] * 18)) is None

    async def a_byte_short():
        await loaded()
        await bench.command("ENCODE", 8)
        await bench.send(bytes(8 * 7 - 1))

    async def read_out():
        await loaded()
        assert await bench.receive("READ_VECTOR", 64) == ones

    async def read_nothing():
        assert await bench.read(AT["OUTPUT"]) == 0

    for prepare, request in (
        (empty, lambda: bench.command("SAMPLE", 0, t=1)),
        (empty, lambda: bench.command("SAMPLE", 64, t=0)),
        (empty, lambda: bench.command("LOAD", 8193)),
        (empty, lambda: bench.command("READ_VECTOR")),
        (empty, lambda: bench.write(AT["COMMAND"], 6)),
        (empty, lambda: bench.write(AT["STATUS"], 0)),
        (empty, lambda: bench.send(bytes(4))),
        (half_loaded, lambda: bench.command("ENCODE", 8)),
        (half_loaded, lambda: bench.send(bytes(3))),
        (loaded, lambda: bench.send(bytes(4))),
        (loaded, lambda: bench.command("LOAD", 64)),
        (loaded, lambda: bench.command("SAMPLE", 64, t=1)),
        (loaded, lambda: bench.command("ENCODE", 0)),
        (loaded, lambda: bench.command("ENCODE", 33)),
        (loaded, lambda: bench.write(AT["COMMAND"], 0, 0b0111)),
        (loaded, read_nothing),
        (loaded_in_part_of_a_byte, lambda: bench.command("ENCODE", 8)),
        (repeated, lambda: bench.command("ENCODE", 8)),
        (repeated, lambda: bench.send(bytes(1))),
        (a_byte_short, lambda: bench.command("READ_SYNDROME")),
        (a_byte_short, lambda: bench.write(AT["INPUT"], 0, 0b0010)),
        (read_out, read_nothing),
    ):
        await prepare()
        before = await bench.status()
        await request()
        assert "REFUSED" not in before
        assert await bench.status() == before | {"REFUSED"}, prepare.__name__


def remains(dut):
    """The names of the RAMs and the registers of data that are not zero."""
    regs = dut.u_regs
    core = regs.u_core
    rams = core.g_copy[0].u_vector, core.g_copy[1].u_vector, core.u_sums
    signals = [word for ram in rams for word in (*ram.words_q, ram.read_data_o)]
    signals += [regs.data_q, regs.rsp_data_o, core.u_sampler.position_o, core.u_sampler.missing_q]
    signals += [core.u_product.partial_q, core.u_product.sum_o]
    return {signal._path for signal in signals if int(signal.value)}


@bench_test
async def a_wipe_or_a_reset_clears_all_in_mid_job(dut):
    bench = await EncoderBench.start(dut)
    bench.gaps = (0,)

    async def sampling():
        await bench.command("SAMPLE", 8192, t=128, bits=13)
        await bench.send(noise_of([0, 8191]) + bench.random.randbytes(60))

    async def encoding():
        await bench.load(8192, bench.random.getrandbits(8192))
        await bench.command("ENCODE", 8160)
        await bench.send(bench.random.randbytes(163))

    for job in (sampling, encoding):
        for end in (lambda: bench.command("WIPE"), bench.reset):
            await job()
            assert remains(dut)
            await end()
            assert await bench.status() == {"EMPTY"}
            assert WIPE_CYCLES <= bench.waited <= WIPE_CYCLES + 6
            assert remains(dut) == set()


@bench_test
async def time_ignores_the_data_and_a_word_of_key_takes_two_cycles(dut):
    bench = await EncoderBench.start(dut)
    bench.gaps = (0,)

    async def attempt(noise):
        await bench.command("WIPE")
        await bench.command("SAMPLE", TOY.n, t=TOY.t, bits=TOY.support_bits)
        await bench.send(noise)
        await bench.status()

    await bench.status()
    keeps_the_last = noise_of([TOY.n] * 17 + [0])
    noises = bytes(36), b"\xff" * 36, noise_of(range(18)), keeps_the_last, any_noise(bench, TOY)
    assert len({await cycles_of(attempt(noise)) for noise in noises}) == 1

    p, spans = matrix(96, 43), set()
    for vector in (0, (1 << p.n) - 1, bench.random.getrandbits(p.n)):
        await bench.load(p.n, vector)
        spans.add(await cycles_of(bench.encode(p, any_key(bench, p))))
    (span,) = spans
    assert span <= 2 * (p.rows * p.row_bytes + 3) // 4 + 20


@bench_test
async def whole_keys_of_the_real_sizes_are_multiplied(dut):
    bench = await EncoderBench.start(dut)
    bench.gaps = (0,)
    for p in (mceliece.SETS["mceliece6960119"], goppa_kem.SIZES["8192-18"]):
        vector, key = bench.random.getrandbits(p.n), any_key(bench, p)
        await bench.load(p.n, vector)
        assert await bench.encode(p, key) == mceliece.encode(p, key, vector)


def test_encoder():
    assert failures(__file__, TOP, "encode", only=r"\.(?!whole_keys)\w+$") == 0


@pytest.mark.long
def test_whole_keys():
    assert failures(__file__, TOP, "encode", only="whole_keys") == 0


@pytest.mark.long
def test_netlist():
    claims = "every_set|edges|in_place|any_length|padding|not_allow"
    assert netlist_failures("test_encode.py", "encode", TOP, claims) == 0


FAULTS = {
    "position-n": ("edges", "position < 15'(n_i)", "position <= 15'(n_i)"),
    "repeat-unseen": ("edges", "if (set_o && was_set_i) repeated_q <= 1'b1;", ""),
    "carry-lost": ("any_length", "partial_q <= high_product;", "partial_q <= 1'b0;"),
    "padding-unseen": ("padding", "~(8'hFF >> rows_i[2:0])", "~(8'hFF >> rows_i[2:0]) << 1"),
    "early-syndrome": ("not_allow", "= product_done && !bad_padding_o;", "= has_vector_o;"),
    "half-a-wipe": ("mid_job", "&index_q[AddrWidth-1:0]", "&index_q[AddrWidth-1:1]"),
    "drop-is-quicker": (
        "time_ignores",
        "{valid_q[0], valid_i};\n      keep_q",
        "{keep_q, valid_i};\n      keep_q",
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_caught(name):
    claim, right, wrong = FAULTS[name]
    fault = Fault(name, "rtl/encode/*.sv", right, wrong)
    assert run_bench(__file__, TOP, "encode", fault=fault, only=claim).failed_tests == 1


@pytest.mark.long
def test_proof_that_requests_are_answered_and_a_wipe_sweeps_all(tmp_path):
    assert verdict(tmp_path, "encode", cut_out=["coset_ram"]) == "PASS"


UNPROVABLE = {
    "never-answers": ("(!in_allowed || step_q == last_step)", "in_allowed && step_q == last_step"),
    "half-a-wipe": FAULTS["half-a-wipe"][1:],
    "job-cut-short": (" && !sampler_busy && !product_busy", " && !sampler_busy"),
}


@pytest.mark.long
@pytest.mark.parametrize("name", UNPROVABLE)
def test_proof_refutes_a_planted_fault(tmp_path, name):
    fault = Fault(name, "rtl/encode/*.sv", *UNPROVABLE[name])
    assert verdict(tmp_path, "encode", fault, ["coset_ram"]) == "FAIL"
