"""Builds and calls sw/study/rank: DRANKULA with the paper's decoder."""

import ctypes
import functools
from pathlib import Path

from coset import _library
from coset._bench.fields_driver import compiler
from coset._build import cached_build
from coset._errors import TargetError
from coset._keys import Ciphertext, SecretKey
from coset._paths import source_root
from coset._tools import run_tool


@functools.cache
def study_library() -> ctypes.CDLL:
    files = sorted((source_root() / "sw/study/rank").glob("*.[ch]"))
    command: list[str | Path] = [*compiler(), "-std=c11", "-O2", "-shared", "-fPIC"]
    command += ["-fno-semantic-interposition", *_library.include_flags()]
    command += [*(path for path in files if path.suffix == ".c"), _library.build()]

    def compile_into(folder: Path) -> None:
        run_tool([*command, "-o", folder / "study.so"], log=folder / "build.log")

    watched = [*files, *_library.headers()]
    folder = cached_build("bench/drankula", watched, compile_into, settings=command)
    library = ctypes.CDLL(str(folder / "study.so"))
    library.study_paper_kem.restype = ctypes.c_void_p
    library.study_time_paper_kem.restype = ctypes.c_uint64
    return library


def paper_decap(
    key: SecretKey, ciphertext: Ciphertext, backend: str, *, padded: bool
) -> tuple[bytes, int]:
    """The shared secret, and the ticks that it took with the key loaded."""
    secret = ctypes.create_string_buffer(key.scheme.shared_secret_bytes)
    ticks = study_library().study_time_paper_kem(
        key.scheme.name.encode(), backend.encode(), padded, bytes(key), bytes(ciphertext), secret
    )
    if not ticks:
        raise TargetError(f"the paper's decoder did not run on {backend}; try `coset doctor`")
    return secret.raw, ticks
