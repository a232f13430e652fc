"""The host target: the service in this process, through sw/service/native/in_process.c."""

import ctypes
import weakref
from collections.abc import Callable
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
        ("more", _Read),
        ("more_user", c_void_p),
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
        output = ctypes.create_string_buffer(request.output_bytes)
        reply = ctypes.create_string_buffer(_REPLY_BYTES)
        unread = bytearray()

        def written() -> bytes:
            return ctypes.string_at(output, len(output) - streams.output_bytes)

        def take_turn(count: int) -> bytes:
            while len(unread) < count and request.more and (more := request.more(written())):
                unread.extend(more)
            taken, unread[:count] = bytes(unread[:count]), b""
            return taken

        def source(read: Callable[[int], bytes]) -> object:
            def serve(_user: int, out: int, count: int) -> int:
                try:
                    data = read(count)
                except BaseException as error:  # ctypes would print it and go on
                    raised.append(error)
                    return 1
                ctypes.memmove(out, data, len(data))
                return count - len(data)

            return _Read(serve)

        streams = _Streams(
            request.input,
            len(request.input),
            ctypes.addressof(output),
            len(output),
            random=source(request.draw),
            more=source(take_turn),
        )
        encoded = request.encode()
        length = self._handle(self._service, encoded, len(encoded), streams, reply, len(reply))
        result = written()
        ctypes.memset(output, 0, len(output))
        if raised:
            raise raised[0]
        return reply.raw[:length], result

    def close(self) -> None:
        self._release()
