"""What to say about the cell under the pointer."""

from collections.abc import Sequence

import numpy as np

from bfskit.plots import Scene
from gridlib.grid import Cell


def describe(scene: Scene, cell: Cell) -> tuple[str, Sequence[Cell]]:
    """A line about `cell`, and the route to it if the scene tells that."""
    x, y = cell
    if not scene.grid.is_open(cell):
        return f"{cell}: a wall.", ()
    label = f" ({scene.labels[cell]})" if cell in scene.labels else ""
    if scene.distances is None:
        return _describe_without_heat(scene, cell, label)
    distance = scene.distance_array()[y, x]
    if distance is np.ma.masked:
        return f"{cell}{label}: open, not reached.", ()
    route = scene.route_to(cell) if scene.route_to else _route_down_the_heat(scene, cell)
    return f"{cell}{label}, {scene.scale_label}: {distance:.10g}.", route or ()


def _describe_without_heat(scene: Scene, cell: Cell, label: str) -> tuple[str, Sequence[Cell]]:
    if scene.route_to:
        route = scene.route_to(cell)
    elif scene.start is not None:
        route = scene.grid.route(scene.start, cell)
    else:
        return f"{cell}{label}: open.", ()
    if not route:
        return f"{cell}{label}: open, with no route from the start.", ()
    calm = " in calm weather" if scene.blizzards else ""
    return f"{cell}{label}, steps from the start{calm}: {len(route) - 1}.", route


def _route_down_the_heat(scene: Scene, cell: Cell) -> Sequence[Cell] | None:
    if scene.parents:
        chain = [cell]
        while chain[-1] in scene.parents and len(chain) <= len(scene.parents):
            chain.append(scene.parents[chain[-1]])
        return chain[::-1]
    # The numbers may count a knight's jumps. A walk is theirs only if it counts up with them.
    steps = scene.distance_array().filled(-1)
    for y, x in np.argwhere(steps == 0)[:1].tolist():
        route = scene.grid.route((x, y), cell) or []
        if all(steps[b, a] == step for step, (a, b) in enumerate(route)):
            return route
    return None
