"""The exercises that the lessons set."""

from gridlib.exercises.catalog import (
    count_within,
    crossing_time,
    first_blocker,
    shortest_steps,
    warm_ups,
)
from gridlib.exercises.exercise import Exercise

EXERCISES = {
    exercise.name: exercise
    for exercise in (
        *warm_ups.EXERCISES,
        shortest_steps.EXERCISE,
        first_blocker.EXERCISE,
        count_within.EXERCISE,
        crossing_time.EXERCISE,
    )
}


def find(name: str | Exercise) -> Exercise:
    if isinstance(name, Exercise):
        return name
    if name not in EXERCISES:
        raise ValueError(f"there is no exercise {name!r}; the names are {', '.join(EXERCISES)}")
    return EXERCISES[name]
