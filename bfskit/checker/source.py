"""Find the source of a function, its helpers and its constants, and build copies from that."""

import ast
import inspect
import linecache
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, FunctionType

from bfskit.checker.outcome import Function, Place
from bfskit.checker.values import Value, equal


@dataclass(frozen=True, eq=False)
class Definition:
    """The `def` of a function, or the assignment that makes a constant."""

    name: str
    file: str
    tree: ast.FunctionDef | ast.Assign

    def place(self, line: int) -> Place:
        return Place(self.file, line, self.name)

    @property
    def is_constant(self) -> bool:
        return isinstance(self.tree, ast.Assign)

    def holds(self, file: str, line: int) -> bool:
        return file == self.file and self.tree.lineno <= line <= (self.tree.end_lineno or 0)

    @cached_property
    def size(self) -> int:
        return len(list(ast.walk(self.tree)))

    def compiled(self) -> CodeType:
        with warnings.catch_warnings(action="ignore"):
            return compile(ast.Module([self.tree], []), self.file, "exec")


def unwrapped(value: object) -> FunctionType | None:
    """The plain function inside `value`, which may be decorated."""
    inner = inspect.unwrap(value) if callable(value) else None
    return inner if isinstance(inner, FunctionType) else None


def globals_used(function: Function) -> dict[str, Value]:
    """The globals that `function` names, and those that its helpers name, the nearest first."""
    main = unwrapped(function)
    if main is None:
        return {}
    namespace = main.__globals__
    used = {}
    functions = [main]
    for current in functions:  # the list grows as helpers are found
        for name in _names_in(current.__code__):
            if name in namespace and name not in used:
                used[name] = namespace[name]
                inside = _functions_in(namespace[name])
                functions += [helper for helper in inside if helper.__globals__ is namespace]
    return used


def helpers_of(function: Function) -> dict[str, FunctionType]:
    """The other functions of the same notebook or file that `function` may call."""
    main = unwrapped(function)
    helpers = {}
    for name, value in globals_used(function).items():
        helper = unwrapped(value)
        if main and helper and helper is not main and helper.__globals__ is main.__globals__:
            helpers[name] = helper
    return helpers


def definition_of(function: Function) -> Definition | None:
    """The `def` that made `function`, if its source can be found."""
    own = unwrapped(function)
    if own is None:
        return None
    code = own.__code__
    for node in ast.walk(_parse(code.co_filename)):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            if first_line == code.co_firstlineno:
                return Definition(node.name, code.co_filename, node)
    return None


def definitions_of(function: Function) -> list[Definition]:
    """The function's own definition, then those of its helpers and constants."""
    main = definition_of(function)
    if main is None:
        return []
    helpers = map(definition_of, helpers_of(function).values())
    functions = [main, *filter(None, helpers)]
    used = globals_used(function)
    constants = {}
    for file in dict.fromkeys(definition.file for definition in functions):
        for node in _parse(file).body:
            match node:
                case ast.Assign([ast.Name(name)], value) if name in used:
                    if _is_literal_for(value, used[name]):
                        constants[name] = Definition(name, file, node)
    return [*functions, *constants.values()]


def rebuilt(function: Function, codes: Sequence[CodeType], **extra: Value) -> Function | None:
    """The function that its compiled definitions make, among a copy of its globals."""
    own = unwrapped(function)
    if own is None or not codes:
        return None
    try:
        cells = zip(own.__code__.co_freevars, own.__closure__ or ())
        closure = {name: cell.cell_contents for name, cell in cells}
        namespace: dict[str, Value] = own.__globals__ | closure | extra
        for code in reversed(codes):
            exec(code, namespace)  # noqa: S102 (this is the learner's code, which is to be run)
    except Exception:  # noqa: BLE001 (a default value or a decorator can raise anything)
        return None
    copy: Function = namespace[own.__code__.co_name]
    return copy


def _functions_in(value: object) -> list[FunctionType]:
    """The function itself, or the methods of a class."""
    members = vars(value).values() if isinstance(value, type) else [value]
    return list(filter(None, map(unwrapped, members)))


def _is_literal_for(node: ast.expr, value: object) -> bool:
    try:
        return equal(ast.literal_eval(node), value)
    except (ValueError, TypeError):
        return False


def _parse(file: str) -> ast.Module:
    try:
        return ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):  # the file has changed since it was run
        return ast.Module([], [])


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
