"""DRANKULA's sizes and formats, and what its calls do with bad input."""

import io
from pathlib import Path
from random import Random

import pytest
from lib_binding import (
    Buffer,
    Kem,
    Operation,
    Status,
    each_backend,
    key_pair,
    observer,
    sink,
    source,
)
from rank_support import TOY

import coset

SAMPLES = Path(__file__).parent / "samples"
SAMPLE_SECRET = "24ec531941efc89020f734fb03aba33567746f8a29b4c31106099d978bcc744a"


@pytest.mark.parametrize(
    ("name", "public_key", "ciphertext"),
    [("drankula-128", 7936, 504), ("drankula-192", 15120, 852), ("drankula-256", 27648, 1152)],
)
def test_sizes_are_the_papers(name: str, public_key: int, ciphertext: int) -> None:
    scheme = coset.scheme(name)
    assert (scheme.public_key_bytes, scheme.ciphertext_bytes) == (public_key, ciphertext)
    assert scheme.status == "broken"
    with coset.connect() as host, pytest.raises(coset.InputError, match="broken"):
        host.keygen(name)


def test_stored_files_are_still_read_and_still_made() -> None:
    public_key = coset.PublicKey.read(SAMPLES / "toy.pk")
    secret_key = coset.SecretKey.read(SAMPLES / "toy.sk")
    ciphertext = coset.Ciphertext.read(SAMPLES / "toy.ct")
    with coset.connect() as host:
        assert host.decap(secret_key, ciphertext).shared_secret.hex() == SAMPLE_SECRET
        pair = host.keygen(TOY, seed=bytes(range(32)), allow_broken=True)
        assert (pair.public_key, pair.secret_key) == (public_key, secret_key)
        assert host.encap(public_key, seed=bytes(range(32))).ciphertext == ciphertext


@pytest.mark.parametrize("excess", [-1, 1])
def test_wrong_sizes_are_refused(excess: int) -> None:
    kem, scheme = Kem(TOY), coset.scheme(TOY)
    for kind, size in (
        (coset.PublicKey, scheme.public_key_bytes),
        (coset.SecretKey, scheme.secret_key_bytes),
        (coset.Ciphertext, scheme.ciphertext_bytes),
    ):
        with pytest.raises(coset.InputError, match=str(size)):
            kind(TOY, bytes(size + excess))
    key, secret = kem.load(key_pair(TOY)[1]), Buffer(32)
    ciphertext = Buffer(scheme.ciphertext_bytes + excess)
    status = kem.call("decap", kem.context(Operation.DECAP), key.pointer, ciphertext, secret)
    assert (status, secret.is_clear()) == (Status.LENGTH, True)


@pytest.mark.parametrize("missing", [0, 1])
def test_a_streamed_key_gives_the_same_or_fails_cleanly(missing: int) -> None:
    kem, public_key = Kem(TOY), key_pair(TOY)[0]
    stream = source(io.BytesIO(public_key[: len(public_key) - missing]).read)
    outputs = Buffer(kem.info.ciphertext_bytes), Buffer(32)
    context = kem.context(Operation.ENCAP, Random(0).randbytes)
    status = kem.call("encap_stream", context, kem.scheme, stream, *outputs)
    if missing:
        assert status == Status.STREAM
        assert all(output.is_clear() for output in outputs)
    else:
        assert tuple(map(bytes, outputs)) == kem.encap(public_key, Random(0).randbytes)


@pytest.mark.parametrize("status", [Status.CANCELLED, Status.STREAM, Status.RANDOM])
def test_failed_key_generation_leaves_nothing(status: Status) -> None:
    kem = Kem(TOY)
    context = kem.context(
        Operation.KEYGEN, bytes if status == Status.RANDOM else Random(0).randbytes
    )
    context.observer = observer(lambda _: status == Status.CANCELLED)
    secret_key, refusing = Buffer(kem.info.secret_key_bytes), sink(lambda _: False)
    assert kem.call("keygen_stream", context, kem.scheme, refusing, secret_key) == status
    assert secret_key.is_clear()
    assert context.memory.is_clear()


@each_backend
def test_loading_and_decapsulation_clear_their_workspaces(backend: str) -> None:
    kem = Kem(TOY, backend=backend)
    loading, opening = kem.context(Operation.KEY_LOAD), kem.context(Operation.DECAP)
    key, ciphertext = Buffer(kem.key_bytes), Buffer(kem.info.ciphertext_bytes)
    assert kem.call("key_load", loading, kem.scheme, key, Buffer(key_pair(TOY)[1])) == Status.OK
    assert kem.call("decap", opening, key.pointer, ciphertext, Buffer(32)) == Status.OK
    assert loading.memory.is_clear()
    assert opening.memory.is_clear()
