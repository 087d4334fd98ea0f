"""All that goes on a map, as data: the map is drawn from it, and so is the legend."""

from collections.abc import Hashable, Iterable
from typing import Self

import numpy as np

from bfskit.plots import legend, style
from bfskit.plots.cells import array_index, count_misfits
from bfskit.plots.heat import Heat
from bfskit.plots.legend import LegendEntry
from bfskit.plots.looks import AreaLook
from bfskit.plots.marks import ROUTE_STYLES, Marking, adjacent_pairs
from bfskit.plots.scene import Scene
from bfskit.plots.style import Pixels, pixel_of
from gridlib.grid import Cell


class Overlay:
    """The colors, text and marks of a scene that is drawn `width` pixels wide.

    `figure_keys` has the keys of the regions in all the pictures of the same figure.
    """

    def __init__(self, scene: Scene, width: float, figure_keys: Iterable[Hashable] = ()) -> None:
        self.scene = scene
        self.view = scene.view
        self.cell_pixels = width / self.view.width
        self._is_roomy = self.cell_pixels >= style.ROOMY_CELL
        self._region_colors = style.region_colors(
            scene.regions, adjacent_pairs(scene.regions), figure_keys
        )
        self.heat = Heat.of(scene, shows_numbers=scene.numbers and self._is_roomy)
        self.colors = self._colors()  # of the cells in view, as [y, x]
        self.texts = self._texts() if self._is_roomy and scene.has_writing else {}
        self.marks = Marking(scene, self.cell_pixels, self.texts).marks()

    def color_at(self, cell: Cell) -> Pixels:
        x, y = cell
        color: Pixels = self.colors[int(y) - self.view.top, int(x) - self.view.left]
        return color

    def has_same_ground(self, other: Self) -> bool:
        """Whether the same cells have the same colors, on the same scale."""
        is_same_frame = self.view == other.view and self.heat == other.heat
        return is_same_frame and np.array_equal(self.colors, other.colors)

    def legend(self) -> list[LegendEntry]:
        return [*self._area_entries(), *self._mark_entries(), *self._strays(), *self._limits()]

    def _colors(self) -> Pixels:
        scene = self.scene
        view = self.view
        if scene.has_heat:
            distances = scene.table[view.slices]
            colors = self.heat.colors(distances.filled(0))
            colors[distances.mask] = pixel_of(style.FLOOR)
        else:
            colors = np.full((view.height, view.width, 4), pixel_of(style.FLOOR))
        colors[scene.grid.walls[view.slices]] = pixel_of(style.WALL)

        for (x, y), key in scene.regions.items():
            if view.holds((x, y)):
                colors[int(y) - view.top, int(x) - view.left] = pixel_of(self._region_colors[key])
        if scene.marked and not scene.is_colored:
            marked = view.select(scene.cells["marked"]) - (view.left, view.top)
            colors[array_index(marked)] = pixel_of(style.MARKED)
        return colors

    def _texts(self) -> dict[Cell, str]:
        """What is written in the cells: numbers and labels, or else the map's own symbols."""
        scene = self.scene
        texts = {}
        if scene.numbers:
            for (y, x), distance in np.ma.ndenumerate(scene.table):
                texts[x, y] = f"{distance:.10g}"
        for cell, label in scene.labels.items():
            texts[cell] = str(label)
        if not scene.numbers and not scene.labels:
            symbols = scene.grid.symbols
            for y, x in np.argwhere(~scene.grid.walls & (symbols != ".")).tolist():
                texts[x, y] = str(symbols[y, x])
        return {
            cell: text for cell, text in texts.items() if text.strip() and self.view.holds(cell)
        }

    def _area_entries(self) -> list[LegendEntry]:
        scene = self.scene
        entries = []
        if self._has_color(style.WALL):
            entries.append(legend.WALL)
        if self._has_color(style.FLOOR):
            entries.append(legend.UNREACHED if scene.has_heat else legend.OPEN)
        if scene.marked_label and self._has_color(style.MARKED):
            entries.append(LegendEntry(scene.marked_label, AreaLook(style.MARKED)))
        shown_keys = [key for cell, key in scene.regions.items() if self.view.holds(cell)]
        return entries + legend.region_entries(self._region_colors, shown_keys)

    def _has_color(self, color: str) -> bool:
        # A pixel's four bytes are compared as one number.
        return pixel_of(color).view(np.uint32) in self.colors.view(np.uint32)

    def _mark_entries(self) -> list[LegendEntry]:
        entries = []
        for mark in self.marks.values():
            if mark.entry and mark.entry not in entries and len(self.view.select(mark.spots)):
                entries.append(mark.entry)
        if any(self.view.holds(cell) for cell in self.scene.parents):
            entries.append(legend.PARENT_ARROW)
        return entries

    def _strays(self) -> list[LegendEntry]:
        """A line for each argument that has cells where they cannot be drawn."""
        scene = self.scene
        entries = []
        for argument, cells in scene.cells.items():
            outside = count_misfits(cells, scene.grid, avoid_walls=False)
            if outside:
                entries.append(legend.strays(argument, outside, len(cells), "outside the map"))
        is_reached = ~np.ma.getmaskarray(scene.table)
        on_walls = int(np.count_nonzero(is_reached & scene.grid.walls))
        if on_walls:
            entries.append(legend.strays("distances", on_walls, int(is_reached.sum()), "on walls"))
        for swap in scene.swaps:
            if swap.is_likely:
                advice = f"{swap.argument}: fits only as (row, column); use cell_of="
                entries.append(legend.warning(advice))
        return entries

    def _limits(self) -> list[LegendEntry]:
        """A line for each thing that was asked for and is beyond this picture."""
        scene = self.scene
        entries = []
        if not self._is_roomy:
            # Under colors, nobody misses the map's own symbols.
            has_only_symbols = not scene.is_colored and scene.has_writing
            if scene.numbers or scene.labels or has_only_symbols:
                entries.append(legend.warning("cells too small for text: try window="))
        if f"route {len(ROUTE_STYLES)}" in self.marks:
            entries.append(legend.warning(f"only {len(ROUTE_STYLES)} styles for the routes"))
        return entries
