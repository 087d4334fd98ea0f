"""Draw a map on its own picture, and see the search answer at once."""

from collections.abc import Mapping
from functools import partial

import ipywidgets as ui
import numpy as np

from bfskit.plots import Scene
from bfskit.widgets.pointer import Spot
from bfskit.widgets.maps import PRESETS, Album, Drawing, nearest_cell, read_drawing
from bfskit.widgets.panel import ARROWS, Panel, dropdown, offer, row
from gridlib.grid import Cell, Grid

HOW_TO = (
    "Drag to paint or erase walls, and drag the circle or the star. After a click or Tab, "
    "the arrows move the box, Space toggles its wall, and S and G place the start and goal."
)


class MapEditor(Panel):
    """A map to edit. `grid`, `start` and `goal` always hold what is shown."""

    def __init__(self, presets: Mapping[str, str] | None = None) -> None:
        super().__init__("A map to draw on, with each cell's distance.")
        self._presets, self._album = presets or PRESETS, Album(self._name)
        self._history: list[tuple[str, Drawing, bool]] = []  # and whether it began a file
        self._dragged = ""  # "start", "goal", "wall" or "floor", while a button is down
        self._cursor, self._map_name = (0, 0), ""
        self._take_keys({key: partial(self._on_key, key) for key in [*ARROWS, *" sg"]}, HOW_TO)
        self._menu = dropdown("Map", lambda name: self._attempt(self._open, name))
        self._map_text = ui.Textarea(tooltip="The map as text", continuous_update=False)
        load = self._button("Load this text", self._load_text)
        self._parts.append(row(self._map_text.add_class("gridlib-map"), load))
        self._arrange([row(self._menu, self._button("Undo", self._undo))])
        self._open(self._album.latest() or next(iter(self._presets)))

    def _open(self, name: str) -> None:
        if name != self._map_name:  # else the menu is only following a change
            preset = self._presets.get(name)
            self._show(self._album.open(name)[0] if preset is None else read_drawing(preset))
            self._settle(name)

    def _load_text(self) -> None:
        self._show(read_drawing(self._map_text.value, self.start, self.goal))
        self._save(as_new=True)

    def _undo(self) -> None:
        if len(self._history) > 1:
            undone, last, began_file = self._history.pop()
            name, drawing, began_earlier = self._history.pop()
            if began_file:
                self._album.discard(undone, last)  # or the next run of the cell would open it
            self._show(drawing)
            name = self._album.save(name, last, drawing) if name == undone else name
            self._settle(name, began_earlier)

    def _on_pointer(self, action: str, spot: Spot | None) -> None:
        if spot and action == "press":
            ends = {self.goal: "goal", self.start: "start"}
            self._dragged = ends.get(spot.cell, "wall" if self.grid.is_open(spot.cell) else "floor")
            self._cursor = spot.cell
        if spot and self._dragged:
            spared = (self.start, self.goal) if self._dragged in ("wall", "floor") else ()
            cells, self._spot = _line(self._cursor, spot.cell), spot
            self._apply(self._dragged, [cell for cell in cells if cell not in spared])
        else:
            super()._on_pointer(action, spot)
        self._cursor = spot.cell if spot else self._cursor
        if self._dragged and action in ("release", "leave"):
            self._dragged = ""
            self._save()

    def _on_key(self, key: str) -> None:
        x, y = nearest_cell(self.grid, self._cursor)
        dx, dy = ARROWS.get(key, (0, 0))
        self._cursor = nearest_cell(self.grid, (x + dx, y + dy))
        toggled = "wall" if self.grid.is_open(self._cursor) else "floor"
        tool = {" ": toggled, "s": "start", "g": "goal"}.get(key)
        if tool and self._spot:  # with no box in view, the first key only brings it back
            self._apply(tool, [self._cursor])
            self._save()
        else:
            self._point_at(Spot(0, self._cursor))

    def _apply(self, tool: str, cells: list[Cell]) -> None:
        if tool in ("start", "goal"):
            self._show(self._drawing._replace(**{tool: cells[-1]}))  # type: ignore[arg-type]
        else:
            walls = self.grid.walls.copy()
            for x, y in cells:
                walls[y, x] = tool == "wall"
            self._show(self._drawing._replace(grid=Grid(walls)))

    def _save(self, *, as_new: bool = False) -> None:
        if self._drawing != (last := self._history[-1][1]):
            name = self._album.save("" if as_new else self._map_name, last, self._drawing)
            self._settle(name, began_file=name != self._map_name)

    def _settle(self, name: str, began_file: bool = False) -> None:
        """Take what is shown as a finished change to the map called `name`."""
        self._map_name = name
        self._history.append((name, self._drawing, began_file))
        offer(self._menu, [*self._presets, *sorted(self._album.names())], name)

    def _show(self, drawing: Drawing) -> None:
        grid, start, goal = self._drawing = drawing
        self.grid, self.start, self.goal = drawing
        self._map_text.value, self._map_text.rows = str(grid), grid.height + 1
        route, distances = grid.route(start, goal), grid.distances(start)
        result = f"{len(route) - 1} steps" if route else "no route"
        if not (grid.is_open(start) and grid.is_open(goal)):
            result += f", because the {'goal' if grid.is_open(start) else 'start'} is on a wall"
        text = f"From {start} to {goal}: {result}. Cells reached: {distances.count()}."
        scene = Scene(grid, distances, numbers=True, route=route, start=start, goal=goal, text=text)
        self._draw([scene])


def _line(first: Cell, last: Cell) -> list[Cell]:
    """The cells that a quick drag passed over between two reports."""
    steps = np.abs(np.subtract(last, first)).max()
    return [(x, y) for x, y in np.linspace(first, last, steps + 1).round().astype(int).tolist()]
