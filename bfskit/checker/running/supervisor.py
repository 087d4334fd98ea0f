"""Run a job in the worker, which is kept warm, and start it again if the worker dies."""

import os
import pickle
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from bfskit.checker.errors import CheckerError
from bfskit.checker.running.connection import Connection
from bfskit.checker.running.messages import Reply, Request, perform
from bfskit.checker.running.parcel import Parcel

Result = TypeVar("Result")

IDLE_SECONDS = 180  # on a hub, memory counts
MOST_TRIES = 8


class Supervisor:
    def __init__(self) -> None:
        self.connection: Connection | None = None
        self._lock = threading.Lock()
        self._idle_timer: threading.Timer | None = None

    def send(self, job: Parcel) -> Reply:
        with self._lock:
            if self._idle_timer:
                self._idle_timer.cancel()
            try:
                reply = self._keep_trying(pickle.dumps(job))
            except OSError as error:
                self._close()
                raise CheckerError(f"the process that runs the check failed: {error}") from error
            except BaseException:  # after an interrupt, the worker would go on with the job
                self._close()
                raise
            self._idle_timer = threading.Timer(IDLE_SECONDS, self._close)
            self._idle_timer.daemon = True
            self._idle_timer.start()
            return reply

    def _keep_trying(self, packed_job: bytes) -> Reply:
        """A call that kills the worker counts as stopped in the next try.

        The worker may also be killed from outside. So a call is blamed only if the watchdog
        raised an alarm about it, or if the worker has died in it twice.
        """
        fatal: dict[int, str] = {}
        suspects: list[int] = []
        for _ in range(MOST_TRIES):
            if not (self.connection and self.connection.is_usable):
                self.connection = Connection()
            request = Request(packed_job, sys.path, os.getcwd(), sys.getrecursionlimit(), fatal)
            reply = self.connection.ask(request)
            if reply:
                return reply
            pulse = self.connection.pulse
            is_to_blame = bool(pulse.alarm) or pulse.call in suspects
            if is_to_blame and not pulse.call:
                break  # it died in the checker's own code
            if is_to_blame:
                fatal[pulse.call] = pulse.explanation
            suspects.append(pulse.call)
        raise CheckerError("the process that runs the check keeps ending. Restart the kernel.")

    def _close(self) -> None:
        if self.connection:
            self.connection.close()


SUPERVISOR = Supervisor()


def run_apart(job: Callable[..., Result], *arguments: object) -> Result:
    """Call `job` in the worker, on copies of the arguments, or here if they cannot be copied."""
    parcel = Parcel((job, arguments))
    reply = SUPERVISOR.send(parcel) if parcel.is_packed else Reply(is_refusal=True)
    if reply.is_refusal:
        reply = perform(job, arguments)
    if reply.error:
        raise reply.error
    result: Result = reply.result
    return result
