"""Text to tidy, numbered lines, and the error for a line that does not fit."""

import html
import re

from gridlib.errors import InputError, quote, unexpected
from gridlib.limits import MAX_DIGITS, MAX_LINES
from gridlib.reading.text import decode

Line = tuple[int, str]
Lines = list[Line]
Texts = tuple[str, ...]

ENTITY = re.compile(r"&(?:amp;)?(gt|lt|nbsp|quot|#[0-9]{2,3}|#x[0-9a-f]{2});", re.I)
INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
ODD_SPACE = re.compile(r"[^\S\n\t ]")
FENCE = re.compile(r"(```+|~~~+) ?[a-zA-Z]*")
FILLER = ',;"\t '  # all that a spreadsheet writes for an empty row
RULE = re.compile(r"[-=_*|: ]{3,}")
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


def raw_lines(content: str | bytes) -> list[str]:
    """Every line as it shows on a screen."""
    text = decode(content)
    if text.count("\n") > MAX_LINES:
        raise unexpected("too many lines", f"no more than the limit, {MAX_LINES:,}")
    text = ENTITY.sub(lambda entity: html.unescape(f"&{entity[1].lower()};"), _without_page(text))
    return ODD_SPACE.sub(" ", INVISIBLE.sub("", text)).split("\n")


def tidy_lines(content: str | bytes) -> Lines:
    """Each line that holds something, with its number, and without the spaces round it."""
    numbered = enumerate(map(str.strip, raw_lines(content)), start=1)
    return [line for line in numbered if line[1].strip(FILLER)]


def _without_page(text: str) -> str:
    if not WEB_PAGE.search(text[:1000]):
        return text
    if saved := SAVED_TEXT.search(text):
        return "\n" * text.count("\n", 0, saved.start(1)) + saved[1]
    raise unexpected("a web page", "the input alone (open it, logged in, and save it as text)", 1)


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
