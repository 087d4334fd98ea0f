"""Notes on a wrong answer, for when no step on the way to it could be faulted."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from bfskit.checker.finding import Note, note
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.observing.probes import Sighting
from bfskit.checker.outcome import equal
from bfskit.checker.running.guard import tidied

SEARCHING = {"bfs", "route", "distances", "cross", "steps_after", "count_within", "steps_to"}


def witness(evidence: Evidence) -> Iterator[Note]:
    """The exercise's own proof that the answer is wrong, or the assertion that `accepts` fails."""
    exercise, trial = evidence.exercise, evidence.trial
    ints = [each for each in evidence.sightings if type(each.value) is int]
    numbers = {n.value for n in ints if type(n.site.node) is ast.BinOp or n.value not in trial.case}
    if not trial.outcome.finished or (exercise.tidy and trial.answer is None):
        return
    with suppress(TypeError, ValueError, AttributeError):  # it may be of the wrong shape
        try:
            if exercise.knowledge.witness:
                yield from filter(None, [exercise.knowledge.witness(trial, numbers)])
            elif exercise.accepts:
                exercise.accepts(tidied(trial.outcome.value, exercise.tidy), *trial.case)
        except AssertionError as refusal:
            yield from (note("refused", why=why) for why in refusal.args)


def no_search(evidence: Evidence) -> Iterator[Note]:
    is_recursive = any(len({*m.calls}) < len(m.calls) for m in evidence.recording.moments)
    signs = [is_recursive, evidence.sound, evidence.nodes(ast.While), {*evidence.names} & SEARCHING]
    signs += [reading.has_parents for reading in evidence.readings]
    if evidence.searches and evidence.names and evidence.is_whole and not any(signs):
        yield note("no_search", answer=evidence.trial.outcome.value)


def ending(evidence: Evidence) -> Iterator[Note]:
    """The test that led straight to the `return`, or else the expression that gave the answer."""
    trial = evidence.trial
    facts = {"answer": trial.outcome.value, "right": trial.right.value}
    for test in [each for each in evidence.sightings if each.site.is_test][-1:]:
        branch = next((node for node in test.site.above if type(node) is ast.If), None)
        place = trial.outcome.place if trial.outcome.finished else None
        if branch and place and branch.lineno <= place.line <= (branch.end_lineno or 0):
            values = evidence.values(test)
            yield note("returns_since", place, test.tick, test=test, values=values, **facts)
    returned = [each for each in evidence.sightings if type(each.site.above[0]) is ast.Return]
    for last in (each for each in returned[-1:] if each.site.place == trial.outcome.place):
        each = [last, *(s for s in evidence.sightings if last.site.code in _targets(s))][-1]
        site, is_answer = each.site, equal(each.value, trial.outcome.value)
        if is_answer and type(site.node) is not ast.Name:
            values = evidence.values(each)
            yield note("worked_out", site.place, each.tick, code=site.code, values=values, **facts)


def _targets(sighting: Sighting) -> Iterator[str]:
    return map(ast.unparse, vars(sighting.site.above[0]).get("targets", ()))
