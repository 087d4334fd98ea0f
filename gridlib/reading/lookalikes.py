"""Rectangles of symbols that are probably not the map that was meant, and so are refused."""

from itertools import pairwise
from string import ascii_uppercase, digits

from gridlib.errors import quote, unexpected
from gridlib.reading.lines import MEND, Line
from gridlib.reading.notes import has_word


def check_is_only_a_map(rows: list[Line], walls: str, is_table: bool) -> None:
    _check_has_no_labels(rows, is_table)
    _check_is_one_block(rows)
    _check_no_word_is_outside_the_fence(rows, walls)
    _check_fence_is_a_wall(rows, walls)


def _check_has_no_labels(rows: list[Line], is_table: bool) -> None:
    """Numbers or letters along the top or the left would become cells."""
    top = rows[0].text
    left = "".join(row.text[0] for row in rows)
    inside = "".join(row.text[1:] for row in rows[1:])
    is_digit_a_symbol = not inside or any(digit in inside for digit in digits)
    for side, symbols in [("column", top), ("row", left)]:
        is_ruler = symbols.strip().isdigit() and not is_digit_a_symbol
        if (is_table or is_ruler) and _counts_up(symbols):
            found = f"{quote(symbols)}, which could be a label for each {side}"
            raise unexpected(found, "the map alone (delete the labels)", rows[0].number)


def _counts_up(symbols: str) -> bool:
    """Whether these are 0, 1, ..., or 1, 2, 3, ..., or A, B, C, ..."""
    symbols = symbols.strip().upper()
    from_zero = "".join(str(number % 10) for number in range(len(symbols)))
    from_one = "".join(str(number % 10) for number in range(1, len(symbols) + 1))
    if symbols == from_zero:
        return len(symbols) >= 2
    return len(symbols) >= 3 and symbols in (from_one, ascii_uppercase[: len(symbols)])


def check_has_no_size_line(lines: list[Line]) -> None:
    """A first line with the number of the rows below it, and their width."""
    first, *rows = [line for line in lines if line.text.strip()]
    if not rows:
        return
    numbers = sorted(first.text.split())
    widths = [len(rows[0].text), len(rows[0].text.split())]  # its cells may have spaces between
    if any(numbers == sorted([str(width), str(len(rows))]) for width in widths):
        found = f"{quote(first.text)}, which could be the map's size"
        raise unexpected(found, "the map alone" + MEND, first.number)


def _check_is_one_block(rows: list[Line]) -> None:
    """Some puzzles put a list of moves below the map, after a blank line."""
    symbols_above = set(rows[0].text)
    for previous, row in pairwise(rows):
        is_after_blank = row.number > previous.number + 1
        if is_after_blank and symbols_above.isdisjoint(row.text):
            found = f"{quote(row.text)} after a blank line, with none of the map's symbols"
            raise unexpected(found, "the map alone" + MEND, row.number)
        symbols_above.update(row.text)


def _check_no_word_is_outside_the_fence(rows: list[Line], walls: str) -> None:
    """A title that is just as wide as the map would pass for a row."""
    for edge, others in [(rows[0], rows[1:]), (rows[-1], rows[:-1])]:
        is_word = len(edge.text) >= 4 and edge.text.isalnum() and has_word(edge.text)
        is_fenced = all(row.text[0] in walls and row.text[-1] in walls for row in others)
        if is_word and is_fenced and len(others) >= 3:
            found = f"{quote(edge.text)}, which could be a title or a row"
            raise unexpected(found, "the map alone" + MEND, edge.number)


def _check_fence_is_a_wall(rows: list[Line], walls: str) -> None:
    """A map that lacks all of `walls`, but is fenced with another symbol, was meant otherwise."""
    texts = [row.text for row in rows]
    is_too_small = len(texts) < 3 or len(texts[0]) < 3
    if not walls or is_too_small or any(wall in text for text in texts for wall in walls):
        return
    border = texts[0] + texts[-1] + "".join(text[0] + text[-1] for text in texts[1:-1])
    fence = [symbol for symbol in border if _could_be_a_wall(symbol)]
    gates = len(border) - len(fence)
    if gates <= 2:
        symbols = "".join(dict.fromkeys(fence))
        found = f"no {quote(walls)} in a map that is fenced with {quote(symbols)}"
        expected = f'walls="{symbols}", or walls="" if nothing is a wall'
        raise unexpected(found, expected, rows[0].number)


def _could_be_a_wall(symbol: str) -> bool:
    """Digits and letters are heights, regions or marks, but people do draw walls with X."""
    return symbol == "X" or not (symbol.isalnum() or symbol in ". ")
