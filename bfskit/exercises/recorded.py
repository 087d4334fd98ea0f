"""A teacher's exercise as students get it: the cases and their answers, with no reference.

`gridlib course` writes such an exercise to a file. Hand-outs keep those files, and the files name
what this module defines, so its names and arguments must stay.
"""

import inspect
import pickle
from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path
from types import CodeType, FunctionType

import numpy as np

from bfskit.exercises import Exercise, Mistake, ReferenceFootprint

Case = tuple[object, ...]


class AnswerTable:
    """Stands in for one of the teacher's functions, on the cases that were recorded."""

    def __init__(
        self, name: str, signature: inspect.Signature, answers: Sequence[tuple[Case, object]]
    ) -> None:
        self.__name__ = name
        self.__signature__ = signature
        self.answers = answers

    def __call__(self, *case: object) -> object:
        return self.look_up(case)

    def look_up(self, case: Case) -> object:
        for known_case, answer in self.answers:
            if _is_same(known_case, case):
                return deepcopy(answer)
        raise LookupError(f"{self.__name__} knows only the answers to the exercise's own cases")


def _is_same(known: object, other: object) -> bool:
    """Whether `other` is a copy of `known`. Not every class has an `==` that says so."""
    if type(known) is not type(other):
        return False
    if isinstance(known, np.ndarray) and isinstance(other, np.ndarray):
        return np.array_equal(known, other)
    if isinstance(known, dict) and isinstance(other, dict):
        return _is_same(list(known.items()), list(other.items()))
    if isinstance(known, list | tuple) and isinstance(other, list | tuple):
        return len(known) == len(other) and all(map(_is_same, known, other))
    has_no_equality = type(known).__eq__ is object.__eq__
    if has_no_equality and hasattr(known, "__dict__") and not isinstance(known, FunctionType):
        return _is_same(known.__dict__, other.__dict__)
    return known == other


def load_exercise(path: str) -> Exercise:
    """Read an exercise that came with a hand-out. Like a notebook, the file can hold code."""
    try:
        content = Path(path).read_bytes()
    except FileNotFoundError:
        advice = "Keep this notebook in the folder that it came in."
        raise FileNotFoundError(f"{path} is missing. {advice}") from None
    exercise: Exercise = pickle.loads(content)[0]  # only grading's copy has unseen cases after it
    return exercise


# The rest is called while a file is read, so that the file names nothing inside the checker.
# An exercise or a function is made first and filled in later, since it may refer to itself.


def blank_exercise() -> Exercise:
    return object.__new__(Exercise)


def fill_exercise(exercise: Exercise, arguments: dict[str, object]) -> None:
    Exercise.__init__(exercise, **arguments)  # type: ignore[arg-type]


def blank_function(source: str) -> FunctionType:
    """Make a function of its source, which suits every version of Python, as bytecode does not."""
    module = compile(source, "<the teacher's exercise>", "exec")
    codes = [constant for constant in module.co_consts if isinstance(constant, CodeType)]
    return FunctionType(codes[-1], {"__name__": "__main__"})


def fill_function(
    function: FunctionType,
    state: tuple[dict[str, object], tuple[object, ...] | None, dict[str, object] | None],
) -> None:
    names, function.__defaults__, function.__kwdefaults__ = state
    function.__globals__.update(names)


def mistake(name: str, advice: str, attempts: Sequence[Callable[..., object]]) -> Mistake:
    return Mistake(name, advice, attempts)


def footprint(work: int, calls: frozenset[str]) -> ReferenceFootprint:
    return ReferenceFootprint(work, calls)


def itself(thing: object) -> object:
    return thing
