"""All that nbgrader does: make a handout, run a submission and keep the points."""

import logging
import os
import sysconfig
import tempfile
import time
import warnings
from dataclasses import dataclass
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config.loader import Config, PyFileConfigLoader

from gridlib.errors import InputError

CELL_SECONDS, TEST_SECONDS, STUDENT_SECONDS = 60, 180, 600


@dataclass(frozen=True)
class Result:
    """How one exercise went."""

    exercise: str
    points: float
    out_of: float
    verdict: str  # the mistake's name, or failing that the report's headline
    report: str
    pictures: list[str]  # PNG files, in base64
    code: str

    @property
    def passed(self) -> bool:
        return self.points >= self.out_of

    @property
    def is_mistake(self) -> bool:
        return not self.passed and not self.verdict.startswith("not attempted")


def handout(course: Path, lab: str) -> dict[Path, bytes]:
    """The students' version of source/LAB. This also enters the lab in nbgrader's gradebook."""
    with tempfile.TemporaryDirectory(prefix=".", dir=course) as draft:
        config = _config(course, lab)
        config.CourseDirectory.release_directory = Path(draft).name
        if failure := _convert(GenerateAssignment, config):
            raise InputError(f"nbgrader cannot use {course / 'source' / lab}: {failure}")
        files = sorted(path for path in Path(draft, lab).rglob("*") if path.is_file())
        return {path.relative_to(Path(draft, lab)): path.read_bytes() for path in files}


def out_of(course: Path, lab: str) -> float:
    with _gradebook(course, lab) as gradebook:
        return float(gradebook.find_assignment(lab).max_score)


def autograde(course: Path, lab: str, student: str) -> tuple[float, list[Result], list[str]]:
    """Grade submitted/STUDENT/LAB: the mark, each exercise's result, and what needs a look."""
    deadline = time.monotonic() + STUDENT_SECONDS

    def seconds_for(cell: Any) -> int:
        if time.monotonic() > deadline:
            raise TimeoutError("it ran on and on, and could not be interrupted")
        return TEST_SECONDS if cell.metadata.get("nbgrader", {}).get("grade") else CELL_SECONDS

    config = _config(course, lab)
    config.CourseDirectory.student_id = student
    config.Execute.merge({"timeout_func": seconds_for, "iopub_timeout": CELL_SECONDS})
    config.Execute.shutdown_kernel = "immediate"  # it has nothing to save
    os.environ["PYTHONHASHSEED"] = "0"  # so that a set of words has one order in every run
    # A kernel can also fail to start, through no fault of the student's: so try twice.
    if _convert(Autograde, config) and (failure := _convert(Autograde, config)):
        raise RuntimeError(failure)
    results, notes = [], []
    with _gradebook(course, lab) as gradebook:
        submission = gradebook.find_submission(lab, student)
        for graded in sorted(submission.notebooks, key=lambda notebook: notebook.name):
            path = course / "autograded" / student / lab / f"{graded.name}.ipynb"
            cells = nbformat.read(path, as_version=4).cells if path.exists() else []
            results += _results(cells, {grade.name: grade for grade in graded.grades})
            for error in filter(_is_news, (o for cell in cells for o in _outputs(cell))):
                if graded.score < graded.max_score or error.ename == "CellTimeoutError":
                    notes.append(f"a cell ended in {_text(error)}")
        if submission.needs_manual_grade:
            notes.append("an answer is marked by hand: see nbgrader's formgrader")
        return float(submission.score), results, list(dict.fromkeys(notes))[:3]


def _results(cells: list[Any], grades: dict[str, Any]) -> list[Result]:
    codes = {cell.metadata.get("nbgrader", {}).get("grade_id"): cell.source for cell in cells}
    results = []
    for test, after in zip(cells, [*cells[1:], None]):
        if grade := grades.get(test.metadata.get("nbgrader", {}).get("grade_id")):
            name = grade.name.removeprefix("check_")
            errors = [output for output in _outputs(test) if _is_news(output)]
            shown = [o.data for o in _outputs(test) if o.output_type == "display_data"]
            texts = [data.get("text/plain", "") for data in shown if "image/png" not in data]
            verdict = "".join(output.get("text", "") for output in _outputs(after))
            results.append(
                Result(
                    name,
                    grade.score,
                    grade.max_score,
                    verdict="it could not be checked" if errors else verdict.split(". ")[0],
                    report="\n".join([*texts, *map(_text, errors)]),
                    pictures=[data["image/png"] for data in shown if "image/png" in data],
                    code=codes.get(name, ""),
                )
            )
    return results


def _outputs(cell: Any) -> list[Any]:
    return getattr(cell, "outputs", [])


def _is_news(output: Any) -> bool:
    """Whether it is an error, other than a stub's or that of an older course's `assert`."""
    is_usual = (
        output.get("ename") in ("NotImplementedError", "AssertionError") and not output.evalue
    )
    return "ename" in output and not is_usual


def _text(error: Any) -> str:
    return f"{error.ename}: {error.evalue}"[:200].removesuffix(": ")


def _config(course: Path, lab: str) -> Config:
    # nbgrader runs `alembic` from PATH, which lacks it unless the environment was activated.
    scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", "")
    os.environ["PATH"] = path if path.startswith(scripts) else f"{scripts}{os.pathsep}{path}"
    root = course.resolve()
    config: Config = PyFileConfigLoader("nbgrader_config.py", str(root)).load_config()
    config.CourseDirectory.merge({"root": str(root), "assignment_id": lab})
    # Several students are graded at once, and each waits for its turn to write.
    config.CourseDirectory.setdefault("db_url", f"sqlite:///{root / 'gradebook.db'}?timeout=120")
    config.BaseConverter.force = True
    config.ClearMetadataPreprocessor.enabled = False
    return config


def _gradebook(course: Path, lab: str) -> Any:
    directory = CourseDirectory(config=_config(course, lab))
    return Gradebook(directory.db_url, directory.course_id)


def _convert(converter: Any, config: Config) -> str | None:
    """Run one of nbgrader's steps. If it fails, the reason is to be found only in its log."""
    log, errors = logging.Logger("nbgrader", logging.ERROR), BufferingHandler(1000)
    log.addHandler(errors)
    warnings.filterwarnings("ignore", module="nbgrader")  # SQLAlchemy's, about nbgrader's code
    try:
        converter(CourseDirectory(config=config), config=config, log=log).start()
    except NbGraderException as error:
        messages = [record.getMessage().strip() for record in errors.buffer]
        causes = [text.splitlines()[-1] for text in messages if text.startswith("Traceback")]
        return (causes or [str(error)])[0]
    return None
