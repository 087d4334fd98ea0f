"""The error for input that cannot be used, and the checks that raise it."""

from collections.abc import Iterator, Sized
from contextlib import contextmanager
from os import PathLike
from typing import Any, Self

from gridlib.limits import MAX_DIGITS

FilePath = str | PathLike[str]
Unchecked = Any  # whatever a caller passed


class InputError(ValueError):
    """An input cannot be used. The message says where, what was found and what was expected."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.file: str | None = None

    def __str__(self) -> str:
        place = []
        if self.file:
            place.append(self.file)
        if self.line:
            place.append(f"line {self.line}")
        message = str(self.args[0])
        return f"{', '.join(place)}: {message}" if place else message

    def without_traceback(self) -> Self:
        """Have a notebook show the message alone: the fault is in a file, not in the code."""
        self._render_traceback_ = self._message_alone  # IPython calls this if it exists
        return self

    def _message_alone(self) -> list[str]:
        return [f"InputError: {self}"]


def unexpected(found: str, expected: str, line: int | None = None) -> InputError:
    return InputError(f"found {found}; expected {expected}", line)


def quote(value: object) -> str:
    """Text in quotes, or any other value as Python writes it, cut to fit in a message."""
    text = value if isinstance(value, str) else repr(value)
    if len(text) > 50:
        text = text[:47] + "..."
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


def whole_number(value: int, name: str, least: int = 0, most: int | None = None) -> int:
    """`value` as a plain int, once it is known to be whole and in range."""
    if most is None:
        expected = f"a whole number from {least:,} up"
    else:
        expected = f"a whole number from {least:,} to {most:,}"
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise unexpected(f"{quote(value)} as the {name}", expected)
    if abs(value) >= 10**MAX_DIGITS:
        raise unexpected(f"too long a {name}", f"no more than the limit, {MAX_DIGITS} digits")
    if value < least or (most is not None and value > most):
        raise unexpected(f"{value} as the {name}", expected)
    return int(value)


def as_cell(value: Unchecked, name: str = "cell") -> tuple[int, int]:
    """`value` as a tuple of two plain ints, once it is known to be a pair of whole numbers."""
    try:
        x, y = value
        has_order = not isinstance(value, set | frozenset)
        if has_order and x == int(x) and y == int(y):
            return int(x), int(y)
    except (TypeError, ValueError, OverflowError):
        pass
    raise unexpected(f"{quote(value)} as the {name}", "two whole numbers, such as (7, 4)")


def as_cells(value: object, name: str = "cell") -> list[tuple[int, int]]:
    """One cell or a list of cells, as a list. A list of numbers, such as [7, 4], is one cell."""
    if isinstance(value, list) and all(isinstance(item, Sized) for item in value):
        return [as_cell(cell, name) for cell in value]
    return [as_cell(value, name)]


def check_symbols(symbols: object) -> None:
    if not isinstance(symbols, str):
        raise unexpected(f"{quote(symbols)} as the symbols", 'one string, such as "#" or "09"')
