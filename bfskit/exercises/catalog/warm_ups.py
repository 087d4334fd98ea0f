"""Three small exercises, each a piece of a larger one."""

from collections import Counter
from functools import partial
from itertools import product

from bfskit.checker.exercise import Exercise, Mistake
from bfskit.checker.knowledge import Knowledge, Rule
from bfskit.checker.running.outcome import Trial
from bfskit.exercises.catalog import grids, solutions
from bfskit.exercises.catalog.grids import imitation, open_beside
from bfskit.plots import Scene
from gridlib.grid import Cell, Grid, adjacent
from gridlib.valley import WINDS, Valley

BACKWARDS = "Blizzards blow backwards. A > that is at x now began at x - time."
THROUGH_WALL = "Blizzards wrap round the whole map. The interior is 2 narrower and 2 shorter."


def _draw_neighbors(cell: Cell, walls: set[Cell], width: int, height: int) -> Scene:
    grid = Grid.from_walls(walls, width, height)
    marked = grid.neighbors(cell)
    return Scene(grid, marked=marked, marked_label="neighbor", focus=cell, focus_label="the cell")


def _neighbor_faults(trial: Trial) -> list[str]:
    cell, grid = trial.case[0], Grid.from_walls(*trial.case[1:])
    faults = []
    for extra in Counter(trial.answer) - Counter(trial.expected):
        reason = "is the cell itself" if extra == cell else "is not one step away"
        if extra in adjacent(cell):
            reason = grids.flaw_on(grid, extra) or "it gives more than once"
        faults.append(f"For {cell} it gives {extra}, which {reason}.")
    for way, beside in zip(grids.WAYS, adjacent(cell)):
        if beside in trial.expected and beside not in trial.answer:
            faults.append(f"For {cell} it leaves out {beside}, the open cell one step {way}.")
    return faults


def _caution_about_lists(trial: Trial) -> str | None:
    if all(isinstance(cell, tuple) for cell in trial.outcome.value):
        return None
    return (
        "Its cells are lists, [x, y]. A list cannot go in a set or a dict, and never equals a "
        "tuple, so your search will break on it. Return tuples, (x, y)."
    )


NEIGHBORS = Exercise(
    "neighbors",
    solutions.neighbors,
    [
        (cell, walls, width, height)
        for walls, width, height in [
            *[(set(), 1, 1), ({(1, 0)}, 3, 1), (set(), 2, 3), (set(), 3, 3)],
            *[({(1, 0), (2, 1)}, 4, 3), ({(0, 1), (1, 3), (2, 2)}, 3, 5)],
        ]
        for cell in product(range(width), range(height))
        if cell not in walls
    ],
    tidy=lambda cells: sorted((x, y) for x, y in cells),
    draw=_draw_neighbors,
    mistakes=[
        *grids.wrong_moves(open_beside),
        # In one step, an edge that is one cell too far looks the same as no edge.
        imitation(
            "off_the_map",
            f"Cells beyond the edge are let in. {grids.INSIDE}",
            open_beside,
            slack=[*grids.TOO_FAR, (1, 1, 1, 1)],
        ),
        imitation(
            "bounds_off_by_one",
            f"Cells on the edge are left out. {grids.INSIDE}",
            open_beside,
            slack=grids.TOO_NEAR,
        ),
        Mistake(
            "x_y_swapped",
            "The width and the height have changed places. x counts across, up to the width.",
            [lambda cell, walls, width, height: open_beside(cell, walls, height, width)],
        ),
    ],
    knowledge=Knowledge(
        needs={"has a wall beside the cell": lambda t: t.case[1] & set(adjacent(t.case[0]))},
        witness=lambda t: None if t.answer is None else " ".join(_neighbor_faults(t)[:3]),
        caution=_caution_about_lists,
    ),
    hints=[
        "Unpack the cell with x, y = cell, and list the four cells that differ from it by 1.",
        "Keep those with 0 <= x < width and 0 <= y < height that are not in walls.",
    ],
)


def _working(trial: Trial) -> str | None:
    if trial.answer is None:
        return None
    x, y, favorite = trial.case
    if min(x, y) < 0:
        return f"It calls ({x}, {y}) open, but every cell with a negative x or y is a wall."
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    verdict = "odd, so a wall" if trial.expected else "even, so open"
    return (
        f"For ({x}, {y}) the formula gives {number}, or {number:b} in binary, with a count of "
        f"{number.bit_count()} ones: {verdict}. At which of these steps does yours differ?"
    )


IS_WALL = Exercise(
    "is_wall",
    solutions.is_wall,
    list(product([0, 1, 2, 3, 7, 45, -1, -4], [0, 1, 2, 4, 60, -1, -2], [10, 1364])),
    tidy=bool,
    mistakes=[
        Mistake(
            "x_y_swapped",
            "x and y have changed places in the formula.",
            [lambda x, y, favorite: solutions.is_wall(y, x, favorite)],
        ),
        Mistake(
            "zero_left_out",
            "Row 0 and column 0 are taken for walls. Only negative ones are.",
            [lambda x, y, favorite: 0 in (x, y) or solutions.is_wall(x, y, favorite)],
        ),
    ],
    knowledge=Knowledge(
        [
            Rule(
                "Walls and open cells are the wrong way round. A wall has an odd count.",
                lambda trial: min(trial.case[:2]) >= 0 or not trial.passed,
                lambda trial: trial.answer is (not trial.expected),
                "walls_inverted",
            ),
            Rule(
                "It is wrong only where x or y is negative. All those cells are walls.",
                lambda trial: not trial.passed,
                lambda trial: min(trial.case[:2]) < 0,
                "negative_coordinates",
            ),
        ],
        witness=_working,
    ),
    hints=[
        'bin(13) is "0b1101", and a string can count("1").',
        "An odd count means a wall, and so does a negative x or y.",
    ],
)


def blizzard_on(
    rows: list[str],
    x: int,
    y: int,
    time: int,
    arrows: str = "<>^v",
    border: int = 1,
    backwards: str = "",
) -> tuple[str, Cell] | None:
    """The arrow on (x, y) and where it began. With a border of 0, it wraps through the wall."""
    width, height = len(rows[0]) - 2 * border, len(rows) - 2 * border
    for arrow in arrows:
        (dx, dy), minutes = WINDS[arrow], -time if arrow in backwards else time
        began_x = (x - border - dx * minutes) % width + border
        began_y = (y - border - dy * minutes) % height + border
        if rows[began_y][began_x] == arrow:
            return arrow, (began_x, began_y)
    return None


def origin(rows: list[str], x: int, y: int, time: int) -> str:
    blizzard = blizzard_on(rows, x, y, time)
    return "the {} that began at {}".format(*blizzard) if blizzard else "no blizzard"


def _whereabouts(trial: Trial) -> str | None:
    if trial.answer is None:
        return None
    rows, x, y, time = trial.case
    if trial.expected:
        return f"At minute {time}, ({x}, {y}) holds {origin(*trial.case)}, and it misses that one."
    width, height = len(rows[0]) - 2, len(rows) - 2
    upwind = [
        f"a {arrow} at {((x - 1 - dx * time) % width + 1, (y - 1 - dy * time) % height + 1)}"
        for arrow, (dx, dy) in WINDS.items()
    ]
    return (
        f"To be on ({x}, {y}) at minute {time}, a blizzard must have begun as "
        f"{' or '.join(upwind)}. The map has none of these. Which cells does yours look at?"
    )


def _draw_blizzards(rows: list[str], x: int, y: int, time: int) -> Scene:
    valley = Valley.parse("\n".join(rows))
    weather, title = valley.blizzards(time), f"Minute {time}"
    return Scene(valley.grid, blizzards=weather, focus=(x, y), focus_label="the cell", title=title)


def _is_arrow(arrow: str, trial: Trial) -> bool:
    """Whether only this arrow is on the cell."""
    rows, x, y, time = trial.case
    return trial.expected and not blizzard_on(rows, x, y, time, "<>^v".replace(arrow, ""))


VALLEYS = ["#.### #>..# ###.#", "#.#### #.v..# #..<.# #>..^# ####.#"]
VALLEYS += [
    "##.# #v^# #^v# #.##",
    "#.# #v# #.# #># #^# #.#",
    "#.### #^.<# #...# #.>v# #v..# #<^.# ###.#",
]
HAS_BLIZZARD = Exercise(
    "has_blizzard",
    solutions.has_blizzard,
    [
        (rows, x, y, time)
        for rows in map(str.split, VALLEYS)
        for time in (0, 1, 2, 7, 23)
        for x, y in product(range(1, len(rows[0]) - 1), range(1, len(rows) - 1))
    ],
    tidy=bool,
    draw=_draw_blizzards,
    mistakes=[
        imitation("directions_reversed", BACKWARDS, blizzard_on, backwards=["<>^v", "<>", "^v"]),
        imitation("wraps_through_wall", THROUGH_WALL, blizzard_on, border=[0]),
    ],
    knowledge=Knowledge(
        needs={f"has only a {arrow} on the cell": partial(_is_arrow, arrow) for arrow in WINDS},
        witness=_whereabouts,
    ),
    hints=[
        "Look upwind. A > that is on column x now was `time` columns to the left at minute 0.",
        "The interior's columns are 1 to width, but % gives 0 to width - 1. So subtract 1, wrap, "
        "and add 1 again: (x - 1 - time) % width + 1.",
    ],
)
EXERCISES = [NEIGHBORS, IS_WALL, HAS_BLIZZARD]
