"""A few numbers that the worker and the notebook share, so that a stuck call can be seen."""

import mmap
from typing import IO

PROCESS, CALL, BEATS, SECONDS, ALARM = range(5)
SIZE = 5 * 8
PATIENCE = 60  # seconds, for all that is not the learner's code
MOST_MEMORY = 400 * 2**20
CRASHED = "Python itself crashed, as it does when calls are nested too deeply."
TOO_SLOW = "A few of its lines took far too long."
TOO_BIG = f"It had taken more than {MOST_MEMORY >> 20} MiB of memory."
WAITING = "It seemed to be waiting for something."
ALARMS = [CRASHED, TOO_SLOW, TOO_BIG, WAITING]


class Pulse:
    """Until it is shared, nobody watches it."""

    def __init__(self) -> None:
        self.numbers = memoryview(bytearray(SIZE)).cast("q")
        self.fatal: dict[int, str] = {}  # the calls that ended an earlier try at this job, and why

    def share(self, file: IO[bytes]) -> None:
        self.numbers = memoryview(mmap.mmap(file.fileno(), SIZE)).cast("q")

    def begin_call(self, seconds: int) -> str:
        """Returns the reason not to make this call, if there is one."""
        self.numbers[CALL] += 1
        self.beat(seconds)
        return self.fatal.get(self.numbers[CALL], "")

    def beat(self, seconds: int = PATIENCE) -> None:
        """Promise the next beat within that many seconds of work, or of waiting."""
        self.numbers[SECONDS] = seconds
        self.numbers[BEATS] += 1

    @property
    def alarm(self) -> str:
        return ALARMS[self.numbers[ALARM]]


PULSE = Pulse()
