"""Draw a map on its own picture, and see the search answer at once."""

from collections.abc import Mapping
from dataclasses import replace

import ipywidgets as ui
import numpy as np

from bfskit.plots import Scene
from bfskit.plots.canvas import Spot
from bfskit.widgets.maps import PRESETS, Album, Drawing, nearest_cell, read_drawing
from bfskit.widgets.panel import Panel, dropdown, offer, row
from bfskit.widgets.pointer import ARROWS
from gridlib.grid import Cell, Grid

HOW_TO = (
    "Drag to paint or erase walls, and drag the circle or the star. After a click or Tab, "
    "the arrows move the box, Space toggles its wall, and S and G place the start and goal."
)


class MapEditor(Panel):
    """A map to edit. `grid`, `start` and `goal` always hold what is shown."""

    def __init__(self, presets: Mapping[str, str] | None = None) -> None:
        super().__init__(HOW_TO)
        self._presets, self._album = presets or PRESETS, Album(self._name)
        self._history: list[tuple[str, Drawing, bool]] = []  # and whether it began a file
        self._dragged = ""  # "start", "goal", "wall" or "floor", while a button is down
        self._cursor: Cell = (0, 0)
        self._take_input(HOW_TO, self._on_key)
        self._menu = dropdown("Map")
        self._map_text = ui.Textarea(tooltip="The map as text", continuous_update=False)
        self._map_text.layout.width = "180px"
        self._map_text.add_class("gridlib-map")
        load = self._button("Load this text", self._load_text)
        self._parts.append(row(self._map_text, load))
        self._arrange([row(self._menu, self._button("Undo", self._undo))])
        self._open(self._album.latest() or next(iter(self._presets)))
        self._menu.observe(self._on_choice, "value")

    def _open(self, name: str) -> None:
        is_preset = name in self._presets
        self._show(read_drawing(self._presets[name]) if is_preset else self._album.open(name))
        self._settle(name)

    def _on_choice(self, _: object) -> None:
        if self._menu.value and self._menu.value != self._map_name:
            self._guarded(lambda: self._open(self._menu.value))(None)

    def _load_text(self) -> None:
        self._show(read_drawing(self._map_text.value, self.start, self.goal))
        self._save(as_new=True)

    def _undo(self) -> None:
        if len(self._history) > 1:
            undone, _, began_file = self._history.pop()
            name, drawing, began_earlier = self._history.pop()
            if began_file:
                self._album.discard(undone)  # or the next run of the cell would open it
            self._show(drawing)
            self._settle(self._album.save(name, drawing) if name == undone else name, began_earlier)

    def _on_pointer(self, action: str, spot: Spot | None) -> None:
        if spot and action == "press":
            self._error.say("")
            ends = {self.goal: "goal", self.start: "start"}
            self._dragged = ends.get(spot.cell, "wall" if self.grid.is_open(spot.cell) else "floor")
            self._cursor = spot.cell
        if spot and self._dragged:
            cells, self._cursor, self._spot = _line(self._cursor, spot.cell), spot.cell, spot
            is_brush = self._dragged in ("wall", "floor")
            spared = (self.start, self.goal) if is_brush else ()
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
        tool = {" ": toggled, "s": "start", "g": "goal"}.get(key.lower())
        if tool and self._spot:  # with no box in view, the first key only brings it back
            self._apply(tool, [self._cursor])
            self._save()
        elif tool or key in ARROWS:
            self._point_at(Spot(0, self._cursor))

    def _apply(self, tool: str, cells: list[Cell]) -> None:
        drawing, walls = Drawing(self.grid, self.start, self.goal), self.grid.walls.copy()
        if tool == "start":
            self._show(replace(drawing, start=cells[-1]))
        elif tool == "goal":
            self._show(replace(drawing, goal=cells[-1]))
        else:
            for x, y in cells:
                walls[y, x] = tool == "wall"
            self._show(replace(drawing, grid=Grid(walls)))

    def _save(self, *, as_new: bool = False) -> None:
        drawing = Drawing(self.grid, self.start, self.goal)
        if drawing != self._history[-1][1]:
            name = self._album.save("" if as_new else self._map_name, drawing)
            self._settle(name, began_file=name != self._map_name)

    def _settle(self, name: str, began_file: bool = False) -> None:
        """Take what is shown as a finished change to the map called `name`."""
        self._map_name = name
        self._history.append((name, Drawing(self.grid, self.start, self.goal), began_file))
        offer(self._menu, [*self._presets, *sorted(self._album.names())], name)

    def _show(self, drawing: Drawing) -> None:
        grid, start, goal = drawing.grid, drawing.start, drawing.goal
        self.grid, self.start, self.goal = grid, start, goal
        self._map_text.value, self._map_text.rows = str(grid), grid.height + 1
        route, distances = grid.route(start, goal), grid.distances(start)
        if not grid.is_open(start):
            result = "no route, because the start is on a wall. Move it, or erase that wall"
        elif not grid.is_open(goal):
            result = "no route, because the goal is on a wall"
        else:
            result = f"{len(route) - 1} steps" if route else "no route"
        text = f"From {start} to {goal}: {result}. Cells reached: {distances.count()}."
        self._draw(
            [Scene(grid, distances, numbers=True, route=route, start=start, goal=goal, text=text)]
        )

    def still(self) -> tuple[bytes, str, str]:
        png, _, text = super().still()
        return png, f"The editor's map, {self._map_name}, with each cell's distance.", text


def _line(first: Cell, last: Cell) -> list[Cell]:
    """The cells that a quick drag passed over between two reports."""
    steps = np.abs(np.subtract(last, first)).max()
    return [(x, y) for x, y in np.linspace(first, last, steps + 1).round().astype(int).tolist()]
