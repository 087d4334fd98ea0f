"""Exercises on crossing the valley: one trip, and three."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import pairwise

from bfskit.checker.exercise import Exercise
from bfskit.checker.explaining.stops import repeated_entry
from bfskit.checker.finding import Finding
from bfskit.checker.knowledge import Growth, Knowledge, Pattern, Route, Trait, World
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.outcome import Trial
from bfskit.checker.values import brief, counted, equal, listed
from bfskit.exercises.catalog import building, solutions
from bfskit.exercises.catalog.building import tables
from bfskit.exercises.catalog.mistakes import crossings as mistakes
from bfskit.exercises.catalog.valleys import (
    blizzards_on,
    growing_valleys,
    in_words,
    long_wait,
    many_periods,
    period_of,
    random_valley,
    simpler_valleys,
    valley_of,
)
from bfskit.plots import Scene
from gridlib.grid import adjacent
from gridlib.valley import Valley

MOST_MOVES_LISTED = 40


IF_SLOW = "Is what it has seen in a set, and is a blizzard looked up with no loop over the map?"


TRIP_RESULTS = (int, type(None))


def crossing_time() -> Exercise:
    table = tables()["crossing_time"]
    return Exercise(
        "crossing_time",
        solutions.crossing_time,
        table.cases([(rows,) for rows in table.rows], random_valley),
        hints=table.hints,
        mistakes=mistakes.of_crossing_time(),
        draw=_draw,
        simplify=simpler_valleys,
        random_case=random_valley,
        telling=_is_delayed,
        knowledge=Knowledge(
            traits=CROSSING_TRAITS,
            patterns=CROSSING_PATTERNS,
            world=_world,
            detector=_waits_for_ever,
            large_cases=lambda: [long_wait(331), many_periods()],
            growth=Growth(growing_valleys, "cells", IF_SLOW),
        ),
    )


def three_trips() -> Exercise:
    table = tables()["three_trips"]
    calmer_valley = partial(random_valley, calm=5)
    return Exercise(
        "three_trips",
        solutions.three_trips,
        table.cases([(rows,) for rows in table.rows], calmer_valley),
        hints=table.hints,
        mistakes=mistakes.of_three_trips(),
        draw=partial(_draw, trips=3),
        simplify=simpler_valleys,
        random_case=calmer_valley,
        telling=partial(_is_delayed, trips=3),
        knowledge=Knowledge(
            traits=[NO_WAY_BACK, GATES_ELSEWHERE, LONG_TRIP],
            detector=_waits_for_ever,
            witness=_timetable,
            large_cases=lambda: [long_wait(211), many_periods()],
            growth=Growth(partial(growing_valleys, (2, 3, 5)), "cells", IF_SLOW),
        ),
    )


def _is_delayed(rows: list[str], trips: int = 1) -> bool:
    """Whether the blizzards cost the walker more than two minutes."""
    minutes = solutions.crossing_time(rows) if trips == 1 else solutions.three_trips(rows)
    in_calm = abs(rows[0].index(".") - rows[-1].index(".")) + len(rows) - 1
    return minutes is not None and minutes > trips * in_calm + 2


def _draw(rows: list[str], trips: int = 1) -> Scene:
    valley = valley_of(rows)
    route = valley.cross().path if trips == 1 else None
    moves = [building.WAYS[a - x, b - y] for (x, y), (a, b) in pairwise(route or [])]
    if trips > 1:
        text = _arrivals_in_words(valley)
    elif len(moves) > MOST_MOVES_LISTED:
        text = (
            f"A right route takes {len(moves)} minutes, of which {moves.count('wait')} are waits."
        )
    else:
        text = f"A right route: {', '.join(moves)}." if moves else "There is no route."
    return Scene(
        valley.grid,
        blizzards=valley.blizzards(0),
        route=route,
        start=valley.entrance,
        goal=valley.exit,
        title="Minute 0",
        text=text,
    )


def _arrivals_in_words(valley: Valley) -> str:
    arrivals = valley.cross(3).arrivals
    if len(arrivals) == 3:
        return f"The three trips end at minutes {listed(arrivals)}."
    if arrivals:
        return f"The first trip ends at minute {arrivals[0]}, but there is no way back."
    return "The first trip has no route."


def _world(rows: list[str]) -> World:
    valley = valley_of(rows)
    grid = valley.grid

    def flaw(route: Route) -> str:
        x, y = route[-1]
        time = len(route) - 1
        if not grid.is_open((x, y)) or valley.is_open((x, y), time):
            return building.flaw_on(grid, (x, y))
        return f"at minute {time} holds {in_words(blizzards_on(rows, x, y, time))}"

    return replace(
        building.grid_world(grid, valley.entrance, valley.exit),
        moves=lambda cell: [*adjacent(cell), cell],
        route=valley.cross().path or None,
        flaw=flaw,
        state=lambda route: (route[-1], len(route)),
    )


def _waits_for_ever(evidence: Evidence) -> Finding | None:
    attempt = evidence.attempt
    stopped = [trial for trial in attempt.trials if trial.outcome.stopped]
    routeless = [trial for trial in stopped if trial.expected is None]
    shown = evidence.trial
    if not shown.outcome.stopped or shown.expected is not None:
        return None
    if any(trial.expected is not None and not _has_gates_elsewhere(trial) for trial in stopped):
        return None
    repeats = repeated_entry(evidence)
    if repeats and repeats.mistake == "marks_too_late":
        return None  # it would not end even if its clock did repeat
    return Finding(
        f"It had to be stopped on {counted(len(routeless), 'case')} in which a trip has no "
        "route. There the walker can wait in the gate for ever.",
        "The blizzards repeat after a period. Does what you mark as seen repeat with them, so "
        "that the search can run out of new states and end?",
        mistake="time_without_period",
    )


def _timetable(evidence: Evidence) -> Finding:
    """The right arrivals, beside what the function's own calls for a trip handed back."""
    trial = evidence.trial
    calls = [call for call in evidence.recording.calls if call.depth == 1 and call.has_returned]
    counts = Counter(call.code for call in calls)
    searches = [call for call in calls if call.code.co_name != "__init__"]
    trips = [
        call for call in searches if counts[call.code] <= 3 and type(call.result) in TRIP_RESULTS
    ]
    observation = (
        f"It returns {brief(trial.outcome.value)}. {_arrivals_in_words(valley_of(trial.case[0]))}"
    )
    told = []
    for call in trips[-3:]:
        given = [brief(value) if type(value) in (int, tuple) else "…" for value in call.arguments]
        told.append(f"`{call.code.co_name}({', '.join(given)})` gives {call.result}")
    if told:
        observation += f" In yours, {listed(told)}."
    if trial.answer is None:
        question = (
            "Which trip is the first to find no route? Does each begin with nothing marked as "
            "seen, and is anything else left over from the trip before?"
        )
    else:
        question = (
            "Which trip is the first to end at another minute? Does each set out at the very "
            "minute at which the last one ended, and is that minute counted only once?"
        )
    return Finding(observation, question)


def _is_wrapped_clock(trial: Trial) -> bool:
    return equal(trial.answer, trial.expected % period_of(*trial.case))


def _has_a_long_trip(trial: Trial, trips: int = 3) -> bool:
    (rows,) = trial.case
    arrivals = valley_of(rows).cross(trips).arrivals
    lengths = [end - start for start, end in pairwise([0, *arrivals])]
    return trial.expected is not None and max(lengths) > period_of(rows)


def _has_gates_elsewhere(trial: Trial) -> bool:
    (rows,) = trial.case
    return bool(rows[0][1] != "." or rows[-1][-2] != ".")


GATES_ELSEWHERE = Trait(
    "whose gates are not both in the corners",
    _has_gates_elsewhere,
    "Is each gate found from its own row?",
)


NO_WAY_BACK = Trait(
    "with a way there but none back",
    lambda trial: trial.expected is None and solutions.crossing_time(*trial.case) is not None,
    "Any of the three trips may have no route. Is each tested for None?",
    "no_way_back",
)


LONG_TRIP = Trait(
    "in which a trip takes longer than the blizzards take to repeat",
    _has_a_long_trip,
    "The walker may be somewhere new although the weather is not. What ends your search, and what "
    "does it mark as seen?",
)
CROSSING_TRAITS = [GATES_ELSEWHERE, replace(LONG_TRIP, applies=partial(_has_a_long_trip, trips=1))]
CROSSING_PATTERNS = [
    replace(
        building.COUNTS_CELLS,
        question="At which minute does the clock start, and stop? The map is minute 0.",
    ),
    Pattern(
        "it returns the minutes modulo the period",
        _is_wrapped_clock,
        "The time may wrap in what you mark as seen. Where is the true count of minutes kept?",
        "wrapped_clock",
    ),
]
