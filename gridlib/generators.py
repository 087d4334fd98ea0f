"""Seeded, solvable inputs, shaped like real ones. Each function returns the text of a file.

Only `Random.random` is used, because Python keeps its sequence the same in every version.
"""

from collections.abc import Iterable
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


def memory_input(seed: int | str, size: int = 71) -> str:
    """Bytes that build a perfect maze wall by wall, and then fill it until the route is cut."""
    if whole_number(size, "size", 5, MAX_MEMORY_SIZE) % 2 == 0:
        raise unexpected(f"{size} as the size", "an odd number, which a maze needs")
    random = Random(f"memory {seed}")
    for _ in range(ATTEMPTS):
        walls = _maze_walls(size, random)
        # Real inputs make part 1 between 1.7 and 3.1 times the straight walk.
        steps = Memory(walls, size).steps_after(len(walls) * 1024 // 2450) or 0
        if 1.7 <= steps / (2 * size - 2) <= 3.1:
            break
    maze = Grid.from_walls(walls, size, size)
    route = maze.route((0, 0), (size - 1, size - 1)) or []
    passages = {(x, y) for x in range(size) for y in range(size)} - {*walls, *route}
    fill = _shuffled(passages, random)
    count = len(walls) * 1000 // 2450
    harmless = int(count * (0.4 + 0.18 * random.random()))
    cutting, *rest = _shuffled(route[1:-1], random)
    filling = [*fill[:harmless], cutting, *_shuffled(fill[harmless:] + rest, random)]
    return "".join(f"{x},{y}\n" for x, y in walls + filling[:count])


def office_input(seed: int | str) -> str:
    """A favorite number, with a goal of its own that is 60 to 150 steps away."""
    random = Random(f"office {seed}")
    while True:
        office = Office(int(random.random() * 10**12))
        distances = bfs(office.start, office.neighbors, max_steps=150).distances
        far = sorted(cell for cell, steps in distances.items() if steps >= 60)
        # Favor mazes with many far cells, so that two seeds seldom share both maze and goal.
        if (pick := int(random.random() * 300)) < len(far):
            x, y = far[pick] if len(far) <= 300 else _shuffled(far, random)[0]
            return f"{office.favorite}\ngoal: {x},{y}\n"


def valley_input(seed: int | str, width: int = 120, height: int = 25) -> str:
    """A valley about 90% full, with corner gates, in which all three trips can be made."""
    area = (whole_number(width, "width", 1) + 2) * (whole_number(height, "height", 1) + 2)
    whole_number(area, "number of cells", 1, MAX_VALLEY_CELLS)
    random = Random(f"valley {seed}")

    def symbol(x: int) -> str:
        arrows = "<>" if x in (0, width - 1) else "<>^v"  # nothing blows at a gate
        return arrows[int(random.random() * len(arrows))] if random.random() < 0.9 else "."

    for _ in range(ATTEMPTS):
        interior = ["#" + "".join(map(symbol, range(width))) + "#" for _ in range(height)]
        text = "\n".join(["#." + "#" * width, *interior, "#" * width + ".#", ""])
        if len(Valley.parse(text).cross(3).arrivals) == 3:
            return text
    raise InputError(f"no solvable {width}×{height} valley turned up; try a larger size")


def _shuffled(cells: Iterable[Cell], random: Random) -> list[Cell]:
    ordered = sorted(cells, key=repr)  # a set's own order is not promised
    return sorted(ordered, key=lambda _: random.random())


def _maze_walls(size: int, random: Random) -> list[Cell]:
    """Dig from room to room, depth first. The rooms are the cells with even x and y.

    Walls come roughly as the digger passes them. Wholly shuffled, they would force no detour.
    """
    first = (int(random.random() * size) // 2 * 2, int(random.random() * size) // 2 * 2)
    solid = {(x, y) for x in range(size) for y in range(size)} - {first}
    trail = [first]
    passed: dict[Cell, None] = {}  # a set that keeps its order
    while trail:
        x, y = trail[-1]
        passed.update({(x + dx, y + dy): None for dx in (-1, 0, 1) for dy in (-1, 0, 1)})
        rooms = [((a, b), (2 * a - x, 2 * b - y)) for a, b in adjacent((x, y))]
        undug = [(door, room) for door, room in rooms if room in solid]
        if undug:
            door, room = undug[int(random.random() * len(undug))]
            solid -= {door, room}
            trail.append(room)
        else:
            trail.pop()
    walls = [cell for cell in passed if cell in solid]
    turns = {cell: index / len(walls) + random.random() / 6 for index, cell in enumerate(walls)}
    return sorted(walls, key=turns.__getitem__)
