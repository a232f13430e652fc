"""Polynomials over a field, as lists of coefficients, lowest first."""

from collections.abc import Iterable, Sequence

from coset_model.field import Field


def evaluate(field: Field, polynomial: Sequence[int], point: int) -> int:
    value = 0
    for coefficient in reversed(polynomial):
        value = field.mul(value, point) ^ coefficient
    return value


def roots(field: Field, polynomial: Sequence[int]) -> list[int]:
    return [point for point in range(field.size) if evaluate(field, polynomial, point) == 0]


def multiply(field: Field, a: Sequence[int], b: Sequence[int]) -> list[int]:
    product = [0] * (len(a) + len(b) - 1)
    for i, a_i in enumerate(a):
        for j, b_j in enumerate(b):
            product[i + j] ^= field.mul(a_i, b_j)
    return product


def from_roots(field: Field, points: Iterable[int]) -> list[int]:
    product = [1]
    for point in points:
        product = multiply(field, product, [point, 1])
    return product


def reduce(field: Field, polynomial: Sequence[int], monic: Sequence[int]) -> list[int]:
    degree = len(monic) - 1
    rest = list(polynomial) + [0] * (degree - len(polynomial))
    while len(rest) > degree:
        top = rest.pop()
        for i, coefficient in enumerate(monic[:-1]):
            rest[len(rest) - degree + i] ^= field.mul(top, coefficient)
    return rest


def minimal_polynomial(
    field: Field, element: Sequence[int], monic: Sequence[int]
) -> list[int] | None:
    """Of `element` in field[y]/monic; None if its degree is less than that of `monic`."""
    degree = len(monic) - 1
    powers = [reduce(field, [1], monic)]
    for _ in range(degree):
        powers.append(reduce(field, multiply(field, powers[-1], element), monic))
    rows = [[power[i] for power in powers] for i in range(degree)]
    for column in range(degree):
        found = next((i for i in range(column, degree) if rows[i][column]), None)
        if found is None:
            return None
        rows[column], rows[found] = rows[found], rows[column]
        scale = field.inverse(rows[column][column])
        pivot = rows[column] = [field.mul(scale, entry) for entry in rows[column]]
        for i, row in enumerate(rows):
            if i != column:
                rows[i] = [a ^ field.mul(row[column], b) for a, b in zip(row, pivot, strict=True)]
    return [row[degree] for row in rows] + [1]
