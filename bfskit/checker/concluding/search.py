"""Find where a learner's search first parts from the right one.

A right search may queue walls and drop them later, count from 1, or take its entries in another
order. So an oddity is told only if it leads toward the wrong answer that came back.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import Any

from bfskit.checker.finding import Note, note
from bfskit.checker.knowledge import OUTSIDE, Position, World
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.observing.probes import LOOPS, Sighting
from bfskit.checker.observing.reading import Visit, is_pair
from bfskit.checker.observing.recording import frozen
from bfskit.checker.running.origin import is_kits


class SearchStudy:
    def __init__(self, evidence: Evidence, world: World) -> None:
        self.evidence, self.world, self.readings = evidence, world, evidence.readings
        self.main = main = self.readings[0]
        self.found, self.right = _size(evidence.trial.answer), _size(evidence.trial.expected)
        is_known = evidence.trial.outcome.finished and None not in (self.found, self.right)
        is_about_steps = world.route or world.counts or self.right == inf
        gap = self.found - self.right if is_known and is_about_steps else 0
        self.is_bold = gap > 0 if world.counts else gap < 0  # it did better than is possible
        self.is_whole = evidence.is_whole and not any(r.pile.is_cut_short for r in self.readings)
        self.taken = sorted((v for v in main.visits if v.turn), key=lambda v: v.turn or ())
        visits = [*self.taken[-1:], *main.visits] if main.has_parents else []
        self.arrival = next((v.route for v in visits if world.is_goal(v.position)), [])
        self.is_shortest = self._cost(self.arrival) == self._cost(world.route or ()) >= 0

    def wrong_moves(self) -> Iterator[Note]:
        yield from self._illegal_moves()
        if not (self.is_bold or self.is_shortest):
            yield from self._disorder()
            yield from self._omissions() if self.is_whole else ()

    def wrong_counts(self) -> Iterator[Note]:
        """The search goes where it should, and the answer that is made from it is wrong."""
        world, outcome = self.world, self.evidence.trial.outcome
        facts = {"answer": outcome.value, "count": self.right, "pile": self.main.pile.name}
        end = outcome.place, self.evidence.recording.tick
        if not (self.is_whole and outcome.finished):
            return
        if world.counts and {v.position for v in self.main.visits} == {*world.distances}:
            yield note("right_cells", *end, **facts)
        elif self.is_shortest:
            if len(self.taken) > self.right + 1 and outcome.answer in self._turns_counted():
                yield note("counts_turns", *end, **facts)
            key = "goal_unnoticed" if outcome.answer is None else "right_search"
            yield note(key, *end, route=self.arrival, **facts)

    def _turns_counted(self) -> list[int]:
        """What a counter of the takes would end on, if some variable was seen to be one."""
        ticks, turns = {visit.entry.went for visit in self.taken}, len(self.taken)
        takes = [m.variables for m in self.evidence.recording.moments if m.tick in ticks]
        runs = [[frozen(each.get(name)) for each in takes] for name in set().union(*takes)]
        return [turns - 1, turns] * any([*range(n, n + turns)] in runs for n in (-1, 0, 1))

    def _cost(self, route: Sequence[Position]) -> int:
        return sum(map(self.world.cost, route[1:])) if self.world.cost and route else len(route) - 1

    def _at(self, key: str, visit: Visit, /, **facts: Any) -> Note:
        place = self.evidence.place_of(visit.entry)
        return note(key, place, visit.entry.came, cell=visit.position, **facts)

    def _illegal_moves(self) -> Iterator[Note]:
        world, main = self.world, self.main
        counted = [r for r in self.readings if len({v.position for v in r.visits}) == self.found]
        counted = counted if world.counts else []
        used = {v.parent for v in main.visits if main.pile.is_queue or not world.flaw(v.route)}
        for visit in (v for v in main.visits if v.parent and main.has_parents):
            *_, before, cell = route = visit.route
            flaw, is_end = world.flaw(route), route == self.arrival and self.is_bold
            if flaw and (visit in used or is_end or counted):
                key = "step_outside" if flaw == OUTSIDE and not world.counts else "illegal_step"
                yield self._at(key, visit, flaw=flaw, route=route)
            if not flaw and cell not in [before, *world.moves(before)]:
                yield self._at("no_such_move", visit, before=before, pile=main.pile.name)
        for reading in counted or [main] * (self.is_bold and not main.has_parents):
            for visit in reading.visits if not world.revisits else ():
                if flaw := world.flaw([visit.position]):
                    yield self._at("illegal_cell", visit, pile=reading.pile.name, flaw=flaw)

    def _disorder(self) -> Iterator[Note]:
        """An entry is taken while one that is nearer to the start waits."""
        main = self.main
        if not (main.has_parents and (self.world.route or self.world.counts)):
            return
        costs = {visit: self._cost(visit.route) for visit in main.visits}
        for visit in self.taken:
            place, now = visit.entry.taken_at, visit.entry.went or 0
            waiting = [v for v in costs if v.entry.came < now < (v.entry.went or inf)]
            nearest = min(waiting, key=costs.__getitem__, default=visit)
            if place and main.pile.is_queue and costs[nearest] < costs[visit]:
                is_cell_first = main.address[:1] in [(), (0,), (slice(0, 2),)]
                key = "out_of_turn"
                if re.search(r"\.pop\((-1)?\)", place.source) and "sort" not in self.evidence.names:
                    key = "stack_for_queue"
                elif is_cell_first and {"heappop", "PriorityQueue"} & self.evidence.names:
                    key = "heap_by_cell"
                measure = "total cost" if self.world.cost else "distance"
                far, near = (f"{v.position!r} at {measure} {costs[v]}" for v in (visit, nearest))
                facts = {"pile": main.pile.name, "entry": visit.entry.item, "measure": measure}
                if is_kits(place.file):
                    starts = [v.entry for v in main.visits if not v.parent and v.entry.came < now]
                    key, place = "queue_of_the_kit", self.evidence.place_of(starts[-1])
                yield note(key, place, now, far=far, near=near, **facts)

    def _omissions(self) -> Iterator[Note]:
        """The first move that a right search has to make, and that this one does not."""
        world, visits = self.world, self.main.visits if self.main.has_parents else []

        def key(route: Sequence[Position]) -> object:
            return (route[-1], self._cost(route)) if world.route or world.counts else route[-1]

        reached = {key(visit.route): visit for visit in reversed(visits)}
        starts = [visit for visit in visits if not visit.parent]
        if not (world.route or world.counts):  # a later search must not make up for an earlier one
            reached = {k: v for k, v in reached.items() if v.parent or not world.distances.get(k)}
        for route in _right_routes(world) if visits else ():
            # The goal may be tested as it is found, and never stored.
            is_last = route == world.route and self.evidence.trial.answer is not None
            if key(route) in reached or (is_last and not self.arrival):
                continue
            if not (before := route[1:] and reached.get(key(route[:-1]))):
                yield self._at("start_left_out", starts[-1], start=route[0])
            elif before.turn:
                yield self._refusal(*before.turn, route)
            else:
                tests = [s for s in self.evidence.sites if s.is_test and not s.is_in_for]
                last = [each for each in self.evidence.sightings if each.site in tests][-1:]
                place = last[0].site.place if last else self.evidence.trial.outcome.place
                yield note("ends_early", place, self.evidence.recording.tick, cell=before.position)

    def _refusal(self, began: int, ended: float, route: list[Position]) -> Note:
        """The last test that was made while the route's last cell was in hand, if there was one."""
        *_, before, cell = route
        facts = {"before": before, "cell": cell, "route": route}
        sightings = [each for each in self.evidence.sightings if began <= each.tick < ended]
        own = cell[::-1] if self.main.is_flipped else cell
        tests = [each for each in sightings if each.site.is_test and _has_in_hand(each, own)]
        if not (tests and self._is_dropped(tests[-1])):
            return note("never_waits" if cell == before else "move_not_made", **facts)
        test = tests[-1]
        marks = {r.pile.name for r in self.readings if r.address == () and not r.has_parents}
        is_return = self.world.revisits and cell in route[:-1] and marks & {*test.site.code.split()}
        place = None if test.site.place.function in self.evidence.sound else test.site.place
        facts |= {"test": test, "values": self.evidence.values(test)}
        return note("position_only" if is_return else "turned_away", place, test.tick + 1, **facts)

    def _is_dropped(self, test: Sighting) -> bool:
        """Whether the loop round the test does nothing more in that turn."""
        loop = next(node for node in test.site.above if isinstance(node, LOOPS))
        later = (m.place for m in self.evidence.recording.moments if m.tick > test.tick)
        following = next((place for place in later if place != test.site.place), None)
        if type(loop) is not ast.For or not following:
            return not test.value
        return following.line == loop.lineno or following.source.startswith("continue")


def _size(answer: object) -> Any:
    """An answer as a number of steps, or None if it is no such thing."""
    if isinstance(answer, tuple):
        return len(answer) - 1 if answer and not is_pair(answer) else None
    return inf if answer is None else answer if type(answer) is int else None


def _right_routes(world: World) -> Iterator[list[Position]]:
    """Each beginning of the right route, or else a shortest route to each position."""
    if world.route:
        yield from ([*world.route[:end]] for end in range(1, len(world.route) + 1))
        return
    routes: dict[Position, list[Position]] = {}
    for position, distance in world.distances.items():
        nearer = (route for last, route in routes.items() if position in world.moves(last))
        routes[position] = [*(next(nearer, []) if distance else []), position]
        yield routes[position]


def _has_in_hand(test: Sighting, position: Position) -> bool:
    """Whether the loop round the test has put `position` in a variable, or in a pair of them."""
    loop = next((node for node in test.site.above if isinstance(node, LOOPS)), ast.Pass())
    nodes = list(ast.walk(loop))
    fresh = {node.id for node in nodes if type(node) is ast.Name and type(node.ctx) is ast.Store}
    groups = [node.elts for node in nodes if isinstance(node, ast.Tuple)]
    pairs = [pair for group in groups for pair in pairwise(map(ast.unparse, group))]
    # A pair that is only ever the loop's target is an offset, such as (dx, dy).
    pairs = [pair for pair in pairs if fresh.issuperset(pair) and pairs.count(pair) > 1]
    values = [frozen(test.variables.get(name)) for name in fresh]
    values += [value[0] for value in values if type(value) is tuple and value]
    return position in [*values, *(tuple(map(test.variables.get, pair)) for pair in pairs)]
