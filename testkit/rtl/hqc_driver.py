"""Drives the HQC unit on its Wishbone port."""

from cocotb.triggers import ClockCycles

from coset_model.hqc import SETS
from coset_soc._registers import register_map
from testkit.rtl.bench import WishboneBench

AT = {name: register.offset for name, register in register_map("hqc").registers.items()}
OPS = (
    *("WIPE", "LOAD", "LOAD_KEY", "SAMPLE_KEY", "SAMPLE_NOISE", "ENCODE"),
    *("MAKE_S", "MAKE_U", "MAKE_V", "DECRYPT"),
)
FLAGS = ("EMPTY", "WIPING", "SAMPLING", "HUNGRY", "MULTIPLYING", "CODING", "SAME", "REFUSED")
BUSY = {"WIPING", "SAMPLING", "MULTIPLYING", "CODING"}
NUMBERED = list(SETS.values())


class HqcBench(WishboneBench):
    gaps = (0, 0, 0, 1, 3)
    patience = 32  # cycles between looks at the status

    @classmethod
    async def start(cls, dut):
        bench = cls(dut)
        await bench.reset()
        return bench

    def sets(self):
        return [NUMBERED[number] for number in self.config.get("sets", [0])]

    async def command(self, op, *, slot="H", lead=0, compare=False):
        fields = "HSUV".index(slot) << 4 | lead << 6 | compare << 8
        await self.write(AT["COMMAND"], OPS.index(op) | fields)

    async def status(self):
        """The names of the flags that are set."""
        word = await self.read(AT["STATUS"])
        self.set_shown = word >> len(FLAGS)
        flags = {name for bit, name in enumerate(FLAGS) if word >> bit & 1}
        assert not {"SAME", "MULTIPLYING"} <= flags  # that would show where two ciphertexts differ
        return flags

    async def pause(self, cycles):
        await ClockCycles(self.dut.clk_i, cycles, rising=False)

    async def settle(self):
        while (status := await self.status()) & BUSY:
            await self.pause(self.patience)
        return status

    async def begin(self, p):
        self.p = p
        if await self.status() != {"EMPTY"}:
            await self.command("WIPE")
        assert await self.settle() == {"EMPTY"}
        await self.write(AT["SET"], NUMBERED.index(p))
        assert (await self.status(), self.set_shown) == ({"EMPTY"}, NUMBERED.index(p))

    async def load(self, slot, vector, sizes=(4,)):
        words = (self.p.code.bits if slot == "V" else self.p.n + 31) // 32
        await self.command("LOAD", slot=slot)
        await self.write_bytes(AT["INPUT"], vector.to_bytes(4 * words, "little"), sizes)

    async def sample(self, op, stream):
        await self.command(op)
        await self.write_bytes(AT["INPUT"], stream + bytes(-len(stream) % 4))
        assert await self.settle() == set()

    async def load_key(self, y):
        await self.sample("LOAD_KEY", b"".join(position.to_bytes(2, "little") for position in y))

    async def encode(self, message):
        for byte in message:
            await self.write(AT["MESSAGE"], byte)
        await self.command("ENCODE")
        assert await self.settle() == set()

    async def make(self, op, lead=0):
        """The product, and whatever follows it in the next word."""
        bits = self.p.code.bits if op == "MAKE_V" else self.p.n
        await self.command(op, lead=lead)
        led = sum([await self.read(AT["OUTPUT"]) << at for at in range(0, bits + 64, 32)])
        assert led % 256**lead == 0
        assert await self.status() == set()
        return led >> 8 * lead

    async def differs(self):
        await self.command("MAKE_U", compare=True)
        assert await self.settle() == set()
        await self.command("MAKE_V", compare=True)
        status = await self.settle()
        assert status <= {"SAME"}
        return not status

    async def decrypt(self):
        await self.command("DECRYPT")
        assert await self.settle() == set()
        return bytes([await self.read(AT["MESSAGE"]) for _ in range(self.p.code.k)])
