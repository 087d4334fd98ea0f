"""`gridlib grade`: sort a download by student, grade each, and write up the results."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from threading import Event
from typing import Any

from nbformat.v4 import new_output
from nbgrader.utils import rmtree

from bfskit.classroom.course import course_seed
from bfskit.classroom.gradebook import handout, open_gradebook
from bfskit.classroom.grading.alike import likenesses
from bfskit.classroom.grading.collect import by_student, is_late
from bfskit.classroom.grading.column import GradeColumn
from bfskit.classroom.grading.pages import Submission, write_pages
from bfskit.classroom.grading.prepare import Lesson, choose, read_cells
from bfskit.classroom.grading.sitting import AnswerMark, Sitting
from bfskit.classroom.grading.watching import MarksByTest, watch_over
from bfskit.classroom.handouts import Progress
from bfskit.saving import write_whole
from gridlib.errors import naming, quote, unexpected

MOST_AT_ONCE = 8

Marks = dict[Lesson, MarksByTest]  # one student's


def grade(course: Path, lab: str, download: Path, column: GradeColumn, progress: Progress) -> str:
    with naming(course):
        labs = sorted({path.parent.name for path in course.glob("source/*/*.ipynb")})
        if lab not in labs or not (course / "nbgrader_config.py").exists():
            expected = f"one of {', '.join(labs)}" if labs else "a folder from `gridlib course`"
            raise unexpected(f"no lab {quote(lab)}", expected)
    with naming(download):
        files, strays = by_student(download, column.roster)
    handout(course, lab)
    lessons = [Lesson(path) for path in sorted((course / "source" / lab).glob("*.ipynb"))]
    students = column.roster.students
    everyone = [Submission(each, *choose(files[each], lessons, lab)) for each in students]
    ready, stop = [each for each in everyone if each.notebooks], Event()
    run = partial(_run, course.resolve(), lab, course_seed(course), stop)
    at_once = min(os.cpu_count() or 1, MOST_AT_ONCE)
    with open_gradebook(course) as book, ThreadPoolExecutor(at_once) as pool:
        if not (out_of := float(book.find_assignment(lab).max_score)):
            raise unexpected(f"no points to earn in {lab}", "a lab with an exercise")
        for lesson in lessons:  # nbgrader has written the tests for any AUTOTEST lines
            for test in (cell.grade_id for cell in lesson.cells if cell.points is not None):
                lesson.use_test(test, book.find_source_cell(test, lesson.path.stem, lab).source)
        try:
            for done, (submission, marks) in enumerate(zip(ready, pool.map(run, ready)), start=1):
                if marks:
                    _enter(book, lab, lessons, submission, marks)
                progress(done, len(ready))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    for each in everyone:
        each.notes += ["late"] if is_late(files[each.student]) else []
        each.teachers_notes += filter(None, [column.difference(each.student, each.mark, out_of)])
    work = {each.student: list(chain(*each.notebooks.values())) for each in ready}
    facts = {"out_of": out_of, "column": column, "strays": strays}
    news = write_pages(course, lab, everyone, alike=likenesses(work, lessons), **facts)
    totals = {each.student: each.mark for each in everyone if each.mark is not None}
    lines = [f"Graded {len(totals)} of {len(everyone)} students, out of {out_of:g} points."]
    lines += [f"  {each.student}: {each.all_notes}" for each in everyone if each.all_notes]
    lines += [f"  {stray}" for stray in strays]
    return "\n".join(lines + column.write(course / "marks" / f"{lab}.csv", totals, out_of) + news)


def _run(course: Path, lab: str, seed: str, stop: Event, submission: Submission) -> Marks:
    """Mark a student's notebooks, and put them where nbgrader's formgrader looks for them."""
    inner = Path(submission.student.folder, lab)
    submitted, folder = course / "submitted" / inner, course / "autograded" / inner
    marks: Marks = {}
    try:
        if folder.exists():
            rmtree(str(folder))
        shutil.copytree(course / "source" / lab, folder, ignore=shutil.ignore_patterns("*.ipynb"))
        for lesson, handed_in in submission.notebooks.items():
            notebook = lesson.prepared(handed_in)
            write_whole(submitted / lesson.path.name, text := json.dumps(notebook).encode())
            sitting = Sitting(read_cells(text), lesson.cells, seed)
            marks[lesson], notes = watch_over(sitting, folder, stop)
            submission.notes += notes
            for cell, saved in zip(read_cells(text), notebook["cells"]):
                if mark := marks[lesson].get(cell.grade_id):
                    report = {"text/plain": f"{mark.reason}\n\n{mark.report}"}
                    saved["outputs"] = [new_output("display_data", report)]
            write_whole(folder / lesson.path.name, json.dumps(notebook).encode())
    except Exception as error:  # whatever a submission brings about, the rest must go on
        submission.notes.append(f"it could not be run ({error})")
        return {}
    return marks


def _enter(book: Any, lab: str, lessons: list[Lesson], own: Submission, marks: Marks) -> None:
    """Take the marks through nbgrader's gradebook, where the teacher may have overruled some."""
    book.update_or_create_student(own.student.folder)
    book.update_or_create_submission(lab, own.student.folder)
    for lesson in lessons:
        entry = book.find_submission_notebook(lesson.path.stem, lab, own.student.folder)
        order = [cell.grade_id for cell in lesson.cells]
        for grade in sorted(entry.grades, key=lambda grade: order.index(grade.name)):
            mark = marks.get(lesson, {}).get(grade.name)
            grade.auto_score = mark.points if mark else None if lesson in marks else 0
            grade.needs_manual_grade = grade.auto_score is None and grade.manual_score is None
            book.db.commit()
            mark = mark or AnswerMark(grade.name, 0, "Its notebook was not handed in.")
            if grade.needs_manual_grade:
                mark = mark._replace(reason="Your teacher has yet to mark this.")
                own.teachers_notes.append(f"mark {grade.name} by hand, in nbgrader's formgrader")
            elif grade.score != grade.auto_score:
                mark = mark._replace(reason="Your teacher set this mark.")
            name = grade.name.removeprefix("check_")
            own.answers.append(mark._replace(test=name, points=grade.score, out_of=grade.max_score))
            if mark.mistake and not grade.score:
                own.teachers_notes.append(f"0 for {name} ({mark.mistake})")
    own.mark = round(sum(answer.points for answer in own.answers), 2)
    own.teachers_notes += [] if own.mark else ["no points at all"]
