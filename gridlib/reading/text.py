"""Files to text."""

import codecs
import re
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TypeVar

from gridlib.errors import FilePath, InputError, naming, quote, unexpected
from gridlib.limits import MAX_FILE_BYTES

Parsed = TypeVar("Parsed")

# UTF-32 comes first because its mark begins with UTF-16's.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
DOCUMENT_SIGNATURES = {
    "{\\rtf": "a rich-text (RTF) document",
    "%PDF": "a PDF document",
    "PK\x03\x04": "a binary Word, Excel or zip file",
}
CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f]")
PLAIN_TEXT = "plain text (save it again as .txt or .csv)"


class FromText:
    """Where a puzzle came from. Neither attribute counts in `==`."""

    source: str = ""  # the file's name, if it was loaded from one
    skipped: tuple[str, ...] = ()  # the lines that were passed over as titles


Puzzle = TypeVar("Puzzle", bound=FromText)


def load_puzzle(path: FilePath, parse: Callable[[bytes], Puzzle]) -> Puzzle:
    puzzle = load_file(path, parse)
    puzzle.source = Path(path).name
    return puzzle


def load_file(path: FilePath, parse: Callable[[bytes], Parsed]) -> Parsed:
    if not isinstance(path, str | PathLike) or "\n" in str(path).strip():
        error = unexpected(
            quote(str(path)),
            "a file's path in quotes (for the input itself, call parse with it as text)",
        )
        error.show_without_traceback()
        raise error
    with naming(path):
        try:
            with Path(path).expanduser().open("rb") as file:
                content = file.read(MAX_FILE_BYTES + 1)
        except (OSError, ValueError, RuntimeError) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(f"cannot read this file ({reason})") from None
        return parse(content)


def decode(content: str | bytes) -> str:
    """The text of a file in any usual encoding, with every line end made a newline."""
    if len(content) > MAX_FILE_BYTES:
        raise unexpected("too large a file", f"no more than the limit, {MAX_FILE_BYTES >> 20} MiB")
    text = content if isinstance(content, str) else _decode_bytes(content)
    text = text.removesuffix("\x1a")  # the end-of-file mark that Windows' copy can add
    for signature, kind in DOCUMENT_SIGNATURES.items():
        if text[:100].lstrip("\ufeff \r\n").startswith(signature):
            raise unexpected(kind, PLAIN_TEXT, 1)
    for line_end in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    if control := CONTROL_CHARACTER.search(text):
        raise unexpected("binary data", PLAIN_TEXT, text.count("\n", 0, control.start()) + 1)
    return text


def _decode_bytes(content: bytes) -> str:
    encodings = [name for mark, name in BYTE_ORDER_MARKS.items() if content.startswith(mark)]
    if not encodings and content[:4].count(0) * 2 == len(content[:4]) > 0:
        encodings = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    for encoding in encodings[:1] or ["utf-8", "cp1252"]:
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise unexpected("binary data, or text that is cut short inside a character", PLAIN_TEXT)
