"""What the checker may know of a puzzle beyond its answers."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from bfskit.checker.finding import Note, Words
from bfskit.checker.outcome import Trial

OUTSIDE = "is off the map"
Position = Any  # a cell or a vertex: the part of a state that a picture shows


def fails(trial: Trial) -> bool:
    return not trial.passed


@dataclass(frozen=True)
class Rule:
    """Its note is made only if `holds` is true of every case that the rule `concerns`."""

    note: Note
    concerns: Callable[[Trial], Any]
    holds: Callable[[Trial], Any] = fails


@dataclass(frozen=True)
class World:
    """One case as a search sees it, against which a learner's own search can be read."""

    distances: Mapping[Position, int]  # the right ones, nearest first
    moves: Callable[[Position], Iterable[Position]]  # legal or not
    _: KW_ONLY
    route: Sequence[Position] | None = None  # a right one, if the answer is about one
    flaw: Callable[[Sequence[Position]], str] = lambda route: ""  # of its last cell: "is a wall"
    is_goal: Callable[[Position], bool] = lambda position: False
    cost: Callable[[Position], int] | None = None  # of entering, if not 1
    counts: bool = False  # the answer is how many positions there are
    revisits: bool = False  # a state is more than its position, so a route may come back to one


@dataclass(frozen=True)
class Knowledge:
    """All of it is optional. A teacher's exercise has none, and gets the general findings."""

    rules: Sequence[Rule] = ()  # each sets the cases that it explains aside
    # What to ask if all answers are off by some number, or about a general mistake, by its name.
    questions: Mapping[int | str, Words] = field(default_factory=dict)
    # Proof that one answer is wrong. It is also given the numbers that the function worked out.
    witness: Callable[[Trial, Collection[int]], Note | None] | None = None
    world: Callable[..., World] | None = None  # from a case's arguments
    caution: Callable[[Trial], str] = lambda trial: ""  # about an answer that passed
    may_search: bool = False  # with the kit's searches, although its solution does not
    is_warm_up: bool = False  # so small that nearly any call into the kit would do its work

    def asking(self, key: int | str | None, seen: Note) -> Note:
        """The note, with this exercise's own question if it has one under `key`."""
        own = self.questions.get(key or "", seen.words)
        return replace(seen, words=replace(own, observation=seen.words.observation))
