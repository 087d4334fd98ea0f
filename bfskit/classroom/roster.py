"""Read a class list, as spreadsheets and gradebooks save it."""

import csv
import hashlib
import io
import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from gridlib.errors import quote, unexpected
from gridlib.reading.lines import FENCE, INVISIBLE
from gridlib.reading.text import decode

Row = tuple[int, list[str]]

# Each header is matched in lower case, without spaces or punctuation.
HEADERS = {
    "id": r"(student|sis|sisuser|user)?(id|idnumber)|student(number|no)|username|login|netid",
    "email": r"(student)?e?mail(address)?",
    "name": r"(student|full|display)?names?|students?",
    "first": r"(first|given)names?|first|forename",
    "last": r"(last|family)name|last|surname",
}
ALSO_VALUES = {"student", "students", "first", "last"}  # a role or a year, in a student's row
NO_STUDENT = {"Points Possible", "Muted", "Manual Posting"}
TABLE_RULE = re.compile(r"\|?[ :]*---[-|: ]*")


@cache
def squashed(text: str) -> str:
    """Letters and digits alone, in lower case and without accents."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold())


@dataclass(frozen=True)
class Student:
    name: str
    label: str  # the ID, e-mail address or name that tells this student from the others
    cells: tuple[str, ...] = ()

    @property
    def identity(self) -> str:
        return unicodedata.normalize("NFKC", self.label).casefold()

    @property
    def folder(self) -> str:
        """Letters, digits and hyphens only, so that no name can lead out of the class folder."""
        letters = unicodedata.normalize("NFKD", self.name).encode("ascii", "ignore").decode()
        slug = "-".join(re.findall(r"[a-z0-9]+", letters.lower()))[:40] or "student"
        return f"{slug}-{hashlib.sha256(self.identity.encode()).hexdigest()[:8]}"

    def is_named(self, name: str) -> bool:
        """Whether `name` is this student's, with the family name at either end."""
        words = [squashed(word) for word in re.split("[ ,]", self.name)]
        return squashed(name) in {"".join(words[n:] + words[:n]) for n in range(len(words))} - {""}

    def __str__(self) -> str:
        return self.name if self.label == self.name else f"{self.name} ({self.label})"


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    header: list[str]
    separator: str
    method: str  # in words, what tells the students apart
    passed_over: list[Row]

    def __str__(self) -> str:
        lines = [f"Students: {len(self.students)}, told apart by {self.method}."]
        lines += [f"  {student}" for student in self.students]
        lines += [f"Passed over line {n}: {quote(', '.join(row))}" for n, row in self.passed_over]
        return "\n".join(lines)


def is_canvas(header: list[str]) -> bool:
    titles = set(map(squashed, header))
    return {"id", "section"} <= titles and ("student" in titles or "LastName" in header)


def read_roster(content: str | bytes, column: str | None = None) -> Roster:
    raw_lines = [line.rstrip() for line in INVISIBLE.sub("", decode(content)).split("\n")]
    is_noise = [FENCE.fullmatch(line) or TABLE_RULE.fullmatch(line) for line in raw_lines]
    text = "\n".join("" if noise else line for line, noise in zip(raw_lines, is_noise))
    separator = max(",;\t|", key=lambda separator: _fit(_rows(text, separator), column))
    rows = _rows(text, separator, strict=True)
    place = _header_place(rows, column)
    header = rows[place][1] if place >= 0 else []
    roles = _roles(header or ["name"], column)
    if column and "chosen" not in roles:
        raise unexpected(f"no column headed {quote(column)}", "a header row that has it")
    table = [row for row in rows[place + 1 :] if _is_student(row[1], header)]
    if not table:
        raise unexpected("no students", "a row for each student")
    passed_over = [row for row in rows if row not in table and row[1] != header]
    table = [(number, _as_wide_as(header, cells, number)) for number, cells in table]

    names = [
        roles[role]
        for role in (["name"] if "name" in roles else ["first", "last"])
        if role in roles
    ]
    keys = [roles[role] for role in (["chosen"] if column else ["id", "email"]) if role in roles]
    full = [key for key in keys if all(cells[key] for _, cells in table)]
    labels = full[:1] or keys[:1] or names  # Moodle's IDs may have gaps; its addresses have none
    method = "the whole line, since no header was found"
    if header:
        method = " and ".join(quote(header[index]) for index in labels)
    students = _students(table, names, labels, method)
    return Roster(students, header or ["Name"], separator, method, passed_over)


def _students(table: list[Row], names: list[int], labels: list[int], method: str) -> list[Student]:
    lines: dict[str, int] = {}
    students = []
    for number, cells in table:
        name, label = (" ".join(cells[index] for index in part).strip() for part in (names, labels))
        if not label or re.fullmatch(r"\d[.,]\d+E\+\d+", label):
            found = f"{quote(label)}, which a spreadsheet has rounded," if label else "nothing"
            raise unexpected(f"{found} under {method}", "what tells this student apart", number)
        label = re.sub(r"^(\d+)\.0$", r"\1", label)  # 1001.0 is 1001
        student = Student(name or label, label, tuple(cells))
        if (first := lines.setdefault(student.identity, number)) != number:
            found = f"{quote(label)}, a duplicate of line {first}"
            expected = "each student once (tell namesakes apart by an id column)"
            raise unexpected(found, expected, number)
        students.append(student)
    return students


def _is_student(cells: list[str], header: list[str]) -> bool:
    row = dict(zip(map(squashed, header), cells))
    name = row.get("student") or f"{row.get('lastname')}, {row.get('firstname')}"
    has_test_name = name in ("Student, Test", "Test Student") and not row.get("sisuserid")
    is_gradebook_row = not NO_STUDENT.isdisjoint(cells)
    return not ((is_canvas(header) and has_test_name) or is_gradebook_row or cells == header)


def _as_wide_as(header: list[str], cells: list[str], number: int) -> list[str]:
    if len(header) == 1:
        return [", ".join(filter(None, cells))]
    if len(cells) > max(len(header), 1):
        expected = f"at most {len(header)}" if header else "a header row, such as name,email"
        raise unexpected(f"{len(cells)} columns", expected, number)
    return cells + [""] * (len(header) - len(cells))


def _roles(cells: list[str], column: str | None) -> dict[str, int]:
    """Which column plays which part. Of two with the same part, the first counts."""
    roles: dict[str, int] = {}
    for index, cell in enumerate(cells):
        if column and cell.casefold() == column.strip().casefold():
            roles.setdefault("chosen", index)
        for role, pattern in HEADERS.items():
            if re.fullmatch(pattern, squashed(cell)):
                roles.setdefault(role, index)
    return roles


def _header_place(rows: list[Row], column: str | None) -> int:
    """Which row is the header, or -1. It is the first that fits, so never a student below it."""

    def is_sure(cells: list[str]) -> bool:
        roles = _roles(cells, column)
        words = {squashed(cells[index]) for index in roles.values()}
        return bool(words - ALSO_VALUES) or "chosen" in roles or {"first", "last"} <= words

    top = [cells for _, cells in rows[:20]]
    for place, (cells, below) in enumerate(zip(top, [*top[1:], []])):
        if is_sure(cells) and not (len(cells) == 1 and is_sure(below)):  # "Names" may be a title
            return place
    # "Student" alone is a header only at the top of the table, and above different names.
    place = next((place for place, cells in enumerate(top) if len(cells) > 1), 0)
    for candidate in (place, 0):
        index = _roles(top[candidate], None).get("name") if top else None
        if index is not None:
            values = ["".join(cells[index : index + 1]) for cells in top[candidate:]]
            are_names = index == 0 or all(" " in value for value in values[1:])
            if are_names and values[0] not in values[1:]:
                return candidate
    return -1


def _fit(rows: list[Row], column: str | None) -> tuple[int, int]:
    """How well a separator splits the text: by the header that it finds, then by the cells."""
    place = _header_place(rows, column)
    return len(rows[place][1]) if place >= 0 else 0, sum(len(cells) for _, cells in rows)


def _rows(text: str, separator: str, *, strict: bool = False) -> list[Row]:
    """The rows that hold anything. If strict, an unclosed quote cannot swallow later students."""
    if separator == "|":
        text = re.sub(r"(?m)^ *\|", "", text)
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    rows: list[Row] = []
    try:
        for raw in reader:
            cells = [" ".join(cell.split()) for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append((reader.line_num, cells))
    except csv.Error as error:
        line = rows[-1][0] + 1 if rows else 1
        raise unexpected(f"a broken row ({error})", "quotation marks in pairs", line) from None
    return rows
