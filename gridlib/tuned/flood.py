"""Distances on a stored grid.

With a wall added all round, a cell can be one number, its neighbors are that number ± 1 and
± stride, and no step needs a bounds check. Each layer is then grown in the cheapest way: by a
loop while it is thin, by numpy when it is wide, and as bits of an integer on a small, open map.
"""

import numpy as np
from numpy.typing import NDArray

from gridlib.tuned.bits import from_bits, to_bits

WIDE_FRONTIER = 64  # below this many cells, calling numpy costs more than it saves
SMALL_MAP = 10_000  # cells; a shift costs the whole map, however thin the frontier


def distance_field(walls: NDArray[np.bool_], start: tuple[int, int]) -> NDArray[np.int32]:
    """Steps from an open `start` to each cell, indexed [y, x], with -1 where not reached."""
    return _padded_field(walls, start)[1:-1, 1:-1]


def shortest_route(
    walls: NDArray[np.bool_], start: tuple[int, int], goal: tuple[int, int]
) -> list[tuple[int, int]] | None:
    """Walk downhill from an open `goal`: some neighbor is always one step nearer the start."""
    field = _padded_field(walls, start)
    stride = field.shape[1]
    steps = field.ravel().data
    here = _index(goal, stride)
    if steps[here] < 0:
        return None
    route = [here]
    for nearer in reversed(range(steps[here])):
        for offset in (-stride, -1, 1, stride):
            if steps[here + offset] == nearer:
                break
        here += offset
        route.append(here)
    return [(index % stride - 1, index // stride - 1) for index in reversed(route)]


def _index(cell: tuple[int, int], stride: int) -> int:
    return (int(cell[1]) + 1) * stride + int(cell[0]) + 1


def _padded_field(walls: NDArray[np.bool_], start: tuple[int, int]) -> NDArray[np.int32]:
    is_open = np.zeros((walls.shape[0] + 2, walls.shape[1] + 2), dtype=bool)
    is_open[1:-1, 1:-1] = ~walls
    stride = is_open.shape[1]
    # Where walls are many the layers are thin and many, and a loop beats the bits.
    is_small_and_open = walls.size <= SMALL_MAP and np.count_nonzero(walls) * 3 < walls.size
    flood = _flood_bits if is_small_and_open else _flood_indices
    return flood(is_open.ravel(), stride, _index(start, stride)).reshape(is_open.shape)


def _flood_indices(is_open: NDArray[np.bool_], stride: int, start: int) -> NDArray[np.int32]:
    # The loop and numpy work on the same memory, each through the view that it reads fastest.
    unseen = bytearray(is_open)
    unseen_array = np.frombuffer(unseen, dtype=bool)
    steps_array = np.full(len(unseen), -1, dtype=np.int32)
    steps = steps_array.data
    offsets = (1, stride, -1, -stride)
    unseen[start] = False
    frontier, distance = [start], 0
    while frontier:
        if len(frontier) >= WIDE_FRONTIER:
            wide = np.array(frontier)
            while len(wide) >= WIDE_FRONTIER:
                steps_array[wide] = distance
                parts = []
                for offset in offsets:  # one direction at a time, so no cell is added twice
                    moved = wide + offset
                    parts.append(moved[unseen_array[moved]])
                    unseen_array[parts[-1]] = False
                wide, distance = np.concatenate(parts), distance + 1
            frontier = wide.tolist()
        following = []
        for here in frontier:
            steps[here] = distance
            for offset in offsets:
                if unseen[here + offset]:
                    unseen[here + offset] = False
                    following.append(here + offset)
        frontier, distance = following, distance + 1
    return steps_array


def _flood_bits(is_open: NDArray[np.bool_], stride: int, start: int) -> NDArray[np.int32]:
    # digits[k] holds the cells that have binary digit k set in their distance + 1. That digit
    # flips at each multiple of 2**k, for just the cells that are still unseen by then.
    length = len(is_open)
    digits = [0] * length.bit_length()
    unseen, frontier, count = to_bits(is_open), 1 << start, 0
    while frontier:
        count += 1
        for k in range((count & -count).bit_length()):
            digits[k] ^= unseen
        unseen ^= frontier
        frontier = (
            frontier << 1 | frontier >> 1 | frontier << stride | frontier >> stride
        ) & unseen
    steps = np.zeros(length, dtype=np.int32)
    for digit in reversed(digits[: count.bit_length()]):
        steps += steps + from_bits(digit & ~unseen, length)
    return steps - 1
