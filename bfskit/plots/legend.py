"""A legend names what is drawn, and has a line on each thing that cannot be."""

from collections.abc import Hashable, Iterable, Mapping
from math import ceil
from typing import Any

from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from bfskit.plots.style import REGIONS, ROUTE

Entry = tuple[str, dict[str, Any]]  # a name and a look
WARNING = {"marker": "$!$", "color": ROUTE, "ls": "", "ms": 10}
SPACING = {"handlelength": 1.5, "handletextpad": 0.5, "columnspacing": 1.2, "borderaxespad": 0}


def strays(name: str, count: int, total: int, where: str) -> list[Entry]:
    share = f"{count:,} of {total:,} " if total > 1 else ""
    return [(f"{name}: {share}{where}", WARNING)] if count else []


def region_names(colors: Mapping[Any, str], shown: Iterable[Hashable]) -> list[Entry]:
    keys = set(shown) if len(colors) <= len(REGIONS) else ()  # else a color has several keys
    return [(str(key), {"fc": color}) for key, color in colors.items() if key in keys]


def rows_for(entries: list[Entry], width: float) -> int:
    """The fewest in which the legend is at most `width` pixels wide."""
    widths = [44 + 6.6 * len(name) for name, _ in entries]
    for rows in range(1, len(widths)):
        if sum(max(widths[n : n + rows]) for n in range(0, len(widths), rows)) <= width:
            return rows
    return len(widths)


def add_legend(owner: Any, entries: list[Entry], width: float, **place: Any) -> None:
    handles = [Patch(**look) if "fc" in look else Line2D([], [], **look) for _, look in entries]
    names = [name.replace("$", r"\$") for name, _ in entries]
    columns = ceil(len(entries) / rows_for(entries, width)) if entries else 1
    owner.legend(handles, names, ncols=columns, frameon=False, fontsize=9, **SPACING, **place)
