"""Adds Coset's accelerators to any LiteX SoC with a 32-bit bus."""

from litex.gen import LiteXModule
from litex.soc.integration.soc import SoC, SoCRegion
from litex.soc.interconnect import wishbone
from migen import ClockSignal, Constant, Instance, ResetSignal, Signal

from coset_soc._registers import register_map
from coset_soc._rtl import rtl_sources
from coset_soc._shapes import CfsShape, GoppaShape, cfs_parameters, goppa_parameters

__all__ = ["CfsShape", "GoppaShape", "add_cfs_engine", "add_goppa_unit", "add_keccak_core"]


def _add_slave(soc: SoC, block: str, origin: int | None, **connections: object) -> LiteXModule:
    address_bits = register_map(block).address_bits
    core = LiteXModule()
    core.bus = bus = wishbone.Interface(data_width=32, address_width=32, addressing="word")
    core.specials += Instance(
        f"coset_{block}_wb",
        i_clk_i=ClockSignal(),
        i_rst_i=ResetSignal(),
        i_wb_cyc_i=bus.cyc,
        i_wb_stb_i=bus.stb,
        i_wb_we_i=bus.we,
        i_wb_adr_i=bus.adr[:address_bits],
        i_wb_sel_i=bus.sel,
        i_wb_dat_i=bus.dat_w,
        o_wb_dat_o=bus.dat_r,
        o_wb_ack_o=bus.ack,
        **connections,
    )
    name = f"coset_{block}"
    soc.add_module(name=name, module=core)
    soc.bus.add_slave(name, bus, SoCRegion(origin=origin, size=4 << address_bits, cached=False))
    for source in rtl_sources(block):
        soc.platform.add_source(str(source))
    return core


def _verilog_parameters(values: dict[str, int]) -> dict[str, Constant]:
    return {
        f"p_{name}": Constant(value, value.bit_length() if "Modulus" in name else (32, True))
        for name, value in values.items()
    }


def add_goppa_unit(soc: SoC, *, shape: GoppaShape | None = None, origin: int | None = None) -> None:
    """Adds the uncached region `coset_goppa`, which LiteX's mem.h names COSET_GOPPA_BASE."""
    parameters = _verilog_parameters(goppa_parameters(shape or GoppaShape()))
    stage = Signal(4)
    _add_slave(soc, "goppa", origin, o_stage_o=stage, **parameters).stage = stage


def add_cfs_engine(soc: SoC, *, shape: CfsShape | None = None, origin: int | None = None) -> None:
    """Adds the uncached region `coset_cfs`, which LiteX's mem.h names COSET_CFS_BASE."""
    parameters = _verilog_parameters(cfs_parameters(shape or CfsShape()))
    busy = Signal()
    _add_slave(soc, "cfs", origin, o_busy_o=busy, **parameters).busy = busy


def add_keccak_core(soc: SoC, *, origin: int | None = None) -> None:
    """Adds the uncached region `coset_keccak`, which LiteX's mem.h names COSET_KECCAK_BASE."""
    _add_slave(soc, "keccak", origin)
