"""Follow one call line by line, with its inner calls and the history of each container."""

import re
from collections import defaultdict
from dataclasses import dataclass
from inspect import CO_GENERATOR
from types import CodeType, FrameType, ModuleType
from typing import NamedTuple

from bfskit.checker.observing.history import CONTAINERS, History
from bfskit.checker.outcome import Arguments, Function, Outcome, Place
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.running.origin import is_kits
from bfskit.checker.running.tracer import STILL_GOING, Tracer, Tracing
from bfskit.checker.values import Value
from gridlib.search import bfs

WORK_TO_A_STEP = 60
LOOP_OVER_A_VARIABLE = re.compile(r"for .* in (\w+):")


@dataclass(eq=False)
class Call:
    code: CodeType
    arguments: Arguments
    caller: "Call | None"
    site: Place | None  # the line that made the call
    began: int  # the tick of its first line
    place: Place  # the line that it has come to
    result: Value = None
    has_returned: bool = False

    @property
    def depth(self) -> int:
        return self.caller.depth + 1 if self.caller else 0

    @property
    def is_generator(self) -> bool:
        return bool(self.code.co_flags & CO_GENERATOR)


@dataclass(frozen=True, eq=False)
class LineStep:
    """A line is about to run, or else it has just returned or raised."""

    tick: int
    place: Place
    event: str  # "line", "return" or "exception"
    call: Call
    variables: dict[str, Value]
    result: Value


class Variable(NamedTuple):
    call: Call
    name: str


class Recording:
    """The kit's `bfs` has its containers followed too, but its lines are not steps."""

    def __init__(self, most_steps: int) -> None:
        self.outcome = Outcome()
        self.tick = 0
        self.steps: list[LineStep] = []
        self.calls: list[Call] = []
        # A variable may hold one container after another, as a new list for each layer.
        self.containers: dict[Variable, list[History]] = defaultdict(list)
        self._most_steps = most_steps
        self._histories: dict[int, History] = {}
        self._under_way: dict[FrameType, Call] = {}

    def run(self, function: Function, case: Arguments, tidy: Function | None) -> None:
        work = WORK_TO_A_STEP * self._most_steps
        self.outcome = run_guarded(function, case, tidy, work, Tracing(self._on_event))

    def on_step(self, step: LineStep) -> None:
        self.steps.append(step)

    def _on_event(self, frame: FrameType, event: str, result: Value) -> None:
        place = Place.of(frame)
        if frame.f_code.co_name.endswith(("comp>", "expr>")) or not place.source:
            return  # a comprehension shows in its result
        if len(self.steps) >= self._most_steps and Tracer.active:
            Tracer.active.stop(STILL_GOING, frame)
        self.tick += 1
        call = self._under_way.get(frame) or self._begin_call(frame, place)
        variables = variables_of(frame)
        self._follow_containers(call, variables, place)
        call.place = place
        is_unwinding = event == "return" and self._has_just_raised()
        is_loop_end = event == "exception" and result[0] in (StopIteration, GeneratorExit)
        if not (call.code is bfs.__code__ or is_unwinding or is_loop_end):
            self.on_step(LineStep(self.tick, place, event, call, variables, result))
        if event == "return":
            call.result = result
            call.has_returned = not is_unwinding
            del self._under_way[frame]

    def _begin_call(self, frame: FrameType, place: Place) -> Call:
        code = frame.f_code
        arguments = tuple(map(frame.f_locals.get, code.co_varnames[: code.co_argcount]))
        caller = next(reversed(self._under_way.values()), None)
        site = caller.place if caller else None
        call = Call(code, arguments, caller, site, self.tick, place)
        self._under_way[frame] = call
        self.calls.append(call)
        return call

    def _follow_containers(self, call: Call, variables: dict[str, Value], place: Place) -> None:
        """What has changed is the work of the line that the call ran last."""
        looped = _variable_looped_over(call.place, place)
        for name, value in variables.items():
            holder = _container_in(value)
            if holder is None:
                continue
            if id(holder) not in self._histories:
                self._histories[id(holder)] = History(holder, call.place, self.tick)
            history = self._histories[id(holder)]
            history.update(call.place, self.tick)
            if name == looped:
                history.loop_on(call.place, self.tick)
            held = self.containers[Variable(call, name)]
            if history not in held:
                held.append(history)

    def _has_just_raised(self) -> bool:
        return bool(self.steps) and self.steps[-1].event == "exception"


def variables_of(frame: FrameType) -> dict[str, Value]:
    """Its own, and the notebook's data that it names."""
    variables = dict(frame.f_locals)
    if not is_kits(frame.f_code.co_filename):
        for name in frame.f_code.co_names:
            if name in frame.f_globals and is_data(frame.f_globals[name]):
                variables.setdefault(name, frame.f_globals[name])
    return variables


def is_data(value: object) -> bool:
    return not (callable(value) or isinstance(value, ModuleType))


def _variable_looped_over(last: Place, now: Place) -> str | None:
    """Its name, if the last line was a `for` over a variable, and this one is in its body."""
    loop = LOOP_OVER_A_VARIABLE.match(last.source)
    return loop[1] if loop and now.indentation > last.indentation else None


def _container_in(value: object) -> Value:
    """The value itself, or the one container inside it, as in a Queue. None if there is none."""
    if isinstance(value, CONTAINERS):
        return value
    parts = getattr(value, "__dict__", {}).values() if is_data(value) else ()
    inner = [part for part in parts if type(part) in CONTAINERS]
    return inner[0] if len(inner) == 1 else None
