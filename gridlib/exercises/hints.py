"""Help in small doses."""

import inspect

from gridlib.errors import whole_number
from gridlib.exercises.catalog import find
from gridlib.exercises.exercise import Exercise


def hint(name: str | Exercise, number: int = 1) -> None:
    """Print one hint. The number after the last hint prints a solution."""
    exercise = find(name)
    count = len(exercise.hints)
    if whole_number(number, "hint's number", 1, count + 1) > count:
        print(f"One solution:\n\n{inspect.getsource(exercise.reference)}")
        return
    following = "the next hint" if number < count else "a solution"
    print(f"Hint {number} of {count}: {exercise.hints[number - 1]}")
    print(f"Call hint again with {number + 1} as its second argument for {following}.")
