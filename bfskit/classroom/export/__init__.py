"""The lessons as a small web site that needs neither Python nor a network."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bfskit.classroom.files import kit_files, lessons
from bfskit.classroom.writer import Writer
from bfskit.saving import write_whole

REFERENCE = [Path("docs", name) for name in ("api.md", "exercises.md", "inputs.md")]


def write_html(folder: Path, source: Path | None = None) -> Writer:
    """Write an index, a page for each lesson, and all that they link to."""
    # Imported here because they take seconds to load, and `gridlib solve` should not wait.
    from bfskit.classroom.export import pages, running

    files = kit_files(source)
    notebooks = {Path("notebooks", path.name): pages.read(path) for path in lessons(source)}
    reference = {name: pages.read(files[name]) for name in REFERENCE if name in files}
    writer = Writer(folder)
    site = pages.Site(files, writer)
    site.write_index(notebooks, reference)
    # The lessons run in a copy, so that they see what a student has and change nothing.
    with TemporaryDirectory(ignore_cleanup_errors=True) as copy:
        for name, path in files.items():
            write_whole(Path(copy, name), path.read_bytes())
        for name, notebook in notebooks.items():
            print(f"Running {name.name} and drawing its frames", file=sys.stderr)
            ran, troubles = running.run(notebook, Path(copy, "notebooks"))
            for trouble in troubles:
                writer.notes.append(f"{name.name}: {trouble}")
            site.write_page(name, ran)
    site.write_linked()
    return writer
