"""Write files into a folder where someone works: refresh the unedited, and keep all others."""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path

from bfskit.saving import write_whole

RECORDS = ".gridlib"
# The first release left no stamps, so its files are known by these.
UNSTAMPED: dict[str, str] = json.loads(Path(__file__).with_name("unstamped.json").read_bytes())
# Jupyter sets these in a cell's metadata when a notebook is only read or run.
VIEWING = {
    "collapsed",
    "editable",
    "execution",
    "jp-MarkdownHeadingCollapsed",
    "jupyter",
    "scrolled",
    "trusted",
}


def fingerprint(name: Path, content: bytes) -> str:
    """Equal for two files that hold the same work. Stamps store it, so it must never change."""
    if name.suffix == ".ipynb":
        content = _work_in_notebook(content)
    return hashlib.sha256(content).hexdigest()[:32]


def _work_in_notebook(content: bytes) -> bytes:
    """A notebook without its outputs, and without what Jupyter adds by itself."""
    work = []
    try:
        for cell in json.loads(content)["cells"]:
            if not cell["source"]:  # running the last cell adds an empty one
                continue
            metadata = [item for item in sorted(cell["metadata"].items()) if item[0] not in VIEWING]
            attachments = cell.get("attachments") or {}
            work.append([cell["cell_type"], "".join(cell["source"]), attachments, *metadata])
    except (ValueError, LookupError, TypeError, AttributeError):
        return content  # a damaged notebook is compared byte for byte
    return json.dumps(work, sort_keys=True).encode()


class Writer:
    """Writes below one folder. As text, it says what it wrote and what it kept.

    A file's stamp lists the versions that were given, so any other content is someone's work.
    With `offers`, a new version of such a file is put beside it.
    """

    def __init__(self, folder: Path, *, stamps: bool = True, offers: bool = True) -> None:
        self.folder = folder
        self.notes: list[str] = []
        self._stamps = stamps
        self._offers = offers
        self._written = 0
        self._refreshed = 0
        self._kept = 0

    def write(self, name: str | Path, content: str | bytes) -> None:
        name = Path(name)
        path = self.folder / name
        if isinstance(content, str):
            content = content.encode(errors="replace")
        version = fingerprint(name, content)

        if not path.exists():
            write_whole(path, content)
            self._written += 1
        elif fingerprint(name, path.read_bytes()) == version:
            self._kept += 1
        elif self._is_unedited(name):
            write_whole(path, content)
            self._refreshed += 1
        else:
            self._keep_edited(name, content)

        stamped = self._stamped(name)
        if self._stamps and version not in stamped:
            write_whole(self._stamp(name), "\n".join([*stamped, version]).encode())

    def remove_others(self, folder: Path, wanted: Collection[Path]) -> None:
        """Delete the unedited files that were once written in `folder`, and are not `wanted`."""
        for path in sorted((self.folder / folder).rglob("*")):
            name = path.relative_to(self.folder)
            if not path.is_file() or name.relative_to(folder) in wanted:
                continue
            if self._is_unedited(name):
                path.unlink()
                self.notes.append(f"Removed {name}, which no longer belongs there.")
            elif self._stamped(name):
                self.notes.append(
                    f"Kept your own version of {name}, which no longer belongs there."
                )

    def _keep_edited(self, name: Path, content: bytes) -> None:
        self._kept += 1
        is_new_version = fingerprint(name, content) not in self._given(name)
        may_be_cut = content.startswith((self.folder / name).read_bytes())
        if self._offers and (is_new_version or may_be_cut):
            beside = name.with_stem(f"{name.stem}.new")
            note = f"Kept your own version of {name}; the new one is beside it, as {beside.name}"
            self.notes.append(note)
            self.write(beside, content)
        else:
            self.notes.append(f"Kept your own version of {name}")

    def _is_unedited(self, name: Path) -> bool:
        return fingerprint(name, (self.folder / name).read_bytes()) in self._given(name)

    def _given(self, name: Path) -> list[str]:
        versions = self._stamped(name)
        if name.as_posix() in UNSTAMPED:
            versions.append(UNSTAMPED[name.as_posix()])
        return versions

    def _stamped(self, name: Path) -> list[str]:
        if not self._stamp(name).exists():
            return []
        return self._stamp(name).read_text("ascii", "replace").split()

    def _stamp(self, name: Path) -> Path:
        return self.folder / RECORDS / f"{name}.stamp"

    def __str__(self) -> str:
        counts = (
            f"In {self.folder}: wrote {self._written} files, refreshed {self._refreshed} "
            f"and kept {self._kept} that were there."
        )
        return "\n".join([counts, *self.notes])
