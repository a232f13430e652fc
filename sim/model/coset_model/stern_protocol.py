"""The prover, the verifier and the signatures of Stern and AGS."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

from coset_model.stern import (
    InvalidError,
    Parameters,
    Party,
    Tag,
    compress,
    decompress,
    groups_of,
    pack,
    permute,
    rotate,
    take,
    take_vector,
    unpack,
    unpermute,
)


@dataclass
class Round:
    index: int
    theta: bytes
    rho: bytes  # as it is sent: empty in a set that does without it
    tau: bytes
    sources: list[int]
    u: int  # AGS
    y: int
    t: int
    shift: int = 0


class Prover(Party):
    """`fresh` is its 32 random bytes. With no digest, it is for identification."""

    def __init__(
        self, parameters: Parameters, seed: bytes, fresh: bytes = b"", digest: bytes | None = None
    ) -> None:
        super().__init__(parameters)
        k, n, size = parameters.k, parameters.n, -(-parameters.k // 8)
        drawn = self.hash(Tag.KEY, 0, seed, 2 * size)
        self.a, self.m, self.e = unpack(drawn[:size], k), unpack(drawn[size:], k), 0
        for bound, number in zip(
            range(n, 0, -1), self.draw(Tag.ERROR, 0, seed, range(n, 0, -1)), strict=True
        ):
            if number < parameters.w - self.e.bit_count():
                self.e |= 1 << bound - 1
        x, s = self.encode(self.m) ^ self.e, self.syndrome(self.e)
        self.public_key = pack(self.a, k) + (pack(x, n) if parameters.ags else pack(s, k))
        self.rounds: dict[int, Round] = {}
        self.begin(seed, fresh, digest)

    def begin(self, seed: bytes, fresh: bytes, digest: bytes | None) -> None:
        self.salt = bytes(self.set.salt_bytes)
        self.bind(self.public_key, digest)
        size = self.set.digest_bytes
        drawn = self.hash(Tag.HEDGE, 0, seed + fresh + self.chain, size + self.set.salt_bytes)
        self.master, self.salt = drawn[:size], drawn[size:]

    def draw_round(self, i: int) -> Round:
        p = self.set
        drawn = io.BytesIO(self.hash(Tag.ROUND, i, self.master, 3 * p.seed_bytes + -(-p.k // 8)))
        theta, rho, tau = (drawn.read(p.seed_bytes) for _ in range(3))
        u, sources = unpack(drawn.read(), p.k), self.permutation(i, theta)
        if p.ags:
            y = self.encode(u)
            t = permute(y, sources) ^ self.blinding(i, theta)
        elif p.repaired:
            t = self.vector(i, rho)
            y = unpermute(t, sources)
        else:
            y = self.vector(i, rho)
            t = permute(y, sources)
        rho, tau = rho if p.repaired else b"", tau if p.repaired and not p.ags else b""
        return Round(i, theta, rho, tau, sources, u, y, t)

    def f(self, r: Round) -> int:
        return permute(self.rotate_halves(self.e, r.shift), r.sources)

    def commitments(self, r: Round) -> list[bytes]:
        return [
            self.c1(r.index, r.theta, 0 if self.set.ags else self.syndrome(r.y)),
            self.c2(r.index, r.rho, r.t),
            self.c3(r.index, r.tau, r.t ^ self.f(r)),
        ]

    def commit_first(self, group: range) -> bytes:
        self.rounds |= {i: self.draw_round(i) for i in group}
        early = 2 if self.set.ags else 3
        made = [c for i in group for c in self.commitments(self.rounds[i])[:early]]
        return self.link(Tag.FIRST, group, made)

    def commit_second(self, group: range, shifts: Sequence[int]) -> bytes:
        for i, shift in zip(group, shifts, strict=True):
            self.rounds[i].shift = shift
        return self.link(Tag.SECOND, group, [self.commitments(self.rounds[i])[2] for i in group])

    def answer_round(self, r: Round, branch: int) -> bytes:
        k, n = self.set.k, self.set.n
        c1, c2, c3 = self.commitments(r)
        if self.set.ags and branch == 0:
            return c2 + r.theta + pack(r.u ^ rotate(self.m, r.shift, k), k)
        if self.set.ags:
            return c1 + r.rho + pack(r.t, n) + compress(self.f(r), n)
        if branch == 0:
            return c3 + r.theta + (r.rho or pack(r.y, n))
        if branch == 1:
            return c2 + r.theta + r.tau + pack(r.y ^ self.e, n)
        return c1 + r.tau + (r.rho or pack(r.t, n)) + compress(self.f(r), n)

    def answer(self, group: range, branches: Sequence[int]) -> bytes:
        pairs = zip(group, branches, strict=True)
        return b"".join(self.answer_round(self.rounds[i], branch) for i, branch in pairs)


class Verifier(Party):
    def __init__(
        self, parameters: Parameters, public_key: bytes, digest: bytes | None = None
    ) -> None:
        super().__init__(parameters)
        key = io.BytesIO(public_key)
        self.a = take_vector(key, parameters.k)
        self.image = take_vector(key, parameters.n if parameters.ags else parameters.k)
        self.bind(public_key, digest)

    def take_f(self, stream: io.BytesIO) -> int:
        f = decompress(stream, self.set.n)
        if f.bit_count() != self.set.w:
            raise InvalidError("weight")
        return f

    def ags_round(self, stream: io.BytesIO, i: int, shift: int, branch: int) -> list[bytes]:
        p = self.set
        closed = take(stream, p.digest_bytes)
        if branch == 0:
            theta, d = take(stream, p.seed_bytes), take_vector(stream, p.k)
            word = self.encode(d) ^ self.rotate_halves(self.image, shift)
            total = permute(word, self.permutation(i, theta)) ^ self.blinding(i, theta)
            return [self.c1(i, theta), closed, self.c3(i, b"", total)]
        rho, t = take(stream, p.seed_bytes * p.repaired), take_vector(stream, p.n)
        return [closed, self.c2(i, rho, t), self.c3(i, b"", t ^ self.take_f(stream))]

    def stern_round(self, stream: io.BytesIO, i: int, branch: int) -> list[bytes]:
        p = self.set
        closed, optional = take(stream, p.digest_bytes), p.seed_bytes * p.repaired
        theta = take(stream, p.seed_bytes) if branch < 2 else b""
        tau = take(stream, optional) if branch > 0 else b""
        rho = take(stream, optional) if branch != 1 else b""
        vector = self.vector(i, rho) if rho else take_vector(stream, p.n)
        if branch == 2:
            return [closed, self.c2(i, rho, vector), self.c3(i, tau, vector ^ self.take_f(stream))]
        sources = self.permutation(i, theta)
        if branch == 1:
            c1 = self.c1(i, theta, self.syndrome(vector) ^ self.image)
            return [c1, closed, self.c3(i, tau, permute(vector, sources))]
        y = unpermute(vector, sources) if rho else vector
        return [self.c1(i, theta, self.syndrome(y)), self.c2(i, rho, permute(y, sources)), closed]

    def replay(
        self, stream: io.BytesIO, group: range, shifts: Sequence[int], branches: Sequence[int]
    ) -> list[bytes]:
        """The group's hashes, as its answers give them."""
        if not self.set.ags:
            rounds = [self.stern_round(stream, *each) for each in zip(group, branches, strict=True)]
            return [self.link(Tag.FIRST, group, [c for three in rounds for c in three])]
        rounds = [self.ags_round(stream, *e) for e in zip(group, shifts, branches, strict=True)]
        first = self.link(Tag.FIRST, group, [c for three in rounds for c in three[:2]])
        return [first, self.link(Tag.SECOND, group, [three[2] for three in rounds])]


def sign_with(prover: Prover) -> bytes:
    p, signature = prover.set, prover.salt
    for group in groups_of(p.rounds, p.groups):
        first = prover.commit_first(group)
        if p.ags:
            signature += first
            prover.commit_second(group, prover.shifts_from(first, group))
    every = range(p.rounds)
    return (
        signature + prover.chain + prover.answer(every, prover.branches_from(prover.chain, every))
    )


def verify(p: Parameters, public_key: bytes, digest: bytes, signature: bytes) -> bool:
    verifier, stream = Verifier(p, public_key, digest), io.BytesIO(signature)
    try:
        verifier.salt = take(stream, p.salt_bytes)
        firsts = [take(stream, p.digest_bytes * p.ags) for _ in range(p.groups)]
        last = take(stream, p.digest_bytes)
        branches = verifier.branches_from(last, range(p.rounds))
        for group, first in zip(groups_of(p.rounds, p.groups), firsts, strict=True):
            shifts = verifier.shifts_from(first, group)
            hashes = verifier.replay(stream, group, shifts, [branches[i] for i in group])
            if p.ags and hashes[0] != first:
                return False
    except InvalidError:
        return False
    return verifier.chain == last and not stream.read()
