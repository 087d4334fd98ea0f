"""Slow, plain solvers that share no code and no method with gridlib, and random maps for them."""

from itertools import pairwise
from math import lcm
from pathlib import Path

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
MOVES = {">": (1, 0), "<": (-1, 0), "v": (0, 1), "^": (0, -1)}


def distances(open_cells, start):
    """Grow a set until it stops growing."""
    found, ring, steps = {}, {start} & open_cells, 0
    while ring:
        found.update(dict.fromkeys(ring, steps))
        ring = {(x + dx, y + dy) for x, y in ring for dx, dy in MOVES.values()} & open_cells
        ring, steps = {cell for cell in ring if cell not in found}, steps + 1
    return found


def rectangle(width, height):
    return {(x, y) for x in range(width) for y in range(height)}


def memory_distances(cells, size, count):
    return distances(rectangle(size, size) - set(cells[:count]), (0, 0))


def office_cells(favorite, side):
    def ones(x, y):
        return bin((x + y) ** 2 + 3 * x + y + favorite).count("1")

    return {cell for cell in rectangle(side, side) if ones(*cell) % 2 == 0}


def weather(rows):
    """The clear cells at each minute of one period, found by moving every blizzard."""
    width, height = len(rows[0]) - 2, len(rows) - 2
    floor = {(x, y) for x, y in rectangle(width + 2, height + 2) if rows[y][x] != "#"}
    blizzards = [(x, y, *MOVES[rows[y][x]]) for x, y in floor if rows[y][x] in MOVES]
    minutes = []
    for _ in range(lcm(width, height)):
        minutes.append(floor - {(x, y) for x, y, _, _ in blizzards})
        blizzards = [
            ((x + dx - 1) % width + 1, (y + dy - 1) % height + 1, dx, dy)
            for x, y, dx, dy in blizzards
        ]
    return minutes


def crossing(rows, trips, patience=400):
    """The arrivals, and the possible cells at every minute. A trip gets `patience` minutes."""
    clear = weather(rows)
    gates = [(rows[0].index("."), 0), (rows[-1].index("."), len(rows) - 1)]
    arrivals, history = [], [{gates[0]}]
    for trip in range(trips):
        cells = {gates[trip % 2]}
        for _ in range(patience):
            cells = {(x + dx, y + dy) for x, y in cells for dx, dy in [(0, 0), *MOVES.values()]}
            cells &= clear[len(history) % len(clear)]
            history.append(cells)
            if gates[1 - trip % 2] in cells:
                arrivals.append(len(history) - 1)
                break
        else:
            break
    return arrivals, history


def random_valley(random):
    width, height, density = random.randint(1, 7), random.randint(1, 5), random.random()

    def wall():
        gap = random.randint(1, width)
        return "#" * gap + "." + "#" * (width + 1 - gap)

    def row():
        cells = [random.choice("<>^v") if random.random() < density else "." for _ in range(width)]
        return f"#{''.join(cells)}#"

    return [wall(), *(row() for _ in range(height)), wall()]


def is_walk(path, waits=False):
    gaps = {abs(x - a) + abs(y - b) for (x, y), (a, b) in pairwise(path)}
    return gaps <= ({0, 1} if waits else {1})
