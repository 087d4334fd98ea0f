"""Deal the cases of a course's seed. They must stay the same for as long as a course runs."""

from collections.abc import Sequence
from heapq import merge
from random import Random

from bfskit.checker.exercise import Exercise
from bfskit.checker.outcome import Arguments
from bfskit.checker.values import written

UNSEEN = 15  # of each kind: those that need a search, and those that do not
MOST_DRAWS = 3000


def deal(exercise: Exercise, seed: int | str) -> list[Arguments]:
    """New random cases, the smallest first."""
    if exercise.random_case is None:
        return []
    random = Random(f"{seed}/{exercise.name}")
    known = set(map(written, exercise.cases))
    hard: list[Arguments] = []
    easy: list[Arguments] = []
    for _ in range(MOST_DRAWS):
        case = exercise.random_case(random)
        if written(case) not in known:
            known.add(written(case))
            kind = hard if needs_search(exercise, case) else easy
            kind.append(case)
        if len(hard) == UNSEEN:
            break
    return sorted([*hard, *easy[:UNSEEN]], key=_size)


def with_unseen(exercise: Exercise, unseen: Sequence[Arguments]) -> list[Arguments]:
    """The exercise's own cases, with the unseen ones among them by size."""
    return list(merge(exercise.cases, unseen, key=_size))


def needs_search(exercise: Exercise, case: Arguments) -> bool:
    return exercise.telling is None or bool(exercise.telling(*case))


def _size(case: Arguments) -> int:
    return len(written(case, 10**6))
