"""All that is observed of one case."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from types import FrameType
from typing import TypeVar

from bfskit.checker.exercise import Exercise
from bfskit.checker.finding import Finding, Moment
from bfskit.checker.knowledge import World
from bfskit.checker.observing.history import Entry
from bfskit.checker.observing.probes import Instrumented, Sighting
from bfskit.checker.observing.recording import Recording
from bfskit.checker.observing.trails import Terrain, Trail, has_rows_first, read_trails
from bfskit.checker.outcome import Arguments, Function, Place, Trial
from bfskit.checker.running.guard import run_reference
from bfskit.checker.running.judge import Attempt
from bfskit.checker.running.origin import is_kits
from bfskit.checker.running.tracer import Tracing
from bfskit.checker.source import Definition, definitions_of
from bfskit.checker.values import Position, Value
from gridlib.search import Search, bfs

NodeKind = TypeVar("NodeKind", bound=ast.AST)

MOST_STEPS = 3000
REFERENCE_WORK = 50_000


class Evidence:
    """By default it is about the case that is shown."""

    def __init__(self, attempt: Attempt, trial: Trial | None = None) -> None:
        self.attempt = attempt
        self.exercise = attempt.exercise
        self.trial = trial or attempt.shown
        self.definitions = definitions_of(attempt.function)
        self.recording = Recording(MOST_STEPS)
        self.sightings: list[Sighting] = []
        if not self.trial.outcome.is_dear:
            self._record()

    @property
    def is_whole(self) -> bool:
        """Whether the run was recorded to its end."""
        return bool(self.recording.steps) and not self.recording.outcome.stopped

    @cached_property
    def world(self) -> World | None:
        make = self.exercise.knowledge.world
        return make(*self.trial.case) if make else _world_of(self.exercise, self.trial.case)

    @cached_property
    def trails(self) -> list[Trail]:
        world = self.world
        known = world.distances if world else {}
        starts = world.starts if world and not world.starts_anywhere else []
        rows_first = has_rows_first(self.attempt.function, self.trial.case)
        return read_trails(self.recording, Terrain(known, starts, rows_first))

    def is_suspect(self, place: Place) -> bool:
        return place.function not in self.attempt.sound and not is_kits(place.file)

    def suspect_place(self, place: Place | None, tick: int) -> Place | None:
        """That line or, if it is above suspicion, the last one before it that is not."""
        earlier = [step.place for step in self.recording.steps if step.tick < tick]
        suspects = [line for line in [*earlier, place] if line and self.is_suspect(line)]
        return suspects[-1] if suspects else None

    def nodes(self, kind: type[NodeKind]) -> Iterator[tuple[Definition, NodeKind]]:
        """The nodes of that kind in the code that is under suspicion."""
        for definition in self.definitions:
            if definition.name not in self.attempt.sound:
                for node in ast.walk(definition.tree):
                    if isinstance(node, kind):
                        yield definition, node

    def finding(
        self,
        observation: str,
        question: str,
        place: Place | None,
        tick: int | None = None,
        mistake: str | None = None,
    ) -> Finding:
        """A finding about what the line at `place` had just done at `tick`."""
        if place is None:
            return Finding(observation, question, mistake=mistake)
        steps = [step for step in self.recording.steps if tick is None or step.tick < tick]
        runs = sum(step.place == place and step.event == "line" for step in steps)
        moment = Moment(place, max(runs, 1))
        return Finding(observation, question, mistake=mistake, places=(place,), moment=moment)

    def finding_on(
        self, entry: Entry, observation: str, question: str, mistake: str | None = None
    ) -> Finding:
        """A finding about the line that made an entry."""
        place = self.suspect_place(entry.place, entry.came)
        return self.finding(observation, question, place, entry.came, mistake)

    def _record(self) -> None:
        recording = Recording(MOST_STEPS)
        instrumented = Instrumented(self.attempt.function, self.definitions)
        instrumented.clock = lambda: recording.tick
        function = instrumented.function or self.attempt.function
        recording.run(function, self.trial.case, self.exercise.tidy)
        # A run that ends otherwise than the one in the report proves nothing about that one.
        if recording.outcome.stopped or recording.outcome.is_like(self.trial.outcome):
            self.recording = recording
            self.sightings = instrumented.sightings


@dataclass(frozen=True)
class _ReferenceSearch:
    search: Search[Position]
    neighbors: Function


def _world_of(exercise: Exercise, case: Arguments) -> World | None:
    """If the reference calls `bfs` once, that search says what a right search does."""
    calls: list[_ReferenceSearch] = []

    def note_search(frame: FrameType, event: str, result: Value) -> None:
        if frame.f_code is bfs.__code__ and isinstance(result, Search):
            calls.append(_ReferenceSearch(result, frame.f_locals["neighbors"]))

    if exercise.footprint is None:
        run_reference(exercise.reference, case, None, REFERENCE_WORK, Tracing(note_search))
    if len(calls) != 1:
        return None
    search = calls[0].search

    def moves(state: Position) -> Iterable[Position]:
        # The teacher's function may fail on a state that no right search comes to.
        return calls[0].neighbors(state) if state in search.distances else ()

    def is_goal(state: Position) -> bool:
        return search.path is not None and state == search.path[-1]

    return World(search.distances, moves, route=search.path, is_goal=is_goal)
