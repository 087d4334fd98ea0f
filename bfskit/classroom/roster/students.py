"""What a roster says, once it is read."""

import hashlib
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

from bfskit.classroom.sheets import SheetRow
from gridlib.errors import quote

Item = TypeVar("Item")


@cache
def squashed(text: str) -> str:
    """Letters and digits alone, in lower case and without accents."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold())


def is_same_name(name: str, other: str) -> bool:
    """Whether two names are equal, with the family name at either end."""
    words = [squashed(word) for word in re.split("[ ,]", name)]
    rotations = {"".join(words[first:] + words[:first]) for first in range(len(words))}
    return squashed(other) != "" and squashed(other) in rotations


def is_canvas(header: Sequence[str]) -> bool:
    titles = {squashed(title) for title in header}
    has_names = "student" in titles or "LastName" in header
    return has_names and {"id", "section"} <= titles


@dataclass(frozen=True)
class Student:
    name: str
    label: str  # the ID, e-mail address or name that tells this student from the others
    cells: tuple[str, ...] = ()
    # Every ID in the row by its kind, such as "email" or "sisuserid".
    ids: Mapping[str, str] = field(default_factory=dict, compare=False)

    @property
    def identity(self) -> str:
        return unicodedata.normalize("NFKC", self.label).casefold()

    @property
    def code(self) -> str:
        return hashlib.sha256(self.identity.encode()).hexdigest()[:8]

    @property
    def folder(self) -> str:
        """Letters, digits and hyphens only, so that no name can lead out of the class folder."""
        letters = unicodedata.normalize("NFKD", self.name).encode("ascii", "ignore").decode()
        words = re.findall(r"[a-z0-9]+", letters.lower())
        slug = "-".join(words)[:40] or "student"
        return f"{slug}-{self.code}"

    def is_named(self, name: str) -> bool:
        return is_same_name(self.name, name)

    def __str__(self) -> str:
        return self.name if self.label == self.name else f"{self.name} ({self.label})"


@dataclass(frozen=True)
class WorksheetColumns:
    """Where Moodle's grading worksheet has what."""

    participant: int
    grade: int
    maximum: int


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    header: tuple[str, ...]
    separator: str
    method: str  # in words, what tells the students apart
    passed_over: list[SheetRow]
    # Moodle's gradebook export has two columns for the name and one for the address.
    may_be_moodle: bool = False
    worksheet: WorksheetColumns | None = None

    @property
    def is_canvas(self) -> bool:
        return is_canvas(self.header)

    def participant_number(self, student: Student) -> str | None:
        """Moodle's number for a student in one assignment, which only its worksheet has."""
        if self.worksheet is None:
            return None
        return re.sub(r"\D", "", student.cells[self.worksheet.participant])

    def __str__(self) -> str:
        lines = [f"Students: {len(self.students)}, told apart by {self.method}."]
        for student in self.students:
            lines.append(f"  {student}")
        for row in self.passed_over:
            lines.append(f"Passed over line {row.line}: {quote(', '.join(row.cells))}")
        return "\n".join(lines)


def counted(results: Iterable[Item], total: int) -> Iterator[Item]:
    """Each student's result in turn, with the count of those that are done on the terminal."""
    for done, result in enumerate(results, start=1):
        yield result
        ending = "\n" if done == total else ""
        print(f"\r{done} of {total} students", end=ending, file=sys.stderr)
