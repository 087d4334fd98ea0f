"""Prove where a fault lies, by finding one or two small changes that make the cases pass.

The changes are made to a copy of the source, and are never shown.
"""

import ast
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from gridlib.exercises.exercise import Exercise, Function
from gridlib.exercises.explaining.edits import Change, block_changes, expression_changes
from gridlib.exercises.observing.source import Definition, definitions_of, unwrapped
from gridlib.exercises.running.outcome import Place, Trial, same
from gridlib.exercises.running.trials import CALL_WORK, attempt

REPAIR_WORK = 1_800_000  # for the first change, and again for a second
MOST_NODES = 3000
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

    @contextmanager
    def applied(self) -> Iterator[None]:
        originals = [holder[key] for (holder, key), _ in self.changes]
        try:
            for ((holder, key), change), old in zip(self.changes, originals):
                holder[key] = (
                    _parse(change.code, old) if isinstance(change.code, str) else change.code
                )
            yield
        finally:
            for ((holder, key), _), old in zip(self.changes, originals):
                holder[key] = old


@dataclass(frozen=True)
class Repair:
    edits: Sequence[Edit]
    mended: Function
    still_failing: Sequence[Trial]


def repair(
    exercise: Exercise, function: Function, trials: Sequence[Trial], sound: Collection[str]
) -> Repair | None:
    """Changes that mend every case, or else one that mends most. `sound` helpers are left alone."""
    definitions, own = definitions_of(function), unwrapped(function)
    if not definitions or own is None or own.__closure__:
        return None
    bench = _Bench(exercise, own.__globals__, definitions, sound, trials)
    if bench.size > MOST_NODES or not bench.is_faithful():
        return None
    partial = []
    for found in bench.improvements(bench.failures):
        if not found.still_failing:
            return found
        partial.append(found)
    partial.sort(key=lambda found: len(found.still_failing))
    bench.work_left = REPAIR_WORK
    for first in partial[:2]:
        with first.edits[0].applied():
            bench.compiled.clear()
            for second in bench.improvements(first.still_failing, whole=True):
                return Repair([*first.edits, *second.edits], second.mended, [])
        bench.compiled.clear()
    is_telling = partial and len(partial[0].still_failing) <= len(bench.failures) / 2
    return partial[0] if is_telling else None


class _Bench:
    """Builds changed copies of the learner's code and runs them, within a budget."""

    def __init__(
        self,
        exercise: Exercise,
        namespace: dict[str, Any],
        definitions: list[Definition],
        sound: Collection[str],
        trials: Sequence[Trial],
    ) -> None:
        self.exercise, self.namespace, self.definitions = exercise, namespace, definitions
        self.suspects = [each for each in definitions if each.name not in sound]
        self.size = sum(1 for each in self.suspects for _ in ast.walk(each.tree))
        # A case that was never tried has still to be passed.
        untried = [attempt(exercise, print, case) for case in exercise.cases[len(trials) :]]
        self.trials = [*trials, *untried]
        self.failures = [trial for trial in trials if not trial.passed] + untried
        self.usual_work = sorted(t.outcome.work * t.outcome.finished for t in trials)[
            len(trials) // 4
        ]
        self.compiled: dict[str, Any] = {}
        self.work_left = REPAIR_WORK

    def is_faithful(self) -> bool:
        """Whether the source, run afresh, fails as the function did."""
        trial, copy = self.failures[0], self._build(None)
        work = min(2 * trial.outcome.work + 1000, 20_000 if trial.outcome.stopped else 500_000)
        again = copy and attempt(self.exercise, copy, trial.case, work)
        return bool(again and same(again.outcome, trial.outcome))

    def improvements(self, failures: Sequence[Trial], *, whole: bool = False) -> Iterator[Repair]:
        """Edits that mend some of the failures (all, if `whole`) and spoil nothing."""
        failing = {id(trial) for trial in failures}
        others = [trial for trial in self.trials if id(trial) not in failing]
        others = others[len(others) // 2 :: 7] + others
        # With two faults, the first failure may need both mended, and a later one only one.
        quick = [
            trial for trial in failures[: len(failures) // 3 + 1] if trial.expected is not None
        ]
        probes = [failures[0], *([] if whole else [t for t in quick[-1:] if t is not failures[0]])]
        best = 0
        for edit in _edits(self.suspects):
            if self.work_left < 0:
                return
            mended = self._build(edit)
            if not mended or not any(self._passes(mended, trial, 1) for trial in probes):
                continue
            spoiled = next((t for t in others if not self._passes(mended, t, 10)), None)
            if spoiled:
                others.insert(0, spoiled)
                continue
            left = []
            for trial in failures:
                left += [] if self._passes(mended, trial, 10) else [trial]
                if (
                    (left and whole)
                    or len(left) > len(failures) - best
                    or self.work_left < -REPAIR_WORK
                ):
                    break
            else:
                best = len(failures) - len(left) + 1
                yield Repair([edit], mended, left)

    def _passes(self, function: Function, trial: Trial, patience: int) -> bool:
        own = trial.outcome.work if trial.outcome.finished else self.usual_work
        work = patience * (1500 + 8 * trial.right.work) + 3 * own
        again = attempt(self.exercise, function, trial.case, work)
        self.work_left -= again.outcome.work + CALL_WORK
        if again.outcome.blocked and "queue" not in again.outcome.explanation:
            self.work_left = -2 * REPAIR_WORK
        return again.passed

    def _build(self, edit: Edit | None) -> Function | None:
        namespace = dict(self.namespace)
        try:
            for each in reversed(self.definitions):
                if edit and each is edit.definition:
                    with edit.applied():
                        code = self._compile(each)
                else:
                    code = self.compiled[each.name] = self.compiled.get(each.name) or self._compile(
                        each
                    )
                exec(code, namespace)
        except Exception:  # many changes make no sense
            return None
        function: Function = namespace[self.definitions[0].name]
        return function

    def _compile(self, definition: Definition) -> Any:
        self.work_left -= 25 * ((definition.tree.end_lineno or 0) - definition.tree.lineno + 1)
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
    return sorted(edits, key=lambda edit: edit.changes[0][1].rank)


def _changes(tree: ast.stmt) -> Iterator[tuple[int, Slot, Change]]:
    nodes = list(ast.walk(tree))
    parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    names = list(dict.fromkeys(parameters + stored))
    collections = _collections(nodes, parameters)
    for parent in nodes:
        for field, value in ast.iter_fields(parent):
            if field in ("annotation", "returns", "decorator_list"):
                continue
            if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                for change in block_changes(value, names, collections):
                    yield change.line, (vars(parent), field), change
            slots = [(value, i) for i in range(len(value))] if isinstance(value, list) else []
            for holder, key in slots or [(vars(parent), field)]:
                node = holder[key]
                if isinstance(node, ast.expr) and not isinstance(vars(node).get("ctx"), ast.Store):
                    for change in expression_changes(node, parent, names, collections):
                        yield node.lineno, (holder, key), change


def _collections(nodes: list[ast.AST], parameters: list[str]) -> list[str]:
    """Names that may be sets: those asked with `in` or added to, and arguments never used."""
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    found = [name for name in parameters if name not in used or name == "walls"]
    for node in nodes:
        match node:
            case ast.Compare(_, [ast.In() | ast.NotIn()], [ast.Name(name)]):
                found.append(name)
            case ast.Attribute(ast.Name(name), "add"):
                found.append(name)
    return list(dict.fromkeys(found))


def _parse(code: str, old: ast.expr) -> ast.expr:
    new = ast.parse(code, mode="eval").body
    for node in ast.walk(new):
        ast.copy_location(node, old)
    return new
