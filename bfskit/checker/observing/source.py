"""Find the source of a function, and of the helpers and constants that it uses."""

import ast
import dis
import inspect
import linecache
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import Any

from bfskit.checker.exercise import Function
from bfskit.checker.running.outcome import Arguments, Place

MISUSES = (ast.Compare, ast.If, ast.While, ast.Subscript, ast.For, ast.comprehension)


@dataclass(frozen=True)
class Definition:
    name: str
    file: str
    tree: ast.stmt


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


def is_stub(function: Function, raising_line: int) -> bool:
    """Whether the `raise` on that line is the function's end, with no code waiting below it."""
    definition = definition_of(function)
    return definition is None or _body(definition)[-1].lineno == raising_line


def is_empty(function: Function) -> bool:
    """Whether the function does nothing but return a constant."""
    own, definition = unwrapped(function), definition_of(function)
    if own is None or (definition and len(_body(definition)) > 1):
        return False
    idle = ("RESUME", "NOP", "LOAD_CONST", "LOAD_COMMON_CONSTANT", "RETURN_VALUE", "RETURN_CONST")
    return all(instruction.opname in idle for instruction in dis.get_instructions(own))


def unused_parameters(function: Function, reference: Function) -> list[str]:
    """The arguments that `function` never reads, although `reference` does."""

    def reads(each: Function) -> dict[str, bool]:
        if (own := unwrapped(each)) is None:
            return {}
        code = own.__code__
        used = [i.argval for i in dis.get_instructions(code) if i.opname != "LOAD_CONST"]
        names = {name for value in used for name in (value if type(value) is tuple else [value])}
        return {name: name in names for name in code.co_varnames[: code.co_argcount]}

    pairs = zip(reads(function).items(), reads(reference).values())
    return [name for (name, is_read), is_needed in pairs if is_needed and not is_read]


def never_called(function: Function, case: Arguments) -> Iterator[tuple[str, Place | None]]:
    """Each argument that is a function but is not called or handed on, and where it is used."""
    definition = definition_of(function)
    if definition is None or not isinstance(definition.tree, ast.FunctionDef):
        return
    for parameter, value in zip(definition.tree.args.args, case):
        uses = [
            (node.lineno, isinstance(parent, MISUSES))
            for parent in ast.walk(definition.tree)
            for node in ast.iter_child_nodes(parent)
            if isinstance(node, ast.Name) and node.id == parameter.arg
        ]
        if callable(value) and all(is_misuse for _, is_misuse in uses):
            place = Place(definition.file, min(uses)[0], definition.name) if uses else None
            yield parameter.arg, place


def single_turn_loops(function: Function) -> Iterator[Place]:
    """The lines that keep a loop from ever taking a second turn."""

    def way_out(block: list[ast.stmt]) -> ast.stmt | None:
        if block and isinstance(last := block[-1], ast.If):
            return way_out(last.body) and way_out(last.orelse)
        return block[-1] if block and isinstance(block[-1], ast.Return | ast.Break) else None

    for definition in definitions_of(function):
        for loop in ast.walk(definition.tree):
            last = way_out(loop.body) if isinstance(loop, ast.For | ast.While) else None
            if last and not any(isinstance(node, ast.Continue) for node in ast.walk(loop)):
                yield Place(definition.file, last.lineno, definition.name)


def _body(definition: Definition) -> list[ast.stmt]:
    body: list[ast.stmt] = getattr(definition.tree, "body", [])
    return [s for s in body if not (isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant))]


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
