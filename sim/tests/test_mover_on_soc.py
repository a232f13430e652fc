"""The mover and its driver on the simulated SoC: each direction, and its rate."""

import hashlib
import struct

import pytest

from coset_soc._registers import register_map
from testkit.simulated.board import running
from testkit.simulated.soc import program_for, started

SEND, RECEIVE, RECEIVE_ROWS, PASS, WIPE, SHAKE, SHAKE_IN_PIECES = range(7)
UNHINDERED = 8  # with a register that is always ready
# Each is just short of a carry in the address, which in the SDRAM changes the bank and the row.
MEMORIES = {"block RAM": 0x1000_7FF4, "SDRAM": 0x400F_FFF4}
KEY_WORDS = 261_120 // 4
# Around the counts from which the driver prefers the mover, and around a Keccak block.
COUNTS = 0, 1, 11, 12, 13, 34, 35, 39, 40, 41, 300

in_each_memory = pytest.mark.parametrize("address", MEMORIES.values(), ids=MEMORIES)


def shake(data, length=16):
    return hashlib.shake_256(data).digest(length)


def pattern(words):
    return bytearray(b"".join(struct.pack("<I", i * 0x9E3779B1 % 2**32) for i in range(words)))


def ask(soc, call, address, run, *, stride=0, rows=0, span=0):
    """The call's cycles, the sponge's next output, and the digest of the span."""
    soc.write(struct.pack("<6I", call, address, run, stride, rows, span))
    answer = b""
    while len(answer) < 36:
        answer += soc.read(60)
    return struct.unpack("<I16s16s", answer)


@pytest.fixture(scope="module")
def soc():
    with started("mceliece", "mover.c") as simulator:
        yield simulator


@in_each_memory
def test_send_gives_what_the_cpu_has_just_stored(soc, address):
    for count in COUNTS:
        words = pattern(count + 1)
        assert ask(soc, SEND, address, count, span=count + 1)[1:] == (
            shake(words[4:]),
            shake(words),
        )


@pytest.mark.parametrize("skew", range(4))
def test_a_sponge_goes_on_from_any_offset_with_a_piece_of_any_length(soc, skew):
    for first, later in [(0, 136), (1, 135), (2, 3), (4, 271), (135, 1), (134, 410), (139, 272)]:
        memory = pattern(4 + (skew + first + 2 * later) // 4 + 2)
        start, address = 4 + skew, MEMORIES["SDRAM"] + skew
        memory[start : start + 16] = shake(memory[start:][: first + 2 * later])
        answer = ask(soc, SHAKE_IN_PIECES, address, later, stride=first, span=len(memory) // 4)
        assert answer[2] == shake(memory)


def test_send_reads_the_rom(soc):
    _, sent, _ = ask(soc, SEND, 0x100, 300)
    assert sent == ask(soc, SEND, 0x104, 0, span=300)[2]


@in_each_memory
def test_receive_takes_and_writes_no_word_too_many_and_leaves_no_stale_line(soc, address):
    for count in COUNTS:
        stream, memory = shake(b"", 4 * count + 16), pattern(count + 2)
        memory[4:-4] = stream[:-16]
        assert ask(soc, RECEIVE, address, count, span=count + 2)[1:] == (
            stream[-16:],
            shake(memory),
        )


@in_each_memory
@pytest.mark.parametrize(
    ("run", "stride", "rows"),
    [(8, 85, 20), (1, 3, 50), (5, 5, 9), (9, 4, 7), (50, 0, 2), (3, 4, 2), (0, 4, 50), (50, 4, 0)],
)
def test_rows_leave_their_gaps_alone(soc, address, run, stride, rows):
    span = stride * rows + run + 2
    stream, memory = shake(b"", 4 * run * rows + 16), pattern(span)
    for row in range(rows):
        at = 4 + 4 * stride * row
        memory[at : at + 4 * run] = stream[4 * run * row :][: 4 * run]
    got = ask(soc, RECEIVE_ROWS, address, run, stride=stride, rows=rows, span=span)
    assert got[1:] == (stream[-16:], shake(memory))


def test_pass_joins_two_registers(soc):
    word = struct.pack("<I", register_map("keccak").identity)
    for count in COUNTS:
        assert ask(soc, PASS, 0, count)[1] == shake(word * count)


@in_each_memory
def test_the_back_ends_wipe_clears_exactly_its_bytes(soc, address):
    for offset, length in ((0, 0), (0, 1023), (0, 1024), (0, 2051), (1, 2048)):
        memory = pattern(520)
        memory[4 + offset : 4 + offset + length] = bytes(length)
        assert ask(soc, WIPE, address + offset, length, span=520)[2] == shake(memory)


@pytest.mark.parametrize("offset", range(4))
def test_shake256_is_right_for_long_inputs_and_outputs(soc, offset):
    for taken, given in ((127, 511), (128, 512), (131, 513), (273, 514), (600, 683)):
        memory, at = pattern(180), 4 + offset
        memory[at : at + given] = shake(memory[at : at + taken], given)
        got = ask(soc, SHAKE, MEMORIES["SDRAM"] + offset, given, stride=taken, span=180)
        assert got[2] == shake(memory)


def test_a_public_key_moves_at_the_sdrams_burst_rate(soc):
    for call, count in ((SEND, KEY_WORDS), (RECEIVE, KEY_WORDS), (WIPE, 4 * KEY_WORDS)):
        cycles = ask(soc, call | UNHINDERED, MEMORIES["SDRAM"], count)[0]
        assert 1.85 <= 4 * KEY_WORDS / cycles < 2


def test_runs_of_eight_words_keep_most_of_that_rate(soc):
    cycles = ask(soc, RECEIVE_ROWS | UNHINDERED, MEMORIES["SDRAM"], 8, stride=85, rows=768)[0]
    assert 768 * 32 / cycles >= 1.5


def cycles_after_other_work(soc):
    """Of one call, after the mover and the CPU have each been last in various banks."""
    address, cycles = 0x4000_0004, []
    for bank in range(4):
        for call, span in ((RECEIVE | UNHINDERED, 0), (SEND, 50)):
            ask(soc, call, address + 1024 * bank, 40 * (span == 0), span=span)
            cycles.append(ask(soc, SEND | UNHINDERED, address, 1000)[0])
    return cycles


def test_equal_calls_take_equal_cycles_whatever_came_before(soc):
    assert len(set(cycles_after_other_work(soc))) == 1


@pytest.mark.long
def test_a_boards_top_level_gives_the_same_words_in_the_same_cycles(soc):
    calls = SEND, RECEIVE, RECEIVE_ROWS, PASS, WIPE, SEND | UNHINDERED, RECEIVE | UNHINDERED
    with running("ulx3s-85f", program_for("mceliece", "mover.c"), "mceliece") as board:
        for call in calls:
            answers = [
                ask(each, call, MEMORIES["SDRAM"], 1100, stride=1200, rows=2, span=2400)
                for each in (soc, board)
            ]
            assert answers[0] == answers[1]
