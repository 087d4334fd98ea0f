"""Exercises on the valley: where a blizzard is, one trip across, and three."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from bfskit.checker.finding import Note
from bfskit.checker.knowledge import Knowledge, World
from bfskit.checker.outcome import Arguments, Trial
from bfskit.exercises.catalog import building, solutions
from bfskit.exercises.catalog.building import WAYS, WORDS, exercise, grid_of, maps, rule
from bfskit.plots import Scene
from gridlib.grid import Cell
from gridlib.valley import WINDS, Valley


def _valley(rows: list[str]) -> Valley:
    return Valley.parse("\n".join(rows))


def _random_valley(random: Random, calm: int = 3) -> Arguments:
    width, height = random.randint(2, 5), random.randint(2, 4)
    top, bottom = (("#" * random.randint(1, width) + ".").ljust(width + 2, "#") for _ in range(2))
    inside = ["".join(random.choices("<>^v" + "." * calm, k=width)) for _ in range(height)]
    return ([top, *(f"#{row}#" for row in inside), bottom],)


def _random_moment(random: Random) -> Arguments:
    (rows,) = _random_valley(random, 12)
    x, y = random.randint(1, len(rows[0]) - 2), random.randint(1, len(rows) - 2)
    return rows, x, y, random.randrange(30)


def _simplify(rows: list[str]) -> Iterator[Arguments]:
    for y in range(1, len(rows) - 1 if len(rows) > 3 else 0):
        yield (rows[:y] + rows[y + 1 :],)
    for x in range(1, len(rows[0]) - 1):
        if rows[0][x] == rows[-1][x] == "#":
            yield ([row[:x] + row[x + 1 :] for row in rows],)
    for x, y in grid_of(rows).find("<>^v"):
        yield ([*rows[:y], f"{rows[y][:x]}.{rows[y][x + 1 :]}", *rows[y + 1 :]],)


def _upwind(rows: list[str], x: int, y: int, time: int) -> tuple[list[str], list[str]]:
    """Where each arrow would have to begin to be on (x, y), and those of them that did."""
    width, height = len(rows[0]) - 2, len(rows) - 2
    origins = {
        arrow: ((x - 1 - dx * time) % width + 1, (y - 1 - dy * time) % height + 1)
        for arrow, (dx, dy) in WINDS.items()
    }
    real = [f"the {a} that began at {c}" for a, c in origins.items() if rows[c[1]][c[0]] == a]
    return [f"a {arrow} at {cell}" for arrow, cell in origins.items()], real


def _whereabouts(trial: Trial, numbers: object) -> Note:
    possible, real = _upwind(*trial.case)
    facts = {"cell": trial.case[1:3], "time": trial.case[3], "upwind": " or ".join(possible)}
    return WORDS.note("blizzard_missed" if real else "blizzard_imagined", origin=real, **facts)


def _draw_moment(rows: list[str], x: int, y: int, time: int) -> Scene:
    valley = _valley(rows)
    weather, title = valley.blizzards(time), f"Minute {time}"
    return Scene(valley.grid, blizzards=weather, focus=(x, y), focus_label="the cell", title=title)


def _draw(rows: list[str], trips: int = 1) -> Scene:
    valley = _valley(rows)
    crossing, start, goal = valley.cross(trips), valley.entrance, valley.exit
    moves = ", ".join(WAYS[a - x, b - y] for (x, y), (a, b) in pairwise(crossing.path or []))
    text = f"A right route: {moves}." if moves else "There is no route."
    if trips > 1:
        text = f"The minutes at which the trips that have a route end: {[*crossing.arrivals]}."
    weather = Scene(valley.grid, blizzards=valley.blizzards(0), title="Minute 0", text=text)
    return replace(weather, route=crossing.path if trips == 1 else (), start=start, goal=goal)


def _world(rows: list[str]) -> World:
    valley = _valley(rows)

    def flaw(route: Sequence[Cell]) -> str:
        cell, time = route[-1], len(route) - 1
        if (fault := building.flaw_on(valley.grid, cell)) or valley.is_open(cell, time):
            return fault
        return f"at minute {time} holds {_upwind(rows, *cell, time)[1][0]}"

    more = {"route": valley.cross().path or None, "flaw": flaw, "revisits": True}
    return building.grid_world(valley.grid, valley.entrance, valley.exit, **more)


def _is_telling(rows: list[str], trips: int = 1) -> bool:
    minutes = (solutions.crossing_time if trips == 1 else solutions.three_trips)(rows) or 0
    gap = abs(rows[0].index(".") - rows[-1].index(".")) + len(rows) - 1
    return minutes > trips * gap + 2


_RULES = [
    rule(
        "wrapped_clock",
        lambda trial: trial.expected,
        lambda trial: trial.answer == trial.expected % _valley(*trial.case).period,
    ),
    rule("time_without_period", lambda t: t.outcome.stopped, lambda t: t.expected is None),
]
_QUESTIONS: Any = {1: WORDS["clock_starts_late"], "state_grows": WORDS["time_without_period"]}
_INSIDE = [(rows, c) for rows in maps("has_blizzard") for c in grid_of(rows).find(".<>^v")]
HAS_BLIZZARD = exercise(
    "has_blizzard",
    [(r, x, y, t) for t in (0, 1, 2, 7, 23) for r, (x, y) in _INSIDE if 0 < y < len(r) - 1],
    _random_moment,
    size=lambda rows, x, y, time: (len("".join(rows)), time),
    tidy=bool,
    draw=_draw_moment,
    knowledge=Knowledge(witness=_whereabouts, is_warm_up=True),
)
CROSSING_TIME = exercise(
    "crossing_time",
    zip(maps("crossing_time")),
    _random_valley,
    draw=_draw,
    simplify=_simplify,
    telling=_is_telling,
    knowledge=Knowledge(_RULES, _QUESTIONS, world=_world),
)
THREE_TRIPS = exercise(
    "three_trips",
    zip(maps("three_trips")),
    partial(_random_valley, calm=5),
    draw=partial(_draw, trips=3),
    simplify=_simplify,
    telling=partial(_is_telling, trips=3),
)
