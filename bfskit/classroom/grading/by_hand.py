"""marks/LAB/by_hand.csv, the spreadsheet in which the teacher sets marks and writes comments."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from pathlib import Path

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


class HandSheet:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.rows: dict[tuple[str, str], HandRow] = {}  # by the student's key and the answer
        self._separator = ","
        if path.exists():
            load_file(path, self._read)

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
        if self.path.exists():
            present = self.path.read_bytes()
            if present == content:
                return
            write_whole(unused_name(self.path.parent / "earlier" / self.path.name, "copy"), present)
        write_whole(self.path, content)

    def _read(self, content: bytes) -> None:
        text = decode(content).lstrip("\ufeff")
        header, rows = self._table(text)
        first_lines: dict[tuple[str, str], int] = {}
        for sheet_row in rows:
            cells = {title: as_typed(cell) for title, cell in zip(header, sheet_row.cells)}
            row = HandRow(**{title: cells[title] for title in COLUMNS if title in cells})
            if not row.is_filled:
                continue
            _refuse_slips(row, sheet_row, len(header))
            name = (row.key, row.answer)
            if name in first_lines:
                found = f"{quote(row.answer)} of {quote(row.student)} again"
                raise unexpected(found, f"only the row on line {first_lines[name]}", sheet_row.line)
            first_lines[name] = sheet_row.line
            self.rows[name] = row

    def _table(self, text: str) -> tuple[list[str], list[SheetRow]]:
        for separator in ",;\t":
            for place, row in enumerate(read_rows(text, separator, strict=False)):
                header = [cell.casefold() for cell in row.cells]
                if set(NEEDED_COLUMNS) <= set(header):
                    self._separator = separator
                    return header, read_rows(text, separator)[place + 1 :]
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
