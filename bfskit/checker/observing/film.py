"""One call as a list of snapshots, in plain text and positions, for a reader to step through."""

import inspect
import linecache
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Queue
from typing import Any

from bfskit.checker.knowledge import Position
from bfskit.checker.observing.reading import Reading, read_piles
from bfskit.checker.observing.recording import Moment, Recording
from bfskit.checker.observing.source import has_rows_first
from bfskit.checker.outcome import Arguments, Function, Place, shortened, written

MOST_STEPS = 1500
MOST_ITEMS = 60
BRACKETS: dict[Any, str] = {list: "[{}]", tuple: "({})", deque: "deque([{}])", dict: "{{{}}}"}


@dataclass
class Snapshot:
    """The line at `place` is about to run, unless `event` says what it has just done."""

    place: Place | None
    event: str = ""
    variables: dict[str, str] = field(default_factory=dict)
    groups: list[list[str]] = field(default_factory=list)  # the names of one and the same thing
    changed: set[str] = field(default_factory=set)
    waiting: list[Position] = field(default_factory=list)
    marked: list[Position] = field(default_factory=list)
    taken: Position = None


@dataclass(frozen=True)
class Film:
    snapshots: list[Snapshot]
    listing: dict[tuple[str, int], str]  # the lines of the functions that ran, by file and number
    ending: str
    queue_name: str
    marks_name: str


class _Camera(Recording):
    def __init__(self) -> None:
        super().__init__(MOST_STEPS)
        self.snapshots: list[Snapshot] = []
        self._last: dict[object, dict[str, str]] = {}

    def on_moment(self, moment: Moment) -> None:
        super().on_moment(moment)
        values = {
            name: value
            for name, value in moment.variables.items()
            if not (inspect.isroutine(value) or inspect.ismodule(value) or inspect.isclass(value))
        }
        groups: dict[object, list[str]] = {}
        for name, value in values.items():
            groups.setdefault(id(value) if _can_change(value) else name, []).append(name)
        texts = {name: _text(value, groups, 4, is_whole=True) for name, value in values.items()}
        before = self._last.get(moment.calls, texts)
        self._last[moment.calls] = texts
        event = ""
        if moment.event == "return":
            del self._last[moment.calls]
            event = f"hands back {written(moment.result, 100)}"
        elif moment.event == "exception":
            event = f"raises {moment.result[0].__name__}"
        changed = {name for name in texts if texts[name] != before.get(name)}
        texts = {name: shortened(text, 300) for name, text in texts.items()}
        self.snapshots.append(Snapshot(moment.place, event, texts, [*groups.values()], changed))


def film(
    function: Function,
    case: Arguments,
    tidy: Function | None,
    known: Collection[Position],
    starts: Collection[Position],
) -> Film:
    """`known` has the positions that the picture can show, and `starts` those to begin on."""
    camera = _Camera()
    camera.run(function, case, tidy)
    snapshots, outcome = camera.snapshots, camera.outcome
    piles = [p for p in camera.piles.values() if len({entry.came for entry in p.entries}) > 1]
    readings = read_piles(piles, known, starts, has_rows_first(function, case)) if known else []
    is_layer = [r for r in readings if r.pile.is_queue or r.pile.since > r.visits[0].entry.came]
    queue = next(iter(is_layer), None)
    marks = next((r for r in readings if not r.pile.is_queue and r is not queue), None)
    for snapshot, moment in zip(snapshots, camera.moments):
        snapshot.waiting, snapshot.marked = (list(_held(r, moment)) for r in (queue, marks))
        gone = [v for v in queue.visits if v.entry.taken_at] if queue else []
        gone = [v for v in gone if (v.entry.went or 0) <= moment.tick]
        snapshot.taken = max(gone, key=lambda v: v.entry.went or 0).position if gone else None
    listing: dict[tuple[str, int], str] = {}
    for code in dict.fromkeys(moment.calls[-1] for moment in camera.moments):
        with suppress(OSError, SyntaxError):
            lines, first = inspect.getsourcelines(code)
            listing |= {(code.co_filename, n): line for n, line in enumerate(lines, first)}
    for place in (moment.place for moment in camera.moments):
        listing[place.file, place.line] = linecache.getline(place.file, place.line)
    ending = f"It returns {written(outcome.value, 200)}."
    if outcome.stopped:
        why = outcome.explanation if outcome.is_dear else "It was still going."
        ending = f"The run was cut off after {len(snapshots):,} steps. {why}"
    elif outcome.error:
        ending = f"It ends with {outcome.explanation}"
    names = [each.pile.name if each else "" for each in (queue, marks)]
    return Film(snapshots or [Snapshot(None)], listing, ending, *names)


def _held(reading: Reading | None, moment: Moment) -> Iterator[Position]:
    for visit in reading.visits if reading else ():
        if visit.entry.came <= moment.tick < (visit.entry.went or moment.tick + 1):
            yield visit.position


def _can_change(value: Any) -> bool:
    return isinstance(value, list | set | dict | deque) or hasattr(value, "__dict__")


def _text(value: Any, names: dict[object, list[str]], depth: int, is_whole: bool = False) -> str:
    """Its `repr`, in which a part that has a name of its own is written as that name."""
    if not is_whole and id(value) in names:
        return f"‹{names[id(value)][0]}›"
    value = list(value.queue) if isinstance(value, Queue) else value
    brackets = BRACKETS.get(type(value))
    if hasattr(value, "__dict__") and written(value).endswith(" object>"):
        brackets, value = type(value).__name__ + "({})", vars(value)
    if not brackets or len(value) > MOST_ITEMS:
        is_huge = isinstance(value, Collection) and brackets and len(value) > 20 * MOST_ITEMS
        return f"<{len(value):,} items>" if is_huge else written(value, 10**5)
    if not depth:
        return brackets.format("…")
    items = [_text(each, names, depth - 1) for each in getattr(value, "values", lambda: value)()]
    if isinstance(value, dict):
        items = [f"{written(key)}: {item}" for key, item in zip(value, items)]
    return brackets.format(", ".join(items) + "," * (type(value) is tuple and len(value) == 1))
