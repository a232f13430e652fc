"""The host target: the service in this process, through sw/service/native/in_process.c."""

import ctypes
import weakref
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_void_p

from coset import _library
from coset._errors import TargetError
from coset._protocol import Request

_REPLY_BYTES = 4096
_Read = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t)


class _Streams(ctypes.Structure):
    _fields_ = (
        ("input", c_char_p),
        ("input_bytes", c_size_t),
        ("output", c_void_p),
        ("output_bytes", c_size_t),
        ("random", _Read),
        ("random_user", c_void_p),
    )


class InProcess:
    def __init__(self) -> None:
        library = _library.load()
        open_service = ctypes.CFUNCTYPE(c_void_p)(("coset_service_open", library))
        close_service = ctypes.CFUNCTYPE(None, c_void_p)(("coset_service_close", library))
        self._handle = ctypes.CFUNCTYPE(
            c_size_t, c_void_p, c_char_p, c_size_t, POINTER(_Streams), c_void_p, c_size_t
        )(("coset_service_handle", library))
        self._service = open_service()
        if not self._service:
            raise TargetError("there is no memory for the host's workspace; free some")
        self._release = weakref.finalize(self, close_service, self._service)

    def exchange(self, request: Request) -> tuple[bytes, bytes]:
        raised: list[BaseException] = []

        def draw(_user: int, out: int, count: int) -> int:
            try:
                ctypes.memmove(out, request.draw(count), count)
            except BaseException as error:  # ctypes would print it and go on
                raised.append(error)
            return len(raised)

        output = ctypes.create_string_buffer(request.output_bytes)
        reply = ctypes.create_string_buffer(_REPLY_BYTES)
        streams = _Streams(
            request.input, len(request.input), ctypes.addressof(output), len(output), _Read(draw)
        )
        encoded = request.encode()
        length = self._handle(self._service, encoded, len(encoded), streams, reply, len(reply))
        written = output.raw[: len(output) - streams.output_bytes]
        ctypes.memset(output, 0, len(output))
        if raised:
            raise raised[0]
        return reply.raw[:length], written

    def close(self) -> None:
        self._release()
