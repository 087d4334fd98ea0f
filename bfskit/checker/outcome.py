"""What came of calling a function."""

import linecache
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, NamedTuple

from bfskit.checker.values import Value, equal, written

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
        # A comprehension or a lambda goes by the name of the function that it stands in.
        named = code.co_qualname.split(".<locals>.<")[0]
        function = named.split(".")[-1]
        return cls(code.co_filename, line or frame.f_lineno or code.co_firstlineno, function)

    @property
    def source(self) -> str:
        return linecache.getline(self.file, self.line).strip()

    @property
    def indentation(self) -> int:
        line = linecache.getline(self.file, self.line)
        return len(line) - len(line.lstrip())


class CallSite(NamedTuple):
    """A line that was running, and the values of the variables that it names."""

    place: Place
    values: dict[str, str]


class Callee(NamedTuple):
    """A function of the kit's or of a library."""

    module: str
    name: str


@dataclass
class Outcome:
    value: Value = None  # as it was returned
    answer: Value = None  # as it is compared
    error: type[BaseException] | None = None
    stopped: bool = False
    is_dear: bool = False  # stopped by the clock or for its memory, so not worth repeating
    misshapen: bool = False  # the exercise's `tidy` could not take the value
    explanation: str = ""  # of the error or the stop
    stack: list[CallSite] = field(default_factory=list)  # at the error or stop, the innermost last
    changed_argument: int | None = None  # the index of one that it left changed
    printed: str = ""
    work: int = 0
    callees: Counter[Callee] = field(default_factory=Counter)

    @property
    def finished(self) -> bool:
        return not (self.error or self.stopped)

    @property
    def ran_out(self) -> bool:
        """Whether it ran out of work, time, memory or depth of recursion."""
        return self.stopped or self.error is RecursionError

    @property
    def place(self) -> Place | None:
        """Where it raised an exception or was stopped."""
        return self.stack[-1].place if self.stack else None

    @property
    def came_back(self) -> str:
        if self.stopped:
            return f"nothing. {self.explanation}"
        return self.explanation if self.error else written(self.value)

    def is_like(self, other: "Outcome") -> bool:
        """Whether the two ended in the same way, with the same answer."""
        return (
            self.stopped == other.stopped
            and self.error is other.error
            and self.misshapen == other.misshapen
            and equal(self.answer, other.answer)
        )


@dataclass(frozen=True, eq=False)
class Trial:
    """One function on one case."""

    case: Arguments
    right: Outcome  # the reference's
    outcome: Outcome
    passed: bool

    @property
    def expected(self) -> Value:
        return self.right.answer

    @property
    def answer(self) -> Value:
        return self.outcome.answer
