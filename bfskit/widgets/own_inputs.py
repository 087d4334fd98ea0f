"""`data/mine`, where the reader's own inputs are kept."""

import os
import re
from collections.abc import Callable
from functools import lru_cache
from itertools import count
from pathlib import Path

from bfskit.saving import write_whole

LONGEST_NAME = 40  # characters
LARGEST_TRIED = 2**20  # bytes; trying a larger file would hold the notebook up


def keep(kind: str, name: str, content: bytes) -> Path:
    """Save `content`, once, and over no file. `kind` tells the puzzles' input.txt apart."""
    stem, suffix = os.path.splitext(name)
    stem = _safe(stem)
    if not stem.startswith(kind):
        stem = f"{kind}_{stem}"
    for number in count(1):
        numbered = stem if number == 1 else f"{stem}_{number}"
        path = _folder() / f"{numbered}{_safe(suffix)}"
        if not os.path.lexists(path):
            write_whole(path, content)
        if path.is_file() and path.read_bytes() == content:
            break
    return path


def files_for(parse: Callable[[bytes], object]) -> list[Path]:
    """The files that are inputs for one puzzle, whatever they are called."""
    paths = []
    for path in sorted(_folder().glob("[!.]*")):
        if os.path.isfile(path) and path.name != "README.md":
            status = path.stat()
            if status.st_size > LARGEST_TRIED or _reads(parse, path.resolve(), status.st_mtime_ns):
                paths.append(path)
    return paths


@lru_cache(maxsize=1000)
def _reads(parse: Callable[[bytes], object], path: Path, _version: int) -> bool:
    try:
        parse(path.read_bytes())
    except Exception:  # noqa: BLE001 - the reader's own parser may fail in any way on another file
        return False
    return True


def _safe(part: str) -> str:
    return re.sub(r"[^\w.-]+", "_", part)[:LONGEST_NAME]


def _folder() -> Path:
    """The kit's data is beside the notebooks' folder, and an assignment's is inside it."""
    is_beside = Path("../data").is_dir() and not Path("data").is_dir()
    return Path("../data/mine" if is_beside else "data/mine")
