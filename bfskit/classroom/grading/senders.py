"""Find whose each downloaded file is, by the names that Canvas and Moodle give it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from bfskit.classroom.grading.download import UploadedFile
from bfskit.classroom.roster import Roster, Student, squashed
from bfskit.classroom.roster.students import is_same_name
from gridlib.errors import unexpected

# What follows the student's name in Canvas: their ID, and then the file's.
CANVAS = re.compile(r"(?i)(?P<late>_LATE)?_(?P<id>\d+)(?=_((?P<file>\d+)|link|text)[_.])")
MOODLE = re.compile(r"(?P<name>.+?)_(?P<number>\d+)_assignsubmission_(file|onlinetext)?_?")
SHORTEST_CANVAS_ID = 3  # a shorter number may end a name, as in team_1
UNMATCHED_ADVICE = (
    "If grading is anonymous, reveal the names and download again. For a group, copy its "
    "notebooks into a folder for each member, named with the member's ID or address."
)


@dataclass
class SortedDownload:
    files: dict[Student, list[UploadedFile]] = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)  # a line on each file that is nobody's


def canvas_upload(name: str) -> re.Match[str] | None:
    """The IDs in the first part of a path that Canvas has named."""
    for part in PurePosixPath(name).parts:
        if MOODLE.match(part):
            return None
        matches = list(CANVAS.finditer(part))
        long_ones = [match for match in matches if len(match["id"]) >= SHORTEST_CANVAS_ID]
        if matches:
            return (long_ones or matches)[0]
    return None


class Senders:
    def __init__(self, roster: Roster, former_names: Mapping[Student, Sequence[str]]) -> None:
        """A download may be older than the roster, and so have a student's former name."""
        self._roster = roster
        self._former_names = former_names

    def sort(self, files: Iterable[UploadedFile]) -> SortedDownload:
        download = SortedDownload()
        for file in files:
            name = repr(str(file.name))
            match self.of(file.name):
                case [student]:
                    download.files.setdefault(student, []).append(file)
                case []:
                    download.strays.append(f"Unknown student: {name} is from nobody on the roster")
                case several:
                    whose = " or ".join(map(str, several))
                    download.strays.append(
                        f"{name} is from {whose}: put it in a folder named that ID"
                    )
        if not download.files:
            example = download.strays[0] if download.strays else "it is empty"
            found = f"no file from anyone on the roster ({example})"
            raise unexpected(found, f"this class's download. {UNMATCHED_ADVICE}")
        return download

    def of(self, name: PurePosixPath) -> list[Student]:
        """The students that a file may be from, going by the first part of its path that says."""
        for part in name.parts:
            moodle = MOODLE.match(part)
            if moodle:
                return self._in_moodle(moodle["name"], moodle["number"])
            plain_name = part.removesuffix(".ipynb").removesuffix(".zip")
            students = self._in_canvas(part) or self._called(plain_name)
            if students:
                return students
        return []

    def _in_moodle(self, name: str, number: str) -> list[Student]:
        if self._roster.worksheet is None:
            return self._called(name)
        number_of = self._roster.participant_number
        return [student for student in self._roster.students if number_of(student) == number]

    def _in_canvas(self, part: str) -> list[Student]:
        for match in CANVAS.finditer(part):
            if self._roster.is_canvas:
                column = [squashed(title) for title in self._roster.header].index("id")
                everyone = self._roster.students
                students = [student for student in everyone if student.cells[column] == match["id"]]
            else:
                students = self._called(part[: match.start()])
            if students or len(match["id"]) >= SHORTEST_CANVAS_ID:
                return students
        return []

    def _called(self, word: str) -> list[Student]:
        everyone = self._roster.students
        folded = word.casefold()
        by_label = [student for student in everyone if folded in (student.identity, student.folder)]
        by_id = [student for student in everyone if folded in student.ids.values()]
        by_name = [student for student in everyone if student.is_named(word)]
        by_former_name = [
            student
            for student, names in self._former_names.items()
            if any(is_same_name(name, word) for name in names)
        ]
        return by_label or by_id or by_name or by_former_name
