"""Make changed copies of a learner's function. The learner's own code is never touched."""

import ast
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import combinations
from types import CodeType

from bfskit.checker.outcome import Function
from bfskit.checker.repairing.edits import Edit, edits_of
from bfskit.checker.source import Definition, definitions_of, rebuilt

MOST_TO_PAIR = 6  # a larger group is only changed all at once


class Workshop:
    """The source of a function, its helpers and its constants. `sound` helpers stay as they are."""

    def __init__(self, function: Function, sound: Collection[str] = ()) -> None:
        self.function = function
        self.definitions = definitions_of(function)
        self.suspects = [part for part in self.definitions if part.name not in sound]
        self._compiled: dict[Definition, CodeType] = {}

    def edits(self) -> list[Edit]:
        """Every edit, the likeliest first, and among those the nearest to where the work begins."""
        edits: list[Edit] = []
        pairs: list[Edit] = []
        for definition in reversed(self.suspects):
            single = list(edits_of(definition, self._given_to(definition)))
            edits += sorted(single, key=lambda edit: edit.nodes[0].lineno)
            for group in _groups(single):
                edits += _joined([group])
                if 2 < len(group) <= MOST_TO_PAIR:
                    pairs += _joined(list(combinations(group, 2)))
        return sorted(edits, key=_rank) + sorted(pairs, key=_rank)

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
        """The function with that edit, or None if it makes no sense."""
        try:
            codes = {definition: self._code_of(definition) for definition in self.definitions}
            if edit:
                with edit.applied():
                    codes[edit.definition] = edit.definition.compiled()
        except (SyntaxError, ValueError, TypeError):
            return None
        return rebuilt(self.function, list(codes.values()))

    def _code_of(self, definition: Definition) -> CodeType:
        if definition not in self._compiled:
            self._compiled[definition] = definition.compiled()
        return self._compiled[definition]

    def _given_to(self, definition: Definition) -> list[str]:
        if definition is self.definitions[0] and isinstance(definition.tree, ast.FunctionDef):
            return [parameter.arg for parameter in definition.tree.args.args]
        return []


def _rank(edit: Edit) -> int:
    return edit.change.slip.rank


def _groups(edits: Sequence[Edit]) -> list[tuple[Edit, ...]]:
    """A slip is often made twice, as for x and for y: in one line, or in one function."""
    groups: dict[Hashable, list[Edit]] = defaultdict(list)
    for edit in edits:
        change = edit.change
        node = edit.nodes[0]
        if change.group is not None:
            # Of the `return` lines, only those that read alike are changed together.
            everywhere = ast.dump(node) if isinstance(node, ast.Return) else "everywhere"
            groups[change.name, change.group, node.lineno].append(edit)
            groups[change.name, change.group, everywhere].append(edit)
    return list(dict.fromkeys(tuple(group) for group in groups.values() if len(group) > 1))


def _joined(groups: Sequence[Sequence[Edit]]) -> Iterator[Edit]:
    """One edit for each group, unless two of its edits would fill the same slot."""
    for group in groups:
        replacements = [edit.replacements[0] for edit in group]
        if len({replacement.slot for replacement in replacements}) == len(group):
            nodes = [edit.nodes[0] for edit in group]
            yield replace(group[0], nodes=nodes, replacements=replacements)
