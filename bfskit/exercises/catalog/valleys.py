"""Valleys for the cases, and where their blizzards are."""

from collections.abc import Iterator
from math import lcm
from random import Random

from bfskit.checker.outcome import Arguments
from bfskit.checker.values import listed
from bfskit.exercises.catalog.building import cells_with
from gridlib.grid import Cell
from gridlib.valley import WINDS, Valley

GROWING_HEIGHTS = (2, 3, 4, 6)
MINUTES = (2, 6, 18, 54)


def valley_of(rows: list[str]) -> Valley:
    return Valley.parse("\n".join(rows))


def interior(rows: list[str]) -> list[Cell]:
    return [(x, y) for x, y in cells_with(rows, ".<>^v") if 0 < y < len(rows) - 1]


def period_of(rows: list[str]) -> int:
    return lcm(len(rows[0]) - 2, len(rows) - 2)


def random_valley(random: Random, calm: int = 3) -> Arguments:
    width = random.randint(2, 5)
    height = random.randint(2, 4)
    top = _wall(width, random.randint(1, width))
    bottom = _wall(width, random.randint(1, width))
    return ([top, *_stormy_rows(random, width, height, calm), bottom],)


def random_moment(random: Random) -> Arguments:
    (rows,) = random_valley(random, calm=12)
    x = random.randint(1, len(rows[0]) - 2)
    y = random.randint(1, len(rows) - 2)
    return rows, x, y, random.randrange(30)


def late_moments() -> list[Arguments]:
    rows = _corner_to_corner(13, 5)
    return [(rows, x, x // 3 + 1, 300 + 7 * x) for x in range(1, 14)]


def growing_minutes() -> dict[int, Arguments]:
    """One cell that is free at each of these minutes, so that no look-up can be left out."""
    rows = _corner_to_corner(13, 5)
    free = (
        (x, y) for x, y in interior(rows) if not any(blizzards_on(rows, x, y, t) for t in MINUTES)
    )
    x, y = next(free)
    return {minute: (rows, x, y, minute) for minute in MINUTES}


def long_wait(width: int) -> Arguments:
    """One row of blizzards, whose one gap has to go all the way round."""
    return ([_wall(width, 1), "#" + "<" * (width - 1) + ".#", _wall(width, 1)],)


def many_periods() -> Arguments:
    """A valley whose weather repeats six times before it can be crossed."""
    interior = ["<v>^..", "..^^^>", "<^.^.<", ".vv><>", "<^vvv>", ".>..^>"]
    return ([_wall(6, 1), *(f"#{row}#" for row in interior), _wall(6, 6)],)


def growing_valleys(heights: tuple[int, ...] = GROWING_HEIGHTS) -> dict[int, Arguments]:
    return {2 * height**2: (_corner_to_corner(2 * height, height),) for height in heights}


def simpler_valleys(rows: list[str]) -> Iterator[Arguments]:
    """The valley without one row, one column or one blizzard."""
    if len(rows) > 3:
        for y in range(1, len(rows) - 1):
            yield (rows[:y] + rows[y + 1 :],)
    for x in range(1, len(rows[0]) - 1):
        if rows[0][x] == rows[-1][x] == "#":
            yield ([row[:x] + row[x + 1 :] for row in rows],)
    for x, y in cells_with(rows, "<>^v"):
        calmer = f"{rows[y][:x]}.{rows[y][x + 1 :]}"
        yield ([*rows[:y], calmer, *rows[y + 1 :]],)


def origins(rows: list[str], x: int, y: int, time: int) -> dict[str, Cell]:
    """Where each arrow would have to begin, to be on (x, y) at that minute."""
    width = len(rows[0]) - 2
    height = len(rows) - 2
    return {
        arrow: ((x - 1 - dx * time) % width + 1, (y - 1 - dy * time) % height + 1)
        for arrow, (dx, dy) in WINDS.items()
    }


def blizzards_on(rows: list[str], x: int, y: int, time: int) -> dict[str, Cell]:
    """The arrows that are on (x, y) at that minute, and where they began."""
    upwind = origins(rows, x, y, time)
    return {arrow: (a, b) for arrow, (a, b) in upwind.items() if rows[b][a] == arrow}


def in_words(blizzards: dict[str, Cell]) -> str:
    return listed(f"the {arrow} that began at {cell}" for arrow, cell in blizzards.items())


def _wall(width: int, gate: int) -> str:
    return ("#" * gate + ".").ljust(width + 2, "#")


def _stormy_rows(random: Random, width: int, height: int, calm: int) -> list[str]:
    """Of each 4 + `calm` cells, about four hold a blizzard."""
    rows = ["".join(random.choices("<>^v" + "." * calm, k=width)) for _ in range(height)]
    return [f"#{row}#" for row in rows]


def _corner_to_corner(width: int, height: int) -> list[str]:
    inside = _stormy_rows(Random(width), width, height, calm=6)
    return [_wall(width, 1), *inside, _wall(width, width)]
