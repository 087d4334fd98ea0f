"""Tell the titles and notes in a file from its data.

The data runs from the first line that fits the format to the last. A line above or below it is
skipped if it has a word, unless the format could take it to mean something. Then it is refused.
"""

import re
from collections.abc import Callable, Sequence

from gridlib.errors import quote, unexpected
from gridlib.limits import MAX_NOTES
from gridlib.reading.lines import FILLER, LONGEST_PHRASE, MEND, Line, bad_line

DAMAGED = "data that is mistyped or cut short"

# Lines that only wrap the data: Markdown's fences, a list's brackets, and Excel's "sep=;".
FENCE = re.compile(r"(```+|~~~+) ?[a-zA-Z]*|\[|\]|sep=.?")
UNDERLINE = re.compile(r"[-=_*|: ]{3,}")
WORD = re.compile(
    r"""
    ([^\W\d_]) (?!\1) [^\W\d_]    # two different letters
    | [\u3040-\ud7ff]             # one sign of Chinese, Japanese or Korean
    | ^\W* [A-Z]\d\d? \W*$        # a label such as Q3
    """,
    re.VERBOSE,
)


def has_word(text: str) -> bool:
    return WORD.search(text) is not None


def set_apart(
    lines: list[Line], fits: Callable[[str], bool], expected: str
) -> tuple[list[Line], list[Line]]:
    """The data, and the lines above and below it."""
    first = _first_that_fits(lines, fits)
    if first is None:
        content = [line for line in lines[:MAX_NOTES] if not FENCE.fullmatch(line.text)]
        if not content:
            raise unexpected("an empty input", expected)
        # A line with no word says more about the file than its title does.
        wordless = [line for line in content if not has_word(line.text)]
        raise bad_line((wordless or content)[0], expected)

    lines_below = _first_that_fits(lines[::-1], fits) or 0
    end = len(lines) - lines_below
    return lines[first:end], lines[:first] + lines[end:]


def _first_that_fits(lines: list[Line], fits: Callable[[str], bool]) -> int | None:
    for index, line in enumerate(lines[:MAX_NOTES]):
        if fits(line.text):
            return index
    return None


def skip_notes(
    notes: list[Line], doubt_about: Callable[[str], str | None], expected: str
) -> tuple[str, ...]:
    """The text of each note. `doubt_about` says what else a line might be, if anything."""
    notes = [Line(note.number, note.text.strip()) for note in notes]
    notes = [note for note in notes if not FENCE.fullmatch(note.text)]
    if any(has_word(note.text) for note in notes):
        notes = [note for note in notes if not UNDERLINE.fullmatch(note.text)]

    for note in notes:
        text = note.text[:LONGEST_PHRASE].strip(FILLER)
        meaning = doubt_about(text)
        if meaning is None and not has_word(text):
            meaning = DAMAGED
        if meaning is not None:
            found = f"{quote(note.text)}, which could be {meaning}"
            raise unexpected(found, expected + MEND, note.number)
    return tuple(note.text for note in notes)


def sets_any(names: Sequence[str], text: str) -> bool:
    """Whether one of `names` stands just before a number, as in "size: 7" or "size is 7"."""
    any_name = "|".join(names)
    setting = rf"\b({any_name})\b\W*(is )?\d"
    return re.search(setting, text.replace("_", " "), re.IGNORECASE) is not None
