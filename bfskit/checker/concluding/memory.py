"""Notice that a function's answer depends on what earlier calls have left behind."""

import ast
from collections import deque
from inspect import signature
from typing import Any

from bfskit.checker.finding import Note, note
from bfskit.checker.observing.source import definitions_of, globals_used, helpers_of, unwrapped
from bfskit.checker.outcome import Function, written
from bfskit.checker.running.judge import Attempt
from bfskit.checker.running.parcel import Parcel


def about_memory(attempt: Attempt, parcel: Parcel) -> Note | None:
    """`parcel` gives copies of the function as it was before any call."""

    def passes(emptied: str) -> bool:
        _outer(fresh := parcel.open()).get(emptied, []).clear()
        return not attempt.shown.outcome.is_dear and attempt.again(fresh).passed

    before, after = _outer(parcel.open()), _outer(attempt.function)
    changed = [name for name in before if written(before[name]) != written(after.get(name))]
    for name in filter(passes, changed):
        places = [
            definition.place(node.lineno)
            for definition in definitions_of(attempt.function)
            for node in ast.walk(definition.tree)
            if isinstance(node, ast.Name | ast.arg) and name in vars(node).values()
        ]
        first = min(places, key=lambda p: (p.file != places[0].file, p.line), default=None)
        return note("remembers_in", first, name=name)
    return note("remembers") if passes("") else None


def _outer(function: Function) -> dict[str, Any]:
    """The containers that outlive a call: globals, and default arguments."""
    values = globals_used(function)
    for each in filter(None, map(unwrapped, [function, *helpers_of(function).values()])):
        parameters = signature(each).parameters.values()
        values |= {p.name: p.default for p in parameters if p.default is not p.empty}
    return {k: v for k, v in values.items() if isinstance(v, list | dict | set | deque)}
