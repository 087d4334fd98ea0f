"""Find the lessons and what goes with them, in the kit or in a teacher's folder shaped like it."""

import posixpath
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from bfskit.classroom.writer import RECORDS, Writer
from bfskit.saving import write_whole
from gridlib.errors import naming, unexpected

if TYPE_CHECKING:
    from nbformat import NotebookNode

PACKAGE = Path(__file__).parents[1]
# A wheel carries the lessons inside the package. A checkout has them beside it.
KIT = PACKAGE / "kit" if (PACKAGE / "kit").is_dir() else PACKAGE.parent
PARTS = ("notebooks", "data", "docs")
SHIPPED = ("data/*.txt", "data/README.md", "data/mine/README.md", "docs/*.md")
PRIVATE = {"mine", "my_maps", "__pycache__"}
TEACHERS = {Path("docs/labs.md"), Path("docs/key.md")}  # the lab plans and the keys
CODE_OR_LINK = re.compile(
    rb"""(?sx)
    (?P<ticks>`+).*?(?P=ticks)  # code comes first, so that nothing inside it is taken for a link
    | !?\[ (?P<words>[^][]+) \]\( (?![a-z]+:|\#) (?P<target>[^)\#\s]+) [^)]* \)
    """
)


def lessons(source: Path | None = None) -> list[Path]:
    if source is None:
        return sorted(KIT.glob("notebooks/0[0-9]*.ipynb"))
    notebooks = lessons_in(source)
    if not notebooks:
        with naming(source):
            raise unexpected("no notebooks/*.ipynb", "a folder such as `gridlib init` writes")
    return notebooks


def lessons_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("notebooks/*.ipynb") if _is_shared(path, folder))


def kit_files(source: Path | None = None, *, for_teacher: bool = False) -> dict[Path, Path]:
    """Each file by its name in a learner's folder. The kit's data and docs fill any gaps."""
    files = {}
    for pattern in SHIPPED:
        for path in KIT.glob(pattern):
            files[path.relative_to(KIT)] = path
    for path in lessons(source):
        files[Path("notebooks", path.name)] = path
    if source is not None:
        for part in PARTS:
            for path in (source / part).rglob("*"):
                if path.is_file() and _is_shared(path, source):
                    files[path.relative_to(source)] = path
    return {name: files[name] for name in sorted(files) if for_teacher or name not in TEACHERS}


def _is_shared(path: Path, source: Path) -> bool:
    parts = path.relative_to(source).parts
    is_private = any(part in PRIVATE or part.startswith(".") for part in parts)
    return not is_private and not path.stem.endswith(".new")


def files_in(folder: Path) -> dict[Path, bytes]:
    """The content of each file below a folder, less what Jupyter and Python leave behind."""
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        is_litter = any(part.startswith(".") or part == "__pycache__" for part in name.parts)
        if path.is_file() and not is_litter:
            files[name] = path.read_bytes()
    return files


def write_together(writer: Writer, folder: Path, files: Mapping[Path, bytes]) -> None:
    """Write the files, with plain words in the place of each Markdown link that leads out."""
    for name, content in files.items():
        if name.suffix == ".md":
            writer.write(folder / name, without_dead_links(content, name, files))
        else:
            writer.write(folder / name, content)


def without_dead_links(markdown: bytes, name: Path, files: Mapping[Path, bytes]) -> bytes:
    """The text of the file `name`, with plain words for each link to what is not in `files`."""
    targets = {place.as_posix() for file in files for place in (file, *file.parents)}
    return CODE_OR_LINK.sub(partial(_link_or_words, name.parent, targets), markdown)


def _link_or_words(folder: Path, targets: set[str], match: re.Match[bytes]) -> bytes:
    if match["ticks"]:
        return match[0]
    target = posixpath.normpath(f"{folder.as_posix()}/{unquote(match['target'])}")
    return match[0] if target in targets else match["words"]


def read_notebook(path: Path) -> "NotebookNode":
    import nbformat  # slow to load

    try:
        notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        with naming(path):
            raise unexpected("a damaged file", "a notebook that JupyterLab can open") from None
    return notebook


def write_from(
    source: Path | None, folder: Path, write: Callable[[Path, Path | None], object]
) -> str:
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
