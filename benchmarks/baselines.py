"""What the tuned paths are measured against: textbook code and other libraries."""

from bisect import bisect_left
from collections import deque

import networkx
import numpy as np
import tcod.path
from numpy.typing import NDArray
from scipy import sparse

Cell = tuple[int, int]
Walls = NDArray[np.bool_]


def textbook_bfs(walls: set[Cell], size: int, goal: Cell | None = None) -> dict[Cell, int]:
    distances = {(0, 0): 0}
    queue = deque([(0, 0)])
    while queue:
        x, y = cell = queue.popleft()
        if cell == goal:
            break
        for near in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            inside = 0 <= near[0] < size and 0 <= near[1] < size
            if inside and near not in walls and near not in distances:
                distances[near] = distances[cell] + 1
                queue.append(near)
    return distances


def textbook_steps(cells: tuple[Cell, ...], size: int, count: int) -> int | None:
    walls, goal = set(cells[:count]), (size - 1, size - 1)
    return None if (0, 0) in walls else textbook_bfs(walls, size, goal).get(goal)


def textbook_memory(cells: tuple[Cell, ...], size: int, count: int) -> tuple[int | None, Cell]:
    counts = range(len(cells) + 1)
    cut = bisect_left(counts, True, key=lambda n: textbook_steps(cells, size, n) is None)
    return textbook_steps(cells, size, count), cells[cut - 1]


def valley_by_sets(text: str, trips: int) -> list[int]:
    inside = [row[1:-1] for row in text.split()[1:-1]]
    width, height = len(inside[0]), len(inside)
    gates = [(0, -1), (width - 1, height)]
    time, arrivals = 0, []
    for trip in range(trips):
        positions = {gates[trip % 2]}
        while gates[1 - trip % 2] not in positions:
            time += 1
            moves = {
                move
                for x, y in positions
                for move in ((x, y), (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1))
            }
            positions = {
                (x, y)
                for x, y in moves
                if (
                    inside[y][(x - time) % width] != ">"
                    and inside[y][(x + time) % width] != "<"
                    and inside[(y - time) % height][x] != "v"
                    and inside[(y + time) % height][x] != "^"
                    if 0 <= x < width and 0 <= y < height
                    else (x, y) in gates
                )
            }
        arrivals.append(time)
    return arrivals


def scipy_field(walls: Walls) -> NDArray[np.float64]:
    index = np.arange(walls.size, dtype=np.int32).reshape(walls.shape)
    across, down = ~(walls[:, :-1] | walls[:, 1:]), ~(walls[:-1] | walls[1:])
    sources = np.concatenate([index[:, :-1][across], index[:-1][down]])
    targets = np.concatenate([index[:, 1:][across], index[1:][down]])
    graph = sparse.csr_array((np.ones(len(sources)), (sources, targets)), (walls.size,) * 2)
    steps = sparse.csgraph.dijkstra(graph, directed=False, indices=0, unweighted=True)
    return np.where(np.isinf(steps), -1, steps).reshape(walls.shape)


def tcod_field(walls: Walls) -> NDArray[np.int32]:
    steps = tcod.path.maxarray(walls.shape, dtype=np.int32)
    steps[0, 0] = 0
    tcod.path.dijkstra2d(steps, (~walls).astype(np.int8), 1, 0, out=steps)
    return np.where(steps == np.iinfo(np.int32).max, -1, steps)


def networkx_distances(walls: Walls) -> dict[Cell, int]:
    graph = networkx.grid_2d_graph(*walls.shape[::-1])
    graph.remove_nodes_from(map(tuple, np.argwhere(walls.T).tolist()))
    return networkx.single_source_shortest_path_length(graph, (0, 0))
