"""The whole CFS engine through its bus, against the model."""

import cocotb
import pytest
from cocotb.handle import HierarchyArrayObject, HierarchyObject

from testkit.faults import Fault
from testkit.rtl.bench import failures, run_bench
from testkit.rtl.cfs_cases import long, name_of, shape, stage_cycles
from testkit.rtl.cfs_driver import IDLE, MAP, TOY, EngineBench, offset_of


def registers_in(scope):
    for child in scope:
        if isinstance(child, HierarchyObject | HierarchyArrayObject):
            yield from registers_in(child)
        elif child._name.endswith("_q") or child._name in ("adjusted_o", "rows_o", "carried_o"):
            yield child


def holding_data(scope):
    control = "u_core.state_q", "pass_q", "addr_q", "whole_q", "issued_q"
    of_assertions = "was_reset_q", "was_cleared_q"
    others = (r for r in registers_in(scope) if not r._path.endswith(control + of_assertions))
    return [register._path for register in others if int(register.value)]


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def known_registers_describe_the_engine(dut):
    bench = await EngineBench.start(dut)
    await bench.plant(0)
    words = [await bench.read(4 * address) for address in range(64)]
    multipliers = bench.config.get("Multipliers", bench.t * (bench.t // 2))
    described = MAP.registers["SHAPE"].pack(t=bench.t, multipliers=multipliers)
    # Nothing else can be read, least of all the key.
    assert words == [MAP.identity, bench.field.modulus, described] + [0] * 61


@cocotb.test(timeout_time=20, timeout_unit="ms")
@cocotb.parametrize(count=[1, 2])
async def known_first_hit_is_found_at_a_fixed_pace(dut, count):
    bench = await EngineBench.start(dut)
    stages = stage_cycles(bench.config).values()
    overheads = set()
    for first in (0, bench.field.size - 3, 5 * bench.field.size + 1, (1 << 32) - 12):
        await bench.plant(first + 7, count)
        for start, end in ((0, 11), (7, 8), (0, 7), (8, 11), (3, 3), (5, 2)):
            await bench.begin(first + start, first + end)
            found, attempt = await bench.finish()
            assert (found, attempt) == bench.expected(first + start, first + end)
            if tried := attempt - first - start + found:
                overheads.add(bench.cycles - sum(stages) - (tried - 1) * max(stages) + found)
    assert overheads == {4}


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def bad_writes_are_refused_and_change_nothing(dut):
    bench = await EngineBench.start(dut)
    operands = [offset_of(name) for name in ("END", "FIRST", "OFFSET", "GOPPA", "SYNDROME")]
    while_busy = [(offset, 1, 0xF) for offset in [*operands, offset_of("COMMAND")]]
    while_idle = [
        (offset_of("GOPPA"), 1, 0x7),
        (offset_of("COMMAND"), 0, 0x1),
        (offset_of("COMMAND"), 3, 0xF),
        (offset_of("GOPPA", bench.t), 1, 0xF),
        (offset_of("SYNDROME", 2 * bench.t), 1, 0xF),
        (offset_of("ATTEMPT"), 1, 0xF),
    ]
    for write in while_busy + while_idle:
        await bench.command("WIPE")
        await bench.plant(4)
        assert await bench.status() == IDLE
        if write in while_idle:
            await bench.write(*write)
        await bench.begin(0, 9)
        if write in while_busy:
            await bench.write(*write)
        assert await bench.finish() == bench.expected(0, 9)
        assert (await bench.status())["refused"]


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def wipe_and_reset_reach_every_register(dut):
    bench = await EngineBench.start(dut)
    for wipe in (lambda: bench.command("WIPE"), bench.reset):
        await bench.plant(20)
        while bench.expected(12, 20)[0]:
            await bench.plant(20)
        await bench.begin(12, 30)
        await bench.tick(sum(stage_cycles(bench.config).values()) + 3)
        assert bench["busy"] and len(holding_data(dut.u_regs.u_core)) > 4 * bench.t
        await wipe()
        await bench.tick()
        assert holding_data(dut) == []
        assert await bench.status() == IDLE

    await bench.plant(2)
    await bench.begin(0, 3)
    await bench.finish()
    assert holding_data(dut.u_regs.u_core) == []


SHAPES = [TOY, *long(shape(0x43, 3), shape(0x100009, 8), shape(0x40009, 9, 18))]


@pytest.mark.parametrize("parameters", SHAPES, ids=name_of)
def test_engine(parameters):
    assert failures(__file__, "coset_cfs_wb", "cfs", parameters) == 0


@pytest.mark.long
@pytest.mark.parametrize(
    "fault",
    [
        Fault(
            "pivot-kept",
            "rtl/cfs/coset_cfs_key_equation.sv",
            "if (clear_i) pivot_q <= '0;\n    else if",
            "if",
        ),
        *long(
            Fault("guess-stuck", "rtl/cfs/coset_cfs_core.sv", " + Degree'(issued_q >> Degree)", "")
        ),
    ],
    ids=["wipe", "guess"],
)
def test_planted_faults_are_caught(fault):
    assert failures(__file__, "coset_cfs_wb", "cfs", TOY, fault=fault) > 0


@pytest.mark.long
def test_a_missing_lock_fails_the_bench_and_an_assertion():
    fault = Fault(
        "no-lock",
        "rtl/cfs/coset_cfs_regs.sv",
        "whole_q && idle && to_operand",
        "whole_q && to_operand",
    )
    outcome = run_bench(__file__, "coset_cfs_wb", "cfs", TOY, fault=fault, only="bad_writes")
    assert outcome == (1, {"job_holds_still"})
