"""Read a class list, as spreadsheets and gradebooks save it."""

import csv
import hashlib
import io
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

from gridlib.errors import quote, unexpected
from gridlib.reading.lines import FENCE, INVISIBLE
from gridlib.reading.text import decode

SheetRow = tuple[int, list[str]]

# Each header is matched in lower case, without spaces or punctuation.
HEADERS = {
    "id": r"(student|sis|sisuser|user)?(id|idnumber)|student(number|no)|username|login|netid",
    "email": r"(student)?e?mail(address)?",
    "name": r"(student|full|display)?names?|students?",
    "first": r"(first|given)names?|first|forename",
    "last": r"(last|family)name|last|surname",
}
ALSO_VALUES = {"student", "students", "first", "last"}  # a role or a year, in a student's row
NO_STUDENT = re.compile(r"Points Possible|Muted|Manual Posting( \(.*)?")
NOTE = re.compile(r"(?i:(grand |sub)?totals?|average)\b[^@]*|[^,]+: .*|\d+ [a-z]+")
ADDRESS = re.compile(r"\S+@\S+\.\S+")
WORDS = re.compile(r"[^\d@]+")  # as in a name, and not in an ID or an address
ID_AND_NAME = re.compile(r"[^\t]*[\d@].*\t.*[^\W\d]")
LAST_FIRST = re.compile(r"[^\d@,]+,\s([^\d@,]+),*")
NOISE = re.compile(rf"{FENCE.pattern}|\|?[ :]*---[-|: ]*")  # Markdown's fences and rules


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
    passed_over: list[SheetRow]

    def __str__(self) -> str:
        lines = [f"Students: {len(self.students)}, told apart by {self.method}."]
        lines += [f"  {student}" for student in self.students]
        lines += [f"Passed over line {n}: {quote(', '.join(row))}" for n, row in self.passed_over]
        return "\n".join(lines)


def counted(results: Iterable[Any], total: int) -> Iterator[Any]:
    """Each student's result in turn, with the count of those that are done on the terminal."""
    for done, result in enumerate(results, start=1):
        yield result
        print(f"\r{done} of {total} students", end="\n" * (done == total), file=sys.stderr)


def is_canvas(header: list[str]) -> bool:
    titles = set(map(squashed, header))
    return {"id", "section"} <= titles and ("student" in titles or "LastName" in header)


def read_roster(content: str | bytes, column: str | None = None) -> Roster:
    lines = [line.rstrip() for line in INVISIBLE.sub("", decode(content)).split("\n")]
    text = "\n".join("" if NOISE.fullmatch(line) else line for line in lines)
    separator = max(",;\t|", key=lambda separator: _fit(_rows(text, separator), column))
    rows = _rows(text, separator, strict=True)
    place = _header_place(rows, column)
    header = rows[place][1] if place >= 0 else []
    if column and "chosen" not in _roles(header or ["name"], column):
        raise unexpected(f"no column headed {quote(column)}", "a header row that has it")
    if not (table := [row for row in rows[place + 1 :] if _is_student(row[1], header)]):
        raise unexpected("no students", "a row for each student")
    table = _without_notes(table)
    passed_over = [row for row in rows if row not in table and row[1] != header]
    is_name_list = len(header) == 1 or (not header and _are_last_first(table, lines))
    for number, cells in table:
        if is_name_list:
            cells[:] = [", ".join(filter(None, cells))]
        elif len(cells) > max(len(header), 1):
            expected = f"at most {len(header)}" if header else "a header row, such as name,email"
            raise unexpected(f"{len(cells)} columns", expected, number)
        cells += [""] * (len(header) - len(cells))
    roles = _roles_in_table(header or ["name"], column, table)
    parts = ["name"] if "name" in roles else ["first", "last"]
    names = [roles[role] for role in parts if role in roles]
    keys = [roles[role] for role in (["chosen"] if column else ["id", "email"]) if role in roles]
    full = [key for key in keys if all(cells[key] for _, cells in table)]
    labels = full[:1] or keys[:1] or names  # Moodle's IDs may have gaps; its addresses have none
    titles = " and ".join(quote(header[index]) for index in labels if header)
    method = titles or "the whole line, since no header was found"
    students = _students(table, names, labels, method)
    return Roster(students, header or ["Name"], separator, method, passed_over)


def _students(rows: list[SheetRow], names: list[int], labels: list[int], by: str) -> list[Student]:
    lines: dict[str, int] = {}
    students = []
    for number, cells in rows:
        name, label = (" ".join(cells[index] for index in part).strip() for part in (names, labels))
        if not label or re.fullmatch(r"\d[.,]\d+E\+\d+", label):
            found = f"{quote(label)}, which a spreadsheet has rounded," if label else "nothing"
            raise unexpected(f"{found} under {by}", "what tells this student apart", number)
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
    lacks_canvas_id = {"ID", "SIS Login ID"} <= set(header) and not row.get("id")
    is_gradebook_row = lacks_canvas_id or any(map(NO_STUDENT.fullmatch, cells))
    return not ((is_canvas(header) and has_test_name) or is_gradebook_row or cells == header)


def _without_notes(table: list[SheetRow]) -> list[SheetRow]:
    """Leave out totals and remarks: a caption, with at most numbers or other captions beside it."""

    def is_note(cells: list[str], caption: re.Pattern[str] = NOTE) -> bool:
        first, *beside = filter(None, cells)
        words = (cell for cell in beside if re.search(r"[^\W\d]", cell))
        return bool(caption.fullmatch(first)) and all(map(NOTE.fullmatch, words))

    *others, (_, last) = table = [row for row in table if not is_note(row[1])] or table
    # In any language, a last row is one if it has a word where the others have an ID and a name.
    have_ids = all(ID_AND_NAME.match("\t".join(cells)) for _, cells in others)
    return others if others and have_ids and last[0] and is_note(last, WORDS) else table


def _are_last_first(table: list[SheetRow], lines: list[str]) -> bool:
    """Whether the commas are typed within names, as in `Alpha, Ann`, and do not part columns."""
    typed = [LAST_FIRST.fullmatch(lines[number - 1]) for number, _ in table]
    given = {squashed(name[1]) for name in typed if name}
    return all(typed) and len(given) > len(typed) / 2 and ALSO_VALUES.isdisjoint(given)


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


def _roles_in_table(header: list[str], column: str | None, table: list[SheetRow]) -> dict[str, int]:
    """The header's roles, corrected by what the columns hold, which needs no language."""
    roles, columns = _roles(header, column), list(zip(*(cells for _, cells in table)))
    name = roles.get("name")
    if name is not None and ("#" in header[name] or not any(map(WORDS.fullmatch, columns[name]))):
        renamed = [*header[:name], "id", *header[name + 1 :]]
        if (others := _roles(renamed, None)).keys() & {"name", "last"}:  # it was "Student #"
            roles = others | {role: roles[role] for role in roles.keys() & {"chosen", "id"}}
    addresses = [n for n, cells in enumerate(columns) if all(map(ADDRESS.fullmatch, cells))]
    if addresses and not roles.keys() & {"name", "first", "last"}:
        roles.setdefault("email", addresses[0])
        pairs = {pair for pair in zip(*columns[:2]) if all(map(WORDS.fullmatch, pair))}
        if len(pairs) > 0.75 * len(table) and roles.get("id", 2) > 1:
            roles |= {"first": 0, "last": 1}  # as Moodle has them
    return roles


def _header_place(rows: list[SheetRow], column: str | None) -> int:
    """Which row is the header, or -1. A title or a preamble above it may hold a header's word."""
    top = [cells for _, cells in rows[:20]]
    after_gaps = [n for n in range(1, len(top)) if rows[n][0] > rows[n - 1][0] + 1]
    first_wide = next((place for place, cells in enumerate(top) if len(cells) > 1), 0)

    def may_be(place: int, cells: list[str]) -> bool:
        roles = _roles(cells, column)
        words = {squashed(cell) for cell in cells if _roles([cell], None)}
        if words - ALSO_VALUES or "chosen" in roles or {"first", "last"} <= words:
            return not any(map(ADDRESS.fullmatch, cells))
        if (index := roles.get("name")) is None:
            return False
        # "Student" alone is a header in the top left corner or above full names, and only once.
        below = [row[index] for row in top[place + 1 :] if row[index:] and row != cells]
        is_corner = index == 0 and place in (0, first_wide)
        are_names = sum(" " in value for value in below) > len(below) / 2
        return (is_corner or are_names) and cells[index] not in below

    def outdoes(later: int, earlier: int) -> bool:
        """Whether `later` cannot be a student's row below the header `earlier`."""
        own, others = (set(_roles(top[place], column).values()) for place in (later, earlier))
        is_apart = later in after_gaps or len(top[later]) > len(top[earlier]) or bool(own & others)
        return earlier < later < len(rows) - 1 and top[later] != top[earlier] and is_apart

    places = [place for place, cells in enumerate(top) if may_be(place, cells)]
    for place in places:
        if len(_roles(top[place], None)) > 1 or not any(outdoes(later, place) for later in places):
            return place
    # In another language, it is the full row right above a column of addresses.
    for place, (cells, below) in enumerate(pairwise(top)):
        if addresses := [n for n, cell in enumerate(below) if ADDRESS.fullmatch(cell)]:
            is_full = len(cells) >= max(len(below), 3) and all(cells) and addresses[0] > 1
            return place if is_full and not any(map(ADDRESS.fullmatch, cells)) else -1
    return -1


def _fit(rows: list[SheetRow], column: str | None) -> tuple[int, int]:
    """How well a separator splits the text: by the header that it finds, then by the cells."""
    place = _header_place(rows, column)
    return len(rows[place][1]) if place >= 0 else 0, sum(len(cells) for _, cells in rows)


def _rows(text: str, separator: str, *, strict: bool = False) -> list[SheetRow]:
    """The rows that hold anything. If strict, an unclosed quote cannot swallow later students."""
    if separator == "|":
        text = re.sub(r"(?m)^ *\|", "", text)
    lines = io.StringIO(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    rows: list[SheetRow] = []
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
