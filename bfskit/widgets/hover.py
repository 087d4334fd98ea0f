"""What the browser needs in order to describe any cell of a map, and draw the route to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bfskit.plots import Scene
from bfskit.plots.canvas import AnyScene, Area
from bfskit.widgets.buffers import Buffers, Json
from bfskit.widgets.routes import RouteTree, downhill, from_parents
from gridlib.grid import Cell
from gridlib.search import Search


@dataclass(frozen=True)
class HoverMap:
    """One map in a picture. `HoverMap` in browser/frame.js reads its JSON."""

    panel: int  # its scene's place in the list
    area: Area
    view: Area  # the cells that are shown
    scene: Scene  # the one that speaks for it
    routes: RouteTree | None

    @property
    def needs_kernel(self) -> bool:
        """Whether only a function can tell its routes."""
        return self.routes is None and bool(self.scene.route_to or self.scene.parents)

    def as_json(self, buffers: Buffers) -> Json:
        return {
            "panel": self.panel,
            "area": self.area._asdict(),
            "view": self.view._asdict(),
            "facts": self._facts(buffers),
        }

    def _facts(self, buffers: Buffers) -> Json:
        scene = self.scene
        grid = scene.grid
        start = "the nearest start" if len(scene.starts) > 1 else "the start"
        facts: Json = {
            "columns": grid.width,
            "rows": grid.height,
            "walls": buffers.add(grid.walls.tobytes()),
            "symbols": _symbols(scene),
            "labels": _by_index(scene, scene.labels),
            "regions": _by_index(scene, scene.regions),
            "values": None,
            "valueLabel": scene.scale_label,
            "stepsBack": None,
            "revisits": None,
            "routeLabel": f"steps from {start}",
            "needsKernel": self.needs_kernel,
        }
        if scene.distances is not None:
            values = scene.table.filled(np.nan)
            facts["values"] = buffers.add(values.astype("<f8").tobytes())
        if self.routes is not None:
            facts["stepsBack"] = buffers.add(self.routes.steps_back.astype("<i4").tobytes())
            facts["revisits"] = buffers.add(self.routes.revisits.astype("<i4").tobytes())
        return facts


def hover_maps(scenes: Sequence[AnyScene], areas: Mapping[int, Area]) -> list[HoverMap]:
    maps = []
    for panel, scene in enumerate(scenes):
        if isinstance(scene, Scene):
            speaker = _speaker_for(scene, scenes)
            view = Area(*map(int, scene.view))
            maps.append(HoverMap(panel, areas[panel], view, speaker, routes_of(speaker)))
    return maps


def invitation(maps: Sequence[HoverMap], *, has_kernel: bool) -> str:
    """What pointing gives, on every one of these maps."""
    if not maps:
        return ""
    gains = []
    if all(shown.scene.distances is not None for shown in maps):
        are_steps = all(shown.scene.scale_label == Scene.scale_label for shown in maps)
        gains.append("its distance" if are_steps else "its value")
    if all(shown.routes or (has_kernel and shown.needs_kernel) for shown in maps):
        gains.append("the route to it")
    return f"Point at a cell to see {' and '.join(gains) or 'its x and y'}."


def routes_of(scene: Scene) -> RouteTree | None:
    """All of a scene's routes, if they can be had without running any code of the reader's."""
    shape = scene.grid.walls.shape
    if isinstance(scene.route_to, RouteTree):
        return scene.route_to
    if scene.route_to:
        search = getattr(scene.route_to, "__self__", None)
        if isinstance(search, Search) and scene.route_to == search.path_to:
            return from_parents(shape, search.parents, search.distances)
        return None
    if scene.parents:
        return from_parents(shape, scene.parents, ())
    if scene.blizzards:
        return None  # a walk on the bare map would ignore them
    return _grid_routes(scene)


def _grid_routes(scene: Scene) -> RouteTree | None:
    if scene.distances is None:
        starts = [(int(x), int(y)) for x, y in scene.starts if x == int(x) and y == int(y)]
    else:
        starts = [(x, y) for y, x in np.argwhere(scene.table.filled(1) == 0).tolist()]
    if not starts:
        return None
    steps = scene.grid.distances(starts).filled(-1)
    # The distances may count something else, such as a knight's jumps, which no walk matches.
    if scene.distances is not None and not (scene.table == steps).all():
        return None
    return downhill(steps)


def _speaker_for(scene: Scene, scenes: Sequence[AnyScene]) -> Scene:
    """A close-up with no distances of its own is described by the first scene of its map."""
    if scene.window and scene.distances is None:
        for other in scenes:
            if isinstance(other, Scene) and other.grid is scene.grid:
                return other
    return scene


def _symbols(scene: Scene) -> list[str] | None:
    """The map's rows, if it has any symbols but `.` and `#`."""
    symbols = scene.grid.symbols
    if ((symbols == ".") | (symbols == "#")).all():
        return None
    return ["".join(row) for row in symbols.tolist()]


def _by_index(scene: Scene, notes: Mapping[Cell, object]) -> dict[str, str]:
    """The notes on the map's cells as text, by each cell's place in reading order."""
    width = scene.grid.width
    height = scene.grid.height
    return {
        str(int(y) * width + int(x)): str(note)
        for (x, y), note in notes.items()
        if 0 <= x < width and 0 <= y < height
    }
