"""The byte that cuts the route, in one flood and with no search for each count.

One array, the count at which each cell becomes a wall, describes the memory at every moment.
Run time backwards: flood from the start with all the bytes down, and then lift them one by one,
from the last to the first. The flood only ever grows, so no cell is visited twice.

Cells are numbered as in flood.py.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

SEEN = 0  # in place of a landing count, for the border and for cells that the flood has met


def landing_counts(cells: Sequence[tuple[int, int]], size: int) -> NDArray[np.int32]:
    """For each [y, x], the count at which a byte first lands; one past the last if none does."""
    coordinates = np.fromiter(chain.from_iterable(cells), dtype=np.intp, count=2 * len(cells))
    xs = coordinates[0::2]
    ys = coordinates[1::2]
    counts = np.full(size * size, len(cells) + 1, dtype=np.int32)
    order = np.arange(1, len(cells) + 1, dtype=np.int32)
    np.minimum.at(counts, ys * size + xs, order)  # of two bytes on one cell, the first counts
    return counts.reshape(size, size)


def blocking_count(landing: NDArray[np.int32], total: int) -> int | None:
    """The count of the byte whose lifting lets the flood reach the exit."""
    stride = len(landing) + 2
    padded = np.full((stride, stride), SEEN, dtype=np.int32)
    padded[1:-1, 1:-1] = landing
    lands_at = padded.ravel().data  # a memoryview is quicker than an array, one item at a time
    start = stride + 1
    exit = stride * stride - stride - 2

    walls_met = {lands_at[start]: start}  # by their landing count
    lands_at[start] = SEEN
    for count in range(total + 1, 0, -1):
        if count not in walls_met:
            continue
        flooded = [walls_met.pop(count)]
        for here in flooded:  # the list grows as the loop runs, so it serves as the queue
            if here == exit:
                return count if count <= total else None
            for neighbor in (here + 1, here + stride, here - 1, here - stride):
                landed = lands_at[neighbor]
                if landed == SEEN:
                    continue
                lands_at[neighbor] = SEEN
                if landed >= count:
                    flooded.append(neighbor)
                else:
                    walls_met[landed] = neighbor
    raise AssertionError("with every byte lifted, the exit can be reached")
