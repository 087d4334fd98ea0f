"""Draw a map with the mouse or the keyboard, and see the search answer at once."""

from collections.abc import Mapping
from functools import partial

import ipywidgets as ui

from gridlib.errors import unexpected
from gridlib.grid import Cell, Grid
from gridlib.plots import Scene, style
from gridlib.widgets.lifetime import close_tree
from gridlib.widgets.panel import Panel, dropdown, row

PRESETS = {
    "Detour": "...#....\n...#....\n.#.#.##.\n.#...#..\n.#...#..",
    "Open field": "........\n........\n........\n........\n........",
    "Switchbacks": "........\n#######.\n........\n.#######\n........",
    "Sealed off": "....#...\n....#...\n...#....\n..#.....\n..#.....",
}
MOST_COLUMNS, MOST_ROWS = 16, 12


class MapEditor(Panel):
    """A map to edit. `grid`, `start` and `goal` always hold what is shown."""

    def __init__(self, presets: Mapping[str, str] | None = None) -> None:
        super().__init__("The edited map, with each cell's distance and a shortest route.")
        maps = presets or PRESETS
        self._tool = ui.ToggleButtons(options=["Toggle wall", "Move start", "Move goal"])
        self._tool.style.button_width = "auto"
        menu = dropdown("Preset", list(maps))
        menu.value = next(iter(maps))
        menu.observe(self._guarded(lambda: self._load(maps[menu.value])), "value")
        self._buttons: dict[Cell, ui.Button] = {}
        self._board = ui.GridBox()
        self._map_text = ui.Textarea(tooltip="The map as text", layout={"width": "180px"})
        self._map_text.add_class("gridlib-map")
        load = self._button("Load this text", lambda: self._load(self._map_text.value))
        self._arrange([row(self._tool, menu), row(self._board, self._map_text, load)])
        self._load(maps[menu.value])

    def _load(self, text: str) -> None:
        grid = Grid.parse(text)
        if grid.width > MOST_COLUMNS or grid.height > MOST_ROWS:
            raise unexpected(
                f"a {grid.width}×{grid.height} map", f"{MOST_COLUMNS}×{MOST_ROWS} at most"
            )
        self.grid = grid
        self.start, self.goal = (0, 0), (grid.width - 1, grid.height - 1)
        cells = [(x, y) for y in range(grid.height) for x in range(grid.width)]
        if cells != list(self._buttons):
            for button in self._buttons.values():
                close_tree(button)
            self._buttons = {cell: self._button("", partial(self._press, cell)) for cell in cells}
            for button in self._buttons.values():
                button.layout.margin, button.layout.padding = "1px", "0"
            self._board.children = list(self._buttons.values())
            self._board.layout.grid_template_columns = f"repeat({grid.width}, 32px)"
            self._map_text.rows = grid.height + 1
        self._refresh()

    def _press(self, cell: Cell) -> None:
        x, y = cell
        if self._tool.value == "Move start":
            self.start = cell
        elif self._tool.value == "Move goal":
            self.goal = cell
        else:
            walls = self.grid.walls.copy()
            walls[y, x] = not walls[y, x]
            self.grid = Grid(walls)
        self._refresh()

    def _refresh(self) -> None:
        grid, start, goal = self.grid, self.start, self.goal
        for cell, button in self._buttons.items():
            is_open = grid.is_open(cell)
            with button.hold_sync():
                button.description = {start: "S", goal: "G"}.get(cell, "·" if is_open else "#")
                button.tooltip = f"{cell}: {'open' if is_open else 'wall'}"
            button.style.button_color = "#e3e6ea" if is_open else "#3a3e47"
            button.style.text_color = style.WALL if is_open else style.FLOOR
        self._map_text.value = str(grid)
        route, distances = grid.route(start, goal), grid.distances(start)
        result = f"{len(route) - 1} steps" if route else "no route"
        scene = Scene(
            grid,
            distances,
            numbers=True,
            route=route,
            start=start,
            goal=goal,
            scale=grid.walls.size * 2 // 3,
            text=f"From {start} to {goal}: {result}. Cells reached: {distances.count()}.",
        )
        self._draw([scene])
