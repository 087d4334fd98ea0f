"""Cells in bulk, as arrays with a row of x and y for each: where they lie, and whether they fit."""

from collections.abc import Collection
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bfskit.plots.arguments import AnyState, Floats
from gridlib.errors import InputError, quote, unexpected
from gridlib.grid import Cell, Grid

NO_CELLS: Floats = np.empty((0, 2))
A_CELL = (
    "a cell, as (x, y) or x + y*1j. "
    "Say where any other state is drawn, as in cell_of=lambda state: state[0]"
)


class Window(NamedTuple):
    """A rectangle of cells."""

    left: int
    top: int
    width: int
    height: int

    @property
    def slices(self) -> tuple[slice, slice]:
        """The index that cuts this window out of a [y, x] array."""
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    def holds(self, cell: Cell) -> bool:
        x = cell[0] + 0.5 - self.left
        y = cell[1] + 0.5 - self.top
        return 0 <= x < self.width and 0 <= y < self.height

    def holds_each(self, cells: Floats) -> NDArray[np.bool_]:
        x = cells[:, 0] + 0.5 - self.left
        y = cells[:, 1] + 0.5 - self.top
        return (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)

    def select(self, cells: Floats) -> Floats:
        """Those of `cells` that lie in the window."""
        return cells[self.holds_each(cells)] if len(cells) else cells


def whole_of(grid: Grid) -> Window:
    return Window(0, 0, grid.width, grid.height)


def as_window(numbers: Collection[int], grid: Grid) -> Window:
    possible = range(max(grid.width, grid.height) + 1)
    if len(numbers) == 4 and all(number in possible for number in numbers):
        left, top, width, height = map(int, numbers)
        if 0 < width <= grid.width - left and 0 < height <= grid.height - top:
            return Window(left, top, width, height)
    expected = f"(left, top, width, height) within the {grid.width}×{grid.height} grid"
    raise unexpected(f"{quote(numbers)} as window=", expected)


def is_pair(state: AnyState) -> bool:
    """Whether `state` is two real numbers, as a cell is."""
    if not isinstance(state, tuple | list | np.ndarray) or len(state) != 2:
        return False
    return all(isinstance(number, Real) for number in state)


def as_pair(number: complex) -> tuple[float, float]:
    """The cell (x, y) that is written x + y*1j."""
    x = float(number.real)
    y = float(number.imag)
    if x.is_integer() and y.is_integer():
        return int(x), int(y)
    return x, y


def cell_array(states: Collection[AnyState], argument: str, *, must_be_whole: bool) -> Floats:
    """The cells that `argument` names. What fills a cell needs whole numbers; a line does not."""
    if not states:
        return NO_CELLS
    try:
        numbers = np.array(list(states)).astype(float, casting="same_kind")
        cells = numbers.reshape(len(states), 2)
    except (TypeError, ValueError):
        raise _not_a_cell(states, argument) from None
    if must_be_whole and (cells != np.floor(cells)).any():
        raise _not_a_cell(states, argument)
    return cells


def array_index(cells: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The index that picks the nearest whole cells out of a [y, x] array."""
    xs, ys = np.floor(cells + 0.5).astype(np.intp).T
    return ys, xs


def count_misfits(cells: Floats, grid: Grid, *, avoid_walls: bool) -> int:
    """How many of `cells` lie outside the grid, or on a wall if they should avoid walls."""
    inside = whole_of(grid).select(cells)
    misfits = len(cells) - len(inside)
    if avoid_walls:
        misfits += int(grid.walls[array_index(inside)].sum())
    return misfits


def _not_a_cell(states: Collection[AnyState], argument: str) -> InputError:
    culprit = next(iter(states))
    for state in states:
        if not is_pair(state) or state[0] % 1 or state[1] % 1:
            culprit = state
            break
    return unexpected(f"{quote(culprit)} in {argument}", A_CELL)
