"""Help in small doses."""

import ast
import inspect
import re
from textwrap import dedent
from types import GenericAlias

import gridlib
from bfskit.checker.exercise import Exercise
from bfskit.checker.outcome import Function
from bfskit.checker.running.origin import is_learners
from bfskit.checker.source import definition_of, globals_used, unwrapped
from bfskit.checker.values import Value, equal
from bfskit.exercises.catalog import find
from gridlib.errors import whole_number

ANNOTATED_ASSIGNMENT = re.compile(r"(?m)^( +\w+): [\w\[\], ]+ = ")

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
    functions = [exercise.solution or exercise.reference]
    preamble = set()
    for function in functions:  # the list grows as helpers are found
        for used, value in _outer_values(function).items():
            if not _is_helper(used, value):
                preamble.add(_line_for(used, value, function.__module__))
            elif value not in functions:
                functions.append(value)
    parts = [_without_types(function) for function in reversed(functions)]
    if preamble:
        imports_first = sorted(preamble, key=lambda line: (" = " in line, line))
        parts.insert(0, "\n".join(imports_first) + "\n")
    return "\n\n".join(parts)


def _outer_values(function: Function) -> dict[str, Value]:
    """What its source names, without its annotations, and does not make itself."""
    own = inspect.unwrap(function)
    available = own.__globals__ | inspect.getclosurevars(own).nonlocals
    tree = ast.parse(_without_types(function))
    named = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    outer = {*globals_used(function), *own.__code__.co_freevars}
    local = set(own.__code__.co_varnames) - outer
    return {name: available[name] for name in sorted(named - local) if name in available}


def _is_helper(name: str, value: object) -> bool:
    own = unwrapped(value)
    if own is None or own.__name__ != name or not definition_of(own):
        return False
    return is_learners(own.__code__.co_filename) or own.__module__.startswith(__package__)


def _line_for(name: str, value: object, module: str) -> str:
    """Code that gives the name its value. What cannot be written out is imported."""
    if inspect.ismodule(value):
        alias = "" if name == value.__name__ else f" as {name}"
        return f"import {value.__name__}{alias}"
    if isinstance(value, gridlib.Grid):
        walls = "".join(sorted(set(value.symbols[value.walls])))
        return f"from gridlib import Grid\n{name} = Grid.parse({str(value)!r}, walls={walls!r})"
    if _is_literal(value):
        return f"{name} = {value!r}"
    if getattr(gridlib, name, None) is value:
        module = "gridlib"
    elif getattr(value, "__name__", "") == name and not isinstance(value, GenericAlias):
        module = value.__module__
    if module != "__main__":
        module = str(module).lstrip("_")  # heapq's functions say that they are from _heapq
    return f"from {module} import {name}"


def _is_literal(value: object) -> bool:
    try:
        return equal(ast.literal_eval(repr(value)), value)
    except (ValueError, SyntaxError):
        return False


def _without_types(function: Function) -> str:
    """The source with plain `def` lines, like the lessons', whose names need no imports."""
    source = dedent(inspect.getsource(function))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and node.returns:
            typed_header = re.search(rf"(?s)def {node.name}\(.*?\) -> .*?:", source)
            if typed_header:
                source = source.replace(typed_header[0], _plain_header(node), 1)
    return ANNOTATED_ASSIGNMENT.sub(r"\1 = ", source)


def _plain_header(function: ast.FunctionDef) -> str:
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"def {function.name}({ast.unparse(function.args)}):"
