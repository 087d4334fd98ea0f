"""Notice cells that were given as (row, column), where the kit takes (x, y)."""

from collections.abc import Mapping
from typing import NamedTuple

from bfskit.plots.arguments import Floats
from bfskit.plots.cells import count_misfits
from gridlib.errors import unexpected
from gridlib.grid import Grid

KEYED_BY_CELL = {"distances", "parents", "regions", "labels"}
AVOID_WALLS = {"distances", "parents", "route", "routes"}  # a label or a mark may be on a wall


class SwappedArgument(NamedTuple):
    """An argument whose cells all fit the map once they are turned round."""

    argument: str
    misfits: int  # how many do not fit as they are

    @property
    def is_likely(self) -> bool:
        """One stray cell of a route or one stray mark is more often just that."""
        return self.argument in KEYED_BY_CELL or self.misfits > 1

    @property
    def is_certain(self) -> bool:
        """A route or marks may be a learner's wrong answer, which has to be drawn as it is."""
        return self.argument in KEYED_BY_CELL and self.misfits > 1


def find_swaps(cells_by_argument: Mapping[str, Floats], grid: Grid) -> list[SwappedArgument]:
    swaps = []
    for argument, cells in cells_by_argument.items():
        if len(cells) == 0:
            continue
        avoid_walls = argument in AVOID_WALLS
        misfits = count_misfits(cells, grid, avoid_walls=avoid_walls)
        if misfits and not count_misfits(cells[:, ::-1], grid, avoid_walls=avoid_walls):
            swaps.append(SwappedArgument(argument, misfits))
    return swaps


def refuse_certain_swaps(swaps: list[SwappedArgument], grid: Grid, is_complex: bool) -> None:
    if is_complex:
        given, wanted, remedy = "row + column*1j", "x + y*1j", "lambda z: (z.imag, z.real)"
    else:
        given, wanted, remedy = "(row, column)", "(x, y)", "lambda cell: (cell[1], cell[0])"
    for swap in swaps:
        if swap.is_certain:
            size = f"{grid.width}×{grid.height}"
            found = f"keys in {swap.argument} that fit the {size} map only as {given}"
            raise unexpected(found, f"{wanted}. To turn them round, pass cell_of={remedy}")
