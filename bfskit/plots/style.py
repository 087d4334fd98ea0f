"""The look of every map. Things differ in lightness or in shape, never in hue alone."""

from functools import cache, lru_cache
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.colors import ListedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke

from bfskit.plots.arguments import maybe
from bfskit.plots.regions import named, region_colors
from bfskit.plots.scene import Scene

Entry = tuple[str, dict[str, Any]]  # in a legend: a name and a look

# Viridis without its dark end, where walls would vanish.
HEAT = ListedColormap(colormaps["viridis"](np.linspace(0.36, 0.98, 256)))
WALL = "#1b1d22"
FLOOR = "#ffffff"
MARKED = "#ffa630"
ROUTE = "#b3003c"
BLIZZARD = "#2f5d9e"
CELL_BORDER = "#c4c8cf"

START: dict[str, Any] = {"marker": "o", "mfc": "#ffb3e0", "mec": "black", "mew": 1.5, "ls": ""}
GOAL: dict[str, Any] = {**START, "marker": "*", "mew": 1.2}
FOCUS: dict[str, Any] = {**START, "marker": "D", "mfc": "none", "mec": ROUTE, "mew": 2.5}
ROUTES = [(ROUTE, "-"), ("black", (0, (1, 0.8))), ("#3d2fff", (0, (3.5, 1.5)))]
ROUTES += [("#8a4b00", (0, (1, 0.8))), ("#006b6b", (0, (3.5, 1.5))), ("black", "-")]
BARE: dict[str, Any] = {"fc": FLOOR, "ec": "gray"}
WIND: dict[str, Any] = {"marker": ">", "color": BLIZZARD, "ls": ""}
WARNING: dict[str, Any] = {"marker": "$!$", "color": ROUTE, "ls": "", "ms": 10}
UNREACHED = "open, not reached"
ROOMY_CELL = 14  # pixels; a smaller cell has no room for borders or text
OUTLINED_CELL = 22  # a smaller marked cell gets a dot in place of an outline


@cache  # equal looks must compare equal, or the legend would be drawn again
def edged(color: str, edge: str, width: float, margin: float) -> dict[str, Any]:
    """A line with an edge, so that it shows on dark and on light cells."""
    solid = {"dash_offset": 0, "dash_list": None}
    stroke = withStroke(linewidth=width + margin, foreground=edge, dashes=solid)
    return {"color": color, "lw": width, "path_effects": [stroke]}


def route_looks(scene: Scene, cell: float) -> list[dict[str, Any]]:
    """How the routes are drawn on cells of so many pixels."""
    if cell < ROOMY_CELL and scene.has_heat and not scene.routes:
        # Thin, to leave most of each cell's color in sight.
        return [{**edged("white", ROUTE, 0.9, 0.9), "ls": "-"}] * len(ROUTES)
    width = 3 if cell > 30 else 1.9
    return [{**edged(color, "white", width, 1.4), "ls": dashes} for color, dashes in ROUTES]


@lru_cache(maxsize=4)  # the legend and the map both ask
def colors_of(scene: Scene) -> dict[Any, str]:
    beside = (((x, y), other) for x, y in scene.regions for other in ((x + 1, y), (x, y + 1)))
    return region_colors(scene.regions, beside)


def legend_entries(scene: Scene, cell: float) -> list[Entry]:
    """The name and look of each thing that is drawn, and a line on each that cannot be."""
    left, top, width, height = scene.view
    shown = np.s_[top : top + height, left : left + width]
    is_colored = scene.has_heat or bool(scene.regions)
    bare = ~scene.grid.walls & (scene.distance_array().mask if scene.has_heat else True)
    for x, y in filter(scene.shows, scene.regions if is_colored else scene.marked):
        bare[int(y), int(x)] = False
    outline, dot = {"fc": "none", "ec": MARKED, "lw": 2.5}, {**START, "mfc": MARKED, "mew": 0.7}
    mark = (outline if is_outlined(scene, cell) else dot) if is_colored else {"fc": MARKED}
    areas: list[tuple[str, dict[str, Any], Any]] = [
        ("wall", {"fc": WALL}, scene.grid.walls[shown]),
        (UNREACHED if scene.has_heat else "open", BARE, bare[shown]),
        ("blizzard", WIND, [winds[shown] for winds in scene.blizzards.values()]),
    ]
    routes = zip(scene.named_routes(), cycle(route_looks(scene, cell)))
    spots: list[tuple[str, dict[str, Any], Any]] = [
        (scene.marked_label, mark, scene.marked),
        *((name, look, route) for (name, route), look in routes if len(route) > 1),
        ("start", {**START, "ms": 8}, scene.starts),
        ("goal", {**GOAL, "ms": 12}, maybe(scene.goal)),
        (scene.focus_label, {**FOCUS, "ms": 7}, maybe(scene.focus)),
    ]
    notes = scene.omissions()
    if (
        cell < ROOMY_CELL
        and scene.has_writing
        and (scene.numbers or scene.labels or not is_colored)
    ):
        notes += ["cells too small for text: try window="]
    if len(scene.named_routes()) > len(ROUTES):
        notes += [f"only {len(ROUTES)} styles for the routes"]
    keys = (key for spot, key in scene.regions.items() if scene.shows(spot))
    return [
        *((name, look) for name, look, where in areas if np.any(where)),
        *named(colors_of(scene), keys),
        *((name, look) for name, look, where in spots if name and any(map(scene.shows, where))),
        *((note, WARNING) for note in notes),
    ]


def is_outlined(scene: Scene, cell: float) -> bool:
    """Whether a marked cell among colors gets an outline. A dot would hide its text."""
    return cell >= (ROOMY_CELL if scene.has_writing else OUTLINED_CELL)


def legend(entries: list[Entry], width: float) -> dict[str, Any]:
    """The arguments for a legend that is at most `width` pixels wide."""
    handles: list[Artist] = [
        Patch(**look) if "fc" in look else Line2D([], [], **look) for _, look in entries
    ]
    widths = [44 + 6.6 * len(name) for name, _ in entries]

    def width_with(rows: int) -> float:
        return sum(max(widths[first : first + rows]) for first in range(0, len(widths), rows))

    rows = next((n for n in range(1, len(widths)) if width_with(n) <= width), len(widths))
    return {
        "handles": handles,
        "labels": [name.replace("$", r"\$") for name, _ in entries],
        "ncols": -(-len(widths) // rows) if rows else 1,
        "frameon": False,
        "fontsize": 9,
        "handlelength": 1.5,
        "handletextpad": 0.5,
        "columnspacing": 1.2,
    }


def legend_height(entries: list[Entry], width: float) -> int:
    return 19 * -(-len(entries) // legend(entries, width)["ncols"]) + 10 if entries else 0
