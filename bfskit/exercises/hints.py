"""Help in small doses."""

import ast
import inspect
import re
from contextlib import suppress
from textwrap import dedent
from types import GenericAlias
from typing import Any

import gridlib
from bfskit.checker.exercise import Exercise
from bfskit.checker.observing.source import definition_of, globals_used, unwrapped
from bfskit.checker.outcome import Function
from bfskit.checker.running.origin import is_learners
from bfskit.exercises.catalog import find
from gridlib.errors import whole_number

_withheld = False


def withhold_solutions() -> None:
    """From now on `hint` stops at the last hint. A marked hand-out calls this."""
    global _withheld
    _withheld = True


def hint(name: str | Exercise, number: int = 1) -> None:
    """Print one hint. The number after the last hint prints a solution."""
    exercise = find(name)
    count = len(exercise.hints)
    if whole_number(number, "hint's number", 1, count + 1) <= count:
        print(f"Hint {number} of {count}: {exercise.hints[number - 1]}")
        if number < count or not _withheld:
            following = "the next hint" if number < count else "a solution"
            print(f"Call hint again with {number + 1} as its second argument for {following}.")
    elif _withheld:
        print("There are no more hints. This work is marked, so no solution is shown.")
    elif definition_of(exercise.solution or exercise.reference):
        print(f"One solution:\n\n{solution_source(exercise)}")
    else:
        print("This exercise's solution has no `def` whose source can be shown.")


def solution_source(name: str | Exercise) -> str:
    """The solution, below the imports, constants and helpers that it needs."""
    exercise = find(name)
    functions, heads = [exercise.solution or exercise.reference], set()
    for function in functions:
        own = inspect.unwrap(function)
        known = own.__globals__ | inspect.getclosurevars(own).nonlocals
        tree = ast.parse(_without_types(function))
        named = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        outer = {*globals_used(function), *own.__code__.co_freevars}
        for used in sorted((named - {*own.__code__.co_varnames} | named & outer) & {*known}):
            if not _is_helper(used, known[used]):
                heads.add(_line_for(used, known[used], own.__module__))
            elif known[used] not in functions:
                functions.append(known[used])
    lines = sorted(heads, key=lambda line: (" = " in line, line))
    preamble = ["\n".join(lines) + "\n"] if lines else []
    return "\n\n".join([*preamble, *map(_without_types, functions[::-1])])


def _is_helper(name: str, value: Any) -> bool:
    own = unwrapped(value)
    if own is None or own.__name__ != name or not definition_of(own):
        return False
    return is_learners(own.__code__.co_filename) or own.__module__.startswith(__package__)


def _line_for(name: str, value: Any, module: str) -> str:
    """Code that gives the name its value. What cannot be written out is imported."""
    if inspect.ismodule(value):
        return f"import {value.__name__}" + f" as {name}" * (name != value.__name__)
    if isinstance(value, gridlib.Grid):
        walls = "".join(sorted({*value.symbols[value.walls]}))
        return f"from gridlib import Grid\n{name} = Grid.parse({str(value)!r}, walls={walls!r})"
    with suppress(Exception):
        if ast.literal_eval(repr(value)) == value:
            return f"{name} = {value!r}"
    if getattr(value, "__name__", "") == name and not isinstance(value, GenericAlias):
        module = "gridlib" if getattr(gridlib, name, None) is value else value.__module__
    return f"from {module if module == '__main__' else str(module).lstrip('_')} import {name}"


def _without_types(function: Function) -> str:
    """The source with plain `def` lines, like the lessons', whose names need no imports."""
    source = dedent(inspect.getsource(function))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and node.returns:
            for argument in ast.walk(node.args):
                vars(argument).pop("annotation", None)
            header = f"def {node.name}({ast.unparse(node.args)}):".replace("\\", r"\\")
            source = re.sub(rf"(?s)def {node.name}\(.*?\) -> .*?:", header, source, count=1)
    return re.sub(r"(?m)^( +\w+): [\w\[\], ]+ = ", r"\1 = ", source)
