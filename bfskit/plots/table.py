"""Distances in any form, as one table: a [y, x] array of floats, with NaN where not reached."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bfskit.plots.arguments import Floats, as_numbers
from bfskit.plots.cells import array_index, whole_of
from gridlib.errors import quote, unexpected
from gridlib.grid import Grid

Rows = Sequence[Sequence[float | None]]

HOW_TO_TRANSPOSE = "To turn [x][y] round, pass list(zip(*distances)), or distances.T for an array"


def blank_unreached(distances: Floats, scale_floor: float) -> Floats:
    """Put NaN for the other ways to write "not reached": infinity, and a lone -1."""
    is_reached = np.isfinite(distances)
    if scale_floor >= 0 and distances.min(where=is_reached, initial=0) == -1:
        is_reached &= distances != -1
    return np.where(is_reached, distances, np.nan)


def table_from_cells(cells: Floats, distances: Floats, grid: Grid) -> Floats:
    """Cells outside the grid are left out."""
    table = np.full(grid.walls.shape, np.nan)
    if len(cells):
        is_inside = whole_of(grid).holds_each(cells)
        table[array_index(cells[is_inside])] = distances[is_inside]
    return table


def array_from_rows(rows: Rows) -> Floats:
    for row in rows:
        if not isinstance(row, list | tuple | np.ndarray):
            raise unexpected(f"{quote(row)} as a row of distances", "a list of numbers")
        if len(row) != len(rows[0]):
            lengths = f"{len(rows[0])} and {len(row)}"
            raise unexpected(f"rows of distances of lengths {lengths}", "rows of one length")
    return np.array([as_numbers(row) for row in rows])


def table_from_array(array: NDArray[np.generic], grid: Grid, scale_floor: float) -> Floats:
    if array.shape != grid.walls.shape:
        expected = f"the map's [y, x] shape {grid.walls.shape}"
        if array.shape[::-1] == grid.walls.shape:
            expected += f". {HOW_TO_TRANSPOSE}"
        raise unexpected(f"distances of shape {array.shape}", expected)

    if np.issubdtype(array.dtype, np.integer) or np.issubdtype(array.dtype, np.floating):
        numbers = np.ma.filled(array.astype(float), np.nan)
    else:
        numbers = as_numbers(np.ravel(array).tolist()).reshape(array.shape)
    table = blank_unreached(numbers, scale_floor)

    if grid.width == grid.height and _fits_only_transposed(table, grid):
        found = "distances that keep off the walls only as [x][y]"
        raise unexpected(found, f"[y][x], a row at a time. {HOW_TO_TRANSPOSE}")
    return table


def _fits_only_transposed(table: Floats, grid: Grid) -> bool:
    is_reached = ~np.isnan(table)
    on_walls = np.count_nonzero(is_reached & grid.walls)
    # One distance on a wall may be chance, as when a byte has just landed.
    return bool(on_walls > 1 and not (is_reached.T & grid.walls).any())
