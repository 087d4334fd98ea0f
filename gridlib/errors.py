"""The error for input that cannot be used, and the checks that raise it."""

from collections.abc import Iterator, Sized
from contextlib import contextmanager
from os import PathLike
from typing import Any, Self

from gridlib.limits import MAX_DIGITS

FilePath = str | PathLike[str]


class InputError(ValueError):
    """An input cannot be used. The message says where, what was found and what was expected."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.file: str | None = None

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.args[0]}" if place else str(self.args[0])

    def without_traceback(self) -> Self:
        """Have a notebook show the message alone: the fault is in a file, not in the code."""
        self._render_traceback_ = [f"InputError: {self}"].copy  # IPython calls this if it exists
        return self


def unexpected(found: str, expected: str, line: int | None = None) -> InputError:
    return InputError(f"found {found}; expected {expected}", line)


def quote(value: object) -> str:
    """Text in quotes, or any other value as Python writes it, cut to fit in a message."""
    text = value if isinstance(value, str) else repr(value)
    text = text if len(text) <= 50 else text[:47] + "..."
    return repr(text) if isinstance(value, str) else text


@contextmanager
def naming(file: FilePath) -> Iterator[None]:
    """Add the file's name to any InputError raised inside."""
    try:
        yield
    except InputError as error:
        error.file = str(file)
        error.without_traceback()
        raise


@contextmanager
def explaining_slips(start: object, neighbors: object, is_goal: object) -> Iterator[None]:
    """Name the cause of the usual slips in a call of `bfs`."""
    if not callable(neighbors):
        raise TypeError("neighbors must be a function, such as grid.neighbors or a dict's get")
    if is_goal is not None and not callable(is_goal):
        raise TypeError(f"is_goal must be a function: lambda state: state == {quote(is_goal)}")
    try:
        yield
    except (TypeError, AttributeError) as error:
        if "unhashable" in str(error):
            error.args = (f"{error}. A state cannot hold a list, set or dict: use a tuple.",)
        elif isinstance(start, list) and not all(isinstance(item, tuple) for item in start):
            error.add_note(f"Each item of {quote(start)} is a start. For one state, use a tuple.")
        raise


def whole_number(value: int, name: str, least: int = 0, most: int | None = None) -> int:
    """`value` as a plain int, once it is known to be whole and in range."""
    expected = f"a whole number from {least:,} " + ("up" if most is None else f"to {most:,}")
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise unexpected(f"{quote(value)} as the {name}", expected)
    if abs(value) >= 10**MAX_DIGITS:
        raise unexpected(f"too long a {name}", f"no more than the limit, {MAX_DIGITS} digits")
    if value < least or (most is not None and value > most):
        raise unexpected(f"{value} as the {name}", expected)
    return int(value)


def as_cell(value: Any, name: str = "cell") -> tuple[int, int]:
    """`value` as a tuple of two plain ints, once it is known to be a pair of whole numbers."""
    try:
        x, y = value
        if x == int(x) and y == int(y) and not isinstance(value, set | frozenset):
            return int(x), int(y)
    except (TypeError, ValueError, OverflowError):
        pass
    raise unexpected(f"{quote(value)} as the {name}", "two whole numbers, such as (7, 4)")


def as_cells(value: Any, name: str = "cell") -> list[tuple[int, int]]:
    """One cell or a list of cells, as a list. A list of numbers, such as [7, 4], is one cell."""
    is_several = isinstance(value, list) and all(isinstance(item, Sized) for item in value)
    return [as_cell(cell, name) for cell in (value if is_several else [value])]
