"""A valley's clear cells at any minute, as one integer: cell (x, y) is bit y * stride + x.

Blizzards that blow sideways repeat every `width` minutes, and the others every `height`. Kept
apart, they need width + height integers, where the whole period would need lcm(width, height).
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gridlib.tuned.bits import from_bits, to_bits

CACHE_BITS = 2**31  # for each of the two caches; a long, thin valley would overflow any more


class Weather:
    def __init__(self, symbols: NDArray[np.bytes_]) -> None:
        self.shape, self.area = symbols.shape, int(symbols.size)
        self.stride = stride = int(symbols.shape[1])
        self.width = width = stride - 2
        self.height = height = len(symbols) - 2
        codes = symbols.view(np.uint8)
        east, west, south, north = (to_bits(codes == arrow) for arrow in b"><v^")
        floor = to_bits(codes != ord("#"))
        first_column = to_bits(np.tile(np.arange(stride) == 1, height)) << stride
        interior = (first_column << width) - first_column

        def blow_east(blizzards: int, cells: int) -> int:
            wrapping = blizzards & ((first_column << width) - (first_column << width - cells))
            return (blizzards ^ wrapping) << cells | wrapping >> width - cells

        def blow_south(blizzards: int, cells: int) -> int:
            return (blizzards << cells * stride | blizzards >> (height - cells) * stride) & interior

        @lru_cache(maxsize=CACHE_BITS // self.area)
        def clear_across(time: int) -> int:
            return floor ^ (blow_east(east, time) | blow_east(west, width - time))

        @lru_cache(maxsize=CACHE_BITS // self.area)
        def clear_down(time: int) -> int:
            return floor ^ (blow_south(south, time) | blow_south(north, height - time))

        self._clear_across, self._clear_down = clear_across, clear_down
        self.fits_cache = max(width, height) * self.area <= CACHE_BITS

    def advance(self, cells: int, time: int) -> int:
        """Where a walker on any of `cells` could be a minute later, at minute `time`."""
        stride = self.stride
        moved = cells | cells << 1 | cells >> 1 | cells << stride | cells >> stride
        return moved & self._clear_across(time % self.width) & self._clear_down(time % self.height)

    def bit(self, cell: tuple[int, int]) -> int:
        return 1 << int(cell[1] * self.stride + cell[0])

    def unpack(self, cells: int) -> NDArray[np.bool_]:
        return from_bits(cells, self.area).reshape(self.shape) > 0
