"""Slips of the hand, broken streams, races and interrupts lose nothing and mislead nobody."""

import fcntl
import os
import signal
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil
import pytest

import coset
from coset import _identify
from coset._base import output_files
from coset._toolchain.tools import run_tool
from testkit.command import COMMAND, command, succeed

SIGN = "sign", "--secret", "signer", "--message", "letter", "--signature"
VERIFY = "verify", "--public", "signer.pk", "--message", "letter", "--signature", "signed"
ENCAP = "encap", "--public", "kem.pk", "--ciphertext"
ENCRYPT = "encrypt", "--public", "kem.pk"


@pytest.fixture(autouse=True)
def with_keys(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    for name, scheme in (("kem", "mceliece-toy"), ("signer", "stern-toy")):
        succeed("keygen", scheme, "--allow-broken", "--public", f"{name}.pk", "--secret", name)
    Path("letter").write_text("Meet at noon.\n")  # as long as the toy's ciphertext
    succeed(*SIGN, "signed")


def in_shell(*arguments, redirection):
    line = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, *arguments]
    done = subprocess.run(line, capture_output=True, text=True, check=False)
    return done.returncode, done.stderr


def signature_size():
    return coset.scheme("stern-toy").signature_bytes


@pytest.mark.parametrize(
    ("line", "content"),
    [
        (ENCAP, lambda: b"Meet at noon.\n"),
        ((*ENCAP[:-1], "--raw", ENCAP[-1]), lambda: b"ab" * 32),
        (SIGN, lambda: Random(0).randbytes(signature_size())),
        ((*SIGN[:-1], "--raw", SIGN[-1]), lambda: b"x" * signature_size()),
        ((*ENCRYPT, "letter"), lambda: bytes(coset.SecretKey.read("kem"))),
        ((*ENCRYPT, "letter"), lambda: bytes(coset.PublicKey.read("kem.pk")).hex().encode()),
    ],
)
def test_a_file_that_only_has_the_right_size_is_kept(line, content):
    Path("victim").write_bytes(content())
    command(*line, "victim").assert_refused(2, "would be lost")
    assert Path("victim").read_bytes() == content()


@pytest.mark.parametrize("line", [ENCAP, SIGN])
def test_a_bare_output_replaces_its_like(line):
    succeed(*line, "bare", "--raw")
    first = Path("bare").read_bytes()
    succeed(*line, "bare", "--raw")
    assert Path("bare").read_bytes() != first


@pytest.mark.parametrize(("name", "cause"), [("-", "standard output"), ("new/", "folder")])
@pytest.mark.parametrize("line", [ENCAP, SIGN, (*ENCRYPT, "letter")])
def test_an_output_must_name_a_file(line, name, cause):
    command(*line, name).assert_refused(2, cause)
    assert not Path(name).exists()


def test_an_input_that_fails_is_named():
    command(*ENCRYPT, "/proc/self/mem", "out").assert_refused(2, "cannot read /proc/self/mem")


@pytest.mark.parametrize(
    ("line", "redirection", "cause"),
    [
        ((*ENCRYPT, "-", "letter"), "<letter", "is an input"),
        ((*ENCRYPT, "-", "out"), "<&-", "standard input is closed"),
        ((*ENCAP, "out"), ">/dev/full", "cannot write the results"),
        (("list",), ">/dev/full", "cannot write the results"),
        (("--version",), ">/dev/full", "cannot write the results"),
    ],
)
def test_a_bad_standard_stream_is_refused(line, redirection, cause):
    status, printed = in_shell(*line, redirection=redirection)
    assert (status, cause in printed.splitlines()[-1]) == (2, True), printed
    assert (Path("letter").read_text(), Path("out").exists()) == ("Meet at noon.\n", False)


def test_lost_remarks_change_no_verdict():
    assert in_shell(*VERIFY, redirection="2>/dev/full")[0] == 0


@pytest.mark.parametrize("line", ["list", "--help"])
def test_a_reader_that_has_gone_ends_the_command_quietly(line):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, line], stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (128 + signal.SIGPIPE, b"")


def interrupt():
    signal.raise_signal(signal.SIGINT)


def test_an_interrupt_in_a_callback_is_no_verdict(monkeypatch):
    monkeypatch.setattr(_identify.Verifier, "_draw", lambda _, n: interrupt() or os.urandom(n))
    outcome = command("identify", "--public", "signer.pk", "--secret", "signer")
    outcome.assert_refused(128 + signal.SIGINT, "interrupted")


def test_nothing_comes_between_the_two_files_of_a_key_pair(monkeypatch):
    publish, folder = output_files._publish, os.open(".", os.O_RDONLY)

    def publish_amid_trouble(*arguments):
        with pytest.raises(BlockingIOError):
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        publish(*arguments)
        interrupt()

    monkeypatch.setattr(output_files, "_publish", publish_amid_trouble)
    line = "keygen stern-toy --allow-broken --public new.pk --secret new"
    assert command(*line.split()).status == 128 + signal.SIGINT
    os.close(folder)
    assert succeed("identify", "--public", "new.pk", "--secret", "new")["valid"]


def test_an_interrupted_tool_leaves_no_child_behind():
    def interrupt_once_started():
        while not Path("pid").exists():
            time.sleep(0.01)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    threading.Thread(target=interrupt_once_started).start()
    with pytest.raises(KeyboardInterrupt):
        run_tool(["sh", "-c", "sleep 100 & echo $! > draft; mv draft pid; wait"])
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(Path("pid").read_text()))
        psutil.wait_procs([child], timeout=5)
        assert child.status() == psutil.STATUS_ZOMBIE


def test_an_interrupt_as_a_tool_starts_stops_it(monkeypatch):
    start, started = subprocess.Popen, []

    def start_and_interrupt(*arguments, **options):
        started.append(start(*arguments, **options))
        interrupt()
        return started[0]

    monkeypatch.setattr(subprocess, "Popen", start_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        run_tool(["sleep", "10"])
    assert started[0].poll() == -signal.SIGKILL
