"""Files to text, and the error that every reader raises."""

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TypeVar

from gridlib.limits import MAX_DIGITS, MAX_FILE_BYTES

Parsed = TypeVar("Parsed")
FilePath = str | PathLike[str]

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


class InputError(ValueError):
    """An input cannot be used. The message says where, what was found and what was expected."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.file: str | None = None

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.args[0]}" if place else str(self.args[0])


def unexpected(found: str, expected: str, line: int | None = None) -> InputError:
    return InputError(f"found {found}; expected {expected}", line)


def quote(text: str) -> str:
    return repr(text if len(text) <= 50 else text[:47] + "...")


@contextmanager
def naming(file: FilePath) -> Iterator[None]:
    """Add the file's name to any InputError raised inside."""
    try:
        yield
    except InputError as error:
        error.file = str(file)
        raise


def load_file(path: FilePath, parse: Callable[[bytes], Parsed]) -> Parsed:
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


def whole_number(value: int, name: str, least: int = 0, most: int | None = None) -> int:
    """`value` as a plain int, once it is known to be whole and in range."""
    expected = f"a whole number from {least:,} " + ("up" if most is None else f"to {most:,}")
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise unexpected(f"{quote(str(value))} as the {name}", expected)
    if abs(value) >= 10**MAX_DIGITS:
        raise unexpected(f"too long a {name}", f"no more than the limit, {MAX_DIGITS} digits")
    if value < least or (most is not None and value > most):
        raise unexpected(f"{value} as the {name}", expected)
    return int(value)
