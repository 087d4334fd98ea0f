# mypy: allow-untyped-defs, allow-untyped-calls
"""The solutions that the hints lead to. Learners see them, so they look like the lessons' code."""

from collections import deque
from heapq import heappop, heappush
from math import lcm

from gridlib.grid import Grid
from gridlib.search import bfs


def neighbors(cell, walls, width, height):
    x, y = cell
    beside = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
    return [(a, b) for a, b in beside if 0 <= a < width and 0 <= b < height and (a, b) not in walls]


def shortest_steps(walls, width, height, start, goal):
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


def shortest_route(walls, width, height, start, goal):
    if start in walls:
        return None
    parents = {start: None}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            route = []
            while cell is not None:
                route.append(cell)
                cell = parents[cell]
            return route[::-1]
        for neighbor in neighbors(cell, walls, width, height):
            if neighbor not in parents:
                parents[neighbor] = cell
                queue.append(neighbor)
    return None


def fewest_steps(start, neighbors, is_goal):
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


def first_blocker(cells, size):
    def has_route(count):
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


def is_wall(x, y, favorite):
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    return x < 0 or y < 0 or bin(number).count("1") % 2 == 1


def count_within(favorite, limit):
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


def has_blizzard(rows, x, y, time):
    width, height = len(rows[0]) - 2, len(rows) - 2
    return (
        rows[y][(x - 1 - time) % width + 1] == ">"
        or rows[y][(x - 1 + time) % width + 1] == "<"
        or rows[(y - 1 - time) % height + 1][x] == "v"
        or rows[(y - 1 + time) % height + 1][x] == "^"
    )


def crossing_time(rows):
    width, height = len(rows[0]) - 2, len(rows) - 2
    period = lcm(width, height)
    entrance, way_out = (rows[0].index("."), 0), (rows[-1].index("."), height + 1)

    def is_open(x, y, time):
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


def cheapest_cost(costs, start, goal):
    if start not in costs:
        return None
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


def keys_and_doors(rows):
    symbols = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    start = next(cell for cell in symbols if symbols[cell] == "S")

    def onward(state):
        (x, y), keys = state
        for cell in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
            symbol = symbols.get(cell, "#")
            is_locked = symbol in "ABCDEF" and symbol.lower() not in keys
            if symbol != "#" and not is_locked:
                yield cell, (keys | {symbol} if symbol in "abcdef" else keys)

    # Your own fewest_steps((start, frozenset()), onward, is_goal) does as well as bfs.
    return bfs((start, frozenset()), onward, is_goal=lambda state: symbols[state[0]] == "G").steps
