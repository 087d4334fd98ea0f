"""A map of any symbols: each character of a line, or each field of a table, is a cell."""

from collections import Counter

from gridlib.errors import check_symbols, quote, unexpected
from gridlib.limits import MAX_GRID_CELLS, MAX_NOTES
from gridlib.reading.lines import FILLER, MEND, Line, all_lines, is_blank
from gridlib.reading.lookalikes import check_is_only_a_map
from gridlib.reading.maps import MapFile
from gridlib.reading.notes import DAMAGED, FENCE, UNDERLINE, has_word, skip_notes
from gridlib.reading.rows import (
    DRAWING_LETTERS,
    HEADING_MARKS,
    bare_rows,
    check_rectangle,
    resembles_row,
    table_separator,
    without_gaps,
)
from gridlib.reading.spaces import rows_with_spaces

EXPECTED = "rows of equal length, with one symbol to a cell"


def read_symbols(content: str | bytes, walls: str) -> MapFile:
    check_symbols(walls)
    data, notes = _set_apart(all_lines(content))
    separator = table_separator([line for line in data if not is_blank(line)])
    lines = bare_rows(data, separator)

    rows = _rows_without_spaces(lines, walls, is_table=separator is not None)
    if rows is None and separator is not None:
        rows = _rows_with_empty_fields(lines, notes)
    elif rows is None:
        rows = rows_with_spaces(lines, notes, walls)
    check_rectangle(rows, MAX_GRID_CELLS)

    check_is_only_a_map(rows, walls, is_table=separator is not None)
    skipped = _skip_notes(notes, rows, walls)
    return MapFile(tuple(row.text for row in rows), skipped)


def _set_apart(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The map, with the blank lines in and round it, and the other lines above and below.

    A line with no word is surely a row. One with a word is a row if it stands between such lines,
    or if it continues them: as long as they are, and with no space in it.
    """
    filled = [line for line in lines if not is_blank(line)]
    candidates = [line for line in filled if not line.text.strip().startswith("```")]
    if not candidates:
        raise unexpected("an empty input", EXPECTED)
    wordless = [line for line in candidates if _is_surely_a_row(line.text.strip())]
    spaceless = [line for line in candidates if " " not in line.text.strip()]
    rows = wordless or spaceless or candidates

    first = filled.index(rows[0])
    last = filled.index(rows[-1])
    while first > 0 and _continues(filled[first - 1], filled[first]):
        first -= 1
    while last + 1 < len(filled) and _continues(filled[last + 1], filled[last]):
        last += 1

    above = filled[:first]
    below = filled[last + 1 :]
    if above and UNDERLINE.fullmatch(filled[first].text):
        found = f"{quote(filled[first].text)}, which could be a row or a title's underline"
        raise unexpected(found, EXPECTED + MEND, filled[first].number)
    start = above[-1].number if above else 0
    end = below[0].number - 1 if below else len(lines)
    return lines[start:end], above + below


def _is_surely_a_row(text: str) -> bool:
    if FENCE.fullmatch(text) or UNDERLINE.fullmatch(text):
        return False
    return not has_word(DRAWING_LETTERS.sub(".", text))


def _continues(line: Line, row: Line) -> bool:
    text = line.text.strip()
    if " " in text or text.startswith(("```", "sep=")):
        return False
    return len(text) == len(row.text.strip())


def _rows_without_spaces(lines: list[Line], walls: str, is_table: bool) -> list[Line] | None:
    """The rows, if the spaces in these lines are only margins and gaps. None if they are cells."""
    filled = [line for line in lines if line.text.strip()]
    rows = [Line(line.number, line.text.strip()) for line in filled]
    inside = [line for line in lines if filled[0].number < line.number < filled[-1].number]
    if any(line.text == " " * len(filled[0].text) for line in inside):
        return None  # a whole row of spaces
    if is_table:
        margins = {len(line.text) - len(line.text.lstrip()) for line in filled}
        widths = {len(row.text) for row in rows}
        if len(margins) > 1 or len(widths) > 1:
            return None
    else:
        rows = without_gaps(rows) or rows

    cells = Counter("".join(row.text for row in rows))
    if " " in cells:
        return None
    has_walls = any(wall in cells for wall in walls)
    has_floor = "." in cells or any(cells[symbol] > 1 for symbol in cells if symbol not in walls)
    if has_walls and not has_floor:
        return None  # nothing is left to be the floor but the spaces
    return rows


def _rows_with_empty_fields(lines: list[Line], notes: list[Line]) -> list[Line]:
    """A table spells out its empty cells, so they all count, even along its edges."""
    for note in notes:
        if not FENCE.fullmatch(note.text):
            found = f"{quote(note.text)}, which could be a title or a row with words in it"
            raise unexpected(found, EXPECTED + MEND, note.number)
    return [line for line in lines if line.text]


def _skip_notes(notes: list[Line], rows: list[Line], walls: str) -> tuple[str, ...]:
    width = len(rows[0].text)
    symbols = set("".join(row.text for row in rows))
    signs = "".join(symbol for symbol in symbols if not symbol.isalnum() and symbol not in FILLER)
    wall_signs = set(walls) & set(signs)
    is_all_letters = all(symbol.isalpha() for symbol in symbols)
    one_word_notes = [note for note in notes if note.text.strip().isalnum()]
    # Then the words are likely to be the map, and what was taken for the map a title.
    is_outnumbered = len(one_word_notes) > len(rows) or len(notes) >= 2 * MAX_NOTES

    def could_be(note: str) -> str | None:
        closed_up = note.replace(" ", "")
        fits_letter_map = closed_up == note or len(closed_up) == width
        is_row_of_letters = is_all_letters and fits_letter_map and closed_up.isalpha()
        has_wall = not wall_signs.isdisjoint(HEADING_MARKS.sub("", note))
        is_row_with_spaces = " " in symbols and has_wall
        if is_outnumbered or is_row_of_letters or is_row_with_spaces:
            return DAMAGED
        return DAMAGED if resembles_row(note, width, signs) else None

    return skip_notes(notes, could_be, EXPECTED)
