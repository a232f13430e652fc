"""What the tests of DAGS share."""

from functools import cache
from random import Random

from lib_binding import key_pair

from coset_model.dags import CODES, SETS, Dags

TOY = "dags-toy"


def error_of_weight(code: Dags, weight: int, draw: Random) -> int:
    places = draw.sample(range(code.n), weight)
    return sum(draw.randrange(1, code.base.size) << code.base.m * j for j in places)


@cache
def correctable_words(name: str) -> list[tuple[int, int]]:
    """Words with their errors: every weight to the radius, on zero and on another codeword."""
    code, draw = CODES[name], Random(name)
    codewords = 0, code.encode(key_pair(name)[0], draw.getrandbits(code.message_bits))
    errors = [error_of_weight(code, weight, draw) for weight in range(code.w + 1)]
    # Whole blocks of equal symbols make the first s - 1 syndromes zero, so the recurrence jumps.
    burst = code.pack([1] * (code.w - code.w % code.s))
    errors += [burst, burst << code.word_bits - burst.bit_length() - (code.base.m - 1)]
    return [(codeword ^ error, error) for error in errors for codeword in codewords]


def ciphertext_cases(name: str, public_key: bytes, secret_key: bytes) -> list[tuple[bytes, bytes]]:
    """A good ciphertext and seven bad ones, each with the secret that the model derives."""
    code, model, draw = CODES[name], SETS[name], Random(name)
    good, secret = model.encap(public_key, draw.randbytes)
    codeword = code.encode(public_key, draw.getrandbits(code.message_bits))
    word = int.from_bytes(good, "little")
    words = [word ^ 1, 0, word ^ 1 << code.word_bits - 1, draw.getrandbits(code.word_bits)]
    words += [codeword ^ error_of_weight(code, code.w + more, draw) for more in (-1, 0, 1)]
    bad = [word.to_bytes(len(good), "little") for word in words]
    return [(good, secret), *((word, model.rejection_key(secret_key, word)) for word in bad)]
