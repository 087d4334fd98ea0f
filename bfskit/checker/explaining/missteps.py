"""Find the first step at which a learner's search can be seen to go wrong.

A right search may queue walls and drop them later, count from 1, or take its entries in another
order. So an oddity is told only if it leads toward the wrong answer that came back.
"""

import ast
import re
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from bfskit.checker.explaining.omissions import first_omission
from bfskit.checker.explaining.study import Study
from bfskit.checker.explaining.tallies import wrong_use_of_search
from bfskit.checker.finding import Finding
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.observing.trails import Role, Visit
from bfskit.checker.running.origin import is_kits
from bfskit.checker.values import brief, equal, written_route


class _Misstep(NamedTuple):
    tick: int
    finding: Finding


def first_misstep(evidence: Evidence) -> Finding | None:
    if not (evidence.world and evidence.trails):
        return None
    study = Study(evidence, evidence.world)
    if not study.trail.has_parents:
        return _illegal_cell(study)
    if study.is_misread:
        return None
    missteps = [next(_illegal_steps(study), None), next(_steps_out_of_turn(study), None)]
    first = min(filter(None, missteps), key=lambda misstep: misstep.tick, default=None)
    if first:
        return first.finding
    return first_omission(study) or _early_end(study) or _illegal_cell(study)


def last_misstep(evidence: Evidence) -> Finding | None:
    """For a search that goes where it should."""
    if not (evidence.world and evidence.trails):
        return None
    return wrong_use_of_search(Study(evidence, evidence.world))


def _illegal_steps(study: Study) -> Iterator[_Misstep]:
    world = study.world
    gone_on_from = {visit.parent for visit in study.trail.visits}
    ends = [study.arrival, study.last_taken] if study.is_too_good and not world.counts else []
    for visit in study.trail.visits:
        is_arrival = visit in ends
        if visit.parent is None or not (visit in gone_on_from or is_arrival):
            continue
        before = visit.parent.position
        flaw = world.flaw(visit.route)
        if flaw:
            observation = (
                f"Your search takes the route {written_route(visit.route)}, but "
                f"{brief(visit.position)} {flaw}."
            )
            question = "Which test should have refused that last step, and why does it not?"
        elif visit.position not in [before, *world.moves(before)]:
            observation = (
                f"From {brief(before)} your search goes on to {brief(visit.position)}, although no "
                "move leads from one to the other."
            )
            question = f"How are the neighbors of {brief(before)} worked out?"
        else:
            continue
        finding = study.evidence.finding_on(visit.entry, observation, question)
        yield _Misstep(visit.entry.came, finding)


def _early_end(study: Study) -> Finding | None:
    """It returns the steps to the position in hand, which is not the goal."""
    last = study.last_taken
    trial = study.evidence.trial
    if last is None or study.world.counts or study.world.is_goal(last.position):
        return None
    if not (study.is_too_good and equal(trial.answer, study.world.length(last.route))):
        return None
    tests = [sighting for sighting in study.evidence.sightings if sighting.probe.is_test]
    if not tests or tests[-1].tick < (last.entry.taken or 0):
        return None
    test = tests[-1]
    if isinstance(test.probe.above[0], ast.While):  # the queue ran dry, and no goal was tested
        return None
    return study.evidence.finding(
        f"Your search has come as far as {brief(last.position)}, which is not the goal. There "
        f"`{test.probe.code}` comes out {test.value}, and it returns {trial.answer}.",
        "Which cell does your code take for the goal? If it tests the next cell, does it count "
        "the step to that one?",
        test.probe.place,
        test.tick + 1,
    )


def _illegal_cell(study: Study) -> Finding | None:
    """A cell that no right search holds, in a container from which the answer may come."""
    if study.world.state or not study.is_too_good:
        return None
    for trail in study.evidence.trails:
        positions = {visit.position for visit in trail.visits}
        is_counted = len(positions) == study.evidence.trial.answer
        if not (is_counted if study.world.counts else trail.grows):
            continue
        for visit in trail.visits:
            flaw = study.world.flaw([visit.position])
            if flaw and (study.world.counts or not study.trail.has_parents):
                observation = f"{brief(visit.position)} enters `{trail.name}`, but it {flaw}."
                question = "Which test should have kept it out?"
                return study.evidence.finding_on(visit.entry, observation, question)
    return None


def _steps_out_of_turn(study: Study) -> Iterator[_Misstep]:
    """An entry is taken while one that is nearer to the start waits."""
    if study.trail.role is not Role.QUEUE or not study.is_too_poor or study.shortest_arrival:
        return
    legal = [visit for visit in study.trail.visits if study.is_legal(visit)]
    lengths = {visit: study.world.length(visit.route) for visit in legal}
    for visit in study.trail.taken:
        now = visit.entry.taken or 0
        waiting = [other for other in legal if other.entry.came < now < (other.entry.taken or inf)]
        nearest = min(waiting, key=lengths.__getitem__, default=visit)
        if visit in lengths and lengths[nearest] < lengths[visit]:
            yield _Misstep(now, _out_of_turn(study, visit, nearest))


def _out_of_turn(study: Study, taken: Visit, waiting: Visit) -> Finding:
    evidence = study.evidence
    measure = "total cost" if study.world.cost else "distance"
    takes = (
        f"takes {brief(taken.position)} at {measure} {study.world.length(taken.route)}, while "
        f"{brief(waiting.position)} at {measure} {study.world.length(waiting.route)} still waits"
    )
    place = taken.entry.taken_at
    now = taken.entry.taken or 0
    assert place
    if is_kits(place.file) or not evidence.is_suspect(place):
        start = study.trail.visits[0].entry
        return evidence.finding_on(
            start,
            f"The search that it calls counts steps. It {takes}.",
            f"Is the route with the fewest steps always the one with the least {measure}? "
            f"What would take the least {measure} next?",
            "out_of_turn",
        )
    observation = f"Line {place.line} {takes} in `{study.trail.name}`."
    is_newest = all(
        other.entry.came <= taken.entry.came
        for other in study.trail.visits
        if other.entry.came < now
    )
    is_cell_first = study.trail.address[:1] in [(), (0,), (slice(0, 2),)]
    if is_newest and re.search(r"\.pop\((-1)?\)", place.source) and not study.world.cost:
        question = "It takes the newest entry, as a stack does. From which end is a queue taken?"
        return evidence.finding(observation, question, place, now, "stack_for_queue")
    if is_cell_first and "heappop" in place.source:
        question = (
            f"A heap orders its entries by their first part, which in {brief(taken.entry.item)} is "
            "the cell. What should come first?"
        )
        return evidence.finding(observation, question, place, now, "heap_by_cell")
    question = (
        f"The first arrival is sure to be the best only if the least {measure} always goes next. "
        "What decides the order in yours?"
    )
    return evidence.finding(observation, question, place, now, "out_of_turn")
