"""marks/LAB/by_hand.csv, the spreadsheet in which the teacher sets marks and writes comments."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import NamedTuple

from bfskit.classroom.sheets import (
    SheetRow,
    as_number,
    as_typed,
    read_rows,
    sheet_content,
    unused_name,
)
from bfskit.saving import write_whole
from gridlib.errors import quote, unexpected
from gridlib.reading.text import decode, load_file

WHOLE_LAB = "(whole lab)"


@dataclass
class HandRow:
    """A row of the sheet, in which each field is a column."""

    student: str = ""
    answer: str = ""
    out_of: str = ""
    automatic: str = ""
    # The teacher writes these two.
    points: str = ""
    comment: str = ""
    # They move here when the student hands in other work.
    earlier_points: str = ""
    earlier_comment: str = ""
    key: str = ""
    version: str = ""  # of the work that the points and the comment are about

    @property
    def is_filled(self) -> bool:
        return any([self.points, self.comment, self.earlier_points, self.earlier_comment])

    @property
    def is_held_back(self) -> bool:
        return bool(self.earlier_points)

    def follow(self, version: str) -> None:
        """Make the row about this version of the work. What was set for another is held back."""
        if self.version and self.version != version:
            self.earlier_points = self.points or self.earlier_points
            self.earlier_comment = self.comment or self.earlier_comment
            self.points = ""
            self.comment = ""
        if self.points:
            self.earlier_points = ""
        if self.comment:
            self.earlier_comment = ""
        self.version = version


COLUMNS = [column.name for column in fields(HandRow)]
NEEDED_COLUMNS = [
    "answer",
    "points",
    "comment",
    "earlier_points",
    "earlier_comment",
    "key",
    "version",
]


RowName = tuple[str, str]  # the student's key, and the answer


class _Contents(NamedTuple):
    rows: dict[RowName, HandRow]  # filled or not
    separator: str


class HandSheet:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._copy_path = path.parent / "records" / path.name  # the sheet as it was last written
        present = _load(path)
        self._separator = present.separator
        # A row that was deleted, or filtered away, or lost with the whole file, keeps its mark.
        last_written = _load(self._copy_path).rows
        rows = last_written | present.rows
        self.rows = {name: row for name, row in rows.items() if row.is_filled}
        self._restored = [row for name, row in self.rows.items() if name not in present.rows]

    def notes(self) -> list[str]:
        if not self._restored:
            return []
        students = "; ".join(dict.fromkeys(row.student for row in self._restored))
        return [
            f"{self.path.name} had lost your entries for these students, so they were put back: "
            f"{students}. To withdraw an entry, empty its cell and keep its row."
        ]

    def row(self, key: str, answer: str) -> HandRow:
        return self.rows.setdefault((key, answer), HandRow(key=key, answer=answer))

    def number(self, value: float | None) -> str:
        """A spreadsheet that parts its cells with semicolons wants a decimal comma."""
        if value is None:
            return ""
        text = f"{round(value, 2):g}"
        return text.replace(".", ",") if self._separator == ";" else text

    def save(self, current: Iterable[HandRow]) -> None:
        """Write these rows, and then every other in which the teacher has written."""
        rows = list(current)
        shown = {(row.key, row.answer) for row in rows}
        rows += [row for name, row in self.rows.items() if name not in shown and row.is_filled]
        content = sheet_content([COLUMNS, *map(astuple, rows)], self._separator)
        present = self.path.read_bytes() if self.path.exists() else None
        if present != content:
            if present is not None:
                backup = unused_name(self.path.parent / "earlier" / self.path.name, "copy")
                write_whole(backup, present)
            write_whole(self.path, content)
        write_whole(self._copy_path, content)


def _load(path: Path) -> _Contents:
    return load_file(path, _read) if path.exists() else _Contents({}, ",")


def _read(content: bytes) -> _Contents:
    text = decode(content).lstrip("\ufeff")
    separator, header, sheet_rows = _table(text)
    rows: dict[RowName, HandRow] = {}
    first_lines: dict[RowName, int] = {}
    for sheet_row in sheet_rows:
        cells = {title: as_typed(cell) for title, cell in zip(header, sheet_row.cells)}
        row = HandRow(**{title: cells[title] for title in COLUMNS if title in cells})
        name = (row.key, row.answer)
        if not row.is_filled:
            rows.setdefault(name, row)
            continue
        _refuse_slips(row, sheet_row, len(header))
        if name in first_lines:
            found = f"{quote(row.answer)} of {quote(row.student)} again"
            raise unexpected(found, f"only the row on line {first_lines[name]}", sheet_row.line)
        first_lines[name] = sheet_row.line
        rows[name] = row
    return _Contents(rows, separator)


def _table(text: str) -> tuple[str, list[str], list[SheetRow]]:
    """The separator, the header, and the rows below it."""
    for separator in ",;\t":
        for place, row in enumerate(read_rows(text, separator, strict=False)):
            header = [cell.casefold() for cell in row.cells]
            if set(NEEDED_COLUMNS) <= set(header):
                return separator, header, read_rows(text, separator)[place + 1 :]
    raise unexpected("no whole header row", f"one with {', '.join(NEEDED_COLUMNS)}")


def _refuse_slips(row: HandRow, sheet_row: SheetRow, width: int) -> None:
    if len(sheet_row.cells) > width:
        expected = f"at most {width} (put quotation marks round a comment or number with a comma)"
        raise unexpected(f"{len(sheet_row.cells)} columns", expected, sheet_row.line)
    if not row.key or not row.answer:
        expected = "your points and comments in the rows that gridlib wrote"
        raise unexpected("a row with no key or no answer", expected, sheet_row.line)
    if row.points and as_number(row.points) is None:
        expected = "a number of 0 or more, such as 2.5"
        raise unexpected(f"{quote(row.points)} under 'points'", expected, sheet_row.line)
