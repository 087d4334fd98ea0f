"""What pictures of maps and of graphs share. A slip is named on the line that makes the picture."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Reversible
from contextlib import suppress
from dataclasses import MISSING, dataclass, field, fields
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridlib.errors import quote, unexpected
from gridlib.search import Search

FILLING = {"distances", "labels", "regions"}  # a line or a marker may lie between cells
A_CELL = "a cell (x, y). Say where any other state is drawn, as in cell_of=lambda state: state[0]"
KINDS: dict[str, tuple[Any, str]] = {
    "distances": (Mapping | Search, "a dict, a map's [y, x] array or what bfs returns"),
    "route": (Reversible | Iterator | np.ndarray, "a list, in order"),
    "marked": (Iterable, "a list or a set"),
    "numbers": (Hashable, "True or False; other values go in labels="),
    "window": (Collection, "(left, top, width, height)"),
    **dict.fromkeys(["scale", "scale_floor"], (Real, "a number")),
    **dict.fromkeys(["route_to", "cell_of"], (Callable, "a function")),
    **dict.fromkeys(["graph", "positions", "costs", "labels", "regions"], (Mapping, "a dict")),
    **dict.fromkeys(["routes", "parents", "blizzards"], (Mapping, "a dict")),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Picture:
    route: Any = ()  # None means "no route"
    start: Any = None  # or a list of starts
    goal: Any = None
    marked: Collection[Any] = ()  # in orange
    focus: Any = None  # one to watch, in red
    labels: Any = field(default_factory=dict)
    regions: Mapping[Any, Hashable] = field(default_factory=dict)  # a color for each key
    title: str = ""  # above the picture
    text: str = ""  # the line that gives the result

    @property
    def starts(self) -> list[Any]:
        return self.start if isinstance(self.start, list) else maybe(self.start)

    def layers(self) -> dict[str, Collection[Any]]:
        """The states that each argument names."""
        found = vars(self)["distances"]
        layers = {name: getattr(self, name) or () for name in ("route", "marked", "regions")}
        layers |= {"start": self.starts, "goal": maybe(self.goal), "focus": maybe(self.focus)}
        return {"distances": found if isinstance(found, Mapping) else (), **layers}

    def _tidy(self, **also: Any) -> None:
        """Check the types. `also` has another that an argument may have. What is empty is unset."""
        given = vars(self)
        for part in fields(self):
            name, value = part.name, given[part.name]
            kind, expected = KINDS.get(name, (object, ""))
            if value is None or not isinstance(value, (kind, also.get(name, ()))):
                if isinstance(value, np.ndarray) or value:
                    raise unexpected(f"{quote(value)} as {name}=", expected)
                value = {} if part.default is MISSING else None if name == "route" else part.default
            given[name] = str(value) if part.type is str else value
        given |= {"marked": listed(self.marked), "route": listed(self.route)}
        given["start"] = [*self.start] if isinstance(self.start, set | Iterator) else self.start
        if isinstance(given["distances"], Search):
            given["distances"] = given["distances"].distances
        if not all(isinstance(key, Hashable) for key in self.regions.values()):
            raise unexpected(f"{quote(self.regions)} as regions=", "a name or a number for each")


def maybe(state: Any) -> list[Any]:
    return [] if state is None else [state]


def listed(states: Any) -> Any:
    if isinstance(states, np.ndarray):
        return [tuple(row) if isinstance(row, list) else row for row in states.tolist()]
    return list(states) if isinstance(states, Iterator) else states


def as_numbers(values: Iterable[Any]) -> NDArray[np.float64]:
    try:
        return np.fromiter(values, float)
    except (TypeError, ValueError):
        expected = "numbers; other values go in labels= or regions="
        raise unexpected(f"{quote([*values][:9])} as distances", expected) from None


def is_cell(state: Any) -> bool:
    is_pair = isinstance(state, tuple | list | np.ndarray) and len(state) == 2
    return is_pair and all(isinstance(number, Real) for number in state)


def cell_array(cells: Iterable[Any], name: str = "a Scene") -> NDArray[np.float64]:
    """A row of x and y for each cell."""
    states = list(cells)
    with suppress(TypeError, ValueError):
        array = np.array(states).astype(float, casting="same_kind").reshape(len(states), 2)
        if name not in FILLING or not (array % 1).any():
            return array
    odd = (state for state in states if not is_cell(state) or state[0] % 1 or state[1] % 1)
    raise unexpected(f"{quote(next(odd, states[0]))} in {name}", A_CELL)
