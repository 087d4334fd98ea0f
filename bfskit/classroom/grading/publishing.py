"""Write a lab's marks and feedback for the whole class, and tell the teacher what needs a look."""

from pathlib import Path

from bfskit.classroom.grading.alike import Likeness
from bfskit.classroom.grading.column import GradeColumn
from bfskit.classroom.grading.lab import CourseLab
from bfskit.classroom.grading.marks import StudentMarks
from bfskit.classroom.grading.pages import FeedbackPage, feedback_page, summary_page
from bfskit.classroom.grading.returns import returned_file, zipped
from bfskit.classroom.sheets import save_sheet
from bfskit.classroom.writer import Writer
from bfskit.saving import write_whole


def publish(
    everyone: list[StudentMarks],
    lab: CourseLab,
    column: GradeColumn,
    notes: list[str],
    alike: list[Likeness],
) -> str:
    """`notes` are about the class as a whole. The result is what to print."""
    posted = []
    for marks in everyone:
        difference = column.difference(marks.student, marks.total, lab.out_of)
        if difference:
            marks.teachers_notes.append(difference)
        if column.will_post(marks.student, marks.total, lab.out_of):
            posted.append(marks)
            if column.keeps_other_comment(marks):
                marks.teachers_notes.append("Moodle's comment stays (--replace posts your new one)")

    writer = Writer(lab.course)
    folder = Path("marks", lab.name)
    pages = {marks.key: feedback_page(marks, lab, column) for marks in everyone}
    for key, page in pages.items():
        writer.write(folder / "feedback" / f"{key}.html", page.html)
    writer.write(folder / "summary.html", summary_page(everyone, lab, notes, alike))

    lines = _who_needs_a_look(everyone, lab)
    lines += [*notes, *writer.notes, ""]
    lines.append(f"Read the summary: {lab.marks_folder / 'summary.html'}")
    lines.append(f"Set marks and write comments in {lab.marks_folder / 'by_hand.csv'}")
    lines += _write_marks(posted, lab, column)
    lines += _write_feedback(posted, pages, lab, column)
    return "\n".join(lines)


def _who_needs_a_look(everyone: list[StudentMarks], lab: CourseLab) -> list[str]:
    marked = [marks for marks in everyone if marks.total is not None]
    lines = [
        f"{len(marked)} of {len(everyone)} students have a mark, out of {lab.out_of:g} points."
    ]
    for marks in everyone:
        if marks.remarks:
            lines.append(f"  {marks.student}: {'; '.join(marks.remarks)}")
    held = [marks for marks in everyone if marks.holds]
    if held:
        lines.append(
            "Held back, until you fill in points (or clear earlier_points) in by_hand.csv and "
            "grade again:"
        )
        lines += [f"  {marks.student}: {'; '.join(marks.holds)}" for marks in held]
    return [_printable(line) for line in lines]


def _printable(line: str) -> str:
    """A student's text must not move the cursor or recolor the teacher's terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in line)


def _write_marks(posted: list[StudentMarks], lab: CourseLab, column: GradeColumn) -> list[str]:
    path = lab.marks_folder.with_name(f"{lab.name}.csv")
    saved = save_sheet(path, column.sheet(posted, lab.out_of))
    if not posted:
        return ["No mark is ready to upload.", *(f"  {note}" for note in saved.notes)]
    scale = column.written(lab.out_of, lab.out_of)
    lines = [f"Upload the marks: {saved.path} ({len(posted)}, out of {scale}, as {column.title!r})"]
    if column.is_new:
        lines.append("  That is a new column. To fill one of the roster's, use --into HEADER.")
    return lines + [f"  {note}" for note in saved.notes]


def _write_feedback(
    posted: list[StudentMarks], pages: dict[str, FeedbackPage], lab: CourseLab, column: GradeColumn
) -> list[str]:
    files = {}
    left_out = []
    for marks in posted:
        file = returned_file(marks, pages[marks.key], column.roster)
        if file:
            files[file.name] = file.content
        else:
            left_out.append(marks.student.name)

    path = lab.marks_folder / "feedback.zip"
    lines = []
    if files:
        write_whole(path, zipped(files))
        lines.append(f"Upload the feedback: {path} ({len(files)})")
    else:
        path.unlink(missing_ok=True)  # an earlier one may disagree with these marks
    if left_out:
        lines.append(
            f"Send these their pages from {lab.marks_folder / 'feedback'} yourself, since no file "
            f"of theirs has a name from Canvas or Moodle: {'; '.join(left_out)}"
        )
    return lines
