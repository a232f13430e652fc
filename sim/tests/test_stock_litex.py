"""The worked example: the Goppa unit and its driver in a SoC that has nothing else of ours."""

import os
import re
import shutil
import subprocess
import sys
from hashlib import shake_256
from pathlib import Path

import pytest
from litedram.phy.model import SDRAMPHYModel, get_sdram_phy_settings
from litex.soc.integration.builder import Builder
from litex.soc.integration.soc_core import SoCCore

from coset._base.paths import source_root
from coset._targets.harness import Harness
from coset._toolchain.soc.firmware import ROM_FILE, write_rom
from coset._toolchain.soc.gateware import Gateware
from coset._toolchain.soc.verilate import verilate
from coset._toolchain.tools import run_tool
from coset_model.instructions import small_product
from coset_soc import cores
from coset_soc._export import write_gateware
from coset_soc._rtl import BLOCKS
from coset_soc._sdram import sdram_chip
from coset_soc._simulated import PowerOnReset, harness_platform
from testkit.keys import key_pair
from testkit.scripts import load_script
from testkit.simulated.soc import PROGRAMS, cases

stock_example = load_script("stock_example")


@pytest.mark.long
def test_the_example_decapsulates(tmp_path):
    gateware = stock_example.export_example()
    verilog = (gateware.folder / "top.v").read_text()
    assert "coset_goppa_wb" in verilog
    assert "coset_keccak" not in verilog
    assert "coset_cfu" not in verilog

    (tmp_path / "software").symlink_to(gateware.folder / "software")
    run_tool(
        ["make", f"OUTPUT={tmp_path}", f"LITEX={stock_example.LITEX}"], cwd=stock_example.EXAMPLE
    )
    write_rom(tmp_path / "firmware.bin", 0x10000)

    # Before it starts, since this SoC's clock runs on while it waits.
    secret_key, exchanges = bytes(key_pair("mceliece348864", 0).secret_key), cases("mceliece348864")
    memories = [*gateware.folder.glob("*.init"), tmp_path / ROM_FILE]
    with Harness(verilate(gateware.name, gateware.sources), memories, cycle_limit=5_000_000) as soc:
        soc.write(secret_key)
        for ciphertext, secret in exchanges:
            soc.write(bytes(ciphertext))
            answer = b""
            while len(answer) < len(secret):
                answer += soc.read(1)
            assert answer == secret


def follow_the_readme(root, choice):
    """Its commands, in one shell, in a copy of the example. `choice` is one of step 2's two."""
    folder = shutil.copytree(stock_example.EXAMPLE, root / "examples/stock_litex")
    (root / "sw").symlink_to(source_root() / "sw")
    (root / ".venv").symlink_to(sys.prefix)
    blocks = re.findall(r"(?s)```sh\n(.*?)```", (folder / "README.md").read_text())
    assert choice in blocks
    script = "".join(b for b in blocks if b == choice or not b.startswith("CORE="))
    # A reader's shell has none of our tools on its path, nor the flags of the make that runs this.
    environment = {name: value for name, value in os.environ.items() if "MAKE" not in name}
    path = os.environ["PATH"].split(os.pathsep)
    environment["PATH"] = os.pathsep.join(p for p in path if not Path(p).is_relative_to(sys.prefix))
    options = {"cwd": folder, "env": environment, "capture_output": True, "text": True}
    return subprocess.run(["sh", "-euc", script], check=False, **options)


@pytest.mark.long
@pytest.mark.parametrize(
    ("core", "bus", "module"),
    [("vexriscv", "wishbone", "coset_goppa_wb"), ("picorv32", "axi-lite", "coset_goppa_axil")],
)
def test_the_readmes_commands_decapsulate(tmp_path, core, bus, module):
    done = follow_the_readme(tmp_path, f"CORE={core} BUS={bus}\n")
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith("The secrets agree.\n")
    print(re.search("The SoC answered .*", done.stdout)[0])
    gateware = tmp_path / f"build/stock_litex/{core}-{bus}/gateware"
    verilog = (gateware / "top.v").read_text().lower()
    assert re.search(rf"(?m)^{module} #", verilog)
    assert re.search(rf"(?m)^{core} ", verilog)

    # The secret comes from the ciphertext, and the last command can tell.
    sent = (gateware / "input.bin").read_bytes()
    (gateware / "input.bin").write_bytes(sent[:-1] + bytes([sent[-1] ^ 1]))
    subprocess.run(["obj_dir/Vbench"], cwd=gateware, check=True)
    assert (gateware / "output.hex").read_text() != (gateware / "secret.hex").read_text()


def stock_soc(*, variant="standard", l2_bytes=0, **options):
    options = {"with_uart": False} | options
    soc = SoCCore(harness_platform(), 50_000_000, cpu_variant=variant, **options)
    chip = sdram_chip("IS42S16160", soc.sys_clk_freq)
    soc.phy = SDRAMPHYModel(chip, get_sdram_phy_settings("SDR", 16, soc.sys_clk_freq))
    soc.add_sdram("sdram", phy=soc.phy, module=chip, l2_cache_size=l2_bytes)
    return soc


def test_a_stock_soc_takes_the_blocks_of_classic_mceliece():
    soc = stock_soc()
    cores.add_keygen_unit(soc, groups=16)
    cores.add_encoder(soc)
    cores.add_mover(soc)
    assert {"coset_keygen", "coset_encode", "coset_mover"} <= soc.bus.regions.keys()


@pytest.mark.parametrize(
    ("options", "cause"), [({"l2_bytes": 8192}, "L2 cache"), ({"variant": "lite"}, "data cache")]
)
def test_the_mover_refuses_a_soc_on_which_it_would_go_wrong(options, cause):
    with pytest.raises(ValueError, match=cause):
        cores.add_mover(stock_soc(**options))


@pytest.mark.parametrize(
    "options", [{"variant": "standard"}, {"variant": "standard", "cpu_type": "picorv32"}]
)
def test_the_instructions_refuse_a_cpu_that_cannot_have_them(options):
    with pytest.raises(ValueError, match='cpu_variant="full"'):
        cores.add_instructions(stock_soc(**options))


def soc_with_everything(folder):
    """Every block in a small shape, and the instructions, on AXI4-Lite."""
    memories = {"integrated_rom_size": 0x10000, "integrated_rom_init": [1] * 0x4000}
    options = {"with_uart": True, "uart_name": "sim", "integrated_sram_size": 0x8000, **memories}
    soc = stock_soc(variant="full", bus_standard="axi-lite", **options)
    fields = {"modulus": 0x83, "alt_modulus": 0x83, "max_t": 8, "lanes": 4}
    goppa = cores.GoppaShape(**fields, evaluators=1, evaluator_lanes=4, cells=2)
    cores.add_goppa_unit(soc, shape=goppa)
    cores.add_keygen_unit(soc, **fields, groups=2)
    cores.add_encoder(soc, max_n=64)
    cores.add_cfs_engine(soc, shape=cores.CfsShape(modulus=0x13, t=2))
    cores.add_stern_engine(soc, max_k=64, multiplier_bits=8)
    cores.add_hqc_unit(soc, banks=2, largest_set=0)
    cores.add_keccak_core(soc)
    cores.add_mover(soc)
    cores.add_instructions(soc, wide=False)
    soc.crg = PowerOnReset(soc.platform.request("clk"))
    soc.comb += soc.platform.request("status").raw_bits().eq(0)
    write_gateware(soc, folder)
    return soc


def test_every_block_joins_an_axi_lite_soc_by_its_own_port(tmp_path):
    soc = soc_with_everything(tmp_path)
    tops = {block.axil_module for block in BLOCKS.values() if block.origin}
    verilog = (tmp_path / "top.v").read_text()
    assert set(re.findall(r"(?m)^coset_\w+", verilog)) == {*tops, "coset_cfu"}
    sources = {source.stem for source in Gateware("", tmp_path).sources}
    assert sources >= {*tops, "coset_axil_front", "coset_cfu", "VexRiscv_FullCfu"}
    assert soc.constants["COSET_SMALL_INSTRUCTIONS"] == 1
    assert soc.constants["COSET_WIDE_INSTRUCTIONS"] == 0


@pytest.mark.long
def test_a_program_on_that_soc_reaches_every_block(tmp_path):
    soc = soc_with_everything(tmp_path)
    Builder(soc, output_dir=tmp_path, compile_software=False)._generate_includes(with_bios=False)
    example = shutil.copytree(stock_example.EXAMPLE, tmp_path / "example")
    shutil.copy(PROGRAMS / "stock_axil.c", example / "main.c")
    places = {"OUTPUT": tmp_path, "LITEX": stock_example.LITEX, "COSET": source_root()}
    # Of the library, it needs only the mover's driver.
    places["SOURCES"] = "$(LIBRARY)/backend/soc/mover.c"
    run_tool(["make", *(f"{name}={place}" for name, place in places.items())], cwd=example)
    write_rom(tmp_path / "firmware.bin", 0x10000)

    model = verilate("stock-litex-axil", Gateware("", tmp_path).sources)
    with Harness(model, tmp_path.glob("*.init"), cycle_limit=200_000) as running:
        expected = b"".join(name[::-1] for name in b"GOP KGN ENC CFS STN HQC KEC MOV".split())
        expected += small_product(4, 0x0123_0456, 0x0789_0ABC).to_bytes(4, "little")
        expected += shake_256(bytes(range(200))).digest(200)
        answer = b""
        while len(answer) < len(expected):
            answer += running.read(1)
    assert answer == expected
