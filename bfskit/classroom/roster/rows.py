"""Tell the rows of students from the other rows below a roster's header."""

import re
from collections.abc import Sequence

from bfskit.classroom.roster.headers import ADDRESS, WORDS, role_of
from bfskit.classroom.roster.students import is_canvas, squashed
from bfskit.classroom.sheets import SheetRow
from gridlib.errors import quote, unexpected

CANVAS_SETTING = re.compile(r"Points Possible|Muted|Manual Posting( \(.*)?")
REMARK = re.compile(r"(?i:(grand |sub)?totals?|average)\b[^@]*|[^,]+: .*|\d+ [a-z]+")
UNIT = re.compile(r"(?i)[(\[<].*[)\]>]|text|string|number|integer|points|pts|%|-+")
LETTER = re.compile(r"[^\W\d]")
ID_THEN_NAME = re.compile(r"[^\t]*[\d@].*\t.*[^\W\d]")


def students_rows(rows: list[SheetRow], header: Sequence[str]) -> list[SheetRow]:
    table = [row for row in rows if not _is_gradebooks_own(row, header)]
    if header and table and _is_units(table[0]):
        table = table[1:]
    if not table:
        raise unexpected("no students", "a row for each student")
    table = [row for row in table if not _is_remark(row, REMARK)] or table
    if _ends_with_footer(table):
        table = table[:-1]
    _refuse_second_header(table, header)
    return table


def _is_gradebooks_own(row: SheetRow, header: Sequence[str]) -> bool:
    """Whether it repeats the header, or is one of Canvas's settings or its test student."""
    if row.cells == tuple(header) or any(CANVAS_SETTING.fullmatch(cell) for cell in row.cells):
        return True
    by_title = {squashed(title): cell for title, cell in zip(header, row.cells)}
    if {"ID", "SIS Login ID"} <= set(header) and not by_title.get("id"):
        return True  # a setting, in another language
    name = by_title.get("student") or f"{by_title.get('lastname')}, {by_title.get('firstname')}"
    has_test_name = name in ("Student, Test", "Test Student")
    return is_canvas(header) and has_test_name and not by_title.get("sisuserid")


def _is_units(row: SheetRow) -> bool:
    return all(UNIT.fullmatch(cell) for cell in row.cells if cell)


def _is_remark(row: SheetRow, caption: re.Pattern[str]) -> bool:
    """Whether it is a caption, such as "Total", with at most numbers or remarks beside it."""
    first, *beside = [cell for cell in row.cells if cell]
    words = [cell for cell in beside if LETTER.search(cell)]
    return bool(caption.fullmatch(first)) and all(REMARK.fullmatch(cell) for cell in words)


def _ends_with_footer(table: list[SheetRow]) -> bool:
    """In any language, a last row is one if it has a word where the others have ID and name."""
    *others, last = table
    if not others or not last.cell(0):
        return False
    have_ids = all(ID_THEN_NAME.match("\t".join(row.cells)) for row in others)
    return have_ids and _is_remark(last, WORDS)


def _refuse_second_header(table: list[SheetRow], header: Sequence[str]) -> None:
    """A first row with plain words where all others have an ID or an address is in doubt."""
    first, *others = table
    if len(others) < 2:
        return
    keys = []
    for column, title in enumerate(header):
        values = [row.cell(column) for row in others]
        are_keys = all(value.isdecimal() or ADDRESS.fullmatch(value) for value in values)
        if are_keys and role_of(title) in ("id", "email"):
            keys.append(column)
    if keys and all(WORDS.fullmatch(first.cell(column)) for column in keys):
        found = f"{quote(first.cell(keys[0]))} under {quote(header[keys[0]])}"
        expected = "a value like those below it (delete this row if it is no student's)"
        raise unexpected(found, expected, first.line)
