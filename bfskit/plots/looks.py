"""How a line, a marker or an area looks. Widths and sizes are in points.

These are plain values, so two frames can be compared, and what has not changed is left alone.
"""

from dataclasses import dataclass
from typing import Any

from matplotlib.patheffects import AbstractPathEffect, withStroke

LineStyle = str | tuple[float, tuple[float, float]]  # as matplotlib takes it

SOLID = "-"
DOTTED = (0, (1, 0.8))
DASHED = (0, (3.5, 1.5))
HALO_WIDTH = 1.8  # times the rim's


@dataclass(frozen=True)
class LineLook:
    color: str
    width: float
    style: LineStyle = SOLID
    edge: str = ""  # a second color on both sides, so that it shows on dark and on light cells
    edge_width: float = 0  # of both sides together

    def properties(self) -> dict[str, Any]:
        """As the keywords of a matplotlib Line2D."""
        return {
            "color": self.color,
            "linewidth": self.width,
            "linestyle": self.style,
            "path_effects": edging(self.edge, self.width + self.edge_width),
        }


@dataclass(frozen=True)
class MarkerLook:
    shape: str  # as matplotlib names it
    size: float
    fill: str = "none"
    rim: str = "none"
    rim_width: float = 0
    halo: str = ""  # a second color on both sides of the rim
    is_clipped: bool = True  # by the edge of the map

    def properties(self) -> dict[str, Any]:
        """As the keywords of a matplotlib Line2D."""
        return {
            "linestyle": "",
            "marker": self.shape,
            "markersize": self.size,
            "markerfacecolor": self.fill,
            "markeredgecolor": self.rim,
            "markeredgewidth": self.rim_width,
            "path_effects": edging(self.halo, HALO_WIDTH * self.rim_width),
            "clip_on": self.is_clipped,
        }


@dataclass(frozen=True)
class AreaLook:
    fill: str
    rim: str | None = None  # for the legend, where white would not show


def edging(color: str, width: float) -> list[AbstractPathEffect]:
    """The path effects that put a solid, wider line under a line. With no color there are none."""
    if not color:
        return []
    no_dashes = {"dash_offset": 0, "dash_list": None}
    return [withStroke(linewidth=width, foreground=color, dashes=no_dashes)]
