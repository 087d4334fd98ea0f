"""The look of every map. Things differ in lightness or in shape, never in hue alone."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.colors import ListedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from gridlib.plots.scene import Scene

# Viridis without its dark end, where walls would vanish.
HEAT = ListedColormap(colormaps["viridis"](np.linspace(0.36, 0.98, 256)))
WALL = "#1b1d22"
FLOOR = "#ffffff"
MARKED = "#ffa630"
ROUTE = "#b3003c"
BLIZZARD = "#7d9cc0"
CELL_BORDER = "#c4c8cf"

START: dict[str, Any] = {"marker": "o", "mfc": "#ffb3e0", "mec": "black", "mew": 1.5, "ls": ""}
GOAL: dict[str, Any] = {**START, "marker": "*", "mew": 1.2}
FOCUS: dict[str, Any] = {**START, "marker": "D", "mfc": "none", "mec": ROUTE, "mew": 2.5}


def legend_entries(scene: Scene) -> dict[str, Artist]:
    entries: dict[str, Artist] = {}
    has_heat = scene.distances is not None
    entries["wall"] = Patch(color=WALL)
    entries["open, not reached" if has_heat else "open"] = Patch(fc=FLOOR, ec="gray")
    if scene.blizzards:
        entries["blizzard"] = Line2D([], [], marker=">", color=BLIZZARD, ls="")
    if scene.marked_label:
        entries[scene.marked_label] = Patch(color=MARKED, fill=not has_heat, lw=2.5)
    if scene.route is None or len(scene.route):
        entries["route"] = Line2D([], [], color=ROUTE, lw=2.5)
    if scene.start:
        entries["start"] = Line2D([], [], ms=8, **START)
    if scene.goal:
        entries["goal"] = Line2D([], [], ms=12, **GOAL)
    if scene.focus_label:
        entries[scene.focus_label] = Line2D([], [], ms=7, **FOCUS)
    return entries
