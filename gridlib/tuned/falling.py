"""Falling bytes without a search for each count.

One array, the count at which each cell becomes a wall, describes the memory at every moment.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from gridlib.search import SearchLimitError


def landing_counts(cells: Sequence[tuple[int, int]], size: int) -> NDArray[np.int32]:
    """For each [y, x], the count at which a byte first lands; one past the last if none does."""
    flat = np.fromiter(chain.from_iterable(cells), dtype=np.intp, count=2 * len(cells))
    counts = np.full(size * size, len(cells) + 1, dtype=np.int32)
    order = np.arange(1, len(cells) + 1, dtype=np.int32)
    np.minimum.at(counts, flat[1::2] * size + flat[::2], order)
    return counts.reshape(size, size)


def blocking_count(landing: NDArray[np.int32], total: int) -> int | None:
    """Flood once, lifting bytes from last to first. The lift that opens the exit is the blocker."""
    stride = len(landing) + 2
    padded = np.zeros((stride, stride), dtype=np.int32)  # 0 marks the border and cells seen
    padded[1:-1, 1:-1] = landing
    lands = padded.ravel().data
    start, exit = stride + 1, stride * stride - stride - 2
    touched = {lands[start]: start}  # the walls that the flood has met, by their landing count
    lands[start] = 0
    for count in range(total + 1, 0, -1):
        if count not in touched:
            continue
        flooded = [touched.pop(count)]
        for here in flooded:
            if here == exit:
                return count if count <= total else None
            for neighbor in (here + 1, here + stride, here - 1, here - stride):
                if landed := lands[neighbor]:
                    lands[neighbor] = 0
                    if landed >= count:
                        flooded.append(neighbor)
                    else:
                        touched[landed] = neighbor
    raise AssertionError("with every byte lifted, the exit can be reached")


def route_lengths(landing: NDArray[np.int32], total: int, max_updates: int) -> list[int | None]:
    """Lift the bytes from last to first. Distances only shrink, so pass on just the savings."""
    stride = len(landing) + 2
    lands = np.pad(landing, 1).ravel()
    wall, unreached = -1, len(lands)
    steps = np.where(lands > total, unreached, wall).tolist()
    cell_of = dict(zip(lands.tolist(), range(len(lands))))  # a repeated byte frees no cell
    start, exit = stride + 1, len(lands) - stride - 2

    def settle(cell: int) -> int:
        """Give a newly open cell its distance, and return how many distances changed."""
        around = (steps[cell + 1], steps[cell + stride], steps[cell - 1], steps[cell - stride])
        offers = [distance + 1 for distance in around if distance != wall]
        steps[cell] = 0 if cell == start else min([unreached, *offers])
        improved = [cell]
        for here in improved:
            offer = steps[here] + 1
            for neighbor in (here + 1, here + stride, here - 1, here - stride):
                if steps[neighbor] > offer:
                    steps[neighbor] = offer
                    improved.append(neighbor)
        return len(improved)

    updates = 0 if steps[start] == wall else settle(start)
    lengths = [steps[exit]]
    for count in range(total, 0, -1):
        if count in cell_of:
            updates += settle(cell_of[count])
        if updates > max_updates:
            raise SearchLimitError(
                f"Gave up after {max_updates:,} updates. To go on, pass a larger max_updates."
            )
        lengths.append(steps[exit])
    return [None if length in (wall, unreached) else length for length in reversed(lengths)]
