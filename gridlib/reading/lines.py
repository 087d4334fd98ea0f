"""Text to numbered lines, as they look on a screen, and the error for a line that does not fit."""

import html
import re
from typing import NamedTuple

from gridlib.errors import InputError, quote, unexpected
from gridlib.limits import MAX_DIGITS, MAX_LINES
from gridlib.reading.text import decode

FILLER = ',;"\t '  # all that a spreadsheet writes for an empty row
MEND = " (mend or delete that line)"
LONGEST_PHRASE = 1000  # patterns look at no more of a line, so that a huge one takes no time

ENTITY = re.compile(r"&(?:amp;)?(gt|lt|nbsp|quot|#[0-9]{2,3}|#x[0-9a-f]{2});", re.IGNORECASE)
INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f]")
QUOTE_MARK = re.compile(r"^>( |$)")  # as an e-mail puts before each line
ODD_SPACE = re.compile(r"[^\S\n\t ]")
WEB_PAGE = re.compile(r"<!doctype|</?(html|head|body|pre)\b", re.IGNORECASE)
SAVED_TEXT_FILE = re.compile(
    r"""
    (?:\A|<body[^<>]*>) \s* <pre[^<>]*>    # a browser opens the page's body with a <pre>,
    (?P<text>(?:(?!</pre>).)*+) </pre>     # puts the whole file in it,
    (?:\s|<[^<>]*>)*+ \Z                   # and adds no other text
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)

# These only make a message more helpful. They never decide what is read.
LOOKALIKES = {
    "a log-in or error page (log in and save the input again)": (
        r"(?i).*\b(log ?in|sign ?in|error|not found|forbidden|denied)\b.*"
    ),
    "a valley map": r"#(#*\.#+|[.<>^v]+#)",
    "a map": r"[.#]{3,}",
    "a list of falling bytes": r"[0-9]+,[0-9]+",
    "an office's favorite number": r"(Your puzzle input is )?[0-9]{3,}\.?",
    "a file's name (to read a file, call load)": r".*\w\.[a-zA-Z]{2,4}|\S*[/\\][\w-]{2,}|input",
}


class Line(NamedTuple):
    number: int  # from 1, as an editor counts
    text: str


def all_lines(content: str | bytes) -> list[Line]:
    """Every line, blank or not, with its spaces as they stand."""
    text = decode(content)
    if text.count("\n") > MAX_LINES:
        raise unexpected("too many lines", f"no more than the limit, {MAX_LINES:,}")
    if WEB_PAGE.search(text[:LONGEST_PHRASE]):
        text = _text_in_page(text)
    text = ENTITY.sub(lambda entity: html.unescape(f"&{entity[1].lower()};"), text)
    text = INVISIBLE.sub("", text)
    text = ODD_SPACE.sub(" ", text)
    text = text.replace("…", "...")  # a word processor makes this of three dots
    texts = text.removesuffix("\n").split("\n")
    if "> " in text and all(QUOTE_MARK.match(line) for line in texts if line):
        texts = [QUOTE_MARK.sub("", line) for line in texts]
    return [Line(number, text) for number, text in enumerate(texts, start=1)]


def filled_lines(content: str | bytes) -> list[Line]:
    """The lines that hold something, without the spaces round them."""
    lines = all_lines(content)
    return [Line(line.number, line.text.strip(" ")) for line in lines if not is_blank(line)]


def is_blank(line: Line) -> bool:
    return not line.text.strip(FILLER)


def _text_in_page(page: str) -> str:
    """The text file that a browser saved as this page. Its lines keep their numbers."""
    saved = SAVED_TEXT_FILE.search(page)
    if not saved:
        expected = "the input alone (open it, logged in, and save it as text)"
        raise unexpected("a web page", expected, line=1)
    lines_above = page.count("\n", 0, saved.start("text"))
    return "\n" * lines_above + saved["text"]


def bad_line(line: Line, expected: str) -> InputError:
    """The error for a line that does not fit, naming what it seems to be instead."""
    text = line.text.strip()
    for kind, shape in LOOKALIKES.items():
        if re.fullmatch(shape, text[:LONGEST_PHRASE]):
            return unexpected(f"{quote(text)}, which looks like {kind}", expected, line.number)
    return unexpected(quote(text), expected, line.number)


def read_digits(digits: str, line: Line) -> int:
    if len(digits) > MAX_DIGITS:
        raise unexpected(f"{len(digits):,} digits", f"at most the limit, {MAX_DIGITS}", line.number)
    return int(digits)
