"""Find the files that ship with the kit, and write files without ever replacing one."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# A wheel carries the notebooks and data inside the package. A checkout has them beside it.
KIT = PACKAGE / "kit" if (PACKAGE / "kit").is_dir() else PACKAGE.parent
MOST_LISTED = 20


def lessons() -> list[Path]:
    return sorted(KIT.glob("notebooks/0[0-5]_*.ipynb"))


def data_files() -> list[Path]:
    patterns = ["data/*.txt", "data/README.md", "data/mine/README.md"]
    return sorted(path for pattern in patterns for path in KIT.glob(pattern))


class Writer:
    """Writes new files below one folder. As text, it says what it wrote and what it kept."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._written = self._same = 0
        self._different: list[Path] = []

    def write(self, name: str | Path, content: str | bytes) -> None:
        path = self.folder / name
        data = content.encode() if isinstance(content, str) else content
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as file:
                file.write(data)
            self._written += 1
        except FileExistsError:
            if path.is_file() and path.read_bytes() == data:
                self._same += 1
            else:
                self._different.append(Path(name))

    def __str__(self) -> str:
        kept = self._same + len(self._different)
        lines = [f"In {self.folder}: wrote {self._written} files and kept {kept} that were there."]
        lines += [f"Kept your own version of {name}" for name in self._different[:MOST_LISTED]]
        if len(self._different) > MOST_LISTED:
            lines.append(f"...and of {len(self._different) - MOST_LISTED} more.")
        return "\n".join(lines)
