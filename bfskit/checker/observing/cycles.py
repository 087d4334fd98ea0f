"""Prove that a call would never end: one of its loops comes back to the very same state."""

import pickle
from collections import Counter
from types import FrameType

from bfskit.checker.observing.recording import is_data, variables_of
from bfskit.checker.outcome import Arguments, Function, Place
from bfskit.checker.running.guard import run_guarded
from bfskit.checker.running.tracer import STILL_GOING, Tracer, Tracing
from bfskit.checker.values import Value

LONGEST_CYCLE = 8  # in turns of the loop
FIRST_LOOK = 16


def endless_loop(function: Function, case: Arguments, work: int) -> Place | None:
    """The `while` line at which all the variables are as they were at an earlier turn."""
    finder = _CycleFinder()
    run_guarded(function, case, work=work, tracing=Tracing(finder.on_event))
    return finder.place


class _CycleFinder:
    """A state is dear to compare, so it looks only at the turns just after each power of two."""

    def __init__(self) -> None:
        self.place: Place | None = None
        self._is_while: dict[tuple[str, int], bool] = {}
        self._turns: Counter[tuple[FrameType, int]] = Counter()
        self._states: dict[tuple[FrameType, int], bytes | None] = {}

    def on_event(self, frame: FrameType, event: str, result: Value) -> None:
        line = frame.f_code.co_filename, frame.f_lineno
        if line not in self._is_while:
            self._is_while[line] = Place.of(frame).source.startswith("while")
        if event == "line" and self._is_while[line]:
            self._on_turn(frame)

    def _on_turn(self, frame: FrameType) -> None:
        loop = frame, frame.f_lineno
        self._turns[loop] += 1
        turn = self._turns[loop]
        turns_since_look = turn - 2 ** (turn.bit_length() - 1)
        if turn < FIRST_LOOK or turns_since_look > LONGEST_CYCLE:
            return
        state = _state_of(frame)
        if turns_since_look == 0:
            self._states[loop] = state
        elif state is not None and state == self._states[loop] and Tracer.active:
            self.place = Place.of(frame)
            Tracer.active.stop(STILL_GOING, frame)


def _state_of(frame: FrameType) -> bytes | None:
    """All its data, or None if some of that cannot be looked into."""
    data = {name: value for name, value in variables_of(frame).items() if is_data(value)}
    try:
        return pickle.dumps(data)
    except Exception:  # noqa: BLE001 (a generator, or an object with its own idea of pickling)
        return None
