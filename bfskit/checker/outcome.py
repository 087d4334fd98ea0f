"""What came of calling a function, and how values are compared and written."""

import linecache
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np

Arguments = tuple[Any, ...]
Function = Callable[..., Any]


@dataclass(frozen=True)
class Place:
    """A line of the learner's cell or file."""

    file: str
    line: int
    function: str = field(compare=False)

    @classmethod
    def of(cls, frame: FrameType, line: int | None = None) -> "Place":
        code = frame.f_code
        outermost = code.co_qualname.split(".<locals>.<")[0].split(".")[-1]
        return cls(code.co_filename, line or frame.f_lineno or code.co_firstlineno, outermost)

    @property
    def source(self) -> str:
        return linecache.getline(self.file, self.line).strip()


@dataclass
class Outcome:
    value: Any = None  # as it was returned
    answer: Any = None  # as it is compared
    error: type[BaseException] | None = None
    stopped: bool = False
    is_dear: bool = False  # stopped by the clock or for its memory, so not worth repeating
    misshapen: bool = False  # the exercise's `tidy` could not take the value
    explanation: str = ""  # of the error or the stop
    # The calls under way at the end, the innermost last, each with its line's variables.
    stack: list[tuple[Place, dict[str, str]]] = field(default_factory=list)
    printed: str = ""
    work: int = 0
    kit_calls: Counter[tuple[str, str]] = field(default_factory=Counter)  # by module and name

    @property
    def finished(self) -> bool:
        return not (self.error or self.stopped)

    @property
    def place(self) -> Place | None:
        """Where it returned, raised or was stopped."""
        return self.stack[-1][0] if self.stack else None

    @property
    def came_back(self) -> str:
        if self.finished:
            return written(self.value)
        return "nothing. " * self.stopped + self.explanation


@dataclass(frozen=True)
class Trial:
    """One function on one case."""

    case: Arguments
    right: Outcome  # the reference's
    outcome: Outcome
    passed: bool

    @property
    def expected(self) -> Any:
        return self.right.answer

    @property
    def answer(self) -> Any:
        return self.outcome.answer


def plain(value: Any) -> Any:
    """numpy's values as Python's and lists as tuples, since style must not fail an answer."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    return tuple(map(plain, value)) if isinstance(value, list | tuple) else value


def equal(first: Any, second: Any) -> bool:
    if isinstance(first, bool) != isinstance(second, bool):  # False is not 0 steps
        return False
    try:
        return bool(first == second)
    except Exception:  # an answer can be any object, with any idea of ==
        return False


def same(first: Outcome, second: Outcome) -> bool:
    ends = [(each.stopped, each.error, each.misshapen) for each in (first, second)]
    return ends[0] == ends[1] and equal(first.answer, second.answer)


def written(value: Any, most: int = 600) -> str:
    """A `repr` that is the same on every run: sets are in order, and no address shows."""
    try:
        if type(value) is set and value:
            text = f"{{{', '.join(sorted(map(repr, value)))}}}"
        else:
            text = re.sub(r" at 0x[0-9a-fA-F]+|__main__\.|\b\w+\.<locals>\.", "", repr(value))
    except Exception:  # a learner's own __repr__, or a number of a million digits
        text = f"<{type(value).__name__}>"
    return shortened(text, most)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2]} … {text[-most // 2 :]}"
