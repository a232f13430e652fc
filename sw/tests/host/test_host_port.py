"""The serial target and `coset device`, against the service on a pseudo-terminal."""

import os
import select
import signal
import subprocess
import threading
from contextlib import closing, suppress
from pathlib import Path

import pytest
from command_support import COMMAND, command, succeed
from native_device import TOY, Board, Fault, PipeDevice, device_on_port, terminal_pair

import coset
from coset._targets import serial_port
from coset._targets.frames import Frame, FrameReader, Type
from coset._targets.simulated import serve_on_terminal

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def on():
    with device_on_port() as port:
        yield "--on", port


def test_a_key_is_generated_used_and_wiped_in_a_slot(on):
    keygen = ("keygen", TOY, "--allow-broken", "--slot", 2, *on)
    succeed(*keygen, "--public", "pk")
    assert [path.name for path in Path().iterdir()] == ["pk"]
    assert succeed("device", "info", *on)["slots"] == [None, None, TOY, None]
    command(*keygen, "--public", "other").assert_refused(2, "holds a key", "--force")

    decap = ("decap", "--slot", 2, "--ciphertext", "ct", *on)
    for _ in range(3):
        sent = succeed("encap", "--public", "pk", "--ciphertext", "ct")
        assert succeed(*decap)["shared_secret"] == sent["shared_secret"]
    assert succeed("device", "wipe", "--slot", 2, *on)["wiped"] == [2]
    command(*decap).assert_refused(2, "slot 2", "empty")


def test_a_loaded_key_gives_its_public_key(on):
    load = ("device", "load", "--slot", 1, "--secret", SAMPLES / "toy.sk", *on)
    assert succeed(*load)["key_load_cycles"] > 0
    command(*load).assert_refused(2, "--force")
    succeed(*load, "--force")
    assert f"Slot 1:    {TOY}" in command("device", "info", "--slot", 1, "--public", "pk", *on).out
    assert Path("pk").read_bytes() == (SAMPLES / "toy.pk").read_bytes()
    assert succeed("device", "wipe", *on)["wiped"] == [0, 1, 2, 3]
    command("device", "info", "--slot", 1, "--public", "again", *on).assert_refused(2, "empty")


def test_a_slot_takes_no_seed_and_there_are_four(on):
    keygen = ("keygen", TOY, "--allow-broken", "--public", "pk", *on)
    command(*keygen, "--slot", 0, "--seed", "11" * 32).assert_refused(2, "--seed")
    command(*keygen, "--slot", 4).assert_refused(2, "0 to 3")


def test_known_answers_hold_over_a_port(on):
    assert succeed("kat", TOY, "--check", SAMPLES / "toy.rsp", *on, "--baud", 115200)["valid"]


def test_a_port_is_locked_while_in_use(on):
    with coset.connect(on[1]) as holder:
        command("device", "info", *on).assert_refused(3, "in use")
        assert holder.info()
    succeed("device", "info", *on)


def test_a_missing_port_has_its_message(tmp_path):
    command("device", "info", "--on", tmp_path / "tty").assert_refused(3, "there is no port")


def test_a_file_is_no_port_and_is_left_alone():
    Path("notes").write_text("precious")
    command("device", "info", "--on", "notes").assert_refused(3, "serial port")
    assert Path("notes").read_text() == "precious"


def test_a_silent_device_has_its_message(monkeypatch):
    monkeypatch.setattr(serial_port, "_FIRST_CONTACT_SECONDS", 1)
    with terminal_pair() as (_, port):
        command("device", "info", "--on", port).assert_refused(3, "did not answer")


def test_firmware_of_another_version_has_its_message():
    later = '#include "frame.h"\n#undef LINK_VERSION\n#define LINK_VERSION 2\n'
    with device_on_port(Fault("version-2", "frame.c", '#include "frame.h"\n', later)) as port:
        command("device", "info", "--on", port).assert_refused(3, "protocol version 2")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_an_interrupt_cancels_the_job_and_leaves_no_file(stop):
    keygen = [*COMMAND, "keygen", "mceliece348864", "--public", "pk", "--secret", "sk", "--on"]
    with (
        terminal_pair() as (end, port),
        closing(PipeDevice(board=Board(clock_hz=16))) as device,
        subprocess.Popen(
            [*keygen, port],
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
        ) as process,
    ):
        reader, from_host = FrameReader(), Frame(Type.REQUEST, 0, 0)
        while from_host.type != Type.CANCEL:
            assert select.select([end], [], [], 30)[0], "the host never cancelled"
            for from_host in reader.feed(os.read(end, 4096)):
                if from_host.sequence == 3:
                    process.send_signal(stop)
                else:
                    device.write(from_host.encode())
                    os.write(end, device.read(30))
        assert process.wait(30) == 128 + stop
        assert process.stderr.read().count("\n") == 1
    assert not list(Path().iterdir())


def test_the_bridge_serves_one_client_after_another_and_its_end_is_noticed():
    device, ports, announced = PipeDevice(), [], threading.Event()
    unplugged = threading.Event()

    class Unpluggable:
        write, close = device.write, device.close

        def read(self, timeout):
            if unplugged.is_set():
                raise coset.TargetError("the simulator died")
            return device.read(timeout)

    def bridge():
        with suppress(coset.TargetError), closing(device):
            serve_on_terminal(Unpluggable(), lambda port: (ports.append(port), announced.set()))

    thread = threading.Thread(target=bridge, daemon=True)
    thread.start()
    assert announced.wait(30)
    succeed("device", "load", "--secret", SAMPLES / "toy.sk", "--on", ports[0])
    with coset.connect(ports[0]) as target:
        assert target.public_key(0) == coset.PublicKey.read(SAMPLES / "toy.pk")
        unplugged.set()
        thread.join(30)
        with pytest.raises(coset.TargetError, match="disconnected"):
            target.info()
