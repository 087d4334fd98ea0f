"""Find the exercises of a lesson, and turn each into an answer cell and a test.

A lesson's cell tagged "exercise" holds a stub, and the next code cell checks it.
"""

import ast
import re
import textwrap
from dataclasses import asdict, dataclass

from nbformat import NotebookNode

from bfskit.exercises import Shares
from bfskit.exercises.catalog import WARM_UPS, find
from bfskit.exercises.hints import solution_source
from gridlib.errors import InputError, quote, unexpected

WARM_UP_POINTS = 1
EXERCISE_POINTS = 4
ROLE = {"schema_version": 3, "grade": False, "locked": False, "solution": False, "task": False}
# This is for a student's own runs. Grading only reads from it which function is to be checked.
TEST = """\
import sys, IPython.display, bfskit.exercises

shares = {shares}
report = bfskit.exercises.check({exercise}, {function}, own_search=True, shares=shares)
IPython.display.display(report)
sys.displayhook(round({points:g} * report.score, 2))  # your points, out of {points:g}"""
# That cell as any release wrote it. The first release's gives all its points or none.
ANY_TEST = re.compile(
    r"""(?mx)
    (?P<setup>(?s:.*))
    ^report\ =\ [\w.]*check\(
        (?P<exercise>.+),\ (?P<function>\w+) (,\ own_search=True)? (,\ shares=shares)?
    \)\n
    [\w.]*display\(report\)\n
    ( (?P<all_or_none>assert\ report\.passed) | [\w.(]+\ \*\ report\.score (,\ 2\))? \)? )
    (\ *\#.*)?
    """
)


@dataclass(frozen=True, eq=False)
class LessonTask:
    stub: NotebookNode
    test: NotebookNode
    setup: str  # the code in the test's cell, above its check
    exercise: str  # the expression that is given to `check`
    function: str

    @property
    def kit_name(self) -> str | None:
        """The name of one of the kit's exercises, or None for the teacher's own."""
        match ast.parse(self.exercise, mode="eval").body:
            case ast.Constant(name):
                return str(name)
        return None


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def find_tasks(cells: list[NotebookNode]) -> list[LessonTask]:
    tasks = []
    for place, stub in enumerate(cells):
        if has_tag(stub, "exercise"):
            later = [cell for cell in cells[place + 1 :] if cell.cell_type == "code"]
            later = [cell for cell in later if not has_tag(cell, "spoiler")]
            task = task_checked_in(later[0], stub) if later else None
            if task is None:
                found = f"no check after the exercise {quote(stub.source)}"
                raise unexpected(found, "check(exercise, function) in the next code cell")
            tasks.append(task)
    return tasks


def task_checked_in(test: NotebookNode, stub: NotebookNode) -> LessonTask | None:
    try:
        statements = ast.parse(test.source).body
    except SyntaxError:
        return None
    for statement in statements:
        for node in ast.walk(statement):
            match node:
                case ast.Call(
                    ast.Name("check") | ast.Attribute(_, "check"), [exercise, ast.Name(function)]
                ):
                    lines = test.source.splitlines(keepends=True)
                    setup = "".join(lines[: statement.lineno - 1])
                    return LessonTask(stub, test, setup, ast.unparse(exercise), function)
    return None


def shares_as_code(shares: Shares) -> str:
    arguments = ", ".join(f"{name}={share:g}" for name, share in asdict(shares).items())
    return f"bfskit.exercises.Shares({arguments})"


def make_graded(task: LessonTask, shares: Shares) -> None:
    """Give the two cells their roles in nbgrader, the stub its solution and the test its text."""
    points = _points(task)
    if "BEGIN SOLUTION" not in task.stub.source:
        region = f"    ### BEGIN SOLUTION\n{_solution_body(task)}    ### END SOLUTION"
        before, *after = re.split(r"\n +raise NotImplementedError.*", task.stub.source, maxsplit=1)
        task.stub.source = f"{before}\n{region}{''.join(after)}"
    task.stub.metadata["nbgrader"] = ROLE | {"grade_id": task.function, "solution": True}

    task.test.source = task.setup + TEST.format(
        shares=shares_as_code(shares), exercise=task.exercise, function=task.function, points=points
    )
    role = {"grade_id": f"check_{task.function}", "grade": True, "locked": True, "points": points}
    task.test.metadata["nbgrader"] = ROLE | role


def _points(task: LessonTask) -> float:
    for tag in task.stub.metadata["tags"]:
        if tag.startswith("points:"):
            stated = re.fullmatch(r"points: ?(\d+(\.\d+)?)", tag)
            if stated is None:
                raise unexpected(f"the tag {quote(tag)}", "one such as points:2 or points:1.5")
            return float(stated[1]) if stated[2] else int(stated[1])
    return WARM_UP_POINTS if task.kit_name in WARM_UPS else EXERCISE_POINTS


def _solution_body(task: LessonTask) -> str:
    if task.kit_name is None:
        return "    raise NotImplementedError\n"
    try:
        exercise = find(task.kit_name)
    except ValueError as error:
        raise InputError(f"{error}. Give check your Exercise itself, not its name") from None
    body = f"{solution_source(exercise)}\nreturn {exercise.name}({exercise.parameters})\n"
    return textwrap.indent(body, "    ")
