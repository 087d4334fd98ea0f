"""Keep a function from changing the notebook's own variables, and notice when it would."""

from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import copy, deepcopy
from inspect import signature
from typing import Any

import numpy as np

from bfskit.checker.exercise import Function
from bfskit.checker.observing.source import globals_used, helpers_of, unwrapped
from bfskit.checker.running.guard import replaced

CONTAINERS = (list, dict, set, deque, np.ndarray)


class StandIn:
    """A copy of one of the notebook's containers."""

    def __init__(self, original: Any) -> None:
        self._original, self.value = original, _copy(original)
        self._at_first = repr(self.value)

    @property
    def has_changed(self) -> bool:
        return not isinstance(self.value, np.ndarray) and repr(self.value) != self._at_first

    def reset(self) -> None:
        self.value.clear()
        refill = self.value.update if isinstance(self.value, dict | set) else self.value.extend
        refill(_copy(self._original))


def _copy(container: Any) -> Any:
    with suppress(Exception):  # not all that a container can hold can be copied
        return deepcopy(container)
    return copy(container)


@contextmanager
def on_copies(function: Function) -> Iterator[dict[str, StandIn]]:
    """Let `function` work on copies of the globals and default arguments that it can change."""
    own, used = unwrapped(function), globals_used(function)
    shared: dict[str, StandIn] = {}

    def stand_in(name: str, value: Any) -> Any:
        if not isinstance(value, CONTAINERS):
            return value
        shared[name] = StandIn(value)
        return shared[name].value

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
