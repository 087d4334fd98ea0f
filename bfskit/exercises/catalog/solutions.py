"""The solutions that the hints lead to. Learners see them, without the annotations."""

from collections import deque
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import lcm
from typing import Any

from gridlib.grid import Cell, Grid
from gridlib.search import bfs

Function = Callable[[Any], Any]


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


def fewest_steps(start: Any, neighbors: Function, is_goal: Function) -> int | None:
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
    if is_wall(1, 1, favorite):
        return 0
    distances = {(1, 1): 0}
    queue = deque([(1, 1)])
    while queue:
        x, y = queue.popleft()
        if distances[x, y] == limit:
            continue
        for a, b in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
            if (a, b) not in distances and not is_wall(a, b, favorite):
                distances[a, b] = distances[x, y] + 1
                queue.append((a, b))
    return len(distances)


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

    seen = {(entrance, 0)}
    queue = deque([(entrance, 0)])
    while queue:
        (x, y), time = queue.popleft()
        if (x, y) == way_out:
            return time
        for cell in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1), (x, y)]:
            state = (cell, (time + 1) % period)
            if state not in seen and is_open(*cell, time + 1):
                seen.add(state)
                queue.append((cell, time + 1))
    return None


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

    def onward(state: Any) -> Iterator[Any]:
        (x, y), keys = state
        for cell in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
            symbol = symbols.get(cell, "#")
            is_locked = symbol in "ABCDEF" and symbol.lower() not in keys
            if symbol != "#" and not is_locked:
                yield cell, (keys | {symbol} if symbol in "abcdef" else keys)

    # Your own fewest_steps((start, frozenset()), onward, is_goal) does as well as bfs.
    return bfs((start, frozenset()), onward, is_goal=lambda state: symbols[state[0]] == "G").steps
