"""Seeded, solvable inputs, shaped like real ones. Each function returns the text of a file.

Only `Random.random` is used, because Python keeps its sequence the same in every version.
"""

from collections.abc import Iterable
from itertools import product
from random import Random

from gridlib.errors import InputError, unexpected, whole_number
from gridlib.grid import Cell, Grid, adjacent
from gridlib.limits import MAX_MEMORY_SIZE, MAX_VALLEY_CELLS
from gridlib.memory import Memory
from gridlib.office import Office
from gridlib.search import bfs
from gridlib.valley import Valley

__all__ = ["memory_input", "office_input", "valley_input"]

ATTEMPTS = 200

# A real memory, 71 cells wide, has these counts. Other sizes keep their proportions.
REAL_PART_1_BYTES = 1024
REAL_MAZE_BYTES = 2450
REAL_FILLING_BYTES = 1000


def memory_input(seed: int | str, size: int = 71) -> str:
    """Bytes that build a perfect maze wall by wall, and then fill it until the route is cut."""
    if whole_number(size, "size", least=5, most=MAX_MEMORY_SIZE) % 2 == 0:
        raise unexpected(f"{size} as the size", "an odd number, which a maze needs")
    random = Random(f"memory {seed}")
    for _ in range(ATTEMPTS):
        walls = _maze_walls(size, random)
        if _has_usual_detour(walls, size):
            break
    cells = walls + _filling(walls, size, random)
    return "".join(f"{x},{y}\n" for x, y in cells)


def _has_usual_detour(walls: list[Cell], size: int) -> bool:
    """Real inputs make part 1 between 1.7 and 3.1 times the straight walk."""
    count = len(walls) * REAL_PART_1_BYTES // REAL_MAZE_BYTES
    steps = Memory(walls, size).steps_after(count) or 0
    straight_walk = 2 * size - 2
    return 1.7 <= steps / straight_walk <= 3.1


def _filling(walls: list[Cell], size: int, random: Random) -> list[Cell]:
    """Bytes for the maze's passages. The first that lands on the route comes about halfway."""
    maze = Grid.from_walls(walls, size, size)
    route = maze.route((0, 0), (size - 1, size - 1)) or []
    off_route = _shuffled(set(maze) - set(walls) - set(route), random)
    count = len(walls) * REAL_FILLING_BYTES // REAL_MAZE_BYTES
    harmless = int(count * (0.4 + 0.18 * random.random()))
    cutting, *rest_of_route = _shuffled(route[1:-1], random)
    after_the_cut = _shuffled(off_route[harmless:] + rest_of_route, random)
    filling = [*off_route[:harmless], cutting, *after_the_cut]
    return filling[:count]


def office_input(seed: int | str) -> str:
    """A favorite number, with a goal of its own that is 60 to 150 steps away."""
    random = Random(f"office {seed}")
    while True:
        office = Office(_below(10**12, random))
        distances = bfs(office.start, office.neighbors, max_steps=150).distances
        far = sorted(cell for cell, steps in distances.items() if steps >= 60)
        # Favor mazes with many far cells, so that two seeds seldom share both maze and goal.
        pick = _below(300, random)
        if pick < len(far):
            x, y = far[pick] if len(far) <= 300 else _shuffled(far, random)[0]
            return f"{office.favorite}\ngoal: {x},{y}\n"


def valley_input(seed: int | str, width: int = 120, height: int = 25) -> str:
    """A valley about 90% full, with corner gates, in which all three trips can be made."""
    width = whole_number(width, "width", least=1)
    height = whole_number(height, "height", least=1)
    whole_number((width + 2) * (height + 2), "number of cells", least=1, most=MAX_VALLEY_CELLS)
    random = Random(f"valley {seed}")

    def symbol(x: int) -> str:
        if random.random() >= 0.9:
            return "."
        arrows = "<>" if x in (0, width - 1) else "<>^v"  # nothing blows at a gate
        return arrows[_below(len(arrows), random)]

    for _ in range(ATTEMPTS):
        rows = ["#." + "#" * width]
        for _ in range(height):
            rows.append("#" + "".join(symbol(x) for x in range(width)) + "#")
        rows.append("#" * width + ".#")
        text = "\n".join(rows) + "\n"
        if len(Valley.parse(text).cross(3).arrivals) == 3:
            return text
    raise InputError(f"no solvable {width}×{height} valley turned up; try a larger size")


def _below(limit: int, random: Random) -> int:
    return int(random.random() * limit)


def _shuffled(cells: Iterable[Cell], random: Random) -> list[Cell]:
    ordered = sorted(cells, key=repr)  # a set's own order is not promised
    return sorted(ordered, key=lambda _: random.random())


def _maze_walls(size: int, random: Random) -> list[Cell]:
    """A maze's walls, roughly as its digger passed them. Wholly shuffled, they force no detour."""
    walls = _dig_maze(size, random)
    turns = {}
    for index, cell in enumerate(walls):
        turns[cell] = index / len(walls) + random.random() / 6
    return sorted(walls, key=lambda cell: turns[cell])


def _dig_maze(size: int, random: Random) -> list[Cell]:
    """Dig from room to room, depth first, and return what is left solid, in the order passed.

    The rooms are the cells with even x and y, and a door is the cell between two rooms.
    """
    first_room = (_below(size, random) // 2 * 2, _below(size, random) // 2 * 2)
    solid = set(product(range(size), repeat=2)) - {first_room}
    trail = [first_room]
    passed: list[Cell] = []
    while trail:
        x, y = trail[-1]
        passed += product((x - 1, x, x + 1), (y - 1, y, y + 1))
        ways = []
        for door_x, door_y in adjacent((x, y)):
            room = (2 * door_x - x, 2 * door_y - y)
            if room in solid:
                ways.append(((door_x, door_y), room))
        if ways:
            door, room = ways[_below(len(ways), random)]
            solid -= {door, room}
            trail.append(room)
        else:
            trail.pop()
    return [cell for cell in dict.fromkeys(passed) if cell in solid]
