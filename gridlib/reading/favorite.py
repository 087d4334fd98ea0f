"""Lines to an office's favorite number, and the goal if they set one."""

import re
from collections.abc import Iterator

from gridlib.errors import quote, unexpected
from gridlib.reading.lines import ERROR_PAGE, Line, bad_line, read_digits, skip_titles, split_titles

EXPECTED = "one whole number, 0 or more, with no separators, and perhaps a line such as goal: 7,4"
FAVORITE = re.compile(
    r"\"*(?:(?:[a-z' ]{0,40} )?(?:input|favou?rite|number)(?: is| was|\"? ?[:=,;])?\s*)?"
    r"""[`"'*“‘(\[]*+([0-9]++)(?:\.0)?[`"'*”’)\].,;\s]*+""",
    re.I,
)
GOAL = re.compile(
    r"[\"*# ]*(?:the |my )?(?:goal|target|destination|exit|end|finish)(?: cell)?(?: is)?(?: at)?"
    r"[\s:=,;\"*(\[{]*+(?:x ?[:=] ?)?([0-9]++)[\s,;\"]++(?:y ?[:=] ?)?([0-9]++)[\s)\]}\"*.,;]*+",
    re.I,
)
# A title may hold a day or a date. Any other number might be the input, a cell or a setting.
NO_TITLE = re.compile(
    r"(?<!\d)(?!20[1-9]\d\b)\d{3}|(?<![\d:/-])\d\d?[\s,;]+\d\d?(?![\d:/-])|= *\d|\d steps"
    r"|\b(goal|target|destination|start|limit|steps?|size|favou?rite|[xy]|row)\b\W*(is |of )?\d",
    re.I,
)
CALENDAR = re.compile(
    r"\b(parts?|days?|weeks?|dec(ember)?)\.? \d\d?\b|\bstep \d\b(?![,;] ?\d)", re.I
)


def read_favorite(lines: Iterator[Line]) -> tuple[int, tuple[int, int] | None, tuple[str, ...]]:
    """The number, the goal, and the titles above them."""
    titles, lines = split_titles(
        lines, lambda text: FAVORITE.fullmatch(text) or GOAL.fullmatch(text), EXPECTED
    )
    favorite, goal = None, None
    for number, text in lines:
        if goal is None and (pair := GOAL.fullmatch(text)):
            goal = read_digits(pair[1], number), read_digits(pair[2], number)
        elif not (digits := FAVORITE.fullmatch(text)):
            raise bad_line((number, text), EXPECTED)
        elif favorite is not None:
            raise unexpected(f"a second number, {quote(digits[1])}", "only one", number)
        else:
            favorite = read_digits(digits[1], number)
    if favorite is None:
        raise unexpected("a goal and no favorite number", EXPECTED)
    for title in titles:
        is_status_code = 400 <= favorite < 600 and ERROR_PAGE.match(title[1])
        if is_status_code or NO_TITLE.search(CALENDAR.sub("", title[1][:1000].replace("_", " "))):
            raise bad_line(title, EXPECTED)
    return favorite, goal, skip_titles(titles, EXPECTED)
