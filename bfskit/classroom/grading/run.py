"""`gridlib grade`: sort a download by student, grade each, and write up the results."""

import json
import os
import shutil
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path
from threading import Event
from typing import Any

from jinja2 import Environment, PackageLoader, select_autoescape
from nbformat.v4 import new_output
from nbgrader.utils import rmtree

from bfskit.classroom.course import course_seed
from bfskit.classroom.gradebook import handout, open_gradebook
from bfskit.classroom.grading.alike import likenesses
from bfskit.classroom.grading.collect import CANVAS, by_student
from bfskit.classroom.grading.column import GradeColumn
from bfskit.classroom.grading.prepare import Lesson, NotebookCell, choose, read_cells
from bfskit.classroom.grading.sitting import AnswerMark, Sitting
from bfskit.classroom.roster import Student, counted
from bfskit.classroom.writer import Writer
from bfskit.saving import write_whole
from gridlib.errors import naming, quote, unexpected

MOST_AT_ONCE = 8
TEMPLATES = Environment(loader=PackageLoader(__package__), autoescape=select_autoescape())
TEMPLATES.filters.update(points=lambda points: f"{round(points, 2):g}", base64=b64encode)


@dataclass
class Submission:
    student: Student
    notebooks: dict[Lesson, list[NotebookCell]]
    notes: list[str]  # for the student and the teacher
    teachers_notes: list[str] = field(default_factory=list)
    results: dict[Lesson, dict[str, AnswerMark]] = field(default_factory=dict)  # by test
    answers: list[AnswerMark] = field(default_factory=list)
    mark: float | None = None


def grade(course: Path, lab: str, download: Path, column: GradeColumn) -> str:
    with naming(course):
        labs = sorted({path.parent.name for path in course.glob("source/*/*.ipynb")})
        if lab not in labs or not (course / "nbgrader_config.py").exists():
            expected = f"one of {', '.join(labs)}" if labs else "a folder from `gridlib course`"
            raise unexpected(f"no lab {quote(lab)}", expected)
    with naming(download):
        files, strays = by_student(download, column.roster)
    handout(course, lab)
    lessons = [Lesson(path) for path in sorted((course / "source" / lab).glob("*.ipynb"))]
    everyone = [Submission(s, *choose(files[s], lessons, lab)) for s in column.roster.students]
    ready, stop = [own for own in everyone if own.notebooks], Event()
    run = partial(_run, course.resolve(), lab, course_seed(course), stop)
    at_once = min(os.cpu_count() or 1, MOST_AT_ONCE)
    with open_gradebook(course) as book, ThreadPoolExecutor(at_once) as pool:
        if not (out_of := float(book.find_assignment(lab).max_score)):
            raise unexpected(f"no points to earn in {lab}", "a lab with an exercise")
        for lesson in lessons:  # nbgrader has written the tests for any AUTOTEST lines
            for cell in book.find_notebook(lesson.path.stem, lab).source_cells:
                lesson.roles[cell.name].source = cell.source
        try:
            for own in counted(pool.map(run, ready), len(ready)):
                if own.results:
                    _enter(book, lab, lessons, own)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    work = {own.student: list(chain(*own.notebooks.values())) for own in ready}
    facts = {"lab": lab, "out_of": out_of, "everyone": everyone, "strays": strays, "column": column}
    writer, summary = Writer(course), Path("marks", lab, "summary.html")
    for own in everyone:
        uploads = (each for name in files[own.student] for each in CANVAS.finditer(str(name)))
        own.notes += ["late"] if any(upload["late"] for upload in uploads) else []
        own.teachers_notes += filter(None, [column.difference(own.student, own.mark, out_of)])
        page = TEMPLATES.get_template("feedback.html").render(facts, own=own)
        writer.write(f"marks/{lab}/feedback/{own.student.folder}.html", page)
    page = TEMPLATES.get_template("summary.html").render(facts, alike=likenesses(work, lessons))
    writer.write(summary, page)
    totals = {own.student: own.mark for own in everyone if own.mark is not None}
    news = writer.notes + column.write(course / "marks" / f"{lab}.csv", totals, out_of)
    return TEMPLATES.get_template("printed.txt").render(facts, news=news, summary=course / summary)


def _run(course: Path, lab: str, seed: str, stop: Event, own: Submission) -> Submission:
    """Mark a student's notebooks, and put them where nbgrader's formgrader looks for them."""
    submitted, folder = (course / n / own.student.folder / lab for n in ("submitted", "autograded"))
    try:
        if folder.exists():
            rmtree(str(folder))
        shutil.copytree(course / "source" / lab, folder, ignore=shutil.ignore_patterns("*.ipynb"))
        for lesson, handed_in in own.notebooks.items():
            notebook = lesson.prepared(handed_in)
            write_whole(submitted / lesson.path.name, text := json.dumps(notebook).encode())
            marks, notes = Sitting(cells := read_cells(text), lesson.cells, seed, folder).run(stop)
            own.results[lesson], own.notes = marks, own.notes + notes
            for cell, saved in zip(cells, notebook["cells"]):
                if mark := marks.get(cell.grade_id):
                    report = {"text/plain": f"{mark.reason}\n\n{mark.report}"}
                    saved["outputs"] = [new_output("display_data", report)]
            write_whole(folder / lesson.path.name, json.dumps(notebook).encode())
    except Exception as error:  # whatever a submission brings about, the rest must go on
        own.results, own.notes = {}, [*own.notes, f"it could not be run ({error})"]
    return own


def _enter(book: Any, lab: str, lessons: list[Lesson], own: Submission) -> None:
    """Take the marks through nbgrader's gradebook, where the teacher may have overruled some."""
    book.update_or_create_student(own.student.folder)
    book.update_or_create_submission(lab, own.student.folder)
    for lesson in lessons:
        entry = book.find_submission_notebook(lesson.path.stem, lab, own.student.folder)
        for grade in sorted(entry.grades, key=lambda grade: [*lesson.roles].index(grade.name)):
            unsent = AnswerMark(grade.name, "Its notebook was not handed in.")
            mark = own.results.get(lesson, {}).get(grade.name, unsent)
            grade.auto_score = None if mark is unsent and lesson in own.results else mark.points
            grade.needs_manual_grade = grade.auto_score is None and grade.manual_score is None
            book.db.commit()
            if grade.needs_manual_grade:
                mark.reason = "Your teacher has yet to mark this."
                own.teachers_notes.append(f"mark {grade.name} by hand, in nbgrader's formgrader")
            elif grade.score != grade.auto_score:
                mark.reason = "Your teacher set this mark."
            name = grade.name.removeprefix("check_")
            own.answers.append(replace(mark, name=name, points=grade.score, out_of=grade.max_score))
            if mark.mistake and not grade.score:
                own.teachers_notes.append(f"0 for {name} ({mark.mistake})")
    own.mark = round(sum(answer.points for answer in own.answers), 2)
    own.teachers_notes += [] if own.mark else ["no points at all"]
