"""Give a learner their own copy of the lessons, and open it."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from bfskit.classroom.files import KIT, PARTS, kit_files, lessons_in, write_together
from bfskit.classroom.writer import Writer

SOCKET_BYTES = 256 * 2**20  # a larger upload closes the kernel's socket without a word


def init(folder: Path, source: Path | None = None) -> Writer | str:
    if folder.resolve() == (source or KIT).resolve():
        return "That is this folder, so there is nothing to copy."
    writer = Writer(folder)
    write_together(writer, Path(), {n: path.read_bytes() for n, path in kit_files(source).items()})
    return writer


def meant(folder: Path) -> Path:
    """Typed inside bfs, `bfs` means that folder, and so does `.` inside bfs/notebooks."""
    here, tail = Path.cwd(), len(folder.parts)
    around = [path for path in (here, *here.parents) if path.parts[-tail:] == folder.parts]
    around += [here.parent] if not tail and here.name in PARTS else []
    worked_in = (path for path in around if lessons_in(path) and (path / "data/mine").is_dir())
    return next(worked_in, folder)


def open_lab(folder: Path, jupyter_options: Sequence[str]) -> int:
    root = folder.resolve()
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={root}"]
    settings = {"websocket_max_message_size": SOCKET_BYTES}  # as key=value it would arrive as text
    command.append(f"--ServerApp.tornado_settings={settings}")
    os.environ["GRIDLIB_SOCKET_BYTES"] = str(SOCKET_BYTES)
    for first in sorted(lessons_in(root), key=lambda path: not path.match("00_*"))[:1]:
        # The file argument steers the browser that Jupyter opens, and default_url the printed link.
        command += [f"--LabApp.default_url=/lab/tree/notebooks/{first.name}", str(first)]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        print("You are root, so the notebooks will run as root too.", flush=True)
        command.append("--allow-root")
    command += jupyter_options
    if os.name == "posix":
        os.execv(command[0], command)  # so that Ctrl+C and kill reach JupyterLab itself
    return run_to_its_end(command)


def run_to_its_end(command: Sequence[str]) -> int:
    """Ctrl+C reaches the child as well, which must be left to finish shutting down."""
    # The child would inherit SIG_IGN, but not a handler.
    usual = signal.signal(signal.SIGINT, lambda number, frame: None)
    try:
        return subprocess.call(command)
    finally:
        signal.signal(signal.SIGINT, usual)
