"""The reader's own inputs, kept in `data/mine`. Paths are relative to the notebook, like INPUT."""

import os
import re
from itertools import count
from pathlib import Path

from bfskit.saving import write_whole


def own_files() -> list[Path]:
    paths = _folder().glob("[!.]*")
    return sorted(path for path in paths if os.path.isfile(path) and path.name != "README.md")


def keep(kind: str, name: str, content: bytes) -> Path:
    """Save `content`, once, and over no file. `kind` tells the puzzles' input.txt apart."""
    stem, suffix = (re.sub(r"[^\w.-]+", "_", part)[:40] for part in os.path.splitext(name))
    stem = stem if stem.startswith(kind) else f"{kind}_{stem}"
    for number in count(1):
        path = _folder() / f"{stem}{f'_{number}' * (number > 1)}{suffix}"
        if not os.path.lexists(path):
            write_whole(path, content)
        if path.is_file() and path.read_bytes() == content:
            break
    return path


def _folder() -> Path:
    """The kit's data is beside the notebooks' folder, and an assignment's is inside it."""
    is_beside = Path("../data").is_dir() and not Path("data").is_dir()
    return Path("../data/mine" if is_beside else "data/mine")
