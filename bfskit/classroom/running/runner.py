"""The grader's side of a sitting: set it up, watch it, and end it."""

import errno
import os
import pickle
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import BinaryIO

import psutil

from bfskit.classroom.running import server
from bfskit.classroom.running.confinement import PACKAGES
from bfskit.classroom.running.messages import (
    LAB_FOLDER,
    REPLIES_FILE,
    REQUEST_FILE,
    AnswerResult,
    SittingRequest,
    read_reply,
)
from gridlib.errors import InputError

STATEMENT_SECONDS = 30
TEST_SECONDS = 180
SITTING_SECONDS = 1800
MOST_BYTES = 2 * 2**30
MOST_REPLY_BYTES = 50 * 2**20
MOST_STARTS = 20
MOST_ERRORS = 3
LEAST_FREE_BYTES = 2**20
POLL_SECONDS = 0.02
POLLS_PER_MEMORY_CHECK = 25  # that check looks at every process of the system

FORKS = sys.platform == "linux"
# A confined sitting sees no other part of the teacher's environment.
INHERITED = ("HOME", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "MPLCONFIGDIR", "PYTHONUSERBASE")
SETTINGS = {
    "PYTHONHASHSEED": "0",  # each set of words has one order in every run
    "MPLBACKEND": "agg",  # no plot opens a window
    "OPENBLAS_NUM_THREADS": "1",
}


class SittingError(Exception):
    """The notebook could not be run to its end, so it has no mark."""


@dataclass(frozen=True)
class SittingOutcome:
    results: dict[str, AnswerResult]  # by test
    notes: list[str]  # on the statements that were left out, or may have cost points


@dataclass
class _Progress:
    """What one process has told so far."""

    step: str | None = None
    step_began: float = field(default_factory=time.monotonic)
    results: dict[str, AnswerResult] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    is_finished: bool = False
    unread: bytes = b""

    def take_in(self, replies: BinaryIO) -> None:
        self.unread += replies.read(MOST_REPLY_BYTES)
        if replies.tell() >= MOST_REPLY_BYTES:
            raise ValueError("too many replies")
        *lines, self.unread = self.unread.split(b"\n")
        for reply in map(read_reply, lines):
            if reply.kind == "began":
                self.step = reply.step
                self.step_began = time.monotonic()
            elif reply.kind == "error":
                self.errors[reply.step] = f"ended in {reply.error}"
            elif reply.result:
                self.results[reply.step] = reply.result
            else:
                self.is_finished = True


class NotebookRunner:
    """Runs one notebook after another, each in a new process with a new scratch folder."""

    def __init__(self, files: Mapping[Path, bytes], is_confined: bool, stop: Event) -> None:
        """Each notebook finds the `files` beside it. Setting `stop` ends the work."""
        self._files = files
        self._stop = stop
        self._home = TemporaryDirectory(prefix="gridlib-", ignore_cleanup_errors=True)
        self._packages = self._link_packages() if is_confined else None
        self._server: subprocess.Popen[bytes] | None = None

    def close(self) -> None:
        if self._server:
            self._server.communicate()
        self._home.cleanup()

    def run(self, request: SittingRequest) -> SittingOutcome:
        """A step that ends the process or never ends is left out, and the rest run anew."""
        fatal: dict[str, str] = {}
        for _ in range(MOST_STARTS):
            progress, trouble = self._sit(replace(request, fatal=fatal, packages=self._packages))
            if trouble is None:
                return _outcome(progress, fatal, request.tests)
            fatal[progress.step or ""] = trouble
        raise SittingError(f"it had to be started {MOST_STARTS} times")

    def _link_packages(self) -> Path:
        """To import from a clone, Python would have to list it, and a course may lie there."""
        links = Path(self._home.name, "packages")
        links.mkdir()
        for package in PACKAGES:
            (links / package.name).symlink_to(package)
        return links

    def _sit(self, request: SittingRequest) -> tuple[_Progress, str | None]:
        with TemporaryDirectory(dir=self._home.name, ignore_cleanup_errors=True) as name:
            scratch = Path(name)
            self._furnish(scratch, request)
            progress = _Progress()
            start = self._forked if FORKS else self._spawned
            # It is opened now, since the sitting could put a link to any file in its place.
            replies = (scratch / REPLIES_FILE).open("x+b", buffering=0)
            with replies, start(scratch) as (process, family):
                trouble = self._watch(process, family, replies, progress, request.tests)
            if shutil.disk_usage(scratch).free < LEAST_FREE_BYTES:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(scratch.parents[1]))
            if progress.step is None and not progress.is_finished:
                raise InputError("the process that runs a submission did not start")
            return progress, trouble

    def _furnish(self, scratch: Path, request: SittingRequest) -> None:
        (scratch / REQUEST_FILE).write_bytes(pickle.dumps(request))
        (scratch / LAB_FOLDER).mkdir()
        for name, content in self._files.items():
            path = scratch / LAB_FOLDER / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def _start_python(self, function: str, *arguments: Path) -> "subprocess.Popen[bytes]":
        if self._packages:
            environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
            environment["PYTHONPATH"] = str(self._packages)
        else:
            environment = dict(os.environ)
        environment |= SETTINGS | {"IPYTHONDIR": self._home.name}
        program = f"from {server.__name__} import {function}; {function}()"
        streams = subprocess.PIPE if FORKS else subprocess.DEVNULL
        return subprocess.Popen(
            [sys.executable, "-P", "-c", program, *arguments],
            stdin=streams,
            stdout=streams,
            stderr=None if FORKS else subprocess.DEVNULL,
            cwd=self._home.name,
            env=environment,
            start_new_session=True,  # Ctrl+C is for the grader, which then ends the sittings
        )

    @contextmanager
    def _forked(self, scratch: Path) -> Iterator[tuple[psutil.Process, psutil.Process]]:
        """The sitting's process, and the ancestor of all that it starts."""
        if self._server is None:
            self._server = self._start_python("serve")
        process_id = self._ask_server(os.fsencode(scratch))
        try:
            yield psutil.Process(int(process_id)), psutil.Process(self._server.pid)
        finally:
            self._ask_server(b"")

    def _ask_server(self, line: bytes) -> bytes:
        assert self._server and self._server.stdin and self._server.stdout
        with suppress(BrokenPipeError):
            self._server.stdin.write(line + b"\n")
            self._server.stdin.flush()
        answer = self._server.stdout.readline()
        if not answer:
            raise InputError("the process that runs the submissions has ended. Grade again.")
        return answer

    @contextmanager
    def _spawned(self, scratch: Path) -> Iterator[tuple[psutil.Process, psutil.Process]]:
        with self._start_python("sit_once", scratch) as python:
            process = psutil.Process(python.pid)
            try:
                yield process, process
            finally:
                with suppress(psutil.Error):
                    for descendant in process.children(recursive=True):
                        descendant.kill()
                python.kill()

    def _watch(
        self,
        process: psutil.Process,
        family: psutil.Process,
        replies: BinaryIO,
        progress: _Progress,
        tests: list[str],
    ) -> str | None:
        """What the last step did to end the sitting, or None if the sitting finished."""
        began = time.monotonic()
        polls = 0
        while not self._stop.wait(POLL_SECONDS):
            has_ended = _has_ended(process)
            try:
                progress.take_in(replies)
            except ValueError:
                raise SittingError("it wrote into the grader's own file") from None
            if progress.is_finished:
                return None
            if has_ended:
                return "crashed Python"
            if time.monotonic() > began + SITTING_SECONDS:
                raise SittingError(f"it ran for over {SITTING_SECONDS // 60} minutes")
            is_statement = progress.step is not None and progress.step not in tests
            seconds = STATEMENT_SECONDS if is_statement else TEST_SECONDS
            if time.monotonic() > progress.step_began + seconds:
                return f"ran for over {seconds} seconds"
            polls += 1
            if polls % POLLS_PER_MEMORY_CHECK == 0 and _memory_of(family) > MOST_BYTES:
                return f"took over {MOST_BYTES / 2**30:g} GiB of memory"
        raise SittingError("grading was stopped")


def _has_ended(process: psutil.Process) -> bool:
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def _memory_of(family: psutil.Process) -> int:
    total = 0
    with suppress(psutil.Error):
        for process in [family, *family.children(recursive=True)]:
            total += process.memory_info().rss
    return total


def _outcome(progress: _Progress, fatal: dict[str, str], tests: list[str]) -> SittingOutcome:
    if set(progress.results) != set(tests):
        raise SittingError("it ended before its tests had run")
    # A test's own trouble is not noted, since its result gives that as the reason.
    notes = [
        f"{_code_that_begins(step)} {trouble}, and was left out"
        for step, trouble in fatal.items()
        if step not in tests
    ]
    if any(result.mistake for result in progress.results.values()):
        errors = list(progress.errors.items())[:MOST_ERRORS]
        notes += [f"{_code_that_begins(step)} {error}" for step, error in errors]
    return SittingOutcome(progress.results, notes)


def _code_that_begins(statement: str) -> str:
    first_line = statement.strip().partition("\n")[0]
    printable = "".join(letter for letter in first_line[:60] if letter.isprintable())
    return f"the code that begins `{printable}`"
