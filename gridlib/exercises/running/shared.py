"""Keep a function from changing the notebook's own variables, and notice when it would."""

from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import copy, deepcopy
from inspect import signature
from typing import Any

import numpy as np

from gridlib.exercises.exercise import Function
from gridlib.exercises.observing.source import globals_used, helpers_of, unwrapped
from gridlib.exercises.running.guard import replaced

CONTAINERS = (list, dict, set, deque, np.ndarray)


@contextmanager
def on_copies(function: Function) -> Iterator[dict[str, tuple[Any, Any]]]:
    """Let `function` work on copies of the globals and default arguments that it can change.

    Gives each one's name, with the original and the copy.
    """
    own, used = unwrapped(function), globals_used(function)
    shared: dict[str, tuple[Any, Any]] = {}

    def stand_in(name: str, value: Any) -> Any:
        if not isinstance(value, CONTAINERS):
            return value
        shared[name] = value, copy(value)
        with suppress(Exception):  # not all that a container can hold can be copied
            shared[name] = value, deepcopy(value)
        return shared[name][1]

    with ExitStack() as stack:
        if own:
            copies = {name: stand_in(name, value) for name, value in used.items()}
            stack.enter_context(replaced(own.__globals__, **copies))
            for each in [own, *helpers_of(function).values()]:
                defaults = each.__defaults__ or ()
                names = [
                    p.name for p in signature(each).parameters.values() if p.default is not p.empty
                ]
                stack.callback(setattr, each, "__defaults__", each.__defaults__)
                each.__defaults__ = tuple(map(stand_in, names, defaults))
        yield shared
