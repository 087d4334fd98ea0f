"""Put a scene's states on their cells, with `cell_of`."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from math import inf
from typing import Any

from bfskit.plots.arguments import is_cell
from gridlib.errors import as_cell, quote
from gridlib.grid import Cell


def on_cells(scene: Any, cell_of: Callable[[Any], Cell]) -> dict[str, Any]:
    """The scene's arguments with cells for states. A cell shows what its nearest state has."""
    found = scene.distances if isinstance(scene.distances, Mapping) else {}
    named = [state for states in scene.layers().values() for state in states]
    are_pairs = all(
        map(is_cell, named)
    )  # such as (row, column). Among other states, a pair is a cell

    def place(state: Any) -> Any:
        if state is None or (is_cell(state) and not are_pairs):
            return state
        try:
            return as_cell(cell_of(state), f"result of cell_of({quote(state)})")
        except (TypeError, LookupError, ValueError):
            if is_cell(state):
                return state
            raise

    def nearest(states: Any) -> dict[Cell, Any]:
        ordered = sorted(
            states, key=lambda state: inf if found.get(state) is None else found[state]
        )
        return {place(state): state for state in reversed(ordered)}

    firsts = nearest(found or {**dict.fromkeys(scene.parents.values(), 0), **scene.parents})
    labels: dict[Cell, list[str]] = {}
    for state, label in scene.labels.items():
        labels.setdefault(place(state), []).append(str(label))

    has_several = isinstance(scene.start, list) and not (
        is_cell(scene.start) and scene.start[0] not in found
    )

    def route_to(cell: Cell) -> list[Cell] | None:
        """The given function may take a cell or a state, so ask in both ways."""
        ask, state = scene.route_to or scene.ancestry, firsts.get(cell, cell)
        with suppress(TypeError, LookupError, ValueError):
            if (route := [*map(place, ask(state) or ())]) and route[-1] == cell:
                return route
        return [*map(place, ask(cell) or ())] if scene.route_to else None

    return {
        "distances": {c: found[state] for c, state in firsts.items()} if found else scene.distances,
        "route": scene.route and [*map(place, scene.route)],
        "routes": {name: [*map(place, route)] for name, route in scene.routes.items()},
        "start": [*map(place, scene.start)] if has_several else place(scene.start),
        "goal": place(scene.goal),
        "focus": place(scene.focus),
        "marked": [*map(place, scene.marked)],
        "labels": {cell: ",".join(dict.fromkeys(texts)) for cell, texts in labels.items()},
        "regions": {c: scene.regions[s] for c, s in reversed(nearest(scene.regions).items())},
        "parents": {c: place(scene.parents[s]) for c, s in firsts.items() if s in scene.parents},
        "route_to": route_to if scene.route_to or scene.parents else None,
        "cell_of": None,
    }
