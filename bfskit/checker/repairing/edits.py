"""The edits of one definition: each change at each place where it fits, and moved statements."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import combinations

from bfskit.checker.outcome import Place
from bfskit.checker.repairing.changes import Change, changes_of
from bfskit.checker.repairing.vocabulary import vocabulary_of
from bfskit.checker.source import Definition
from bfskit.checker.values import shortened

Node = ast.expr | ast.stmt
Block = Sequence[ast.stmt | str]  # old statements, and the code of new ones

UNTOUCHED_FIELDS = ("annotation", "returns", "decorator_list")
MOST_MARKED_LINES = 8  # of one expression


@dataclass(frozen=True)
class Slot:
    """A field of a node or, with an index, one item of that field."""

    parent: ast.AST
    field: str
    index: int | None = None

    @contextmanager
    def holding(self, content: object) -> Iterator[None]:
        original = getattr(self.parent, self.field)
        if self.index is not None:
            content = [*original[: self.index], content, *original[self.index + 1 :]]
        setattr(self.parent, self.field, content)
        try:
            yield
        finally:
            setattr(self.parent, self.field, original)


@dataclass(frozen=True)
class Replacement:
    slot: Slot
    code: str | Block  # an expression, or a whole block
    line: int  # where all that is new is said to stand

    def parsed(self) -> ast.expr | list[ast.stmt]:
        if isinstance(self.code, str):
            expression = ast.parse(self.code, mode="eval")
            self._put_on_line(expression)
            return expression.body
        block = []
        for statement in self.code:
            if isinstance(statement, str):
                module = ast.parse(statement)
                self._put_on_line(module)
                block += module.body
            else:
                block.append(statement)
        return block

    def _put_on_line(self, tree: ast.AST) -> None:
        model = ast.Pass(lineno=self.line, end_lineno=self.line, col_offset=0, end_col_offset=0)
        for node in ast.walk(tree):
            ast.copy_location(node, model)


@dataclass(frozen=True, eq=False)
class Edit:
    definition: Definition
    change: Change
    nodes: Sequence[Node]  # those that it changes or moves
    around: ast.AST  # what the first of them stands in
    replacements: Sequence[Replacement]
    others: Sequence[Node] = ()  # those that have to change along with them

    @property
    def first_lines(self) -> set[int]:
        return {node.lineno for node in self.nodes}

    @property
    def places(self) -> list[Place]:
        """Every line that it may change."""
        lines = {line for node in self.nodes for line in _lines_of(node)}
        lines.update(node.lineno for node in self.others)
        return [self.definition.place(line) for line in sorted(lines)]

    @property
    def question(self) -> str:
        code = _first_line(self.nodes[0])
        around = _first_line(self.around)
        return self.change.slip.question.format(code=code, around=around, part=self.change.part)

    @contextmanager
    def applied(self) -> Iterator[None]:
        """The tree is changed in place, since a copy for each edit would take far longer."""
        with ExitStack() as stack:
            for replacement in self.replacements:
                stack.enter_context(replacement.slot.holding(replacement.parsed()))
            yield


def edits_of(definition: Definition, given: Sequence[str]) -> Iterator[Edit]:
    """`given` names the exercise's arguments, which no edit may alter."""
    words = vocabulary_of(definition)
    for slot, node in _nodes_in(definition.tree):
        for change in changes_of(node, slot.parent, words):
            if not _is_senseless(change, node, slot, given):
                yield _edit(definition, change, node, slot)
        if isinstance(node, ast.stmt):
            yield from _Rearranger(definition, slot).edits()


@dataclass(frozen=True)
class Number:
    """A whole number that is written out in the code."""

    definition: Definition
    slot: Slot
    node: ast.Constant
    value: int

    def times(self, factor: int) -> Edit:
        change = Change("number", str(self.value * factor))
        return _edit(self.definition, change, self.node, self.slot)


def numbers_in(definition: Definition) -> Iterator[Number]:
    """Those from 2 up that could be a limit. One that is subtracted gives less as it grows."""
    for slot, node in _nodes_in(definition.tree):
        parent = slot.parent
        is_subtraction = isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Sub)
        if is_subtraction and slot.field == "right":
            continue
        if isinstance(node, ast.Constant) and type(node.value) is int and node.value > 1:
            yield Number(definition, slot, node, node.value)


def table_edits(definition: Definition) -> Iterator[Edit]:
    """Two values of a dict that is written out, each under the other's key."""
    for slot, node in _nodes_in(definition.tree):
        if isinstance(node, ast.Dict):
            for first, second in combinations(range(len(node.keys)), 2):
                keys = list(node.keys)
                keys[first], keys[second] = keys[second], keys[first]
                names = [f"`{ast.unparse(key)}`" for key in (keys[second], keys[first]) if key]
                change = Change(
                    "table", ast.unparse(ast.Dict(keys, node.values)), " and ".join(names)
                )
                yield _edit(definition, change, node, slot)


def _nodes_in(tree: ast.AST) -> Iterator[tuple[Slot, Node]]:
    for parent in ast.walk(tree):
        for field, value in ast.iter_fields(parent):
            items = enumerate(value) if isinstance(value, list) else [(None, value)]
            for index, node in items:
                is_target = isinstance(getattr(node, "ctx", None), ast.Store)
                if isinstance(node, Node) and not is_target and field not in UNTOUCHED_FIELDS:
                    yield Slot(parent, field, index), node


def _edit(definition: Definition, change: Change, node: Node, slot: Slot) -> Edit:
    replacement = Replacement(slot, change.code, node.lineno)
    if isinstance(node, ast.stmt):  # it may become several statements
        block = getattr(slot.parent, slot.field)
        new_block = [change.code if statement is node else statement for statement in block]
        replacement = Replacement(Slot(slot.parent, slot.field), new_block, node.lineno)
    return Edit(definition, change, [node], slot.parent, [replacement])


def _is_senseless(change: Change, node: Node, slot: Slot, given: Sequence[str]) -> bool:
    """Whether it alters an argument of the exercise, or is a change that nobody would mean."""
    if slot.field == "func":
        return change.name != "function"
    match change.name:
        case "off_by_one":
            return not _may_be_off_by_one(node, slot, given)
        case "variable":  # `low + low` can turn a bisection into a right scan
            siblings = ast.iter_child_nodes(slot.parent)
            return any(
                isinstance(other, ast.Name) and other.id == change.part for other in siblings
            )
        case "fixed":
            return isinstance(slot.parent, ast.Subscript | ast.BinOp | ast.UnaryOp)
        case "add_or_set":
            return change.code.split()[0] in given
    return False


def _may_be_off_by_one(node: Node, slot: Slot, given: Sequence[str]) -> bool:
    if isinstance(slot.parent, ast.Subscript) and slot.field == "value":
        return False
    if isinstance(slot.parent, ast.Call) and ast.unparse(node) in given:
        return ast.unparse(slot.parent.func) == "range"
    return isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.BinOp)


class _Rearranger:
    """Makes the edits that move statements round, into or out of the statement in one slot."""

    def __init__(self, definition: Definition, slot: Slot) -> None:
        assert slot.index is not None
        block: list[ast.stmt] = getattr(slot.parent, slot.field)
        self._definition = definition
        self._block_slot = Slot(slot.parent, slot.field)
        self._before = block[: slot.index]
        self._node = block[slot.index]
        self._after = block[slot.index + 1 :]

    def edits(self) -> Iterator[Edit]:
        node = self._node
        if self._before and not isinstance(node, ast.Return | ast.FunctionDef):
            *earlier, previous = self._before
            yield self._edit("sequence", previous, [*earlier, node, previous, *self._after])
        if isinstance(node, ast.If):
            yield from self._elifs_as_ifs(node)
        if isinstance(node, ast.For):
            yield from self._fresh_on_each_turn(node)
        if isinstance(node, ast.If | ast.For | ast.While):
            yield from self._moved_in(node.body)
            yield from self._moved_out(node.body)

    def _elifs_as_ifs(self, first: ast.If) -> Iterator[Edit]:
        chain = [first]
        while len(chain[-1].orelse) == 1 and isinstance(chain[-1].orelse[0], ast.If):
            chain.append(chain[-1].orelse[0])
        if len(chain) > 1:
            apart = [ast.copy_location(ast.If(link.test, link.body, []), link) for link in chain]
            block = [*self._before, *apart[:-1], chain[-1], *self._after]
            yield self._edit("only_one_branch", chain[1], block, others=chain[2:])

    def _fresh_on_each_turn(self, loop: ast.For) -> Iterator[Edit]:
        """Put a variable that the loop sets back to what it was before the loop."""
        for inner in ast.walk(loop):
            if isinstance(inner, ast.Assign) and isinstance(inner.targets[0], ast.Name | ast.Tuple):
                name = ast.unparse(inner.targets[0])
                block: Block = [*self._before, f"_kept = {name}", loop, *self._after]
                body: Block = [f"{name} = _kept", *loop.body]
                yield self._edit("carried_over", inner, block, body, others=[loop])

    def _moved_in(self, body: list[ast.stmt]) -> Iterator[Edit]:
        if self._after:
            following, *later = self._after
            block = [*self._before, self._node, *later]
            yield self._edit("indent", following, block, [*body, following])
        for moved in self._before:
            if not hasattr(moved, "body"):
                block = [*_without(self._before, moved), self._node, *self._after]
                yield self._edit("place", moved, block, [moved, *body])

    def _moved_out(self, body: list[ast.stmt]) -> Iterator[Edit]:
        if len(body) == 1:
            return
        for moved in body:
            block = [*self._before, moved, self._node, *self._after]
            yield self._edit("place", moved, block, _without(body, moved))
        block = [*self._before, self._node, body[-1], *self._after]
        yield self._edit("indent", body[-1], block, body[:-1])

    def _edit(
        self,
        name: str,
        moved: ast.stmt,
        block: Block,
        body: Block = (),
        others: Sequence[Node] = (),
    ) -> Edit:
        """`block` replaces the one that the statement stands in, and `body` its own."""
        replacements = [Replacement(self._block_slot, block, moved.lineno)]
        if body:
            replacements.append(Replacement(Slot(self._node, "body"), body, moved.lineno))
        return Edit(self._definition, Change(name, ""), [moved], self._node, replacements, others)


def _without(block: Sequence[ast.stmt], unwanted: ast.stmt) -> list[ast.stmt]:
    return [statement for statement in block if statement is not unwanted]


def _lines_of(node: Node) -> range:
    """A loop, an `if` or a very long expression is marked by its first line."""
    last = node.end_lineno or node.lineno
    if hasattr(node, "orelse") or last - node.lineno >= MOST_MARKED_LINES:
        last = node.lineno
    return range(node.lineno, last + 1)


def _first_line(node: ast.AST) -> str:
    return shortened(ast.unparse(node).partition("\n")[0], 70)
