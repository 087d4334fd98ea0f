"""The route's length at every byte count, with no search for each count.

Lift the bytes from the last to the first. Distances then only shrink, so it is enough to pass each
saving on to the cells beyond. Most savings cannot help the exit, and are not passed on at all.
To tell which, the counts are taken in a few stretches: within one, no cell is ever nearer to the
exit than it is when the whole stretch has been lifted.

Cells are numbered as in flood.py.
"""

from math import ceil

import numpy as np
from numpy.typing import NDArray

from gridlib.search import SearchLimitError
from gridlib.tuned.flood import flood

STRETCHES = 8  # more would skip more savings, but each costs two floods
WALL = -1
UNREACHED = 2**30


def route_lengths(landing: NDArray[np.int32], total: int, max_updates: int) -> list[int | None]:
    """The fewest steps to the exit after 0 bytes, after 1, and so on up to `total`."""
    lifting = _Lifting(landing, total)
    lengths = [lifting.length]
    stretch = max(1, ceil(total / STRETCHES))
    for last in range(total, 0, -stretch):
        first = max(1, last - stretch + 1)
        lifting.begin_stretch(first, last)
        for count in range(last, first - 1, -1):
            lifting.lift(count)
            lengths.append(lifting.length)
            if lifting.updates > max_updates:
                raise SearchLimitError(
                    f"Gave up after {max_updates:,} updates. To go on, pass a larger max_updates."
                )
    return [None if length == UNREACHED else length for length in reversed(lengths)]


class _Lifting:
    """A memory whose bytes are being lifted, with each cell's steps from the start."""

    def __init__(self, landing: NDArray[np.int32], total: int) -> None:
        self.updates = 0  # how many distances have changed
        self._landing = landing
        self._stride = len(landing) + 2
        self._start = self._stride + 1
        self._exit = self._stride**2 - self._stride - 2
        padded = np.pad(landing, 1).ravel().tolist()
        self._cell_of_byte = {count: cell for cell, count in enumerate(padded)}
        self._steps = self._distances((0, 0), total)
        self._least_to_exit: list[int] = []

    @property
    def length(self) -> int:
        steps = self._steps[self._exit]
        return UNREACHED if steps == WALL else steps

    def begin_stretch(self, first: int, last: int) -> None:
        """Get ready to lift the bytes from `last` down to `first`."""
        corner = len(self._landing) - 1
        self._steps = self._distances((0, 0), last)  # with the savings that were not passed on
        self._least_to_exit = self._distances((corner, corner), first - 1)

    def lift(self, count: int) -> None:
        if count not in self._cell_of_byte:
            return  # it landed on an earlier byte, which is still there
        cell = self._cell_of_byte[count]
        steps = self._steps
        stride = self._stride
        least_to_exit = self._least_to_exit
        length = self.length

        steps[cell] = 0 if cell == self._start else UNREACHED
        for neighbor in (cell + 1, cell + stride, cell - 1, cell - stride):
            if steps[neighbor] != WALL:
                steps[cell] = min(steps[cell], steps[neighbor] + 1)

        improved = [cell]
        for here in improved:  # the list grows as the loop runs, so it serves as the queue
            if steps[here] + least_to_exit[here] >= length:
                continue
            offer = steps[here] + 1
            for neighbor in (here + 1, here + stride, here - 1, here - stride):
                if steps[neighbor] > offer:
                    steps[neighbor] = offer
                    improved.append(neighbor)
        self.updates += len(improved)

    def _distances(self, source: tuple[int, int], count: int) -> list[int]:
        """Each cell's steps from `source` once `count` bytes have landed, or WALL or UNREACHED."""
        walls = self._landing <= count
        x, y = source
        steps = flood(walls, set() if walls[y, x] else {source})
        steps[steps < 0] = UNREACHED
        steps[np.pad(walls, 1, constant_values=True)] = WALL
        return steps.ravel().tolist()
