"""Make of a lesson the notebook in a lab's source/, from which nbgrader makes the hand-out."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from nbformat import NotebookNode, from_dict

from bfskit.classroom.course.own import OwnExercises, record_own
from bfskit.classroom.course.tasks import LessonTask, find_tasks, has_tag, make_graded
from bfskit.classroom.course.withholding import CodeSieve
from bfskit.classroom.files import read_notebook, without_dead_links
from bfskit.classroom.old_imports import with_new_imports
from bfskit.exercises import Shares
from gridlib.errors import InputError, naming

HANDING_IN = (
    "> **Handing in.** This notebook is marked. Write each answer where it says `YOUR CODE HERE`, "
    "and keep the function's name. The next cell shows your points so far; marking adds cases that "
    "you have not seen. When you are done, choose **Kernel ▸ Restart Kernel and Run All Cells**, "
    "save, and upload this `.ipynb` file to the assignment, with the lab's other notebooks if any."
)
WITHHOLD = """\
import bfskit.exercises
bfskit.exercises.withhold_solutions()  # this is marked work: there are hints, but no solutions
"""
BEFORE_IMPORT_OF_HINT = re.compile(r"(?m)^(?=(from|import) bfskit\b.*\bexercises\b)")
LOAD = """\
from bfskit.exercises.recorded import load_exercise

{variable} = load_exercise("{path}")  # the cases and their answers"""


class LabNotebook:
    """One lesson on its way into a lab."""

    def __init__(self, path: Path, files: Mapping[Path, bytes]) -> None:
        """The teacher's cells may need the `files` that lie beside them."""
        self.path = path
        self._notebook = read_notebook(path)
        for cell in self._notebook.cells:
            _move_into_lab(cell)
        self.whole = _as_file(self._notebook)  # for the teacher alone
        with naming(path):
            self._tasks = find_tasks(self._notebook.cells)
            self.own: OwnExercises = record_own(self._notebook.cells, self._tasks, files)
        self.case_files: dict[Path, bytes] = {}
        self.left_out: list[str] = []

    @property
    def text(self) -> str:
        return "\n".join(cell.source for cell in self._notebook.cells)

    def prepare_for_students(self, secret_modules: set[str], shares: Shares) -> None:
        sieve = CodeSieve(self.own.secret_lines, secret_modules)
        with naming(self.path):
            self._notebook.cells = self._students_cells(sieve, shares)
            missing = sorted(self.own.needed_names - sieve.defined)
            missing += sorted(self.own.needed_modules & secret_modules)
            if missing:
                raise InputError(
                    f"your exercise needs {missing[0]} in the hand-out, but it is left out with "
                    "your solution. Define what students need in a cell or module of its own"
                )
        self.left_out = sieve.left_out
        if any(cell.metadata.get("nbgrader", {}).get("points") for cell in self._notebook.cells):
            self._notebook.cells.insert(1, self._new_cell("markdown", "handing-in", HANDING_IN))

    def as_file(self, files: Mapping[Path, bytes]) -> bytes:
        """The notebook, with plain words for each link to what is not among the lab's `files`."""
        for cell in self._notebook.cells:
            if cell.cell_type == "markdown":
                markdown = cell.source.encode(errors="replace")
                cell.source = without_dead_links(markdown, Path(self.path.name), files).decode()
        return _as_file(self._notebook)

    def _students_cells(self, sieve: CodeSieve, shares: Shares) -> list[NotebookNode]:
        tasks = {id(cell): task for task in self._tasks for cell in (task.stub, task.test)}
        cells = []
        for cell in self._notebook.cells:
            task = tasks.get(id(cell))
            if task and cell is task.stub:
                if task.kit_name is None:
                    cells.append(self._loading_cell(task))
                    sieve.keep(cells[-1].source)
                sieve.keep(cell.source)
            elif task:
                setup = sieve.sifted(task.setup).rstrip("\n")
                exercise = task.exercise if task.kit_name else _variable_for(task)
                make_graded(replace(task, setup=setup and f"{setup}\n", exercise=exercise), shares)
            elif not self._stays(cell, sieve):
                continue
            if cell.cell_type == "code":
                cell.source = BEFORE_IMPORT_OF_HINT.sub(WITHHOLD, cell.source, count=1)
            cells.append(cell)
        return cells

    def _stays(self, cell: NotebookNode, sieve: CodeSieve) -> bool:
        """Whether students get anything of a cell that is no stub or test. This sifts its code."""
        is_worked_solution = has_tag(cell, "solution") and "\ndef " in f"\n{cell.source}"
        is_spoiler = has_tag(cell, "spoiler") or is_worked_solution
        if cell.cell_type != "code":
            return not is_spoiler
        if is_spoiler:
            sieve.drop(cell.source)
            return False
        role = cell.metadata.get("nbgrader", {})
        if role.get("solution") or role.get("grade"):
            if not sieve.can_run(cell.source):
                raise InputError(
                    f"the cell {role.get('grade_id')} uses your solution, which no submission can "
                    "reach. Write the expected values into that cell"
                )
            sieve.keep(cell.source)
            return True
        was_empty = not cell.source.strip()
        cell.source = sieve.sifted(self._with_variables(cell.source))
        return was_empty or bool(cell.source.strip())

    def _with_variables(self, source: str) -> str:
        """Have `hint(mine.task)` and the like use the exercise that the hand-out loads."""
        if source in self.own.secret_lines:
            return source
        for task in self._tasks:
            if task.kit_name is None:
                source = source.replace(f"({task.exercise}", f"({_variable_for(task)}")
        return source

    def _loading_cell(self, task: LessonTask) -> NotebookNode:
        path = Path("cases", self.path.stem, f"{task.function}.pickle")
        self.case_files[path] = self.own.packed[task.function]
        source = LOAD.format(variable=_variable_for(task), path=path.as_posix())
        return self._new_cell("code", f"cases-{len(self.case_files)}", source)

    def _new_cell(self, kind: str, name: str, source: str) -> NotebookNode:
        cell: dict[str, object] = {"cell_type": kind, "metadata": {}, "source": source}
        if kind == "code":
            cell |= {"outputs": [], "execution_count": None}
        if self._notebook.nbformat_minor >= 5:
            cell["id"] = name
        node: NotebookNode = from_dict(cell)
        return node


def _variable_for(task: LessonTask) -> str:
    return task.exercise if task.exercise.isidentifier() else f"{task.function}_exercise"


def _move_into_lab(cell: NotebookNode) -> None:
    """A lab is one folder, with its data inside it."""
    cell.source = re.sub(r"\.\./(data|docs)/", r"\1/", cell.source)
    if cell.cell_type == "code":
        # IPython drops blank lines at the top, and the lines' numbers must agree with its own.
        cell.source = with_new_imports(re.sub(r"\A\s*\n", "", cell.source))
        cell.outputs = []
        cell.execution_count = None


def _as_file(notebook: NotebookNode) -> bytes:
    return json.dumps(notebook, indent=1).encode()
