"""Count a function's work on growing inputs beside the reference's, and find where it goes.

Work is counted, and never timed. It is lines and calls, and one unit for each item that a single
step such as `cell in a_list` or `min(cells)` may have to read.
"""

import ast
from collections import Counter, defaultdict, deque
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from functools import cache
from types import FrameType

from bfskit.checker.finding import Finding
from bfskit.checker.knowledge import Growth
from bfskit.checker.observing.probes import Instrumented, Probe
from bfskit.checker.outcome import Arguments, Function, Place, Trial
from bfskit.checker.running.guard import run_guarded, run_reference
from bfskit.checker.running.judge import REFERENCE_WORK, Judge
from bfskit.checker.running.origin import is_learners
from bfskit.checker.running.tracer import Tracing
from bfskit.checker.source import definition_of, definitions_of
from bfskit.checker.values import Value

TOO_FAST = 2.5  # how many times more its work may grow than the reference's does
GROWTH_WORK = 2_000_000
PROFILE_WORK = 40_000
LEAST_POINTS = 3
READING_FUNCTIONS = ("min", "max", "sum", "sorted")
SEARCHING_METHODS = ("index", "count", "remove")
EVERY_LINE = Tracing(counts_every_line=True)


@dataclass(frozen=True)
class WorkPoint:
    size: int
    work: int
    reference_work: int
    is_cut_off: bool = False  # it ran out of work or depth, so `work` is only a least value


@dataclass(frozen=True)
class Curves:
    unit: str
    points: Sequence[WorkPoint]

    @property
    def own_factor(self) -> float:
        return self.points[-1].work / self.points[0].work

    @property
    def reference_factor(self) -> float:
        return self.points[-1].reference_work / self.points[0].reference_work

    @property
    def is_too_steep(self) -> bool:
        last = self.points[-1]
        grows_faster = self.own_factor > TOO_FAST * self.reference_factor
        return grows_faster and last.work > last.reference_work


@dataclass(frozen=True)
class Measurement:
    curves: Curves
    trials: Sequence[Trial]  # one for each point
    scanned: Counter[Probe]  # the items that each expression had to read on the last

    @property
    def last(self) -> Trial:
        return self.trials[-1]

    @property
    def scales(self) -> bool:
        return not (self.curves.is_too_steep or self.last.outcome.ran_out)


@dataclass(frozen=True)
class _Input:
    size: int
    case: Arguments
    reference_work: int


class _ScanCounter(Instrumented):
    """Counts the items of each collection that is read through in one step."""

    def __init__(self, function: Function) -> None:
        self.scanned: Counter[Probe] = Counter()
        super().__init__(function, definitions_of(function))
        self._searched = set(filter(_is_searched, self.probes))

    def wants(self, probe: Probe) -> bool:
        return _is_searched(probe) or _is_read_through(probe)

    def report(self, index: int, value: Value) -> Value:
        probe = self.probes[index]
        # A set or a dict finds an item at once, but `min` has to read all of it.
        kinds = (list, tuple, deque) if probe in self._searched else Sized
        if isinstance(value, kinds):
            self.scanned[probe] += len(value)
        return value


def measure(judge: Judge, function: Function) -> Measurement | None:
    """None if the exercise has no growing inputs, or if the work cannot be counted."""
    growth = judge.exercise.knowledge.growth
    if growth is None:
        return None
    counter = _ScanCounter(function)
    if counter.function is None:
        return None
    points: list[WorkPoint] = []
    trials: list[Trial] = []
    measurement = None
    for given in _inputs(growth, judge.exercise.reference):
        counter.scanned = Counter()
        outcome = run_guarded(counter.function, given.case, None, GROWTH_WORK, EVERY_LINE)
        is_right = outcome.finished and judge.is_right(outcome.value, given.case)
        if not (is_right or outcome.ran_out):
            return None  # the copy does not do what the function does
        work = outcome.work + counter.scanned.total()
        points.append(WorkPoint(given.size, work, given.reference_work, outcome.ran_out))
        trials.append(Trial(given.case, judge.right(given.case), outcome, is_right))
        measurement = Measurement(Curves(growth.unit, points), trials, counter.scanned)
        if outcome.ran_out or (len(points) >= LEAST_POINTS and not measurement.scales):
            break
    return measurement


def scan_finding(measurement: Measurement) -> Finding | None:
    """If most of the work is reading through one collection again and again."""
    if not measurement.scanned:
        return None
    ((probe, items),) = measurement.scanned.most_common(1)
    if items < measurement.curves.points[-1].work / 3:
        return None
    step = next(node for node in probe.above if isinstance(node, ast.Compare | ast.Call))
    observation = (
        f"`{ast.unparse(step)}` goes through `{probe.code}` item by item each time that it runs: "
        f"up to {items:,} items in all on the largest input tried."
    )
    if _is_searched(probe):
        question = f"A set or a dict finds an item in one step. Could `{probe.code}` be one?"
    else:
        question = "Could a queue or a heap hand out what is needed without reading everything?"
    return Finding(observation, question, places=(probe.place,))


def busiest_lines(function: Function, case: Arguments) -> tuple[Place, ...]:
    """The function's own line with the most work under it, and the helper's line that does it."""
    own = definition_of(function)
    runs: dict[Place, Counter[Place]] = defaultdict(Counter)  # of each line, under an own line
    own_line = None

    def count(frame: FrameType, event: str, result: Value) -> None:
        nonlocal own_line
        place = Place.of(frame)
        if own and own.holds(place.file, place.line):
            own_line = place
        if own_line and event == "line":
            runs[own_line][place if is_learners(place.file) else own_line] += 1

    run_guarded(function, case, None, PROFILE_WORK, Tracing(count))
    if not runs:
        return ()
    busiest = max(runs, key=lambda place: runs[place].total())
    ((within, _),) = runs[busiest].most_common(1)
    return (busiest,) if within == busiest else (busiest, within)


@cache
def _inputs(growth: Growth, reference: Function) -> list[_Input]:
    inputs = []
    for size, case in growth.cases().items():
        right = run_reference(growth.yardstick or reference, case, None, REFERENCE_WORK, EVERY_LINE)
        inputs.append(_Input(size, case, right.work))
    return inputs


def _is_searched(probe: Probe) -> bool:
    """Whether it is what `in` looks in, or what a method such as `index` is called on."""
    match probe.above:
        case [ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[collection]), *_]:
            return collection is probe.node
        case [ast.Attribute(attr=method), ast.Call(), *_]:
            return method in SEARCHING_METHODS
    return False


def _is_read_through(probe: Probe) -> bool:
    """Whether it is what a function such as `min` is given, or what is sorted."""
    match probe.above:
        case [ast.Call(ast.Name(name), [collection]), *_]:
            return name in READING_FUNCTIONS and collection is probe.node
        case [ast.Attribute(attr="sort"), ast.Call(), *_]:
            return True
    return False
