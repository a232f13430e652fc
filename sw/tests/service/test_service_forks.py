"""A target under callbacks and forks: each call works or raises, and none hangs."""

import io
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest

import coset
from coset import _turns
from coset._targets import simulated
from coset._targets.harness import Harness
from testkit.service.device import ROOMY, TOY, device_on_port, device_program

SEED = bytes(range(32))
PATIENCE = 60


@pytest.fixture(autouse=True)
def _alarm():
    def fail(_number, _frame):
        pytest.fail("it hangs")

    device_program()  # builds may take any time
    coset.schemes()
    before = signal.signal(signal.SIGALRM, fail)
    signal.alarm(2 * PATIENCE)
    yield
    signal.alarm(0)
    signal.signal(signal.SIGALRM, before)


def stand_in(folder, command):
    """A program for Harness that runs a command, and then reports its counters."""
    program = folder / "simulator"
    program.write_text(f"#!/bin/sh\n{command}\necho '{{\"ended\": 1}}' >&2\n")
    program.chmod(0o755)
    return program


@pytest.fixture(params=["host", "simulated", "port"])
def on(request, tmp_path, monkeypatch):
    """The native device stands in for Verilator, under the real harness."""
    if request.param == "port":
        with device_on_port() as path:
            yield path
        return
    program = stand_in(tmp_path, " ".join(map(str, ROOMY.command(device_program()))))
    monkeypatch.setattr(simulated, "start_simulator", lambda *_, **__: Harness(program, []))
    yield "host" if request.param == "host" else "soc"


def keygen(target, **options):
    return target.keygen(TOY, allow_broken=True, **options)


def outcome(call):
    try:
        call()
    except coset.TargetError as error:
        return str(error)
    return "works"


@contextmanager
def child(*calls):
    """Gives the outcomes of the calls in a forked child, which lives until the body ends."""
    results, reporting = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(PATIENCE)
            os.write(reporting, "\n".join(map(outcome, calls)).encode() + b"\n")
            signal.pause()
        finally:
            os._exit(1)
    os.close(reporting)
    try:
        yield os.read(results, 4096).decode().splitlines()
    finally:
        os.close(results)
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


@pytest.mark.parametrize("method", ["info", "close"])
def test_a_random_source_that_calls_its_target_is_refused(on, method):
    with coset.connect(on) as target:
        with pytest.raises(coset.TargetError, match="from a callback"):
            keygen(target, random=lambda _count: getattr(target, method)())
        assert keygen(target, seed=SEED).public_key


@pytest.mark.parametrize("on", ["simulated", "port"], indirect=True)
@pytest.mark.parametrize("method", ["info", "close"])
def test_progress_that_calls_its_target_is_refused(on, method):
    seen = set()
    with coset.connect(on, progress=lambda _: seen.add(outcome(getattr(target, method)))) as target:
        assert keygen(target).public_key
    assert seen and all("from a callback" in text for text in seen)


def test_a_callback_that_waits_for_a_thread_that_waits_for_it(on, monkeypatch):
    monkeypatch.setattr(_turns, "CALLBACK_SECONDS", 0.05)
    with coset.connect(on) as target, ThreadPoolExecutor(1) as pool:
        with pytest.raises(coset.TargetError, match="callback has not returned"):
            keygen(target, random=lambda _count: pool.submit(target.info).result())
        assert pool.submit(target.info).result().slots


def test_a_file_may_call_the_target_that_uses_it(on):
    class Calling(io.BytesIO):
        def read(self, count):
            target.info()
            return super().read(count)

        def write(self, data):
            target.info()
            return super().write(data)

    with coset.connect(on) as target:
        pair, sealed, opened = keygen(target), Calling(), Calling()
        target.encrypt(pair.public_key, Calling(b"text"), sealed)
        target.decrypt(pair.secret_key, Calling(sealed.getvalue()), opened)
        signer = target.keygen("ags-toy", allow_broken=True)
        signature = target.sign(signer.secret_key, Calling(b"text")).signature
        assert target.verify(signer.public_key, opened.getvalue(), signature)


def test_a_child_forked_while_another_thread_has_the_target(on):
    inside, forked = threading.Event(), threading.Event()

    def wait_for_the_fork(_count):
        inside.set()
        forked.wait(PATIENCE)
        return SEED

    with coset.connect(on) as target, ThreadPoolExecutor(1) as pool:
        pair = pool.submit(keygen, target, random=wait_for_the_fork)
        assert inside.wait(PATIENCE)
        with child(target.info, target.close) as outcomes:
            forked.set()
            assert pair.result().public_key == keygen(target, seed=SEED).public_key
    assert "forked from" in outcomes[0] and outcomes[1] == "works"


def test_a_child_of_an_idle_target_has_a_copy_of_host_and_nothing_else(on):
    with coset.connect(on) as target:
        public_key = target.keygen_in_slot(0, TOY, allow_broken=True).public_key
        with child(lambda: target.public_key(0), target.wipe, target.close) as outcomes:
            assert target.public_key(0) == public_key
    assert all(("works" if on == "host" else "forked from") in text for text in outcomes[:2])
    assert outcomes[2] == "works"


def test_a_living_child_does_not_keep_a_port_locked():
    with device_on_port() as path:
        target = coset.connect(path)
        with child():
            target.close()
            with coset.connect(path) as again:
                assert again.info().slots


def test_a_living_child_does_not_keep_a_simulator_running(tmp_path):
    harness = Harness(stand_in(tmp_path, "cat"), [])
    with child():
        harness.close()
    assert harness.counters == {"ended": 1}


EXITING_CHILD = """
import os, sys
from coset._targets.harness import Harness

with Harness(sys.argv[1], []) as harness:
    if os.fork() == 0:
        sys.exit()
    assert os.wait()[1] == 0
assert harness.counters == {"ended": 1}
"""


def test_a_childs_exit_leaves_the_simulator_and_its_folder_to_the_parent(tmp_path):
    program = stand_in(tmp_path, "cat")
    done = subprocess.run(
        [sys.executable, "-W", "error", "-c", EXITING_CHILD, program],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        capture_output=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert list(tmp_path.iterdir()) == [program]


def test_a_child_forked_in_mid_request_can_still_be_interrupted():
    def interrupt():
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise coset.TargetError("interrupted") from None

    def fork(_count):
        with child(interrupt) as outcomes:
            assert outcomes == ["interrupted"]
        return SEED

    with coset.connect() as host:
        assert keygen(host, random=fork).public_key


def test_a_signal_in_a_request_without_callbacks_is_handled_in_its_turn():
    seen = []

    def handle(_number, _frame):
        seen.append(outcome(host.info))
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, handle)
    try:
        with coset.connect() as host:
            pair = keygen(host)
            sent = host.encap(pair.public_key)
            service = host._channel._handle
            host._channel._handle = lambda *given: (
                service(*given),
                signal.raise_signal(signal.SIGINT),
            )
            with pytest.raises(KeyboardInterrupt):
                host.decap(pair.secret_key, sent.ciphertext)
            host._channel._handle = service
            assert host.decap(pair.secret_key, sent.ciphertext).shared_secret == sent.shared_secret
    finally:
        signal.signal(signal.SIGINT, before)
    assert len(seen) == 1 and "signal handler" in seen[0]


def test_a_write_longer_than_both_pipes_arrives_whole(tmp_path):
    data, echoed = Random(1).randbytes(1 << 20), b""
    with Harness(stand_in(tmp_path, "cat"), []) as harness:
        harness.write(data)
        while len(echoed) < len(data):
            echoed += harness.read(PATIENCE)
    assert echoed == data
