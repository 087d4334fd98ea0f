"""Help in small doses."""

import ast
import inspect
import re
from textwrap import dedent
from types import GenericAlias

from bfskit.checker.exercise import Exercise, Function
from bfskit.checker.observing.source import globals_used, helpers_of, unwrapped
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
    if whole_number(number, "hint's number", 1, count + 1) > count:
        try:
            print(f"One solution:\n\n{solution_source(exercise)}")
        except (OSError, TypeError):
            print("The source of this exercise's solution cannot be found.")
        return
    following = "the next hint" if number < count else "a solution"
    print(f"Hint {number} of {count}: {exercise.hints[number - 1]}")
    print(f"Call hint again with {number + 1} as its second argument for {following}.")


def solution_source(name: str | Exercise) -> str:
    """The solution, below the imports, constants and helpers that it needs."""
    exercise = find(name)
    solution = exercise.solution or exercise.reference
    helpers = helpers_of(solution)
    functions = [*map(_without_types, reversed(helpers.values())), _without_types(solution)]
    imports, constants = [], []
    namespace = getattr(unwrapped(solution), "__globals__", {})
    nodes = [node for source in functions for node in ast.walk(ast.parse(source))]
    defaults = [part for node in nodes for part in getattr(node, "defaults", [])]
    named = [node.id for part in defaults for node in ast.walk(part) if isinstance(node, ast.Name)]
    needed = globals_used(solution) | {each: namespace[each] for each in named if each in namespace}
    for used, value in needed.items():
        if used in helpers or unwrapped(value) is unwrapped(solution) is not None:
            continue
        if inspect.ismodule(value):
            imports.append(f"import {value.__name__}" + f" as {used}" * (used != value.__name__))
        elif callable(value) and not isinstance(value, GenericAlias):
            imports.append(f"from {_home(value)} import {used}")
        else:
            constants.append(f"{used} = {value!r}")
    heads = ["\n".join(lines) + "\n" for lines in (sorted(imports), constants) if lines]
    return "\n\n".join([*heads, *functions])


def _without_types(function: Function) -> str:
    """The source with plain `def` lines, like the lessons', whose names need no imports."""
    source = dedent(inspect.getsource(function))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and node.returns:
            for argument in ast.walk(node.args):
                vars(argument).pop("annotation", None)
            header = f"def {node.name}({ast.unparse(node.args)}):".replace("\\", r"\\")
            source = re.sub(rf"(?s)def {node.name}\(.*?\) -> .*?:", header, source, count=1)
    return source


def _home(value: object) -> str:
    """The public module that a function or class comes from."""
    import gridlib

    is_kits = getattr(gridlib, getattr(value, "__name__", ""), None) is value
    return "gridlib" if is_kits else value.__module__.lstrip("_")
