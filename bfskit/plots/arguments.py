"""Take a picture's arguments in the forms that people have them, and name those that are wrong."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Reversible
from numbers import Real
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridlib.errors import quote, unexpected
from gridlib.search import Search

AnyState = Any  # a cell, a vertex, or whatever else the user's search runs over
DistanceOf = Mapping[AnyState, float | None]
Floats = NDArray[np.float64]
Given = TypeVar("Given")

QUOTED_VALUES = 9  # in an error message


class Accepted(NamedTuple):
    """The types that an argument may have, and how an error message describes them."""

    types: tuple[Any, ...]
    description: str


ANYTHING = Accepted((object,), "anything")
A_DICT = Accepted((Mapping,), "a dict")
A_FUNCTION = Accepted((Callable,), "a function")
A_DICT_OR_FUNCTION = Accepted((Mapping, Callable), "a dict or a function")
A_DICT_OR_SEARCH = Accepted((Mapping, Search), "a dict, or what bfs returns")
A_NUMBER = Accepted((Real,), "a number")
A_ROUTE = Accepted((Reversible, Iterator, np.ndarray), "a list, in order")
A_COLLECTION = Accepted((Iterable,), "a list or a set")
A_SWITCH = Accepted((Hashable,), "True or False; other values go in labels=")
A_WINDOW = Accepted((Collection,), "(left, top, width, height)")
MAP_DISTANCES = Accepted(
    (Mapping, Search, np.ndarray, list, tuple),
    "a dict, a list of rows, a [y, x] array or what bfs returns",
)


def is_given(name: str, value: object, accepted: Accepted) -> bool:
    """Whether `value` can be used. None, or an empty value of another type, means "not given"."""
    if value is None:
        return False
    if isinstance(value, accepted.types):
        return True
    if isinstance(value, np.ndarray) or value:
        raise unexpected(f"{quote(value)} as {name}=", accepted.description)
    return False


def listed(states: Given) -> Given | list[AnyState]:
    """`states` in a form that can be read twice. The rows of an array become tuples."""
    if isinstance(states, np.ndarray):
        return [tuple(row) if isinstance(row, list) else row for row in states.tolist()]
    if isinstance(states, Iterable) and not isinstance(states, Collection):
        return list(states)
    return states


def as_route(states: Iterable[AnyState] | None) -> list[AnyState]:
    """A route as a list, which is empty if there is no route."""
    return [] if states is None else list(listed(states))


def none_or_one(state: AnyState) -> list[AnyState]:
    return [] if state is None else [state]


def as_numbers(distances: Collection[object]) -> Floats:
    """The distances as floats, with NaN for None."""
    try:
        return np.fromiter(distances, float)
    except (TypeError, ValueError, OverflowError):
        first_few = list(distances)[:QUOTED_VALUES]
        expected = "numbers, or None for no distance; other values go in labels= or regions="
        raise unexpected(f"{quote(first_few)} as distances", expected) from None
