"""Draw a map on its own picture, and see the search answer at once."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

import ipywidgets as ui
import numpy as np
from IPython.display import DisplayHandle, display

from bfskit.plots import Scene
from bfskit.widgets.buffers import Json
from bfskit.widgets.controls import Field, Menu, Message, row
from bfskit.widgets.maps import FOLDER, PRESETS, Album, Drawing, read_drawing
from bfskit.widgets.panel import ARROWS, Panel
from bfskit.widgets.screen import Screen, spot_in
from bfskit.widgets.still import Output, copy_outputs, display_box
from bfskit.widgets.wording import counted, lines
from gridlib.grid import Cell, Grid

DESCRIPTION = "A map to draw on, with each cell's distance."
HOW_TO = (
    "Drag to paint or erase walls, and drag the circle or the star. After a click or Tab, "
    "the arrows move the box, Space toggles its wall, and S and G place the start and goal."
)
WHERE_KEPT = f"What you draw is kept in the folder {FOLDER}. Run the cell to go on with it."


class Tool(Enum):
    WALL = auto()
    FLOOR = auto()
    START = auto()
    GOAL = auto()


class Stroke(NamedTuple):
    """A drag that is under way."""

    tool: Tool
    cell: Cell  # where it has got to


class Version(NamedTuple):
    """A finished change, which Undo can go back to."""

    name: str  # of the preset or the file
    drawing: Drawing
    began_file: bool = False


class MapEditor(Panel):
    """A map to edit. `grid`, `start` and `goal` always hold what is shown."""

    def __init__(self, presets: Mapping[str, str] | None = None) -> None:
        keys = [*ARROWS, " ", "s", "g"]
        screen = Screen(
            description=DESCRIPTION, buttons=["Undo"], keys_taken=keys, is_drawn_on=True
        )
        super().__init__(DESCRIPTION, screen)
        self._presets = presets or PRESETS
        self._album = Album(self._name)
        self._history: list[Version] = []
        self._stroke: Stroke | None = None
        self._copies: list[list[DisplayHandle]] = []  # the outputs of each still copy

        self._menu = Menu("Map", self._on_choice)
        self._map_text = Field("200px", spoken_label="The map as text", rows=2)
        self._map_text.add_class("gridlib-map")
        # Whatever comes and goes lies below the picture, which must not move during a stroke.
        self.widget.arrange(
            ui.Box([self._menu, screen]).add_class("gridlib-player"),
            Message("caption", HOW_TO),
            self._error,
            row(self._map_text, self._button("Load this text", self._load_text)),
        )
        self._open(self._album.latest() or next(iter(self._presets)))

    def _act(self, message: Json) -> None:
        match message["type"]:
            case "press":
                with self._showing_errors():
                    self._press(spot_in(message).cell)
            case "drag" if self._stroke:
                self._drag(self._stroke, spot_in(message).cell)
            case "release" if self._stroke:
                self._stroke = None
                with self._showing_errors():
                    self._save()
            case "key":
                with self._showing_errors():
                    self._on_key(message["key"], spot_in(message).cell)
            case "button":
                with self._showing_errors():
                    self._undo()

    def _press(self, cell: Cell) -> None:
        if cell == self.start:
            tool = Tool.START
        elif cell == self.goal:
            tool = Tool.GOAL
        else:
            tool = self._toggling(cell)
        self._drag(Stroke(tool, cell), cell)

    def _drag(self, stroke: Stroke, cell: Cell) -> None:
        self._stroke = Stroke(stroke.tool, cell)
        cells = _line(stroke.cell, cell)
        if stroke.tool in (Tool.WALL, Tool.FLOOR):
            cells = [passed for passed in cells if passed not in (self.start, self.goal)]
        self._apply(stroke.tool, cells)

    def _on_key(self, key: str, cell: Cell) -> None:
        tools = {" ": self._toggling(cell), "s": Tool.START, "g": Tool.GOAL}
        self._apply(tools[key], [cell])
        self._save()

    def _toggling(self, cell: Cell) -> Tool:
        return Tool.WALL if self.grid.is_open(cell) else Tool.FLOOR

    def _apply(self, tool: Tool, cells: list[Cell]) -> None:
        # The browser may still be showing a larger map than the one that has just been chosen.
        cells = [cell for cell in cells if cell in self.grid]
        if not cells:
            return
        grid, start, goal = self._drawing
        if tool == Tool.START:
            start = cells[-1]
        elif tool == Tool.GOAL:
            goal = cells[-1]
        else:
            walls = grid.walls.copy()
            for x, y in cells:
                walls[y, x] = tool == Tool.WALL
            grid = Grid(walls)
        self._show_drawing(Drawing(grid, start, goal))

    def _on_choice(self, name: str) -> None:
        with self._showing_errors():
            try:
                self._open(name)
            finally:  # a file that cannot be opened does not stay chosen
                self._fill_menu()

    def _open(self, name: str) -> None:
        if name in self._presets:
            drawing = read_drawing(self._presets[name])
        else:
            drawing = self._album.open(name).drawing
        self._show_drawing(drawing)
        self._settle(Version(name, drawing))

    def _load_text(self) -> None:
        self._show_drawing(read_drawing(self._map_text.value, self.start, self.goal))
        self._save(as_new=True)

    def _undo(self) -> None:
        if len(self._history) == 1:
            return
        undone = self._history.pop()
        earlier = self._history.pop()
        self._show_drawing(earlier.drawing)
        try:
            if undone.began_file:
                # Otherwise the next run of the cell would open it.
                self._album.discard(undone.name, undone.drawing)
            elif undone.name == earlier.name:
                name = self._album.save(earlier.name, undone.drawing, earlier.drawing)
                earlier = earlier._replace(name=name)
        finally:
            self._settle(earlier)

    def _save(self, *, as_new: bool = False) -> None:
        last = self._history[-1]
        if self._drawing != last.drawing:
            name = self._album.save("" if as_new else last.name, last.drawing, self._drawing)
            self._settle(Version(name, self._drawing, began_file=name != last.name))

    def _settle(self, version: Version) -> None:
        """Take what is shown as a finished change."""
        self._history.append(version)
        self._fill_menu()
        for handles in self._copies:
            for handle, (data, metadata) in zip(handles, self._copy()[1:]):
                handle.update(data, raw=True, metadata=metadata)

    def _fill_menu(self) -> None:
        self._menu.offer([*self._presets, *sorted(self._album.names())], self._history[-1].name)

    def _show_drawing(self, drawing: Drawing) -> None:
        self._drawing = drawing
        self.grid, self.start, self.goal = drawing
        self._map_text.value = str(self.grid)
        self._map_text.rows = self.grid.height + 1
        self._draw([_scene_of(drawing)])

    def _display(self) -> None:
        """This copy follows the drawing, so that a saved notebook shows the reader's own map."""
        display_box(self.widget)
        # The note never changes. While it was being replaced, it could not hide the picture.
        note, *changing = self._copy()
        display(note.data, raw=True, metadata=note.metadata)
        handles = [DisplayHandle() for _ in changing]
        for handle, (data, metadata) in zip(handles, changing):
            handle.display(data, raw=True, metadata=metadata)
        self._copies.append(handles)

    def _copy(self) -> list[Output]:
        png, description, text = self.still()
        return copy_outputs(lines(text, description, WHERE_KEPT), png=png, description=description)


def _scene_of(drawing: Drawing) -> Scene:
    grid, start, goal = drawing
    distances = grid.distances(start)
    route = grid.route(start, goal)
    if route:
        result = counted(len(route) - 1, "step")
    elif not grid.is_open(start):
        result = "no route, because the start is on a wall"
    elif not grid.is_open(goal):
        result = "no route, because the goal is on a wall"
    else:
        result = "no route"
    text = f"From {start} to {goal}: {result}. Cells reached: {distances.count()}."
    return Scene(grid, distances, numbers=True, route=route, start=start, goal=goal, text=text)


def _line(first: Cell, last: Cell) -> list[Cell]:
    """The cells that a quick drag passed over between two reports."""
    steps = max(abs(last[0] - first[0]), abs(last[1] - first[1]))
    points = np.linspace(first, last, steps + 1)
    return [(round(x), round(y)) for x, y in points.tolist()]
