"""Text to tidy, numbered lines, with the titles set apart from the data."""

import html
import re
from collections.abc import Callable, Iterator
from itertools import chain, takewhile

from gridlib.errors import InputError, quote, unexpected
from gridlib.limits import MAX_DIGITS, MAX_LINES

Line = tuple[int, str]

ENTITY = re.compile(r"&(?:amp;)?(gt|lt|nbsp|quot|#[0-9]{2,3}|#x[0-9a-f]{2});", re.I)
INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
ODD_SPACE = re.compile(r"[^\S\n\t ]")
FENCE = re.compile(r"(```+|~~~+) ?[a-zA-Z]*")
FILLER = ',;"\t '  # all that a spreadsheet writes for an empty row
RULE = re.compile(r"[-=_*|: ]{3,}")
WORD = re.compile(r"([^\W\d_])(?!\1\1)[^\W\d_]{2}")
WEB_PAGE = re.compile(r"<!doctype|</?(html|head|body|pre)\b", re.I)
# A browser saves a text file as a page whose whole body is one <pre>.
SAVED_TEXT = re.compile(
    r"(?:\A|<body[^<>]*>)\s*<pre[^<>]*>((?:(?!</pre>).)*+)</pre>(?:\s|<[^<>]*>)*+\Z", re.I | re.S
)
ERROR_PAGE = re.compile(
    r".*\b(log ?in|sign ?in|error|not found|forbidden|denied|bad (request|gateway)"
    r"|unauthori[sz]ed|unavailable|too many requests|repeatedly request)\b.*",
    re.I,
)
LOOKALIKES = {
    "a log-in or error page (log in and save the input again)": "(?i)" + ERROR_PAGE.pattern,
    "a valley map": r"#(#*\.#+|[.<>^v]+#)",
    "a map": r"[.#]{3,}",
    "a list of falling bytes": r"[0-9]+,[0-9]+",
    "an office's favorite number": r"(Your puzzle input is )?[0-9]{3,}\.?",
    "a file's name (to read a file, call load)": r".*\w\.[a-zA-Z]{2,4}|\S*[/\\][\w-]{2,}|input",
}


def tidy_lines(text: str) -> Iterator[Line]:
    """Each line that holds something, with its number, and without what an editor put round it."""
    if text.count("\n") > MAX_LINES:
        raise unexpected("too many lines", f"no more than the limit, {MAX_LINES:,}")
    text = ODD_SPACE.sub(" ", INVISIBLE.sub("", _unescape(_without_page(text))))
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if line.strip(FILLER):
            yield number, line


def _without_page(text: str) -> str:
    if not WEB_PAGE.search(text[:1000]):
        return text
    if saved := SAVED_TEXT.search(text):
        return "\n" * text.count("\n", 0, saved.start(1)) + saved[1]
    raise unexpected("a web page", "the input alone (open it, logged in, and save it as text)", 1)


def _unescape(text: str) -> str:
    return ENTITY.sub(lambda entity: html.unescape(f"&{entity[1].lower()};"), text)


def split_titles(
    lines: Iterator[Line], is_data: Callable[[str], object], expected: str
) -> tuple[list[Line], Iterator[Line]]:
    """The lines above the data, and the lines from the first that `is_data` accepts."""
    titles: list[Line] = []
    for line in lines:
        if is_data(line[1]):
            return titles, chain([line], _until_fence(lines))
        if not FENCE.fullmatch(line[1]):
            titles.append(line)
        if len(titles) > 50:
            break
    if not titles:
        raise unexpected("an empty input", expected)
    suspects = (line for line in titles if ERROR_PAGE.match(line[1]) or _is_wordless(line[1]))
    raise bad_line(next(suspects, titles[0]), expected)


def _until_fence(lines: Iterator[Line]) -> Iterator[Line]:
    yield from takewhile(lambda line: not FENCE.fullmatch(line[1]), lines)
    for number, text in lines:
        raise unexpected(f"{quote(text)} after the closing fence", "nothing more", number)


def skip_titles(titles: list[Line], expected: str) -> tuple[str, ...]:
    """The titles' text. A line with no word in it is no title, and may be broken data."""
    for line in titles:
        if _is_wordless(line[1]):
            raise bad_line(line, expected)
    return tuple(text for _, text in titles if WORD.search(text))


def _is_wordless(text: str) -> bool:
    return not (WORD.search(text) or RULE.fullmatch(text) or text == "[")


def bad_line(line: Line, expected: str) -> InputError:
    """The error for a line that does not fit, naming what it seems to be instead."""
    number, text = line
    kinds = [kind for kind, shape in LOOKALIKES.items() if re.fullmatch(shape, text[:1000])]
    resemblance = f", which looks like {kinds[0]}" if kinds else ""
    return unexpected(quote(text) + resemblance, expected, number)


def read_digits(digits: str, line_number: int) -> int:
    if len(digits) > MAX_DIGITS:
        found = f"a number of {len(digits):,} digits"
        raise unexpected(found, f"no more than the limit, {MAX_DIGITS}", line_number)
    return int(digits)
