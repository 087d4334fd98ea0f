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


def flood(walls: NDArray[np.bool_], starts: set[tuple[int, int]]) -> NDArray[np.int32]:
    """Steps from the open `starts`, indexed [y + 1, x + 1], with -1 where not reached."""
    stride = walls.shape[1] + 2
    is_open = np.zeros((len(walls) + 2, stride), dtype=bool)
    is_open[1:-1, 1:-1] = ~walls
    # Where walls are many the layers are thin and many, and a loop beats the bits.
    is_small_and_open = walls.size <= SMALL_MAP and np.count_nonzero(walls) * 3 < walls.size
    method = _flood_bits if is_small_and_open else _flood_indices
    indices = [(y + 1) * stride + x + 1 for x, y in starts]
    return method(is_open.ravel(), stride, indices).reshape(-1, stride)


def _flood_bits(is_open: NDArray[np.bool_], stride: int, starts: list[int]) -> NDArray[np.int32]:
    """Four shifts move a whole layer one step.

    To write each layer into an array would cost more than the search, so the distances are kept
    as bits too: digits[k] holds the cells that have binary digit k set in their distance + 1.
    As the layers are counted, digit k flips at each multiple of 2**k, for the cells still unseen.
    """
    digits = [0] * len(is_open).bit_length()
    unseen, layer, count = to_bits(is_open), sum(1 << start for start in starts), 0
    while layer:
        count += 1
        for k in range((count ^ (count - 1)).bit_length()):  # the digits that have just changed
            digits[k] ^= unseen
        unseen ^= layer
        layer = (layer << 1 | layer >> 1 | layer << stride | layer >> stride) & unseen
    steps = np.zeros(len(is_open), dtype=np.int32)
    for digit in reversed(digits[: count.bit_length()]):
        steps += steps + from_bits(digit & ~unseen, len(is_open))
    return steps - 1


def _flood_indices(is_open: NDArray[np.bool_], stride: int, starts: list[int]) -> NDArray[np.int32]:
    # The loop and numpy work on the same memory, each through the view that it reads fastest.
    unseen = bytearray(is_open.data)
    unseen_array = np.frombuffer(unseen, dtype=bool)
    steps_array = np.full(len(unseen), -1, dtype=np.int32)
    steps = steps_array.data
    frontier, distance = starts, 0
    unseen_array[frontier] = False
    while frontier:
        if len(frontier) >= WIDE_FRONTIER:
            wide = np.array(frontier)
            while len(wide) >= WIDE_FRONTIER:
                steps_array[wide] = distance
                parts = []
                for offset in (1, stride, -1, -stride):  # one at a time, so no cell is added twice
                    moved = wide + offset
                    parts.append(moved[unseen_array[moved]])
                    unseen_array[parts[-1]] = False
                wide, distance = np.concatenate(parts), distance + 1
            frontier = wide.tolist()
        following = []
        for here in frontier:
            steps[here] = distance
            for neighbor in (here + 1, here + stride, here - 1, here - stride):
                if unseen[neighbor]:
                    unseen[neighbor] = False
                    following.append(neighbor)
        frontier, distance = following, distance + 1
    return steps_array


def walk_downhill(field: NDArray[np.int32], goal: tuple[int, int]) -> list[tuple[int, int]] | None:
    """The route that `flood` found to `goal`: some neighbor is always one step nearer the start."""
    stride = field.shape[1]
    steps = field.ravel().data
    here = (goal[1] + 1) * stride + goal[0] + 1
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
