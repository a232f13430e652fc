"""The service and its link, built for this machine and run on a pipe or a pseudo-terminal."""

import os
import select
import subprocess
import tempfile
import time
import tty
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import coset
from coset._base.paths import source_root
from coset._targets.frames import Frame, FrameReader
from coset._targets.link import Link, Timing
from coset._toolchain import library as _library
from coset._toolchain.build import cached_build
from coset._toolchain.tools import run_tool
from testkit.faults import Fault, with_fault
from testkit.library.build import PLAIN, Flavour, object_files, tainted

PROGRAMS = source_root() / "sw/tests/service"
SERVICE = source_root() / "sw/service"
TOY = "mceliece-toy"
QUICK_RETRIES = Timing(retry=0.02, first_contact=30, patience=30)
NO_RETRIES = Timing(retry=60, first_contact=60, patience=60)

_WINDOW = 8
_COMPILER = ["cc", "-std=c11", "-gdwarf-4", *_library.include_flags()]
_WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wvla", "-Werror"]
_SANITIZERS = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover"]


def _build(
    name: str, mains: list[Path], flags: list[str], flavour: Flavour, fault: Fault | None
) -> Path:
    sources = [*_library.service_sources(link=True), *mains]
    library = object_files(replace(flavour, native=True)).values()

    def recipe(folder: Path) -> None:
        compiled = with_fault(sources, fault, folder) if fault else [*sources, *_WARNINGS]
        run_tool([*_COMPILER, *flags, *compiled, *library, "-o", "program"], cwd=folder)

    folder = cached_build(
        f"tests/service/{name}{'-' + fault.name if fault else ''}",
        [*sources, *_library.headers(), *library],
        recipe,
        settings=(flags, fault),
    )
    return folder / "program"


def device_program(fault: Fault | None = None, *, chunk_bytes: int = 1024) -> Path:
    mains = [PROGRAMS / "pipe_device.c", SERVICE / "native/platform.c"]
    flags = [*(["-O0"] if fault else _SANITIZERS), f"-DLINK_CHUNK_BYTES={chunk_bytes}"]
    return _build(f"device-{chunk_bytes}", mains, flags, PLAIN, fault)


def taint_program(level: str, fault: Fault | None = None) -> Path:
    mains = [PROGRAMS / "service_taint.c"]
    return _build(f"taint{level}", mains, [level, "-DCOSET_TAINT_CHECK"], tainted("-O2"), fault)


@dataclass(frozen=True)
class Board:
    """The sizes of a device's memories."""

    fast: int = 128 << 10
    large: int = 2 << 20
    slots: int = 2 << 20
    clock_hz: int = 0
    apart: int = 0

    def command(self, program: Path, dump: str | Path = os.devnull) -> list[str | Path]:
        numbers = self.fast, self.large, self.slots, self.apart, self.clock_hz
        return [program, *map(str, numbers), dump]


ROOMY = Board()


class PipeDevice:
    """A transport to a fresh device."""

    def __init__(self, program: Path | None = None, board: Board = ROOMY) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self._dump = Path(self._folder.name) / "memory"
        self._process = subprocess.Popen(
            board.command(program or device_program(), self._dump),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )

    def write(self, data: bytes) -> None:
        assert self._process.stdin.write(data) == len(data)

    def read(self, timeout: float) -> bytes:
        if not select.select([self._process.stdout], [], [], timeout)[0]:
            return b""
        data = self._process.stdout.read(1 << 16)
        assert data, f"the device crashed with status {self._process.wait()}"
        return data

    def memory(self) -> bytes:
        """Stops the device, and gives all the memory that the service had."""
        self._process.stdin.close()
        assert self._process.wait(30) == 0
        return self._dump.read_bytes()

    def close(self) -> None:
        with self._process:
            self._process.kill()
        self._folder.cleanup()


def traces(memory: bytes, *secrets: bytes) -> list[bytes]:
    """The pieces of the secrets that are in `memory`, less those too plain to be telling."""
    pieces = {secret[at : at + _WINDOW] for secret in secrets for at in range(len(secret))}
    return [piece for piece in pieces if len(set(piece)) >= _WINDOW - 1 and piece in memory]


def target_over(
    transport, timing: Timing = NO_RETRIES, progress=None, clock=time.monotonic
) -> coset.Target:
    return coset.Target("the device", Link("the device", transport, timing, progress, clock))


@contextmanager
def terminal_pair() -> Iterator[tuple[int, str]]:
    """A pseudo-terminal: the descriptor of the device's end, and the path of the port."""
    device_end, port = os.openpty()
    try:
        tty.setraw(port)
        yield device_end, os.ttyname(port)
    finally:
        os.close(device_end)
        os.close(port)


@contextmanager
def device_on_port(fault: Fault | None = None, board: Board = ROOMY) -> Iterator[str]:
    command = board.command(device_program(fault))
    with terminal_pair() as (end, path), subprocess.Popen(command, stdin=end, stdout=end) as device:
        try:
            yield path
        finally:
            device.kill()


def answers(device, data: bytes, count: int = 1) -> list[Frame | None]:
    device.write(data)
    reader, frames = FrameReader(), []
    while len(frames) < count:
        arrived = device.read(30)
        assert arrived, "the device is silent"
        frames += reader.feed(arrived)
    return frames
