"""Start one worker, and exchange messages with it."""

import ctypes
import os
import pickle
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory

import psutil

from bfskit.checker.errors import CheckerError
from bfskit.checker.running.messages import GREETING, Reply, Request
from bfskit.checker.running.pulse import PATIENCE, Pulse
from bfskit.checker.running.watchdog import SECONDS_BETWEEN_LOOKS, Watchdog

WORKER = "bfskit.checker.running.worker"


class Connection:
    def __init__(self) -> None:
        self._owner = os.getpid()
        self._is_closed = False
        self._replies: SimpleQueue[Reply | None] = SimpleQueue()  # None says that it has died
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            pulse_file = Path(folder, "pulse")
            pulse_file.write_bytes(bytes(ctypes.sizeof(Pulse)))
            self.pulse = Pulse.shared_through(pulse_file)
            errors_file = Path(folder, "errors")
            self._process = _start(pulse_file, errors_file)
            threading.Thread(target=self._listen, daemon=True).start()
            self._await_greeting(errors_file)

    @property
    def is_usable(self) -> bool:
        """A forked process must start a worker of its own."""
        return not self._is_closed and self._owner == os.getpid()

    def ask(self, request: Request) -> Reply | None:
        """The reply, or None if the worker died first."""
        self.pulse.call = 0
        self.pulse.seconds = PATIENCE
        self.pulse.beats += 1
        assert self._process.stdin
        try:
            watchdog = Watchdog(self.pulse)
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
        except (OSError, ValueError, psutil.NoSuchProcess):  # it died while it was idle
            self.close()
            return None
        while True:
            with suppress(Empty):
                return self._replies.get(timeout=SECONDS_BETWEEN_LOOKS)
            with suppress(psutil.Error):  # if it has died, the listener says so
                watchdog.look()

    def close(self) -> None:
        self._is_closed = True
        self._process.kill()

    def _await_greeting(self, errors_file: Path) -> None:
        with suppress(Empty):
            if self._replies.get(timeout=PATIENCE):
                return
        self.close()
        errors = errors_file.read_text("utf-8", errors="replace")[-2000:]
        raise CheckerError(f"the process that runs the check did not start.\n{errors}")

    def _listen(self) -> None:
        channel = self._process.stdout
        assert channel
        # Whatever goes wrong with the channel, the worker is lost.
        with suppress(Exception), self._process:
            if any(line.endswith(GREETING) for line in channel):
                self._replies.put(Reply())
            while True:
                self._replies.put(pickle.load(channel))
        self.close()
        self._replies.put(None)


def _start(pulse_file: Path, errors_file: Path) -> Popen[bytes]:
    settings = {
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "PYTHONHASHSEED": "0",  # a set of words has the same order in every check
        "OPENBLAS_NUM_THREADS": "1",
    }
    command = [sys.executable, "-P", "-m", WORKER, str(pulse_file)]
    with errors_file.open("wb") as errors:
        return Popen(command, stdin=PIPE, stdout=PIPE, stderr=errors, env=os.environ | settings)
