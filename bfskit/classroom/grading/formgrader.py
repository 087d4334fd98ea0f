"""Take over what releases before 2.0 kept in nbgrader's gradebook.db, which is only read."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup

from bfskit.classroom.course.settings import EARLIER_SHARES
from bfskit.classroom.grading.by_hand import HandRow, HandSheet
from bfskit.classroom.grading.lab import CourseLab
from bfskit.classroom.grading.lessons import Lesson, NotebookCell, read_cells
from bfskit.classroom.grading.submissions import NOT_HANDED_IN, GradedNotebook, Submission
from bfskit.classroom.roster import Student
from bfskit.classroom.running.messages import AnswerResult
from gridlib.errors import InputError

JOINS = """
    JOIN base_cell AS cell ON cell.id = entry.cell_id
    JOIN submitted_notebook AS handed_in ON handed_in.id = entry.notebook_id
    JOIN notebook ON notebook.id = handed_in.notebook_id
    JOIN submitted_assignment AS submission ON submission.id = handed_in.assignment_id
    JOIN assignment ON assignment.id = submission.assignment_id
    WHERE assignment.name = ?
"""
PLACE = "submission.student_id, notebook.name, cell.name"
GRADES = f"SELECT {PLACE}, auto_score, manual_score, extra_credit FROM grade AS entry {JOINS}"
COMMENTS = f"SELECT {PLACE}, manual_comment FROM comment AS entry {JOINS}"


@dataclass
class _Entry:
    automatic: float | None = None
    by_hand: float | None = None
    comment: str = ""


class EarlierGradebook:
    def __init__(self, lab: CourseLab, submissions: list[Submission]) -> None:
        self._lab = lab
        self._entries: dict[tuple[str, str, str], _Entry] = {}  # by folder, notebook and cell
        path = lab.course / "gradebook.db"
        if path.exists():
            try:
                self._read(path)
            except sqlite3.Error as error:
                raise InputError(
                    f"{path} has earlier marks, but cannot be read ({error})"
                ) from None
        folders = sorted({folder for folder, _, _ in self._entries})
        self.folders = _folders_by_key(folders, submissions)

    def _read(self, path: Path) -> None:
        address = f"{path.resolve().as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as database:
            for *place, automatic, manual, extra in database.execute(GRADES, [self._lab.name]):
                score = automatic if manual is None else manual
                by_hand = (score or 0) + extra if extra else manual
                self._entries[tuple(place)] = _Entry(automatic, by_hand)
            for *place, comment in database.execute(COMMENTS, [self._lab.name]):
                self._entries.setdefault(tuple(place), _Entry()).comment = comment or ""

    def _entry(self, folder: str, lesson: Lesson, name: str) -> _Entry:
        return self._entries.get((folder, lesson.path.stem, name), _Entry())

    def _graded_file(self, folder: str, lesson: Lesson) -> Path:
        return self._lab.course / "autograded" / folder / self._lab.name / lesson.path.name

    def _version(self, folder: str, lesson: Lesson) -> str:
        """Of the work that the earlier marks are about."""
        graded = self._graded_file(folder, lesson)
        path = graded if graded.exists() else self._lab.work_folder(folder) / lesson.path.name
        return lesson.version_of(read_cells(path.read_bytes())) if path.exists() else NOT_HANDED_IN

    def keep_pages(self) -> None:
        """The pages are about to be written anew, with less to go on."""
        marks = self._lab.marks_folder
        copy = marks / "earlier" / "pages"
        if self._entries and (marks / "feedback").is_dir() and not (marks / "records").exists():
            shutil.copytree(marks / "feedback", copy / "feedback", dirs_exist_ok=True)
            for summary in marks.glob("summary.html"):
                shutil.copyfile(summary, copy / summary.name)

    def adopt_results(self, submission: Submission) -> None:
        """Give a student their earlier work and automatic marks, unless they have later ones."""
        for folder in self.folders[submission.key]:
            for lesson in self._lab.lessons:
                handed_in = self._lab.work_folder(folder) / lesson.path.name
                if lesson not in submission.notebooks and handed_in.exists():
                    submission.store(lesson, handed_in.read_bytes())
                is_same_work = self._version(folder, lesson) == submission.version(lesson)
                is_new = lesson.path.name not in submission.record.graded
                has_same_shares = self._lab.shares == EARLIER_SHARES
                if lesson in submission.notebooks and is_same_work and is_new and has_same_shares:
                    results = self._results(folder, lesson)
                    graded = GradedNotebook(
                        submission.version(lesson), self._lab.basis, results, []
                    )
                    submission.record.graded[lesson.path.name] = graded
        submission.save()

    def _results(self, folder: str, lesson: Lesson) -> dict[str, AnswerResult]:
        printed = _printed_by_test(self._graded_file(folder, lesson))
        pictures = _pictures_by_title(self._lab.marks_folder / "feedback" / f"{folder}.html")
        results = {}
        for test in lesson.marked:
            if not test.is_test:
                continue
            points = self._entry(folder, lesson, test.grade_id).automatic
            share = None if points is None else points / (test.points or 1)
            reason, _, report = printed.get(test.grade_id, "").partition("\n\n")
            is_short = share is not None and share < 1 and "not attempted" not in reason
            mistake = "graded by an earlier release" if is_short else ""
            picture = pictures.get(test.grade_id.removeprefix("check_"), "")
            results[test.grade_id] = AnswerResult(share, reason, mistake, report, picture)
        return results

    def adopt_hand_marks(self, submission: Submission, sheet: HandSheet) -> None:
        """Enter in the sheet whatever was set in the formgrader since it was last looked at."""
        taken = submission.record.from_formgrader
        for lesson in self._lab.lessons:
            for cell in lesson.marked:
                title = self._lab.title_of(lesson, cell)
                row = self._hand_row(submission.key, lesson, cell)
                if row and taken.get(title) != [row.points, row.comment]:
                    taken[title] = [row.points, row.comment]
                    sheet.rows[submission.key, title] = row

    def _hand_row(self, key: str, lesson: Lesson, cell: NotebookCell) -> HandRow | None:
        # nbgrader keeps a comment with the answer's cell, and the points with its test's.
        names = sorted({cell.grade_id, cell.grade_id.removeprefix("check_")})
        for folder in self.folders[key]:
            points = self._entry(folder, lesson, cell.grade_id).by_hand
            comments = [self._entry(folder, lesson, name).comment for name in names]
            row = HandRow(
                answer=self._lab.title_of(lesson, cell),
                points="" if points is None else f"{points:g}",
                comment=" ".join(comments).strip(),
                key=key,
                version=self._version(folder, lesson),
            )
            if row.is_filled:
                return row
        return None


def _folders_by_key(folders: list[str], submissions: list[Submission]) -> dict[str, list[str]]:
    """Earlier releases named a folder after the student's name and a code of one of their IDs."""
    own_codes = {submission.student.code for submission in submissions}
    by_key = {}
    for submission in submissions:
        student = submission.student
        labels = [student.name, *student.ids.values()]
        codes = {Student(label, label).code for label in labels} - own_codes | {student.code}
        matches = [
            folder
            for folder in folders
            if folder == submission.key
            or folder.rpartition("-")[2] in codes
            or folder.casefold() in student.ids.values()  # as named for nbgrader itself
        ]
        # The folder under the present name has the latest work.
        by_key[submission.key] = sorted(matches, key=lambda folder: folder != student.folder)
    return by_key


def _printed_by_test(graded_notebook: Path) -> dict[str, str]:
    printed = {}
    cells = json.loads(graded_notebook.read_bytes())["cells"] if graded_notebook.exists() else []
    for cell in cells:
        name = cell["metadata"].get("nbgrader", {}).get("grade_id")
        for output in cell.get("outputs", [])[:1]:
            printed[name] = "".join(output.get("data", {}).get("text/plain", ""))
    return printed


def _pictures_by_title(page: Path) -> dict[str, str]:
    if not page.exists():
        return {}
    pictures = {}
    for image in BeautifulSoup(page.read_bytes(), "html.parser").select("img[src^='data:']"):
        heading = image.find_previous("h2")
        if heading:
            title = heading.get_text().partition(":")[0]
            pictures[title] = str(image["src"]).partition(",")[2]
    return pictures
