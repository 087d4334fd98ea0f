"""Find where a search that makes the right moves keeps the wrong count of them."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from bfskit.checker.explaining.study import Study
from bfskit.checker.finding import Finding
from bfskit.checker.observing.history import Entry
from bfskit.checker.observing.trails import Trail, Visit
from bfskit.checker.values import brief, counted, written_route

INCREMENT = re.compile(r"(\w+) (?:\+=|= \1 \+) 1")
SAME_TURN = 4  # the most ticks between queuing a position and storing its number


class _Label(NamedTuple):
    """A number that was stored for a visit."""

    visit: Visit
    number: int
    entry: Entry


def wrong_number(study: Study) -> Finding | None:
    trial = study.evidence.trial
    if not (study.world.is_about_distance and trial.outcome.finished):
        return None
    for table in _tables(study):
        overwritten = _overwritten(study, table) if study.is_too_poor else None
        if overwritten:
            return overwritten
    for labels in _labellings(study):
        drift = _drift(study, labels)
        if drift:
            return drift
    return None


def wrong_use_of_search(study: Study) -> Finding | None:
    """The search goes where it should, and the answer that is made from it is wrong."""
    trial = study.evidence.trial
    if not (study.is_whole and trial.outcome.finished):
        return None
    returned = brief(trial.outcome.value)
    positions = {visit.position for visit in study.trail.visits}
    if study.world.counts and positions == set(study.world.distances):
        return Finding(
            f"Your search reaches just the right cells, {len(positions)} in all, but it "
            f"returns {returned}.",
            "What does the number that you return count, and is each cell in it exactly once?",
        )
    route = study.shortest_arrival
    if route is None or not (trial.answer is None or type(trial.answer) is int):
        return None
    observation = (
        f"Your search reaches the goal by the best route, {written_route(route)}, but it returns "
        f"{returned}."
    )
    if len(route) == 1 and trial.answer is None:
        question = "Is the start itself ever tested for the goal, and what is returned then?"
    elif trial.answer is None:
        question = "Does the test for the goal come out true there, and what is returned then?"
    else:
        question = (
            f"The answer is {brief(trial.right.value)}. Which number do you return, what does it "
            "begin at, and when does it change?"
        )
    return _counter(study, observation, len(route) - 1) or Finding(observation, question)


def _counter(study: Study, observation: str, steps: int) -> Finding | None:
    """A `+= 1` that runs more often than the route has steps, and whose count is returned."""
    evidence = study.evidence
    answer = evidence.trial.answer
    recorded = evidence.recording.steps
    for definition, node in evidence.nodes(ast.stmt):
        increment = INCREMENT.fullmatch(ast.unparse(node))
        if increment is None:
            continue
        place = definition.place(node.lineno)
        runs = [step for step in recorded if step.place == place and step.event == "line"]
        is_returned = increment[1] in recorded[-1].place.source
        if is_returned and len(runs) > steps and answer in (len(runs), len(runs) - 1):
            return evidence.finding(
                f"{observation} The route has {counted(steps, 'step')}, and `{ast.unparse(node)}` "
                f"ran {counted(len(runs), 'time')}.",
                "Does each entry of the queue take you a step farther, or only each whole layer?",
                place,
                runs[steps].tick + 1,
                "counts_cells",
            )
    return None


def _tables(study: Study) -> list[Trail]:
    """The dicts whose keys are positions."""
    return [trail for trail in study.evidence.trails if trail.is_dict and trail.address == (0,)]


def _overwritten(study: Study, table: Trail) -> Finding | None:
    """What was stored for a position on its first arrival is replaced on a worse one."""
    first: dict[object, Visit] = {}
    for stored in table.visits:
        arrival = _arrival_of(study, stored)
        if arrival is None or study.world.state or not study.is_legal(arrival):
            continue
        best = first.setdefault(stored.position, arrival)
        if study.world.length(arrival.route) > study.world.length(best.route):
            return study.evidence.finding_on(
                stored.entry,
                f"Your search reaches {brief(stored.position)} by {written_route(best.route)}, and "
                f"later by the worse route {written_route(arrival.route)}. It then replaces what "
                f"`{table.name}` holds for it with {brief(stored.entry.item[1])}.",
                "Should a place that was already found be stored again? Is it marked as seen when "
                "it joins the queue, or only when it leaves?",
                "marks_too_late",
            )
    return None


def _arrival_of(study: Study, stored: Visit) -> Visit | None:
    """The visit of the search that an entry in a table was made for."""
    for visit in study.trail.visits:
        is_same_turn = abs(visit.entry.came - stored.entry.came) <= SAME_TURN
        if is_same_turn and visit.position == stored.position:
            return visit
    return None


def _labellings(study: Study) -> Iterator[list[_Label]]:
    """Each series of numbers that goes with the visits: in their entries, or in a table."""
    visits = study.trail.visits
    first = visits[0].entry.value
    if study.trail.address and isinstance(first, tuple):
        own = range(len(first))[study.trail.address[0]]
        position_parts = own if isinstance(own, range) else [own]
        for index in range(len(first)):
            numbers = [visit.entry.value[index : index + 1] for visit in visits]
            are_numbers = all(part and type(part[0]) is int for part in numbers)
            if are_numbers and index not in position_parts:
                yield [_Label(visit, part[0], visit.entry) for visit, part in zip(visits, numbers)]
    for table in _tables(study):
        pairs = [(_arrival_of(study, stored), stored.entry) for stored in table.visits]
        if all(type(entry.value[1]) is int for _, entry in pairs):
            yield [_Label(visit, entry.value[1], entry) for visit, entry in pairs if visit]


def _drift(study: Study, labels: list[_Label]) -> Finding | None:
    """Numbers that are the lengths of their routes at first, and then stop being so."""
    world = study.world
    legal = [label for label in labels if study.is_legal(label.visit)]
    for index, (visit, number, entry) in enumerate(legal):
        length = world.length(visit.route)
        if number == length:
            continue
        may_wrap = world.state is not None and number < length  # as a clock does
        if index < 2 or may_wrap:
            return None
        measure = f"costs {length}" if world.cost else f"has {counted(length, 'step')}"
        return study.evidence.finding_on(
            entry,
            f"Your search reaches {brief(visit.position)} by {written_route(visit.route)}, which "
            f"{measure}, but stores {number} for it.",
            f"Is that number worked out from the one for {brief(visit.route[-2:][0])}, the place "
            "that it came from, and from nothing else that has changed since?",
        )
    return None
