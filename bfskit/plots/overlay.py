"""All that goes on a map, as data: the map is drawn from it, and so is the legend."""

from functools import cache
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.patheffects import withStroke

from bfskit.plots import style
from bfskit.plots.legend import WARNING, Entry, region_names, strays
from bfskit.plots.picture import cell_array, maybe
from bfskit.plots.scene import Scene
from gridlib.valley import WINDS

POINTS_PER_PIXEL = 0.72
PEN_UP = (np.nan, np.nan)
DOTTED, DASHED = (0, (1, 0.8)), (0, (3.5, 1.5))
ROUTES = [(style.ROUTE, "-"), ("black", DOTTED), ("#3d2fff", DASHED)]
ROUTES += [("#8a4b00", DOTTED), ("#006b6b", DASHED), ("black", "-")]
BARE = {"fc": style.FLOOR, "ec": "gray"}
BORDER = {"color": style.CELL_BORDER, "lw": 0.5}
UNCUT = {"clip_on": False}
UNREACHED = "open, not reached"


class Mark(NamedTuple):
    """A line through `spots`, or a marker of so many points on each."""

    spots: Any
    look: dict[str, Any]
    size: float = 0
    name: str = ""  # in the legend


@cache  # equal looks must compare equal, or the legend would be drawn again
def edged(color: str, edge: str, width: float, margin: float, ls: Any = "-") -> dict[str, Any]:
    """A line with an edge, so that it shows on dark and on light cells."""
    solid = {"dash_offset": 0, "dash_list": None}
    stroke = withStroke(linewidth=width + margin, foreground=edge, dashes=solid)
    return {"color": color, "lw": width, "ls": ls, "path_effects": [stroke]}


@cache
def marker(shape: str, fill: str, rim: str, width: float, halo: str = "") -> dict[str, Any]:
    halos = [withStroke(linewidth=1.8 * width, foreground=halo)] if halo else []
    return {"marker": shape, "ls": "", "mfc": fill, "mec": rim, "mew": width, "path_effects": halos}


class Overlay:
    """The colors, text and marks of a scene that is drawn so many pixels wide."""

    def __init__(self, scene: Scene, pixels: float, keys: Any = ()) -> None:
        left, top, width, height = scene.view
        cell = pixels / width
        self.scene, self.cell, self.is_roomy = scene, cell, cell >= style.ROOMY_CELL
        self.shown = np.s_[top : top + height, left : left + width]
        self.edges = np.arange(width + 1) + left - 0.5, np.arange(height + 1) + top - 0.5
        self._is_colored = scene.has_heat or bool(scene.regions)
        self._sides = [((x, y), c) for x, y in scene.regions for c in ((x + 1, y), (x, y + 1))]
        self._paints = style.region_colors(scene.regions, self._sides, keys)
        self.heat = style.Heat(scene, scene.numbers and self.is_roomy)
        self.colors = self._colors()
        self.labels = self._labels() if self.is_roomy and scene.has_writing else {}
        self.marks = self._marks(cell * POINTS_PER_PIXEL)

    def legend(self) -> list[Entry]:
        scene, steps = self.scene, self.scene.table
        areas = [("wall", {"fc": style.WALL}), (UNREACHED if scene.has_heat else "open", BARE)]
        areas += [(scene.marked_label, {"fc": style.MARKED})] * bool(scene.marked_label)
        pixels = self.colors[self.shown].view(np.uint32)
        keys = (key for cell, key in scene.regions.items() if scene.shows(cell))
        used = [area for area in areas if _rgba(area[1]["fc"]).view(np.uint32) in pixels]
        entries = [*used, *region_names(self._paints, keys)]
        is_windy = any(len(self.marks[arrow].spots) for arrow in scene.blizzards)
        entries += [("blizzard", marker(">", style.BLIZZARD, "none", 0))] * is_windy
        for spots, look, _, name in self.marks.values():
            if name and any(map(scene.shows, spots)):
                entries += [(name, {**look, "ms": 12 if look.get("marker") == "*" else 8})]
        for name, cells in scene.cells.items():
            entries += strays(name, (~scene.is_inside(cells)).sum(), len(cells), "outside the map")
        entries += strays("distances", steps[scene.grid.walls].count(), steps.count(), "on walls")
        is_wanted = scene.numbers or scene.labels or (scene.has_writing and not self._is_colored)
        if is_wanted and not self.is_roomy:
            entries += [("cells too small for text: try window=", WARNING)]
        if f"route {len(ROUTES)}" in self.marks:
            entries += [(f"only {len(ROUTES)} styles for the routes", WARNING)]
        return entries

    def _colors(self) -> Any:
        scene, steps = self.scene, self.scene.table
        colors = self.heat.colors(steps.filled(0))
        colors[steps.mask if scene.has_heat else ...] = _rgba(style.FLOOR)
        colors[scene.grid.walls] = _rgba(style.WALL)
        paints = {cell: self._paints[key] for cell, key in scene.regions.items()}
        for x, y in filter(scene.shows, scene.regions if self._is_colored else scene.marked):
            colors[int(y), int(x)] = _rgba(paints.get((x, y), style.MARKED))
        return colors

    def _labels(self) -> dict[Any, str]:
        scene, grid = self.scene, self.scene.grid
        numbered = np.ma.ndenumerate(scene.table) if scene.numbers else ()
        labels = {(x, y): f"{distance:.10g}" for (y, x), distance in numbered}
        labels |= {cell: str(label) for cell, label in scene.labels.items()}
        if not (scene.numbers or scene.labels):  # the map's own symbols
            labels = {cell: grid[cell].strip(".") for cell in filter(grid.is_open, grid)}
        return {cell: text for cell, text in labels.items() if text.strip() and scene.shows(cell)}

    def _marks(self, side: float) -> dict[str, Mark]:
        scene, corner = self.scene, 0.32 * bool(self.labels)  # clear of the text
        fence = {"color": style.WALL, "lw": min(2, side / 10)}
        marks = {"borders": Mark(self._borders() if self.is_roomy else (), BORDER)}
        marks["fences"] = Mark(self._fences() if self.cell >= 4 else (), fence)
        for arrow, winds in scene.blizzards.items():
            # A nudge downwind lets all the blizzards that share a cell show.
            nudge = np.multiply(WINDS[arrow], 0.25 * self.is_roomy)
            spots = np.argwhere(winds[self.shown])[:, ::-1] + scene.view[:2] + nudge
            look = marker(arrow, style.BLIZZARD, "none", 0)
            marks[arrow] = Mark(spots, look, side * (0.4 if self.is_roomy else 0.75))
        marked = scene.marked if self._is_colored else ()
        if self.labels or self.cell >= 22:
            rim = min(3, side / 9)
            look, size = marker("s", "none", style.MARKED, rim, style.WALL), side - 1.5 * rim
        else:  # a dot, and a large one if they are few
            size = max(side * 0.75, min(12, 26 / (len(marked) + 1) ** 0.5))
            look = marker("o", style.MARKED, style.WALL, 0.5 if size < 8 else 1.5)
        marks["marked"] = Mark(marked, look, size, scene.marked_label)
        looks = [edged(color, "white", 3 if side > 22 else 1.9, 1.4, ls) for color, ls in ROUTES]
        if scene.has_heat and not (self.is_roomy or scene.routes):
            looks = [edged("white", style.ROUTE, 0.9, 0.9)]  # thin, to leave the colors in sight
        has_route = scene.route is None or len(scene.route) > 0  # None keeps its style of line
        routes = [("route", scene.route or ())] * has_route + [*scene.routes.items()]
        for n, ((name, route), look) in enumerate(zip(routes, cycle(looks))):
            marks[f"route {n}"] = Mark(route, look, name=str(name) if len(route) > 1 else "")
        beads = [(x, y) for x, y in scene.route or () if (x, y) in self.labels]
        marks["beads"] = Mark(beads, marker("o", "white", style.ROUTE, 1.5), side * 0.6)
        size = max(7, side * 0.26) if self.labels else max(10, side / 2.5)
        for name, shape, growth in ("start", "o", 1), ("goal", "*", 1.5):
            spots = cell_array(filter(scene.shows, scene.cells[name])) - corner
            look = marker(shape, style.TRAIL, "black", 1.3) | UNCUT
            marks[name] = Mark(spots, look, size * growth, name)
        focus = [*filter(scene.shows, maybe(scene.focus))]
        look = marker("D", "none", style.ROUTE, 2.5, "white") | UNCUT
        return marks | {"focus": Mark(focus, look, max(9, side * 0.62), scene.focus_label)}

    def _borders(self) -> list[tuple[float, float]]:
        xs, ys = self.edges
        down = [point for x in xs[1:-1] for point in [(x, ys[0]), (x, ys[-1]), PEN_UP]]
        return down + [point for y in ys[1:-1] for point in [(xs[0], y), (xs[-1], y), PEN_UP]]

    def _fences(self) -> list[Any]:
        """The sides where two regions meet."""
        regions = self.scene.regions
        met = [(a, b) for a, b in self._sides if regions.get(b, regions[a]) != regions[a]]
        return [end for a, b in met for end in [np.add(a, 0.5), np.add(b, -0.5), PEN_UP]]


@cache
def _rgba(color: str) -> Any:
    return (to_rgba_array(color)[0] * 255).round().astype(np.uint8)
