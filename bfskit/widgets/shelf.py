"""The reader's own inputs, which are kept as files in `data/mine`."""

import os
import re
from itertools import count
from pathlib import Path

from bfskit.saving import write_whole


class Shelf:
    """Its paths are relative to the notebook, as an INPUT is."""

    def __init__(self) -> None:
        # The kit's data is beside the notebooks' folder, and an assignment's is inside it.
        is_beside = Path("../data").is_dir() and not Path("data").is_dir()
        self._folder = Path("../data/mine" if is_beside else "data/mine")

    def files(self) -> list[Path]:
        paths = self._folder.glob("[!.]*")
        return sorted(path for path in paths if os.path.isfile(path) and path.name != "README.md")

    def keep(self, kind: str, name: str, content: bytes) -> Path:
        """Save `content` without replacing a file. Every puzzle's input is called input.txt, so
        the name begins with the puzzle's `kind`."""
        stem, suffix = (re.sub(r"[^\w.-]+", "_", part)[:40] for part in os.path.splitext(name))
        stem = stem if stem.startswith(kind) else f"{kind}_{stem}"
        paths = (self._folder / f"{stem}{f'_{n}' * (n > 1)}{suffix}" for n in count(1))
        path = next(path for path in paths if not os.path.lexists(path) or _holds(path, content))
        if not path.exists():
            write_whole(path, content)
        return path


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content
