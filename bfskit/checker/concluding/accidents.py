"""Explain an exception, or a call that had to be stopped."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from bfskit.checker.finding import WORDS, Note, note
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.observing.reading import Reading, read_piles
from bfskit.checker.running.tracer import EMPTY_QUEUE

MANY_TIMES = 6


def about_error(evidence: Evidence) -> Iterator[Note]:
    outcome, callee = evidence.trial.outcome, ""
    stack = list(outcome.stack) if outcome.error else []
    while len(stack) > 1 and stack[-1][0].function in evidence.sound:
        callee = stack.pop()[0].function
    for place, values in stack[-1:]:
        error = outcome.explanation.rstrip(".")
        key = next(key for key, own in WORDS.items() if own.sign and re.search(own.sign, error))
        if outcome.error is NotImplementedError:
            key = "helper_unwritten" if len(stack) > 1 else "left_over"
        facts = {"error": error, "values": values, "name": callee or place.function}
        yield note("bad_for_helper" if callee else key, place, evidence.recording.tick, **facts)


def about_stop(evidence: Evidence) -> Iterator[Note]:
    outcome = evidence.trial.outcome
    if outcome.explanation == EMPTY_QUEUE:
        yield note("empty_queue", outcome.place)
    if outcome.stopped or outcome.error is RecursionError:
        readings = evidence.readings or read_piles(evidence.piles, (), (), evidence.rows_first)
        yield from _stuck_loop(evidence)
        yield from _repeats(evidence, readings)


def last_resort(evidence: Evidence) -> Iterator[Note]:
    outcome = evidence.trial.outcome
    loops = Counter(m.place for m in evidence.recording.moments if m.place.source[:5] == "while")
    if outcome.is_dear:
        yield note("stopped_here", outcome.place)
    for place, _ in loops.most_common(1) if outcome.stopped else ():
        is_sound = place.function in evidence.sound
        yield note("endless_helper", name=place.function) if is_sound else note("endless", place)


def _stuck_loop(evidence: Evidence) -> Iterator[Note]:
    """A `while` whose test compares numbers that are the same at each of its last turns."""
    turns: dict[object, list[dict[str, Any]]] = {}
    for moment in (m for m in evidence.recording.moments if m.place.source.startswith("while")):
        names = re.findall(r"\w+", moment.place.source.partition("#")[0])
        values = {name: moment.variables[name] for name in names if name in moment.variables}
        if len(values) > 1 and all(isinstance(each, int | tuple) for each in values.values()):
            turns.setdefault(moment.place, []).append(values)
            if turns[moment.place][-MANY_TIMES:] == [values] * MANY_TIMES:
                yield note("stuck", moment.place, moment.tick + 1, values=values)


def _repeats(evidence: Evidence, readings: list[Reading]) -> Iterator[Note]:
    """A position that keeps coming back: it is not marked, or marked late, or always looks new."""
    marks = [reading for reading in readings if _is_record(reading)]
    lately = [[e.value for e in r.pile.entries[-50:]] for r in readings if r.pile.is_queue]
    has_twins = any(len(set(values)) < 0.8 * len(values) for values in lately)
    for reading in readings if has_twins else [*marks, *readings]:
        since = reading.pile.since if reading.pile.is_queue else 0
        visits = [visit for visit in reading.visits if visit.entry.came >= since]
        for cell, times in Counter(visit.position for visit in visits).most_common(1):
            again = [visit.entry for visit in visits if visit.position == cell]
            key = "tries_every_route" if -1 in reading.address else "never_marks"
            states = [e.item[0] if isinstance(reading.pile.holder, dict) else e.item for e in again]
            if not has_twins and (reading in marks or (evidence.world and evidence.world.revisits)):
                key = "comes_back" if again[0].value == again[-1].value else "always_new"
            elif marks:
                key = "marks_too_late" if len(marks[0].visits) > 12 else "marks_unused"
            if times >= MANY_TIMES:
                facts = {"pile": reading.pile.name, "cell": cell, "states": [states[1], states[-1]]}
                yield note(key, evidence.place_of(again[1]), again[1].came, **facts)


def _is_record(reading: Reading) -> bool:
    """Whether it is a record of what was seen: one container, which is only added to."""
    pile = reading.pile
    has_grown = pile.since <= pile.entries[0].came < pile.entries[-1].came
    return has_grown and not pile.is_queue and -1 not in reading.address
