"""Give a learner their own copy of the lessons, and open it."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from bfskit.classroom.files import KIT, PARTS, kit_files, lessons_in, write_together
from bfskit.classroom.old_imports import with_new_imports
from bfskit.classroom.writer import Writer
from gridlib.errors import InputError

SOCKET_BYTES = 256 * 2**20  # a larger upload closes the kernel's socket without a word
UPGRADE_STEP = (
    "These files of yours use names that have moved. In each, change gridlib.plots, "
    "gridlib.widgets and gridlib.exercises to bfskit.plots, bfskit.widgets and bfskit.exercises:"
)


def init(folder: Path, source: Path | None = None) -> str:
    if folder.resolve() == (source or KIT).resolve():
        return "That is this folder, so there is nothing to copy."
    writer = Writer(folder)
    files = {name: path.read_bytes() for name, path in kit_files(source).items()}
    write_together(writer, Path(), files)
    outdated = [path for path in _code_files(folder) if _has_old_imports(path)]
    if outdated:
        writer.notes.append(UPGRADE_STEP)
        writer.notes += [f"  {path.relative_to(folder)}" for path in outdated]
    return str(writer)


def _code_files(folder: Path) -> list[Path]:
    paths = [*folder.glob("*"), *folder.glob("notebooks/**/*")]
    code = [path for path in paths if path.suffix in (".ipynb", ".py") and path.is_file()]
    return sorted(path for path in code if path.parent.name != ".ipynb_checkpoints")


def _has_old_imports(path: Path) -> bool:
    try:
        code = path.read_text("utf-8-sig")
        if path.suffix == ".ipynb":
            cells = [cell for cell in json.loads(code)["cells"] if cell["cell_type"] == "code"]
            code = "\n".join("".join(cell["source"]) for cell in cells)
    except (OSError, ValueError, LookupError, TypeError):
        return False  # what cannot be read cannot be run either
    return with_new_imports(code) != code


def meant(typed: Path | None) -> Path:
    """The folder that the learner means, which is seldom a new one inside or beside their own."""
    here = Path.cwd()
    if typed is None:
        return _lesson_folder_near(here)
    if not typed.parts:  # it is "."
        is_inside = here.name in PARTS and _is_lesson_folder(here.parent)
        return here.parent if is_inside else typed
    # Typed inside the folder bfs, `bfs` means that folder.
    for folder in (here, *here.parents):
        if folder.parts[-len(typed.parts) :] == typed.parts and _is_lesson_folder(folder):
            return folder
    return typed


def _lesson_folder_near(here: Path) -> Path:
    if _is_lesson_folder(here):
        return Path()
    beside = [path for path in sorted(here.iterdir()) if _is_lesson_folder(path)]
    if len(beside) > 1:
        names = ", ".join(path.name for path in beside)
        advice = f"Name one, as in: gridlib lab {beside[0].name}"
        raise InputError(f"several folders here hold the lessons ({names}). {advice}")
    around = [path for path in here.parents if _is_lesson_folder(path)]
    return [*beside, *around, Path()][0]


def _is_lesson_folder(folder: Path) -> bool:
    # Unlike Path.is_dir, this takes a folder that may not be read for none.
    return os.path.isdir(folder / "data" / "mine") and bool(lessons_in(folder))


def open_lab(folder: Path, jupyter_options: Sequence[str]) -> int:
    root = folder.resolve()
    # Given as key=value, the number would arrive as text.
    settings = {"websocket_max_message_size": SOCKET_BYTES}
    os.environ["GRIDLIB_SOCKET_BYTES"] = str(SOCKET_BYTES)
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        f"--ServerApp.root_dir={root}",
        f"--ServerApp.tornado_settings={settings}",
    ]
    notebooks = lessons_in(root)
    if notebooks:
        first = next((path for path in notebooks if path.match("00_*")), notebooks[0])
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
