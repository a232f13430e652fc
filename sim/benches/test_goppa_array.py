"""The lanes, as the syndrome block and as the dcmp evaluators, against the model."""

from collections import deque

import cocotb
import pytest

from coset_model.goppa import positions, power_sums
from coset_model.polynomial import evaluate, roots
from testkit.faults import Fault
from testkit.marks import long_but
from testkit.rtl.bench import Bench, failures
from testkit.rtl.goppa_cases import (
    SMALL_FIELDS,
    awkward_polynomials,
    evaluation_cycles,
    fields_of,
    syndrome_cycles,
)

bench_test = cocotb.test(timeout_time=5, timeout_unit="ms")


class ArrayBench(Bench):
    async def sum(self, terms, t, *, onto=False):
        self.drive(t=t, sum_terms=len(terms), sum_onto=onto)
        asked = deque([0, 0])

        def feed():
            index = asked.popleft()
            asked.append(self["term_index"])
            point, weight = terms[index] if index < len(terms) else (1, 1)
            self.drive(term_point=point, term_weight=weight)

        return await self.run("sum_start", "sum_done", feed)

    async def syndromes(self, t):
        found = []
        for index in range(2 * t):
            self.drive(syndrome_index=index)
            await self.tick()
            found.append(self["syndrome"])
        return found

    async def evaluate(self, polynomial, *, weights=False):
        """The roots, the weights by point, and the cycles."""
        self.drive(t=len(polynomial) - 1, eval_weights=weights)
        asked, found, weight_of = deque([0]), [], {}

        def serve():
            index = asked.popleft()
            asked.append(self["coefficient_index"])
            self.drive(coefficient=polynomial[index] if index < len(polynomial) else 1)
            if self["zeros_valid"]:
                first = self["zeros_group"] * len(self.dut.zeros_o)
                found.extend(first + offset for offset in positions(self["zeros"]))
            if self["weight_valid"]:
                weight_of[self["weight_point"]] = self["weight"]

        self.drive(eval_start=1)
        await self.tick()
        self.drive(eval_start=0)
        cycles = 1
        while not self["eval_done"]:
            serve()
            await self.tick()
            cycles += 1
        serve()
        return found, weight_of, cycles

    def random_terms(self, field, count):
        return [tuple(self.random.choices(range(field.size), k=2)) for _ in range(count)]


async def started(dut):
    bench = ArrayBench(dut)
    bench.drive(sum_start=0, eval_start=0, alt=0)
    await bench.sweep()
    return bench


@bench_test
async def syndromes_are_the_power_sums(dut):
    bench = await started(dut)
    lanes = bench.config["Lanes"]
    for alt, field in fields_of(bench.config):
        bench.drive(alt=alt)
        for t in (1, 2, lanes // 2, lanes // 2 + 1, bench.config["MaxT"]):
            for count in (1, lanes - 1, lanes, lanes + 1, 3 * lanes, field.size):
                terms = [(0, 3), *bench.random_terms(field, count - 1)]
                assert await bench.sum(terms, t) == syndrome_cycles(bench.config, count, t)
                assert await bench.syndromes(t) == power_sums(field, terms, 2 * t), (t, count)


@bench_test
async def only_the_same_terms_cancel(dut):
    bench = await started(dut)
    (_, field), t = fields_of(bench.config)[0], 7
    terms = bench.random_terms(field, 2 * bench.config["Lanes"] + 1)
    # The term at 0 changes the first sum alone.
    for extra, cancels in (([], True), ([(0, 1)], False), ([(2, 1), (0, 1)], False)):
        await bench.sum(terms, t)
        await bench.sum(terms[::-1] + extra, t, onto=True)
        assert bench["sum_zero"] == cancels


@bench_test
async def evaluators_find_each_root_once(dut):
    bench = await started(dut)
    for alt, field in fields_of(bench.config):
        bench.drive(alt=alt)
        for t in (1, 2, 3, 4, 5, 8, 9, 10, 13, bench.config["MaxT"]):
            for polynomial in awkward_polynomials(bench.random, field, t):
                found, _, cycles = await bench.evaluate(polynomial)
                assert sorted(found) == roots(field, polynomial), polynomial
                assert cycles == evaluation_cycles(bench.config, field, t)


@bench_test
async def weights_are_inverse_squares(dut):
    bench = await started(dut)
    for alt, field in fields_of(bench.config):
        bench.drive(alt=alt)
        await bench.sum(bench.random_terms(field, 40), 5)
        g = [bench.random.randrange(field.size) for _ in range(11)] + [1]
        _, weights, _ = await bench.evaluate(g, weights=True)
        values = {point: evaluate(field, g, point) for point in range(field.size)}
        assert weights == {x: v and field.inverse(field.mul(v, v)) for x, v in values.items()}


def shape(evaluators, evaluator_lanes, lanes):
    counts = {"Evaluators": evaluators, "EvaluatorLanes": evaluator_lanes, "Lanes": lanes}
    return {**SMALL_FIELDS, "MaxT": 24, **counts}


@pytest.mark.parametrize(
    "counts",
    long_but((8, 2, 19), [(1, 8, 8), (8, 2, 19), (2, 4, 11), (4, 1, 4), (4, 8, 40)]),
    ids=str,
)
def test_array(counts):
    assert failures(__file__, "coset_goppa_array", "goppa", shape(*counts)) == 0


@pytest.mark.long
def test_a_binary_count_for_the_gray_code_is_caught():
    fault = Fault(
        "binary-count", "rtl/goppa/coset_goppa_dcmp.sv", "group_q ^ (group_q >> 1)", "group_q"
    )
    only = "evaluators|weights"
    assert (
        failures(__file__, "coset_goppa_array", "goppa", shape(1, 8, 8), fault=fault, only=only)
        == 2
    )
