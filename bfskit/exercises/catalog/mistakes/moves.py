"""Mistakes in the list of moves, which any search on a grid can make."""

from collections.abc import Callable, Sequence
from functools import partial

from bfskit.checker.exercise import Mistake
from bfskit.checker.outcome import Function
from gridlib.grid import Cell

Moves = Sequence[Cell]

STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
DIAGONALS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def moved(cell: Cell, moves: Moves) -> list[Cell]:
    x, y = cell
    return [(x + dx, y + dy) for dx, dy in moves]


def wrong_moves(solve: Callable[..., object]) -> list[Mistake]:
    """`solve` takes a case, and the keyword `moves`."""
    one_short: list[Function] = [
        partial(solve, moves=[step for step in STEPS if step != missing]) for missing in STEPS
    ]
    return [
        Mistake(
            "diagonals",
            "Diagonal moves are allowed. A step changes x or y, not both, so nothing "
            "gets through where two cells touch only at a corner.",
            [partial(solve, moves=STEPS + DIAGONALS)],
        ),
        Mistake(
            "only_right_and_down",
            "Cells are linked only to the right and downward, but a way can lead up or left too.",
            [partial(solve, moves=STEPS[:2])],
        ),
        Mistake("missing_direction", "One of the four moves is never made.", one_short),
    ]
