"""Text to tidy, numbered lines, with the titles set apart from the data."""

import html
import re
from collections.abc import Callable, Iterator
from itertools import chain

from gridlib.errors import InputError, quote, unexpected
from gridlib.limits import MAX_DIGITS, MAX_LINES
from gridlib.reading.text import decode

Line = tuple[int, str]

ENTITY = re.compile(r"&(?:amp;)?(gt|lt|nbsp|quot|#[0-9]{2,3}|#x[0-9a-f]{2});", re.I)
INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
ODD_SPACE = re.compile(r"[^\S\n\t ]")
FENCE = re.compile(r"(```+|~~~+) ?[a-zA-Z]*")
FILLER = ',;"\t '  # all that a spreadsheet writes for an empty row
RULE = re.compile(r"[-=_*|: ]{3,}")
WORD = re.compile(r"[^\W\d_]{3}")
WEB_PAGE = re.compile(
    r"<!doctype|</?(html|head|body|pre)\b|\b(log ?in|sign ?in|error|not found|forbidden|denied"
    r"|bad (request|gateway)|unauthori[sz]ed|unavailable|too many requests|repeatedly request)\b",
    re.I,
)
LOOKALIKES = {
    "a valley map": r"#(#*\.#+|[.<>^v]+#)",
    "a map": r"[.#]{3,}",
    "a list of falling bytes": r"[0-9]+,[0-9]+",
    "an office's favorite number": r"(Your puzzle input is )?[0-9]{3,}\.?",
}


def split_titles(
    content: str | bytes, is_data: Callable[[str], bool], expected: str
) -> tuple[list[Line], Iterator[Line]]:
    """The lines above the data, and the lines from the first that `is_data` accepts."""
    lines = _tidy_lines(content)
    titles: list[Line] = []
    for number, text in lines:
        if is_data(text):
            return titles, chain([(number, text)], _until_fence(lines))
        if WEB_PAGE.search(text[:1000]):
            found = f"{quote(text)}, which looks like a log-in or error page"
            raise unexpected(found, f"{expected} (log in and save the input again)", number)
        if not (FENCE.fullmatch(text) or RULE.fullmatch(text)):
            titles.append((number, text))
        if len(titles) > 50:
            break
    if not titles:
        raise unexpected("an empty input", expected)
    raise bad_line(next((line for line in titles if not WORD.search(line[1])), titles[0]), expected)


def texts(lines: list[Line]) -> tuple[str, ...]:
    return tuple(text for _, text in lines)


def bad_line(line: Line, expected: str) -> InputError:
    """The error for a line that does not fit, naming what it seems to be instead."""
    number, text = line
    kinds = [kind for kind, shape in LOOKALIKES.items() if re.fullmatch(shape, text[:5000])]
    resemblance = f", which looks like {kinds[0]}" if kinds else ""
    return unexpected(quote(text) + resemblance, expected, number)


def read_digits(digits: str, line_number: int) -> int:
    if len(digits) > MAX_DIGITS:
        found = f"a number of {len(digits):,} digits"
        raise unexpected(found, f"no more than the limit, {MAX_DIGITS}", line_number)
    return int(digits)


def _tidy_lines(content: str | bytes) -> Iterator[Line]:
    text = decode(content)
    if text.count("\n") > MAX_LINES:
        raise unexpected("too many lines", f"no more than the limit, {MAX_LINES:,}")
    text = ENTITY.sub(lambda entity: html.unescape(f"&{entity[1].lower()};"), text)
    if not text.isascii():
        text = ODD_SPACE.sub(" ", INVISIBLE.sub("", text))
    for number, line in enumerate(text.split("\n"), start=1):
        line = line.strip()
        if line.strip(FILLER):
            yield number, line


def _until_fence(lines: Iterator[Line]) -> Iterator[Line]:
    for line in lines:
        if line[1][0] in "`~" and FENCE.fullmatch(line[1]):
            break
        yield line
    for number, text in lines:
        raise unexpected(f"{quote(text)} after the closing fence", "nothing more", number)
