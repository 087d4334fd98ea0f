"""One call as a list of snapshots, in plain text and positions, for a reader to step through."""

import inspect
import linecache
import sys
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from io import StringIO
from queue import Queue
from types import CodeType

from bfskit.checker.observing.recording import Call, LineStep, Recording
from bfskit.checker.observing.trails import Role, Terrain, Trail, Visit, has_rows_first, read_trails
from bfskit.checker.outcome import Arguments, Function, Outcome, Place
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.values import Position, Value, shortened, written

MOST_STEPS = 1500
MOST_ITEMS_SPELLED_OUT = 60
MOST_ITEMS_WRITTEN = 1200
MOST_DEPTH = 4
BRACKETS: dict[type, str] = {list: "[{}]", tuple: "({})", deque: "deque([{}])", dict: "{{{}}}"}


@dataclass(frozen=True)
class Listing:
    """The source of one function."""

    first_line: int
    lines: Sequence[str]


@dataclass
class Snapshot:
    """The line at `place` is about to run, unless `event` says what it has just done."""

    place: Place | None = None
    listing: Listing = Listing(1, ())
    event: str = ""
    depth: int = 0  # how many calls are under way besides the first
    variables: dict[str, str] = field(default_factory=dict)
    groups: list[list[str]] = field(default_factory=list)  # the names of one and the same thing
    changed: set[str] = field(default_factory=set)
    printed: int = 0  # how many characters it has printed so far
    waiting: list[Position] = field(default_factory=list)
    marked: list[Position] = field(default_factory=list)
    taken: Position = None  # the last to leave the queue
    takes: int = 0  # how many have left it


@dataclass(frozen=True)
class Film:
    snapshots: list[Snapshot]
    ending: str
    printed: str
    queue_name: str
    marks_name: str


@dataclass(frozen=True)
class Script:
    """What to film."""

    case: Arguments
    earlier: Sequence[Arguments]  # cases to run first, for what they leave behind
    tidy: Function | None
    known: Collection[Position]  # the positions that the picture can show
    starts: Collection[Position]


def film(function: Function, script: Script) -> Film:
    for case in script.earlier:
        run_guarded(function, case, script.tidy)
    camera = _Camera()
    camera.run(function, script.case, script.tidy)
    trails = []
    if script.known:
        rows_first = has_rows_first(function, script.case)
        trails = read_trails(camera, Terrain(script.known, script.starts, rows_first))
    queue_name, queued = _best(trails, {Role.QUEUE, Role.CALLS})
    marks_name, marked = _best(trails, {Role.RECORD})
    for snapshot, step in zip(camera.snapshots, camera.steps):
        _add_search(snapshot, step.tick, queued, marked)
    ending = _ending(camera.outcome, len(camera.snapshots))
    snapshots = camera.snapshots or [Snapshot()]
    return Film(snapshots, ending, camera.outcome.printed, queue_name, marks_name)


class _Camera(Recording):
    def __init__(self) -> None:
        super().__init__(MOST_STEPS)
        self.snapshots: list[Snapshot] = []
        self._last_texts: dict[Call, dict[str, str]] = {}
        self._listings: dict[CodeType, Listing] = {}

    def on_step(self, step: LineStep) -> None:
        super().on_step(step)
        values = {name: value for name, value in step.variables.items() if _is_shown(value)}
        groups: dict[object, list[str]] = {}
        for name, value in values.items():
            groups.setdefault(id(value) if _can_change(value) else name, []).append(name)
        texts = {name: _text(value, groups, MOST_DEPTH) for name, value in values.items()}
        before = self._last_texts.get(step.call, texts)
        self._last_texts[step.call] = texts
        if step.call.code not in self._listings:
            self._listings[step.call.code] = _listing(step.call.code)
        snapshot = Snapshot(
            step.place,
            self._listings[step.call.code],
            _event(step),
            step.call.depth,
            variables={name: shortened(text, 300) for name, text in texts.items()},
            groups=list(groups.values()),
            changed={name for name in texts if texts[name] != before.get(name)},
            printed=sys.stdout.tell() if isinstance(sys.stdout, StringIO) else 0,
        )
        self.snapshots.append(snapshot)


def _best(trails: Sequence[Trail], roles: set[Role]) -> tuple[str, list[Visit]]:
    """The name of the likeliest variable in such a role, and its visits in all the calls."""
    fitting = [trail for trail in trails if trail.role in roles]
    growing = [trail for trail in fitting if trail.grows or trail.has_parents]
    if not growing:
        return "", []
    name = growing[0].name
    return name, [visit for trail in growing if trail.name == name for visit in trail.visits]


def _add_search(snapshot: Snapshot, now: int, queued: list[Visit], marked: list[Visit]) -> None:
    taken = [visit for visit in queued if visit.entry.taken and visit.entry.taken <= now]
    held = [visit for visit in queued if visit.entry.is_held_at(now)]
    snapshot.waiting = [visit.position for visit in held if visit not in taken]
    snapshot.marked = [visit.position for visit in marked if visit.entry.is_held_at(now)]
    snapshot.takes = len(taken)
    if taken:
        snapshot.taken = max(taken, key=lambda visit: visit.entry.taken or 0).position


def _event(step: LineStep) -> str:
    if step.event == "return":
        return f"hands back {written(step.result, 100)}"
    if step.event == "exception":
        return f"raises {step.result[0].__name__}"
    return ""


def _ending(outcome: Outcome, steps: int) -> str:
    if outcome.stopped:
        why = outcome.explanation if outcome.is_dear else "It was still going."
        return f"The run was cut off after {steps:,} steps. {why}"
    if outcome.error:
        return f"It ends with {outcome.explanation}"
    return f"It returns {written(outcome.value, 200)}."


def _listing(code: CodeType) -> Listing:
    last_line = max(line or 0 for _, _, line in code.co_lines())
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 : last_line]
    return Listing(code.co_firstlineno, [line.rstrip() for line in lines])


def _is_shown(value: object) -> bool:
    return not (inspect.isroutine(value) or inspect.ismodule(value) or inspect.isclass(value))


def _can_change(value: object) -> bool:
    return isinstance(value, list | set | dict | deque) or hasattr(value, "__dict__")


def _text(value: Value, names: Mapping[object, list[str]], depth: int) -> str:
    """Its `repr`, in which a part that has a name of its own is written as that name."""
    if depth < MOST_DEPTH and id(value) in names:
        return f"‹{names[id(value)][0]}›"
    if isinstance(value, Queue):
        value = list(value.queue)
    brackets = BRACKETS.get(type(value))
    if hasattr(value, "__dict__") and written(value).endswith(" object>"):
        brackets = type(value).__name__ + "({})"
        value = value.__dict__
    if brackets and len(value) > MOST_ITEMS_WRITTEN:
        return f"<{len(value):,} items>"
    if not brackets or len(value) > MOST_ITEMS_SPELLED_OUT:
        return written(value, 10**5)
    return brackets.format(_items_text(value, names, depth - 1) if depth else "…")


def _items_text(container: Value, names: Mapping[object, list[str]], depth: int) -> str:
    if isinstance(container, dict):
        pairs = container.items()
        return ", ".join(f"{written(key)}: {_text(item, names, depth)}" for key, item in pairs)
    text = ", ".join(_text(item, names, depth) for item in container)
    return f"{text}," if type(container) is tuple and len(container) == 1 else text
