"""Run one student's notebook, in a process of its own, and mark its answers.

Each top-level statement and each test is a step. One that ends the process, or never ends, is left
out, and the rest run anew. A mark meets none of the notebook's names, settings or outputs.
"""

import ast
import builtins
import multiprocessing
import os
import re
import sys
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from traceback import format_exception_only
from typing import Any

import psutil
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from bfskit import exercises, widgets
from bfskit.classroom.course import ANY_TEST
from bfskit.classroom.grading.prepare import NotebookCell
from bfskit.exercises import check
from bfskit.plots.canvas import Canvas

STATEMENT_SECONDS, TEST_SECONDS = 30, 180
MOST_BYTES, MOST_STARTS, MOST_ERRORS = 2 * 2**30, 20, 3
# Where forking is safe, the kit is imported once for the whole class.
PROCESSES: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
PROCESSES.set_forkserver_preload([__name__, "matplotlib.pyplot"])
FOR_SHOW = {*widgets.__all__, *exercises.__all__, "print", "display"}
ASSERT_OR_MAGIC = re.compile(r"assert\b|get_ipython\(\)\.(system|run_line_magic)\((?!'(run|time)')")


@dataclass
class AnswerMark:
    name: str
    reason: str = ""  # how the points were reached
    points: float = 0
    out_of: float = 0
    mistake: str = ""  # its name, or failing that the report's headline, if it cost points
    report: str = ""
    picture: bytes | None = None  # a PNG file


@dataclass
class Sitting:
    cells: list[NotebookCell]  # the student's code, with the teacher's tests
    teachers: list[NotebookCell]  # the notebook in source/
    seed: str
    folder: Path
    fatal: dict[str, str] = field(default_factory=dict)  # the steps that ended a process, and how

    def run(self, stop: Event) -> tuple[dict[str, AnswerMark], list[str]]:
        """The marks, and notes on the statements that were left out or may have cost points."""
        # Each set of words has one order in every run, and no plot opens a window.
        os.environ.update(PYTHONHASHSEED="0", MPLBACKEND="agg")
        for _ in range(MOST_STARTS):
            if not stop.is_set() and (result := self._listen(stop)):
                marks, errors = result
                notes = _notes(self.fatal, marks, ", and was left out")
                is_short = any(mark.mistake for mark in marks.values())
                return marks, notes + _notes(errors, marks)[: MOST_ERRORS * is_short]
        raise RuntimeError(f"it had to be started {MOST_STARTS} times")

    def _listen(self, stop: Event) -> Any:
        """What one process sends in the end. If it does not get there, its last step is fatal."""
        ours, theirs = PROCESSES.Pipe(duplex=False)
        with theirs:
            (process := PROCESSES.Process(target=self._sit, args=[theirs])).start()
        step, began, tests = "", time.monotonic(), {"", *(cell.grade_id for cell in self.cells)}
        try:
            while step not in self.fatal and not stop.is_set():
                seconds = TEST_SECONDS if step in tests else STATEMENT_SECONDS
                if ours.poll(0.25):
                    if not isinstance(message := ours.recv(), str):
                        return message
                    step, began = message, time.monotonic()
                elif time.monotonic() > began + seconds:
                    self.fatal[step] = f"ran for over {seconds} seconds"
                elif psutil.Process(process.pid).memory_info().rss > MOST_BYTES:
                    self.fatal[step] = f"took over {MOST_BYTES / 2**30:g} GiB of memory"
        except (EOFError, OSError, psutil.Error):
            self.fatal[step] = "crashed Python"
        finally:
            with suppress(psutil.Error):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
            process.kill()
            process.join()

    def _sit(self, pipe: Any) -> None:
        """Send each step before it runs, and in the end the marks and the steps' errors."""
        for stream in (0, 1, 2):  # the teacher's terminal is not for a student's code
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        os.chdir(self.folder)
        sys.path.insert(0, str(self.folder))
        self._send, self._errors, self._answers = pipe.send, dict[str, str](), list[str]()
        no_history, marks = Config(HistoryManager={"enabled": False}), {}
        self._shell: Any = InteractiveShell.instance(config=no_history)
        self._first_names, first_builtins = dict(self._shell.user_ns), dict(vars(builtins))
        for cell in self.cells:
            self._step(cell.source, self._run_cell, cell, self._shell.user_ns)
            if cell.points is not None:
                builtins.__dict__.update(first_builtins)
                sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))
                warnings.simplefilter("ignore")
                os.chdir(self.folder)
                marks[cell.grade_id] = mark = AnswerMark(cell.grade_id, out_of=cell.points)
                self._step(cell.grade_id, self._test, cell.source.strip(), mark)
                if trouble := (self._errors | self.fatal).get(cell.grade_id):
                    mark.reason = f"It earns nothing, since checking it {trouble}."
                    mark.mistake = "it could not be checked"
        self._send((marks, self._errors))

    def _step(self, step: str, act: Callable[..., Any], *arguments: object) -> Any:
        if step not in self.fatal:
            self._send(step)
            try:
                return act(*arguments)
            except BaseException as error:
                self._errors[step] = f"ended in {format_exception_only(error)[-1].strip()[:200]}"

    def _run_cell(self, cell: NotebookCell, names: dict[str, Any]) -> None:
        """Of a test, this runs only what comes before its check."""
        test = ANY_TEST.fullmatch(cell.source.strip())
        source = test["setup"] if test else cell.source * (cell.is_code and cell.points is None)
        file = self._shell.compile.cache(python := self._shell.transform_cell(source))
        # These define nothing, take most of a lesson's time, and may never end.
        for_show = "|".join(FOR_SHOW | {re.escape(c.grade_id) for c in self.cells if c.grade_id})
        for statement in ast.parse(python).body:
            step = ast.get_source_segment(python, statement) or ""
            tree = ast.Module([statement], [])
            if not (re.match(rf"({for_show})\(", step) or ASSERT_OR_MAGIC.match(step)):
                self._step(step, exec, self._shell.compile(tree, file, "exec"), names)

    def _test(self, source: str, mark: AnswerMark) -> None:
        if not (test := ANY_TEST.fullmatch(source)):
            # The teacher wrote it. As in nbgrader, a number on its last line is its mark.
            self._shell.ast_node_interactivity = "last_expr"
            (ran := self._shell.run_cell(source)).raise_error()
            mark.points, mark.reason = mark.out_of, "That is what your teacher's test gave it."
            with suppress(ValueError):
                mark.points = min(max(float(str(ran.result)), 0), mark.out_of)
            return
        task, names = self._exercise(mark.name, test["task"]), self._shell.user_ns
        for name in filter(lambda name: not callable(names.get(name)), self._answers):
            exec(f"def {name}(*arguments): raise NotImplementedError", names)  # the kit lends one
        self._answers.append(test["name"])
        report = check(task, eval(test["name"], names), own_search=True, seed=self.seed)
        share, mark.reason, mark.report = report.score, report.reason, repr(report)
        if test["all_or_none"] and 0 < share < 1:
            share, mark.reason = 0, "It does not pass, and this test gives all its points or none."
        mark.points = round(share * mark.out_of, 2)
        if report.attempted and share < 1:
            mark.mistake = report.mistake or report.headline.split(". ")[0]
        if report.scene:  # the mark stands, whatever happens in drawing
            mark.picture = self._step(f"drawing {test['name']}", Canvas().render, [report.scene])

    def _exercise(self, test: str, expression: str) -> Any:
        """The name of one of the kit's, or else what the teacher's cells make, among themselves."""
        names = dict(self._first_names)
        if not re.fullmatch(r"""['"]\w+['"]""", expression):
            last = [cell.grade_id for cell in self.teachers].index(test)
            for cell in (cell for cell in self.teachers[: last + 1] if not cell.is_answer):
                self._step(cell.source, self._run_cell, cell, names)
            self._send(test)
            # An answer may be compared with an instance of the teacher's class.
            classes = ((name, each) for name, each in names.items() if isinstance(each, type))
            self._shell.user_ns.update(c for c in classes if c[1].__module__ == "__main__")
        return eval(expression, names)


def _notes(troubles: dict[str, str], tests: dict[str, AnswerMark], ending: str = "") -> list[str]:
    """A test's trouble is left out, since its mark gives that as the reason."""
    lines = {step: step.strip().partition("\n")[0][:60] for step in troubles if step not in tests}
    return [f"the code that begins `{lines[step]}` {troubles[step]}{ending}" for step in lines]
