"""The one list of RTL sources."""

from pathlib import Path

# A wheel carries the checkout's sources inside this package.
_CARRIED = Path(__file__).resolve().with_name("sources")
RTL_FOLDER = (_CARRIED if _CARRIED.is_dir() else _CARRIED.parents[2]) / "rtl"

# Each block's folder, and the folders that it needs.
BLOCKS = {"gf": (), "goppa": ("common", "gf"), "cfs": ("gf",), "keccak": ()}


def packages_first(file: str | Path) -> tuple[bool, str]:
    return not Path(file).stem.endswith("_pkg"), Path(file).name


def rtl_sources(*blocks: str) -> list[Path]:
    """The files of the named blocks, or of all, with packages first."""
    folders = {name for block in blocks or BLOCKS for name in (block, *BLOCKS[block])}
    files = [file for name in folders for file in (RTL_FOLDER / name).glob("*.sv")]
    return sorted(files, key=packages_first)
