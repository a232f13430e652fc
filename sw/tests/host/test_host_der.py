"""Keys in DER and PEM, and what is said of the other things that come in those forms."""

import base64
import datetime
import os
import stat
import textwrap
from pathlib import Path
from random import Random

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    PrivateFormat,
    PublicFormat,
    pkcs12,
)

import coset
from coset import _key_containers, _oids
from testkit.command import command, succeed
from testkit.der import OIDS, OLDER_OIDS, der, pem, pkcs8, pkcs8_forms, spki
from testkit.keys import SEED, key_pair
from testkit.service.device import device_on_port

SAMPLES = Path(__file__).parent / "samples"
HQC, MCELIECE = "hqc-1-v5.1", "mceliece348864f"
FILES = ("--public", "pk", "--secret", "sk")
SECRET = pkcs8(OIDS[HQC], der(0x04, SEED))
SECRET_PEM = pem("PRIVATE KEY", SECRET)
PUBLIC = spki(OIDS[HQC], Random(0).randbytes(2241))
PUBLIC_PEM = pem("PUBLIC KEY", PUBLIC)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(kind, content, scheme=None):
    Path("file").write_bytes(content.encode() if isinstance(content, str) else content)
    return kind.read("file", scheme=scheme)


def refusal(kind, content, scheme=None):
    with pytest.raises(coset.InputError) as error:
        read(kind, content, scheme)
    return str(error.value)


def written(key, format):
    key.write("file", format=format, overwrite=True)
    return Path("file").read_bytes()


def test_the_stored_samples_are_read_and_written_unchanged():
    pair = key_pair(HQC)
    for name, key in (("hqc-1.pk.pem", pair.public_key), ("hqc-1.sk.der", pair.secret_key)):
        assert type(key).read(SAMPLES / name, scheme=HQC) == key
        assert written(key, name[-3:]) == (SAMPLES / name).read_bytes()


def test_the_manual_lists_every_oid():
    assert {*OIDS.items(), *OLDER_OIDS.items()} == {(b, a) for a, b in _oids.SET_OF.items()}
    standard = {s.name for s in coset.schemes() if s._family in ("mceliece", "hqc")}
    assert set(OIDS) == {name for name in standard if not name.endswith("-toy")}


@pytest.mark.parametrize("name", OIDS)
def test_each_set_has_the_documented_bytes(name):
    scheme, oid, random = coset.scheme(name), OIDS[name], Random(name)
    public = coset.PublicKey(name, random.randbytes(scheme.public_key_bytes))
    secret = coset.SecretKey(name, random.randbytes(scheme.secret_key_bytes))
    wrapped, bare, _ = forms = pkcs8_forms(bytes(secret))
    expected = pkcs8(oid, bare if "348864" in name else wrapped)
    assert written(secret, "der") == expected
    assert written(secret, "pem") == pem("PRIVATE KEY", expected).encode()
    assert written(public, "der") == spki(oid, bytes(public))
    for each in filter(None, (oid, OLDER_OIDS.get(name))):
        named = name if scheme._family == "hqc" else None
        assert read(coset.PublicKey, spki(each, bytes(public)), named) == public
        assert [read(coset.SecretKey, pkcs8(each, form)) for form in forms] == [secret] * 3


@pytest.mark.parametrize("format", ["der", "pem"])
def test_the_commands_write_and_read_them(format):
    succeed("keygen", MCELIECE, *FILES, "--format", format, "--seed", SEED.hex())
    expected = spki(OIDS[MCELIECE], bytes(key_pair(MCELIECE).public_key))
    assert Path("pk").read_bytes() == (
        expected if format == "der" else pem("PUBLIC KEY", expected).encode()
    )
    assert stat.S_IMODE(Path("sk").stat().st_mode) == 0o600
    sent = succeed("encap", "--public", "pk", "--ciphertext", "ct")
    received = succeed("decap", "--secret", "sk", "--ciphertext", "ct")
    assert (received["scheme"], received["shared_secret"]) == (MCELIECE, sent["shared_secret"])
    written(coset.SecretKey.read("sk"), format)
    assert stat.S_IMODE(Path("file").stat().st_mode) == 0o600


def test_a_device_takes_and_gives_them():
    Path("sk").write_text(SECRET_PEM)
    with device_on_port() as port:
        fetch = ("device", "info", "--on", port, "--format", "pem", "--slot")
        succeed("device", "load", "--secret", "sk", "--on", port)
        succeed(*fetch, 0, "--public", "fetched")
        assert Path("fetched").read_bytes() == (SAMPLES / "hqc-1.pk.pem").read_bytes()
        succeed("keygen", HQC, "--public", "new", "--slot", 1, "--on", port, "--format", "der")
        succeed(*fetch, 1, "--public", "again")
        assert Path("again").read_text() == pem("PUBLIC KEY", Path("new").read_bytes())
        command(*fetch, 1).assert_refused(2, "--public")
        succeed("device", "load", "--secret", SAMPLES / "toy.sk", "--slot", 2, "--on", port)
        with pytest.MonkeyPatch.context() as patch:
            patch.delattr(coset.Target, "public_key")
            command(*fetch, 2, "--public", "none").assert_refused(2, "no published OID")


@pytest.mark.parametrize("name", ["cfs-20-8-10-3", "stern-653", "hqc-toy", "goppa-mceliece-264-4"])
def test_a_set_with_no_oid_is_refused_before_its_key_is_generated(name, monkeypatch):
    monkeypatch.delattr(coset.Target, "keygen")
    outcome = command("keygen", name, *FILES, "--allow-broken", "--format", "pem")
    outcome.assert_refused(2, f"{name} has no published OID")
    assert list(Path().iterdir()) == []


def test_a_format_that_cannot_be_is_refused():
    command("keygen", HQC, *FILES, "--format", "der", "--raw").assert_refused(2, "--raw")
    key = coset.SecretKey(HQC, SEED)
    for value, options, phrase in (
        (key, {"format": "PEM"}, "der or pem"),
        (key, {"format": "der", "raw": True}, "not both"),
        (coset.Ciphertext(HQC, bytes(4433)), {"format": "der"}, "only keys"),
        (coset.SecretKey.read(SAMPLES / "toy.sk"), {"format": "der"}, "no published OID"),
    ):
        with pytest.raises(coset.InputError, match=phrase):
            value.write("file", **options)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "content",
    [
        SECRET_PEM.replace("\n", "\r\n").encode("utf-8-sig"),
        SECRET_PEM.replace("\n", "\r").encode("utf-16"),
        SECRET_PEM.replace("\n", " \t\n\n"),
        SECRET_PEM.replace("\n", " "),
        SECRET_PEM.replace("\n", ""),
        textwrap.indent(SECRET_PEM, "    "),
        "0 Caf\xe9\n".encode("latin-1") * 2000 + SECRET_PEM.encode() + b"The end",
        PUBLIC_PEM + pem("CERTIFICATE", b"x") + SECRET_PEM,
        base64.b64encode(SECRET),
        pkcs8(OIDS[HQC], SEED, more=der(0xA0, der(0x30, der(0x06, b"\x2a"), der(0x31)))),
        pkcs8(OIDS[HQC], SEED, version=1, more=der(0xA0) + der(0x81, bytes(9))),
    ],
    ids=range(11),
)
@pytest.mark.parametrize("scheme", [None, HQC])
def test_a_key_is_read_however_it_was_saved(content, scheme):
    assert read(coset.SecretKey, content, scheme) == coset.SecretKey(HQC, SEED)


@pytest.mark.parametrize(
    ("content", "phrase"),
    [
        (PUBLIC, "holds a public key"),
        (PUBLIC_PEM, "holds a public key"),
        (SECRET_PEM * 2, "2 PEM blocks of PRIVATE KEY"),
        (SECRET_PEM[:-9], "no -----END PRIVATE KEY-----"),
        (SECRET_PEM.replace("\n", "\\n"), r"'\\' at line 1, column 28"),
        (SECRET_PEM.replace("MDY", "MD"), "ends wrongly"),
        (pem("PRIVATE KEY", SEED), "no whole"),
        (SECRET + b"\r\n", "line break or space added after byte 56"),
        (SECRET * 2, "something added after byte 56"),
        (SECRET[:-1], "cut short"),
        (SECRET[:32], "cut short"),  # the size of the bare key
        (pkcs8(OIDS[HQC], SEED, version=2), "no whole"),
        (pkcs8(OIDS[HQC], SEED, more=b"\xa0\x88\x7f" + b"\xff" * 7), "no whole"),
        (pkcs8(OIDS[HQC], der(0x04, SEED[1:])), "key of 31 bytes"),
        (pkcs8(OIDS[HQC], der(0x04, SEED) + b"x"), "key of 35 bytes"),
        (pkcs8(OIDS[HQC], der(0x04, bytes(2321))), "HQC before v5.1"),
        (pkcs8("1.0.18033.2.2.6.17", SEED), "unknown OID 1.0.18033.2.2.6.17;"),
        (pkcs8("1.2" + ".3" * 99, SEED), "...;"),
    ],
    ids=range(18),
)
@pytest.mark.parametrize("scheme", [None, HQC])
def test_a_faulty_key_is_refused_with_its_fault(content, phrase, scheme):
    assert phrase in refusal(coset.SecretKey, content, scheme)


def test_a_public_key_has_whole_bytes_and_no_parameters():
    def with_options(**options):
        return spki(OIDS[HQC], bytes(2241), **options)

    assert bytes(read(coset.PublicKey, with_options(parameters=der(0x05)), HQC)) == bytes(2241)
    assert "parameters" in refusal(coset.PublicKey, with_options(parameters=der(0x30)), HQC)
    assert "no whole" in refusal(coset.PublicKey, with_options(unused_bits=1), HQC)


def test_the_oid_and_the_scheme_must_agree():
    assert f"is for {HQC}, but" in refusal(coset.SecretKey, SECRET, "hqc-3-v5.1")


def test_a_public_key_of_hqc_needs_its_version_named():
    assert f"give --scheme {HQC}" in refusal(coset.PublicKey, PUBLIC)
    assert bytes(read(coset.PublicKey, PUBLIC, HQC)) == PUBLIC[-2241:]


def test_a_bare_key_may_look_like_der():
    for bare in (pkcs8("1.2.3", bytes(19)), SECRET[:7] + SEED[7:]):
        for content in (bare, base64.b64encode(bare)):
            assert bytes(read(coset.SecretKey, content, HQC)) == bare
    key = der(0x04, SEED[2:])
    assert bytes(read(coset.SecretKey, pkcs8(OIDS[HQC], key))) == key


def test_a_bare_key_beyond_the_limit_may_look_like_der():
    scheme = coset.scheme("cfs-20-8-10-3")
    bare = SECRET.ljust(scheme.public_key_bytes, b"\0")
    assert len(bare) > _key_containers.MOST_BYTES
    assert bytes(read(coset.PublicKey, bare, scheme.name)) == bare


def test_the_size_is_limited():
    Path("file").write_text(SECRET_PEM)
    os.truncate("file", _key_containers.MOST_BYTES + 1)
    with pytest.raises(coset.InputError, match="more than 16777216 bytes"):
        coset.SecretKey.read("file")


def foreign_files(encoding):
    """Each with what it is. `cryptography` writes them."""
    plain, locked = serialization.NoEncryption(), serialization.BestAvailableEncryption(b"word")
    curve = ec.derive_private_key(7, ec.SECP256R1())
    keys = {
        "RSA": rsa.generate_private_key(65537, 1024),
        "EC": curve,
        "Ed25519": ed25519.Ed25519PrivateKey.from_private_bytes(SEED),
    }
    for name, key in keys.items():
        yield key.private_bytes(encoding, PrivateFormat.PKCS8, plain), f"key of {name}"
        yield key.public_key().public_bytes(encoding, PublicFormat.SubjectPublicKeyInfo), name
        if name != "Ed25519":
            yield key.private_bytes(encoding, PrivateFormat.TraditionalOpenSSL, plain), f"of {name}"
    yield keys["RSA"].public_key().public_bytes(encoding, PublicFormat.PKCS1), "key of RSA"
    yield curve.private_bytes(encoding, PrivateFormat.PKCS8, locked), "encrypted PKCS#8"
    yield curve.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, plain), "key of OpenSSH"
    yield pkcs12.serialize_key_and_certificates(b"a", curve, None, None, plain), "PKCS#12"
    who, day = x509.Name.from_rfc4514_string("CN=a"), datetime.datetime(2026, 1, 1)
    certificate = x509.CertificateBuilder(who, who, curve.public_key(), 1, day, day)
    yield certificate.sign(curve, hashes.SHA256()).public_bytes(encoding), "X.509 certificate"
    request = x509.CertificateSigningRequestBuilder(who).sign(curve, hashes.SHA256())
    yield request.public_bytes(encoding), "certificate request"


@pytest.mark.parametrize("encoding", [Encoding.DER, Encoding.PEM])
def test_other_things_are_named(encoding):
    for content, phrase in foreign_files(encoding):
        for kind in (coset.PublicKey, coset.SecretKey):
            for scheme in (None, HQC):
                assert phrase in refusal(kind, content, scheme)


@pytest.mark.parametrize(
    "content",
    [
        *(SECRET, PUBLIC, SECRET_PEM.encode(), base64.b64encode(SECRET)),
        *(SECRET + b"\n", PUBLIC[:-1], SECRET_PEM.encode()[:-20]),  # unread, but worth keeping
    ],
    ids=range(7),
)
def test_no_output_replaces_such_a_key(content):
    Path("key").write_bytes(content)
    Path("plain").write_text("x")
    public = ("--public", SAMPLES / "toy.pk")
    command("encrypt", *public, "plain", "key").assert_refused(2, "is a key")
    command("encap", *public, "--ciphertext", "key", "--raw").assert_refused(2, "would be lost")
    assert Path("key").read_bytes() == content
