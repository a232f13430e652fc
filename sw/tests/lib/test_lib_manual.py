"""The manual tells the truth about the library."""

import re
from collections import Counter
from pathlib import Path

import pytest

from coset_model.mceliece import SETS
from testkit.library.binding import BACKENDS, KEM_OPERATIONS, Kem
from testkit.library.build import LIBRARY, ROOT, run

MANUAL = (ROOT / "docs/c-api.md").read_text()


def row_of(name: str, sizes: list[int]) -> str:
    return f"| `{name.removesuffix('f')}` | " + " | ".join(f"{size:,}" for size in sizes) + " |"


def memory_sizes(kem: Kem) -> list[int]:
    return [kem.key_bytes, *map(kem.workspace_bytes, KEM_OPERATIONS)]


def sizes_row(name: str) -> str:
    kem = Kem(name)
    sizes = [kem.info.public_key_bytes, kem.info.secret_key_bytes, kem.info.ciphertext_bytes]
    return row_of(name, sizes + memory_sizes(kem))


@pytest.mark.long
def test_example_builds_and_runs_as_shown(tmp_path: Path) -> None:
    for folder in ("sw", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    from_sources = MANUAL.split("compile the sources")[1].split("```sh\n")[1].split("```")[0]
    result = run("bash", "-ec", f'cd "$0"\n{from_sources}', tmp_path)
    printed = "The secrets agree.\nThe signature is valid.\n"
    assert (result.returncode, result.stdout, result.stderr) == (0, printed, "")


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
        str(source.relative_to(top))
        for top, pattern in ((LIBRARY, "**/*.[ch]"), (LIBRARY.parent, "service/**/*.[ch]"))
        for source in top.glob(pattern)
        if source.name != "ct.h"
        for _ in re.findall(r"COSET_DECLASSIFY\(|ct_declassify_mask\(", source.read_text())
    )
    page = (ROOT / "docs/security.md").read_text()
    assert in_source == Counter(re.findall(r"^\| `([\w/]+\.[ch])` \|", page, re.MULTILINE))
