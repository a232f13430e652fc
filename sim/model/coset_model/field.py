"""Binary fields. Bit i of an element is its coefficient of x^i."""

from dataclasses import dataclass
from functools import cached_property

_LARGEST_TABLE_DEGREE = 13


def carryless_product(a: int, b: int) -> int:
    product = 0
    while b:
        lowest = b & -b
        product ^= a * lowest
        b ^= lowest
    return product


def remainder(value: int, modulus: int) -> int:
    while value.bit_length() >= modulus.bit_length():
        value ^= modulus << (value.bit_length() - modulus.bit_length())
    return value


@dataclass(frozen=True)
class Field:
    """GF(2)[x] modulo `modulus`, which includes its leading term."""

    modulus: int

    @cached_property
    def m(self) -> int:
        return self.modulus.bit_length() - 1

    @cached_property
    def size(self) -> int:
        return 1 << self.m

    def mul_by_definition(self, a: int, b: int) -> int:
        return remainder(carryless_product(a, b), self.modulus)

    def mul(self, a: int, b: int) -> int:
        if self.m > _LARGEST_TABLE_DEGREE or a == 0 or b == 0:
            return self.mul_by_definition(a, b)
        powers, logs = self._tables
        return powers[(logs[a] + logs[b]) % len(powers)]

    def pow(self, a: int, exponent: int) -> int:
        result = 1
        for bit in bin(exponent)[2:]:
            result = self.mul(result, result)
            if bit == "1":
                result = self.mul(result, a)
        return result

    def inverse(self, a: int) -> int:
        if a == 0:
            raise ZeroDivisionError("0 has no inverse")
        return self.pow(a, self.size - 2)

    def reverse_bits(self, a: int) -> int:
        return int(f"{a:0{self.m}b}"[::-1], 2)

    @cached_property
    def _tables(self) -> tuple[list[int], dict[int, int]]:
        # x itself need not generate the group, so search.
        for generator in range(2, self.size):
            powers = [1, generator]
            while powers[-1] != 1 and len(powers) < self.size:
                powers.append(self.mul_by_definition(powers[-1], generator))
            if len(powers) == self.size and powers.pop() == 1:
                return powers, {power: log for log, power in enumerate(powers)}
        raise ValueError(f"{self.modulus:#x} is not irreducible")
