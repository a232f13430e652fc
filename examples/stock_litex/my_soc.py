"""A stock LiteX SoC, with the Goppa unit as its one addition."""

from litex.build.generic_platform import GenericPlatform
from litex.soc.integration.soc_core import SoCCore

from coset_soc.cores import GoppaShape, add_goppa_unit


def my_soc(platform: GenericPlatform, **options: object) -> SoCCore:
    soc = SoCCore(
        platform,
        clk_freq=50_000_000,
        integrated_rom_size=0x10000,
        integrated_sram_size=0x8000,
        **options,
    )
    # One field and one evaluator: enough for mceliece348864. The default shape serves every set.
    shape = GoppaShape(modulus=0x1009, max_t=64, lanes=16, evaluators=1, cells=3)
    add_goppa_unit(soc, shape=shape)
    return soc
