"""What to say about the cell under the pointer."""

from collections.abc import Sequence

from bfskit.plots import Scene
from gridlib.grid import Cell


def invitation(maps: Sequence[Scene]) -> str:
    """What pointing gives, on every one of these maps."""
    gains = []
    if all(scene.distances is not None for scene in maps):
        are_steps = all(scene.scale_label == Scene.scale_label for scene in maps)
        gains.append("its distance" if are_steps else "its value")
    if all(scene.has_routes for scene in maps):
        gains.append("the route to it")
    return f"Point at a cell to see {' and '.join(gains) or 'its x and y'}." if maps else ""


def describe(scene: Scene, cell: Cell) -> tuple[str, Sequence[Cell]]:
    """A line about `cell`, and the route to it if the scene tells that."""
    name = f"{cell}{_tags(scene, cell)}"
    if not scene.grid.is_open(cell):
        return f"{name}: a wall.", ()
    route = scene.route_at(cell) or ()
    if scene.distances is not None:
        if (distance := scene.distance_at(cell)) is None:
            return f"{name}: open, not reached.", ()
        return f"{name}, {scene.scale_label}: {distance:.10g}.", route
    if not scene.has_routes:
        return f"{name}: open.", ()
    several = len(scene.starts) > 1
    if not route:
        return f"{name}: open, with no route from {'any' if several else 'the'} start.", ()
    start = "the nearest start" if several else "the start"
    calm = " in calm weather" if scene.blizzards else ""
    return f"{name}, steps from {start}{calm}: {len(route) - 1}.", route


def _tags(scene: Scene, cell: Cell) -> str:
    symbol = scene.grid[cell]
    tags = [] if symbol in ".#" else [symbol]
    tags += [str(scene.labels[cell])] if cell in scene.labels else []
    tags += [f"region {scene.regions[cell]}"] if cell in scene.regions else []
    return f" ({', '.join(dict.fromkeys(tags))})" if tags else ""
