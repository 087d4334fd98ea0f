"""What the checker may know of a puzzle beyond its answers, and what it finds with that."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from bfskit.checker.running.outcome import Place, Trial

State = Any


@dataclass(frozen=True)
class Finding:
    """Something that was observed or proved about the learner's code."""

    text: str
    place: Place | None = None
    _: KW_ONLY
    mistake: str | None = None
    scenes: Sequence[Any] = field(default=(), repr=False, compare=False)

    @property
    def line(self) -> int | None:
        """The line's number in the learner's cell or file."""
        return self.place.line if self.place else None


def fails(trial: Trial) -> bool:
    return not trial.passed


@dataclass(frozen=True)
class Rule:
    """`text` is said only if `holds` is true of every case that the rule `concerns`."""

    text: str
    concerns: Callable[[Trial], Any]
    holds: Callable[[Trial], Any] = fails
    mistake: str | None = None
    is_at_return: bool = False  # the fault is in the `return` line that these cases end on


@dataclass(frozen=True)
class World:
    """One case as a search sees it, against which a learner's own search can be read."""

    start: State
    distances: Mapping[State, int]  # the right ones, nearest first
    moves: Callable[[State], Iterable[State]]  # legal or not
    _: KW_ONLY
    flaw: Callable[[State], str] = lambda state: ""  # why nobody can be there: "is a wall"
    is_goal: Callable[[State], bool] = lambda state: False
    # draw(numbers, wrong state, title) pictures a search.
    draw: Callable[[Mapping[State, int], State, str], Any] | None = None
    unit: str = "steps"
    period: int = 0  # if not 0, a state is (cell, minute % period)
    counts: bool = False  # the answer is how many states there are
    is_exact: bool = True  # False if the function searches many maps, and this is the empty one


@dataclass(frozen=True)
class Knowledge:
    """All of it is optional. A teacher's exercise has none, and gets the general findings."""

    rules: Sequence[Rule] = ()  # each sets the cases that it explains aside
    needs: Mapping[str, Callable[[Trial], Any]] = field(default_factory=dict)  # kinds of case
    offsets: Mapping[int, tuple[str, str]] = field(default_factory=dict)  # (mistake, question)
    witness: Callable[[Trial], str | None] | None = None  # proof that one answer is wrong
    world: Callable[..., World | None] | None = None  # from a case's arguments
    caution: Callable[[Trial], str | None] | None = None  # about an answer that passed
