"""The verifier of an identification: the C library's, in this process."""

import ctypes
import hashlib
import os
from collections.abc import Callable
from ctypes import c_char_p, c_int, c_size_t, c_uint, c_uint16, c_uint32, c_void_p
from typing import Any

from coset import _library
from coset._errors import InputError, TargetError
from coset._keys import PublicKey

MOST_GROUPS = 255  # a request has one byte for them

_ALIGNMENT = 64
_ERROR_ENCODING = -3
_ERROR_RANDOM = -5
_Transfer = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t)


class _Stream(ctypes.Structure):
    _fields_ = (("transfer", _Transfer), ("user", c_void_p))


class _Context(ctypes.Structure):
    _fields_ = (
        ("backend", c_void_p),
        ("workspace", c_void_p),
        ("workspace_bytes", c_size_t),
        ("random", _Stream),
        ("observer", c_void_p * 2),
    )


def _function(name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *arguments)((f"coset_{name}", _library.load()))


def _source(read: Callable[[int], bytes]) -> _Stream:
    def transfer(_user: int, out: int, count: int) -> int:
        data = read(count)
        ctypes.memmove(out, data, len(data))
        return count - len(data)

    return _Stream(_Transfer(transfer))


class Verifier:
    """Takes the prover's output as it grows. A seed fixes the challenges, so it is for tests."""

    def __init__(self, public_key: PublicKey, groups: int, seed: bytes | None = None) -> None:
        name = public_key.scheme
        scheme = _function("scheme_by_name", c_void_p, c_char_p)(name.name.encode())
        self._rounds: int = _function("identify_rounds", c_uint, c_void_p)(scheme)
        if self._rounds == 0:
            raise InputError(f"{name} has no identification; use a key of Stern or AGS")
        most = min(self._rounds, MOST_GROUPS)
        if groups not in range(1, most + 1):
            raise InputError(f"{name} cannot run in {groups} groups; choose from 1 to {most}")
        self.most_prover_bytes: int = _function("identify_most_bytes", c_uint32, c_void_p, c_uint)(
            scheme, groups
        )
        self.prover_bytes = 0
        self.challenge_bytes = 0
        self._seed = seed
        self._has_failed = False

        size = _function("verifier_bytes", c_uint32, c_void_p, c_uint)(scheme, groups)
        self._memory = ctypes.create_string_buffer(size + _ALIGNMENT)
        self._state = -(-ctypes.addressof(self._memory) // _ALIGNMENT) * _ALIGNMENT
        self._context = _Context(random=_source(self._draw))
        start = _function(
            "verifier_start", c_int, *[c_void_p] * 2, c_size_t, c_void_p, c_char_p, c_size_t, c_uint
        )
        key = bytes(public_key)
        context = ctypes.addressof(self._context)
        status = start(context, self._state, size, scheme, key, len(key), groups)
        if status == _ERROR_ENCODING:
            raise InputError(f"the public key of {name} has padding bits set; get an intact copy")
        self._has_failed = status != 0

    @property
    def exchanged_bytes(self) -> int:
        return self.prover_bytes + self.challenge_bytes

    def challenge(self, output: bytes) -> bytes:
        """The next challenge. Once the prover has failed it gets zeros, which let it finish."""
        return self._step(output) or bytes(ctypes.sizeof(c_uint16) * self._rounds)

    def accepts(self, output: bytes) -> bool:
        """Takes the last message."""
        self._step(output)
        has_accepted = _function("verifier_has_accepted", c_int, c_void_p)
        return not self._has_failed and bool(has_accepted(self._state))

    def _draw(self, count: int) -> bytes:
        if self._seed is None:
            return os.urandom(count)
        turn = self.challenge_bytes.to_bytes(4, "little")
        return hashlib.shake_256(b"coset verifier" + self._seed + turn).digest(count)

    def _step(self, output: bytes) -> bytes:
        written = bytearray()

        def read(count: int) -> bytes:
            data = output[self.prover_bytes : self.prover_bytes + count]
            self.prover_bytes += len(data)
            return data

        def write(_user: int, data: int, count: int) -> int:
            written.extend(ctypes.string_at(data, count))
            return 0

        if not self._has_failed:
            streams = _source(read), _Stream(_Transfer(write))
            step = _function("verifier_step", c_int, *[c_void_p] * 3)
            status = step(self._state, *map(ctypes.addressof, streams))
            if status == _ERROR_RANDOM:
                raise TargetError("the system gave no random bytes for a challenge; try again")
            self._has_failed = status != 0 or self.prover_bytes != len(output)
        self.prover_bytes = len(output)
        self.challenge_bytes += len(written)
        return bytes(written)
