"""McEliece and Niederreiter at the sizes of Strenzke's paper.

Niederreiter is `coset_model.mceliece` with other parameters.
"""

from dataclasses import dataclass

from coset_model import mceliece
from coset_model.field import Field
from coset_model.goppa import GoppaCode, word_of
from coset_model.transform import Kem, draw_positions

_GF9, _GF12, _GF13 = Field(0x211), Field(0x1009), Field(0x201B)

SIZES = {
    size: mceliece.Parameters(*values, semi_systematic=True)
    for size, values in {
        "512-33": (_GF9, 512, 33, {8: 1, 0: 3}, 9),
        "2960-56": (_GF12, 2960, 56, {9: 1, 6: 1, 0: 3}, 12),
        "6624-115": (_GF13, 6624, 115, {8: 1, 7: 1, 5: 1, 0: 1}, 13),
        "4096-21": (_GF12, 4096, 21, {0: 3}, 12),
        "8192-18": (_GF13, 8192, 18, {3: 1, 0: 1}, 13),
        "toy": (_GF12, 248, 11, {2: 1, 0: 1}, 8),
    }.items()
}


@dataclass(frozen=True)
class SystematicCode:
    """Its codewords are (T m | m). Its secret part is a Classic McEliece key without s."""

    p: mceliece.Parameters

    @property
    def word_bits(self) -> int:
        return self.p.n

    @property
    def message_bits(self) -> int:
        return self.p.n - self.p.rows

    @property
    def message_at(self) -> int:
        return self.p.rows

    @property
    def noise_bytes(self) -> int:
        return 4 * self.p.t

    def keygen(self, seed: bytes) -> tuple[bytes, bytes]:
        public_key, secret_key = mceliece.keygen(self.p, seed)
        return public_key, secret_key[: -(self.p.n // 8)]

    def encode(self, public_key: bytes, message: int) -> int:
        tail = message << self.p.rows
        return tail | int.from_bytes(mceliece.encode(self.p, public_key, tail), "little")

    def sample(self, noise: bytes) -> int:
        return word_of(draw_positions(self.p.t, self.p.n, noise))

    def decode(self, secret_part: bytes, word: int) -> int | None:
        return self.secret_code(secret_part).decode(word)

    def secret_code(self, secret_part: bytes) -> GoppaCode:
        return mceliece.code_of(self.p, secret_part + bytes(self.p.n // 8))


NIEDERREITER = {f"goppa-niederreiter-{size}": p for size, p in SIZES.items()}
MCELIECE = {
    f"goppa-mceliece-{size}": Kem(scheme_id, SystematicCode(p))
    for scheme_id, (size, p) in enumerate(SIZES.items(), start=32)
}
SETS = {
    f"goppa-{kind}-{size}": p for kind in ("mceliece", "niederreiter") for size, p in SIZES.items()
}


def code_of(name: str, secret_key: bytes) -> GoppaCode:
    """The secret code of any of `SETS`."""
    if name in MCELIECE:
        return SystematicCode(SETS[name]).secret_code(secret_key[96:])
    return mceliece.code_of(SETS[name], secret_key)
