"""What the checker may know of a puzzle beyond its answers. A teacher's exercise needs none."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from bfskit.checker.finding import Finding
from bfskit.checker.outcome import Arguments, Function, Trial
from bfskit.checker.values import Position

Route = Sequence[Position]
Detector = Callable[..., Finding | None]  # it is given the Evidence of the case shown


@dataclass(frozen=True)
class Trait:
    """A kind of case. It is named if a function fails on that kind, and seldom on others."""

    description: str  # it follows "cases", as in "in which the start is the goal"
    applies: Callable[[Trial], bool]
    question: str
    mistake: str | None = None


@dataclass(frozen=True)
class Pattern:
    """A way in which answers can be wrong. It is named if it fits each case that has an answer."""

    claim: str  # as in "its route is backwards"
    fits: Callable[[Trial], bool]
    question: str
    mistake: str | None = None


@dataclass(frozen=True)
class World:
    """One case as a search sees it, against which a learner's own search can be read."""

    distances: Mapping[Position, int]  # the right ones, nearest first
    moves: Callable[[Position], Iterable[Position]]  # legal or not
    _: KW_ONLY
    route: Route | None = None  # a right one, if the answer is about one
    flaw: Callable[[Route], str] = lambda route: ""  # of its last position, as in "is a wall"
    is_goal: Callable[[Position], bool] = lambda position: False
    cost: Callable[[Position], int] | None = None  # of entering a position, if not 1
    counts: bool = False  # the answer is how many positions there are
    starts_anywhere: bool = False  # a right search may begin at any position
    state: Callable[[Route], Hashable] | None = None  # at a route's end, if more than a position

    @property
    def starts(self) -> list[Position]:
        return [position for position, distance in self.distances.items() if distance == 0]

    @property
    def is_about_distance(self) -> bool:
        return bool(self.route) or self.counts

    def length(self, route: Route) -> int:
        """The route's steps, or its total cost."""
        if self.cost:
            return sum(map(self.cost, route[1:]))
        return len(route) - 1

    def state_after(self, route: Route) -> Hashable:
        return self.state(route) if self.state else route[-1]


@dataclass(frozen=True)
class Growth:
    """Inputs of one kind and of growing size, on which work is counted."""

    cases: Callable[[], Mapping[int, Arguments]]  # by size, the smallest first
    unit: str  # of the size, such as "cells"
    question: str  # for a slow function, if nothing more exact is seen
    yardstick: Function | None = None  # in place of a reference whose work is hard to count


@dataclass(frozen=True, kw_only=True)
class Knowledge:
    traits: Sequence[Trait] = ()
    patterns: Sequence[Pattern] = ()
    world: Callable[..., World] | None = None  # from a case's arguments
    detector: Detector | None = None  # finds a step that goes wrong in a way of this puzzle's own
    witness: Detector | None = None  # shows why one answer is wrong
    caution: Callable[[Trial], str] = lambda trial: ""  # about an answer that passed
    large_cases: Callable[[], Sequence[Arguments]] | None = None  # tried once the others pass
    growth: Growth | None = None
    may_search: bool = False  # with the kit's searches, although its solution does not
    is_warm_up: bool = False  # so small that nearly any call into the kit would do its work
