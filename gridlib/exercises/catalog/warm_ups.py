"""Three small exercises, each a piece of a larger one."""

from itertools import product

from gridlib.exercises.catalog import flawed, solutions
from gridlib.exercises.catalog.advice import mistakes
from gridlib.exercises.catalog.flawed import open_beside, variations
from gridlib.exercises.exercise import Exercise
from gridlib.grid import Cell, Grid
from gridlib.plots import Scene
from gridlib.valley import WINDS, Valley


def _draw_neighbors(cell: Cell, walls: set[Cell], width: int, height: int) -> Scene:
    grid = Grid.from_walls(walls, width, height)
    marked = grid.neighbors(cell)
    return Scene(grid, marked=marked, marked_label="neighbor", focus=cell, focus_label="the cell")


def _draw_blizzards(rows: list[str], x: int, y: int, time: int) -> Scene:
    valley = Valley.parse("\n".join(rows))
    weather, title = valley.blizzards(time), f"Minute {time}"
    return Scene(valley.grid, blizzards=weather, focus=(x, y), focus_label="the cell", title=title)


def _through_wall(rows: list[str], x: int, y: int, time: int) -> bool:
    return any(
        rows[(y - dy * time) % len(rows)][(x - dx * time) % len(rows[0])] == arrow
        for arrow, (dx, dy) in WINDS.items()
    )


EDGES = flawed.OFF_BY_ONE + flawed.UNBOUNDED
NEIGHBORS = Exercise(
    "neighbors",
    solutions.neighbors,
    [
        (cell, walls, width, height)
        for walls, width, height in [({(1, 0)}, 3, 1), (set(), 2, 3), ({(1, 0), (2, 1)}, 4, 3)]
        for cell in product(range(width), range(height))
        if cell not in walls
    ],
    tidy=lambda cells: sorted(map(tuple, cells)),
    draw=_draw_neighbors,
    mistakes=mistakes(
        diagonals=variations(open_beside, moves=[flawed.EIGHT]),
        only_right_and_down=variations(open_beside, moves=[flawed.FOUR[:2]]),
        # In one step, an edge that is one cell too far looks the same as no edge.
        off_the_map=variations(open_beside, slack=[s for s in EDGES if min(s) >= 0]),
        bounds_off_by_one=variations(open_beside, slack=[s for s in EDGES if min(s) < 0]),
        x_y_swapped=[lambda cell, walls, width, height: open_beside(cell, walls, height, width)],
    ),
    hints=[
        "Unpack the cell with x, y = cell, and list the four cells that differ from it by 1.",
        "Keep those with 0 <= x < width and 0 <= y < height that are not in walls.",
    ],
)
IS_WALL = Exercise(
    "is_wall",
    solutions.is_wall,
    list(product([0, 1, 2, 7, -1], [0, 1, 4, -2], [10, 1364])),
    tidy=bool,
    mistakes=mistakes(
        x_y_swapped=[lambda x, y, favorite: solutions.is_wall(y, x, favorite)],
        zero_left_out=[lambda x, y, n: 0 in (x, y) or solutions.is_wall(x, y, n)],
        walls_inverted=[
            lambda x, y, n: not solutions.is_wall(x, y, n),
            lambda x, y, n: min(x, y) < 0 or not solutions.is_wall(x, y, n),
        ],
        negative_coordinates=[lambda x, y, n: ((x + y) ** 2 + 3 * x + y + n).bit_count() % 2],
    ),
    hints=[
        'bin(13) is "0b1101", and a string can count("1").',
        "An odd count means a wall, and so does a negative x or y.",
    ],
)
HAS_BLIZZARD = Exercise(
    "has_blizzard",
    solutions.has_blizzard,
    [
        (rows, x, y, time)
        for rows in map(str.split, ["#.### #>..# ###.#", "#.#### #.v..# #..<.# #>..^# ####.#"])
        for time in (0, 1, 2, 7)
        for x, y in product(range(1, len(rows[0]) - 1), range(1, len(rows) - 1))
    ],
    tidy=bool,
    draw=_draw_blizzards,
    mistakes=mistakes(
        directions_reversed=[lambda rows, x, y, time: solutions.has_blizzard(rows, x, y, -time)],
        wraps_through_wall=[_through_wall],
    ),
    hints=[
        "Look upwind. A > that is on column x now was `time` columns to the left at minute 0.",
        "The interior's columns are 1 to width, but % gives 0 to width - 1. So subtract 1, wrap, "
        "and add 1 again: (x - 1 - time) % width + 1.",
    ],
)
EXERCISES = [NEIGHBORS, IS_WALL, HAS_BLIZZARD]
