"""All that is observed of one failing case."""

import ast
from types import FrameType
from typing import Any

from bfskit.checker.knowledge import World
from bfskit.checker.observing.probes import Probed, Sighting
from bfskit.checker.observing.reading import read_piles
from bfskit.checker.observing.recording import PileEntry, Recording
from bfskit.checker.observing.source import Definition, definitions_of, has_rows_first
from bfskit.checker.outcome import Function, Place, same, written
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.running.judge import Attempt
from bfskit.checker.running.origin import is_kits
from gridlib.search import Search

MOST_MOMENTS = 3000


class Evidence:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.exercise, self.sound = attempt, attempt.exercise, attempt.sound
        self.function, self.trial = function, shown = attempt.function, attempt.shown
        self._definitions = definitions_of(function)
        self.probed = probed = Probed(function, self._definitions)
        self.recording = recording = Recording(MOST_MOMENTS)
        probed.clock = lambda: recording.tick
        if not shown.outcome.is_dear:
            recording.run(probed.function or function, shown.case, self.exercise.tidy)
        self.is_whole = bool(recording.moments) and not recording.outcome.stopped
        if self.is_whole and not same(recording.outcome, shown.outcome):  # an unfaithful copy
            self.recording, self.is_whole, probed.sightings = Recording(0), False, []
        self.sightings, self.sites = probed.take(), probed.sites
        self.piles = list(self.recording.piles.values())
        self.names = {vars(n).get("id") or vars(n).get("attr") for _, n in self.nodes(ast.expr)}
        self.searches: list[tuple[Search[Any], Function]] = []  # the reference's, with neighbors
        run_guarded(self.exercise.reference, shown.case, work=50_000, watcher=self._note_search)
        self.world = world = (self.exercise.knowledge.world or self._plain_world)(*shown.case)
        known = world.distances if world else {}
        starts = [position for position in known if known[position] == 0]
        self.rows_first = has_rows_first(function, shown.case)
        self.readings = read_piles(self.piles, known, starts, self.rows_first) if starts else []

    def place_of(self, entry: PileEntry) -> Place | None:
        """The line that made an entry or, if that is above suspicion, the last one that is not."""
        earlier = [m.place for m in self.recording.moments if m.tick < entry.came] + [entry.place]
        suspects = [p for p in earlier if not (p.function in self.sound or is_kits(p.file))]
        return suspects[-1] if suspects else None

    def nodes(self, sort: Any) -> list[tuple[Definition, Any]]:
        """The nodes of that sort in the code that is suspected."""
        suspects = [each for each in self._definitions if each.name not in self.sound]
        return [(d, node) for d in suspects for node in ast.walk(d.tree) if isinstance(node, sort)]

    def values(self, sighting: Sighting) -> dict[str, str]:
        """The plain values that the parts of an expression had then."""
        earlier = self.sightings[: self.sightings.index(sighting)]
        inner = {s.site.code: s.value for s in earlier if sighting.site.node in s.site.above}
        plain = {code: v for code, v in inner.items() if isinstance(v, int | str | tuple)}
        return {code: written(value, 40) for code, value in plain.items() if "(" not in code}

    def _note_search(self, frame: FrameType, event: str, result: Any) -> None:
        if event == "return" and frame.f_code.co_name == "bfs" and isinstance(result, Search):
            self.searches.append((result, frame.f_locals["neighbors"]))

    def _plain_world(self, *case: Any) -> World | None:
        """If the reference calls `bfs`, its searches say what a right search does."""
        found = [search for search, _ in self.searches]
        moves = {state: own for search, own in self.searches for state in search.distances}
        distances = {state: n for search in found for state, n in search.distances.items()}
        if not found or len(distances) < sum(len(search.distances) for search in found):
            return None
        route, anywhere = None if found[1:] else found[0].path, self.searches[0][1]
        return World(distances, lambda state: moves.get(state, anywhere)(state), route=route)
