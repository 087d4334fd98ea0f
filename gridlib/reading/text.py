"""Files to bytes, and bytes to text."""

import logging
import re
from collections.abc import Callable
from os import PathLike
from os.path import isfile
from pathlib import Path
from typing import TypeVar

from gridlib.errors import FilePath, InputError, naming, quote, unexpected
from gridlib.limits import MAX_FILE_BYTES

Parsed = TypeVar("Parsed")

# How the documents begin that people mistake for text files.
DOCUMENTS = {
    "{\\rtf": "a rich-text (RTF) document",
    "%PDF": "a PDF document",
    "PK\x03\x04": "a binary Word, Excel or zip file",
}
LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")
CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f]")
END_OF_FILE_MARK = "\x1a"  # Windows' copy command can add one
PLAIN_TEXT = "plain text (save it again as .txt or .csv, in UTF-8)"
# Several lines, a very long one, or one made of a puzzle's own characters.
INPUT_ITSELF = re.compile(r".*\n.*|.{500,}|[\d\s,#<>^v]+", re.DOTALL)

# Beautiful Soup would report an empty file as one that it could not decode.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def load_file(path: FilePath, parse: Callable[[bytes], Parsed]) -> Parsed:
    """Hand a file's bytes to `parse`. Any InputError then names the file."""
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except InputError:
        raise  # from a stand-in for a path, which says what is wrong itself
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise _unreadable(path, error).without_traceback() from None
    with naming(path):
        return parse(content)


def _unreadable(path: FilePath, cause: Exception) -> InputError:
    if not isinstance(path, str | PathLike) or INPUT_ITSELF.fullmatch(str(path)):
        expected = "the path of a file (for the input itself, call parse with its text)"
        return unexpected(quote(path), expected)

    reason = cause.strerror if isinstance(cause, OSError) else str(cause)
    message = f"cannot read this file ({reason})"
    # A lesson runs in notebooks/, but JupyterLab's "Copy Path" starts from the folder above.
    from_above = Path("..", path)
    if isinstance(cause, FileNotFoundError) and isfile(from_above):
        message += f'. A path starts from the folder you are in, so try "{from_above.as_posix()}"'
    error = InputError(message)
    error.file = str(path)
    return error


def decode(content: str | bytes) -> str:
    """The text of a file, with every line end made a newline."""
    if not isinstance(content, str | bytes | bytearray):
        expected = 'text (for a file, call load with its path; for rows, pass "\\n".join(rows))'
        raise unexpected(quote(content), expected)
    if len(content) > MAX_FILE_BYTES:
        most = MAX_FILE_BYTES // 2**20
        raise unexpected("too large a file", f"no more than the limit, {most} MiB")

    if isinstance(content, str):
        text = content
    else:
        from bs4 import UnicodeDammit  # slow to import, so `import gridlib` does not wait for it

        decoded = UnicodeDammit(bytes(content), user_encodings=["utf-8", "windows-1252"])
        text = decoded.unicode_markup or ""

    text = LINE_END.sub("\n", text).removesuffix(END_OF_FILE_MARK)
    _check_is_plain_text(text)
    return text


def _check_is_plain_text(text: str) -> None:
    beginning = text[:100].lstrip("\ufeff \n")
    for signature, kind in DOCUMENTS.items():
        if beginning.startswith(signature):
            raise unexpected(kind, PLAIN_TEXT, line=1)
    control = CONTROL_CHARACTER.search(text)
    if control:
        lines_above = text.count("\n", 0, control.start())
        raise unexpected("binary data", PLAIN_TEXT, line=lines_above + 1)
