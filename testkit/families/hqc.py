"""HQC's known answers, and inputs that honest ciphertexts never give its decoders and samplers."""

from random import Random

from coset_model.hqc import SETS

TOY = "hqc-toy"
REAL = [name for name in SETS if name != TOY]
# SHA-256 of the official files of 100 records.
FILE_DIGESTS = {
    "hqc-1-v5.1": "c3f6ce304a00685e3aa356ef7cd81dbb35d985a1ff7123610bed9582e3638c1e",
    "hqc-3-v5.1": "7dcb2b670d1e108c0d7dc0c88b466c63c121de5ac4f96fd2e868c7040065a4ff",
    "hqc-5-v5.1": "e5066df4ec3dbe012d60a4a66ce5e0c2f1996d11af8a8eb66333f15b51095edb",
}
# The first record's shared secret, and Bouncy Castle 1.87's with the ciphertext's bit 0 flipped.
FIRST_SECRETS = {
    "hqc-1-v5.1": (
        "68e999c2931d37540dbc4a295c505ac3fc778a68917276cc66703b5217678f48",
        "6bbe6aef59c40eeb8a07b54b84f9a644a8a5a19687dcfc99f907033257294619",
    ),
    "hqc-3-v5.1": (
        "8b7e784fd0a71aa2ad8ba0bb603787158206af84d0c68a5334cada2f930a411f",
        "d22b0a99020f236f45f6e3aef702f25d5ff53d592d5787864becfe32df7418cf",
    ),
    "hqc-5-v5.1": (
        "5f6ec41a35aad41d438c9096b96838e49b98cbc5b0d7d2a18330572f37beebb3",
        "21024c8c992e2959b86d87c94f978789e95a9eb5ed08d77aedb9f6ddeb24f52d",
    ),
}


def with_symbol_errors(code, message: bytes, count: int, draw: Random) -> int:
    """A codeword with `count` wrong symbols, and light noise on every one."""
    word = bytearray(code.encode_outer(message))
    errors = {place: draw.randrange(1, 256) for place in draw.sample(range(code.symbols), count)}
    # These two make the first syndrome zero, so that the locator grows by two in one step.
    cancelling = {code.symbols - 2: 3, code.symbols - 1: 1}
    for place, error in (cancelling if count == 2 else errors).items():
        word[place] ^= error
    noise = draw.getrandbits(code.bits) & draw.getrandbits(code.bits) & draw.getrandbits(code.bits)
    return code.spread(word) ^ noise


def tied_block(code, draw: Random) -> int:
    """What one symbol is received as, halfway between two or more words."""
    while True:
        first, second = (code.encode_inner(byte) for byte in draw.sample(range(256), 2))
        apart = [bit for bit in range(code.symbol_bits) if (first ^ second) >> bit & 1]
        block = first ^ sum(1 << bit for bit in draw.sample(apart, len(apart) // 2))
        sizes = sorted(map(abs, code.correlations(block)))
        if sizes[-1] == sizes[-2]:
            return block


def with_ties(code, draw: Random) -> tuple[int, bytes]:
    """A word and its message. Its symbols are ties, but for delta that are wrong in any case, so
    breaking any tie the wrong way gives another message."""
    blocks = [tied_block(code, draw) for _ in range(code.k)]
    message = bytes(map(code.decode_inner, blocks))
    parity = bytearray(code.encode_outer(message)[: 2 * code.delta])
    for place in draw.sample(range(len(parity)), code.delta):
        parity[place] ^= draw.randrange(1, 256)
    pieces = [*map(code.encode_inner, parity), *blocks]
    return sum(piece << code.symbol_bits * j for j, piece in enumerate(pieces)), message


def bad_ciphertexts(name: str, good: bytes) -> list[bytes]:
    """Changes to each part, to u's padding, and to so many symbols that decoding fails or not."""
    p, draw = SETS[name], Random(name)
    u, v, salt = p.split(good)
    errors = [with_symbol_errors(p.code, bytes(p.code.k), count, draw)
              for count in (1, p.code.delta, p.code.delta + 1)]  # fmt: skip
    return [
        *(p.join(u ^ 1 << bit, v, salt) for bit in (0, p.n - 1, p.n, 8 * p.vector_bytes - 1)),
        *(p.join(u, v ^ error, salt) for error in (1 << p.code.bits - 1, *errors)),
        p.join(u, v, bytes([salt[0] ^ 1]) + salt[1:]),
        bytes(len(good)),
    ]


class Replay:
    """Stands for the model's XOF, with chosen bytes."""

    def __init__(self, data: bytes) -> None:
        self.data, self.used = data, 0

    def number(self, count: int) -> int:
        self.used += count
        assert self.used <= len(self.data)
        return int.from_bytes(self.data[self.used - count : self.used], "little")


def awkward_key_stream(p, draw: Random) -> bytes:
    """Candidates on both sides of the limit, at both ends, and repeated, then random ones."""
    limit = 2**24 // p.n * p.n
    edges = [limit, limit - 1, 2**24 - 1, p.n - 1, 5, 5 + 3 * p.n, 6]
    again = [draw.randrange(limit) for _ in range(p.key_weight)]
    # The limit is 0 modulo n, so 0 itself comes only in the second list.
    candidates = [*edges, *again, 0, p.n, *edges, *again[::-1]]
    return b"".join(c.to_bytes(3, "little") for c in candidates) + draw.randbytes(3 * p.key_weight)


def awkward_noise_stream(p, draw: Random) -> bytes:
    """Three lists: all at the top, all among the first few positions, and random."""
    low = [draw.randrange(2**32 * p.noise_weight // p.n) for _ in range(p.noise_weight)]
    near = b"".join(number.to_bytes(4, "little") for number in low)
    return b"\xff" * 4 * p.noise_weight + near + draw.randbytes(4 * p.noise_weight)
