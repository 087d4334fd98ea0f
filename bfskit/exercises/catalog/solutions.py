"""The solutions that the hints lead to. Learners see them, without the annotations."""

from collections import deque
from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from math import lcm

from bfskit.checker.outcome import Function
from gridlib.grid import Cell, Grid
from gridlib.search import bfs

CellAndTime = tuple[Cell, int]
CellAndKeys = tuple[Cell, frozenset[str]]


def neighbors(cell: Cell, walls: set[Cell], width: int, height: int) -> list[Cell]:
    x, y = cell
    beside = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
    return [(a, b) for a, b in beside if 0 <= a < width and 0 <= b < height and (a, b) not in walls]


def shortest_steps(
    walls: set[Cell], width: int, height: int, start: Cell, goal: Cell
) -> int | None:
    if start in walls:
        return None
    distances = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return distances[cell]
        for neighbor in neighbors(cell, walls, width, height):
            if neighbor not in distances:
                distances[neighbor] = distances[cell] + 1
                queue.append(neighbor)
    return None


def shortest_route(
    walls: set[Cell], width: int, height: int, start: Cell, goal: Cell
) -> list[Cell] | None:
    if start in walls:
        return None
    parents = {start: start}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            route = [goal]
            while route[-1] != start:
                route.append(parents[route[-1]])
            return route[::-1]
        for neighbor in neighbors(cell, walls, width, height):
            if neighbor not in parents:
                parents[neighbor] = cell
                queue.append(neighbor)
    return None


def fewest_steps(start: Hashable, neighbors: Function, is_goal: Function) -> int | None:
    distances = {start: 0}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        if is_goal(state):
            return distances[state]
        for neighbor in neighbors(state):
            if neighbor not in distances:
                distances[neighbor] = distances[state] + 1
                queue.append(neighbor)
    return None


def first_blocker(cells: list[Cell], size: int) -> Cell | None:
    def has_route(count: int) -> bool:
        grid = Grid.from_walls(cells[:count], size, size)
        return grid.route((0, 0), (size - 1, size - 1)) is not None

    if has_route(len(cells)):
        return None
    low, high = 0, len(cells)  # there is a route after `low` bytes and none after `high`
    while high - low > 1:
        middle = (low + high) // 2
        if has_route(middle):
            low = middle
        else:
            high = middle
    return cells[high - 1]  # counts start at 1 and indices at 0


def is_wall(x: int, y: int, favorite: int) -> bool:
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    return x < 0 or y < 0 or bin(number).count("1") % 2 == 1


def count_within(favorite: int, limit: int) -> int:
    def onward(cell: Cell) -> list[Cell]:
        x, y = cell
        beside = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
        return [(a, b) for a, b in beside if not is_wall(a, b, favorite)]

    if is_wall(1, 1, favorite):
        return 0
    return len(bfs((1, 1), onward, max_steps=limit).distances)


def has_blizzard(rows: list[str], x: int, y: int, time: int) -> bool:
    width, height = len(rows[0]) - 2, len(rows) - 2
    return (
        rows[y][(x - 1 - time) % width + 1] == ">"
        or rows[y][(x - 1 + time) % width + 1] == "<"
        or rows[(y - 1 - time) % height + 1][x] == "v"
        or rows[(y - 1 + time) % height + 1][x] == "^"
    )


def crossing_time(rows: list[str]) -> int | None:
    width, height = len(rows[0]) - 2, len(rows) - 2
    period = lcm(width, height)
    entrance, way_out = (rows[0].index("."), 0), (rows[-1].index("."), height + 1)

    def is_open(x: int, y: int, time: int) -> bool:
        if 1 <= x <= width and 1 <= y <= height:
            return not has_blizzard(rows, x, y, time)
        return (x, y) in (entrance, way_out)

    def onward(state: CellAndTime) -> Iterator[CellAndTime]:
        (x, y), time = state
        for cell in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1), (x, y)]:
            if is_open(*cell, time + 1):
                yield cell, (time + 1) % period

    return bfs((entrance, 0), onward, is_goal=lambda state: state[0] == way_out).steps


def cheapest_cost(costs: dict[Cell, int], start: Cell, goal: Cell) -> int | None:
    best = {start: 0}
    heap = [(0, start)]
    while heap:
        total, (x, y) = heappop(heap)
        if (x, y) == goal:
            return total
        for cell in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
            if cell in costs and (cell not in best or total + costs[cell] < best[cell]):
                best[cell] = total + costs[cell]
                heappush(heap, (best[cell], cell))
    return None


def keys_and_doors(rows: list[str]) -> int | None:
    symbols = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    start = next(cell for cell in symbols if symbols[cell] == "S")

    def onward(state: CellAndKeys) -> Iterator[CellAndKeys]:
        (x, y), keys = state
        for cell in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
            symbol = symbols.get(cell, "#")
            is_locked = symbol in "ABCDEF" and symbol.lower() not in keys
            if symbol != "#" and not is_locked:
                yield cell, (keys | {symbol} if symbol in "abcdef" else keys)

    # Your own fewest_steps(first, onward, is_goal) does as well as bfs.
    first: CellAndKeys = (start, frozenset())
    return bfs(first, onward, is_goal=lambda state: symbols[state[0]] == "G").steps


def three_trips(rows: list[str]) -> int | None:
    width, height = len(rows[0]) - 2, len(rows) - 2
    period = lcm(width, height)
    gates = [(rows[0].index("."), 0), (rows[-1].index("."), height + 1)]

    def onward(state: CellAndTime) -> Iterator[CellAndTime]:
        (x, y), time = state
        for a, b in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1), (x, y)]:
            is_inside = 1 <= a <= width and 1 <= b <= height
            if (a, b) in gates or (is_inside and not has_blizzard(rows, a, b, time + 1)):
                yield (a, b), (time + 1) % period

    def trip(start: Cell, goal: Cell, time: int) -> int | None:
        return bfs((start, time % period), onward, is_goal=lambda state: state[0] == goal).steps

    clock = 0
    for start, goal in [gates, gates[::-1], gates]:  # there, back, and there again
        minutes = trip(start, goal, clock)
        if minutes is None:
            return None
        clock += minutes
    return clock


def nearest_start(rows: list[str]) -> Cell | None:
    grid = Grid.parse("\n".join(rows), walls="#")
    search = bfs(grid.find("S"), grid.neighbors, is_goal=lambda cell: grid[cell] == "G")
    return None if search.path is None else search.path[0]


def count_regions(rows: list[str]) -> int:
    grid = Grid.parse("\n".join(rows), walls="#")

    def alike(cell: Cell) -> list[Cell]:
        return [other for other in grid.neighbors(cell) if grid[other] == grid[cell]]

    seen: set[Cell] = set()
    count = 0
    for cell in grid:
        if cell not in seen:
            seen.update(bfs(cell, alike).distances)
            count += 1
    return count


def two_colors(graph: dict[str, list[str]]) -> dict[str, int] | None:
    colors = {}
    for start in graph:
        if start not in colors:
            for vertex, distance in bfs(start, lambda vertex: graph[vertex]).distances.items():
                colors[vertex] = distance % 2
    for vertex in graph:
        if any(colors[neighbor] == colors[vertex] for neighbor in graph[vertex]):
            return None
    return colors
