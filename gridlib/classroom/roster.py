"""Read a class list, as spreadsheets save it."""

import csv
import hashlib
import io
import re
import unicodedata
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Student:
    name: str
    label: str  # the ID, e-mail address or name that tells this student from the others

    @property
    def identity(self) -> str:
        return unicodedata.normalize("NFKC", self.label).casefold()

    @property
    def folder(self) -> str:
        """Letters, digits and hyphens only, so that no name can lead out of the class folder."""
        letters = unicodedata.normalize("NFKD", self.name).encode("ascii", "ignore").decode()
        slug = "-".join(re.findall(r"[a-z0-9]+", letters.lower()))[:40] or "student"
        return f"{slug}-{hashlib.sha256(self.identity.encode()).hexdigest()[:8]}"


def read_roster(content: str | bytes, column: str | None = None) -> tuple[list[Student], str]:
    """The students, and in words what tells them apart."""
    raw_lines = [line.rstrip() for line in INVISIBLE.sub("", decode(content)).split("\n")]
    text = "\n".join("" if FENCE.fullmatch(line) else line for line in raw_lines)
    header, rows = _table(text, column)
    roles = _roles(header or ["name"], column)
    if column and "chosen" not in roles:
        raise unexpected(f"no column headed {quote(column)}", "a header row that has it")
    name_roles = ["name"] if "name" in roles else [r for r in ("first", "last") if r in roles]
    label_roles = [role for role in ("chosen", "id", "email") if role in roles][:1] or name_roles
    method = " and ".join(quote(header[roles[role]]) for role in label_roles) if header else ""
    lines: dict[str, int] = {}
    students = []
    for number, cells in rows:
        if cells[0] == "Points Possible" or cells == header:  # a gradebook's rows of no student
            continue
        if len(header) == 1:
            cells = [", ".join(filter(None, cells))]
        if len(cells) > max(len(header), 1):
            expected = f"at most {len(header)}" if header else "a header row, such as name,email"
            raise unexpected(f"{len(cells)} columns", expected, number)
        cells += [""] * len(header)
        name, label = (
            " ".join(cells[roles[role]] for role in part).strip()
            for part in (name_roles, label_roles)
        )
        if not label or re.fullmatch(r"\d[.,]\d+E\+\d+", label):
            found = f"{quote(label)}, which a spreadsheet has rounded," if label else "nothing"
            raise unexpected(f"{found} under {method}", "what tells this student apart", number)
        student = Student(name or label, re.sub(r"^(\d+)\.0$", r"\1", label))  # 1001.0 is 1001
        if (first := lines.setdefault(student.identity, number)) != number:
            found = f"{quote(label)}, a duplicate of line {first}"
            raise unexpected(
                found, "each student once (tell namesakes apart by an id column)", number
            )
        students.append(student)
    if not students:
        raise unexpected("no students", "a row for each student")
    return students, method or "the whole line, since no header was found"


def _roles(cells: list[str], column: str | None) -> dict[str, int]:
    """Which column plays which part. Of two with the same part, the first counts."""
    roles: dict[str, int] = {}
    for index, cell in enumerate(cells):
        if column and cell.casefold() == column.strip().casefold():
            roles.setdefault("chosen", index)
        for role, pattern in HEADERS.items():
            if re.fullmatch(pattern, re.sub(r"[\W_]", "", cell.lower())):
                roles.setdefault(role, index)
    return roles


def _table(text: str, column: str | None) -> tuple[list[str], list[Row]]:
    """The header and the rows below it, split at whichever separator gives the best header."""
    header: list[str] = []
    tables = {separator: _rows(text, separator) for separator in ",;\t"}
    separator = max(tables, key=lambda separator: sum(len(cells) for _, cells in tables[separator]))
    best, skipped = (0, 0), 0
    for candidate, rows in tables.items():
        for index, (_, cells) in enumerate(rows[:20]):
            score = len(_roles(cells, column)), len(cells)
            # "Students" above "Name" is a title, although it would do as a header.
            is_below_title = score == best and index == skipped and candidate == separator
            if score[0] and (score > best or is_below_title):
                best, header, separator, skipped = score, cells, candidate, index + 1
    return header, _rows(text, separator, strict=True)[skipped:]


def _rows(text: str, separator: str, *, strict: bool = False) -> list[Row]:
    """The rows that hold anything. If strict, an unclosed quote cannot swallow later students."""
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
