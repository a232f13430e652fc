"""The commands on the host target, as a user meets them."""

import hashlib
import os
import resource
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import coset
from testkit.command import COMMAND, command, separately, succeed
from testkit.keys import key_pair

SAMPLES = Path(__file__).parent / "samples"
TOY = "mceliece-toy"
SEED = bytes(range(32)).hex()
KEYGEN = ("keygen", TOY, "--allow-broken", "--public", "pk", "--secret", "sk")
ENCAP = ("encap", "--public", "pk", "--ciphertext", "ct")
DECAP = ("decap", "--secret", "sk", "--ciphertext", "ct")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "my clés"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def test_list_gives_names_status_and_sizes():
    schemes = {row["name"]: row for row in succeed("list")}
    assert schemes["mceliece6960119f"] == {
        "name": "mceliece6960119f",
        "kind": "kem",
        "status": "disputed",
        "public_key_bytes": 1_047_319,
        "secret_key_bytes": 13_948,
        "ciphertext_bytes": 194,
        "shared_secret_bytes": 32,
        "signature_bytes": 0,
    }
    assert set(schemes) <= set(command("list").out.split())


def test_a_round_trip_at_full_size():
    made = command("keygen", "mceliece348864f", "--public", "pk", "--secret", "sk")
    assert (made.status, made.out) == (0, "")
    assert "disputed" in made.err
    sent, got = succeed(*ENCAP), succeed(*DECAP)
    assert sent["shared_secret"] == got["shared_secret"]
    assert command(*DECAP).out == sent["shared_secret"] + "\n"
    assert (got["scheme"], got["target"]) == ("mceliece348864f", "host")
    assert min(got["cycles"], got["key_load_cycles"], got["ram_bytes"], len(got["backend"])) > 0
    assert sorted(contents()) == ["ct", "pk", "sk"]
    assert stat.S_IMODE(Path("sk").stat().st_mode) == 0o600


def test_a_seed_fixes_the_files_and_no_seed_does_not():
    succeed(*KEYGEN, "--seed", SEED.upper())
    succeed(*ENCAP, "--seed", "0x" + SEED)
    assert contents() == {name: (SAMPLES / f"toy.{name}").read_bytes() for name in contents()}
    assert succeed(*ENCAP)["shared_secret"] != succeed(*ENCAP)["shared_secret"]


def test_bare_files_need_the_scheme():
    succeed(*KEYGEN, "--raw")
    command(*ENCAP).assert_refused(2, f"--scheme {TOY}")
    sent = succeed(*ENCAP, "--scheme", TOY, "--raw")
    assert {name: len(data) for name, data in contents().items()} == {
        "pk": 1836,
        "sk": 328,
        "ct": 14,
    }
    Path("ct").write_text(Path("ct").read_bytes().hex() + "\r\n")
    assert succeed(*DECAP, "--scheme", TOY)["shared_secret"] == sent["shared_secret"]


@pytest.mark.parametrize("bare", [(), ("--scheme", TOY)], ids=["labelled", "bare"])
@pytest.mark.parametrize("change", [lambda d: d[:-1], lambda d: d + b"\0"], ids=["cut", "long"])
@pytest.mark.parametrize(("name", "size"), [("pk", 1836), ("sk", 328), ("ct", 14)])
def test_a_file_of_the_wrong_size_is_named_with_the_right_one(name, size, change, bare):
    raw = ["--raw"] if bare else []
    succeed(*KEYGEN, *raw)
    succeed(*ENCAP, *raw, *bare)
    Path(name).write_bytes(change(Path(name).read_bytes()))
    before = contents()
    refused = command(*(ENCAP if name == "pk" else DECAP), *bare)
    refused.assert_refused(2, f"coset: {name} ", f"has {size} bytes")
    assert contents() == before


def test_files_of_another_kind_or_scheme_are_refused():
    succeed(*KEYGEN)
    coset.Ciphertext("mceliece348864", bytes(96)).write("ct")
    command(*DECAP).assert_refused(2, "is for mceliece348864", "14 bytes")
    command("decap", "--secret", "pk", "--ciphertext", "ct").assert_refused(2, "holds a public key")
    command(*ENCAP, "--scheme", "mceliece348864f").assert_refused(2, f"is for {TOY}", 261120)


def test_set_padding_bits_are_bad_input():
    succeed(*KEYGEN)
    coset.Ciphertext(TOY, b"\xff" * 14).write("ct")
    command(*DECAP).assert_refused(2, "padding")


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (("keygen", TOY, "--public", "pk", "--secret", "sk"), "--allow-broken"),
        (("keygen", "McEliece34886", "--public", "pk", "--secret", "sk"), "mean mceliece348864?"),
        ((*KEYGEN, "--seed", "abcd"), "64 hex digits"),
        ((*KEYGEN, "--seed", "zz" * 32), "64 hex digits"),
        ((*KEYGEN, "--on", "sco"), "no target 'sco'"),
        ((*KEYGEN, "--on", ""), "no target"),
        ((*KEYGEN, "--baud", "9600"), "serial port"),
        ((*KEYGEN, "--cycle-limit", "5"), "use soc"),
        ((*KEYGEN, "--slot", "0"), "not allowed with"),
        ((*KEYGEN[:-2], "--slot", "0"), "keeps no slots"),
        ((*KEYGEN[:-1], "./pk"), "two outputs"),
        ((*KEYGEN[:-1], "nowhere/sk"), "cannot write nowhere/sk"),
        ((*KEYGEN[:-1], ".", "--force"), "is a folder"),
        ((*KEYGEN[:-1], "x" * 300), "cannot write"),
        ((*KEYGEN, "--for"), "unrecognized"),
        (ENCAP, "cannot read pk"),
        (("encap", "--public", ".", "--ciphertext", "ct"), "cannot read"),
        (("kat", TOY, "--count", "0"), "positive"),
        (("device", "info", "--on", "host"), "--on PORT"),
        (("device",), "ACTION"),
        (("frobnicate",), "invalid choice"),
    ],
)
def test_bad_usage_gets_one_line_and_leaves_nothing(arguments, phrase):
    command(*arguments).assert_refused(2, phrase)
    assert contents() == {}


def test_keygen_overwrites_only_with_force():
    Path("sk").write_text("precious")
    command(*KEYGEN).assert_refused(2, "sk already exists", "--force")
    assert contents() == {"sk": b"precious"}
    succeed(*KEYGEN, "--force")
    assert stat.S_IMODE(Path("sk").stat().st_mode) == 0o600


@pytest.mark.parametrize("raw", [(), ("--raw",)], ids=["labelled", "bare"])
@pytest.mark.parametrize("victim", ["pk", "sk"])
def test_encap_does_not_overwrite_a_key(victim, raw):
    succeed(*KEYGEN, *raw)
    before = contents()
    command(*ENCAP[:-1], victim, "--scheme", TOY).assert_refused(2, "would be lost")
    assert contents() == before


def test_a_bare_ciphertext_of_a_keys_size_is_replaced_but_not_the_key():
    pair, other = key_pair("mceliece6688128pcf", 0), key_pair("dags-5", 0)
    assert pair.public_key.scheme.ciphertext_bytes == len(bytes(other.secret_key))
    pair.public_key.write("pk")
    line = (*ENCAP[:-1], "bare", "--raw")
    succeed(*line, "--seed", "01" * 32)
    first = Path("bare").read_bytes()
    succeed(*line, "--seed", "02" * 32)
    assert Path("bare").read_bytes() != first
    Path("bare").write_bytes(bytes(other.secret_key))
    command(*line).assert_refused(2, "may be a bare key")


def test_encap_does_not_overwrite_a_hex_key():
    succeed(*KEYGEN)
    Path("hex").write_text(bytes(coset.SecretKey.read("sk")).hex())
    command(*ENCAP[:-1], "hex").assert_refused(2, "would be lost")


def test_a_ciphertext_never_shares_a_stream_with_its_secret():
    succeed(*KEYGEN)
    separately(*ENCAP[:-1], "/dev/stdout", "--raw").assert_refused(2, "results are printed")


def test_no_ciphertext_appears_if_its_secret_cannot_be_printed():
    succeed(*KEYGEN)
    with Path("/dev/full").open("w") as full:
        assert subprocess.run([*COMMAND, *ENCAP], stdout=full, check=False).returncode != 0
    assert set(contents()) == {"pk", "sk"}


@pytest.mark.parametrize("closed", [1, 2])
def test_a_closed_stream_is_no_failure(closed):
    assert separately(*KEYGEN, preexec_fn=lambda: os.close(closed)).status == 0


def test_kat_check_wants_as_many_records_as_it_is_told():
    Path("rsp").write_text(command("kat", TOY, "--count", 2).out)
    command("kat", TOY, "--check", "rsp", "--count", 3).assert_refused(2, "has 2 records, not 3")


def test_links_and_pipes_are_written_through_and_not_replaced():
    succeed(*KEYGEN)
    Path("ct").symlink_to("real")
    succeed(*ENCAP)
    assert Path("ct").is_symlink() and coset.Ciphertext.read("real")
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    succeed(*ENCAP[:-1], "pipe", "--raw")
    assert len(os.read(reader, 100)) == 14
    os.close(reader)


def test_a_full_disk_loses_neither_old_key():
    succeed(*KEYGEN)
    before = contents()

    def allow_only_the_secret_key():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    outcome = separately(*KEYGEN, "--force", preexec_fn=allow_only_the_secret_key)
    outcome.assert_refused(2, "cannot write pk")
    assert contents() == before


def test_kat_writes_nists_record():
    header, record, rest = command("kat", "mceliece348864").out.split("\n\n")
    assert (header, rest) == ("# mceliece348864", "")
    digest = "6f0f50626df15ce403c0c1d5f91648245282afebcac90e5db3595ce9b20b1817"
    assert hashlib.sha256(f"{record}\n".encode()).hexdigest() == digest


def test_kat_writes_and_accepts_the_stored_sample():
    assert command("kat", TOY, "--count", 2).out == (SAMPLES / "toy.rsp").read_text()
    assert succeed("kat", TOY, "--check", SAMPLES / "toy.rsp")["checked"] == 2
    assert succeed("kat", TOY, "--check", SAMPLES / "toy.rsp", "--count", 1)["checked"] == 1


@pytest.mark.parametrize("dropped", [(), ("seed", "pk")], ids=["seeded", "decapsulation only"])
@pytest.mark.parametrize("name", ["ct", "ss"])
def test_kat_check_fails_on_one_wrong_digit(name, dropped):
    lines = (SAMPLES / "toy.rsp").read_text().splitlines(keepends=True)
    text = "".join(line for line in lines if not line.startswith(dropped))
    Path("answers").write_text(text)
    assert succeed("kat", TOY, "--check", "answers")["valid"]
    at = text.rindex(f"{name} = ") + len(f"{name} = ")
    Path("answers").write_text(f"{text[:at]}{int(text[at], 16) ^ 1:X}{text[at + 1 :]}")
    command("kat", TOY, "--check", "answers").assert_refused(1, "1 of 2", "count 1")


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("", "no known answers"),
        ("count = 0\n", "incomplete"),
        (f"count = 0\nseed = {'00' * 48}\npk =\n", ".req"),
        ("count = 0\nct = 00\n", "line 2: ct has 2 hex digits"),
        ("ss = 00\n", "line 1"),
        ("x" * 100_000, "too long"),
    ],
    ids=["empty", "no values", "request", "short", "no count", "endless"],
)
def test_kat_check_never_passes_with_nothing_checked(text, phrase):
    Path("answers").write_text(text)
    command("kat", TOY, "--check", "answers").assert_refused(2, phrase)


def test_host_commands_import_nothing_heavy():
    succeed(*KEYGEN)
    script = f"from coset._cli.main import main; import sys; main({ENCAP}); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "coset._targets.in_process" in modules
    heavy = {"rich", "cryptography", "serial", "litex", "migen", "coset_soc", "coset_model"}
    assert not {*heavy, "pyasn1"}.intersection(modules)
