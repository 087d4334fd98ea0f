"""Split a notebook's cells into the top-level statements that are worth running."""

import ast
import re
from collections.abc import Collection
from dataclasses import dataclass
from types import CodeType

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from bfskit import exercises, widgets
from bfskit.classroom.old_imports import with_new_imports

# A bare call of these defines nothing, takes most of a lesson's time, and may never end.
FOR_SHOW = {*widgets.__all__, *exercises.__all__, "print", "display"}
COMMAND_OR_MAGIC = re.compile(r"get_ipython\(\)\.(system|run_line_magic)\((?!'(run|time)')")


@dataclass(frozen=True)
class CellStatement:
    text: str
    code: CodeType


def notebook_shell() -> InteractiveShell:
    """IPython with no kernel. Its names become those of the module `__main__`."""
    return InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))


def statements_of(source: str, answers: Collection[str]) -> list[CellStatement]:
    """Raises SyntaxError as the cell would. A bare call of one of the `answers` is left out."""
    shell = notebook_shell()
    python = shell.transform_cell(with_new_imports(source))
    file = shell.compile.cache(python)  # so that the checker can show the lines
    statements = []
    for node in ast.parse(python).body:
        text = ast.get_source_segment(python, node) or ""
        if not _is_for_show(node, answers) and not COMMAND_OR_MAGIC.match(text):
            code = shell.compile(ast.Module([node], []), file, "exec")  # type: ignore[arg-type]
            statements.append(CellStatement(text, code))
    return statements


def _is_for_show(node: ast.stmt, answers: Collection[str]) -> bool:
    match node:
        case ast.Assert():
            return True
        case ast.Expr(ast.Call(ast.Name(name))):
            return name in FOR_SHOW or name in answers
    return False


def execute(statement: CellStatement) -> None:
    exec(statement.code, notebook_shell().user_ns)  # noqa: S102 (running a notebook is the job)
