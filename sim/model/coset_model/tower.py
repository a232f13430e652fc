"""Tower fields, and their isomorphisms with flat ones."""

from dataclasses import dataclass
from functools import reduce
from operator import xor

from coset_model.field import Field


@dataclass(frozen=True)
class Tower:
    """`base`[B] modulo B^k + `tail`, whose k coefficients come lowest first.

    An element's coefficients are its digits, in as many bits each as the base field has.
    """

    base: Field
    tail: tuple[int, ...]

    @property
    def bits(self) -> int:
        return self.base.m * len(self.tail)

    def pack(self, coefficients: list[int] | tuple[int, ...]) -> int:
        return sum(value * self.base.size**j for j, value in enumerate(coefficients))

    def unpack(self, element: int) -> list[int]:
        return [element // self.base.size**j % self.base.size for j in range(len(self.tail))]

    def mul(self, a: int, b: int) -> int:
        degree = len(self.tail)
        product = [0] * (2 * degree - 1)
        for i, left in enumerate(self.unpack(a)):
            for j, right in enumerate(self.unpack(b)):
                product[i + j] ^= self.base.mul_by_definition(left, right)
        while len(product) > degree:
            top = product.pop()
            for j, value in enumerate(self.tail):
                product[j - degree] ^= self.base.mul_by_definition(top, value)
        return self.pack(product)

    def minimal_polynomial(self, element: int) -> int:
        """Over GF(2): the product of x + c over the element's conjugates c."""
        polynomial, conjugate = [1], element
        for _ in range(self.bits):
            scaled = [self.mul(conjugate, value) for value in polynomial]
            polynomial = list(map(xor, [0, *polynomial], [*scaled, 0]))
            conjugate = self.mul(conjugate, conjugate)
            if conjugate == element and set(polynomial) <= {0, 1}:
                return sum(bit << i for i, bit in enumerate(polynomial))
        raise ValueError("the tower is not a field")


@dataclass(frozen=True)
class Isomorphism:
    """Each matrix is a tuple of rows, as `apply` takes them."""

    flat: Field
    to_flat: tuple[int, ...]
    to_tower: tuple[int, ...]


def apply(rows: tuple[int, ...], element: int) -> int:
    """Bit i of the result is the parity of `element & rows[i]`."""
    return sum((element & row).bit_count() % 2 << i for i, row in enumerate(rows))


def rows_of(columns: list[int]) -> tuple[int, ...]:
    positions = range(len(columns))
    return tuple(sum((columns[j] >> i & 1) << j for j in positions) for i in positions)


def isomorphism(tower: Tower, root: int) -> Isomorphism:
    """The one in which the flat field's x is `root`, an element of the tower in no subfield."""
    flat = Field(tower.minimal_polynomial(root))
    if flat.m != tower.bits:
        raise ValueError(f"{root:#x} lies in a subfield")
    powers = [1]
    while len(powers) < tower.bits:
        powers.append(tower.mul(powers[-1], root))

    # Traces are the same on both sides, so the basis dual to the powers reads off coordinates.
    # For a modulus f it is b_i / f'(root), where f(x) = (x + root) * sum(b_i x^i).
    quotient = [1]
    for i in range(tower.bits - 1, 0, -1):
        quotient.insert(0, tower.mul(quotient[0], root) ^ (flat.modulus >> i & 1))
    derivative = reduce(xor, map(tower.mul, quotient, powers))
    inverse = reduce(tower.mul, _conjugates(tower, derivative)[1:])
    traces = sum(reduce(xor, _conjugates(tower, 1 << j)) << j for j in range(tower.bits))

    def row(dual: int) -> int:
        return sum(apply((traces,), tower.mul(dual, 1 << j)) << j for j in range(tower.bits))

    return Isomorphism(flat, tuple(row(tower.mul(b, inverse)) for b in quotient), rows_of(powers))


def _conjugates(tower: Tower, element: int) -> list[int]:
    squares = [element]
    while len(squares) < tower.bits:
        squares.append(tower.mul(squares[-1], squares[-1]))
    return squares
