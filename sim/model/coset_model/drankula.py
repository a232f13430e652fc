"""DRANKULA's code as Al Abdouli et al. give it: a generator matrix G, and G / P made systematic."""

import hashlib
from dataclasses import dataclass
from functools import cache

from coset_model import rank_metric as rm
from coset_model.field import Field
from coset_model.rank_metric import Matrix, Vector
from coset_model.transform import Kem

FIELDS = {64: Field(1 << 64 | 0x1B), 96: Field(1 << 96 | 0x641)}


@dataclass(frozen=True)
class Trapdoor:
    points: Vector  # g, of the generator matrix
    scrambler: Matrix  # P
    unscrambler: Matrix  # its inverse
    to_spectrum: Matrix  # the transpose of K


def _with_identity(rows: Vector) -> Vector:
    return [row >> len(rows) << len(rows) | 1 << i for i, row in enumerate(rows)]


def _independent(rows: Vector) -> Vector:
    return rows if rm.binary_rank(rows) == len(rows) else _with_identity(rows)


@dataclass(frozen=True)
class Loidreau:
    m: int
    n: int
    k: int
    subspace_dimension: int
    t: int

    message_at = 0

    @property
    def field(self) -> Field:
        return FIELDS[self.m]

    @property
    def word_bits(self) -> int:
        return self.n * self.m

    @property
    def message_bits(self) -> int:
        return self.k * self.m

    @property
    def noise_bytes(self) -> int:
        return 2 * self.t * self.m // 8

    def keygen(self, seed: bytes) -> tuple[bytes, bytes]:
        field, n, k = self.field, self.n, self.k
        while isinstance(key := trapdoor(self, seed), bytes):
            seed = key
        hidden = [rm.times(field, row, key.unscrambler) for row in rm.moore(field, key.points, k)]
        generator, _ = rm.echelon(field, hidden)
        spectra = [rm.times(field, row, key.to_spectrum)[n - k :] for row in generator]
        public_key = self._pack(rm.transpose(generator)[k:])
        return public_key, seed + public_key + self._pack(rm.transpose(rm.inverse(field, spectra)))

    def encode(self, public_key: bytes, message: int) -> int:
        k, symbols = self.k, rm.split(message, self.m, self.k)
        entries = self.unpack(public_key)
        checks = rm.times(self.field, symbols, [entries[i::k] for i in range(k)])
        return rm.join(symbols + checks, self.m)

    def sample(self, noise: bytes) -> int:
        drawn = self.unpack(noise)
        values = _independent(drawn[: self.t])
        places = _independent([row % (1 << self.n) for row in drawn[self.t :]])
        return rm.join(self.outer_product(values, places), self.m)

    def decode(self, secret_part: bytes, word: int) -> int | None:
        key = trapdoor(self, secret_part[:32])
        assert isinstance(key, Trapdoor)
        scrambled = rm.times(self.field, rm.split(word, self.m, self.n), key.scrambler)
        codeword = rm.nearest_codeword(self.field, key.points, self.k, scrambled)
        if codeword is None:
            return None
        return word ^ rm.join(rm.times(self.field, codeword, key.unscrambler), self.m)

    def outer_product(self, values: Vector, places: Vector) -> Vector:
        """Entry j is the sum of the values whose row of `places` has bit j set."""
        total = [0] * self.n
        for value, row in zip(values, places, strict=True):
            total = rm.add(total, [value * (row >> j & 1) for j in range(self.n)])
        return total

    def unpack(self, data: bytes) -> Vector:
        return rm.split(int.from_bytes(data, "little"), self.m, 8 * len(data) // self.m)

    def _pack(self, matrix: Matrix) -> bytes:
        return b"".join(entry.to_bytes(self.m // 8, "little") for row in matrix for entry in row)


@cache
def trapdoor(code: Loidreau, seed: bytes) -> Trapdoor | bytes:
    """The secrets that a seed gives or, if it is rejected, the next seed."""
    field, n, k, dimension = code.field, code.n, code.k, code.subspace_dimension
    stream = hashlib.shake_256(seed).digest((n + dimension + n * dimension) * code.m // 8 + 32)
    drawn = code.unpack(stream[:-32])
    check_points, subspace = _with_identity(drawn[:n]), _with_identity(drawn[n : n + dimension])
    scrambler = [
        code.outer_product(subspace, drawn[at : at + dimension])
        for at in range(n + dimension, len(drawn), dimension)
    ]
    transform = rm.transpose(rm.moore(field, check_points, n))
    to_spectrum = [rm.times(field, row, transform) for row in scrambler]
    _, pivots = rm.echelon(field, rm.transpose(to_spectrum[k:] + to_spectrum[:k]))
    if pivots != [(i, i) for i in range(n)]:
        return stream[-32:]
    points = rm.generator_points(field, check_points, k)
    return Trapdoor(points, scrambler, rm.inverse(field, scrambler), to_spectrum)


CODES = {
    "drankula-128": Loidreau(64, 63, 31, 3, 5),
    "drankula-192": Loidreau(96, 71, 35, 3, 6),
    "drankula-256": Loidreau(96, 96, 48, 4, 6),
    "drankula-toy": Loidreau(64, 19, 7, 3, 2),
}
KEMS = {name: Kem(88 + index, code) for index, (name, code) in enumerate(CODES.items())}
