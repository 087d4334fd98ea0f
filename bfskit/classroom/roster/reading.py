"""From a roster's text to its students."""

import re

from bfskit.classroom.roster.headers import (
    ALSO_VALUES,
    RosterColumns,
    column_titled,
    find_columns,
    header_place,
)
from bfskit.classroom.roster.rows import students_rows
from bfskit.classroom.roster.students import Roster, Student, squashed
from bfskit.classroom.sheets import SheetRow, read_rows
from gridlib.errors import quote, unexpected
from gridlib.reading.text import decode

SEPARATORS = ",;\t|"
INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
MARKDOWN_LINE = re.compile(r"(```+|~~~+) ?[a-zA-Z]*|\|?[ :]*---[-|: ]*")  # a fence or a rule
LAST_COMMA_FIRST = re.compile(r"[^\d@,]+,\s(?P<first>[^\d@,]+),*")
ROUNDED = re.compile(r"\d[.,]\d+E\+\d+")
NO_ID = {"", "-", "0", "n/a", "na", "none", "?"}


def read_roster(content: str | bytes, column: str | None = None) -> Roster:
    """`column` is the title of the column that tells students apart, if the teacher names one."""
    lines = _lines(content)
    separator = max(SEPARATORS, key=lambda separator: _fit(lines, separator, column))
    rows = _split(lines, separator, strict=True)
    place = header_place(rows, column)
    header = () if place is None else rows[place].cells
    table = students_rows(rows if place is None else rows[place + 1 :], header)
    passed_over = [row for row in rows if row not in table and row.cells != header]

    if len(header) == 1 or (not header and _are_last_comma_first(table, lines)):
        table = [SheetRow(row.line, (", ".join(filter(None, row.cells)),)) for row in table]
    _refuse_wide_rows(table, header)

    titles = header or ("Name",)
    columns = find_columns(titles, table)
    if column:
        chosen = column_titled(titles, column)
        if chosen is None:
            raise unexpected(f"no column headed {quote(column)}", "a header row that has it")
        keys = [chosen]
    else:
        keys = columns.ids if columns.email is None else [*columns.ids, columns.email]
    labels = _label_columns(keys, columns, table)
    method = " and ".join(quote(titles[index]) for index in labels)
    if not header:
        method = "the whole line, since no header was found"

    kinds = {
        index: "email" if index == columns.email else squashed(titles[index]) for index in keys
    }
    students = [_student(row, len(titles), columns.names, labels, kinds) for row in table]
    _refuse_unusable_labels(students, table, method)
    may_be_moodle = len(columns.names) == 2 and columns.email is not None
    return Roster(
        students, titles, separator, method, passed_over, may_be_moodle, columns.worksheet
    )


def _lines(content: str | bytes) -> list[str]:
    text = INVISIBLE.sub("", decode(content))
    lines = [line.rstrip() for line in text.split("\n")]
    return ["" if MARKDOWN_LINE.fullmatch(line) else line for line in lines]


def _split(lines: list[str], separator: str, *, strict: bool) -> list[SheetRow]:
    if separator == "|":
        lines = [line.lstrip().removeprefix("|") for line in lines]
    return read_rows("\n".join(lines), separator, strict=strict)


def _fit(lines: list[str], separator: str, column: str | None) -> tuple[int, int]:
    """How well a separator splits the text: by the header that it finds, then by the cells."""
    rows = _split(lines, separator, strict=False)
    place = header_place(rows, column)
    header_width = 0 if place is None else len(rows[place].cells)
    return header_width, sum(len(row.cells) for row in rows)


def _are_last_comma_first(table: list[SheetRow], lines: list[str]) -> bool:
    """Whether the commas are typed within names, as in `Alpha, Ann`, and do not part columns."""
    first_names = set()
    for row in table:
        name = LAST_COMMA_FIRST.fullmatch(lines[row.line - 1])
        if name is None:
            return False
        first_names.add(squashed(name["first"]))
    return len(first_names) > len(table) / 2 and ALSO_VALUES.isdisjoint(first_names)


def _refuse_wide_rows(table: list[SheetRow], header: tuple[str, ...]) -> None:
    expected = f"at most {len(header)}" if header else "a header row, such as name,email"
    for row in table:
        if len(row.cells) > max(len(header), 1):
            raise unexpected(f"{len(row.cells)} columns", expected, row.line)


def _label_columns(keys: list[int], columns: RosterColumns, table: list[SheetRow]) -> list[int]:
    """The first key without gaps. Moodle's IDs may have gaps, but its addresses have none."""
    for key in keys:
        if all(row.cell(key) for row in table):
            return [key]
    if columns.worksheet:
        return [columns.worksheet.participant]
    return keys[:1] or columns.names


def _student(
    row: SheetRow, width: int, names: list[int], labels: list[int], kinds: dict[int, str]
) -> Student:
    label = _without_decimals(_joined(row, labels))
    ids = {}
    for column, kind in kinds.items():
        if row.cell(column).casefold() not in NO_ID:
            ids[kind] = _without_decimals(row.cell(column)).casefold()
    cells = tuple(row.cell(column) for column in range(width))
    return Student(_joined(row, names) or label, label, cells, ids)


def _joined(row: SheetRow, columns: list[int]) -> str:
    words = [word for column in columns for word in row.cell(column).split()]
    return " ".join(words)


def _without_decimals(label: str) -> str:
    """A spreadsheet may write the ID 1001 as 1001.0."""
    return re.sub(r"^(\d+)\.0$", r"\1", label)


def _refuse_unusable_labels(students: list[Student], table: list[SheetRow], method: str) -> None:
    first_lines: dict[str, int] = {}
    for student, row in zip(students, table):
        expected = "what tells this student apart"
        if not student.label:
            raise unexpected(f"nothing under {method}", expected, row.line)
        if ROUNDED.fullmatch(student.label):
            found = f"{quote(student.label)}, which a spreadsheet has rounded, under {method}"
            raise unexpected(found, expected, row.line)
        if student.identity in first_lines:
            found = f"{quote(student.label)}, a duplicate of line {first_lines[student.identity]}"
            expected = "each student once (tell namesakes apart by an id column)"
            raise unexpected(found, expected, row.line)
        first_lines[student.identity] = row.line
