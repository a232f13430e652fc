"""Commands with little memory or disk, interrupted, or run at once."""

import os
import resource
import signal
import subprocess
import time
from functools import partial
from pathlib import Path

import pytest

from testkit.command import COMMAND, separately, succeed

MIB = 1 << 20


def limited(kind, most):
    return {"preexec_fn": partial(resource.setrlimit, kind, (most, most))}


def sparse(name, size):
    with Path(name).open("wb") as file:
        file.truncate(size)


def names():
    return sorted(path.name for path in Path().iterdir())


@pytest.fixture(autouse=True)
def with_keys(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for scheme, name in (("mceliece-toy", "kem"), ("cfs-toy", "signer")):
        succeed("keygen", scheme, "--allow-broken", "--public", f"{name}.pk", "--secret", name)


@pytest.mark.parametrize(
    "line",
    [
        "encrypt --public huge kem.pk out --scheme mceliece8192128",
        "decrypt --secret huge kem.pk out",
        "sign --secret huge --message kem.pk --signature out --scheme cfs-toy",
        "verify --public huge --message kem.pk --signature kem.pk --scheme cfs-20-8-10-3",
        "verify --public signer.pk --message kem.pk --signature huge --scheme cfs-toy",
    ],
)
def test_a_huge_file_in_a_small_ones_place_is_refused(line):
    sparse("huge", 10_000 * MIB)
    separately(*line.split(), **limited(resource.RLIMIT_AS, 200 * MIB)).assert_refused(2, "huge")


@pytest.mark.parametrize("size", [120 * MIB, pytest.param(1024 * MIB, marks=pytest.mark.long)])
def test_a_message_larger_than_the_memory_is_signed_and_encrypted(size):
    sparse("big", size)
    for line in (
        "sign --secret signer --message big --signature sig",
        "verify --public signer.pk --message big --signature sig",
        "encrypt --public kem.pk big sealed",
        "decrypt --secret kem sealed out",
    ):
        outcome = separately(*line.split(), **limited(resource.RLIMIT_DATA, 100 * MIB))
        assert outcome.status == 0, outcome.err
    assert Path("out").stat().st_size == size
    for name in ("sealed", "out"):
        Path(name).unlink()


def test_a_full_disk_keeps_the_old_output():
    sparse("big", MIB)
    succeed("encrypt", "--public", "kem.pk", "big", "sealed")
    Path("out").write_text("kept")
    before = names()
    for line, room in (
        ("encrypt --public kem.pk big out", MIB // 2),
        ("decrypt --secret kem sealed out", MIB - 1),
        ("sign --secret signer --message big --signature new", 50),
    ):
        outcome = separately(*line.split(), **limited(resource.RLIMIT_FSIZE, room))
        outcome.assert_refused(2, "cannot write", "free space")
        assert (names(), Path("out").read_text()) == (before, "kept")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_in_mid_file_leaves_no_plaintext(stop):
    sparse("big", 4 * MIB)
    succeed("encrypt", "--public", "kem.pk", "big", "sealed")
    before = names()
    line = [*COMMAND, "decrypt", "--secret", "kem", "-", "out"]
    with subprocess.Popen(line, stdin=subprocess.PIPE) as process:
        # Far more than a pipe holds, so most of it has been decrypted when this returns.
        process.stdin.write(Path("sealed").read_bytes()[: 3 * MIB])
        process.stdin.flush()
        process.send_signal(stop)
        assert process.wait(60) in (128 + stop, -signal.SIGKILL)
    assert names() == before


def test_an_interrupt_ends_a_long_job_on_the_host():
    line = "kat cfs-18-9-11-4 --count 1000 --backend portable"
    with subprocess.Popen([*COMMAND, *line.split()], stdout=subprocess.PIPE) as process:
        while "libcoset" not in Path(f"/proc/{process.pid}/maps").read_text():
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert (process.wait(120), process.stdout.read()) == (128 + signal.SIGINT, b"")


def test_two_commands_share_a_cold_build_folder(tmp_path):
    environment = {**os.environ, "COSET_BUILD": str(tmp_path / "un répertoire")}
    line = [*COMMAND, "kat", "mceliece-toy"]
    both = [
        subprocess.Popen(line, env=environment, stdout=subprocess.PIPE, text=True) for _ in "ab"
    ]
    printed = [process.communicate()[0] for process in both]
    assert printed == [separately("kat", "mceliece-toy").out] * 2
