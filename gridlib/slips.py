"""Name the cause of the usual slips in a call of `bfs`, so that the search itself stays short."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from gridlib.errors import quote

Neighbor = TypeVar("Neighbor")


@contextmanager
def explaining_slips(start: object, neighbors: object, is_goal: object) -> Iterator[None]:
    """Check the arguments, and add the likely cause to an error from the search inside."""
    if not callable(neighbors):
        raise TypeError("neighbors must be a function, such as grid.neighbors or a dict's get")
    if is_goal is not None and not callable(is_goal):
        raise TypeError(f"is_goal must be a function: lambda state: state == {quote(is_goal)}")
    try:
        yield
    except (TypeError, AttributeError, LookupError, ValueError) as error:
        if "unhashable" in str(error):
            _explain(error, "A state cannot hold a list, set or dict: use a tuple.")
        elif isinstance(start, list) and not all(isinstance(item, tuple) for item in start):
            _explain(
                error,
                f"Each item of {quote(start)} is a start of its own. "
                f"If you meant one state, make it a tuple: {quote(tuple(start))}.",
            )
        elif isinstance(error, KeyError):
            _explain(error, "If the graph is a dict, every vertex must be a key, a dead end too.")
        raise


def _explain(error: Exception, cause: str) -> None:
    if isinstance(error, TypeError):
        error.args = (f"{error}. {cause}",)
    else:
        error.add_note(cause)  # a KeyError's argument is the key, and a caller may read it


def not_none(neighbors: Iterable[Neighbor] | None, state: object) -> Iterable[Neighbor]:
    """What the `neighbors` function gave for one state, once it is known not to be None."""
    if neighbors is None:
        raise TypeError(
            f"neighbors({quote(state)}) gave None, where a list of states belongs. "
            f"If the graph is a dict, {quote(state)} is not one of its keys: "
            "check the spelling, or give a dead end an empty list. "
            "If neighbors is your own function, it may lack a return."
        )
    return neighbors
