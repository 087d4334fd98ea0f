"""Breadth-first search: visit states in order of their distance from the start."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Generic, TypeVar

from gridlib.limits import MAX_STATES
from gridlib.slips import explaining_slips, not_none

State = TypeVar("State", bound=Hashable)


class SearchLimitError(RuntimeError):
    """The search gave up. This says nothing about whether there is a route."""


@dataclass(frozen=True)
class Search(Generic[State]):
    """What a search found."""

    distances: dict[State, int] = field(repr=False)
    parents: dict[State, State] = field(repr=False)  # a start has no parent
    exhausted: bool  # True when every reachable state was visited
    path: list[State] | None = None  # from the start to the goal, both included

    @property
    def steps(self) -> int | None:
        """The fewest steps to the goal, or None if it was not reached."""
        return None if self.path is None else len(self.path) - 1

    def path_to(self, state: State) -> list[State] | None:
        """A shortest path from the nearest start to `state`, or None if it was not reached."""
        if state not in self.distances:
            return None
        path = [state]
        while path[-1] in self.parents:
            path.append(self.parents[path[-1]])
        return path[::-1]

    def layers(self) -> list[list[State]]:
        """The states found at distance 0, at distance 1, and so on."""
        # The states were found in order of distance, and a dict keeps that order.
        return [list(layer) for _, layer in groupby(self.distances, key=self.distances.get)]


def bfs(
    start: State | list[State],
    neighbors: Callable[[State], Iterable[State]],
    *,
    is_goal: Callable[[State], bool] | None = None,
    max_steps: int | None = None,
    max_states: int = MAX_STATES,
) -> Search[State]:
    """Search outward from `start`, until a goal is reached or nothing new is within `max_steps`.

    A list is never a state, so a list is several starts, all at distance 0.

    >>> bfs(1, lambda n: [n + 1, n * 2], is_goal=lambda n: n == 10).path
    [1, 2, 4, 5, 10]
    """
    if max_steps is not None and max_steps < 0:
        raise ValueError(f"max_steps must be 0 or more, not {max_steps}")
    with explaining_slips(start, neighbors, is_goal):
        distances = dict.fromkeys(start if isinstance(start, list) else [start], 0)
        parents: dict[State, State] = {}
        queue = deque(distances)
        exhausted = True
        while queue:
            state = queue.popleft()
            if is_goal is not None and is_goal(state):
                search = Search(distances, parents, exhausted=False)
                return replace(search, path=search.path_to(state))
            for neighbor in not_none(neighbors(state), state):
                if neighbor in distances:
                    continue
                if max_steps is not None and distances[state] >= max_steps:
                    exhausted = False
                    break
                if len(distances) >= max_states:
                    raise SearchLimitError(
                        f"Gave up after {max_states:,} states. To go on, pass a larger max_states."
                    )
                distances[neighbor] = distances[state] + 1
                parents[neighbor] = state
                queue.append(neighbor)
        return Search(distances, parents, exhausted)
