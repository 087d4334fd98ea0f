"""A set of cells as one integer: cell (x, y) is bit number y * stride + x."""

import numpy as np
from numpy.typing import NDArray


def to_bits(cells: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(cells, bitorder="little").tobytes(), "little")


def from_bits(bits: int, length: int) -> NDArray[np.uint8]:
    """The first `length` bits as a flat array of zeros and ones."""
    packed = np.frombuffer(bits.to_bytes(length // 8 + 1, "little"), dtype=np.uint8)
    return np.unpackbits(packed, count=length, bitorder="little")
