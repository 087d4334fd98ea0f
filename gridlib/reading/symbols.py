"""A map of any symbols: each character of a line, or each field of a table, is a cell."""

from collections import Counter

from gridlib.errors import check_symbols, quote, unexpected
from gridlib.limits import MAX_GRID_CELLS
from gridlib.reading.extent import EXPECTED, find_map, skip_notes_round
from gridlib.reading.lines import MEND, Line, all_lines, is_blank
from gridlib.reading.lookalikes import check_has_no_size_line, check_is_only_a_map
from gridlib.reading.maps import MapFile
from gridlib.reading.notes import FENCE
from gridlib.reading.rows import bare_rows, check_rectangle, closed_up, table_separator
from gridlib.reading.spaces import rows_with_spaces


def read_symbols(content: str | bytes, walls: str) -> MapFile:
    check_symbols(walls)
    lines, notes = find_map(all_lines(content))
    check_has_no_size_line(lines)
    separator = table_separator([line for line in lines if not is_blank(line)])
    is_table = separator is not None
    lines = bare_rows(lines, separator)  # from here on, a table's empty field is a space

    rows = _trimmed(lines, is_table)
    if _are_spaces_cells(lines, rows, walls, is_table):
        rows = _whole_table(lines, notes) if is_table else rows_with_spaces(lines, notes, walls)
    check_rectangle(rows, MAX_GRID_CELLS)
    check_is_only_a_map(rows, walls, is_table)
    skipped = skip_notes_round(rows, notes, walls)
    return MapFile(tuple(row.text for row in rows), skipped)


def _trimmed(lines: list[Line], is_table: bool) -> list[Line]:
    """What the rows are if spaces only surround them, or stand between every two symbols."""
    rows = [Line(line.number, line.text.strip()) for line in lines if line.text.strip()]
    return rows if is_table else closed_up(rows)


def _are_spaces_cells(lines: list[Line], trimmed: list[Line], walls: str, is_table: bool) -> bool:
    cells = Counter("".join(row.text for row in trimmed))
    if " " in cells:
        return True

    drawing = [line for line in lines if trimmed[0].number <= line.number <= trimmed[-1].number]
    row_of_spaces = " " * len(drawing[0].text)
    if any(line.text == row_of_spaces for line in drawing):
        return True

    if is_table:
        # Empty fields are a margin only if they fill whole columns.
        spans = {(len(line.text.lstrip()), len(line.text.strip())) for line in drawing if line.text}
        if len(spans) > 1:
            return True

    # A symbol that occurs once marks a place, such as the start. A floor occurs more often.
    has_floor = "." in cells or any(cells[symbol] > 1 for symbol in cells if symbol not in walls)
    has_walls = any(wall in cells for wall in walls)
    return has_walls and not has_floor


def _whole_table(lines: list[Line], notes: list[Line]) -> list[Line]:
    """A table spells out its empty cells, so they all count, even along its edges."""
    for note in notes:
        if not FENCE.fullmatch(note.text):
            found = f"{quote(note.text)}, which could be a title or a row with words in it"
            raise unexpected(found, EXPECTED + MEND, note.number)
    return [line for line in lines if line.text]
