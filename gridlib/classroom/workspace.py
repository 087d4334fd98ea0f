"""Give a learner their own copy of the lessons, and open it."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from gridlib.classroom.files import KIT, Writer, data_files, lessons


def init(folder: Path) -> Writer:
    writer = Writer(folder)
    for path in [*lessons(), *data_files()]:
        writer.write(path.relative_to(KIT), path.read_bytes())
    return writer


def open_lab(folder: Path, jupyter_options: Sequence[str]) -> int:
    print(init(folder), flush=True)
    root = folder.resolve()
    first_lesson = lessons()[0].relative_to(KIT)
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={root}"]
    # The file argument steers the browser that Jupyter opens, and default_url the printed link.
    command += [
        f"--LabApp.default_url=/lab/tree/{first_lesson.as_posix()}",
        str(root / first_lesson),
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        print("You are root, so the notebooks will run as root too.", flush=True)
        command.append("--allow-root")
    command += jupyter_options
    if os.name == "posix":
        os.execv(command[0], command)  # so that Ctrl+C and kill reach JupyterLab itself
    return subprocess.call(command)
