"""What the tests of DRANKULA share."""

import ctypes
from ctypes import POINTER, c_uint8, c_uint16, c_uint32, c_void_p
from dataclasses import astuple
from functools import cache
from random import Random

import pytest
from lib_binding import Buffer, Info, Kem, Operation, key_pair

from coset_model import rank_metric as rm
from coset_model.drankula import CODES, KEMS, Loidreau, Trapdoor, trapdoor

TOY = "drankula-toy"
# The model takes a quarter of a minute over the largest set.
each_set = pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.long] * n.endswith("256")) for n in CODES]
)


class TransformCode(ctypes.Structure):
    _fields_ = (
        ("earlier_members", c_void_p * 5),
        ("sample", ctypes.CFUNCTYPE(None, *[c_void_p] * 5)),
        ("decode", ctypes.CFUNCTYPE(ctypes.c_int, *[c_void_p] * 6)),
    )


class Parameters(ctypes.Structure):
    _fields_ = (
        ("code", POINTER(TransformCode)),
        *((name, c_uint16) for name in ("word_bits", "message_bits", "message_at", "noise_bytes")),
        ("sizes", c_uint8 * 5),
    )


class Scheme(ctypes.Structure):
    _fields_ = (("info", Info), ("family", c_void_p), ("parameters", POINTER(Parameters)))


def _scheme_of(kem: Kem) -> Scheme:
    return Scheme.from_address(kem.scheme.value)


def custom_kem(code: Loidreau, backend: str) -> Kem:
    """The library at sizes that its table does not list. Its id is 0."""
    toy = _scheme_of(Kem(TOY, backend=backend))
    sizes = code.word_bits, code.message_bits, 0, code.noise_bytes
    parameters = Parameters(toy.parameters[0].code, *sizes, astuple(code))
    row = code.message_bits // 8
    info = Info(b"custom", b"kem", b"broken", 0, (code.n - code.k) * row, 128 + code.n * row)
    info.ciphertext_bytes, info.shared_secret_bytes = code.word_bits // 8, 32
    scheme = Scheme(info, toy.family, ctypes.pointer(parameters))
    kem = Kem(ctypes.addressof(scheme), backend=backend)
    kem.keeps_alive = scheme
    return kem


def sample(kem: Kem, noise: bytes) -> int:
    buffers = [noise, bytes(kem.info.ciphertext_bytes), kem.workspace_bytes(Operation.ENCAP)]
    held = [Buffer(content) for content in buffers]
    code = _scheme_of(kem).parameters[0].code[0]
    code.sample(kem.backend, kem.scheme, *(buffer.pointer for buffer in held))
    return int.from_bytes(bytes(held[1]), "little")


def decode(kem: Kem, key: Buffer, word: int) -> int | None:
    """The error that the code's decoder finds, below the KEM transform."""
    size, context, decoded = kem.info.ciphertext_bytes, kem.context(Operation.DECAP), c_uint32()
    received, error = Buffer(word.to_bytes(size, "little")), Buffer(bytes(size))
    expanded = key.pointer.value + 128  # past the key's header and the transform's secrets
    arguments = kem.scheme, expanded, received.pointer, error.pointer, ctypes.addressof(decoded)
    assert _scheme_of(kem).parameters[0].code[0].decode(ctypes.addressof(context), *arguments) == 0
    return int.from_bytes(bytes(error), "little") if decoded.value else None


def vector_of_rank(code: Loidreau, rank: int, draw: Random) -> list[int]:
    while True:
        values, places = ([draw.getrandbits(b) for _ in range(rank)] for b in (code.m, code.n))
        if rm.binary_rank(vector := code.outer_product(values, places)) == rank:
            return vector


def hidden_error(code: Loidreau, secret_key: bytes, rank: int, draw: Random) -> int:
    """An error that has this rank in the hidden Gabidulin code."""
    key = trapdoor(code, secret_key[96:128])
    assert isinstance(key, Trapdoor)
    return rm.join(rm.times(code.field, vector_of_rank(code, rank, draw), key.unscrambler), code.m)


@cache
def correctable_words(name: str) -> list[tuple[int, int]]:
    """Words with their errors: every rank to t, and every hidden rank to the radius."""
    code, (public_key, secret_key), draw = CODES[name], key_pair(name), Random(name)
    errors = [rm.join(vector_of_rank(code, rank, draw), code.m) for rank in range(code.t + 1)]
    radius = (code.n - code.k) // 2
    errors += [hidden_error(code, secret_key, rank, draw) for rank in range(radius + 1)]
    codewords = 0, code.encode(public_key, draw.getrandbits(code.message_bits))
    return [(codeword ^ error, error) for error in errors for codeword in codewords]


def ciphertext_cases(name: str, public_key: bytes, secret_key: bytes) -> list[tuple[bytes, bytes]]:
    """A good ciphertext and six bad ones, each with the secret that the model derives."""
    code, model, draw = CODES[name], KEMS[name], Random(name)
    good, secret = model.encap(public_key, draw.randbytes)
    codeword = code.encode(public_key, draw.getrandbits(code.message_bits))
    ranks = code.t - 1, code.t, code.t + 1
    words = [int.from_bytes(good, "little") ^ 1, 0, draw.getrandbits(code.word_bits)]
    words += [codeword ^ rm.join(vector_of_rank(code, rank, draw), code.m) for rank in ranks]
    bad = [word.to_bytes(len(good), "little") for word in words]
    return [(good, secret), *((word, model.rejection_key(secret_key, word)) for word in bad)]
