"""Make changed copies of a learner's function. The learner's own code is never touched."""

import ast
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from inspect import getclosurevars
from types import CodeType
from typing import Any

from bfskit.checker.exercise import Function
from bfskit.checker.explaining.edits import Change, Vocabulary, block_changes, expression_changes
from bfskit.checker.observing.source import Definition, definitions_of, unwrapped
from bfskit.checker.running.outcome import Place

Slot = tuple[Any, Any]  # a list and an index, or a node's fields and a name


@dataclass(frozen=True)
class Edit:
    definition: Definition
    line: int
    changes: Sequence[tuple[Slot, Change]]

    @property
    def place(self) -> Place:
        return Place(self.definition.file, self.line, self.definition.name)

    @property
    def question(self) -> str:
        return self.changes[0][1].question

    @property
    def rank(self) -> int:
        return self.changes[0][1].rank

    @contextmanager
    def applied(self) -> Iterator[None]:
        originals = [holder[key] for (holder, key), _ in self.changes]
        try:
            for (holder, key), change in self.changes:
                holder[key] = _parse(change.code, change.line or holder[key].lineno)
            yield
        finally:
            for ((holder, key), _), old in zip(self.changes, originals):
                holder[key] = old


class Workshop:
    """The source of a function, its helpers and its constants. `sound` helpers stay as they are."""

    def __init__(self, function: Function, sound: Collection[str] = ()) -> None:
        own = unwrapped(function)
        self.definitions = definitions_of(function)
        self.nodes = [node for each in self.definitions for node in ast.walk(each.tree)]
        self._namespace = {**own.__globals__, **getclosurevars(own).nonlocals} if own else {}
        self._sound = sound
        self._compiled: dict[str, CodeType] = {}

    def edits(self) -> list[Edit]:
        return _edits([each for each in self.definitions if each.name not in self._sound])

    @contextmanager
    def keeping(self, edit: Edit) -> Iterator[None]:
        """For a while, make further edits on top of this one."""
        with edit.applied():
            self._compiled.clear()
            yield
        self._compiled.clear()

    def build(self, edit: Edit | None = None) -> Function | None:
        namespace = dict(self._namespace)
        try:
            for each in reversed(self.definitions):
                if each.name not in self._compiled:
                    self._compiled[each.name] = _compile(each)
                code = self._compiled[each.name]
                if edit and each is edit.definition:
                    with edit.applied():
                        code = _compile(each)
                exec(code, namespace)
        except Exception:  # many changes make no sense
            return None
        function: Function = namespace[self.definitions[0].name]
        return function


def _compile(definition: Definition) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        return compile(ast.Module([definition.tree], []), definition.file, "exec")


def _edits(definitions: Sequence[Definition]) -> list[Edit]:
    """Every edit, the likeliest first. A slip is often made twice, as for x and for y."""
    edits = []
    for definition in definitions:
        groups = defaultdict(list)
        for line, slot, change in _changes(definition.tree):
            edits.append(Edit(definition, line, [(slot, change)]))
            for scope in (line, 0) if change.kind else ():
                groups[change.question, change.kind, scope].append(edits[-1])
        for (*_, scope), group in groups.items():
            if len(group) > 1 and (scope or group[0].line != group[-1].line):
                first = min(edit.line for edit in group)
                edits.append(Edit(definition, first, [edit.changes[0] for edit in group]))
    return sorted(edits, key=lambda edit: edit.rank)


def _changes(tree: ast.stmt) -> Iterator[tuple[int, Slot, Change]]:
    nodes = list(ast.walk(tree))
    words = _vocabulary(nodes)
    for parent in nodes:
        for field, value in ast.iter_fields(parent):
            if field in ("annotation", "returns", "decorator_list"):
                continue
            if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                for change in block_changes(value, words):
                    yield change.line, (vars(parent), field), change
            slots: list[Slot] = (
                [(value, i) for i in range(len(value))] if isinstance(value, list) else []
            )
            for holder, key in slots or [(vars(parent), field)]:
                node = holder[key]
                if isinstance(node, ast.expr) and not isinstance(vars(node).get("ctx"), ast.Store):
                    for change in expression_changes(node, parent, words):
                        yield node.lineno, (holder, key), change


def _vocabulary(nodes: list[ast.AST]) -> Vocabulary:
    names = [node.arg for node in nodes if isinstance(node, ast.arg)]
    used = {vars(node).get("id") or vars(node).get("attr") for node in nodes}
    # These may be sets: arguments never used, and names that are asked with `in` or added to.
    sets = [name for name in names if name not in used or name == "walls"]
    stored, results = [], []
    for node in nodes:
        match node:
            case ast.Compare(_, [ast.In() | ast.NotIn()], [ast.Name(name)]):
                sets.append(name)
            case ast.Call(ast.Attribute(ast.Name(name), "add"), [value]):
                sets.append(name)
                stored.append(ast.unparse(value))
            case ast.Name(name, ast.Store()):
                names.append(name)
            case ast.Return(ast.expr() as value) if not isinstance(value, ast.Constant):
                results.append(ast.unparse(value))
    names, sets, stored, results = ([*dict.fromkeys(x)] for x in (names, sets, stored, results))
    return Vocabulary(names, sets, stored, results, has_heap="heappop" in used)


def _parse(code: str | Sequence[ast.stmt | str], line: int) -> Any:
    """An expression, or a block. All that is new is put on the given line."""

    def placed(tree: Any) -> Any:
        for node in ast.walk(tree):
            vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
        return tree.body

    if isinstance(code, str):
        return placed(ast.parse(code, mode="eval"))
    parts = (placed(ast.parse(part)) if isinstance(part, str) else [part] for part in code)
    return [statement for part in parts for statement in part]
