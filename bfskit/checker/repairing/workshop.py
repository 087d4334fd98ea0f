"""Make changed copies of a learner's function. The learner's own code is never touched."""

import ast
import linecache
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import combinations
from types import CodeType
from typing import Any

from bfskit.checker.finding import Note, Words
from bfskit.checker.observing.source import Definition, definitions_of, rebuilt
from bfskit.checker.outcome import Function, Place
from bfskit.checker.repairing.edits import CHANGES, Change, changes, vocabulary

UNTOUCHED = ("annotation", "returns", "decorator_list")
Swap = tuple[Any, Any, Any]  # a list and an index, or a node's fields and a name, and the new code


@dataclass(frozen=True)
class Edit:
    definition: Definition
    change: Change
    nodes: Sequence[Any]  # those that it changes or moves
    swaps: Sequence[Swap]
    parent: ast.AST

    @property
    def places(self) -> list[Place]:
        return [self.definition.place(n) for n in sorted({node.lineno for node in self.nodes})]

    @property
    def question(self) -> Note:
        code, around = (ast.unparse(n).partition("\n")[0] for n in (self.nodes[0], self.parent))
        facts = {"code": code, "around": around, "part": self.change.part, "rank": self.change.rank}
        return Note(Words(question=CHANGES[self.change.key]["question"]), facts)

    @contextmanager
    def applied(self) -> Iterator[None]:
        originals = [holder[key] for holder, key, _ in self.swaps]
        try:
            for (holder, key, code), node in zip(self.swaps, [*self.nodes, *self.nodes]):
                holder[key] = _parse(code, node.lineno)
            yield
        finally:
            for (holder, key, _), old in reversed([*zip(self.swaps, originals)]):
                holder[key] = old


class Workshop:
    """The source of a function, its helpers and its constants. `sound` helpers stay as they are."""

    def __init__(self, function: Function, sound: Collection[str] = ()) -> None:
        self.function, self.definitions = function, definitions_of(function)
        self._suspects = [each for each in self.definitions if each.name not in sound]
        self._compiled: dict[Definition, CodeType] = {}

    def edits(self) -> list[Edit]:
        """Every edit, the likeliest first, and among those the nearest to where the work begins."""
        edits, pairs = list[Edit](), list[Edit]()
        for definition in reversed(self._suspects):
            groups = defaultdict(list)
            single = list(_edits(definition, definition is self.definitions[0]))
            for edit in single:
                is_return = type(node := edit.nodes[0]) is ast.Return
                for scope in (node.lineno, ast.dump(node) if is_return else 0):
                    groups[edit.change.key, edit.change.group, scope].append(edit)
            # A slip is often made twice, as for x and for y.
            together = {(*map(id, group),): group for group in groups.values() if len(group) > 1}
            edits += sorted(single, key=lambda edit: edit.nodes[0].lineno)
            for group in together.values():
                edits += _joined(group)
                for pair in combinations(group, 2) if 2 < len(group) <= 6 else ():
                    pairs += _joined(pair)
        return [e for each in (edits, pairs) for e in sorted(each, key=lambda e: e.change.rank)]

    @contextmanager
    def keeping(self, edit: Edit) -> Iterator[None]:
        """For a while, make further edits on top of this one."""
        try:
            with edit.applied():
                self._compiled.clear()
                yield
        finally:
            self._compiled.clear()

    def build(self, edit: Edit | None = None) -> Function | None:
        with suppress(Exception):  # many changes make no sense
            for each in set(self.definitions) - set(self._compiled):
                self._compiled[each] = each.compiled()
            codes = dict(self._compiled)
            if edit:
                with edit.applied():
                    codes[edit.definition] = edit.definition.compiled()
            return rebuilt(self.function, [codes[each] for each in self.definitions])
        return None


def _joined(group: Sequence[Edit]) -> Iterator[Edit]:
    nodes, swaps = [edit.nodes[0] for edit in group], [edit.swaps[0] for edit in group]
    if len({(id(holder), key) for holder, key, _ in swaps}) == len(swaps):
        yield replace(group[0], nodes=nodes, swaps=swaps)


def _edits(definition: Definition, is_main: bool) -> Iterator[Edit]:
    words = vocabulary(definition.tree, "".join(linecache.getlines(definition.file)))
    given = words["NAMES"][: len(vars(definition.tree)["args"].args)] if is_main else []
    for parent in ast.walk(definition.tree):
        for field, value in ast.iter_fields(parent):
            is_list = isinstance(value, list)
            slots: Any = enumerate(value) if is_list else [(field, value)]
            for key, node in slots:
                is_store = type(getattr(node, "ctx", None)) is ast.Store
                if is_store or not isinstance(node, ast.expr | ast.stmt) or field in UNTOUCHED:
                    continue
                for change in changes(node, parent, words):
                    swap: Swap = value if is_list else vars(parent), key, change.code
                    if isinstance(node, ast.stmt):
                        swap = vars(parent), field, [*value[:key], change.code, *value[key + 1 :]]
                    if not _is_senseless(change, node, parent, field, given):
                        yield Edit(definition, change, [node], [swap], parent)
                if isinstance(node, ast.stmt):
                    yield from _moves(definition, (vars(parent), field), key)


def _is_senseless(change: Change, node: Any, parent: Any, field: str, given: list[str]) -> bool:
    """Whether it alters an argument of the exercise, or is a change that nobody would mean."""
    if field == "func":
        return change.key != "function"
    if change.key == "off_by_one":
        is_handed_on = field == "args" and ast.unparse(parent.func) != "range"
        is_value = type(node) in (ast.Name, ast.Call, ast.Subscript, ast.BinOp)
        is_table = type(parent) is ast.Subscript and field == "value"
        return not is_value or is_table or (is_handed_on and ast.unparse(node) in given)
    if change.key == "variable":  # `low + low` can turn a bisection into a right scan
        return change.part in (vars(each).get("id") for each in ast.iter_child_nodes(parent))
    is_slot = change.key == "fixed" and type(parent) in (ast.Subscript, ast.BinOp, ast.UnaryOp)
    return is_slot or (change.key == "add_or_set" and change.code.split()[0] in given)


def _moves(definition: Definition, slot: tuple[Any, str], index: int) -> Iterator[Edit]:
    """Move the statements next to an `if` or a loop into it, or its own out of it."""
    block = slot[0][slot[1]]
    before, node, after = block[:index], block[index], block[index + 1 :]

    def moving(key: str, moved: ast.stmt, outer: list[Any], inner: list[Any] | None) -> Edit:
        swaps = [(*slot, outer), *([(vars(node), "body", inner)] if inner else [])]
        return Edit(definition, Change(key, "", group=str(id(swaps))), [moved], swaps, node)

    if before and not isinstance(node, ast.Return | ast.FunctionDef):
        yield moving("sequence", before[-1], [*before[:-1], node, before[-1], *after], None)
    chain = [node]
    while type(chain[-1]) is ast.If and [*map(type, chain[-1].orelse)] == [ast.If]:
        chain += chain[-1].orelse
    if chain[1:]:
        apart = [ast.copy_location(ast.If(each.test, each.body, []), each) for each in chain[:-1]]
        yield moving("only_one_branch", chain[1], [*before, *apart, chain[-1], *after], None)
    for inner in ast.walk(node) if type(node) is ast.For else ():
        if type(inner) is ast.Assign and type(inner.targets[0]) in (ast.Name, ast.Tuple):
            name = ast.unparse(inner.targets[0])
            saving, restoring = [*before, f"_kept = {name}", node, *after], f"{name} = _kept"
            yield moving("carried_over", inner, saving, [restoring, *node.body])
    if isinstance(node, ast.If | ast.For | ast.While):
        body = node.body
        for moved in after[:1]:
            yield moving("indent", moved, [*before, node, *after[1:]], [*body, moved])
        for moved in (each for each in before if not hasattr(each, "body")):
            yield moving("place", moved, [s for s in block if s is not moved], [moved, *body])
        for moved in body if len(body) > 1 else ():
            rest = [each for each in body if each is not moved]
            yield moving("place", moved, [*before, moved, node, *after], rest)
            if moved is body[-1]:
                yield moving("indent", moved, [*before, node, moved, *after], rest)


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
