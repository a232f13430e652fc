"""The SoC in Verilator, as a target or as a board on a pseudo-terminal."""

import os
import select
import tty
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from coset._errors import InputError
from coset._protocol import Operation, Request
from coset._targets.frames import END
from coset._targets.link import Link, Progress, Timing, Transport

DEFAULT_PROFILE = "kem"

# A simulator loses no bytes and reports its own failures, so only an endless loop times out.
TIMING = Timing(retry=600, first_contact=600, patience=600)

_POLL_SECONDS = 0.02
_READ_BYTES = 4096


def start_simulator(
    profile: str | None, cycle_limit: int | None, waveform: str | os.PathLike[str] | None
) -> Transport:
    from coset._soc.simulator import Simulator

    if cycle_limit is not None and not 0 < cycle_limit < 1 << 63:
        raise InputError(f"{cycle_limit} is no cycle limit; give a positive 63-bit number")
    return Simulator(
        profile or DEFAULT_PROFILE,
        cycle_limit=cycle_limit,
        waveform=None if waveform is None else Path(waveform),
    )


def open_simulator(
    name: str,
    profile: str | None,
    cycle_limit: int | None,
    waveform: str | os.PathLike[str] | None,
    progress: Progress | None,
) -> Link:
    if progress:
        progress("starting the simulator, which is built on first use")
    return Link(name, start_simulator(profile, cycle_limit, waveform), TIMING, progress)


def serve_on_terminal(device: Transport, announce: Callable[[str], object]) -> NoReturn:
    """Joins a device to a new pseudo-terminal, whose path is announced once the device is up."""
    Link("the simulated board", device, TIMING).exchange(Request(Operation.INFO))
    # Holding the port's end open keeps the terminal alive between clients.
    ours, port = os.openpty()
    try:
        tty.setraw(port)
        os.set_blocking(ours, False)
        announce(os.ttyname(port))
        hosts_turn = True
        while True:
            # Wait on whichever side speaks next, and only glance at the other.
            if select.select([ours], [], [], _POLL_SECONDS if hosts_turn else 0)[0]:
                request = os.read(ours, _READ_BYTES)
                device.write(request)
                hosts_turn = not request.endswith(END)
            if answer := device.read(0 if hosts_turn else _POLL_SECONDS):
                hosts_turn = answer.endswith(END)
                with suppress(BlockingIOError):  # like a wire, it drops what nobody reads
                    os.write(ours, answer)
    finally:
        os.close(ours)
        os.close(port)
