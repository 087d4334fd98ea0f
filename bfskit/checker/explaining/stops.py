"""Explain a call that had to be stopped, or that ran out of depth."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable

from bfskit.checker.explaining.exceptions import there
from bfskit.checker.finding import Finding
from bfskit.checker.observing.cycles import endless_loop
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.observing.recording import is_data
from bfskit.checker.observing.trails import LAST, Role, Trail, Visit
from bfskit.checker.outcome import Place
from bfskit.checker.running.tracer import EMPTY_QUEUE
from bfskit.checker.values import Position, brief, is_pair, written, written_route

MANY_TIMES = 5
CYCLE_WORK = 100_000


def why_it_ran_out(evidence: Evidence) -> Finding | None:
    outcome = evidence.trial.outcome
    if outcome.explanation == EMPTY_QUEUE and outcome.place:
        return evidence.finding(
            f"Line {outcome.place.line} waits for an item, but the queue is empty.",
            "A queue.Queue counts as true even when it is empty. Does the loop ask its `empty()`?",
            outcome.place,
        )
    if not outcome.ran_out or outcome.is_dear:
        return None
    return _cycle(evidence) or _repeats(evidence)


def where_it_was_stopped(evidence: Evidence) -> Finding | None:
    outcome = evidence.trial.outcome
    if not outcome.stopped:
        return None
    if outcome.is_dear:
        return evidence.finding(
            "It had to be stopped, and could not be followed line by line.",
            "Which number or collection keeps growing, or which call never comes back?",
            outcome.place,
        )
    places = [step.place for step in evidence.recording.steps[-500:]]
    loops = Counter(place for place in places if place.source.startswith("while"))
    if not loops:
        return None
    ((place, _),) = loops.most_common(1)
    if not evidence.is_suspect(place):
        return Finding(
            f"`{place.function}` passes its own check, but goes on and on with what it is given.",
            "Can a state grow without end, or a move leave the map?",
        )
    observation = (
        f"The loop on line {place.line} goes round and round, far longer than it needs to."
    )
    question = "What should end it on this case, and does each turn bring that nearer?"
    for name in re.findall(r"\w+", place.source):
        walk = _walk_in_a_circle(evidence, place, name)
        if walk:
            observation += f" `{name}` goes in a circle: {written_route(walk)}."
            question = (
                f"What leads from {brief(walk[-2])} back to {brief(walk[-1])}? If that is a table "
                "of parents, when was that entry stored, and should it have been?"
            )
            break
    return evidence.finding(observation, question, place, tick=0)


def _walk_in_a_circle(evidence: Evidence, loop: Place, name: str) -> list[Position]:
    """The cells that a variable holds at the head of a loop, until it holds one again."""
    walk: list[Position] = []
    for step in evidence.recording.steps:
        cell = step.variables.get(name)
        if step.place == loop and step.event == "line" and is_pair(cell):
            walk.append(cell)
            if cell in walk[:-1]:
                return walk if walk[-2] != cell else []
    return []


def repeated_entry(evidence: Evidence) -> Finding | None:
    """A search that goes on from one state many times."""
    has_states = evidence.world is None or evidence.world.state is not None
    for trail in evidence.trails:
        if trail.has_parents and has_states:
            again = _most_repeated(trail.visits, lambda visit: (visit.root, visit.entry.value))
        elif trail.has_parents:
            again = _most_repeated(trail.visits, lambda visit: (visit.root, visit.position))
        else:
            continue
        if again:
            return _about_repeats(evidence, trail, again)
    return None


def _repeats(evidence: Evidence) -> Finding | None:
    """A position that keeps coming back: it is not marked, or marked late, or always looks new."""
    records = list(filter(_is_record, evidence.trails))
    others = [trail for trail in evidence.trails if not _is_record(trail)]
    return (
        _ever_new(evidence, records)
        or repeated_entry(evidence)
        or _ever_new(evidence, [trail for trail in others if trail.has_parents])
        or _in_every_layer(evidence, others)
    )


def _ever_new(evidence: Evidence, trails: list[Trail]) -> Finding | None:
    """One position in more states than a right search has time to make."""
    for trail in trails:
        again = _most_repeated(trail.visits, lambda visit: visit.position)
        states = [_state(trail, visit) for visit in again]
        if len(again) >= 2 * MANY_TIMES and len(set(map(written, states))) == len(states):
            return evidence.finding_on(
                again[1].entry,
                f"{brief(again[0].position)} keeps coming back in `{trail.name}`, in states that "
                f"all count as new: from {brief(states[1])} to {brief(states[-1])}.",
                "Which part of the state keeps growing? Two states from which the same things "
                "can happen must be stored as equal.",
                "state_grows",
            )
    return None


def _in_every_layer(evidence: Evidence, trails: list[Trail]) -> Finding | None:
    """For a search that makes each layer at once, so that its routes are not known."""
    for trail in trails:
        again = _most_repeated(trail.visits, lambda visit: visit.entry.value)
        if again and len(trail.histories) >= MANY_TIMES:
            return _about_repeats(evidence, trail, again)
    return None


def _cycle(evidence: Evidence) -> Finding | None:
    place = endless_loop(evidence.attempt.function, evidence.trial.case, CYCLE_WORK)
    turns = [step for step in evidence.recording.steps if step.place == place]
    if place is None or not turns or not evidence.is_suspect(place):
        return None
    variables = turns[-1].variables
    named = [name for name in re.findall(r"\w+", place.source) if name in variables]
    values = {name: brief(variables[name]) for name in named if is_data(variables[name])}
    never_ends = (
        f"The loop on line {place.line} comes back to the very same state, so it never ends."
    )
    repeat = _repeats(evidence)
    if repeat and not all(type(variables[name]) is int for name in values):
        return evidence.finding(
            f"{never_ends} {repeat.observation}", repeat.question, repeat.place, 0, repeat.mistake
        )
    question = "Which lines run then, and do they change what the loop tests?"
    return evidence.finding(never_ends + there(values), question, place, turns[-1].tick)


def _about_repeats(evidence: Evidence, trail: Trail, again: list[Visit]) -> Finding:
    first, second, *_ = again
    position = brief(first.position)
    if trail.role is Role.CALLS:
        return evidence.finding_on(
            second.entry,
            f"`{trail.name}` is called for {position} at least {len(again)} times.",
            "What keeps it from going on from a place where it has already been, by any route? "
            "Breadth-first search goes on from each place once, since its first route is shortest.",
            "tries_every_route",
        )
    joins = f"{position} joins `{trail.name}` at least {len(again)} times"
    first_taken = min(visit.entry.taken or evidence.recording.tick for visit in again)
    after_its_turn = [visit for visit in again if visit.entry.came > first_taken]
    if trail.has_parents and not after_its_turn:
        return evidence.finding_on(
            second.entry,
            f"{joins} while it is still waiting there.",
            "What should keep the second one out? Is it marked as seen, and is that tested, at the "
            "moment when it joins?",
            "marks_too_late",
        )
    late = after_its_turn[0] if after_its_turn else second
    for record in filter(_is_record, evidence.trails):
        held = [visit.entry for visit in record.visits if visit.position == first.position]
        if held and held[0].came < late.entry.came:
            return evidence.finding_on(
                late.entry,
                f"{joins}, even when it is already in `{record.name}`.",
                f"Is each neighbor looked up in `{record.name}` before it joins, in the form in "
                "which it was stored?",
                "never_marks",
            )
    if LAST in trail.address:
        question = "Is there one record of what was seen, shared by all routes?"
        return evidence.finding_on(late.entry, f"{joins}.", question, "tries_every_route")
    question = "Where is it marked as seen for the rest of the search, and where is that tested?"
    return evidence.finding_on(late.entry, f"{joins}.", question, "never_marks")


def _most_repeated(visits: Iterable[Visit], key: Callable[[Visit], Hashable]) -> list[Visit]:
    """The largest group of visits with one key, if that is many."""
    groups = defaultdict(list)
    for visit in visits:
        groups[key(visit)].append(visit)
    largest = max(groups.values(), key=len)
    return largest if len(largest) >= MANY_TIMES else []


def _state(trail: Trail, visit: Visit) -> object:
    return visit.entry.item[0] if trail.is_dict else visit.entry.item


def _is_record(trail: Trail) -> bool:
    """Whether it is a record of what was seen: one container, which is added to."""
    is_added_to = any(visit.entry.is_added for visit in trail.visits)
    is_one_container = len(trail.histories) == 1 and LAST not in trail.address
    return trail.role is Role.RECORD and is_added_to and is_one_container and trail.is_lasting
