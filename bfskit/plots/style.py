"""The look of every map. Things differ in lightness or in shape, never in hue alone."""

from functools import cache
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.colors import ListedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke

from bfskit.plots.scene import Scene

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
    if cell < ROOMY_CELL and scene.distances is not None and not scene.routes:
        # Thin, to leave most of each cell's color in sight.
        return [{**edged("white", ROUTE, 0.9, 0.9), "ls": "-"}] * len(ROUTES)
    width = 3 if cell > 30 else 1.9
    return [{**edged(color, "white", width, 1.4), "ls": dashes} for color, dashes in ROUTES]


def legend_entries(scene: Scene, cell: float) -> dict[str, dict[str, Any]]:
    """The name and look of each thing in the scene."""
    has_heat = scene.distances is not None
    entries: dict[str, dict[str, Any]] = {
        "wall": {"fc": WALL},
        "open, not reached" if has_heat else "open": {"fc": FLOOR, "ec": "gray"},
    }
    if scene.blizzards:
        entries["blizzard"] = {"marker": ">", "color": BLIZZARD, "ls": ""}
    if scene.marked_label:
        outline = {"fc": "none", "ec": MARKED, "lw": 2.5}
        dot = {**START, "mfc": MARKED, "mew": 0.7}
        over_heat = outline if cell >= OUTLINED_CELL else dot
        entries[scene.marked_label] = over_heat if has_heat else {"fc": MARKED}
    entries |= zip(scene.named_routes(), cycle(route_looks(scene, cell)))
    if scene.start is not None:
        entries["start"] = {**START, "ms": 8}
    if scene.goal is not None:
        entries["goal"] = {**GOAL, "ms": 12}
    if scene.focus_label:
        entries[scene.focus_label] = {**FOCUS, "ms": 7}
    return entries


def legend(entries: dict[str, dict[str, Any]], width: float) -> dict[str, Any]:
    """The arguments for a legend that is at most `width` pixels wide."""
    handles: list[Artist] = [
        Patch(**look) if "fc" in look else Line2D([], [], **look) for look in entries.values()
    ]
    widths = [44 + 6.6 * len(name) for name in entries]

    def width_with(rows: int) -> float:
        return sum(max(widths[first : first + rows]) for first in range(0, len(widths), rows))

    rows = next((n for n in range(1, len(widths)) if width_with(n) <= width), len(widths))
    return {
        "handles": handles,
        "labels": [name.replace("$", r"\$") for name in entries],
        "ncols": -(-len(widths) // rows),
        "frameon": False,
        "fontsize": 9,
        "handlelength": 1.5,
        "handletextpad": 0.5,
        "columnspacing": 1.2,
    }
