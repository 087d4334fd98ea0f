"""Mistakes in the cubicle maze: for is_wall and count_within."""

from collections.abc import Callable
from functools import partial

from bfskit.checker.exercise import Mistake
from bfskit.exercises.catalog.building import gap
from bfskit.exercises.catalog.mistakes.moves import STEPS, Moves, moved, wrong_moves
from bfskit.exercises.catalog.solutions import is_wall
from gridlib.grid import Cell
from gridlib.search import bfs

WallTest = Callable[[int, int, int], bool]

START = (1, 1)
ZERO_LEFT_OUT = (
    "Row 0 or column 0 is left out. They are part of the maze: only negative ones are not."
)
ANYWHERE = -1000  # as a least x or y


def of_is_wall() -> list[Mistake]:
    return [
        Mistake(
            "x_y_swapped",
            "x and y have changed places in the formula.",
            [lambda x, y, favorite: is_wall(y, x, favorite)],
        ),
        Mistake("zero_left_out", ZERO_LEFT_OUT, _beginning_at(1)),
        Mistake(
            "negative_coordinates",
            "A cell with a negative x or y can be open. All those are walls, whatever the formula "
            "says.",
            _beginning_at(ANYWHERE),
        ),
        Mistake(
            "walls_inverted",
            "Walls and open cells are the wrong way round. A wall has an odd count of ones. Is "
            "the test reversed, or is the count always off by one?",
            [_inverted, lambda x, y, favorite: not is_wall(x, y, favorite)],
        ),
    ]


def of_count_within() -> list[Mistake]:
    return [*wrong_moves(_count), *_wrong_walls(), *_wrong_counts()]


def _wrong_walls() -> list[Mistake]:
    def counting_with(tests: list[WallTest]) -> list[Callable[..., int]]:
        return [partial(_count, wall_test=test) for test in tests]

    sizes = [(32, 40), (31, 39), (40, 40), (41, 41), (50, 50)]
    cropped: list[WallTest] = [partial(_is_wall_or_beyond, size) for size in sizes]
    return [
        Mistake(
            "negative_coordinates",
            "x or y goes below 0. The formula has a value there, but the building ends at 0.",
            counting_with(_beginning_at(ANYWHERE)),
        ),
        Mistake("zero_left_out", ZERO_LEFT_OUT, counting_with(_beginning_at(1))),
        Mistake(
            "cropped_maze", "The maze is given a far edge. It has none.", counting_with(cropped)
        ),
        Mistake(
            "walls_inverted",
            "Walls and open cells are the wrong way round. A wall has an odd count.",
            counting_with([_inverted]),
        ),
    ]


def _wrong_counts() -> list[Mistake]:
    def one_short(favorite: int, limit: int) -> int:
        return sum(steps < limit for steps in _distances(favorite, limit).values())

    def last_layer(favorite: int, limit: int) -> int:
        return sum(steps == limit for steps in _distances(favorite, limit).values())

    def near_cells(favorite: int, limit: int) -> int:
        cells = [(x, y) for x in range(limit + 2) for y in range(limit + 2)]
        near = [cell for cell in cells if gap(START, cell) <= limit]
        return sum(not is_wall(*cell, favorite) for cell in near)

    def near_cells_if_open(favorite: int, limit: int) -> int:
        return 0 if is_wall(*START, favorite) else near_cells(favorite, limit)

    return [
        Mistake(
            "walls_no_obstacle",
            "It counts the open cells that are near as the crow flies, although walls may be in "
            "the way. Only a search finds the steps.",
            [near_cells, near_cells_if_open],
        ),
        Mistake(
            "limit_excluded",
            "It stops one layer too soon. Cells exactly `limit` steps away count too.",
            [one_short, lambda favorite, limit: _count(favorite, max(limit - 1, 0))],
        ),
        Mistake(
            "limit_exceeded",
            "It goes one layer too far. Cells at the limit count, but their neighbors do not.",
            [lambda favorite, limit: _count(favorite, limit + 1)],
        ),
        Mistake(
            "last_layer_only",
            "Only the cells exactly `limit` steps away are counted. The nearer ones count too.",
            [last_layer],
        ),
    ]


def _inverted(x: int, y: int, favorite: int) -> bool:
    return x < 0 or y < 0 or not is_wall(x, y, favorite)


def _beginning_at(least: int) -> list[WallTest]:
    """Tests for a maze that begins there in x, in y, or in both."""
    corners = [(least, least), (least, 0), (0, least)]
    return [partial(_is_wall_or_before, corner) for corner in corners]


def _is_wall_or_before(corner: Cell, x: int, y: int, favorite: int) -> bool:
    number = x * x + 3 * x + 2 * x * y + y + y * y + favorite
    return x < corner[0] or y < corner[1] or number.bit_count() % 2 == 1


def _is_wall_or_beyond(size: tuple[int, int], x: int, y: int, favorite: int) -> bool:
    return x >= size[0] or y >= size[1] or is_wall(x, y, favorite)


def _count(favorite: int, limit: int, moves: Moves = STEPS, wall_test: WallTest = is_wall) -> int:
    return len(_distances(favorite, limit, moves, wall_test))


def _distances(
    favorite: int, limit: int, moves: Moves = STEPS, wall_test: WallTest = is_wall
) -> dict[Cell, int]:
    def onward(cell: Cell) -> list[Cell]:
        return [(x, y) for x, y in moved(cell, moves) if not wall_test(x, y, favorite)]

    return {} if wall_test(*START, favorite) else bfs(START, onward, max_steps=limit).distances
