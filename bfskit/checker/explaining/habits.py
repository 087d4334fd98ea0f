"""Slips that any function can make, whatever its task."""

import ast
from collections.abc import Sequence
from inspect import signature
from typing import NamedTuple

from bfskit.checker.finding import Finding
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.observing.probes import Instrumented, Probe
from bfskit.checker.outcome import Function, Place
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.source import Definition, definition_of, globals_used
from bfskit.checker.values import Value, brief, equal

LOOPS = (ast.For, ast.While, ast.comprehension)
CALL_WORK = 20_000


class _Parameter(NamedTuple):
    own_name: str
    reference_name: str
    value: Value


class _StrictIndices(Instrumented):
    """A copy of a function in which an index that is worked out may not be negative."""

    def __init__(self, function: Function, definitions: Sequence[Definition]) -> None:
        self.first_refused: tuple[Probe, int] | None = None
        super().__init__(function, definitions)

    def wants(self, probe: Probe) -> bool:
        look_up = probe.above[0]
        return isinstance(look_up, ast.Subscript) and look_up.slice is probe.node

    def report(self, index: int, value: Value) -> Value:
        if type(value) is int and value < 0:
            self.first_refused = self.first_refused or (self.probes[index], value)
            raise IndexError(value)
        return value


def ignored_argument(evidence: Evidence) -> Finding | None:
    """An argument that the reference needs, and that the function does without."""
    reference = definition_of(evidence.exercise.reference)
    if not evidence.definitions or reference is None:
        return None
    own_names = _names_in(evidence.definitions[0].tree)
    unused = [name for name, _, _ in _parameters(evidence) if name not in own_names]
    for index, (name, reference_name, value) in enumerate(_parameters(evidence)):
        if reference_name not in _names_in(reference.tree):
            continue
        # Code that does without several arguments has a larger fault than a forgotten name.
        if unused == [name]:
            return Finding(
                f"It never uses `{name}`, which the answer depends on.",
                f"Where should `{name}` make a difference?",
            )
        is_idle = callable(value) and not _is_called(evidence, index)
        uncalled = _uncalled(evidence, name) if is_idle else None
        if uncalled:
            return uncalled
    return None


def no_search(evidence: Evidence) -> Finding | None:
    """Code in which nothing could follow a route of any length."""
    trial = evidence.trial
    loops = [loop for _, loop in evidence.nodes(ast.AST) if isinstance(loop, LOOPS)]
    names = {function.name for _, function in evidence.nodes(ast.FunctionDef)}
    called = {ast.unparse(call.func) for _, call in evidence.nodes(ast.Call)}
    is_plain = not (trial.outcome.callees or called & names or evidence.attempt.sound)
    knowledge = evidence.exercise.knowledge
    needs_search = knowledge.growth and not knowledge.is_warm_up
    if not (needs_search and evidence.is_whole and names and is_plain):
        return None
    if len(loops) > 1 or any(isinstance(loop, ast.While) for loop in loops):
        return None
    has_classes = any(
        isinstance(value, type) for value in globals_used(evidence.attempt.function).values()
    )
    has_queue = any(visit.parent for trail in evidence.trails for visit in trail.visits)
    if has_classes or has_queue or not trial.outcome.finished:
        return None
    return Finding(
        f"It returns {brief(trial.outcome.value)}, where {brief(trial.right.value)} is right. It "
        "has no `while` loop and no loop inside another, and it calls no search.",
        "No formula or single pass can follow a way that winds. What would go on from neighbor "
        "to neighbor until nothing new is found?",
        mistake="no_search",
    )


def negative_index(evidence: Evidence) -> Finding | None:
    """The case passes once a negative index fails as one that is too large does."""
    if not any(evidence.nodes(ast.Try)):
        return None
    strict = _StrictIndices(evidence.attempt.function, evidence.definitions)
    if strict.function is None or not evidence.attempt.again(strict.function).passed:
        return None
    if strict.first_refused is None:
        return None
    probe, index = strict.first_refused
    return evidence.finding(
        "A negative index raises no IndexError, since Python counts it from the far end. The first "
        f"is on line {probe.place.line}, where `{probe.code}` in `{ast.unparse(probe.above[0])}` "
        f"is {index}. If every negative index did raise that error, this case would pass.",
        "What should keep both the row and the column from going below 0?",
        probe.place,
        mistake="negative_index",
    )


def reused_loop_variable(evidence: Evidence) -> Finding | None:
    """An outer `for` loop's variable has another value on a later turn of the loop inside it."""
    for definition, outer in evidence.nodes(ast.For):
        inner = outer.body[-1]
        if not (isinstance(inner, ast.For) and isinstance(outer.target, ast.Name)):
            continue
        name = outer.target.id
        uses = [node for node in ast.walk(inner) if isinstance(node, ast.Name) and node.id == name]
        stores = [node.lineno for node in uses if isinstance(node.ctx, ast.Store)]
        is_read_first = stores and any(node.lineno < min(stores) for node in uses)
        turns = definition.place(outer.lineno), definition.place(inner.lineno)
        change = _change_between_turns(evidence, name, *turns) if is_read_first else None
        if change:
            return evidence.finding(
                f"Line {min(stores)} assigns to `{name}`, which the loop on line {outer.lineno} is "
                f"still using. So the loop on line {inner.lineno} begins with `{name}` as "
                f"{brief(change[0])}, and goes on with it as {brief(change[1])}.",
                "Could the search inside have variables of its own?",
                definition.place(min(stores)),
                mistake="reused_loop_variable",
            )
    return None


def _change_between_turns(
    evidence: Evidence, name: str, outer: Place, inner: Place
) -> tuple[Value, Value] | None:
    """The variable's first two values at the head of the inner loop, in one turn of the outer."""
    values: list[Value] = []
    for step in evidence.recording.steps:
        if step.place == outer:
            values = []
        elif step.place == inner:
            values.append(step.variables.get(name))
            if not equal(values[0], values[-1]):
                return values[0], values[-1]
    return None


def _parameters(evidence: Evidence) -> list[_Parameter]:
    own = signature(evidence.attempt.function).parameters
    reference = signature(evidence.exercise.reference).parameters
    return list(map(_Parameter, own, reference, evidence.trial.case))


def _names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _is_called(evidence: Evidence, index: int) -> bool:
    """Whether the function that is that argument runs on the case."""
    calls = []
    case = list(evidence.trial.case)
    given = case[index]

    def noting(*arguments: object) -> object:
        calls.append(arguments)
        return given(*arguments)

    case[index] = noting
    run_guarded(evidence.attempt.function, tuple(case), work=CALL_WORK)
    return bool(calls)


def _uncalled(evidence: Evidence, name: str) -> Finding | None:
    called = {ast.unparse(call.func) for _, call in evidence.nodes(ast.Call)}
    handed_on = {ast.unparse(part) for _, call in evidence.nodes(ast.Call) for part in call.args}
    uses = [sighting for sighting in evidence.sightings if sighting.probe.code == name]
    if name not in called | handed_on:
        return evidence.finding(
            f"`{name}` is a function, but it is never called.",
            f"What would `{name}(state)` tell you?",
            uses[0].probe.place if uses else None,
            tick=0,
            mistake="never_called",
        )
    if evidence.trial.outcome.stopped and name.endswith("goal"):
        return Finding(
            f"It has still not called `{name}` long after a right search would have ended.",
            "A graph may have no end. Can the search stop as soon as it comes to a goal?",
            mistake="never_called",
        )
    return None
