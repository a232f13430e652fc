"""Benes networks in Classic McEliece's layout: a list of layers, each a list of swap bits."""

from collections.abc import Sequence

Layers = list[list[int]]


def layers_of(pi: Sequence[int]) -> Layers:
    size = len(pi)
    if size == 2:
        return [[pi[0]]]
    inverse = {image: x for x, image in enumerate(pi)}
    least: dict[int, int] = {}
    for start in range(size):
        x = start
        while x not in least:
            least[x] = start
            x = pi[inverse[x ^ 1] ^ 1]
    first = [least[x] & 1 for x in range(0, size, 2)]
    through_first = [image ^ first[image // 2] for image in pi]
    last = [through_first[x] & 1 for x in range(0, size, 2)]
    middle = [through_first[x ^ last[x // 2]] // 2 for x in range(size)]
    halves = zip(layers_of(middle[0::2]), layers_of(middle[1::2]), strict=True)
    inner = [[bit for pair in zip(even, odd, strict=True) for bit in pair] for even, odd in halves]
    return [first, *inner, last]


def permutation_of(layers: Layers) -> list[int]:
    points = list(range(2 * len(layers[0])))
    for index, layer in enumerate(layers):
        stride = 1 << min(index, len(layers) - 1 - index)
        lower = (x for x in range(len(points)) if not x & stride)
        for x, swap in zip(lower, layer, strict=True):
            if swap:
                points[x], points[x + stride] = points[x + stride], points[x]
    return points


def pack(layers: Layers) -> bytes:
    bits = [bit for layer in layers for bit in layer]
    return int("".join(map(str, reversed(bits))), 2).to_bytes((len(bits) + 7) // 8, "little")


def unpack(data: bytes, index_bits: int) -> Layers:
    width = 1 << (index_bits - 1)
    bits = [byte >> i & 1 for byte in data for i in range(8)]
    return [bits[i * width : (i + 1) * width] for i in range(2 * index_bits - 1)]
