"""Writes a FuseSoC core file for each folder of rtl/, from the build's own list of sources."""

import sys
from importlib import metadata
from pathlib import Path

from generated import write_or_check

from coset_soc._rtl import BLOCKS, RTL_FOLDER, rtl_sources

# Each folder's summary, and its top module.
_FOLDERS = {
    "common": ("A RAM that the Goppa unit uses", "coset_ram"),
    "gf": ("Bit-parallel GF(2^m) arithmetic, and RISC-V custom instructions", "coset_cfu"),
    "goppa": ("A constant-time decoder of binary Goppa codes, on Wishbone", "coset_goppa_wb"),
    "cfs": ("The guess loop and split check of Parallel-CFS, on Wishbone", "coset_cfs_wb"),
    "keccak": ("A Keccak sponge, on Wishbone", "coset_keccak_wb"),
}


def _core(folder: str) -> str:
    summary, top = _FOLDERS[folder]
    files = [file.name for file in rtl_sources() if file.parent.name == folder]
    needed = ", ".join(f'"::coset_{name}"' for name in BLOCKS.get(folder, ()))
    return "\n".join(
        [
            "CAPI=2:",
            "# Written by scripts/core_files.py.",
            f'name: "::coset_{folder}:{metadata.version("coset")}"',
            f"description: {summary}",
            "filesets:",
            "  rtl:",
            "    file_type: systemVerilogSource",
            *([f"    depend: [{needed}]"] if needed else []),
            "    files:",
            *(f"      - {name}" for name in files),
            "targets:",
            "  default:",
            "    filesets: [rtl]",
            "  lint:",
            "    filesets: [rtl]",
            f"    toplevel: {top}",
            "    flow: lint",
            "    flow_options: {tool: verilator, verilator_options: [-Wall]}",
            "",
        ]
    )


def _files() -> dict[Path, str]:
    folders = {file.parent.name for file in rtl_sources()}
    return {RTL_FOLDER / name / f"coset_{name}.core": _core(name) for name in folders}


if __name__ == "__main__":
    sys.exit(write_or_check(_files(), checking="--check" in sys.argv))
