"""Text to tidy, numbered lines, with one rule for titles and notes.

The data is the one block of lines that reads as data. Words above or below it are skipped and
shown, unless a line could be damaged data or a setting. Each reader says what those look like.
"""

import html
import re
from collections.abc import Callable

from gridlib.errors import InputError, quote, unexpected
from gridlib.limits import MAX_DIGITS, MAX_LINES, MAX_NOTES
from gridlib.reading.text import decode

Lines = list[tuple[int, str]]  # each with its number
Texts = tuple[str, ...]
LineTest = Callable[[str], object]

DAMAGED = "data that is mistyped or cut short"
MEND = " (mend or delete that line)"
ENTITY = re.compile(r"&(?:amp;)?(gt|lt|nbsp|quot|#[0-9]{2,3}|#x[0-9a-f]{2});", re.I)
INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
ODD_SPACE = re.compile(r"[^\S\n\t ]")
FENCE = re.compile(r"(```+|~~~+) ?[a-zA-Z]*")
FILLER = ',;"\t '  # all that a spreadsheet writes for an empty row
RULE = re.compile(r"[-=_*|: ]{3,}")
WORD = re.compile(r"[^\W\d_]{2}|[\u3040-\ud7ff]|^\W*[A-Z]\d\d?\W*$")  # as in HW3, 第3题 or Q3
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


class Block:
    """`data` runs from the first line that `is_data` accepts to the last. The rest are `notes`."""

    def __init__(self, lines: Lines, is_data: LineTest, expected: str) -> None:
        self.expected = expected
        above, below = range(len(lines))[:MAX_NOTES], range(len(lines))[::-1][:MAX_NOTES]
        first = next((index for index in above if is_data(lines[index][1])), None)
        if first is None:
            lines = [line for line in lines[:MAX_NOTES] if not FENCE.fullmatch(line[1])]
            suspects = [line for line in lines if ERROR_PAGE.match(line[1]) or " " not in line[1]]
            if not lines:
                raise unexpected("an empty input", expected)
            raise self.bad_line((suspects or lines)[0], advice="")
        end = 1 + next((index for index in below if is_data(lines[index][1])), len(lines))
        self.data, self.notes = lines[first:end], lines[:first] + lines[end:]

    def skip_notes(self, doubts: dict[str, LineTest]) -> Texts:
        """The notes' text. `doubts` names each thing that is not safe to skip, with its test."""
        notes = [(number, text.strip()) for number, text in self.notes if text not in ("[", "]")]
        notes = [line for line in notes if not FENCE.fullmatch(line[1])]
        words = [line for line in notes if not RULE.fullmatch(line[1])]
        for number, text in words or notes:  # beside words, a line such as ---- is only a border
            kinds = [kind for kind, could_be in doubts.items() if could_be(text)]
            if kinds or not (WORD.search(text) or RULE.fullmatch(text)):
                found = f"{quote(text)}, which could be {kinds[0] if kinds else DAMAGED}"
                raise unexpected(found, self.expected + MEND, number)
        return tuple(text for _, text in words)

    def bad_line(self, line: tuple[int, str], advice: str = MEND) -> InputError:
        """The error for a line that does not fit, naming what it seems to be instead."""
        number, text = line
        kinds = [kind for kind, shape in LOOKALIKES.items() if re.fullmatch(shape, text[:1000])]
        resemblance = f", which looks like {kinds[0]}" if kinds else ""
        return unexpected(quote(text) + resemblance, self.expected + advice, number)


def finder(pattern: str) -> LineTest:
    return lambda text: re.search(pattern, text[:1000].replace("_", " "), re.I)


def read_digits(digits: str, line_number: int) -> int:
    if len(digits) > MAX_DIGITS:
        raise unexpected(f"{len(digits):,} digits", f"at most the limit, {MAX_DIGITS}", line_number)
    return int(digits)
