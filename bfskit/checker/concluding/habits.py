"""Slips that any function can make, whatever its task."""

import ast
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from inspect import signature
from typing import Any

from bfskit.checker.finding import Note, note
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.observing.probes import Probe
from bfskit.checker.observing.recording import frozen
from bfskit.checker.observing.source import definition_of
from bfskit.checker.outcome import equal, written
from bfskit.checker.running.guard import run_guarded

CHANGERS = ("append", "add", "extend", "insert", "remove", "reverse", "sort", "update")
MAKERS = ("union", "difference", "intersection", "replace", "lower", "upper")
PILES = (list, tuple, set, frozenset, dict, deque)


def _parameters(evidence: Evidence) -> Iterator[tuple[Any, ...]]:
    """The learner's name, the reference's name and the value of each argument."""
    functions = evidence.function, evidence.exercise.reference
    return zip(*(signature(each).parameters for each in functions), evidence.trial.case)


def uncalled(evidence: Evidence) -> Iterator[Note]:
    """An argument that is a function, and that does not run on this case, nor on others."""
    is_stopped, calls = evidence.trial.outcome.stopped, list[object]()
    for index, (name, _, value) in enumerate(_parameters(evidence)):
        calls.clear()
        for trial in evidence.attempt.sample[: 1 if is_stopped else None] * callable(value):
            case = (*trial.case[:index], lambda *_: calls.append(_), *trial.case[index + 1 :])
            run_guarded(evidence.function, case, work=100 if calls else 20_000)
        is_written = any(site.code.startswith(f"{name}(") for site in evidence.sites)
        if callable(value) and not calls and (is_stopped or not is_written):
            held = [each.site.place for each in evidence.sightings if each.value is value]
            key = "not_yet_called" if is_stopped and not held else "never_called"
            yield note(key, held[-1] if held else None, name=name)


def lost_answers(evidence: Evidence) -> Iterator[Note]:
    """A value that a method does not give is used, or one that a call does give is dropped."""
    outcome, right = evidence.trial.outcome, evidence.trial.right.value
    for each in (each for each in evidence.sightings if type(each.site.node) is ast.Call):
        statement, block, *_ = *each.site.above, None
        method, key = getattr(vars(each.site.node)["func"], "attr", ""), ""
        if type(statement) is not ast.Expr:
            is_lost = method in CHANGERS and each.value is outcome.value is None
            key = "method_returns_none" * is_lost
        elif method in MAKERS or (each.value is False and not method):
            key = "value_dropped"
        elif statement is vars(block)["body"][-1] and outcome.finished and outcome.value is None:
            key = "answer_dropped" * (not method and right is not None and equal(each.value, right))
        if key:
            yield note(key, each.site.place, each.tick + 1, code=each.site.code, right=right)


def unused(evidence: Evidence) -> Iterator[Note]:
    trees = [definition_of(each) for each in (evidence.function, evidence.exercise.reference)]
    used = [{vars(node).get("id") for node in ast.walk(each.tree)} for each in trees if each]
    for name, references, _ in _parameters(evidence) if len(used) == 2 else ():
        if name not in used[0] and references in used[1]:
            yield note("unused_argument", name=name)


def mismatches(evidence: Evidence) -> Iterator[Note]:
    """A test that compares things of different sorts, and so always comes out the same."""
    latest: dict[ast.AST, Any] = {}
    compared, ticks = defaultdict[Probe, list[Any]](list), dict[Probe, int]()
    for each in evidence.sightings:
        latest[each.site.node] = each.value
        match each.site.node:
            case ast.Compare(left, [op], [right]) if len(compared[each.site]) < 200:
                a, b = (latest.get(side, vars(side).get("value")) for side in (left, right))
                ticks.setdefault(each.site, each.tick + 1)
                if isinstance(op, ast.Eq | ast.NotEq):
                    compared[each.site].append((a, b, "never_equal"))
                elif isinstance(op, ast.In | ast.NotIn) and isinstance(b, PILES):
                    compared[each.site] += [(a, c, "never_found") for c in b if c is not a]
    for site, pairs in compared.items():
        never_match = pairs and all(_differ(a, b) for a, b, _ in pairs)
        if never_match and len(evidence.probed.truths(evidence.attempt.sample).get(site, ())) == 1:
            a, b, key = pairs[0]
            key = "objects_differ" if type(a) is type(b) is not tuple else key
            one, other = ("a function" if callable(v) else written(v, 50) for v in (a, b))
            yield note(key, site.place, ticks[site], test=site.code, left=one, right=other)


def _differ(first: Any, second: Any) -> bool:
    if any(isinstance(v, ast.AST | None) or hasattr(v, "dtype") for v in (first, second)):
        return False
    if type(first) is type(second) is tuple:
        return len(first) != len(second) or any(map(_differ, first, second))
    is_stranger = first is not second and first.__eq__(second) is NotImplemented
    return is_stranger and second.__eq__(first) is NotImplemented


def shared(evidence: Evidence) -> Iterator[Note]:
    """One list or set that stands in several entries of another, and is changed afterwards."""
    for pile in evidence.piles:
        entries_of = defaultdict(list)
        for entry in (each for each in pile.entries if each.came >= pile.since):
            for part in entry.item if type(entry.item) is tuple else [entry.item]:
                if isinstance(part, list | set):
                    entries_of[id(part), type(part).__name__].append(entry)
        for (identity, sort), entries in entries_of.items():
            if len(entries) > 1 and frozen(entries[0].item) != entries[0].value:
                changes = [e for p in evidence.piles if id(p.holder) == identity for e in p.entries]
                first = next((e for e in changes if e.came > entries[0].came), entries[1])
                yield note("one_for_all", first.place, first.came, pile=pile.name, sort=sort)
                return


def shared_by_routes(evidence: Evidence) -> Iterator[Note]:
    """Where a state is more than a cell: one collection of symbols to which every route adds."""
    queues = [each for each in evidence.readings if each.has_parents]
    for queue in queues[:1] if evidence.world and evidence.world.revisits else ():
        first = queue.visits[0].entry
        piles = [pile for pile in evidence.piles if pile.since <= (first.went or 0) + 20]
        added = [(p.name, e) for p in piles for e in p.entries if e.came > max(p.since, first.came)]
        for name, entry in sorted(added, key=lambda each: each[1].came):
            if type(entry.item) is str:
                yield note("shared_by_routes", entry.place, entry.came, pile=name)


def single_turns(evidence: Evidence) -> Iterator[Note]:
    """A loop whose last line ends it, whichever way its last test goes."""

    def ways_out(block: list[ast.stmt]) -> list[ast.stmt]:
        if block and isinstance(last := block[-1], ast.If):
            ways = [ways_out(last.body), ways_out(last.orelse)]
            return ways[1] + ways[0] if all(ways) else []
        return [last for last in block[-1:] if isinstance(last, ast.Return | ast.Break)]

    ran = {moment.place for moment in evidence.recording.moments}
    for definition, loop in evidence.nodes(ast.For | ast.While):
        for way in ways_out(loop.body)[:1]:
            if (place := definition.place(way.lineno)) in ran:
                yield note("single_turn", place, loop=loop.lineno)


def negative_indices(evidence: Evidence) -> Iterator[Note]:
    latest: dict[ast.AST, Any] = {}
    for each in evidence.sightings:
        site, above = each.site, each.site.above[0]
        latest[site.node] = each.value
        if isinstance(above, ast.Subscript) and above.slice is site.node:
            is_wrapped = type(each.value) is int and each.value < 0
            is_suspect = site.place.function not in evidence.sound
            if is_wrapped and is_suspect and not isinstance(latest.get(above.value), dict):
                facts = {"code": ast.unparse(above), "index": site.code, "value": each.value}
                yield note("negative_index", site.place, each.tick + 1, **facts)
                return


def depth_first(evidence: Evidence) -> Iterator[Note]:
    """A function that calls itself for each neighbor in turn, and that was seen to dive."""
    if not (evidence.world and (evidence.world.route or evidence.world.counts)):
        return  # it does harm only where the answer is about distances
    deepest = max(evidence.recording.moments, key=lambda each: len(each.calls), default=None)
    depths = Counter(code.co_name for code in deepest.calls) if deepest else Counter()
    for definition, function in evidence.nodes(ast.FunctionDef):
        calls = [
            site
            for site in evidence.sites
            if isinstance(site.node, ast.Call) and function in site.above
            if ast.unparse(site.node.func) == function.name
        ]
        if depths[function.name] > 1 and (len(calls) > 1 or any(s.is_in_for for s in calls)):
            place = definition.place(calls[0].place.line)
            yield note("depth_first", place, name=function.name)
