"""Lines to an office's favorite number, and the goal if they set one."""

import re

from gridlib.errors import quote, unexpected
from gridlib.reading.lines import ERROR_PAGE, Block, Texts, finder, read_digits, tidy_lines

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
LONG_NUMBER = r"\b(?!20\d\d\b)\d{4,}\b"  # other than a year
CELL = r"-?\d{1,3}[ ,;]+-?\d{1,3}\b(?![ ,;:/.-]*\d)"  # two numbers; three are a date
DOUBTS = {
    "the favorite number": finder(rf"(^|[:=]|\b(is|was))\W*{LONG_NUMBER}|{LONG_NUMBER}\W*$"),
    "a setting": finder(
        r"\b(goal|target|destination|start|limit|steps|favou?rite|(?<!\d )[xy])\b\W*(is |of )?"
        r"\d+(?![\d/-])|\d steps|\b(goal|target|destination)\W+\w?\W*\d\d?\b"
    ),
    "a cell": finder(
        rf"((?<!\d)[:=(\[]|\b(to|at|from|reach|cell)) *{CELL}"
        r"|^(?!.*\b(1,2\b|part|day|week|dec)).*(?<![\d,:/-])\d\d?,\d\d?[^\w:]*$"
    ),
}


def read_favorite(content: str | bytes) -> tuple[int, tuple[int, int] | None, Texts]:
    """The number, the goal, and the notes round them."""
    lines = tidy_lines(content)
    block = Block(lines, lambda text: FAVORITE.fullmatch(text) or GOAL.fullmatch(text), EXPECTED)
    favorite, goal = None, None
    for number, text in block.data:
        if goal is None and (pair := GOAL.fullmatch(text)):
            goal = read_digits(pair[1], number), read_digits(pair[2], number)
        elif not (digits := FAVORITE.fullmatch(text)):
            raise block.bad_line((number, text))
        elif favorite is not None:
            raise unexpected(f"a second number, {quote(digits[1])}", "one; delete a line", number)
        else:
            favorite = read_digits(digits[1], number)
    if favorite is None:
        raise unexpected("a goal and no favorite number", EXPECTED)
    status = {"part of an error page": ERROR_PAGE.match} if 400 <= favorite < 600 else {}
    return favorite, goal, block.skip_notes({**DOUBTS, **status})
