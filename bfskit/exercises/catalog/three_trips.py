"""Exercise: across the valley, back, and across again."""

from collections.abc import Iterator
from math import lcm
from random import Random
from typing import Any

from bfskit.checker.exercise import Exercise
from bfskit.exercises.catalog.solutions import has_blizzard
from bfskit.plots import Scene
from gridlib import Valley, bfs

MAPS = ["#.# #.# #.#", "#.# #># #.#", "#.## #.<# ##.#", "##.# #..# #.##", "#.### #.<.# ###.#"]
MAPS += ["#.#### #>>..# #<v<.# #>^^.# ####.#"]  # there is a way there, but none back


def three_trips(rows: list[str]) -> int | None:
    width, height = len(rows[0]) - 2, len(rows) - 2
    period = lcm(width, height)
    gates = [(rows[0].index("."), 0), (rows[-1].index("."), height + 1)]

    def onward(state: Any) -> Iterator[Any]:
        (x, y), time = state
        for a, b in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1), (x, y)]:
            is_inside = 1 <= a <= width and 1 <= b <= height
            if (a, b) in gates or (is_inside and not has_blizzard(rows, a, b, time + 1)):
                yield (a, b), (time + 1) % period

    def trip(start: Any, goal: Any, time: int) -> int | None:
        return bfs((start, time % period), onward, is_goal=lambda state: state[0] == goal).steps

    clock = 0
    for start, goal in [gates, gates[::-1], gates]:  # there, back, and there again
        minutes = trip(start, goal, clock)
        if minutes is None:
            return None
        clock += minutes
    return clock


def _random_case(rng: Random) -> tuple[list[str]]:
    width, height = rng.randint(3, 6), rng.randint(2, 4)
    top, bottom = (("#" * rng.randint(1, width) + ".").ljust(width + 2, "#") for _ in range(2))
    inside = ["".join(rng.choices("<>^v.....", k=width)) for _ in range(height)]
    return ([top, *(f"#{row}#" for row in inside), bottom],)


def _draw(rows: list[str]) -> Scene:
    valley = Valley.parse("\n".join(rows))
    ends = ", ".join(map(str, valley.cross(3).arrivals)) or "none"
    text = f"This is minute 0. The minutes at which the trips that have a route end: {ends}."
    start, goal = valley.entrance, valley.exit
    return Scene(valley.grid, blizzards=valley.blizzards(0), start=start, goal=goal, text=text)


_CASES = [(text.split(),) for text in MAPS] + [_random_case(Random(seed)) for seed in range(40)]
EXERCISE = Exercise(
    "three_trips",
    three_trips,
    sorted(_CASES, key=lambda case: len("".join(case[0]))),
    draw=_draw,
    random_case=_random_case,
    hints=[
        "Turn your crossing_time into a helper for one trip, which is told the gate to start from, "
        "the gate to reach, and the minute at which it sets out.",
        "The blizzards never pause, so each trip sets out at the minute at which the last one "
        "ended. Each trip is a new search, with nothing marked as seen.",
        "A trip's first state is (gate, clock % period). Add the trip's steps to the clock. The "
        "way back may have no route even if the way there has one: return None then too.",
    ],
)
