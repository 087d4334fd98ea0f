"""Take a teacher's solutions out of a lesson's code, with whatever could not run without them."""

import ast
import re
import symtable
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from gridlib.errors import quote

MAGIC_LINE = re.compile(r"(?m)^([ \t]*)[%!].*")


class CodeSieve:
    """Sifts the cells of one notebook in order, since it follows which names they define."""

    def __init__(self, secret_lines: Mapping[str, set[int]], secret_modules: set[str]) -> None:
        self._secret_lines = secret_lines
        self._secret_modules = secret_modules
        self._gone: set[str] = set()  # names that only what was left out defines
        self.defined: set[str] = set()
        self.left_out: list[str] = []  # how each statement begins

    def drop(self, source: str) -> None:
        """Note that a whole cell is left out."""
        for statement in _statements(source):
            self._forget(statement)

    def keep(self, source: str) -> None:
        """Note that a whole cell stays."""
        for statement in _statements(source):
            self._remember(statement)

    def can_run(self, source: str) -> bool:
        return not any(self._needs_what_is_gone(statement) for statement in _statements(source))

    def sifted(self, source: str) -> str:
        """The cell without its secret statements, and those that need one."""
        secret_lines = self._secret_lines.get(source, set())
        statements = _statements(source)
        if secret_lines and not statements:
            self.left_out.append(quote(source))
            return ""
        lines = source.split("\n")
        removed: set[int] = set()
        for statement in statements:
            span = _span(statement, lines)
            is_secret = not secret_lines.isdisjoint(span) or not removed.isdisjoint(span)
            if is_secret or self._needs_what_is_gone(statement):
                removed.update(span)
                self._forget(statement)
                self.left_out.append(quote(lines[statement.lineno - 1]))
            else:
                self._remember(statement)
        if not removed:
            return source
        kept = [line for number, line in enumerate(lines, start=1) if number not in removed]
        return re.sub(r"\n{4,}", "\n\n\n", "\n".join(kept)).strip("\n")

    def _needs_what_is_gone(self, statement: ast.stmt) -> bool:
        if imported_by(statement) & self._secret_modules:
            return True
        used = {symbol.get_name() for symbol in _globals(statement) if symbol.is_referenced()}
        if isinstance(statement, ast.FunctionDef):
            used.discard(statement.name)
        return bool(used & self._gone)

    def _forget(self, statement: ast.stmt) -> None:
        self._gone |= _defined_by(statement) - self.defined

    def _remember(self, statement: ast.stmt) -> None:
        self.defined |= _defined_by(statement)
        self._gone -= self.defined


def _statements(source: str) -> list[ast.stmt]:
    """The top-level statements, or none if the cell is not valid."""
    for python in (source, MAGIC_LINE.sub(r"\1pass", source)):
        with suppress(SyntaxError, ValueError):
            return ast.parse(python).body
    return []


def _span(statement: ast.stmt, lines: list[str]) -> range:
    """The statement's line numbers, with its decorators and the comments right above it."""
    decorators = getattr(statement, "decorator_list", [])
    first = min(part.lineno for part in [statement, *decorators])
    while first > 1 and lines[first - 2].startswith("#"):
        first -= 1
    return range(first, (statement.end_lineno or statement.lineno) + 1)


def _globals(statement: ast.stmt) -> Iterator[symtable.Symbol]:
    """The notebook's names that a statement mentions, at its top level or in a function."""
    try:
        top = symtable.symtable(ast.unparse(statement), "<cell>", "exec")
    except SyntaxError:
        return
    yield from top.get_symbols()
    tables = top.get_children()
    while tables:
        table = tables.pop()
        tables += table.get_children()
        yield from (symbol for symbol in table.get_symbols() if symbol.is_global())


def _defined_by(statement: ast.stmt) -> set[str]:
    symbols = _globals(statement)
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}


def imported_by(tree: ast.AST) -> set[str]:
    """The modules and packages that the code imports, by their first names."""
    modules = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    return {module.partition(".")[0] for module in modules}


def module_of(name: Path) -> str | None:
    """The name under which a lab's file is imported, or that of its package."""
    if name.suffix not in (".py", ".pyc", ".pyw"):
        return None
    return name.parts[0].removesuffix(name.suffix)


def with_importers(secret: Collection[str], files: Mapping[Path, bytes]) -> set[str]:
    """The secret modules, and each of the teacher's modules that needs one."""
    imports: dict[str, set[str]] = {}
    for name, content in files.items():
        module = module_of(name)
        if module:
            for statement in _statements(content.decode("utf-8-sig", "replace")):
                imports.setdefault(module, set()).update(imported_by(statement))
    withheld = set(secret)
    while True:
        importers = {module for module, imported in imports.items() if imported & withheld}
        if importers <= withheld:
            return withheld
        withheld |= importers


def modules_named(text: str, files: Mapping[Path, bytes]) -> set[str]:
    """The teacher's modules that a lab's text names, and those that these name in turn."""
    named: set[str] = set()
    waiting = [text]
    while waiting:
        words = set(re.findall(r"[\w-]+", waiting.pop()))
        for module in (words & {module_of(name) for name in files}) - named:
            named.add(module)
            own_files = [files[name] for name in files if module_of(name) == module]
            waiting += [content.decode(errors="replace") for content in own_files]
    return named
