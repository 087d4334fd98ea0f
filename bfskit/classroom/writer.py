"""Write files into a folder where someone works: refresh the unedited, and keep all others."""

import hashlib
import json
from collections import Counter
from pathlib import Path

from bfskit.saving import write_whole

RECORDS = ".gridlib"
# The first release left no stamps, so its files are known by these.
UNSTAMPED: dict[str, str] = json.loads(Path(__file__).with_name("unstamped.json").read_bytes())
# Jupyter sets these in a cell's metadata when a notebook is only read or run.
VIEWING = {"collapsed", "editable", "execution", "jp-MarkdownHeadingCollapsed", "jupyter"}
VIEWING |= {"scrolled", "trusted"}
MOST_LISTED = 20


def fingerprint(name: Path, content: bytes) -> str:
    """Equal for two files that hold the same work. A notebook's outputs are not work."""
    if name.suffix == ".ipynb":
        try:
            work = [
                [cell["cell_type"], "".join(cell["source"]), cell.get("attachments") or {}]
                + [item for item in sorted(cell["metadata"].items()) if item[0] not in VIEWING]
                for cell in json.loads(content)["cells"]
                if cell["source"]  # running the last cell adds an empty one
            ]
            content = json.dumps(work, sort_keys=True).encode()
        except (ValueError, LookupError, TypeError, AttributeError):
            pass  # a damaged notebook is compared byte for byte
    return hashlib.sha256(content).hexdigest()[:32]


class Writer:
    """Writes below one folder. As text, it says what it wrote and what it kept.

    A file's stamp lists the versions that were given, so any other content is someone's work.
    With `offers`, a new version of such a file is put beside it.
    """

    def __init__(self, folder: Path, *, stamps: bool = True, offers: bool = True) -> None:
        self.folder, self._stamps, self._offers = folder, stamps, offers
        self._counts: Counter[str] = Counter()
        self.notes: list[str] = []

    def write(self, name: str | Path, content: str | bytes) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        name = Path(name)
        path, stamp = self.folder / name, self.folder / RECORDS / f"{name}.stamp"
        stamped = stamp.read_text("ascii", "replace").split() if stamp.exists() else []
        given = [*stamped, UNSTAMPED.get(name.as_posix())]
        present = path.read_bytes() if path.exists() else None
        new = fingerprint(name, data)
        if present is None:
            write_whole(path, data)
            self._counts["wrote"] += 1
        elif (old := fingerprint(name, present)) == new:
            self._counts["kept"] += 1
        elif old in given:
            write_whole(path, data)
            self._counts["refreshed"] += 1
        else:
            self._counts["kept"] += 1
            self.notes.append(f"Kept your own version of {name}")
            may_be_cut = data.startswith(present)
            if self._offers and (new not in given or may_be_cut):
                beside = name.with_stem(f"{name.stem}.new")
                self.notes[-1] += f"; the new one is beside it, as {beside.name}"
                self.write(beside, data)
        if self._stamps and new not in stamped:
            write_whole(stamp, "\n".join([*stamped, new]).encode())

    def __str__(self) -> str:
        counts = self._counts
        lines = [
            f"In {self.folder}: wrote {counts['wrote']} files, refreshed {counts['refreshed']} "
            f"and kept {counts['kept']} that were there.",
            *self.notes[:MOST_LISTED],
        ]
        if len(self.notes) > MOST_LISTED:
            lines.append(f"...and {len(self.notes) - MOST_LISTED} more.")
        return "\n".join(lines)
