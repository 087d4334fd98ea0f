"""One row of a table to its fields, whichever separator it uses."""

import csv

from gridlib.limits import MAX_ROW_LENGTH

SEPARATORS = ",;\t"
QUOTES = ['""', "''", "``", "“”", "‘’"]


def split(text: str, separator: str) -> list[str]:
    """The fields between the separators, each without its quotes and the spaces round it."""
    if len(text) > MAX_ROW_LENGTH:
        return [text]  # the csv module would raise an error of its own
    reader = csv.reader([text], delimiter=separator, skipinitialspace=True)
    return [unwrap(field.strip(), QUOTES) for field in next(reader)]


def unwrap(text: str, pairs: list[str]) -> str:
    """The text without one pair of quotes or brackets, if it has such a pair round it."""
    if len(text) >= 2 and text[0] + text[-1] in pairs:
        return text[1:-1]
    return text


def separator_in(text: str, separators: str = SEPARATORS) -> str:
    """The first of `separators` that the text holds, or else a space."""
    for separator in separators:
        if separator in text:
            return separator
    return " "
