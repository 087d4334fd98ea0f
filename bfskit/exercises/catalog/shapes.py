"""Maps that wind, for the large cases and for counting work."""

from collections.abc import Collection, Mapping
from itertools import cycle, product

from gridlib.grid import Cell

ROOM_SIDES = (7, 11, 15, 23)  # of the maps on which work is counted


def square(side: int) -> list[Cell]:
    return list(product(range(side), range(side)))


def spiral(side: int) -> list[Cell]:
    """A corridor from the corner of a square to its middle, which turns every way many times.

    >>> drawn(5, spiral(5))
    ['.....', '####.', '...#.', '.###.', '.....']
    """
    lengths = [side - 1]
    for length in range(side - 1, 0, -2):
        lengths += [length, length]
    cells = [(0, 0)]
    for length, (dx, dy) in zip(lengths, cycle([(1, 0), (0, 1), (-1, 0), (0, -1)])):
        x, y = cells[-1]
        cells += [(x + dx * step, y + dy * step) for step in range(1, length + 1)]
    return cells


def hairpins(side: int, width: int = 3) -> list[Cell]:
    """The open cells of a road of that width which goes to and fro down a square.

    >>> drawn(5, hairpins(5, width=1))
    ['.....', '####.', '.....', '.####', '.....']
    """
    cells = []
    for x, y in square(side):
        bend, across = divmod(y, width + 1)
        gap = side - 1 if bend % 2 == 0 else 0
        if across < width or x == gap:
            cells.append((x, y))
    return cells


def walls_round(side: int, open_cells: Collection[Cell]) -> set[Cell]:
    return set(square(side)) - set(open_cells)


def drawn(
    side: int, open_cells: Collection[Cell], symbols: Mapping[Cell, str] | None = None
) -> list[str]:
    """The rows of a square that is walled everywhere else."""
    shown = dict.fromkeys(open_cells, ".") | dict(symbols or {})
    return ["".join(shown.get((x, y), "#") for x in range(side)) for y in range(side)]
