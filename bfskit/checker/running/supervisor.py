"""Run a job in the worker, which is kept warm, and end any call there that gets out of hand."""

import os
import pickle
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen
from typing import Any, TypeVar

import psutil

from bfskit.checker.errors import CheckerError
from bfskit.checker.running import pulse
from bfskit.checker.running.parcel import Parcel

Result = TypeVar("Result")

START = "from bfskit.checker.running.worker import serve; serve()"
POLL = 0.02
POLLS_OF_GRACE = 25
IDLE_SECONDS = 180  # on a hub, memory counts
MOST_TRIES = 3


class Worker:
    def __init__(self) -> None:
        # The file is handed over as stderr, since any system can pass that on without a name.
        with tempfile.TemporaryFile() as shared:
            shared.truncate(pulse.SIZE)
            self.pulse = pulse.Pulse()
            self.pulse.share(shared)
            path = os.pathsep.join(filter(None, sys.path))
            settings = {"PYTHONPATH": path, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
            command = [sys.executable, "-P", "-c", START]
            self._child = Popen(command, -1, None, PIPE, PIPE, shared, env=os.environ | settings)
        self._replies: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self.owner, self.is_alive = os.getpid(), True
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(self, packed: bytes, fatal: dict[int, str]) -> Iterator[tuple[str, Any]]:
        """The job's results, and then how it ended."""
        self.pulse.numbers[pulse.CALL] = self.pulse.numbers[pulse.ALARM] = 0
        self.pulse.beat()
        with suppress(OSError):  # if it has died, the listener says so
            assert self._child.stdin
            request = sys.path, os.getcwd(), sys.getrecursionlimit(), fatal, packed
            pickle.dump(request, self._child.stdin)
            self._child.stdin.flush()
        watch, kind = self._watch(), "result"
        while kind == "result":
            try:
                kind, content = self._replies.get(timeout=POLL)
                yield kind, content
            except Empty:
                with suppress(psutil.Error):
                    next(watch, None)

    def close(self) -> None:
        self.is_alive = False
        self._child.kill()

    def _listen(self) -> None:
        with suppress(Exception), self._child:
            while self._child.stdout:
                self._replies.put(pickle.load(self._child.stdout))
        self.is_alive = False
        self._replies.put(("died", None))

    def _watch(self) -> Iterator[None]:
        """Each turn looks once. It counts processor time, so a busy machine raises no alarm."""
        numbers = self.pulse.numbers
        while not numbers[pulse.PROCESS]:
            yield
        process = psutil.Process(numbers[pulse.PROCESS])
        while True:
            beat, idle, late = numbers[pulse.BEATS], 0.0, 0
            began = used = sum(process.cpu_times()[:2])
            room = process.memory_info().rss + pulse.MOST_MEMORY
            while (seconds := numbers[pulse.SECONDS]) and beat == numbers[pulse.BEATS]:
                before, used = used, sum(process.cpu_times()[:2])
                idle = 0 if used > before else idle + POLL
                is_big = process.memory_info().rss > room
                signs = [late, used - began > seconds, is_big, idle > seconds]  # as in ALARMS
                if any(signs) and not late:
                    numbers[pulse.ALARM] = signs.index(True)
                    process.terminate()  # where it can, the worker ends only the call
                elif late > POLLS_OF_GRACE:
                    process.kill()
                late += any(signs)
                yield


_lock = threading.Lock()
_worker: Worker | None = None
_idle_timer = threading.Timer(0, print)


def run_apart(call: Callable[..., Result], *arguments: Any) -> Result:
    """Make one call in the worker, on copies of the arguments."""
    result: Result = run_job(_call, call, *arguments)
    return result


def _call(call: Parcel, *arguments: Parcel) -> Iterator[Any]:
    yield call.open()(*(each.open() for each in arguments))


def run_job(job: Callable[..., Iterator[Result]], *contents: Any) -> Result:
    """The last result of `job`, which gets each of `contents` in a Parcel.

    If a call ends the worker, the job starts again, and that call counts as stopped.
    """
    global _worker, _idle_timer
    parcels = [each if isinstance(each, Parcel) else Parcel(each) for each in contents]
    results: list[Result] = []
    fatal: dict[int, str] = {}
    kind = "died" if all(parcel.packed for parcel in parcels) else "refused"
    with _lock:
        _idle_timer.cancel()
        while kind == "died" and len(fatal) < MOST_TRIES:
            if not (_worker and _worker.is_alive and _worker.owner == os.getpid()):
                _worker = Worker()
            try:
                for kind, content in _worker.ask(pickle.dumps((job, parcels)), fatal):
                    if kind == "error":
                        raise content
                    results += [content] * (kind == "result")
            except BaseException:  # such as an interrupt
                _worker.close()
                raise
            call = _worker.pulse.numbers[pulse.CALL]
            if call in fatal:
                break
            fatal[call] = _worker.pulse.alarm
        if _worker:
            _idle_timer = threading.Timer(IDLE_SECONDS, _worker.close)
            _idle_timer.daemon = True
            _idle_timer.start()
    if kind == "refused":
        results = list(job(*parcels))
    if not results:
        raise CheckerError("the process that runs the check keeps ending. Restart the kernel.")
    return results[-1]
