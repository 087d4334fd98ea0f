"""Run one student's notebook in this process, and mark its answers.

Each top-level statement and each test is a step, which is announced before it runs. So if one ends
the process or never ends, the grader knows which, and asks for a new sitting without it.
"""

import builtins
import os
import pickle
import sys
import tempfile
import warnings
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from traceback import format_exception_only
from types import FunctionType
from typing import BinaryIO, NoReturn

from bfskit.classroom.running.confinement import confine
from bfskit.classroom.running.messages import (
    LAB_FOLDER,
    REPLIES_FILE,
    REQUEST_FILE,
    AnswerResult,
    CheckStep,
    CodeStep,
    SittingReply,
    SittingRequest,
    TeachersStep,
)
from bfskit.classroom.running.statements import execute, notebook_shell, statements_of
from bfskit.exercises import Report, check
from bfskit.plots.canvas import Canvas

USUAL_RECURSION_LIMIT = 1000
UNCHECKED = "it could not be checked"


def enter(scratch: Path) -> SittingRequest:
    """Take the request that lies in the folder `scratch`, and confine this process there."""
    request: SittingRequest = pickle.loads((scratch / REQUEST_FILE).read_bytes())
    (scratch / REQUEST_FILE).unlink()
    for name in ("HOME", "TMPDIR", "IPYTHONDIR", "MPLCONFIGDIR"):
        os.environ[name] = str(scratch)
    tempfile.tempdir = str(scratch)
    if request.packages:
        confine(scratch, request.packages)
    return request


def sit(request: SittingRequest, scratch: Path) -> None:
    # What a student prints goes nowhere, whatever the characters and the system's code page.
    with open(os.devnull, "w", encoding="utf-8", errors="replace") as nowhere:
        sys.stdout = nowhere
        sys.stderr = nowhere
        with (scratch / REPLIES_FILE).open("ab", buffering=0) as replies:
            Sitting(request, scratch / LAB_FOLDER, replies).run()


class Sitting:
    def __init__(self, request: SittingRequest, folder: Path, replies: BinaryIO) -> None:
        self._request = request
        self._folder = folder
        self._replies = replies
        self._names = notebook_shell().user_ns
        self._usual_builtins = dict(builtins.__dict__)
        self._checked: list[str] = []  # the functions so far

    def run(self) -> None:
        os.chdir(self._folder)
        sys.path.insert(0, str(self._folder))
        for step in self._request.steps:
            if isinstance(step, CodeStep):
                self._run_cell(step.source)
            else:
                self._run_test(step)
        self._send(SittingReply("finished"))

    def _send(self, reply: SittingReply) -> None:
        self._replies.write(reply.as_line())

    @contextmanager
    def _step(self, name: str) -> Iterator[None]:
        """Announce a step, and report its error, if any, in place of raising it."""
        self._send(SittingReply("began", name))
        try:
            yield
        except BaseException as error:  # noqa: BLE001 (a student's code may raise anything)
            self._send(SittingReply("error", name, _described(error)))

    def _run_cell(self, source: str) -> None:
        if source in self._request.fatal:
            return
        statements = []
        with self._step(source):
            statements = statements_of(source, self._request.answers)
        for statement in statements:
            if statement.text not in self._request.fatal:
                with self._step(statement.text):
                    execute(statement)

    def _run_test(self, step: CheckStep | TeachersStep) -> None:
        self._undo_settings()
        self._send(SittingReply("began", step.test))
        if step.test in self._request.fatal:
            reason = f"It earns nothing, since checking it {self._request.fatal[step.test]}."
            result = AnswerResult(0, reason, UNCHECKED)
        elif isinstance(step, TeachersStep):
            result = _teachers_test(step)
        else:
            result = self._check(step)
        if isinstance(step, CheckStep):
            self._checked.append(step.function)
        self._send(SittingReply("result", step.test, result=result))

    def _undo_settings(self) -> None:
        """Nothing that the notebook has set should bend a mark."""
        builtins.__dict__.update(self._usual_builtins)
        sys.setrecursionlimit(max(sys.getrecursionlimit(), USUAL_RECURSION_LIMIT))
        warnings.simplefilter("ignore")
        os.chdir(self._folder)

    def _check(self, step: CheckStep) -> AnswerResult:
        function = self._names.get(step.function)
        if not callable(function):
            reason = f"It earns nothing, since no function {step.function} is defined at its test."
            return AnswerResult(0, reason, "no such function")
        for name in self._checked:
            if not callable(self._names.get(name)):
                self._names[name] = _stub_for(name, self._names)
        try:
            exercise, unseen = pickle.loads(step.packed)
            shares = self._request.shares
            report = check(exercise, function, own_search=True, unseen=unseen, shares=shares)
        except Exception as error:  # noqa: BLE001 (check reports the student's errors itself)
            cause = "".join(format_exception_only(error)).strip().splitlines()[-1]
            return AnswerResult(None, f"The check itself failed, with {cause[:200]}")
        result = _result_of(report, step.all_or_none)
        drawing = f"drawing {step.function}"
        if report.scene and drawing not in self._request.fatal:
            with self._step(drawing):  # the mark stands, whatever happens here
                picture = Canvas().render([report.scene])
                result = replace(result, picture=b64encode(picture).decode())
        return result


def _result_of(report: Report, all_or_none: bool) -> AnswerResult:
    share = report.score
    reason = report.reason
    if all_or_none and 0 < share < 1:
        share = 0
        reason = "It does not pass, and this test gives all its points or none."
    mistake = ""
    if report.passed and share < 1:
        mistake = "right, but its work grows too fast"
    elif report.mistake and share < 1:
        mistake = report.mistake.replace("_", " ")
    elif report.attempted and share < 1:
        mistake = report.headline.split(". ")[0]
    return AnswerResult(share, reason, mistake, repr(report))


def _teachers_test(step: TeachersStep) -> AnswerResult:
    """As in nbgrader, an error earns nothing, and a number on the last line is the mark."""
    shell = notebook_shell()
    shell.ast_node_interactivity = "last_expr"
    ran = shell.run_cell(step.source)
    error = ran.error_before_exec or ran.error_in_exec
    if error:
        reason = f"It earns nothing, since your teacher's test ended in {_described(error)}"
        return AnswerResult(0, reason, "it fails the teacher's test")
    try:
        points = float(str(ran.result))
    except ValueError:
        return AnswerResult(1, "It passes your teacher's test.")
    share = min(points / step.out_of, 1) if points > 0 and step.out_of else 0
    return AnswerResult(share, "That is what your teacher's test gave it.")


def _unwritten(*arguments: object) -> NoReturn:
    raise NotImplementedError


def _stub_for(name: str, names: dict[str, object]) -> FunctionType:
    """A notebook's stub for a missing helper, in whose place the checker can lend the kit's."""
    code = _unwritten.__code__.replace(co_name=name, co_qualname=name, co_filename="<missing>")
    return FunctionType(code, names)


def _described(error: BaseException) -> str:
    return format_exception_only(error)[-1].strip()[:200]
