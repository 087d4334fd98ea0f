"""Lines to rectangular maps: plain grids, walled valleys, and maps of any symbols."""

import re
from collections import Counter
from collections.abc import Container

from gridlib.errors import quote, unexpected
from gridlib.limits import MAX_GRID_CELLS, MAX_VALLEY_CELLS
from gridlib.reading.lines import FILLER, RULE, Line, Lines, Texts, bad_line, raw_lines, tidy_lines
from gridlib.reading.notes import MEND, skip_notes, split_notes

# Not a map's own characters, so a spreadsheet's quotes and padding are safe to drop.
WRAPPING = FILLER + "'`"
GAP = re.compile(r""".(["']?[,;\t] ?["']?| +)""")  # between the cells, if each has a column
HEADING = re.compile(r"#{1,6} +\w")
PROSE = re.compile(r"[^\W\d]{3}.* | .*[^\W\d]{3}|^```")
DAMAGED_ROW = "a row that is mistyped or cut short"


def read_grid(content: str | bytes) -> tuple[Texts, Texts]:
    """The rows, and the notes round them."""
    rows, skipped = _read_rows(content, ".#", MAX_GRID_CELLS)
    return tuple(row for _, row in rows), skipped


def read_symbols(content: str | bytes) -> tuple[Texts, Texts]:
    """Any character may be a cell, even a space, so a row is known only by its width."""
    raw = [line for line in enumerate(raw_lines(content), start=1) if line[1]]
    lines = max(raw, tidy_lines(content), key=lambda lines: _usual_width(lines)[1])
    width, expected = _usual_width(lines)[0], "rows of equal length, with one symbol to a cell"
    lines = [line for line in lines if line[1].strip(FILLER) or len(line[1]) == width]
    rows, notes = split_notes(
        lines, lambda text: len(text) == width and not PROSE.search(text.strip()[:1000]), expected
    )
    _check_rectangle(rows, MAX_GRID_CELLS)
    left = min(width - len(row.lstrip(FILLER)) for _, row in rows)
    right = max(len(row.rstrip(FILLER)) for _, row in rows)
    table = [row[left:right] for _, row in rows]
    columns = [_cells(row, table[0]) for row in table]
    if all(len(cell) == 1 for row in columns for cell in row):
        table = ["".join(row) for row in columns]
    is_numbers = all(re.fullmatch(r"\d+([,;\t ]+\d+)+", row.strip()) for row in table)
    if is_numbers or (notes and RULE.fullmatch(table[0])):
        raise bad_line(rows[0], f"{expected} ({MEND})")
    symbols = set().union(*table)

    def could_be_a_row(text: str) -> bool:
        is_like_the_rows = _share(text, symbols) >= 1 / 2 or "".join(table).isalpha()
        return is_like_the_rows and (" " not in text or " " in symbols)

    notes = [(number, text.strip()) for number, text in notes]
    return tuple(table), skip_notes(notes, {DAMAGED_ROW: could_be_a_row}, expected)


def read_valley(content: str | bytes) -> tuple[Texts, Texts]:
    rows, skipped = _read_rows(content, ".#<>^v", MAX_VALLEY_CELLS)
    _check_gate(rows[0], "top", "entrance")
    if len(rows) < 3:
        found = "the end of the map (is it cut short?)"
        raise unexpected(found, "a top wall, an interior and a bottom wall", rows[-1][0])
    for number, row in rows[1:-1]:
        if row[0] != "#" or row[-1] != "#" or "#" in row[1:-1]:
            raise unexpected(quote(row), "a # at each end of the row and none between", number)
    _check_gate(rows[-1], "bottom", "exit")
    return tuple(row for _, row in rows), skipped


def _check_gate(line: Line, side: str, gate: str) -> None:
    number, row = line
    expected = f"the {side} wall: all # but for one gap, the {gate}"
    gaps = row.count(".")
    if row.strip("#.") or (gaps > 1 and "#" not in row[1:-1]):
        found = f"{quote(row)}, so the {side} wall is missing (is the map cut short?)"
        raise unexpected(found, expected, number)
    if gaps != 1:
        raise unexpected(f"{gaps} gaps" if gaps else f"no {gate}", expected, number)
    if "." in (row[0], row[-1]):
        raise unexpected("a gap in the corner", expected, number)


def _read_rows(content: str | bytes, symbols: str, max_cells: int) -> tuple[Lines, Texts]:
    advice = ' (for other symbols, pass walls="#")' if symbols == ".#" else ""
    expected, allowed = f"a map row made of {' '.join(symbols)}{advice}", set(symbols)
    lines, notes = split_notes(
        tidy_lines(content), lambda text: allowed.issuperset(_cells(text, text) or " "), expected
    )
    rows: Lines = []
    for number, text in lines:
        cells = _cells(text, lines[0][1])
        if not allowed.issuperset(cells):
            column = next(index for index, cell in enumerate(cells) if cell not in allowed)
            place = f"{quote(cells[column])} in column {column + 1}"
            raise bad_line((number, text), f"{expected}, without the {place}")
        rows.append((number, "".join(cells)))
    _check_rectangle(rows, max_cells)

    def could_be_a_row(text: str) -> bool:
        row = "".join(_cells(text, lines[0][1]))
        # People often draw with S and E, or X and O, or two other symbols of their own.
        is_redrawn = _share(row, ".#SEXO") > 1 / 2 or len(set(row)) < 3 <= len(row)
        is_mostly_map = _share(row, ".#<>^") >= 1 / 3 and not HEADING.match(row)
        return (
            is_mostly_map
            or _share(row, "SEXO") == 1
            or (is_redrawn and len(row) == len(rows[0][1]))
        )

    return rows, skip_notes(notes, {DAMAGED_ROW: could_be_a_row}, expected)


def _cells(text: str, first_row: str) -> str | list[str]:
    """A line's cells, which are parted as those of the first row are."""
    gap = GAP.match(first_row.strip(WRAPPING))
    return text.strip(WRAPPING).split(gap[1]) if gap else text.strip(WRAPPING)


def _check_rectangle(rows: Lines, max_cells: int) -> None:
    for count, (number, row) in enumerate(rows, start=1):
        if len(row) != len(rows[0][1]):
            width = f"{len(rows[0][1])} as on line {rows[0][0]} (is a row mistyped or cut short?)"
            raise unexpected(f"a row of {len(row)} cells", width, number)
        if count * len(row) > max_cells:
            raise unexpected("too large a map", f"at most the limit, {max_cells:,} cells", number)


def _usual_width(lines: Lines) -> tuple[int, int]:
    """The commonest length of a line that is not prose, and how many lines have it."""
    widths = Counter(len(text) for _, text in lines if not PROSE.search(text.strip()[:1000]))
    return max(widths.items(), key=lambda item: item[1], default=(0, 0))


def _share(text: str, symbols: Container[str]) -> float:
    return sum(character in symbols for character in text) / max(len(text), 1)
