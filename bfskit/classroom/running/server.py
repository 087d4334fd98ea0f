"""The process that has the kit loaded, and forks a copy of itself for each sitting.

It is told only the name of a folder, so it never holds one student's work for the next to find.
multiprocessing's fork server would not do: it takes pickles from whoever connects to it.
"""

import ctypes
import gc
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import psutil

PR_SET_CHILD_SUBREAPER = 36


def serve() -> None:
    """For each folder named on a line, print a sitting's ID, and end it at the next line."""
    import matplotlib.pyplot  # noqa: F401 (loaded once, for the lessons that import it)

    from bfskit.classroom.running import sitting, statements  # noqa: F401 (likewise)

    statements.notebook_shell()
    gc.freeze()  # or each copy's first collection would touch, and so copy, all this memory
    # Whatever a sitting starts stays a descendant of this process, even if its parent ends.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    while line := sys.stdin.buffer.readline():
        process_id = os.fork()
        if process_id == 0:
            _sit_in_copy(Path(os.fsdecode(line.rstrip(b"\n"))))
        try:
            print(process_id, flush=True)
            sys.stdin.buffer.readline()
        finally:
            end_descendants(psutil.Process())
        with suppress(BrokenPipeError):
            print("ended", flush=True)


def _sit_in_copy(scratch: Path) -> NoReturn:
    from bfskit.classroom.running.sitting import enter, sit

    try:
        os.setsid()
        request = enter(scratch)
        _close_streams()
        sit(request, scratch)
    except Exception:  # noqa: BLE001 (a copy must never return into the server's loop)
        traceback.print_exc()
    finally:
        os._exit(0)


def _close_streams() -> None:
    """The pipes to the grader, and the teacher's terminal, are not for a student's code."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)


def sit_once() -> NoReturn:
    """Where forking is not safe, each sitting has a new Python."""
    from bfskit.classroom.running.sitting import enter, sit

    scratch = Path(sys.argv[1])
    sit(enter(scratch), scratch)
    os._exit(0)


def end_descendants(process: psutil.Process) -> None:
    """Repeats, since a process may start another while the first ones are being ended."""
    while descendants := process.children(recursive=True):
        for descendant in descendants:
            with suppress(psutil.Error):
                descendant.kill()
        psutil.wait_procs(descendants, timeout=1)
