"""Distances on a stored grid.

With a wall added all round, a cell can be one number, its neighbors are that number ± 1 and
± stride, and no step needs a bounds check. Each layer is then grown in the cheaper way: by a
loop while it is thin, and by numpy when it is wide.
"""

import numpy as np
from numpy.typing import NDArray

WIDE_FRONTIER = 64  # below this many cells, calling numpy costs more than it saves


def flood(walls: NDArray[np.bool_], starts: set[tuple[int, int]]) -> NDArray[np.int32]:
    """Steps from the open `starts`, indexed [y + 1, x + 1], with -1 where not reached."""
    stride = walls.shape[1] + 2
    # The loop and numpy work on the same memory, each through the view that it reads fastest.
    unseen = bytearray(stride * (len(walls) + 2))
    unseen_array = np.frombuffer(unseen, dtype=bool)
    unseen_array.reshape(-1, stride)[1:-1, 1:-1] = ~walls
    steps_array = np.full(len(unseen), -1, dtype=np.int32)
    steps = steps_array.data
    frontier, distance = [(y + 1) * stride + x + 1 for x, y in starts], 0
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
    return steps_array.reshape(-1, stride)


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
