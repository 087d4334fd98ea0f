"""Compare, copy and write the values that a learner's code handles. They can be anything."""

import re
from collections import deque
from collections.abc import Iterable
from typing import Any, TypeGuard

import numpy as np

Value = Any  # whatever a learner's or a teacher's code made
Position = Any  # a cell or a vertex: the part of a state that a picture shows

MOST_ITEMS = 600  # a larger container is not looked into
# What differs from run to run in a `repr`, or says only where a class was defined.
NOISE = re.compile(r" at 0x[0-9a-fA-F]+|__main__\.|\b\w+\.<locals>\.")


def plain(value: Value) -> Value:
    """numpy's values as Python's and lists as tuples, since style must not fail an answer."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return tuple(map(plain, value))
    return value


def equal(first: object, second: object) -> bool:
    if isinstance(first, bool) != isinstance(second, bool):  # False is not 0 steps
        return False
    try:
        return bool(first == second)
    except Exception:  # noqa: BLE001 (an answer can be any object, with any idea of ==)
        return False


def is_pair(value: object) -> TypeGuard[tuple[int, int]]:
    return type(value) is tuple and len(value) == 2 and all(type(part) is int for part in value)


def frozen(value: object, depth: int = 4) -> Value:
    """A copy that can be hashed and compared. Lists, objects and complex numbers become tuples."""
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, int | str | float | frozenset | None):
        return value
    if isinstance(value, complex):
        return int(value.real), int(value.imag)
    if isinstance(value, set):
        return frozenset(value)
    is_sequence = isinstance(value, tuple | list | deque)
    parts: Value = value if is_sequence else getattr(value, "__dict__", {}).values()
    if depth == 0 or len(parts) > MOST_ITEMS:
        return ...
    return tuple(frozen(part, depth - 1) for part in parts)


def written(value: object, most: int = 600) -> str:
    """A `repr` that is the same on every run: sets are in order, and no address shows."""
    try:
        if type(value) is set and value:
            text = "{" + ", ".join(sorted(map(repr, value))) + "}"
        else:
            text = NOISE.sub("", repr(value))
    except Exception:  # noqa: BLE001 (a learner's own __repr__, or a number of a million digits)
        text = f"<{type(value).__name__}>"
    return shortened(text, most)


def brief(value: object) -> str:
    """A value as it is written within a sentence."""
    return written(value, 70)


def shortened(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    return f"{text[: most // 2]} … {text[-most // 2 :]}"


def written_call(name: str, arguments: Iterable[object], most: int) -> str:
    """`most` is the longest that each argument may be."""
    return f"{name}({', '.join(written(argument, most) for argument in arguments)})"


def written_route(route: Iterable[Position]) -> str:
    return shortened(" → ".join(map(written, route)), 110)


def counted(count: int, noun: str) -> str:
    """As in "1 step" and "1,200 steps"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Iterable[object]) -> str:
    """As in "1, 2 and 3"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last
