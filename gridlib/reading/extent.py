"""Where a map of any symbols begins and ends, and whether the lines round it are safe to skip.

Since any symbol may be a cell, only words can show that a line is not a row.
"""

import re

from gridlib.errors import quote, unexpected
from gridlib.limits import MAX_NOTES
from gridlib.reading.lines import FILLER, MEND, Line, is_blank
from gridlib.reading.notes import DAMAGED, UNDERLINE, skip_notes
from gridlib.reading.rows import HEADING_MARKS, is_wordless_row, resembles_row

EXPECTED = "rows of equal length, with one symbol to a cell"
LEVEL_NUMBER = re.compile(r"; [0-9]+")  # as in files of Sokoban levels
# A Markdown fence, Excel's line that names its separator, or a label such as "Example:".
NEVER_A_ROW = re.compile(rf"```.*|sep=.?|[^\W\d_]{{3,}}:|{LEVEL_NUMBER.pattern}")


def find_map(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The map's lines, with the blank ones in and round it, and the notes above and below."""
    filled = [line for line in lines if not is_blank(line)]
    sure_rows = _sure_rows(filled)
    first = filled.index(sure_rows[0])
    last = filled.index(sure_rows[-1])
    while first > 0 and _continues(filled[first - 1], filled[first]):
        first -= 1
    while last + 1 < len(filled) and _continues(filled[last + 1], filled[last]):
        last += 1

    above = filled[:first]
    below = filled[last + 1 :]
    if above and UNDERLINE.fullmatch(filled[first].text):
        found = f"{quote(filled[first].text)}, which could be a row or a title's underline"
        raise unexpected(found, EXPECTED + MEND, filled[first].number)
    if above:
        lines = [line for line in lines if line.number > above[-1].number]
    if below:
        lines = [line for line in lines if line.number < below[0].number]
    return lines, above + below


def _sure_rows(filled: list[Line]) -> list[Line]:
    """Lines that surely belong to the map. Whatever lies between them does too."""
    lines = [line for line in filled if not NEVER_A_ROW.fullmatch(line.text.strip())]
    if not lines:
        raise unexpected("an empty input", EXPECTED)
    wordless = [line for line in lines if is_wordless_row(line.text.strip())]
    if wordless:
        return wordless
    # In a map of letters every row has a word, but only a title has a space.
    spaceless = [line for line in lines if " " not in line.text.strip()]
    return spaceless or lines


def _continues(line: Line, row: Line) -> bool:
    """Whether a line with a word is one more row: as long as its neighbor, and with no space."""
    text = line.text.strip()
    if " " in text or NEVER_A_ROW.fullmatch(text):
        return False
    return len(text) == len(row.text.strip())


def skip_notes_round(rows: list[Line], notes: list[Line], walls: str) -> tuple[str, ...]:
    width = len(rows[0].text)
    symbols = set("".join(row.text for row in rows))
    # Any title has letters and digits, so only the map's other symbols tell anything.
    signs = "".join(symbol for symbol in symbols if not symbol.isalnum() and symbol not in FILLER)

    def doubt_about(note: str) -> str | None:
        first_symbol = HEADING_MARKS.sub("", note)[:1]
        begins_with_wall = first_symbol in walls and first_symbol in signs
        if begins_with_wall or resembles_row(note, width, signs):
            return DAMAGED
        if all(symbol.isalpha() for symbol in symbols) and _is_like_row_of_letters(note, width):
            return DAMAGED
        return None

    _check_notes_are_few(rows, notes)
    notes = [note for note in notes if not LEVEL_NUMBER.fullmatch(note.text.strip())]
    return skip_notes(notes, doubt_about, EXPECTED)


def _is_like_row_of_letters(note: str, width: int) -> bool:
    """A single word may be a row that was cut short, and two may be a row with a stray space."""
    letters = note.replace(" ", "")
    return letters.isalpha() and (letters == note or len(letters) == width)


def _check_notes_are_few(rows: list[Line], notes: list[Line]) -> None:
    """Below a date, say, the rows of a map of letters would all pass for notes."""
    single_words = [note for note in notes if note.text.strip().isalnum()]
    if len(single_words) > len(rows) or len(notes) > MAX_NOTES * 2:  # above, and below
        found = f"{quote(rows[0].text)}, which could be the map or a title"
        raise unexpected(found, EXPECTED + MEND, rows[0].number)
