"""Maps with fixed symbols: a grid of . and #, and a valley. Each row is a line of those symbols."""

from collections import Counter
from typing import NamedTuple

from gridlib.errors import quote, unexpected
from gridlib.limits import MAX_GRID_CELLS, MAX_VALLEY_CELLS
from gridlib.reading.lines import FILLER, MEND, Line, bad_line, filled_lines
from gridlib.reading.notes import DAMAGED, set_apart, skip_notes
from gridlib.reading.rows import (
    DRAWING_LETTERS,
    bare_rows,
    check_rectangle,
    closed_up,
    is_wordless_row,
    resembles_row,
    table_separator,
)

GRID_SYMBOLS = ".#"
VALLEY_SYMBOLS = ".#<>^v"
PACKAGING = FILLER + "'`"  # what may stand round and between the cells


class MapFile(NamedTuple):
    rows: tuple[str, ...]
    skipped: tuple[str, ...]


def read_grid(content: str | bytes) -> MapFile:
    lines = filled_lines(content)
    _check_has_no_other_symbols(lines)
    expected = "a map row made of . #"
    rows, notes = _read_rows(lines, GRID_SYMBOLS, expected)
    check_rectangle(rows, MAX_GRID_CELLS)
    width = len(rows[0].text)

    def doubt_about(note: str) -> str | None:
        is_drawn = not DRAWING_LETTERS.sub("", note).strip(GRID_SYMBOLS + PACKAGING)
        if is_drawn or resembles_row(note, width, GRID_SYMBOLS):
            return DAMAGED
        return None

    skipped = skip_notes(notes, doubt_about, expected)
    return MapFile(tuple(row.text for row in rows), skipped)


def _check_has_no_other_symbols(lines: list[Line]) -> None:
    """A map with an S or an E in it is not damaged. It only needs to be read with `walls`."""
    drawn = [line for line in lines if is_wordless_row(line.text)]
    foreign = [line for line in drawn if line.text.strip(GRID_SYMBOLS + PACKAGING)]
    if not foreign or len(drawn) < 2:
        return
    counts = Counter("".join(line.text for line in drawn))
    symbols = [symbol for symbol, _ in counts.most_common(12) if symbol not in PACKAGING]
    others = [symbol for symbol in symbols if symbol not in GRID_SYMBOLS]
    advice = (
        f"only . and #. To read a map with {' '.join(others)} in it, say which symbols are walls, "
        f'as in walls="{_likeliest_wall(symbols)}"; or else mend or delete that line'
    )
    raise bad_line(foreign[0], advice)


def _likeliest_wall(symbols: list[str]) -> str:
    """`symbols` has the commonest first."""
    if "#" in symbols:
        return "#"
    if set(symbols) == {"0", "1"}:
        return "1"
    # Other digits are heights or costs.
    return next((symbol for symbol in symbols if symbol != "." and not symbol.isdigit()), "")


def read_valley(content: str | bytes) -> MapFile:
    expected = f"a map row made of {' '.join(VALLEY_SYMBOLS)}"
    rows, notes = _read_rows(filled_lines(content), VALLEY_SYMBOLS, expected)
    check_rectangle(rows, MAX_VALLEY_CELLS)
    # Words are safe to skip here: a valley that lost its first or last row would lack a wall.
    skipped = skip_notes(notes, lambda note: None, expected)

    _check_gate(rows[0], "top", "entrance")
    if len(rows) < 3:
        raise unexpected("the end of the map (is it cut short?)", "3 rows or more", rows[-1].number)
    for number, row in rows[1:-1]:
        if row[0] != "#" or row[-1] != "#" or "#" in row[1:-1]:
            raise unexpected(quote(row), "a # at each end of the row and none between", number)
    _check_gate(rows[-1], "bottom", "exit")
    return MapFile(tuple(row.text for row in rows), skipped)


def _check_gate(line: Line, side: str, gate: str) -> None:
    number, row = line
    expected = f"the {side} wall: all # but for one gap, the {gate}"
    gaps = row.count(".")
    has_blizzards = bool(row.strip("#."))
    is_open_row = gaps > 1 and "#" not in row[1:-1]
    if has_blizzards or is_open_row:
        raise unexpected(f"{quote(row)}, so the {side} wall is missing", expected, number)
    if gaps == 0:
        raise unexpected(f"no {gate}", expected, number)
    if gaps > 1:
        raise unexpected(f"{gaps} gaps", expected, number)
    if "." in (row[0], row[-1]):
        raise unexpected("a gap in the corner", expected, number)


def _read_rows(lines: list[Line], symbols: str, expected: str) -> tuple[list[Line], list[Line]]:
    """The rows, each made only of `symbols`, and the lines above and below them."""

    def is_row(text: str) -> bool:
        return bool(text.strip(PACKAGING)) and not text.strip(symbols + PACKAGING)

    data, notes = set_apart(lines, is_row, expected)
    for line in data:
        if not is_row(line.text):
            raise bad_line(line, expected + MEND)

    separator = table_separator(data)
    rows = bare_rows(data, separator)
    if separator is None:
        rows = [Line(row.number, row.text.strip()) for row in rows]
        rows = closed_up(rows)
    else:
        margin = min(len(row.text) - len(row.text.lstrip()) for row in rows)
        rows = [Line(row.number, row.text[margin:].rstrip()) for row in rows]

    for row in rows:
        from_first_stray = row.text.lstrip(symbols)
        if from_first_stray or not row.text:
            column = len(row.text) - len(from_first_stray) + 1
            found = f"{quote(from_first_stray[:1])} in column {column}"
            raise unexpected(found, expected + MEND, row.number)
    return rows, notes
