"""Tell a teacher's own code from the kit's and the libraries', and find its source."""

import ast
import dis
import inspect
import linecache
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import CodeType

from gridlib.errors import InputError

# IPython gives such names to the code of a cell that begins with %%time or the like.
MAGIC_FILES = ("<timed ", "<magic-")


class TeachersCode:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.cells: dict[str, str] = {}  # each cell's text, by the file name that its code has

    def home_of(self, code: CodeType) -> str:
        """The text of the cell or the name of the module that holds it, if it is the teacher's."""
        if code.co_filename.startswith(MAGIC_FILES):
            raise InputError(f"{code.co_name} is defined under a magic. Define it in a plain cell")
        return self.cells.get(code.co_filename) or self.module_at(code.co_filename)

    def module_at(self, file: str | None) -> str:
        """The name by which a notebook imports this file, or its package, if it is beside it."""
        if file is None or not Path(file).is_relative_to(self._folder):
            return ""
        return Path(file).relative_to(self._folder).parts[0].removesuffix(".py")

    def with_callees(self, codes: Iterable[CodeType | None]) -> set[CodeType]:
        """The teacher's among these, with the functions that they name.

        Watching alone would miss a function whose answers were remembered earlier.
        """
        waiting = [code for code in codes if code]
        own: set[CodeType] = set()
        while waiting:
            code = waiting.pop()
            if code in own or not self.home_of(code):
                continue
            own.add(code)
            names = self._names_around(code)
            callees = [code_of(names.get(name)) for name in global_names(code)]
            waiting += [callee for callee in callees if callee]
        return own

    def _names_around(self, code: CodeType) -> dict[str, object]:
        if code.co_filename in self.cells:
            return sys.modules["__main__"].__dict__
        module = inspect.getmodule(code)
        return module.__dict__ if module else {}


def code_of(function: object) -> CodeType | None:
    """The code of a function, below any decorators."""
    if not callable(function):
        return None
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code if isinstance(code, CodeType) else None


def nested_codes(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_codes(constant)


def global_names(code: CodeType) -> set[str]:
    steps = [step for nested in nested_codes(code) for step in dis.get_instructions(nested)]
    return {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}


def source_of(code: CodeType) -> str:
    """The `def` or `lambda` that made this code, with no decorators."""
    tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    around = [node for node in ast.walk(tree) if _may_have_made(node, code)]
    if not around:
        raise InputError(f"the source of {code.co_name} cannot be found")
    innermost = around[-1]
    if isinstance(innermost, ast.FunctionDef):
        innermost.decorator_list = []
    return ast.unparse(innermost)


def _may_have_made(node: ast.AST, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
        return node.name == code.co_name and first_line == code.co_firstlineno
    if not isinstance(node, ast.Lambda) or node.lineno != code.co_firstlineno:
        return False
    # A line may hold several lambdas, so go by the columns that the code's steps come from.
    starts = {(line, column) for line, _, column, end_column in code.co_positions() if end_column}
    parts = [part for part in ast.walk(node.body) if isinstance(part, ast.expr)]
    return any((part.lineno, part.col_offset) in starts for part in parts)
