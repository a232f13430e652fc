"""Berlekamp's trace algorithm and Patterson's locator, as the textbooks give them.

`polynomial.roots`, which tries every point, is the definition that the first must meet.
"""

from collections.abc import Sequence
from itertools import zip_longest

from coset_model.field import Field
from coset_model.goppa import GoppaCode, positions
from coset_model.polynomial import multiply

Polynomial = list[int]  # with no leading zeros


def trimmed(p: Sequence[int]) -> Polynomial:
    return list(p[: max((i + 1 for i, coefficient in enumerate(p) if coefficient), default=0)])


def monic(field: Field, p: Sequence[int]) -> Polynomial:
    return multiply(field, trimmed(p), [field.inverse(trimmed(p)[-1])])


def _add(a: Sequence[int], b: Sequence[int]) -> Polynomial:
    return trimmed([x ^ y for x, y in zip_longest(a, b, fillvalue=0)])


def _divide(field: Field, a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial]:
    quotient, rest, scale = [0] * len(a), list(a), field.inverse(b[-1])
    for shift in reversed(range(len(a) - len(b) + 1)):
        factor = quotient[shift] = field.mul(rest[shift + len(b) - 1], scale)
        for i, coefficient in enumerate(b):
            rest[shift + i] ^= field.mul(factor, coefficient)
    return trimmed(quotient), trimmed(rest)


def _square(field: Field, p: Polynomial) -> Polynomial:
    return trimmed([term for c in p for term in (field.mul(c, c), 0)])


def _gcd(field: Field, a: Polynomial, b: Polynomial) -> Polynomial:
    while b:
        a, b = b, _divide(field, a, b)[1]
    return a


def trace_roots(field: Field, polynomial: Sequence[int], level: int = 0) -> list[int]:
    """The distinct roots in the field, in increasing order."""
    f = trimmed(polynomial)
    if len(f) <= 2:
        return monic(field, f)[:-1]
    trace: Polynomial = []
    power = [0, 1 << level]
    for _ in range(field.m):
        trace = _add(trace, power)
        power = _divide(field, _square(field, power), f)[1]
    halves = _gcd(field, f, trace), _gcd(field, f, _add(trace, [1]))
    return sorted(root for half in halves for root in trace_roots(field, half, level + 1))


def _euclid(code: GoppaCode, value: Polynomial, degree: int) -> tuple[Polynomial, Polynomial]:
    """The first remainder a of at most that degree, and b with a = b * value modulo g."""
    last_a, a = list(code.g), value
    last_b: Polynomial = []
    b = [1]
    while len(a) > degree + 1:
        quotient, rest = _divide(code.field, last_a, a)
        last_a, a, last_b, b = a, rest, b, _add(last_b, multiply(code.field, quotient, b))
    return a, b


def _inverse(code: GoppaCode, value: Polynomial) -> Polynomial:
    (constant,), factor = _euclid(code, value, 0)
    return multiply(code.field, factor, [code.field.inverse(constant)])


def patterson_locator(code: GoppaCode, word: int) -> Polynomial:
    """Monic. For a word within distance t of the code, its roots are those of the errors."""
    field = code.field
    syndrome: Polynomial = []
    for j in positions(word):
        syndrome = _add(syndrome, _inverse(code, [code.support[j], 1]))
    if not syndrome:
        return [1]
    root = _add(_inverse(code, syndrome), [0, 1])
    for _ in range(field.m * code.t - 1):  # squaring has order m t in this field
        root = _divide(field, _square(field, root), list(code.g))[1]
    a, b = _euclid(code, root, code.t // 2)
    return monic(field, _add(_square(field, a), [0, *_square(field, b)]))
