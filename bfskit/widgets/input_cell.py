"""Keep an earlier input's answers from appearing below a lesson's INPUT cell that went wrong.

A cell with a syntax error runs nothing, so it would leave INPUT as it was. The kernel's events
fire for such a cell too, so INPUT is forgotten from there, just before the cell runs.
"""

import json
import re
import sys
from os import PathLike

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult

from gridlib import InputError

CELL_ID = "input"
ASSIGNMENT = re.compile(r"^\s*INPUT\s*=(?!=)", re.MULTILINE)
ADVICE = """\
This cell did not set INPUT, so there are no answers below it.
It should hold one line, such as:

{lines}

Put a path in quotes, and write / between its folders, even on Windows.
Write a number without spaces or commas.
To paste the input itself, use the box below."""


class NoInput:
    """What INPUT holds until its cell has set it. Whatever tries to open it gets an error."""

    def __fspath__(self) -> str:
        raise InputError("the INPUT cell has not named an input").without_traceback()

    def __repr__(self) -> str:
        return "INPUT"


class InputGuard:
    """Watches each cell that the kernel runs, and acts on those that should set INPUT."""

    def __init__(self) -> None:
        self.names: dict[str, object] = {}  # the notebook's variables
        self.examples: tuple[str | int, ...] = ()

    def forget(self) -> None:
        self.names["INPUT"] = NoInput()

    def before_cell(self, cell: ExecutionInfo) -> None:
        if is_input_cell(cell):
            self.forget()

    def after_cell(self, result: ExecutionResult | None) -> None:
        if result is None or result.info is None or not is_input_cell(result.info):
            return
        if result.success and names_an_input(self.names.get("INPUT")):
            return
        self.forget()
        lines = [f"    INPUT = {json.dumps(example)}" for example in self.examples]
        print(ADVICE.format(lines="\n".join(lines)), file=sys.stderr)


# There is one guard, so that the kernel does not register its methods again on a second run.
GUARD = InputGuard()


def guard_input(*examples: str | int) -> None:
    """Forget INPUT now, and again whenever the cell that should set it fails to.

    Call it in a cell above that one. `examples` are values of INPUT to show in the advice.
    """
    shell = get_ipython()
    if shell is None:
        return  # this is no notebook
    GUARD.names = shell.user_ns
    GUARD.examples = examples
    GUARD.forget()
    shell.events.register("pre_run_cell", GUARD.before_cell)
    shell.events.register("post_run_cell", GUARD.after_cell)


def is_input_cell(cell: ExecutionInfo) -> bool:
    """The id tells it even after a paste over all its text. Not every host sends the id."""
    return cell.cell_id == CELL_ID or ASSIGNMENT.search(cell.raw_cell or "") is not None


def names_an_input(value: object) -> bool:
    return isinstance(value, str | int | PathLike) and not isinstance(value, NoInput)
