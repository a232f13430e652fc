"""`coset roots`, its file of coefficients, and the names of methods."""

import pytest
from command_support import command, succeed
from study_cases import ciphertexts, key_pair

import coset

SCHEME = "goppa-mceliece-512-33"
CLEAN = "24\n22\n15\n1\n"  # (Y + 1)(Y + 2)(Y + 12)


@pytest.fixture
def roots_of(tmp_path):
    def run(content, *options, scheme=SCHEME):
        path = tmp_path / "f.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return command("roots", scheme, "--poly", path, *options)

    return run


def test_it_prints_the_roots_or_the_usual_json(roots_of, tmp_path):
    assert roots_of(CLEAN).out == "1\n2\n12\n"
    result = succeed("roots", SCHEME, "--poly", tmp_path / "f.txt", "--method", "dcmp-div:1,2")
    assert result["roots"] == [1, 2, 12]
    assert (result["scheme"], result["target"], result["backend"]) == (SCHEME, "host", "study")
    assert min(result["cycles"], result["key_load_cycles"], result["ram_bytes"]) > 0


@pytest.mark.parametrize(
    "content",
    [
        "24 22 15 1",
        "24, 22, 15, 1,\n",
        "24;22;15;1;;\r\n;;;\r\n",
        "[24, 22, 15, 1]\n",
        '"24","22","15","1"',
        "24\t22\r15\r1\r",
        "\ufeff# sigma\r\n\r\n0X18 # Y^0\r\n 0x16\r\n0xF\r\n001\r\n",
        CLEAN.encode("utf-16"),
        CLEAN + "0\n" * 100,
    ],
)
def test_files_as_people_save_them(roots_of, content):
    assert roots_of(content).out == "1\n2\n12\n"


@pytest.mark.parametrize(
    ("content", "phrases"),
    [
        ("1\n\n512\n", ("line 3", "512 is outside the field", "0 to 511")),
        ("1\n-1\n", ("line 2", "-1 is outside the field")),
        ("1\n" * 34 + "0\n1\n", ("line 36", "degree 35 is too high", "34 coefficients")),
        ("1\r\n2 x^2\r\n", ("line 2", "'x^2' is not a number")),
        ("1 1.5", ("line 1", "'1.5' is not a number")),
        ("1\nff", ("line 2", "0x hex")),
        ("1\n" + "9" * 9000, ("line 2", "not a number")),
        ("1\n#DIV/0!\n3", ("line 2", "not a number")),
        ("1\n2,,3", ("line 2", "missing")),
        ("\n0\n0x0\n", ("line 2 to line 3", "every coefficient is zero")),
        ("# nothing\n", ("line 1", "no coefficients")),
        (b"1\n\xff\x00\x1b", ("line 2", "not a number")),
        ("0 " * 40_000, ("65,536 bytes",)),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_file_gets_its_line_and_cause(roots_of, content, phrases):
    roots_of(content).assert_refused(2, "f.txt", *phrases)


@pytest.mark.parametrize(
    ("method", "phrase"),
    [
        ("chien", "choose from ct, eval"),
        ("bta:1,19", "no option '1'"),
        ("eval:unmasked", "no option 'unmasked'"),
        ("dcmp-div:1", "two numbers"),
        ("dcmp-div:0,19", "a from 1"),
        ("dcmp-div:1,256", "b from 0 to 255"),
        ("dcmp-div:1,-1", "a,b as in 1,19"),
        ("eval:support-order", "use `coset decap`"),
    ],
)
def test_a_bad_method_is_explained(roots_of, method, phrase):
    roots_of(CLEAN, "--method", method).assert_refused(2, phrase)


def test_a_missing_file_and_other_families_are_refused(roots_of, tmp_path):
    command("roots", SCHEME, "--poly", tmp_path / "none").assert_refused(2, "cannot read")
    for scheme in coset.schemes():
        if not scheme.name.startswith(("mceliece", "goppa-")):
            roots_of(CLEAN, scheme=scheme).assert_refused(2, scheme, "goppa-*")


@pytest.mark.parametrize("polynomial", [[], [0, 0], [512], [-1, 1], [1] * 35])
def test_the_python_call_checks_its_polynomial_too(polynomial):
    with coset.connect() as host, pytest.raises(coset.InputError):
        host.roots(SCHEME, polynomial)


def test_decap_takes_a_method(tmp_path):
    ciphertext, secret = ciphertexts(SCHEME)[0]
    key_pair(SCHEME).secret_key.write(tmp_path / "sk")
    ciphertext.write(tmp_path / "ct")
    files = "--secret", tmp_path / "sk", "--ciphertext", tmp_path / "ct"
    assert succeed("decap", *files, "--method", "BTZ2")["shared_secret"] == secret.hex()
