"""A lab of a course: its lessons, its folders, and the tests by which it is marked."""

from functools import cached_property
from pathlib import Path

import cloudpickle

from bfskit.classroom.course.own import record_own, with_modules_upgraded
from bfskit.classroom.course.release import release
from bfskit.classroom.course.settings import CONFIG_FILE, read_seed, read_shares, write_settings
from bfskit.classroom.course.tasks import ANY_TEST, find_tasks, shares_as_code
from bfskit.classroom.files import files_in, read_notebook
from bfskit.classroom.grading.lessons import Lesson, Notebook, NotebookCell, digest, read_cells
from bfskit.classroom.running.messages import CheckStep, CodeStep, SittingRequest, TeachersStep
from bfskit.classroom.writer import fingerprint
from bfskit.exercises import unseen_cases
from bfskit.exercises.catalog import EXERCISES
from gridlib.errors import InputError, naming, quote, unexpected


class CourseLab:
    def __init__(self, course: Path, name: str) -> None:
        names = sorted({path.parent.name for path in course.glob("source/*/*.ipynb")})
        with naming(course):
            if not names or not (course / CONFIG_FILE).exists():
                raise unexpected("no course", "a folder that `gridlib course` wrote")
            if name not in names:
                raise unexpected(f"no lab {quote(name)}", f"one of {', '.join(names)}")
        self.course = course
        self.name = name
        self.marks_folder = course / "marks" / name
        self._source = course / "source" / name
        self._solutions = course / "solutions" / name
        self.lessons = [Lesson(path) for path in sorted(self._source.glob("*.ipynb"))]
        self.out_of = sum(cell.points or 0 for lesson in self.lessons for cell in lesson.marked)
        if not self.out_of:
            raise unexpected(f"no points to earn in {name}", "a lab with an exercise")
        write_settings(course)  # a course of an earlier release lacks some
        self.shares = read_shares(course)
        self._seed = read_seed(course)
        self._packed: dict[tuple[Lesson, str], bytes] = {}

    def work_folder(self, key: str) -> Path:
        return self.course / "submitted" / key / self.name

    def title_of(self, lesson: Lesson, cell: NotebookCell) -> str:
        """What the teacher and the student call a marked cell. No two in a lab have the same."""
        title = cell.grade_id.removeprefix("check_")
        names = [marked.grade_id for other in self.lessons for marked in other.marked]
        if names.count(title) + names.count(f"check_{title}") > 1:
            return f"{cell.grade_id} in {lesson.path.stem}"
        return title

    @cached_property
    def files(self) -> dict[Path, bytes]:
        """What lies beside a notebook when it is run: the data and the modules of the hand-out."""
        files = files_in(self._source)
        return with_modules_upgraded(
            {name: files[name] for name in files if name.suffix != ".ipynb"}
        )

    @cached_property
    def basis(self) -> str:
        """This changes with anything of the teacher's that can change a mark."""
        files = [*files_in(self._source).items(), *files_in(self._solutions).items()]
        versions = [fingerprint(name, content) for name, content in files]
        return digest([versions, self._seed, shares_as_code(self.shares)])

    def notes(self) -> list[str]:
        tests = [cell.source for lesson in self.lessons for cell in lesson.marked]
        stated = [test for test in tests if "shares=shares" in test]
        if any(shares_as_code(self.shares) not in test for test in stated):
            return ["These marks follow shares.toml, but the hand-out's checks have other shares."]
        return []

    def prepare_tests(self) -> None:
        """Draw the unseen cases, and build the teacher's own exercises, once for the class."""
        self._write_out_autotests()
        for lesson in self.lessons:
            own: dict[str, bytes] = {}
            for cell in lesson.marked:
                test = ANY_TEST.fullmatch(cell.source.strip())
                if test is None:
                    continue
                name = test["exercise"].strip("'\"")
                if name != test["exercise"] and name in EXERCISES:
                    packed = cloudpickle.dumps((name, unseen_cases(name, self._seed)))
                else:
                    own = own or self._own_exercises(lesson)
                    if test["function"] not in own:
                        found = f"no cell tagged `exercise` for {test['function']} in {lesson.path}"
                        raise unexpected(found, "one above each check of an exercise of your own")
                    packed = own[test["function"]]
                self._packed[lesson, cell.grade_id] = packed

    def _write_out_autotests(self) -> None:
        if not any("AUTOTEST" in cell.source for lesson in self.lessons for cell in lesson.marked):
            return
        files = release(self.course, self.name, with_hidden_tests=True)
        for lesson in self.lessons:
            for cell in read_cells(files[Path(lesson.path.name)]):
                if cell.is_test:
                    lesson.roles[cell.grade_id] = cell

    def _own_exercises(self, lesson: Lesson) -> dict[str, bytes]:
        path = self._solutions / lesson.path.name
        is_secret = path.exists()
        if not is_secret:
            if any("load_exercise(" in cell.source for cell in lesson.cells):
                raise InputError(f"{path} is missing, and your own exercises are built from it")
            path = lesson.path  # an earlier release kept them there, and handed them out
        cells = read_notebook(path).cells
        files = self.files | files_in(self._solutions)
        with naming(path):
            tasks = find_tasks(cells)
            return record_own(cells, tasks, files, seed=self._seed, is_secret=is_secret).packed

    def request_for(self, lesson: Lesson, cells: Notebook) -> SittingRequest:
        """What to run for a student's notebook. `prepare_tests` comes first."""
        steps: list[CodeStep | CheckStep | TeachersStep] = []
        for cell in lesson.prepared(cells):
            test = ANY_TEST.fullmatch(cell.source.strip()) if cell.is_test else None
            if test:
                packed = self._packed[lesson, cell.grade_id]
                steps.append(CodeStep(test["setup"]))
                steps.append(
                    CheckStep(cell.grade_id, test["function"], packed, bool(test["all_or_none"]))
                )
            elif cell.is_test:
                steps.append(TeachersStep(cell.grade_id, cell.source, cell.points or 0))
            elif cell.is_code:
                steps.append(CodeStep(cell.source))
        return SittingRequest(steps, self.shares, lesson.exercises)
