"""DAGS. All arithmetic is in the tower itself, and a word is a list of symbols."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import count

from coset_model.field import Field
from coset_model.goppa import berlekamp_massey, power_sums
from coset_model.polynomial import evaluate, multiply
from coset_model.tower import Tower
from coset_model.transform import Kem, draw_positions


@dataclass(frozen=True)
class TowerField(Field):
    """A tower where a field is wanted. `modulus` only gives its size."""

    tower: Tower

    def mul_by_definition(self, a: int, b: int) -> int:
        return self.tower.mul(a, b)


@dataclass(frozen=True)
class Secret:
    basis: list[int]
    cosets: list[int]
    scales: list[int]

    @cached_property
    def subspace(self) -> list[int]:
        return _span(self.basis)

    @cached_property
    def support(self) -> list[int]:
        return [coset ^ u for coset in self.cosets for u in self.subspace]


def _span(basis: Sequence[int]) -> list[int]:
    members = [0]
    for element in basis:
        members += [member ^ element for member in members]
    return members


def _candidates(seed: bytes, size: int) -> Iterator[int]:
    piece = 4096
    for start in count(0, piece):
        data = hashlib.shake_256(seed).digest(start + piece)
        for at in range(start, start + piece, 2):
            yield int.from_bytes(data[at : at + 2], "little") % size


def _add(a: bytes, b: bytes) -> bytes:
    return (int.from_bytes(a) ^ int.from_bytes(b)).to_bytes(len(a))


@dataclass(frozen=True)
class Dags:
    field: TowerField
    n: int
    s: int
    t: int

    message_at = 0

    @property
    def base(self) -> Field:
        return self.field.tower.base

    @property
    def k(self) -> int:
        return self.n - 2 * self.s * self.t

    @property
    def w(self) -> int:
        return self.s * self.t // 2

    @property
    def word_bits(self) -> int:
        return self.n * self.base.m

    @property
    def message_bits(self) -> int:
        return self.k * self.base.m

    @property
    def noise_bytes(self) -> int:
        return 4 * self.w + self.n

    def pack(self, symbols: Sequence[int]) -> int:
        return int("".join(f"{symbol:0{self.base.m}b}" for symbol in reversed(symbols)), 2)

    def unpack(self, string: int, length: int) -> list[int]:
        m = self.base.m
        bits = f"{string:0{length * m}b}"
        return [int(bits[at : at + m], 2) for at in range(0, length * m, m)][::-1]

    def keygen(self, seed: bytes) -> tuple[bytes, bytes]:
        secret, rows = next((x, rows) for x, rows in self.attempts(seed) if rows is not None)
        symbols = b"".join(row[at : at + self.s] for at in range(0, self.k, self.s) for row in rows)
        elements = secret.basis + secret.cosets + secret.scales
        return (
            self.pack(symbols).to_bytes(len(symbols) * self.base.m // 8, "little"),
            b"".join(element.to_bytes(2, "little") for element in elements),
        )

    def attempts(self, seed: bytes) -> Iterator[tuple[Secret, list[bytes] | None]]:
        """Each candidate, with the signature rows of its (M | I) if it has that form."""
        stream = _candidates(seed, self.field.size)

        def draw(number: int, refused: Callable[[list[int]], Sequence[int]]) -> list[int]:
            drawn: list[int] = []
            while len(drawn) < number:
                if (candidate := next(stream)) not in refused(drawn):
                    drawn.append(candidate)
            return drawn

        def draw_secret() -> Secret:
            basis = draw(self.s.bit_length() - 1, _span)
            cosets = draw(self.n // self.s, lambda so_far: Secret(basis, [0, *so_far], []).support)
            return Secret(basis, cosets, draw(self.n // self.s, lambda _: [0]))

        while True:
            secret = draw_secret()
            yield secret, self._systematic(self.signature_rows(secret))

    def signature_rows(self, secret: Secret) -> list[bytes]:
        inverses = [self.field.inverse(point) for point in secret.support]
        values = [scale for scale in secret.scales for _ in range(self.s)]
        rows = []
        for _ in range(self.t):
            values = list(map(self.field.mul, values, inverses))
            rows += [bytes(v % self.base.size for v in values)]
            rows += [bytes(v // self.base.size for v in values)]
        return rows

    @cached_property
    def _times(self) -> list[bytes]:
        """For `bytes.translate`: the table that multiplies by each symbol."""
        symbols = range(self.base.size)
        return [bytes(self.base.mul(a, b) for b in symbols).ljust(256) for a in symbols]

    def _full_rows(self, signatures: bytes) -> list[bytes]:
        """The s rows of a row of dyadic blocks."""
        return [bytes(signatures[j ^ i] for j in range(len(signatures))) for i in range(self.s)]

    def _combine(self, factors: Sequence[int], rows: Sequence[bytes]) -> bytes:
        terms = zip(factors, rows, strict=True)
        return reduce(_add, (row.translate(self._times[factor]) for factor, row in terms))

    def _systematic(self, rows: list[bytes]) -> list[bytes] | None:
        for step, at in enumerate(range(self.k, self.n, self.s)):
            block = slice(at, at + self.s)
            sums = [reduce(int.__xor__, row[block]) for row in rows]
            found = next((r for r in range(step, len(rows)) if sums[r]), None)
            if found is None:
                return None
            rows[step], rows[found] = rows[found], rows[step]
            inverse = rows[step][block].translate(
                self._times[self.base.inverse(self.base.pow(sums[found], 2))]
            )
            rows[step] = self._combine(inverse, self._full_rows(rows[step]))
            pivot = self._full_rows(rows[step])
            for r, row in enumerate(rows):
                if r != step:
                    rows[r] = _add(row, self._combine(row[block], pivot))
        return rows

    def encode(self, public_key: bytes, message: int) -> int:
        height = self.n - self.k
        matrix = self.unpack(int.from_bytes(public_key, "little"), height * self.k // self.s)
        # Blocks are symmetric, so a column of them, transposed, is a row of the same blocks.
        generator = [
            row
            for at in range(0, len(matrix), height)
            for row in self._full_rows(bytes(matrix[at : at + height]))
        ]
        symbols = self.unpack(message, self.k)
        return self.pack([*symbols, *self._combine(symbols, generator)])

    def sample(self, noise: bytes) -> int:
        radix = self.base.size - 1
        error = [0] * self.n
        for j in draw_positions(self.w, self.n, noise):
            at = 4 * self.w + j - j % 8
            fraction = int.from_bytes(noise[at : at + 8], "little")
            error[j] = 1 + (fraction * radix ** (j % 8 + 1) >> 64) % radix
        return self.pack(error)

    def read_secret(self, secret_part: bytes) -> Secret:
        elements = [
            int.from_bytes(secret_part[at : at + 2], "little")
            for at in range(0, len(secret_part), 2)
        ]
        if max(elements) >= self.field.size:
            raise ValueError("the secret key has padding bits set")
        blocks = self.n // self.s
        return Secret(elements[: -2 * blocks], elements[-2 * blocks : -blocks], elements[-blocks:])

    def multipliers(self, secret: Secret) -> list[int]:
        field = self.field
        products = [reduce(field.mul, (c ^ u for u in secret.subspace)) for c in secret.cosets]
        return [
            field.mul(scale, field.inverse(field.pow(product, self.t)))
            for scale, product in zip(secret.scales, products, strict=True)
            for _ in range(self.s)
        ]

    def decode(self, secret_part: bytes, word: int) -> int | None:
        """The error of weight at most w that takes `word` into the code, if there is one."""
        field, secret = self.field, self.read_secret(secret_part)
        support, multipliers = secret.support, self.multipliers(secret)

        def syndromes_of(symbols: Sequence[int]) -> list[int]:
            terms = zip(support, map(field.mul, symbols, multipliers), strict=True)
            return power_sums(field, [term for term in terms if term[1]], 2 * self.w)

        syndromes = syndromes_of(self.unpack(word, self.n))
        recurrence = berlekamp_massey(field, syndromes)
        length = len(recurrence) - 1
        if length > self.w:
            return None
        evaluator = multiply(field, syndromes[:length], recurrence)[:length]
        derivative = [c if i % 2 else 0 for i, c in enumerate(recurrence)][1:]
        error = [0] * self.n
        for j, point in enumerate(support):
            x = field.inverse(point)
            if evaluate(field, recurrence, x) == 0 and (slope := evaluate(field, derivative, x)):
                above = field.mul(point, evaluate(field, evaluator, x))
                error[j] = field.mul(above, field.inverse(field.mul(multipliers[j], slope)))
        if max(error) >= self.base.size or syndromes_of(error) != syndromes:
            return None
        return self.pack(error)


_OVER_32 = TowerField(1 << 10, Tower(Field(0x25), (2, 16)))
_OVER_64 = TowerField(1 << 12, Tower(Field(0x43), (2, 36)))

CODES = {
    "dags-1": Dags(_OVER_32, n=832, s=16, t=13),
    "dags-3": Dags(_OVER_64, n=1216, s=32, t=11),
    "dags-5": Dags(_OVER_64, n=2112, s=64, t=11),
    "dags-toy": Dags(_OVER_64, n=160, s=16, t=3),
}
SETS = {name: Kem(80 + index, code) for index, (name, code) in enumerate(CODES.items())}
