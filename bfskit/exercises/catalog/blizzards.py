"""Exercises on the valley: where a blizzard is, one trip across, and three."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import lcm
from random import Random

from bfskit.checker.exercise import Exercise
from bfskit.checker.finding import Finding
from bfskit.checker.knowledge import Growth, Knowledge, Pattern, Route, Trait, World
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.outcome import Arguments, Trial
from bfskit.checker.values import brief, counted, equal, listed
from bfskit.exercises.catalog import building, solutions
from bfskit.exercises.catalog.building import cells_with, tables
from bfskit.exercises.catalog.mistakes import crossings, weather
from bfskit.plots import Scene
from gridlib.grid import Cell, adjacent
from gridlib.valley import WINDS, Valley

MOMENTS = (0, 1, 2, 7, 23)
GROWING_HEIGHTS = (2, 3, 4, 6)
MOST_MOVES_LISTED = 40
IF_SLOW = "Is what it has seen in a set, and is a blizzard looked up with no loop over the map?"


def has_blizzard() -> Exercise:
    table = tables()["has_blizzard"]
    built = [
        (rows, x, y, time) for time in MOMENTS for rows in table.rows for x, y in _interior(rows)
    ]
    return Exercise(
        "has_blizzard",
        solutions.has_blizzard,
        table.cases(built, _random_moment, lambda rows, x, y, time: (len("".join(rows)), time)),
        hints=table.hints,
        mistakes=weather.of_has_blizzard(),
        draw=_draw_moment,
        tidy=bool,
        random_case=_random_moment,
        knowledge=Knowledge(
            traits=WEATHER_TRAITS, witness=_whereabouts, large_cases=_late_moments, is_warm_up=True
        ),
    )


def crossing_time() -> Exercise:
    table = tables()["crossing_time"]
    return Exercise(
        "crossing_time",
        solutions.crossing_time,
        table.cases([(rows,) for rows in table.rows], _random_valley),
        hints=table.hints,
        mistakes=crossings.of_crossing_time(),
        draw=_draw,
        simplify=_simplify,
        random_case=_random_valley,
        telling=_is_delayed,
        knowledge=Knowledge(
            traits=CROSSING_TRAITS,
            patterns=CROSSING_PATTERNS,
            world=_world,
            detector=_waits_for_ever,
            large_cases=lambda: [_long_wait(331)],
            growth=Growth(_growing_valleys, "cells", IF_SLOW),
        ),
    )


def three_trips() -> Exercise:
    table = tables()["three_trips"]
    random_valley = partial(_random_valley, calm=5)
    return Exercise(
        "three_trips",
        solutions.three_trips,
        table.cases([(rows,) for rows in table.rows], random_valley),
        hints=table.hints,
        mistakes=crossings.of_three_trips(),
        draw=partial(_draw, trips=3),
        simplify=_simplify,
        random_case=random_valley,
        telling=partial(_is_delayed, trips=3),
        knowledge=Knowledge(
            traits=[NO_WAY_BACK, GATES_ELSEWHERE],
            detector=_waits_for_ever,
            witness=_timetable,
            large_cases=lambda: [_long_wait(211)],
            growth=Growth(partial(_growing_valleys, (2, 3, 5)), "cells", IF_SLOW),
        ),
    )


# Cases


def _valley(rows: list[str]) -> Valley:
    return Valley.parse("\n".join(rows))


def _interior(rows: list[str]) -> list[Cell]:
    return [(x, y) for x, y in cells_with(rows, ".<>^v") if 0 < y < len(rows) - 1]


def _period(rows: list[str]) -> int:
    return lcm(len(rows[0]) - 2, len(rows) - 2)


def _wall(width: int, gate: int) -> str:
    return ("#" * gate + ".").ljust(width + 2, "#")


def _stormy_rows(random: Random, width: int, height: int, calm: int) -> list[str]:
    """Of each 4 + `calm` cells, about four hold a blizzard."""
    rows = ["".join(random.choices("<>^v" + "." * calm, k=width)) for _ in range(height)]
    return [f"#{row}#" for row in rows]


def _random_valley(random: Random, calm: int = 3) -> Arguments:
    width = random.randint(2, 5)
    height = random.randint(2, 4)
    top = _wall(width, random.randint(1, width))
    bottom = _wall(width, random.randint(1, width))
    return ([top, *_stormy_rows(random, width, height, calm), bottom],)


def _random_moment(random: Random) -> Arguments:
    (rows,) = _random_valley(random, calm=12)
    x = random.randint(1, len(rows[0]) - 2)
    y = random.randint(1, len(rows) - 2)
    return rows, x, y, random.randrange(30)


def _corner_to_corner(width: int, height: int) -> list[str]:
    inside = _stormy_rows(Random(width), width, height, calm=6)
    return [_wall(width, 1), *inside, _wall(width, width)]


def _late_moments() -> list[Arguments]:
    rows = _corner_to_corner(13, 5)
    return [(rows, x, x // 3 + 1, 300 + 7 * x) for x in range(1, 14)]


def _long_wait(width: int) -> Arguments:
    """One row of blizzards, whose one gap has to go all the way round."""
    return ([_wall(width, 1), "#" + "<" * (width - 1) + ".#", _wall(width, 1)],)


def _growing_valleys(heights: tuple[int, ...] = GROWING_HEIGHTS) -> dict[int, Arguments]:
    return {2 * height**2: (_corner_to_corner(2 * height, height),) for height in heights}


def _simplify(rows: list[str]) -> Iterator[Arguments]:
    """The valley without one row, one column or one blizzard."""
    if len(rows) > 3:
        for y in range(1, len(rows) - 1):
            yield (rows[:y] + rows[y + 1 :],)
    for x in range(1, len(rows[0]) - 1):
        if rows[0][x] == rows[-1][x] == "#":
            yield ([row[:x] + row[x + 1 :] for row in rows],)
    for x, y in cells_with(rows, "<>^v"):
        calmer = f"{rows[y][:x]}.{rows[y][x + 1 :]}"
        yield ([*rows[:y], calmer, *rows[y + 1 :]],)


def _is_delayed(rows: list[str], trips: int = 1) -> bool:
    """Whether the blizzards cost the walker more than two minutes."""
    minutes = solutions.crossing_time(rows) if trips == 1 else solutions.three_trips(rows)
    in_calm = abs(rows[0].index(".") - rows[-1].index(".")) + len(rows) - 1
    return minutes is not None and minutes > trips * in_calm + 2


# Pictures


def _draw_moment(rows: list[str], x: int, y: int, time: int) -> Scene:
    valley = _valley(rows)
    return Scene(
        valley.grid,
        blizzards=valley.blizzards(time),
        focus=(x, y),
        focus_label="the cell",
        title=f"Minute {time}",
    )


def _draw(rows: list[str], trips: int = 1) -> Scene:
    valley = _valley(rows)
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


# What is wrong with an answer


def _origins(rows: list[str], x: int, y: int, time: int) -> dict[str, Cell]:
    """Where each arrow would have to begin, to be on (x, y) at that minute."""
    width = len(rows[0]) - 2
    height = len(rows) - 2
    return {
        arrow: ((x - 1 - dx * time) % width + 1, (y - 1 - dy * time) % height + 1)
        for arrow, (dx, dy) in WINDS.items()
    }


def _blizzards_on(rows: list[str], x: int, y: int, time: int) -> dict[str, Cell]:
    """The arrows that are on (x, y) at that minute, and where they began."""
    origins = _origins(rows, x, y, time)
    return {arrow: (a, b) for arrow, (a, b) in origins.items() if rows[b][a] == arrow}


def _in_words(blizzards: dict[str, Cell]) -> str:
    return listed(f"the {arrow} that began at {cell}" for arrow, cell in blizzards.items())


def _whereabouts(evidence: Evidence) -> Finding:
    rows, x, y, time = evidence.trial.case
    blizzards = _blizzards_on(rows, x, y, time)
    if blizzards:
        return Finding(
            f"At minute {time}, {x, y} holds {_in_words(blizzards)}, and it misses that.",
            "For that arrow, where does your code look, or to where does it move it?",
        )
    origins = _origins(rows, x, y, time)
    possible = " or ".join(f"a {arrow} at {cell}" for arrow, cell in origins.items())
    return Finding(
        f"To be on {x, y} at minute {time}, a blizzard must have begun as {possible}. The map has "
        "none of these.",
        "Which cells does your code look at, and for which arrow in each?",
    )


def _world(rows: list[str]) -> World:
    valley = _valley(rows)
    grid = valley.grid

    def flaw(route: Route) -> str:
        x, y = route[-1]
        time = len(route) - 1
        if not grid.is_open((x, y)) or valley.is_open((x, y), time):
            return building.flaw_on(grid, (x, y))
        return f"at minute {time} holds {_in_words(_blizzards_on(rows, x, y, time))}"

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
    if not evidence.trial.outcome.stopped or any(trial.expected is not None for trial in stopped):
        return None
    return Finding(
        f"It had to be stopped on {counted(len(stopped), 'case')}, and only where a trip has no "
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
    trips = [call for call in calls if counts[call.code] <= 3 and type(call.result) in TRIP_RESULTS]
    observation = (
        f"It returns {brief(trial.outcome.value)}. {_arrivals_in_words(_valley(trial.case[0]))}"
    )
    told = []
    for call in trips[-3:]:
        given = [brief(value) if type(value) in (int, tuple) else "…" for value in call.arguments]
        told.append(f"`{call.code.co_name}({', '.join(given)})` gives {call.result}")
    if told:
        observation += f" In yours, {listed(told)}."
    return Finding(
        observation,
        "Which trip is the first to differ? Does it set out from the right gate, at the minute at "
        "which the last one ended, and with nothing marked as seen?",
    )


def _has_gone_round(trial: Trial, times: int) -> bool:
    """Whether a blizzard has had the time to wrap round that often."""
    rows, _, _, time = trial.case
    return bool(time > (times - 1) * (min(len(rows[0]), len(rows)) - 2))


def _has_met_another(trial: Trial) -> bool:
    """Whether a blizzard that is on the cell has shared a cell on its way there."""
    rows, x, y, time = trial.case
    for arrow in _blizzards_on(rows, x, y, time):
        way = [_origins(rows, x, y, time - minute)[arrow] for minute in range(time + 1)]
        if any(len(_blizzards_on(rows, *cell, minute)) > 1 for minute, cell in enumerate(way)):
            return True
    return False


def _is_wrapped_clock(trial: Trial) -> bool:
    return equal(trial.answer, trial.expected % _period(*trial.case))


def _has_gates_elsewhere(trial: Trial) -> bool:
    (rows,) = trial.case
    return bool(rows[0][1] != "." or rows[-1][-2] != ".")


TRIP_RESULTS = (int, type(None))
WEATHER_TRAITS = [
    Trait(
        "in which the blizzard has shared a cell with another on its way",
        _has_met_another,
        "Blizzards pass through each other. Can your code keep two on one cell?",
    ),
    Trait(
        "in which a blizzard has had time to wrap round more than once",
        partial(_has_gone_round, times=2),
        "Does a blizzard come back in at the far side every time that it reaches a wall?",
    ),
    Trait(
        "after minute 0",
        partial(_has_gone_round, times=1),
        "How far has a blizzard moved by then, and where does it come back in?",
    ),
]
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
CROSSING_TRAITS = [
    GATES_ELSEWHERE,
    Trait(
        "whose crossing takes longer than the blizzards take to repeat",
        lambda trial: (trial.expected or 0) > _period(*trial.case),
        "The walker may be somewhere new although the weather is not. What ends your search, "
        "and what does it mark as seen?",
    ),
]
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
