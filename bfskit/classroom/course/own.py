"""Have a teacher's own exercises built and recorded, in a process apart."""

import pickle
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from bfskit.classroom.course.tasks import LessonTask, has_tag
from bfskit.classroom.old_imports import with_new_imports
from bfskit.saving import write_whole
from gridlib.errors import InputError

START = "from bfskit.classroom.course.recording import main; main()"


@dataclass(frozen=True)
class TeachersCell:
    source: str
    is_given: bool  # students may have its code, even if a reference uses it
    task: tuple[str, str] | None  # the function and the exercise that are checked after it


@dataclass(frozen=True)
class RecordingRequest:
    cells: list[TeachersCell]
    seed: str | None  # with one, there are unseen cases too
    is_secret: bool  # False if an earlier release has handed the references out already


@dataclass
class OwnExercises:
    packed: dict[str, bytes] = field(default_factory=dict)  # by the name of the student's function
    # The code that the references run: lines by their cell's text, and modules by name.
    secret_lines: dict[str, set[int]] = field(default_factory=dict)
    secret_modules: set[str] = field(default_factory=set)
    # What the packed exercises only name, and so need beside them: the teacher's classes.
    needed_names: set[str] = field(default_factory=set)
    needed_modules: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


def record_own(
    cells: Sequence[NotebookNode],
    tasks: Sequence[LessonTask],
    files: Mapping[Path, bytes],
    *,
    seed: str | None = None,
    is_secret: bool = True,
) -> OwnExercises:
    """Run the teacher's `cells`, with the `files` beside them, up to their last own exercise."""
    own_tasks = [task for task in tasks if task.kit_name is None]
    if not own_tasks:
        return OwnExercises()
    request = RecordingRequest(_cells_to_run(cells, tasks), seed, is_secret)
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        exchange = Path(name, "exchange.pickle")
        exchange.write_bytes(pickle.dumps(request))
        folder = Path(name, "lab")
        folder.mkdir()
        for path, content in with_modules_upgraded(files).items():
            write_whole(folder / path, content)
        command = [sys.executable, "-P", "-c", START]
        ended = subprocess.run([*command, exchange, folder], input=b"", capture_output=True)
        if ended.returncode != 0:
            lines = ended.stderr.decode(errors="replace").strip().splitlines()
            raise InputError(lines[-1] if lines else "your cells ended Python")
        recorded: OwnExercises = pickle.loads(exchange.read_bytes())
    return recorded


def _cells_to_run(cells: Sequence[NotebookNode], tasks: Sequence[LessonTask]) -> list[TeachersCell]:
    tasks_by_test = {id(task.test): task for task in tasks}
    to_run = []
    for cell in cells:
        task = tasks_by_test.get(id(cell))
        is_given = has_tag(cell, "given")
        if task:
            checked = None if task.kit_name else (task.function, task.exercise)
            to_run.append(TeachersCell(task.setup, is_given, checked))
        elif cell.cell_type == "code" and not _is_answer_or_test(cell):
            to_run.append(TeachersCell(cell.source, is_given, None))
    while to_run[-1].task is None:
        to_run.pop()
    return to_run


def _is_answer_or_test(cell: NotebookNode) -> bool:
    role = cell.metadata.get("nbgrader", {})
    return has_tag(cell, "exercise") or bool(role.get("solution") or role.get("grade"))


def with_modules_upgraded(files: Mapping[Path, bytes]) -> dict[Path, bytes]:
    upgraded = dict(files)
    for name, content in files.items():
        if name.suffix == ".py":
            # Latin-1 gives back every byte as it was, whatever the file's own encoding.
            upgraded[name] = with_new_imports(content.decode("latin-1")).encode("latin-1")
    return upgraded
