"""Watch a notebook's process. What ends it, or never ends, is left out, and the rest runs anew."""

import multiprocessing
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any

import psutil

from bfskit.classroom.grading.sitting import AnswerMark, Sitting, Underway

STATEMENT_SECONDS, TEST_SECONDS = 30, 180
MOST_BYTES, MOST_STARTS, MOST_ERRORS = 2 * 2**30, 20, 3
# Where forking is safe, the kit is imported once for the whole class.
PROCESSES: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
PROCESSES.set_forkserver_preload([Sitting.__module__, "matplotlib.pyplot"])

MarksByTest = dict[str, AnswerMark]


def watch_over(sitting: Sitting, folder: Path, stop: Event) -> tuple[MarksByTest, list[str]]:
    """The marks, and notes on the statements that were left out or may have cost points."""
    # Each set of words has one order in every run, and no plot opens a window.
    os.environ.update(PYTHONHASHSEED="0", MPLBACKEND="agg")
    marks: MarksByTest = {}
    notes: list[str] = []
    for _ in range(MOST_STARTS):
        messages: list[Any] = []
        cause = _listen(sitting, folder, stop, messages)
        marks |= {each.test: each for each in messages if isinstance(each, AnswerMark)}
        if not cause:
            errors = dict.fromkeys(each for each in messages if isinstance(each, str))
            is_short = any(mark.mistake for mark in marks.values())
            return marks, notes + list(errors)[: MOST_ERRORS * is_short]
        if stop.is_set() or not (steps := [m for m in messages if isinstance(m, Underway)]):
            break
        if (last := steps[-1]).is_test:
            reason = f"It earns nothing, since checking it {cause}."
            marks.setdefault(last.text, AnswerMark(last.text, 0, reason, f"it {cause}"))
        else:
            notes.append(f"`{last.text.splitlines()[0][:60]}` {cause}, and was left out")
        sitting.skipped |= {last, *(Underway(test, True) for test in marks)}
    raise RuntimeError(f"it {cause}")


def _listen(sitting: Sitting, folder: Path, stop: Event, messages: list[Any]) -> str:
    """Collect one process's messages. The result is why it did not finish, if it did not."""
    ours, theirs = PROCESSES.Pipe(duplex=False)
    with theirs:
        (process := PROCESSES.Process(target=sitting.run, args=(folder, theirs))).start()
    seconds, began = TEST_SECONDS, time.monotonic()
    try:
        while time.monotonic() < began + seconds and not stop.is_set():
            if not ours.poll(0.25):
                if psutil.Process(process.pid).memory_info().rss > MOST_BYTES:
                    return f"took over {MOST_BYTES / 2**30:g} GiB of memory"
            elif (message := ours.recv()) is None:
                return ""
            else:
                messages.append(message)
                is_statement = isinstance(message, Underway) and not message.is_test
                seconds = STATEMENT_SECONDS if is_statement else TEST_SECONDS
                began = time.monotonic()
        return f"ran for over {seconds} seconds"
    except (EOFError, OSError, psutil.Error):
        return "crashed Python"
    finally:
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
        process.kill()
        process.join()
