"""docs/c-api.md tells the truth."""

import re
from collections import Counter
from pathlib import Path

import pytest
from lib_binding import BACKENDS, KEM_OPERATIONS, Kem
from lib_build import LIBRARY, ROOT, run

from coset_model.mceliece import SETS

MANUAL = (ROOT / "docs/c-api.md").read_text()


def block(language: str) -> str:
    return MANUAL.split(f"```{language}\n")[1].split("```")[0]


def row_of(name: str, sizes: list[int]) -> str:
    return f"| `{name.removesuffix('f')}` | " + " | ".join(f"{size:,}" for size in sizes) + " |"


def memory_sizes(kem: Kem) -> list[int]:
    return [kem.key_bytes, *map(kem.workspace_bytes, KEM_OPERATIONS)]


def sizes_row(name: str) -> str:
    kem = Kem(name)
    sizes = [kem.info.public_key_bytes, kem.info.secret_key_bytes, kem.info.ciphertext_bytes]
    return row_of(name, sizes + memory_sizes(kem))


def test_example_builds_and_runs_as_shown(tmp_path: Path) -> None:
    (tmp_path / "sw").symlink_to(ROOT / "sw")
    (tmp_path / "example.c").write_text(block("c"))
    result = run("bash", "-ec", f'cd "$0"\n{block("sh")}', tmp_path)
    assert (result.returncode, result.stdout, result.stderr) == (0, "The secrets agree.\n", "")


def test_sizes_are_current() -> None:
    assert [row for row in map(sizes_row, SETS) if row not in MANUAL] == []


@pytest.mark.parametrize("backend", BACKENDS[:-1])
def test_x86_sizes_are_current(backend: str) -> None:
    page = (ROOT / "docs/x86.md").read_text()
    rows = [row_of(name, memory_sizes(Kem(name, backend=backend))) for name in SETS]
    assert [row for row in rows if row not in page] == []


def test_every_call_and_error_is_described() -> None:
    header = (LIBRARY / "include/coset.h").read_text()
    names = re.findall(r"\b(coset_\w+)\(", header) + re.findall(r"COSET_ERROR_(\w+)", header)
    assert [name for name in names if f"`{name}`" not in MANUAL] == []


def test_every_declassification_is_listed() -> None:
    in_source = Counter(
        str(source.relative_to(LIBRARY))
        for source in LIBRARY.rglob("*.c")
        for _ in re.findall(r"COSET_DECLASSIFY\(|ct_declassify_mask\(", source.read_text())
    )
    assert in_source == Counter(re.findall(r"^\| `([\w/]+\.c)` \|", MANUAL, re.MULTILINE))
