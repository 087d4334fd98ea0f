"""The exercises that the lessons set, each after those that it may use as helpers."""

from typing import Any

from bfskit.checker.exercise import Exercise
from bfskit.checker.outcome import Function
from bfskit.exercises.catalog import (
    blizzards,
    cubicles,
    falling_bytes,
    graphs,
    mazes,
    symbols,
    weighted,
)
from gridlib import Memory, Office, Valley

_ALL = [
    *(mazes.NEIGHBORS, cubicles.IS_WALL, blizzards.HAS_BLIZZARD),
    *(mazes.SHORTEST_STEPS, mazes.SHORTEST_ROUTE, graphs.FEWEST_STEPS),
    *(falling_bytes.FIRST_BLOCKER, cubicles.COUNT_WITHIN),
    *(blizzards.CROSSING_TIME, blizzards.THREE_TRIPS, weighted.CHEAPEST_COST),
    *(symbols.KEYS_AND_DOORS, symbols.NEAREST_START, symbols.COUNT_REGIONS, graphs.TWO_COLORS),
]
EXERCISES = {exercise.name: exercise for exercise in _ALL}
WARM_UPS = {exercise.name for exercise in _ALL if exercise.knowledge.is_warm_up}
# For `try_on`: a kind of puzzle, and how one gives the exercise's arguments and the right answer.
WHOLE_INPUTS: dict[str, tuple[type[Any], Function]] = {
    "first_blocker": (Memory, lambda m: ((list(m.cells), m.size), m.blocking_byte())),
    "count_within": (Office, lambda office: ((office.favorite, 50), office.count_within(50))),
    "crossing_time": (Valley, lambda v: ((list(v.rows),), [*v.cross().arrivals, None][0])),
}


def find(name: str | Exercise) -> Exercise:
    if isinstance(name, Exercise):
        return name
    if name not in EXERCISES:
        raise ValueError(f"there is no exercise {name!r}; the names are {', '.join(EXERCISES)}")
    return EXERCISES[name]
