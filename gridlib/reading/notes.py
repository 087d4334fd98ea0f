"""The one rule for titles and notes.

The data is the one block of lines that reads as data. Words above or below it are skipped and
shown, unless a line could be damaged data or a setting. Each reader says what those look like.
"""

import re
from collections.abc import Callable, Mapping

from gridlib.errors import quote, unexpected
from gridlib.limits import MAX_NOTES
from gridlib.reading.lines import ERROR_PAGE, FENCE, RULE, Lines, Texts, bad_line

LineTest = Callable[[str], object]

LETTER = re.compile(r"[^\W\d_]")
MEND = "mend or delete that line"


def finder(pattern: str) -> LineTest:
    return lambda text: re.search(pattern, text[:1000].replace("_", " "), re.I)


def split_notes(lines: Lines, is_data: LineTest, expected: str) -> tuple[Lines, Lines]:
    """The block from the first line of data to the last, and the lines outside it."""
    indices = range(len(lines))
    first = next((i for i in indices[: MAX_NOTES + 1] if is_data(lines[i][1])), None)
    if first is None:
        lines = [line for line in lines[:MAX_NOTES] if not FENCE.fullmatch(line[1])]
        if not lines:
            raise unexpected("an empty input", expected)
        suspects = (line for line in lines if ERROR_PAGE.match(line[1]) or " " not in line[1])
        raise bad_line(next(suspects, lines[0]), expected)
    last = next((i for i in indices[::-1][: MAX_NOTES + 1] if is_data(lines[i][1])), indices[-1])
    return lines[first : last + 1], lines[:first] + lines[last + 1 :]


def skip_notes(notes: Lines, doubts: Mapping[str, LineTest], expected: str) -> Texts:
    """The notes' text. `doubts` has a test for each thing that a line must not be mistaken for."""
    notes = [line for line in notes if not (FENCE.fullmatch(line[1]) or line[1] in ("[", "]"))]
    words = [line for line in notes if not RULE.fullmatch(line[1])]
    for number, text in words or notes:  # beside words, a line such as ---- only underlines them
        kinds = [kind for kind, could_be in doubts.items() if could_be(text)]
        if kinds or not (LETTER.search(text) or RULE.fullmatch(text)):
            kind = kinds[0] if kinds else "data that is mistyped or cut short"
            found = f"{quote(text)}, which could be {kind}"
            raise unexpected(found, f"{expected} ({MEND})", number)
    return tuple(text for _, text in words)
