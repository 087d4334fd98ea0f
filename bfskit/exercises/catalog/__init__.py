"""The exercises that the lessons set."""

from bfskit.checker.exercise import Exercise
from bfskit.exercises.catalog import (
    cheapest_cost,
    count_within,
    crossing_time,
    fewest_steps,
    first_blocker,
    keys_and_doors,
    shortest_route,
    shortest_steps,
    symbol_maps,
    three_trips,
    two_colors,
    warm_ups,
)

_SEARCHES = (shortest_steps, shortest_route, fewest_steps)
_PUZZLES = (first_blocker, count_within, crossing_time, three_trips, cheapest_cost, keys_and_doors)
_ALL: list[Exercise] = [
    *warm_ups.EXERCISES,
    *(module.EXERCISE for module in _SEARCHES + _PUZZLES),
    symbol_maps.NEAREST_START,
    symbol_maps.COUNT_REGIONS,
    two_colors.EXERCISE,
]
EXERCISES = {exercise.name: exercise for exercise in _ALL}
WARM_UPS = {exercise.name for exercise in warm_ups.EXERCISES}


def find(name: str | Exercise) -> Exercise:
    if isinstance(name, Exercise):
        return name
    if name not in EXERCISES:
        raise ValueError(f"there is no exercise {name!r}; the names are {', '.join(EXERCISES)}")
    return EXERCISES[name]
