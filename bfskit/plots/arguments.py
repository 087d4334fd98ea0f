"""Check what a scene is given, so that a slip is named on the line that made the scene."""

from collections.abc import Iterable, Iterator, Mapping, Reversible
from contextlib import suppress
from dataclasses import MISSING, fields
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridlib.errors import quote, unexpected

ROUTE = Reversible | Iterator | np.ndarray, "a list, in order"
FILLING = {"distances", "labels", "regions"}  # a line or a marker may lie between cells
A_CELL = "a cell (x, y). Say where any other state is drawn, as in cell_of=lambda state: state[0]"


def tidy(scene: Any, kinds: Mapping[str, tuple[Any, str]]) -> None:
    """Let None mean the default, make what can be read only once a list, and check the types.

    `kinds` gives a type, and the words for it, to each group of names.
    """
    given = vars(scene)
    for field in fields(scene):
        if given[field.name] is None and field.name != "route":
            given[field.name] = {} if field.default is MISSING else field.default
    for names, (kind, expected) in kinds.items():
        for name in names.split():
            value = given[name]
            if kind is str:
                given[name] = str(value)
            elif value is not None and not isinstance(value, kind):
                raise unexpected(f"{quote(value)} as {name}=", expected)
    given |= {"marked": listed(scene.marked), "route": listed(scene.route)}
    given["start"] = list(scene.start) if isinstance(scene.start, set | Iterator) else scene.start


def listed(states: Any) -> Any:
    if isinstance(states, np.ndarray):
        return [tuple(row) if isinstance(row, list) else row for row in states.tolist()]
    return list(states) if isinstance(states, Iterator) else states


def numbers(values: Iterable[Any]) -> NDArray[Any]:
    """The distances as an array, in which None is not a number."""
    given = values if isinstance(values, np.ndarray) else np.fromiter(values, object)
    if given.dtype.kind in "iuf":
        return given
    for value in given.flat:
        if not (value is None or isinstance(value, Real | Decimal | np.bool_)):
            raise unexpected(
                f"{quote(value)} as a distance", "a number; or use labels= or regions="
            )
    is_whole = all(isinstance(value, int | np.integer) and value < 2**62 for value in given.flat)
    return given.astype(int if is_whole else float)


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


def maybe(state: Any) -> list[Any]:
    return [] if state is None else [state]


def strays(name: str, count: int, total: int, where: str) -> list[str]:
    """A line for the legend, if part of an argument has no place in the picture."""
    share = f"{count:,} of {total:,} " if total > 1 else ""
    return [f"{name}: {share}{where}"] if count else []
