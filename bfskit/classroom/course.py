"""Derive an nbgrader course from the lessons, so that there is no second copy to maintain.

A lesson's cell tagged "exercise" holds a stub, and the next cell checks it. The stub becomes
nbgrader's answer cell and the check becomes its test.
"""

import ast
import json
import re
import secrets
import textwrap
import tomllib
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from bfskit.classroom.files import TEACHERS, kit_files, lessons, read_notebook, write_together
from bfskit.classroom.writer import RECORDS, Writer
from bfskit.saving import write_whole
from gridlib.errors import InputError, naming, quote, unexpected

COURSE = tomllib.loads(Path(__file__).with_name("course.toml").read_text("utf-8"))
LABS, ANY_TEST = COURSE["labs"], re.compile(COURSE["any_test"])
ROLE = {"schema_version": 3, "grade": False, "locked": False, "solution": False, "task": False}
HAS_NBGRADER = find_spec("nbgrader") is not None
NEEDS_NBGRADER = 'handing out and grading need nbgrader: in a clone, pip install -e ".[grading]"'


def course_seed(course: Path) -> str:
    """The seed of the unseen cases. It is drawn once, and is in no folder that students get."""
    path = course / "seed.txt"
    if not path.exists():
        write_whole(path, f"{secrets.token_hex(16)}\n".encode())
    return path.read_text("utf-8-sig", "replace").strip()


def write_course(folder: Path, source: Path | None = None) -> Writer:
    labs: dict[str, dict[Path, bytes]] = {}
    for path in lessons(source):
        named = (lab for lab, beginning in LABS.items() if re.match(beginning, path.name))
        lab = next(named, re.sub(r"\W+", "_", path.stem))
        with naming(path):
            labs.setdefault(lab, {})[Path(path.name)] = _as_source(read_notebook(path)).encode()
    files = {name: path.read_bytes() for name, path in kit_files(source, for_teacher=True).items()}
    manual = {name.relative_to("docs"): files[name] for name in files if name.parts[0] == "docs"}
    writer = Writer(folder, offers=False)  # nbgrader would hand out a second version as well
    writer.write("nbgrader_config.py", COURSE["config"])
    course_seed(folder)
    write_together(writer, Path("teacher"), manual)
    for lab, own in labs.items():
        if _is_under_way(folder, lab, text := b"".join(own.values())):
            writer.notes.append(f"Left {lab} as it is, since students may already have it.")
            continue
        unused = TEACHERS if b"docs/" in text else {"docs" / name for name in manual}
        for name, content in files.items():
            if name.suffix != ".ipynb" and name not in unused:
                own[Path(name.as_posix().removeprefix("notebooks/"))] = content
        write_together(writer, Path("source", lab), own)
        if HAS_NBGRADER:
            from bfskit.classroom.gradebook import handout

            for name, content in handout(folder, lab).items():
                writer.write(Path("release", lab, name), content)
    ready = f"Hand out a folder of {folder / 'release'}: {', '.join(labs)}."
    writer.notes.insert(0, ready if HAS_NBGRADER else f"No release/ yet: {NEEDS_NBGRADER}")
    writer.notes.insert(1, f"The lab plans and the keys, for you alone: {folder / 'teacher'}")
    return writer


def _is_under_way(folder: Path, lab: str, new: bytes) -> bool:
    """Whether it was graded, or released by nbgrader, or by an earlier kit with other exercises."""
    handed_out, stamped = (place / "release" / lab for place in (folder, folder / RECORDS))
    old = b"".join(path.read_bytes() for path in handed_out.glob("*.ipynb"))
    before, after = (set(re.findall(rb'"check_\w+"', text)) for text in (old, new))
    is_foreign = not stamped.exists() or (b"Handing in" not in old and before != after)
    return any(folder.glob(f"submitted/*/{lab}")) or (handed_out.exists() and is_foreign)


def _as_source(notebook: Any) -> str:
    notebook.cells = cells = [cell for cell in notebook.cells if not _gives_away(cell)]
    for cell in cells:
        # An assignment is one folder, with its data inside it and the other lessons not.
        cell.source = re.sub(r"\.\./(data|docs)/", r"\1/", cell.source)
        cell.source = re.sub(r"\[([^]]+)\]\(\w+\.ipynb(#[^)]*)?\)", r"*\1*", cell.source)
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
            before_import = r"(?m)^(?=(from|import) (gridlib|bfskit)\b.*\bexercises\b)"
            cell.source = re.sub(before_import, COURSE["withhold"], cell.source, count=1)
    for number, stub in enumerate(cells):
        if "exercise" in stub.metadata.get("tags", []):
            later = (cell for cell in cells[number + 1 :] if cell.cell_type == "code")
            _make_graded(stub, next(later, {"source": ""}))
    if any(cell.metadata.get("nbgrader", {}).get("points") for cell in cells):
        note = {"cell_type": "markdown", "metadata": {}, "source": COURSE["handing_in"]}
        cells.insert(1, note | {"id": "handing-in"} if notebook.nbformat_minor >= 5 else note)
    return json.dumps(notebook, indent=1)


def _gives_away(cell: Any) -> bool:
    tags = cell.metadata.get("tags", [])
    return "spoiler" in tags or ("solution" in tags and "\ndef " in cell.source)


def _make_graded(stub: dict[str, Any], test: dict[str, Any]) -> None:
    from bfskit.exercises.catalog import WARM_UPS, find  # slow to load: it brings matplotlib
    from bfskit.exercises.hints import solution_source

    setup, exercise, name = _checked_in(test["source"], stub["source"])
    points, solution = COURSE["points"]["exercise"], "    raise NotImplementedError\n"
    if isinstance(exercise, ast.Constant):
        try:
            own = find(str(exercise.value))
        except ValueError as error:
            raise InputError(f"{error}. Give check your Exercise itself, not its name") from None
        points = COURSE["points"]["warm_up"] if own.name in WARM_UPS else points
        whole = f"{solution_source(own)}\nreturn {own.name}({own.parameters})\n"
        solution = textwrap.indent(whole, "    ")
    for tag in stub["metadata"]["tags"]:
        points = int(stated[1]) if (stated := re.fullmatch(r"points:(\d+)", tag)) else points
    if "BEGIN SOLUTION" not in stub["source"]:
        region = f"    ### BEGIN SOLUTION\n{solution}    ### END SOLUTION"
        before, *after = re.split(r"\n +raise NotImplementedError.*", stub["source"], maxsplit=1)
        stub["source"] = f"{before}\n{region}{''.join(after)}"
    stub["metadata"]["nbgrader"] = ROLE | {"grade_id": name, "solution": True}
    text = COURSE["test"].format(task=ast.unparse(exercise), name=name, points=points)
    test["source"] = setup + text
    role = {"grade_id": f"check_{name}", "grade": True, "locked": True, "points": points}
    test["metadata"]["nbgrader"] = ROLE | role


def _checked_in(test: str, stub: str) -> tuple[str, ast.expr, str]:
    """The code before a cell's `check(exercise, function)`, the exercise and the function."""
    with suppress(SyntaxError):
        for statement in ast.parse(test).body:
            for node in ast.walk(statement):
                match node:
                    case ast.Call(
                        ast.Name("check") | ast.Attribute(_, "check"), [task, ast.Name(name)]
                    ):
                        return "".join(test.splitlines(True)[: statement.lineno - 1]), task, name
    found = f"no check after the exercise {quote(stub)}"
    raise unexpected(found, "check(exercise, function) in the next code cell")
