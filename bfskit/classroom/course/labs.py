"""Sort the lessons into labs, and write each lab's folders."""

import re
from collections.abc import Mapping
from pathlib import Path

from bfskit.classroom.course import release
from bfskit.classroom.course.notebooks import LabNotebook
from bfskit.classroom.course.own import with_modules_upgraded
from bfskit.classroom.course.settings import read_shares, write_settings
from bfskit.classroom.course.withholding import module_of, modules_named, with_importers
from bfskit.classroom.files import TEACHERS, kit_files, lessons, write_together
from bfskit.classroom.writer import RECORDS, Writer

# Each lab has the lessons whose names begin in one of these ways.
LABS = {
    "lab1": ("00",),
    "lab2": ("01", "02"),
    "lab3": ("03",),
    "lab4": ("04_", "05"),
    "lab5": ("06",),
}
NOT_FOR_STUDENTS = {*TEACHERS, Path("docs/teaching.md"), Path("docs/contributing.md")}

FolderContent = Mapping[Path, bytes]


def write_course(folder: Path, source: Path | None = None) -> Writer:
    paths = lessons(source)
    kit = {name: path.read_bytes() for name, path in kit_files(source, for_teacher=True).items()}
    beside = _beside_the_notebooks(kit)
    labs: dict[str, list[LabNotebook]] = {}
    for path in paths:
        labs.setdefault(_lab_of(path), []).append(LabNotebook(path, beside))
    notebooks = [notebook for lab in labs.values() for notebook in lab]

    write_settings(folder)
    shares = read_shares(folder)
    # A module that holds one lab's solution goes out with no lab.
    secret = {module for notebook in notebooks for module in notebook.own.secret_modules}
    secret = with_importers(secret, beside)
    for notebook in notebooks:
        notebook.prepare_for_students(secret, shares)
    public = {name: beside[name] for name in beside if module_of(name) not in secret}

    writer = Writer(folder, offers=False)  # nbgrader would hand out a second version as well
    writer.notes += _opening_notes(folder, list(labs))
    manual = {name.relative_to("docs"): kit[name] for name in kit if name.parts[0] == "docs"}
    write_together(writer, Path("teacher"), manual)
    for lab, own_notebooks in labs.items():
        files = _source_files(own_notebooks, public)
        if _is_under_way(folder, lab, files):
            writer.notes.append(f"Left {lab} as it is, since students may already have it.")
        else:
            _write_lab(writer, lab, files, _solution_files(own_notebooks, beside))
            writer.notes += [note for notebook in own_notebooks for note in _notes_on(notebook)]
    writer.notes += _notes_on_dropped_labs(folder, list(labs))
    return writer


def _lab_of(path: Path) -> str:
    for lab, beginnings in LABS.items():
        if path.name.startswith(beginnings):
            return lab
    return re.sub(r"\W+", "_", path.stem)


def _beside_the_notebooks(kit: FolderContent) -> FolderContent:
    """The data, docs and modules, by the names that they have in a lab."""
    files = {}
    for name, content in kit.items():
        if name.suffix != ".ipynb" and name not in NOT_FOR_STUDENTS:
            files[Path(name.as_posix().removeprefix("notebooks/"))] = content
    return with_modules_upgraded(files)


def _source_files(notebooks: list[LabNotebook], public: FolderContent) -> FolderContent:
    """A lab has all the data, but the docs and a module only if its notebooks name them."""
    text = "\n".join(notebook.text for notebook in notebooks)
    needed = [module for notebook in notebooks for module in notebook.own.needed_modules]
    modules = modules_named(" ".join([text, *needed]), public)
    files = {}
    for name, content in public.items():
        is_unused_module = module_of(name) is not None and module_of(name) not in modules
        is_unused_doc = name.parts[0] == "docs" and "docs/" not in text
        if not is_unused_module and not is_unused_doc:
            files[name] = content
    for notebook in notebooks:
        files |= notebook.case_files
        files[Path(notebook.path.name)] = b""  # so that links between them stay
    for notebook in notebooks:
        files[Path(notebook.path.name)] = notebook.as_file(files)
    return files


def _solution_files(notebooks: list[LabNotebook], beside: FolderContent) -> FolderContent:
    """What grading needs to build the teacher's own exercises: whole lessons, and the modules."""
    with_own = [notebook for notebook in notebooks if notebook.own.packed]
    if not with_own:
        return {}
    files = {name: content for name, content in beside.items() if module_of(name)}
    return files | {Path(notebook.path.name): notebook.whole for notebook in with_own}


def _write_lab(writer: Writer, lab: str, source: FolderContent, solutions: FolderContent) -> None:
    _fill(writer, Path("solutions", lab), solutions)
    _fill(writer, Path("source", lab), source)
    if release.HAS_NBGRADER:
        _fill(writer, Path("release", lab), release.release(writer.folder, lab))


def _fill(writer: Writer, folder: Path, files: FolderContent) -> None:
    write_together(writer, folder, files)
    writer.remove_others(folder, files.keys())


def _is_under_way(course: Path, lab: str, files: FolderContent) -> bool:
    """Whether it was graded, or released by nbgrader, or by release 1.1 with other exercises."""
    if any(course.glob(f"submitted/*/{lab}")):
        return True
    handed_out = course / "release" / lab
    if not handed_out.exists():
        return False
    if not (course / RECORDS / "release" / lab).exists():
        return True
    old = b"".join(path.read_bytes() for path in handed_out.glob("*.ipynb"))
    new = b"".join(content for name, content in files.items() if name.suffix == ".ipynb")
    has_other_tests = _test_names(old) != _test_names(new)
    return bool(_test_names(old)) and b"Handing in" not in old and has_other_tests


def _test_names(notebooks: bytes) -> set[bytes]:
    return set(re.findall(rb'"check_\w+"', notebooks))


def _opening_notes(course: Path, labs: list[str]) -> list[str]:
    if release.HAS_NBGRADER:
        first = f"Hand out a folder of {course / 'release'}: {', '.join(labs)}."
    else:
        first = f"No release/ yet, since {release.NEEDS_NBGRADER}"
    return [first, f"The lab plans and the keys, for you alone: {course / 'teacher'}"]


def _notes_on(notebook: LabNotebook) -> list[str]:
    notes = list(notebook.own.notes)
    if notebook.left_out:
        notes.append(
            f"The hand-out of {notebook.path.name} leaves out these statements, which hold or need "
            "a solution. If students should have a helper, give its cell the tag `given`."
        )
        notes += [f"  {statement}" for statement in notebook.left_out]
    return notes


def _notes_on_dropped_labs(course: Path, labs: list[str]) -> list[str]:
    written = {path.name for path in (course / RECORDS / "source").glob("*")}
    notes = []
    for lab in sorted(written - set(labs)):
        places = [course / part / lab for part in ("release", "source")]
        left = [str(place) for place in places if place.exists()]
        if left:
            notes.append(
                f"{lab} is no longer in the lessons, but its old version stays in "
                f"{' and '.join(left)}. Delete that unless you still hand it out or grade it."
            )
    return notes
