"""Slips that any function can make, whatever its task."""

import ast
from collections import defaultdict, deque
from collections.abc import Iterator
from inspect import signature
from typing import NamedTuple

from bfskit.checker.finding import Finding
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.observing.probes import Probe, Sighting
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.source import definition_of, globals_used
from bfskit.checker.values import Value, brief, frozen

COLLECTIONS = (list, tuple, set, frozenset, dict, deque)
LOOPS = (ast.For, ast.While, ast.comprehension)
MOST_COMPARISONS = 200
CALL_WORK = 20_000


class _Parameter(NamedTuple):
    own_name: str
    reference_name: str
    value: Value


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
    if not (evidence.exercise.knowledge.growth and evidence.is_whole and names and is_plain):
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


def odd_habits(evidence: Evidence) -> list[Finding]:
    """Things that are seldom meant, but that may do no harm."""
    detectors = [_never_equal, _shared_by_entries, _dropped_result, _negative_index]
    return list(filter(None, (next(detector(evidence), None) for detector in detectors)))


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


def _never_equal(evidence: Evidence) -> Iterator[Finding]:
    """A test that only ever compares things of different sorts."""
    latest: dict[ast.AST, Value] = {}
    compared: dict[Probe, list[tuple[Value, Value]]] = defaultdict(list)
    first_seen: dict[Probe, Sighting] = {}
    for sighting in evidence.sightings:
        probe = sighting.probe
        latest[probe.node] = sighting.value
        if isinstance(probe.node, ast.Compare) and len(compared[probe]) < MOST_COMPARISONS:
            first_seen.setdefault(probe, sighting)
            compared[probe] += _pairs_compared(probe.node, latest)
    for probe, pairs in compared.items():
        if pairs and all(_are_strangers(*pair) for pair in pairs):
            left, right = pairs[0]
            if type(left) is type(right) and not isinstance(left, tuple):
                what = "objects of your own class, each of which equals only itself"
            else:
                what = f"{_described(left)} with {_described(right)}, which can never be equal"
            yield evidence.finding(
                f"`{probe.code}` on line {probe.place.line} compares {what}.",
                "Are both sides the same sort of thing, in the same form?",
                probe.place,
                first_seen[probe].tick + 1,
                "never_equal",
            )


def _pairs_compared(node: ast.Compare, latest: dict[ast.AST, Value]) -> list[tuple[Value, Value]]:
    left, right = (
        side.value if isinstance(side, ast.Constant) else latest.get(side)
        for side in (node.left, node.comparators[0])
    )
    match node.ops:
        case [ast.Eq() | ast.NotEq()]:
            return [(left, right)]
        case [ast.In() | ast.NotIn()] if isinstance(right, COLLECTIONS):
            return [(left, item) for item in right if item is not left]
    return []


def _are_strangers(first: Value, second: Value) -> bool:
    if any(value is None or hasattr(value, "dtype") for value in (first, second)):
        return False
    if type(first) is tuple and type(second) is tuple:
        return len(first) != len(second) or any(map(_are_strangers, first, second))
    if first is second or isinstance(first, type) or isinstance(second, type):
        return False
    ways = [first.__eq__(second), second.__eq__(first)]
    return all(way is NotImplemented for way in ways)


def _described(value: object) -> str:
    return "a function" if callable(value) else brief(value)


def _shared_by_entries(evidence: Evidence) -> Iterator[Finding]:
    """One list or set that stands in several entries of another, and is changed afterwards."""
    for variable, histories in evidence.recording.containers.items():
        holders = defaultdict(list)
        for entry in histories[-1].entries:
            parts = entry.item if type(entry.item) is tuple else [entry.item]
            for part in parts:
                if isinstance(part, list | set):
                    holders[id(part), type(part).__name__].append(entry)
        for (_, sort), entries in holders.items():
            if len(entries) > 1 and frozen(entries[0].item) != entries[0].value:
                yield evidence.finding_on(
                    entries[1],
                    f"Several entries of `{variable.name}` hold one and the same {sort}, so a "
                    "change to it shows in all of them.",
                    f"Where does each entry need a new {sort} of its own?",
                    "shared_by_routes",
                )


def _dropped_result(evidence: Evidence) -> Iterator[Finding]:
    """A call on a line of its own that hands back news: False, or a new set."""
    for sighting in evidence.sightings:
        probe = sighting.probe
        is_alone = isinstance(probe.node, ast.Call) and isinstance(probe.above[0], ast.Expr)
        is_news = sighting.value is False or isinstance(sighting.value, set | frozenset)
        if is_alone and is_news and evidence.is_suspect(probe.place):
            yield evidence.finding(
                f"On line {probe.place.line}, `{probe.code}` hands back {brief(sighting.value)}, "
                "and nothing is done with that.",
                "That call leaves it to you to keep or test its result. Where should it go?",
                probe.place,
                sighting.tick + 1,
                "value_dropped",
            )


def _negative_index(evidence: Evidence) -> Iterator[Finding]:
    latest: dict[ast.AST, Value] = {}
    for sighting in evidence.sightings:
        probe = sighting.probe
        latest[probe.node] = sighting.value
        look_up = probe.above[0]
        if not (isinstance(look_up, ast.Subscript) and look_up.slice is probe.node):
            continue
        is_negative = type(sighting.value) is int and sighting.value < 0
        is_sequence = isinstance(latest.get(look_up.value), list | str | tuple)
        if is_negative and is_sequence and evidence.is_suspect(probe.place):
            yield evidence.finding(
                f"On line {probe.place.line}, the index `{probe.code}` in `{ast.unparse(look_up)}` "
                f"is {sighting.value}. Python counts a negative index from the far end.",
                "What should keep it from going below 0?",
                probe.place,
                sighting.tick + 1,
            )
