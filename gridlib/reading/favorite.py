"""Read an office's favorite number, and the goal if the file sets one."""

import re

from gridlib.errors import quote, unexpected
from gridlib.reading.lines import WORD, bad_line, read_digits, split_titles, texts

EXPECTED = "one whole number, 0 or more, with no separators"
FAVORITE = re.compile(
    r"(?:(?:[a-z' ]{0,40} )?(?:input|favou?rite|number)(?: is| was| ?[:=,;])?\s*)?"
    r"""[`"'*“‘(\[]*+([0-9]++)(?:\.0)?[`"'*”’)\].,;\s]*+""",
    re.I,
)
GOAL = re.compile(r"goal\s*+[:=]?\s*+\(?([0-9]+)\s*+[,;]\s*+([0-9]+)\)?", re.I)
# A title may hold a day or a date. Any other number might be the input itself.
DAY_OR_DATE = re.compile(r"\b(20[1-9][0-9]|[0-9]{1,2})\b")


def read_favorite(content: str | bytes) -> tuple[int, tuple[int, int] | None, tuple[str, ...]]:
    titles, lines = split_titles(
        content, lambda text: bool(_favorite(text) or GOAL.fullmatch(text)), EXPECTED
    )
    for title in titles:
        if not WORD.search(title[1]) or re.search("[0-9]", DAY_OR_DATE.sub("", title[1])):
            raise bad_line(title, EXPECTED)
    favorite, goal = None, None
    for number, text in lines:
        if goal is None and (pair := GOAL.fullmatch(text)):
            goal = read_digits(pair[1], number), read_digits(pair[2], number)
        elif not (digits := _favorite(text)):
            raise bad_line((number, text), "only the number and perhaps a line such as goal: 7,4")
        elif favorite is not None:
            raise unexpected(f"a second number, {quote(digits)}", "only one", number)
        else:
            favorite = read_digits(digits, number)
    if favorite is None:
        raise unexpected("a goal and no favorite number", EXPECTED)
    return favorite, goal, texts(titles)


def _favorite(text: str) -> str | None:
    match = FAVORITE.fullmatch(text.strip('"'))
    return match[1] if match else None
