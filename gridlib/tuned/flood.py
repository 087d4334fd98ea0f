"""Distances on a stored grid.

With a wall added all round, a cell can be one number, counted along the rows. If `stride` is the
length of a row, its neighbors are that number ± 1 and ± stride, and no step needs a bounds check.

A small map with few walls is flooded as the bits of one integer. On any other, each layer is grown
by a loop while it is thin, and by numpy when it is wide.
"""

import numpy as np
from numpy.typing import NDArray

from gridlib.tuned.bits import from_bits, to_bits

WIDE_FRONTIER = 64  # below this many cells, calling numpy costs more than it saves
SMALL_MAP = 10_000  # cells; a shift costs the whole map, however thin the frontier
FEW_WALLS = 1 / 3  # of the cells; with more, the layers are thin and many, and a loop beats bits


def flood(walls: NDArray[np.bool_], starts: set[tuple[int, int]]) -> NDArray[np.int32]:
    """Steps from the open `starts`, indexed [y + 1, x + 1], with -1 where not reached."""
    height, width = walls.shape
    stride = width + 2
    is_open = np.zeros((height + 2, stride), dtype=bool)
    is_open[1:-1, 1:-1] = ~walls
    numbers = [(y + 1) * stride + x + 1 for x, y in starts]

    has_few_walls = np.count_nonzero(walls) < FEW_WALLS * walls.size
    if walls.size <= SMALL_MAP and has_few_walls:
        steps = _flood_bits(is_open.ravel(), stride, numbers)
    else:
        steps = _flood_numbers(is_open.ravel(), stride, numbers)
    return steps.reshape(-1, stride)


def _flood_bits(is_open: NDArray[np.bool_], stride: int, starts: list[int]) -> NDArray[np.int32]:
    """Four shifts move a whole layer one step.

    To write each layer into an array would cost more than the search. So every unseen cell counts
    the layers instead, in binary, and stops counting when it is reached. All the counters are kept
    as bits too: digits[k] is the set of cells whose counter has a 1 in place k.
    """
    most_places = len(is_open).bit_length()  # no distance exceeds the number of cells
    digits = [0] * most_places
    unseen = to_bits(is_open)
    layer = sum(1 << start for start in starts)
    count = 0
    while layer:
        # Every unseen cell holds the same count, so the same places flip for all of them.
        places_flipped = (count ^ (count + 1)).bit_length()  # from 011 to 100, three
        for place in range(places_flipped):
            digits[place] ^= unseen
        count += 1
        unseen ^= layer
        layer = (layer << 1 | layer >> 1 | layer << stride | layer >> stride) & unseen

    counters = np.zeros(len(is_open), dtype=np.int32)
    for digit in reversed(digits[: count.bit_length()]):
        counters *= 2
        counters += from_bits(digit & ~unseen, len(is_open))
    return counters - 1  # a start counted one layer, and a cell never reached is left at 0


def _flood_numbers(is_open: NDArray[np.bool_], stride: int, starts: list[int]) -> NDArray[np.int32]:
    # The loop and numpy work on the same memory, each through the view that it reads fastest.
    unseen = bytearray(is_open.data)
    unseen_array = np.frombuffer(unseen, dtype=bool)
    steps_array = np.full(len(unseen), -1, dtype=np.int32)
    steps = steps_array.data  # a memoryview

    frontier = starts
    distance = 0
    unseen_array[frontier] = False
    while frontier:
        if len(frontier) >= WIDE_FRONTIER:
            wide = np.array(frontier)
            while len(wide) >= WIDE_FRONTIER:
                steps_array[wide] = distance
                wide = _next_wide_layer(wide, unseen_array, stride)
                distance += 1
            frontier = wide.tolist()
        next_layer = []
        for here in frontier:
            steps[here] = distance
            for neighbor in (here + 1, here + stride, here - 1, here - stride):
                if unseen[neighbor]:
                    unseen[neighbor] = False
                    next_layer.append(neighbor)
        frontier = next_layer
        distance += 1
    return steps_array


def _next_wide_layer(
    layer: NDArray[np.intp], unseen: NDArray[np.bool_], stride: int
) -> NDArray[np.intp]:
    """The unseen cells beside a layer, which are marked as seen."""
    parts = []
    for offset in (1, stride, -1, -stride):  # one direction at a time, so no cell is added twice
        moved = layer + offset
        new = moved[unseen[moved]]
        unseen[new] = False
        parts.append(new)
    return np.concatenate(parts)


def walk_downhill(table: NDArray[np.int32], goal: tuple[int, int]) -> list[tuple[int, int]] | None:
    """The route that `flood` found to `goal`: some neighbor is always one step nearer the start."""
    stride = table.shape[1]
    steps = table.ravel().data
    x, y = goal
    here = (y + 1) * stride + x + 1
    if steps[here] < 0:
        return None
    route = [here]
    for nearer in reversed(range(steps[here])):
        for neighbor in (here - stride, here - 1, here + 1, here + stride):
            if steps[neighbor] == nearer:
                here = neighbor
                break
        route.append(here)
    return [(number % stride - 1, number // stride - 1) for number in reversed(route)]
