"""What one picture of a map shows. A scene is plain data and draws nothing itself."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

import numpy as np
from numpy.typing import NDArray

from gridlib.grid import Cell, Distances, Grid


@dataclass(frozen=True, eq=False)
class Scene:
    """A grid and what to draw on it. Cells outside the grid are left out of the picture."""

    grid: Grid
    distances: Mapping[Cell, int] | Distances | None = None  # the heatmap
    _: KW_ONLY
    route: Sequence[Cell] | None = ()  # None means "no route", and keeps its place in the legend
    start: Cell | None = None
    goal: Cell | None = None
    title: str = ""  # above the map; keep it the same while a slider moves
    text: str = ""  # the line that gives the result
    scale: int | None = None  # the top of the color bar
    scale_label: str = "steps from the start"
    numbers: bool = False  # write the distances in their cells
    labels: Mapping[Cell, str] = field(default_factory=dict)  # other text in cells
    parents: Mapping[Cell, Cell] = field(default_factory=dict)  # an arrow toward each parent
    marked: Collection[Cell] = ()  # orange cells
    marked_label: str = ""
    focus: Cell | None = None  # one cell to watch
    focus_label: str = ""
    blizzards: Mapping[str, NDArray[np.bool_]] = field(default_factory=dict)

    def distance_array(self) -> Distances:
        """The distances as a masked [y, x] array, in whichever form they were given."""
        if isinstance(self.distances, np.ndarray):
            if self.distances.shape != self.grid.walls.shape:
                raise ValueError(
                    f"the distances have shape {self.distances.shape}, "
                    f"but the grid's [y, x] shape is {self.grid.walls.shape}"
                )
            return np.ma.masked_array(self.distances)
        steps = np.full(self.grid.walls.shape, -1, dtype=np.int32)
        for (x, y), distance in (self.distances or {}).items():
            if self.shows((x, y)):
                steps[y, x] = distance
        return np.ma.masked_array(steps, mask=steps < 0)

    def top_of_scale(self) -> int:
        return max(1, self.scale or int(self.distance_array().filled(0).max()))

    def shows(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.grid.width and 0 <= cell[1] < self.grid.height
