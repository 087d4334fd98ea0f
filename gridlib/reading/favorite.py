"""An office: one line gives the favorite number, and another may give the goal."""

import re
from typing import NamedTuple

from gridlib.errors import quote, unexpected
from gridlib.reading.lines import MEND, bad_line, filled_lines, read_digits
from gridlib.reading.notes import set_apart, sets_any, skip_notes

EXPECTED = "one whole number, 0 or more, with no separators, and perhaps a line such as goal: 7,4"
SETTINGS = ["start", "limit", "steps", "favou?rite", "x", "y"]

FAVORITE = re.compile(
    r"""
    "*
    (                                       # perhaps a label, as in "Your puzzle input is"
        ([a-z'_\ ]{0,40}[_\ ])? (input|favou?rite|number) (\ is|\ was|"?\ ?[:=,;])? \s*
    )?
    [`"'*“‘(\[,;\t]*+                       # opening quotes or brackets
    (?P<digits>[0-9]++) (\.0)?
    [`"'*”’)\].,;\s]*+                      # closing ones, or a full stop
    """,
    re.IGNORECASE | re.VERBOSE,
)
GOAL = re.compile(
    r"""
    ["*\#\ ]* (the\ |my\ )?
    (goal|target|destination|exit|end|finish) (\ cell)? (\ is)? (\ at)?
    [\s:=,;"*(\[{]*+
    (x\ ?[:=]\ ?)? (?P<x>[0-9]++)
    [\s,;"]++
    (y\ ?[:=]\ ?)? (?P<y>[0-9]++)
    [\s)\]}"*.,;]*+
    """,
    re.IGNORECASE | re.VERBOSE,
)
LONG_NUMBER = r"\b(?!20\d\d\b)\d{4,}\b"  # other than a year
BEGINS_OR_ENDS_WITH_LONG_NUMBER = re.compile(rf"^\W*{LONG_NUMBER}|{LONG_NUMBER}\W*$")
ENDS_WITH_CELL = re.compile(r"\b(?!1,2\b)\d{1,3},\d{1,3}\W*$")  # but 1,2 names the two parts
DAMAGED_GOAL = re.compile(r"\b(goal|target|destination).*\d", re.IGNORECASE)
STEP_LIMIT = re.compile(r"\d steps", re.IGNORECASE)


class OfficeFile(NamedTuple):
    favorite: int
    goal: tuple[int, int] | None
    skipped: tuple[str, ...]


def read_favorite(content: str | bytes) -> OfficeFile:
    data, notes = set_apart(filled_lines(content), _is_number_or_goal, EXPECTED)
    favorite = None
    goal = None
    for line in data:
        as_goal = GOAL.fullmatch(line.text)
        as_favorite = FAVORITE.fullmatch(line.text)
        if as_goal and goal is None:
            goal = (read_digits(as_goal["x"], line), read_digits(as_goal["y"], line))
        elif as_favorite and favorite is None:
            favorite = read_digits(as_favorite["digits"], line)
        elif as_favorite:
            found = f"a second number, {quote(as_favorite['digits'])}"
            raise unexpected(found, "one; delete a line", line.number)
        else:
            raise bad_line(line, EXPECTED + MEND)
    if favorite is None:
        raise unexpected("a goal and no favorite number", EXPECTED)
    return OfficeFile(favorite, goal, skip_notes(notes, _doubt_about, EXPECTED))


def _is_number_or_goal(text: str) -> bool:
    return bool(FAVORITE.fullmatch(text) or GOAL.fullmatch(text))


def _doubt_about(note: str) -> str | None:
    if BEGINS_OR_ENDS_WITH_LONG_NUMBER.search(note):
        return "the favorite number"
    if sets_any(SETTINGS, note) or STEP_LIMIT.search(note):
        return "a setting"
    if DAMAGED_GOAL.search(note) or ENDS_WITH_CELL.search(note):
        return "the goal"
    return None
