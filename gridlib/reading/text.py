"""Files to bytes, and bytes to text."""

import json
import logging
import re
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypeVar

from gridlib.errors import FilePath, InputError, naming, quote, unexpected
from gridlib.limits import MAX_FILE_BYTES

Parsed = TypeVar("Parsed")

DOCUMENTS = {
    "{\\rtf": "a rich-text (RTF) document",
    "%PDF": "a PDF document",
    "PK\x03\x04": "a binary Word, Excel or zip file",
}
LINE_END = re.compile("[\r\x85\u2028\u2029](?:(?<=\r)\r?\n)?")  # \r\r\n is one line end too
CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f]")
PLAIN_TEXT = "plain text (save it again as .txt or .csv)"
NOT_A_PATH = re.compile(r".*\n.*|.{500,}|[\d\s,#<>^v]+", re.S)

# Beautiful Soup would report an empty file as one that it could not decode.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


class Loadable:
    """Gives `load` to a class that has `parse`. Neither attribute counts in `==`."""

    parse: Any
    source = ""  # the file's name, if it came from one
    skipped: tuple[str, ...] = ()  # the lines that were passed over as titles and notes

    @classmethod
    def load(cls, path: FilePath, **options: int | str | None) -> Self:
        """Read a file. The options are those of `parse`."""
        puzzle: Self = load_file(path, lambda content: cls.parse(content, **options))
        puzzle.source = Path(path).name
        return puzzle


def load_file(path: FilePath, parse: Callable[[bytes], Parsed]) -> Parsed:
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        if not isinstance(path, str | PathLike) or NOT_A_PATH.fullmatch(str(path)):
            expected = "the path of a file (for the input itself, call parse with its text)"
            raise unexpected(quote(path), expected).without_traceback() from None
        with naming(path):
            reason = getattr(error, "strerror", None) or error
            raise InputError(f"cannot read this file ({reason})") from None
    with naming(path):
        return parse(content)


def decode(content: str | bytes) -> str:
    """The text of a file in any usual encoding, with every line end made a newline."""
    if not isinstance(content, str | bytes | bytearray):
        expected = 'text (for a file, call load with its path; for rows, pass "\\n".join(rows))'
        raise unexpected(quote(content), expected)
    if len(content) > MAX_FILE_BYTES:
        raise unexpected("too large a file", f"no more than the limit, {MAX_FILE_BYTES >> 20} MiB")
    if not isinstance(content, str):
        from bs4 import UnicodeDammit  # slow to import, so `import gridlib` does not wait for it

        encodings = [json.detect_encoding(content), "windows-1252"]
        content = UnicodeDammit(bytes(content), user_encodings=encodings).unicode_markup or ""
    text = LINE_END.sub("\n", content).removesuffix("\x1a")  # Windows' copy can add this mark
    for signature, kind in DOCUMENTS.items():
        if text[:100].lstrip("\ufeff \n").startswith(signature):
            raise unexpected(kind, PLAIN_TEXT, 1)
    if control := CONTROL_CHARACTER.search(text):
        raise unexpected("binary data", PLAIN_TEXT, text.count("\n", 0, control.start()) + 1)
    return text
