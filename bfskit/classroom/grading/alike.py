"""Find answers that are the kit's solution or each other's, apart from names and comments."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from keyword import iskeyword
from pathlib import Path

from bfskit.classroom.files import lessons, read_notebook
from bfskit.classroom.grading.prepare import Lesson, NotebookCell
from bfskit.classroom.roster import Student
from bfskit.exercises.catalog import EXERCISES, WARM_UPS
from bfskit.exercises.hints import solution_source

LINES_OF_ANSWER, LINES_OF_HELPER = 4, 7  # shorter functions match by chance
FEW_STUDENTS, COMMON_SHARE = 4, 1 / 3  # what more than both of these have does not stand out
NEAR_A_SUSPECT = 0.7  # the share of its lines that a mended bug hunt keeps
REMARK = re.compile(r"""['"]|print\(|import |from |pass$""")  # none makes code one's own
NAME = re.compile(r"(?<![.\w])[^\W\d]\w*")

CodeShape = tuple[str, ...]
# For a kind of match and the students who share it, each one's code in each exercise.
Likenesses = dict[tuple[str, tuple[Student, ...]], dict[str, dict[Student, str]]]


def likenesses(work: dict[Student, list[NotebookCell]], lab: list[Lesson]) -> Likenesses:
    exercises = [name for lesson in lab for name in lesson.exercises if name not in WARM_UPS]
    known = [(name, _shape(code)) for name, code in _definitions(_solutions(lab))]
    suspects = {shape for name, shape in known if name.startswith("suspect")}
    solutions = {shape for _, shape in known} - suspects
    groups: dict[tuple[str, str, object], dict[Student, str]] = defaultdict(dict)
    for student, cells in work.items():
        defined = dict(_definitions(c.source for c in cells if c.is_code and not c.is_stub))
        for exercise, code, shape in _answers(exercises, defined):
            if shape in solutions:
                groups["the kit's solution", exercise, None][student] = code
            elif any(_share_kept(suspect, shape) >= NEAR_A_SUSPECT for suspect in suspects):
                groups["the bug hunt's function, or nearly", exercise, None][student] = code
            elif len(shape) >= LINES_OF_HELPER:
                groups["the same as each other", exercise, shape][student] = code
    found: Likenesses = defaultdict(dict)
    for (kind, exercise, shared), codes in groups.items():
        if not shared or 1 < len(codes) <= max(FEW_STUDENTS, COMMON_SHARE * len(work)):
            found[kind, tuple(codes)][exercise] = codes
    return dict(sorted(found.items(), key=lambda item: -len(item[1])))


def _solutions(lab: list[Lesson]) -> Iterator[str]:
    """The teacher's, and all that any release shows: by `hint`, in a fold or in a bug hunt."""
    yield from (cell.source for lesson in lab for cell in lesson.cells if cell.is_answer)
    yield Path(__file__).with_name("released_solutions.txt").read_text("utf-8")
    yield from map(solution_source, EXERCISES)
    for cell in (cell for path in lessons() for cell in read_notebook(path).cells):
        if "spoiler" in cell.metadata.get("tags", []):
            yield from re.findall(r"(?s)```python\n(.*?)```", cell.source) or [cell.source]


def _definitions(cells: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The name and text of all that is defined at the top level."""
    for cell in cells:
        with suppress(SyntaxError, ValueError, RecursionError):
            for node in ast.parse(python := re.sub(r"(?m)^[%!].*", "", cell)).body:
                match node:
                    case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                        ast.unparse(node)  # code too deep for this is left out
                        yield name, ast.get_source_segment(python, node) or ""


def _answers(exercises: list[str], codes: dict[str, str]) -> Iterator[tuple[str, str, CodeShape]]:
    """Each answer and helper that is long enough. Another exercise's answer is no helper."""
    for exercise in exercises:
        names = [exercise]
        for name in (name for name in names if name in codes):
            used = (n.id for n in ast.walk(ast.parse(codes[name])) if isinstance(n, ast.Name))
            names += sorted(set(used) - {*names, *exercises, *EXERCISES})
            shape = _shape(codes[name])
            if len(shape) >= (LINES_OF_ANSWER if name == exercise else LINES_OF_HELPER):
                yield exercise, codes[name], shape


def _shape(code: str) -> CodeShape:
    """The code's lines in one layout, with no remarks or annotations, and its names numbered."""
    for node in ast.walk(tree := ast.parse(code)):
        if isinstance(node, ast.arg | ast.FunctionDef):
            vars(node).update(annotation=None, returns=None)
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [each for each in body if not REMARK.match(ast.unparse(each))]
    text = re.sub(r"(?m)^( *\w+): .+? = ", r"\1 = ", ast.unparse(tree))
    names = [name for name in dict.fromkeys(NAME.findall(text)) if not iskeyword(name)]
    text = NAME.sub(lambda name: f"#{names.index(name[0])}" if name[0] in names else name[0], text)
    return tuple(filter(None, text.split("\n")))


def _share_kept(*shapes: CodeShape) -> float:
    """The share of the first one's lines that the second has, with whatever names."""
    first, second = (Counter(re.sub(r"#\d+| ", "", line) for line in shape) for shape in shapes)
    return (first & second).total() / first.total()
