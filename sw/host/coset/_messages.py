"""The digest of a message, which is what schemes sign."""

import hashlib
from typing import BinaryIO

DIGEST_BYTES = 64
_CHUNK_BYTES = 1 << 20

Message = bytes | bytearray | memoryview | BinaryIO


def digest_of(message: Message) -> bytes:
    """A file is read from where it stands to its end, in constant memory."""
    shake = hashlib.shake_256()
    if isinstance(message, bytes | bytearray | memoryview):
        shake.update(message)
    elif hasattr(message, "read"):
        while (chunk := message.read(_CHUNK_BYTES)) != b"":
            shake.update(chunk)
    else:
        raise TypeError(f"expected bytes or a binary file, not {type(message).__name__}")
    return shake.digest(DIGEST_BYTES)
