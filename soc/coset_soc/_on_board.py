"""The SoC on an ECP5 board, with the pins and clock of its file in constraints/."""

from litedram import modules
from litedram.phy import GENSDRPHY
from litex.build.generic_platform import IOStandard, Misc, Pins, Subsignal
from litex.build.io import DDROutput
from litex.build.lattice import LatticeECP5Platform
from litex.gen import LiteXModule
from litex.soc.cores.clock import ECP5PLL
from litex.soc.cores.uart import RS232PHY
from migen import ClockDomain, ClockSignal, Signal

from coset_soc._boards import Board
from coset_soc._shapes import BAUD, Profile
from coset_soc._soc import CosetSoC

_PIN_OPTIONS = {"reset": "PULLMODE=DOWN", "reset_n": "PULLMODE=UP", "sdram": "SLEWRATE=FAST"}


def _platform(board: Board) -> LatticeECP5Platform:
    ports = []
    for name, pins in board.pins.items():
        if isinstance(pins, str):
            wires = [Pins(pins)]
        else:
            wires = [Subsignal(signal, Pins(sites)) for signal, sites in pins.items()]
        options = [Misc(_PIN_OPTIONS[name])] if name in _PIN_OPTIONS else []
        ports.append((name, 0, *wires, IOStandard("LVCMOS33"), *options))
    return LatticeECP5Platform(board.device, ports, toolchain="trellis")


class Clocks(LiteXModule):
    def __init__(self, oscillator: Signal, oscillator_hz: float, reset: Signal, hz: int) -> None:
        self.cd_sys = ClockDomain()
        self.cd_sdram = ClockDomain(reset_less=True)
        self.pll = pll = ECP5PLL()
        self.comb += pll.reset.eq(reset)
        pll.register_clkin(oscillator, oscillator_hz)
        pll.create_clkout(self.cd_sys, hz, margin=0)
        pll.create_clkout(self.cd_sdram, hz, phase=90, margin=0, with_reset=False)


def soc_on_board(board: Board, profile: Profile, rom: list[int]) -> CosetSoC:
    platform = _platform(board)
    soc = CosetSoC(platform, profile, rom)
    hz = soc.sys_clk_freq

    oscillator = platform.request("clk")
    platform.add_period_constraint(oscillator, 1000 / board.oscillator_mhz)
    reset = ~platform.request("reset_n") if "reset_n" in board.pins else platform.request("reset")
    soc.crg = Clocks(oscillator, board.oscillator_mhz * 1e6, reset, hz)
    soc.specials += DDROutput(1, 0, platform.request("sdram_clock"), ClockSignal("sdram"))

    soc.attach(
        RS232PHY(platform.request("serial"), hz, BAUD),
        GENSDRPHY(platform.request("sdram"), hz),
        getattr(modules, board.sdram)(hz, "1:1"),
    )

    outputs = {
        "led_waiting": soc.status.waiting.storage,
        "led_halted": soc.status.halt_code.storage != 0,
        "tie_high": 1,
    }
    for name, value in outputs.items():
        if name in board.pins:
            soc.comb += platform.request(name).eq(value)
        elif f"{name}_n" in board.pins:
            soc.comb += platform.request(f"{name}_n").eq(~value)
    return soc
