"""`gridlib grade`: add a download to what the course holds, grade what is new, and publish all."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from queue import SimpleQueue
from threading import Event

from bfskit.classroom.grading.alike import likenesses
from bfskit.classroom.grading.by_hand import HandSheet
from bfskit.classroom.grading.column import GradeColumn
from bfskit.classroom.grading.download import downloaded
from bfskit.classroom.grading.formgrader import EarlierGradebook
from bfskit.classroom.grading.lab import CourseLab
from bfskit.classroom.grading.lessons import Lesson
from bfskit.classroom.grading.marks import MarkKeeper, StudentMarks
from bfskit.classroom.grading.publishing import publish
from bfskit.classroom.grading.register import Register
from bfskit.classroom.grading.senders import UNMATCHED_ADVICE, Senders, SortedDownload
from bfskit.classroom.grading.submissions import GradedNotebook, Submission
from bfskit.classroom.roster import Roster, Student, counted
from bfskit.classroom.running import confinement
from bfskit.classroom.running.runner import NotebookRunner, SittingError
from gridlib.errors import InputError, naming

MOST_AT_ONCE = 8


def grade(
    course: Path,
    lab_name: str,
    download: Path | None,
    column: GradeColumn,
    *,
    again: bool = False,
    is_confined: bool = True,
) -> str:
    """With `again`, all the work is graded anew."""
    # All that can be refused is refused before any work is stored or run.
    if is_confined and download:
        confinement.require_confinement([course, download])
    lab = CourseLab(course, lab_name)
    sheet_path = lab.marks_folder / "by_hand.csv"
    HandSheet(sheet_path)
    register = Register(course)
    keys = register.enrol(column.roster, lab.name)
    arrived = _sorted_download(download, column.roster, register, keys)
    submissions = [Submission(lab, student, key) for student, key in keys.items()]
    earlier = EarlierGradebook(lab, submissions)
    if download is None and not any(course.glob(f"submitted/*/{lab.name}")):
        raise InputError(f"no work on {lab.name} has been taken in yet, so name its download too")

    register.save()
    earlier.keep_pages()
    for submission in submissions:
        earlier.adopt_results(submission)
        if again:
            submission.record.graded.clear()
        if submission.student in arrived.files:
            submission.take_in(arrived.files[submission.student])
        if submission.student in register.renamed:
            submission.teachers_notes.append(f"was called {register.renamed[submission.student]}")
    notes = _grade_what_is_new(submissions, lab, is_confined)

    sheet = HandSheet(sheet_path)  # as it is now, since the teacher may have saved it meanwhile
    everyone = _settle_marks(submissions, sheet, earlier)
    notes += sheet.notes() + lab.notes() + arrived.strays
    if arrived.strays:
        notes.append(UNMATCHED_ADVICE)
    notes += _notes_on_the_absent(lab, register, earlier, sheet, everyone)
    work = {
        submission.student: [cell for cells in submission.notebooks.values() for cell in cells]
        for submission in submissions
        if submission.notebooks
    }
    return publish(everyone, lab, column, notes, likenesses(work, lab.lessons))


def _sorted_download(
    download: Path | None, roster: Roster, register: Register, keys: dict[Student, str]
) -> SortedDownload:
    if download is None:
        return SortedDownload()
    names = {student: register.known[key].names for student, key in keys.items()}
    with naming(download):
        return Senders(roster, names).sort(downloaded(download))


def _grade_what_is_new(
    submissions: list[Submission], lab: CourseLab, is_confined: bool
) -> list[str]:
    """Run the notebooks that have no results yet. The result is notes for the teacher."""
    waiting = [own for own in submissions if any(map(own.needs_grading, lab.lessons))]
    if not waiting:
        return []
    if is_confined:
        confinement.require_confinement([lab.course])
    lab.prepare_tests()
    at_once = min(_usable_cores(), MOST_AT_ONCE, len(waiting))
    stop = Event()
    runners: SimpleQueue[NotebookRunner] = SimpleQueue()

    def grade_one(submission: Submission) -> None:
        runner = runners.get()
        try:
            _grade_submission(submission, runner)
        finally:
            runners.put(runner)

    with ExitStack() as stack:
        for _ in range(at_once):
            runners.put(stack.enter_context(closing(NotebookRunner(lab.files, is_confined, stop))))
        pool = ThreadPoolExecutor(at_once)
        stack.callback(pool.shutdown, cancel_futures=True)
        stack.callback(stop.set)  # after Ctrl+C or an error, this comes first
        for _ in counted(pool.map(grade_one, waiting), len(waiting)):
            pass
    return confinement.gaps() if is_confined else []


def _usable_cores() -> int:
    """A container may allow fewer than the machine has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _grade_submission(submission: Submission, runner: NotebookRunner) -> None:
    lab = submission.lab
    for lesson in filter(submission.needs_grading, lab.lessons):
        try:
            outcome = runner.run(lab.request_for(lesson, submission.notebooks[lesson]))
        except SittingError as error:
            submission.failures[lesson] = str(error)
        else:
            version = submission.version(lesson)
            graded = GradedNotebook(version, lab.basis, outcome.results, outcome.notes)
            before = submission.record.graded.get(lesson.path.name)
            if (
                before
                and before.version != version
                and _earned(lesson, graded) < _earned(lesson, before)
            ):
                note = f"the new {lesson.path.name} earns less than the one that it replaced"
                submission.teachers_notes.append(note)
            submission.record.graded[lesson.path.name] = graded
    submission.save()


def _earned(lesson: Lesson, graded: GradedNotebook) -> float:
    tests = [cell for cell in lesson.marked if cell.grade_id in graded.results]
    return sum((cell.points or 0) * (graded.results[cell.grade_id].share or 0) for cell in tests)


def _settle_marks(
    submissions: list[Submission], sheet: HandSheet, earlier: EarlierGradebook
) -> list[StudentMarks]:
    for submission in submissions:
        earlier.adopt_hand_marks(submission, sheet)
    keeper = MarkKeeper(sheet, {submission.key for submission in submissions})
    everyone = [keeper.marks_of(submission) for submission in submissions]
    sheet.save(row for marks in everyone for row in marks.rows)
    # Only now that the sheet has them may the records say that the formgrader's marks were taken.
    for submission in submissions:
        submission.save()
    return everyone


def _notes_on_the_absent(
    lab: CourseLab,
    register: Register,
    earlier: EarlierGradebook,
    sheet: HandSheet,
    everyone: list[StudentMarks],
) -> list[str]:
    """Work and marks that no student on this roster has a use for. They are all kept."""
    present = {marks.key for marks in everyone}
    adopted = {folder for folders in earlier.folders.values() for folder in folders}
    with_work = {path.parent.name for path in lab.course.glob(f"submitted/*/{lab.name}")}
    filled = [row for row in sheet.rows.values() if row.is_filled]
    notes = []
    for key in sorted((with_work | {row.key for row in filled}) - present - adopted):
        name = register.known[key].names[-1] if key in register.known else key
        notes.append(
            f"{name} is not on this roster. Their work and marks are kept, but not posted."
        )
    used = {(row.key, row.answer) for marks in everyone for row in marks.rows}
    for row in filled:
        if row.key in present and (row.key, row.answer) not in used:
            notes.append(f"by_hand.csv has {row.answer!r} for {row.student}, which is not marked.")
    return notes
