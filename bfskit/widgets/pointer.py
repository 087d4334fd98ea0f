"""The mouse on a picture, and what to say about the cell under it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import ipywidgets as ui
from ipyevents import Event

from bfskit.plots import Scene
from gridlib.grid import Cell

ACTIONS = {"mouseenter": "move", "mousedown": "press", "mouseup": "release", "mouseleave": "leave"}


class Mouse(Event):  # type: ignore[misc]
    """Reports "move", "press", "release" and "leave", with x and y as fractions of `frame`."""

    def __init__(self, frame: ui.Widget, report: Callable[[str, float, float], None]) -> None:
        # Moves come as the value `xy`, not as events. The browser sends a value only when the
        # kernel has dealt with the last one, so a fast sweep leaves no backlog.
        super().__init__(source=frame, watched_events=[*ACTIONS], xy_coordinate_system="relative")
        self._report = report
        self._size: tuple[float, float] | None = None  # of the frame, while the mouse is in it
        self.on_dom_event(self._on_event)
        self.observe(self._on_move, "xy")

    def _on_event(self, event: dict[str, Any]) -> None:
        width, height = event["boundingRectWidth"] or 1, event["boundingRectHeight"] or 1
        action = ACTIONS[event["type"]]
        self._size = None if action == "leave" else (width, height)
        if event["button"] == 0:
            self._report(action, event["relativeX"] / width, event["relativeY"] / height)

    def _on_move(self, _: object) -> None:
        if self._size and self.xy:
            (x, y), (width, height) = self.xy, self._size
            self._report("move", x / width, y / height)


def invitation(maps: Sequence[Scene]) -> str:
    """What pointing gives, on every one of these maps."""
    gains = []
    if all(scene.distances is not None for scene in maps):
        are_steps = all(scene.scale_label == Scene.scale_label for scene in maps)
        gains.append("its distance" if are_steps else "its value")
    if all(scene.router for scene in maps):
        gains.append("the route to it")
    return f"Point at a cell to see {' and '.join(gains) or 'its x and y'}." if maps else ""


def describe(scene: Scene, cell: Cell) -> tuple[str, Sequence[Cell]]:
    """A line about `cell`, and the route to it if the scene tells that."""
    region = f"region {scene.regions[cell]}" if cell in scene.regions else ""
    tags = filter(None, [scene.grid[cell].strip(".#"), str(scene.labels.get(cell, "")), region])
    name = f"{cell} ({', '.join(dict.fromkeys(tags))})".removesuffix(" ()")
    if not scene.grid.is_open(cell):
        return f"{name}: a wall.", ()
    route = scene.route_at(cell) or ()
    if (distance := scene.distance_at(cell)) is not None:
        return f"{name}, {scene.scale_label}: {distance:.10g}.", route
    if route:
        start = "the nearest start" if len(scene.starts) > 1 else "the start"
        return f"{name}, steps from {start}: {len(route) - 1}.", route
    is_searched = scene.distances is not None or bool(scene.router)
    return f"{name}: open{', not reached' * is_searched}.", ()


class Spot(NamedTuple):
    panel: int
    cell: Cell
