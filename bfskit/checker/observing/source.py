"""Find the source of a function, its helpers and its constants, and build copies from that."""

import ast
import inspect
import linecache
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any

from bfskit.checker.outcome import Arguments, Function, Place


@dataclass(frozen=True, eq=False)
class Definition:
    name: str
    file: str
    tree: ast.stmt

    def place(self, line: int) -> Place:
        return Place(self.file, line, self.name)

    @cached_property
    def size(self) -> int:
        return len(list(ast.walk(self.tree)))

    def compiled(self) -> CodeType:
        with warnings.catch_warnings(action="ignore"):
            return compile(ast.Module([self.tree], []), self.file, "exec")


def unwrapped(value: Any) -> FunctionType | None:
    """The plain function inside `value`, which may be decorated."""
    inner = inspect.unwrap(value) if callable(value) else None
    return inner if isinstance(inner, FunctionType) else None


def globals_used(function: Function) -> dict[str, Any]:
    """The globals that `function` names, and those that its helpers name, the nearest first."""
    own, used = unwrapped(function), {}
    if own is None:
        return {}
    waiting = [own]
    for each in waiting:
        for name in _names(each.__code__):
            if name in own.__globals__ and name not in used:
                used[name] = value = own.__globals__[name]
                members = vars(value).values() if isinstance(value, type) else [value]
                helpers = filter(None, map(unwrapped, members))
                waiting += [h for h in helpers if h.__globals__ is own.__globals__]
    return used


def helpers_of(function: Function) -> dict[str, FunctionType]:
    """The other functions of the same notebook or file that `function` may call."""
    own = unwrapped(function)
    return {
        name: helper
        for name, value in globals_used(function).items()
        if own and (helper := unwrapped(value)) and helper is not own
        if helper.__globals__ is own.__globals__
    }


def definition_of(function: Function) -> Definition | None:
    """The `def` that made `function`, if its source can be found."""
    if (own := unwrapped(function)) is None:
        return None
    code = own.__code__
    for node in ast.walk(_parse(code.co_filename)):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
            if first == code.co_firstlineno:
                return Definition(node.name, code.co_filename, node)
    return None


def definitions_of(function: Function) -> list[Definition]:
    """The function's own definition, then those of its helpers and constants."""
    if (main := definition_of(function)) is None:
        return []
    helpers = [definition_of(helper) for helper in helpers_of(function).values()]
    found, used = [main, *filter(None, helpers)], globals_used(function)
    constants = {}
    for file in dict.fromkeys(definition.file for definition in found):
        for node in _parse(file).body:
            match node:
                case ast.Assign([ast.Name(name)], value) if name in used:
                    with suppress(ValueError, TypeError):
                        if ast.literal_eval(value) == used[name]:
                            constants[name] = Definition(name, file, node)
    return [*found, *constants.values()]


def has_rows_first(function: Function, case: Arguments) -> bool:
    """Whether it is given rows of text, and writes a cell as (a, b) where it reads rows[a][b]."""
    nodes = [node for each in definitions_of(function) for node in ast.walk(each.tree)]
    code = " ".join(ast.unparse(node) for node in nodes if type(node) in (ast.Tuple, ast.Subscript))
    has_rows = any(type(each) is list and each and type(each[0]) is str for each in case)
    return has_rows and any(f"({a}, {b}" in code for a, b in re.findall(r"\[(\w+)]\[(\w+)]", code))


def rebuilt(function: Function, codes: Sequence[CodeType], **extra: Any) -> Function | None:
    """The function that its compiled definitions make, among a copy of its globals."""
    with suppress(Exception):
        own = unwrapped(function)
        assert own and codes
        closure = zip(own.__code__.co_freevars, own.__closure__ or ())
        namespace = {**own.__globals__, **{n: cell.cell_contents for n, cell in closure}, **extra}
        for code in reversed(codes):
            exec(code, namespace)
        copy: Function = namespace[own.__code__.co_name]
        return copy
    return None


def _parse(file: str) -> ast.Module:
    try:
        return ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):  # the file has changed since it was run
        return ast.Module([], [])


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
