"""The CPU's custom instructions."""

from coset_model.field import Field, carryless_product, remainder

SMALL_MODULI = (0x25, 0x43, 0x46F, 0x1941, 0x1009, 0x1002D, 0x40009, 0x100009)
GF64, GF96 = Field(1 << 64 | 0x1B), Field(1 << 96 | 0x641)
CLEAR, LOAD_LEFT, LOAD_TOPS, MULTIPLY, MULTIPLY_ADD, SHIFT_OUT = range(6)
READ, READ64, READ96 = range(8, 14), range(16, 18), range(20, 23)


def small_product(index: int, a: int, b: int) -> int:
    field = Field(SMALL_MODULI[index])
    pitch = next(bits for bits in (8, 16, 32) if bits >= field.m)
    return sum(
        field.mul_by_definition((a >> low) % field.size, (b >> low) % field.size) << low
        for low in range(0, 32, pitch)
    )


class WideCore:
    def __init__(self) -> None:
        self.left = self.left_top = self.right_top = self.sum = 0

    def execute(self, op: int, a: int, b: int) -> int:
        result = 0
        if op == CLEAR:
            self.left = self.left_top = self.right_top = self.sum = 0
        elif op == LOAD_LEFT:
            self.left = b << 32 | a
        elif op == LOAD_TOPS:
            self.left_top, self.right_top = a << 64, b << 64
        elif op in (MULTIPLY, MULTIPLY_ADD):
            product = carryless_product(self.left_top | self.left, self.right_top | b << 32 | a)
            self.sum = product if op == MULTIPLY else self.sum ^ product
        elif op == SHIFT_OUT:
            result, self.sum = self.sum, self.sum >> 32
        elif op in READ:
            result = self.sum >> 32 * READ.index(op)
        elif op in READ64:
            result = remainder(self.sum % (1 << 127), GF64.modulus) >> 32 * READ64.index(op)
        elif op in READ96:
            result = remainder(self.sum, GF96.modulus) >> 32 * READ96.index(op)
        return result % (1 << 32)
