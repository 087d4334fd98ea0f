"""A learner's search beside the right one, on one case."""

from functools import cached_property
from math import inf

from bfskit.checker.knowledge import Route, World
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.observing.trails import Visit
from bfskit.checker.values import is_pair


class Study:
    def __init__(self, evidence: Evidence, world: World) -> None:
        self.evidence = evidence
        self.world = world
        self.trail = evidence.trails[0]
        self._legality: dict[Visit, bool] = {}

    @property
    def is_whole(self) -> bool:
        is_cut_short = any(history.is_cut_short for history in self.trail.histories)
        return self.evidence.is_whole and not is_cut_short

    @property
    def is_too_good(self) -> bool:
        """Whether the answer is shorter, or counts more cells, than is possible."""
        return self._excess < 0

    @property
    def is_too_poor(self) -> bool:
        return self._excess > 0 and self.world.is_about_distance

    @cached_property
    def arrival(self) -> Visit | None:
        """The visit to the goal on which the search ended, or else its best."""
        last = self.last_taken
        has_answer = self.evidence.trial.answer is not None
        if last and has_answer and self.world.is_goal(last.position):
            return last
        arrivals = [visit for visit in self.trail.visits if self.world.is_goal(visit.position)]
        return min(arrivals, key=lambda visit: len(visit.route), default=None)

    @property
    def last_taken(self) -> Visit | None:
        """The visit that the search had in hand when it returned."""
        taken = self.trail.taken
        return taken[-1] if taken and self.is_whole else None

    @cached_property
    def shortest_arrival(self) -> Route | None:
        """The search's route to the goal, if that is as good as the right one."""
        right = self.world.route
        if not (right and self.trail.has_parents):
            return None
        if self.arrival and self.is_legal(self.arrival):
            route = self.arrival.route
        elif self._stops_beside_the_goal() and self.last_taken:
            route = [*self.last_taken.route, right[-1]]
        else:
            return None
        return route if self.world.length(route) == self.world.length(right) else None

    @property
    def is_misread(self) -> bool:
        """Whether most of its steps are no moves. Then its entries are not what they seem."""
        steps = [(visit.parent, visit) for visit in self.trail.visits if visit.parent]
        moves = [child.position in self.world.moves(parent.position) for parent, child in steps]
        return sum(moves) < len(steps) / 2

    def _stops_beside_the_goal(self) -> bool:
        """The goal may be tested as it is found, and never stored."""
        last = self.last_taken
        if self.arrival or last is None or not (self.is_too_poor and self.is_legal(last)):
            return False
        is_beside = any(map(self.world.is_goal, self.world.moves(last.position)))
        return is_beside and self.evidence.trial.answer is not None

    def is_legal(self, visit: Visit) -> bool:
        """Whether each step of its route is one that the puzzle allows."""
        if not self._legality:
            for other in self.trail.visits:  # a parent comes before its children
                self._legality[other] = self._is_legal_step(other)
        return self._legality[visit]

    def _is_legal_step(self, visit: Visit) -> bool:
        if visit.parent is None:
            return not self.world.flaw(visit.route)
        if not self._legality.get(visit.parent):
            return False
        is_move = visit.position in self.world.moves(visit.parent.position)
        return is_move and not self.world.flaw(visit.route)

    @cached_property
    def _excess(self) -> float:
        """How much worse the answer is than the right one, or 0 if that cannot be said."""
        trial = self.evidence.trial
        own = _size(trial.answer)
        right = _size(trial.expected)
        if not trial.outcome.finished or own is None or right is None or own == right:
            return 0
        if self.world.counts:
            return right - own
        return own - right if self.world.route or right == inf else 0


def _size(answer: object) -> float | None:
    """An answer as a number of steps, or None if it is no such thing."""
    if answer is None:
        return inf
    if isinstance(answer, tuple) and answer and not is_pair(answer):
        return len(answer) - 1
    return answer if type(answer) is int else None
