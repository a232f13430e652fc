"""Stern and AGS, from docs/stern-ags.md. A vector is an integer, and a whole round is kept."""

import hashlib
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import count, pairwise


@dataclass(frozen=True)
class Parameters:
    id: int
    ags: bool
    repaired: bool
    k: int
    w: int
    rounds: int
    identification_rounds: int
    groups: int
    seed_bytes: int

    @property
    def n(self) -> int:
        return 2 * self.k

    @property
    def digest_bytes(self) -> int:
        return 2 * self.seed_bytes

    @property
    def salt_bytes(self) -> int:
        return self.digest_bytes if self.repaired else 0

    @property
    def branches(self) -> int:
        return 2 if self.ags else 3


SETS = {
    "stern-653": Parameters(64, False, True, 653, 137, 219, 219, 1, 16),
    "stern-349-paper": Parameters(65, False, False, 349, 70, 140, 28, 14, 10),
    "stern-toy": Parameters(66, False, True, 61, 12, 12, 28, 1, 16),
    "ags-653": Parameters(67, True, True, 653, 137, 202, 202, 1, 16),
    "ags-419": Parameters(68, True, True, 419, 92, 365, 365, 1, 13),
    "ags-491": Parameters(69, True, True, 491, 105, 206, 206, 1, 14),
    "ags-349-paper": Parameters(70, True, False, 349, 70, 88, 18, 8, 10),
    "ags-toy": Parameters(71, True, True, 61, 12, 8, 18, 1, 16),
}

Tag = IntEnum(
    "Tag",
    "KEY ERROR PUBLIC_KEY MESSAGE IDENTIFICATION HEDGE ROUND PERMUTATION VECTOR C1 C2 C3 "
    "FIRST SECOND SHIFTS BRANCHES",
    start=0,
)

_CODES = (
    "0 100 101 111100 110 1111010 1111011 111111100 "
    "1110 1111100 1111101 111111101 1111110 111111110 1111111110 1111111111"
)
HUFFMAN = dict(enumerate(_CODES.split()))


class InvalidError(Exception):
    """The prover has failed."""


def pack(vector: int, bits: int) -> bytes:
    return vector.to_bytes(-(-bits // 8), "little")


def unpack(data: bytes, bits: int) -> int:
    return int.from_bytes(data, "little") % (1 << bits)


def take(stream: io.BytesIO, length: int) -> bytes:
    data = stream.read(length)
    if len(data) < length:
        raise InvalidError("cut short")
    return data


def take_vector(stream: io.BytesIO, bits: int) -> int:
    vector = int.from_bytes(take(stream, -(-bits // 8)), "little")
    if vector >> bits:
        raise InvalidError("padding")
    return vector


def compress(vector: int, bits: int) -> bytes:
    code = "".join(HUFFMAN[vector >> at & 15] for at in range(0, bits, 4))
    return pack(int(code[::-1], 2), len(code))


def decompress(stream: io.BytesIO, bits: int) -> int:
    blocks = {code: block for block, code in HUFFMAN.items()}
    vector, waiting = 0, ""
    for at in range(0, bits, 4):
        code = ""
        while code not in blocks:
            waiting = waiting or f"{take(stream, 1)[0]:08b}"[::-1]
            code, waiting = code + waiting[0], waiting[1:]
        vector |= blocks[code] << at
    if "1" in waiting or vector >> bits:
        raise InvalidError("padding")
    return vector


def rotate(vector: int, distance: int, k: int) -> int:
    return (vector << distance | vector >> k - distance) % (1 << k)


def product(left: int, right: int, k: int) -> int:
    total = 0
    for distance in range(k):
        if right >> distance & 1:
            total ^= rotate(left, distance, k)
    return total


def shuffle_sources(partners: Sequence[int]) -> list[int]:
    """Where each bit of a shuffled vector comes from."""
    sources = list(range(len(partners)))
    for i, j in enumerate(partners):
        sources[i], sources[j] = sources[j], sources[i]
    return sources


def feistel_sources(tables: bytes, n: int) -> list[int]:
    def walk(point: int) -> int:
        while True:
            left, right = divmod(point, 32)
            for table in [tables[:32], tables[32:]] * 2:
                left, right = right, left ^ table[right] % 32
            point = 32 * left + right
            if point < n:
                return point

    return [walk(point) for point in range(n)]


def permute(vector: int, sources: Sequence[int]) -> int:
    return sum((vector >> source & 1) << at for at, source in enumerate(sources))


def unpermute(vector: int, sources: Sequence[int]) -> int:
    return sum((vector >> at & 1) << source for at, source in enumerate(sources))


def groups_of(rounds: int, groups: int) -> list[range]:
    return [range(*ends) for ends in pairwise(rounds * g // groups for g in range(groups + 1))]


class Party:
    """What the prover and the verifier both can do."""

    def __init__(self, parameters: Parameters) -> None:
        self.set = parameters
        self.salt = bytes(parameters.salt_bytes)
        self.a = 0
        self.chain = b""

    def hash(self, tag: Tag, index: int, data: bytes, length: int | None = None) -> bytes:
        header = bytes([tag, self.set.id]) + index.to_bytes(2, "little") + self.salt
        return hashlib.shake_256(header + data).digest(length or self.set.digest_bytes)

    def draw(self, tag: Tag, index: int, seed: bytes, bounds: Sequence[int]) -> list[int]:
        """One number below each bound."""

        def stream() -> Iterator[int]:
            for block in count():
                for byte in self.hash(tag, index, seed + bytes([block]), 136):
                    yield from (byte >> i & 1 for i in range(8))

        bits, drawn = stream(), []
        for bound in bounds:
            candidate = bound
            while candidate >= bound:
                candidate = sum(next(bits) << i for i in range((bound - 1).bit_length()))
            drawn.append(candidate)
        return drawn

    def vector(self, index: int, seed: bytes) -> int:
        return unpack(self.hash(Tag.VECTOR, index, seed, -(-self.set.n // 8)), self.set.n)

    def permutation(self, index: int, theta: bytes) -> list[int]:
        if not self.set.repaired:
            return feistel_sources(self.hash(Tag.PERMUTATION, index, theta, 64), self.set.n)
        return shuffle_sources(self.draw(Tag.PERMUTATION, index, theta, range(1, self.set.n + 1)))

    def blinding(self, index: int, theta: bytes) -> int:
        return self.vector(index, theta) if self.set.repaired else 0

    def encode(self, u: int) -> int:
        return u | product(u, self.a, self.set.k) << self.set.k

    def syndrome(self, y: int) -> int:
        right, left = divmod(y, 1 << self.set.k)
        return left ^ product(right, self.a, self.set.k)

    def rotate_halves(self, y: int, distance: int) -> int:
        k = self.set.k
        right, left = divmod(y, 2**k)
        return rotate(left, distance, k) | rotate(right, distance, k) << k

    def c1(self, index: int, theta: bytes, syndrome: int = 0) -> bytes:
        return self.hash(
            Tag.C1, index, theta + (b"" if self.set.ags else pack(syndrome, self.set.k))
        )

    def c2(self, index: int, rho: bytes, t: int) -> bytes:
        return self.hash(Tag.C2, index, rho + pack(t, self.set.n))

    def c3(self, index: int, tau: bytes, t_plus_f: int) -> bytes:
        return self.hash(Tag.C3, index, tau + pack(t_plus_f, self.set.n))

    def bind(self, public_key: bytes, digest: bytes | None) -> None:
        key = self.hash(Tag.PUBLIC_KEY, 0, public_key)
        tag = Tag.IDENTIFICATION if digest is None else Tag.MESSAGE
        self.chain = self.hash(tag, 0, key + (digest or b""))

    def link(self, tag: Tag, group: range, commitments: Sequence[bytes]) -> bytes:
        self.chain = self.hash(tag, group.start, self.chain + b"".join(commitments))
        return self.chain

    def shifts_from(self, digest: bytes, group: range) -> list[int]:
        return self.draw(Tag.SHIFTS, group.start, digest, [self.set.k] * len(group))

    def branches_from(self, digest: bytes, group: range) -> list[int]:
        return self.draw(Tag.BRANCHES, group.start, digest, [self.set.branches] * len(group))
