"""Read a JSON file that grading keeps from one run to the next."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gridlib.errors import naming, unexpected


@contextmanager
def read_stored(path: Path, expected_format: int) -> Iterator[dict[str, Any]]:
    """Gives the file's content. A part that is missing inside the block counts as damage too."""
    with naming(path):
        try:
            stored = json.loads(path.read_bytes())
            is_readable = stored["format"] == expected_format
            if is_readable:
                yield stored
        except (ValueError, LookupError, TypeError, AttributeError):
            raise unexpected("a damaged record", "the file as gridlib wrote it") from None
        if not is_readable:
            expected = f"format {expected_format} (is your gridlib older?)"
            raise unexpected(f"format {stored['format']}", expected)
