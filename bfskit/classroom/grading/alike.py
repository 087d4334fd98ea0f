"""Find answers that are the course's solution or each other's, apart from names and comments."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from keyword import iskeyword

from bfskit.classroom.grading.lessons import Lesson, Notebook
from bfskit.classroom.roster import Student
from bfskit.exercises.catalog import EXERCISES, WARM_UPS

# Shorter functions match by chance.
LINES_OF_ANSWER = 4
LINES_OF_HELPER = 7
# What more students have than both of these does not stand out.
FEW_STUDENTS = 4
COMMON_SHARE = 1 / 3
SOLUTION = "the course's solution"
EACH_OTHER = "the same as each other"

REMARK = re.compile(r"""['"]|print\(|import |from |pass$""")  # none makes code one's own
NAME = re.compile(r"(?<![.\w])[^\W\d]\w*")

CodeShape = tuple[str, ...]


@dataclass(frozen=True)
class Likeness:
    kind: str
    students: tuple[Student, ...]
    codes: dict[str, dict[Student, str]]  # by exercise


def likenesses(work: Mapping[Student, Notebook], lessons: list[Lesson]) -> list[Likeness]:
    """The matches that stand out, with those in the most exercises first."""
    exercises = [name for lesson in lessons for name in lesson.exercises if name not in WARM_UPS]
    teachers = [cell for lesson in lessons for cell in lesson.cells if cell.is_code]
    solutions = _shapes(cell.source for cell in teachers if cell.is_answer)
    given = _shapes(cell.source for cell in teachers if not cell.is_answer)

    copied: dict[str, dict[Student, str]] = defaultdict(dict)
    shared: dict[tuple[str, CodeShape], dict[Student, str]] = defaultdict(dict)
    for student, cells in work.items():
        sources = [cell.source for cell in cells if cell.is_code and not cell.is_stub]
        definitions = dict(_definitions(sources))
        for exercise in exercises:
            for code, shape in _long_enough(exercise, definitions, exercises):
                if shape in given:
                    continue  # the hand-out shows it
                if shape in solutions:
                    copied[exercise][student] = code
                elif len(shape) >= LINES_OF_HELPER:
                    shared[exercise, shape][student] = code

    groups: dict[tuple[str, tuple[Student, ...]], dict[str, dict[Student, str]]] = defaultdict(dict)
    for exercise, codes in copied.items():
        groups[SOLUTION, tuple(codes)][exercise] = codes
    for (exercise, _), codes in shared.items():
        if 1 < len(codes) <= max(FEW_STUDENTS, COMMON_SHARE * len(work)):
            groups[EACH_OTHER, tuple(codes)][exercise] = codes
    matches = [Likeness(kind, students, codes) for (kind, students), codes in groups.items()]
    return sorted(matches, key=lambda match: -len(match.codes))


def _shapes(cells: Iterable[str]) -> set[CodeShape]:
    """Of every function in these cells. An answer in source/ holds its solution inside it."""
    shapes = set()
    for cell in cells:
        for node in ast.walk(_parsed(cell)):
            if isinstance(node, ast.FunctionDef):
                shapes.add(_shape(ast.unparse(node)))
    return shapes


def _parsed(cell: str) -> ast.Module:
    """The cell's code, or none if it is not valid or too deep to write out again."""
    try:
        tree = ast.parse(_without_magics(cell))
        ast.unparse(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])
    return tree


def _without_magics(cell: str) -> str:
    return re.sub(r"(?m)^[%!].*", "", cell)


def _definitions(cells: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The name and text of all that is defined at the top level."""
    for cell in cells:
        for node in _parsed(cell).body:
            match node:
                case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                    yield name, ast.get_source_segment(_without_magics(cell), node) or ""


def _long_enough(
    exercise: str, definitions: dict[str, str], exercises: list[str]
) -> Iterator[tuple[str, CodeShape]]:
    """The answer and each helper that it uses. Another exercise's answer is no helper."""
    seen = {*exercises, *EXERCISES}
    waiting = [exercise]
    while waiting:
        name = waiting.pop()
        if name not in definitions:
            continue
        code = definitions[name]
        used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
        waiting += sorted(used - seen)
        seen |= used
        shape = _shape(code)
        if len(shape) >= (LINES_OF_ANSWER if name == exercise else LINES_OF_HELPER):
            yield code, shape


def _shape(code: str) -> CodeShape:
    """The code's lines in one layout, with no remarks or annotations, and its names numbered."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        body = getattr(node, "body", None)
        if isinstance(body, list):
            body[:] = [statement for statement in body if not REMARK.match(ast.unparse(statement))]
    text = re.sub(r"(?m)^( *\w+): .+? = ", r"\1 = ", ast.unparse(tree))
    names = [name for name in dict.fromkeys(NAME.findall(text)) if not iskeyword(name)]
    numbers = {name: f"#{number}" for number, name in enumerate(names)}
    text = NAME.sub(lambda name: numbers.get(name[0], name[0]), text)
    return tuple(line for line in text.split("\n") if line)
