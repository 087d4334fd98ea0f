"""The lines of a map to its rows: take off quotes and separators, and leave a symbol to a cell."""

import re
from statistics import mode

from gridlib.errors import quote, unexpected
from gridlib.reading.fields import QUOTES, SEPARATORS, separator_in, split, unwrap
from gridlib.reading.lines import FILLER, MEND, Line
from gridlib.reading.notes import FENCE, UNDERLINE, has_word

DRAWING_LETTERS = re.compile(r"\b[SEXOxo]+\b")  # people draw with these, so they make no word
ONE_SYMBOL = "one symbol in each cell"
HEADING_MARKS = re.compile(r"^#{1,6} (?=[^\s#.])")
LIST_SOURCE = re.compile(
    r"""
    \s* (array\()? [\[({]+ \ ? (["'].*["'] | \d+[,\ ].*[\])}] | True | False)   # a list or array
    | \s* ["'] .+ \\n .+ ["'] \s*$                                           # a string with \n
    """,
    re.VERBOSE,
)
NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+(e[-+][0-9]+)?)?")
TABLE_RULE = re.compile(r":?-+:?")


def table_separator(lines: list[Line]) -> str | None:
    """The separator, if these lines are a table. Otherwise any comma is a symbol like the rest."""
    for separator in SEPARATORS:
        texts = [line.text for line in lines if line.text.strip()]
        if separator == "\t" and not any(separator in text.strip() for text in texts):
            continue  # tabs that only indent
        counts = {text.count(separator) for text in texts}
        if counts == {0}:
            continue
        # A spreadsheet writes as many on every line. A person may not, but parts single symbols.
        if len(counts) == 1 or any(_parts_symbols(text, separator) for text in texts):
            return separator
    return None


def _parts_symbols(text: str, separator: str) -> bool:
    fields = split(text, separator)
    return len(fields) >= 3 and all(len(field) <= 1 for field in fields)


def bare_rows(lines: list[Line], separator: str | None) -> list[Line]:
    """The same lines with one character to a cell. A table's empty cell becomes a space."""
    _check_is_no_source_code(lines)
    _check_has_no_long_numbers(lines)
    texts = [line.text.strip(SEPARATORS + " ") for line in lines if line.text.strip(FILLER)]
    if all(_is_quoted_whole(text) for text in texts):
        return [_unquoted(line) for line in lines]
    if separator is None:
        if all(text[0] in "\"'" for text in texts):
            raise unexpected(
                quote(texts[-1]), "a row in quotes, and nothing more", lines[-1].number
            )
        return lines
    if not any(separator in text for text in texts) and max(map(len, texts)) > 1:
        # Each row is whole, in one column of a spreadsheet.
        return [Line(line.number, line.text.strip(separator)) for line in lines]
    return [_table_row(line, separator) for line in lines]


def _is_quoted_whole(text: str) -> bool:
    return unwrap(text, QUOTES) != text and text.count(text[0]) <= 2


def _unquoted(line: Line) -> Line:
    return Line(line.number, unwrap(line.text.strip(SEPARATORS + " "), QUOTES))


def _table_row(line: Line, separator: str) -> Line:
    if not line.text.strip(" "):
        return Line(line.number, "")  # a row of empty cells would have separators
    fields = split(line.text, separator)
    for column, field in enumerate(fields, start=1):
        if len(field) > 1:
            raise unexpected(f"{quote(field)} in column {column}", ONE_SYMBOL + MEND, line.number)
    return Line(line.number, "".join(field or " " for field in fields))


def _check_is_no_source_code(lines: list[Line]) -> None:
    """Brackets and bars that only hold a map would be taken for its cells."""
    for line in lines:
        if LIST_SOURCE.match(line.text):
            expected = 'the rows alone, one to a line (for a list, pass "\\n".join(rows))'
            raise unexpected(f"{quote(line.text)}, which is source code", expected, line.number)
    if all(_is_markdown_row(line.text) for line in lines if line.text.strip()):
        found = f"{quote(lines[0].text)}, part of a Markdown table"
        raise unexpected(found, "the rows alone, without the bars", lines[0].number)


def _check_has_no_long_numbers(lines: list[Line]) -> None:
    """In a table of numbers with spaces between them, each digit would become a cell."""
    table = {line.number: line.text.split() for line in lines if line.text.strip()}
    widths = {len(fields) for fields in table.values()}
    are_numbers = all(NUMBER.fullmatch(field) for fields in table.values() for field in fields)
    if not are_numbers or len(widths) > 1 or widths == {1}:
        return
    for number, fields in table.items():
        longest = max(fields, key=len)
        if len(longest) > 1:
            raise unexpected(f"the number {quote(longest)}", ONE_SYMBOL + MEND, number)


def _is_markdown_row(text: str) -> bool:
    if "|" not in text.strip("| "):
        return False
    return all(len(field) <= 1 or TABLE_RULE.fullmatch(field) for field in split(text, "|"))


def closed_up(rows: list[Line]) -> list[Line]:
    """The rows without their spaces if as many stand between every two symbols, else unchanged."""
    first_two = re.match(r"\S( +)\S", rows[0].text)
    if not first_two:
        return rows
    spacing = first_two[1]
    closed = [Line(row.number, row.text.replace(" ", "")) for row in rows]
    if all(spacing.join(new.text) == old.text for new, old in zip(closed, rows)):
        return closed
    return rows


def check_rectangle(rows: list[Line], max_cells: int) -> None:
    width = mode(len(row.text) for row in rows)
    for row in rows:
        if len(row.text) != width:
            expected = f"{width} as in the others, not {quote(row.text)}{MEND}"
            raise unexpected(f"a row of {len(row.text)} cells", expected, row.number)
    check_size(width, len(rows), max_cells, rows[-1])


def check_size(width: int, height: int, max_cells: int, row: Line) -> None:
    if width * height > max_cells:
        raise unexpected("too large a map", f"at most the limit, {max_cells:,} cells", row.number)


def is_wordless_row(text: str) -> bool:
    if FENCE.fullmatch(text) or UNDERLINE.fullmatch(text):
        return False
    return not has_word(DRAWING_LETTERS.sub("", text))  # the SE in "..SE." is no word


def resembles_row(note: str, width: int, symbols: str) -> bool:
    """Whether a line with words in it may still hold a row of a map that is made of `symbols`."""
    fields = split(note, separator_in(note))
    if separator_in(note) != " " and sum(len(field) == 1 for field in fields) >= 2:
        return True  # a table's row, with words in or beside it
    pieces = re.split(r"""[\s,;"'`]+""", HEADING_MARKS.sub("", note))
    for piece in pieces:
        if len(piece) == width and any(symbol in piece for symbol in symbols):
            return True
    return sum(character in symbols for character in pieces[0]) >= 2
