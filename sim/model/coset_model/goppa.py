"""Binary Goppa codes. A binary word is an integer whose bit j is position j."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from coset_model.field import Field
from coset_model.polynomial import evaluate


def positions(word: int) -> list[int]:
    return [j for j in range(word.bit_length()) if word >> j & 1]


def word_of(ones: Sequence[int]) -> int:
    return sum(1 << j for j in ones)


def power_sums(field: Field, terms: Sequence[tuple[int, int]], count: int) -> list[int]:
    """Entry k is the sum of weight * point^k over the (point, weight) terms."""
    sums = [0] * count
    for point, weight in terms:
        value = weight
        for k in range(count):
            sums[k] ^= value
            value = field.mul(value, point)
    return sums


def berlekamp_massey(field: Field, sequence: Sequence[int]) -> list[int]:
    """The shortest recurrence C, with C_0 = 1 and one entry more than its length."""
    current, previous = [1], [1]
    previous_discrepancy, gap = 1, 1
    for n in range(len(sequence)):
        discrepancy = 0
        for i, coefficient in enumerate(current):
            discrepancy ^= field.mul(coefficient, sequence[n - i])
        if discrepancy:
            length = len(current) - 1
            scale = field.mul(discrepancy, field.inverse(previous_discrepancy))
            updated = current + [0] * (gap + len(previous) - len(current))
            for i, coefficient in enumerate(previous):
                updated[gap + i] ^= field.mul(scale, coefficient)
            if 2 * length <= n:
                previous, previous_discrepancy, gap = current, discrepancy, 0
            current = updated
        gap += 1
    return current


@dataclass(frozen=True)
class GoppaCode:
    field: Field
    g: Sequence[int]
    support: Sequence[int]

    @property
    def t(self) -> int:
        return len(self.g) - 1

    @cached_property
    def _inverses(self) -> list[int]:
        return [self.field.inverse(evaluate(self.field, self.g, point)) for point in self.support]

    def parity_check_rows(self) -> list[int]:
        rows = []
        values = self._inverses
        for _ in range(self.t):
            for bit in range(self.field.m):
                rows.append(int("".join("01"[v >> bit & 1] for v in reversed(values)), 2))
            values = [self.field.mul(v, a) for v, a in zip(values, self.support, strict=True)]
        return rows

    def syndrome(self, word: int) -> list[int]:
        """The 2t syndromes for g^2, which defines the same code."""
        terms = [(self.support[j], self.field.pow(self._inverses[j], 2)) for j in positions(word)]
        return power_sums(self.field, terms, 2 * self.t)

    def decode(self, word: int) -> int | None:
        """The error of weight at most t that takes `word` into the code, if there is one."""
        syndrome = self.syndrome(word)
        # Reversing by the recurrence's length, not its degree, keeps the root 0.
        locator = berlekamp_massey(self.field, syndrome)[::-1]
        ones = [j for j, a in enumerate(self.support) if evaluate(self.field, locator, a) == 0]
        error = word_of(ones)
        return error if len(ones) <= self.t and self.syndrome(error) == syndrome else None
