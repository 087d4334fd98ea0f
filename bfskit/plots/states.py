"""Put a scene's states on their cells, with `cell_of`."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from math import inf
from typing import Any

from bfskit.plots.picture import is_cell
from gridlib.errors import as_cell
from gridlib.grid import Cell


def on_cells(scene: Any, cell_of: Callable[[Any], Cell]) -> dict[str, Any]:
    """The scene's arguments with cells for states. A cell shows what its nearest state has."""
    found = scene.distances if isinstance(scene.distances, Mapping) else {}
    named = [state for states in scene.layers().values() for state in states]
    are_pairs = all(map(is_cell, named))  # such as (row, column). Else a pair is a cell already

    def place(state: Any) -> Any:
        if state is None or (is_cell(state) and not are_pairs):
            return state
        try:
            return as_cell(cell_of(state), "result of cell_of")
        except (TypeError, LookupError, ValueError):
            if is_cell(state):
                return state
            raise

    def nearest(states: Any) -> dict[Cell, Any]:
        ordered = sorted(states, key=lambda s: inf if found.get(s) is None else found[s])
        return {place(state): state for state in reversed(ordered)}

    def route_to(cell: Cell) -> list[Cell] | None:
        """The given function may take a state or a cell, so ask in both ways."""
        for end in firsts.get(cell, cell), cell:
            with suppress(TypeError, LookupError, ValueError):
                route = [*map(place, scene.router(end) or ())]
                if route[-1] == cell:
                    return route
        return None

    search = getattr(scene.route_to, "__self__", None)  # as for route_to=search.path_to
    firsts = nearest(found or getattr(search, "distances", scene.layers()["parents"]))
    labels: dict[Cell, list[str]] = {}
    for state, label in scene.labels.items():
        labels.setdefault(place(state), []).append(str(label))
    return {
        "distances": {c: found[state] for c, state in firsts.items()} if found else scene.distances,
        "route": scene.route and [*map(place, scene.route)],
        "routes": {name: [*map(place, route)] for name, route in scene.routes.items()},
        "start": [*map(place, start)] if isinstance(start := scene.start, list) else place(start),
        "goal": place(scene.goal),
        "focus": place(scene.focus),
        "marked": [*map(place, scene.marked)],
        "labels": {cell: ",".join(dict.fromkeys(texts)) for cell, texts in labels.items()},
        "regions": {c: scene.regions[s] for c, s in reversed(nearest(scene.regions).items())},
        "parents": {c: place(scene.parents[s]) for c, s in firsts.items() if s in scene.parents},
        "route_to": route_to if scene.route_to or scene.parents else None,
        "cell_of": None,
    }
