"""A few numbers that the worker and the notebook share, so that a stuck call can be seen."""

import ctypes
import mmap
from collections.abc import Mapping
from enum import IntEnum
from pathlib import Path

PATIENCE = 60  # seconds, for all that is not the learner's code
MOST_MEMORY = 400 * 2**20


class Alarm(IntEnum):
    NONE = 0
    TOO_SLOW = 1
    TOO_BIG = 2
    WAITING = 3


# Why a call ended. If the worker died in it with no alarm raised, it crashed.
EXPLANATIONS = {
    Alarm.NONE: "Python itself crashed, as it does when calls are nested too deeply.",
    Alarm.TOO_SLOW: "A few of its lines took far too long.",
    Alarm.TOO_BIG: f"It had taken more than {MOST_MEMORY // 2**20} MiB of memory.",
    Alarm.WAITING: "It seemed to be waiting for something.",
}


class Pulse(ctypes.Structure):
    _fields_ = (
        ("process", ctypes.c_int64),  # the worker's id
        ("call", ctypes.c_int64),  # the number of the learner's call that is under way, or 0
        ("beats", ctypes.c_int64),
        ("seconds", ctypes.c_int64),  # of work or of waiting, within which the next beat is due
        ("alarm", ctypes.c_int64),
        ("alarmed_beat", ctypes.c_int64),  # the beat that the alarm is about
    )

    @classmethod
    def shared_through(cls, path: Path) -> "Pulse":
        with path.open("r+b") as file:
            return cls.from_buffer(mmap.mmap(file.fileno(), ctypes.sizeof(cls)))

    @property
    def explanation(self) -> str:
        is_current = self.alarmed_beat == self.beats
        return EXPLANATIONS[Alarm(self.alarm) if is_current else Alarm.NONE]


class Heart:
    """The worker's side of the pulse. Until the pulse is shared, nobody watches it."""

    def __init__(self) -> None:
        self.pulse = Pulse()
        self._calls = 0
        self._fatal: Mapping[int, str] = {}

    def begin_job(self, fatal: Mapping[int, str]) -> None:
        """`fatal` has the calls that ended an earlier try at this job, and why."""
        self._calls = 0
        self._fatal = fatal

    def begin_call(self) -> str:
        """Number a call of the learner's. Returns the reason not to make it, if there is one."""
        self._calls += 1
        reason = self._fatal.get(self._calls, "")
        if not reason:
            self.pulse.call = self._calls
        return reason

    def end_call(self) -> None:
        self.pulse.call = 0
        self.beat()

    def beat(self, seconds: int = PATIENCE) -> None:
        self.pulse.seconds = seconds
        self.pulse.beats += 1


HEART = Heart()
