"""Find the lessons and what goes with them, in the kit or in a teacher's folder shaped like it."""

import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bfskit.classroom.writer import RECORDS, Writer
from bfskit.saving import write_whole
from gridlib.errors import naming, unexpected

PACKAGE = Path(__file__).parents[1]
# A wheel carries the lessons inside the package. A checkout has them beside it.
KIT = PACKAGE / "kit" if (PACKAGE / "kit").is_dir() else PACKAGE.parent
PARTS = ("notebooks", "data", "docs")
SHIPPED = ("data/*.txt", "data/README.md", "data/mine/README.md", "docs/*.md")
PRIVATE = {"mine", "my_maps", "__pycache__"}
TEACHERS = {Path("docs/labs.md"), Path("docs/key.md")}  # the lab plans and the keys
# Code comes first, so that nothing inside it is taken for a link.
CODE_OR_LINK = re.compile(rb"(?s)(`+).*?\1|!?\[([^][]+)\]\((?![a-z]+:|#)([^)#\s]+)[^)]*\)")


def lessons(source: Path | None = None) -> list[Path]:
    if source is None:
        return sorted(KIT.glob("notebooks/0[0-9]*.ipynb"))
    if not (found := lessons_in(source)):
        with naming(source):
            raise unexpected("no notebooks/*.ipynb", "a folder such as `gridlib init` writes")
    return found


def lessons_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("notebooks/*.ipynb") if _is_shared(path, folder))


def kit_files(source: Path | None = None, *, for_teacher: bool = False) -> dict[Path, Path]:
    """Each file by its name in a learner's folder. The kit's data and docs fill any gaps."""
    files = {path.relative_to(KIT): path for pattern in SHIPPED for path in KIT.glob(pattern)}
    files |= {Path("notebooks", path.name): path for path in lessons(source)}
    if source is not None:
        own = (path for part in PARTS for path in (source / part).rglob("*") if path.is_file())
        files |= {path.relative_to(source): path for path in own if _is_shared(path, source)}
    return {name: files[name] for name in sorted(files) if for_teacher or name not in TEACHERS}


def write_together(writer: Writer, folder: Path, files: dict[Path, bytes]) -> None:
    """Write the files, with plain words in the place of each Markdown link that leads out."""
    targets = {place.as_posix() for name in files for place in (name, *name.parents)}

    def kept(link: re.Match[bytes]) -> bytes:
        target = posixpath.normpath(f"{name.parent.as_posix()}/{unquote(link[3] or '')}")
        return link[0] if link[1] or target in targets else link[2]

    for name, data in files.items():
        writer.write(folder / name, CODE_OR_LINK.sub(kept, data) if name.suffix == ".md" else data)


def read_notebook(path: Path) -> Any:
    import nbformat  # slow to load

    try:
        return nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        with naming(path):
            raise unexpected("a damaged file", "a notebook that JupyterLab can open") from None


def write_from(source: Path | None, folder: Path, write: Callable[..., object]) -> str:
    """A folder remembers its source, lest an update put the kit's lessons over a teacher's."""
    record = folder / RECORDS / "from"
    if source is not None:
        lessons(source)  # a mistyped source must not be remembered
        write_whole(record, str(source.resolve()).encode())
    elif record.exists():
        source = Path(record.read_text("utf-8"))
        if not source.is_dir():
            return f"In {folder}: nothing is updated, since its source, {source}, is not there."
    origin = source or "the kit (a teacher's own are named with --from)"
    return f"The lessons are from {origin}.\n{write(folder, source)}"


def _is_shared(path: Path, source: Path) -> bool:
    parts = path.relative_to(source).parts
    is_private = any(part in PRIVATE or part.startswith(".") for part in parts)
    return not is_private and not path.stem.endswith(".new")
