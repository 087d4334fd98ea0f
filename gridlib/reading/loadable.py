"""The `load` method that the four puzzle classes share."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from gridlib.errors import FilePath
from gridlib.reading.text import load_file


class Loadable:
    """Gives `load` to a class that has `parse`. Neither attribute counts in `==`."""

    parse: Callable[..., Self]
    source = ""  # the file's name, if it came from one
    skipped: tuple[str, ...] = ()  # the lines that were passed over as titles and notes

    @classmethod
    def load(cls, path: FilePath, **options: int | str | None) -> Self:
        """Read a file. The options are those of `parse`."""
        puzzle = load_file(path, lambda content: cls.parse(content, **options))
        puzzle.source = Path(path).name
        return puzzle
