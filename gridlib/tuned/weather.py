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
    def __init__(self, symbols: NDArray[np.str_]) -> None:
        self.shape = symbols.shape
        self.area = int(symbols.size)
        self.stride = int(symbols.shape[1])
        self.width = self.stride - 2  # of the interior
        self.height = len(symbols) - 2

        codes = symbols.view(np.uint32)  # numbers are compared much faster than characters
        self._east = to_bits(codes == ord(">"))
        self._west = to_bits(codes == ord("<"))
        self._south = to_bits(codes == ord("v"))
        self._north = to_bits(codes == ord("^"))
        self._floor = to_bits(codes != ord("#"))
        first_column = np.zeros(self.shape, dtype=bool)
        first_column[1:-1, 1] = True
        self._first_column = to_bits(first_column)
        self._interior = self._columns(0, self.width)

        minutes_cached = CACHE_BITS // self.area
        self.fits_cache = max(self.width, self.height) <= minutes_cached
        self._cached_across = lru_cache(minutes_cached)(self._clear_across)
        self._cached_down = lru_cache(minutes_cached)(self._clear_down)

    def advance(self, cells: int, time: int) -> int:
        """Where a walker on any of `cells` could be a minute later, at minute `time`."""
        stride = self.stride
        moved = cells | cells << 1 | cells >> 1 | cells << stride | cells >> stride
        clear = self._cached_across(time % self.width) & self._cached_down(time % self.height)
        return moved & clear

    def bit(self, cell: tuple[int, int]) -> int:
        x, y = cell
        return 1 << int(y * self.stride + x)

    def unpack(self, cells: int) -> NDArray[np.bool_]:
        """A set of cells as a [y, x] array."""
        return from_bits(cells, self.area).reshape(self.shape) > 0

    def _clear_across(self, time: int) -> int:
        east = self._blow_east(self._east, time)
        west = self._blow_east(self._west, self.width - time)  # the long way round
        return self._floor ^ (east | west)

    def _clear_down(self, time: int) -> int:
        south = self._blow_south(self._south, time)
        north = self._blow_south(self._north, self.height - time)
        return self._floor ^ (south | north)

    def _blow_east(self, blizzards: int, distance: int) -> int:
        back = self.width - distance
        wrapping = blizzards & self._columns(back, self.width)
        staying = blizzards ^ wrapping
        return (staying << distance) | (wrapping >> back)

    def _blow_south(self, blizzards: int, distance: int) -> int:
        moved = blizzards << (distance * self.stride)
        wrapped = blizzards >> ((self.height - distance) * self.stride)
        return (moved | wrapped) & self._interior

    def _columns(self, first: int, end: int) -> int:
        """The interior's columns from `first` up to `end`. In each row, 1000 − 0010 is 0110."""
        return (self._first_column << end) - (self._first_column << first)
