"""Run one student's notebook, in a process of its own, and mark its answers.

Each top-level statement runs alone. One that ends the process, or never ends, is left out, and the
rest run anew. A mark goes straight from `check` down a pipe, and meets none of the notebook's
names, settings or outputs.
"""

import ast
import builtins
import multiprocessing
import os
import re
import sys
import time
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from traceback import format_exception_only
from typing import Any, NamedTuple

import psutil
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from traitlets.config import Config

from bfskit import exercises, widgets
from bfskit.classroom.course import ANY_TEST
from bfskit.classroom.grading.prepare import NotebookCell
from bfskit.exercises import check

STATEMENT_SECONDS, TEST_SECONDS = 30, 180
MOST_BYTES, MOST_STARTS, MOST_ERRORS = 2 * 2**30, 20, 3
# Where forking is safe, the kit is imported once for the whole class.
PROCESSES: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
PROCESSES.set_forkserver_preload([__name__, "matplotlib.pyplot"])
FOR_SHOW = {*widgets.__all__, *exercises.__all__, "print", "display"}
ASSERT_OR_MAGIC = re.compile(r"assert\b|get_ipython\(\)\.(system|run_line_magic)\((?!'(run|time)')")


class AnswerMark(NamedTuple):
    test: str  # its grade_id
    points: float
    reason: str  # how the points were reached
    mistake: str = ""  # its name, or failing that the report's headline; none unless attempted
    report: str = ""
    pictures: tuple[str, ...] = ()  # PNG files, in base64
    out_of: float = 0


class Underway(NamedTuple):
    text: str  # a statement, or a test's grade_id
    is_test: bool = False


@dataclass
class Sitting:
    cells: list[NotebookCell]  # the student's code, with the teacher's tests
    teachers: list[NotebookCell]  # the notebook in source/
    seed: str
    folder: Path
    skipped: frozenset[Underway] = frozenset()

    def run(self, stop: Event) -> tuple[dict[str, AnswerMark], list[str]]:
        """The marks, and notes on the statements that were left out or may have cost points."""
        # Each set of words has one order in every run, and no plot opens a window.
        os.environ.update(PYTHONHASHSEED="0", MPLBACKEND="agg")
        marks: dict[str, AnswerMark] = {}
        notes: list[str] = []
        for _ in range(MOST_STARTS):
            messages: list[Any] = []
            cause = self._listen(stop, messages)
            marks |= {each.test: each for each in messages if isinstance(each, AnswerMark)}
            if not cause:
                errors = dict.fromkeys(each for each in messages if isinstance(each, str))
                is_short = any(mark.mistake for mark in marks.values())
                return marks, notes + list(errors)[: MOST_ERRORS * is_short]
            if stop.is_set() or not (steps := [m for m in messages if isinstance(m, Underway)]):
                break
            if (last := steps[-1]).is_test:
                reason = f"It earns nothing, since checking it {cause}."
                marks.setdefault(last.text, AnswerMark(last.text, 0, reason, f"it {cause}"))
            else:
                notes.append(f"`{last.text.splitlines()[0][:60]}` {cause}, and was left out")
            self.skipped |= {last, *(Underway(test, True) for test in marks)}
        raise RuntimeError(f"it {cause}")

    def _listen(self, stop: Event, messages: list[Any]) -> str:
        """Collect one process's messages. The result is why it did not finish, if it did not."""
        ours, theirs = PROCESSES.Pipe(duplex=False)
        with theirs:
            (process := PROCESSES.Process(target=self._sit, args=[theirs])).start()
        seconds, began = TEST_SECONDS, time.monotonic()
        try:
            while time.monotonic() < began + seconds and not stop.is_set():
                if not ours.poll(0.25):
                    if psutil.Process(process.pid).memory_info().rss > MOST_BYTES:
                        return f"took over {MOST_BYTES / 2**30:g} GiB of memory"
                elif (message := ours.recv()) is None:
                    return ""
                else:
                    messages.append(message)
                    is_statement = isinstance(message, Underway) and not message.is_test
                    seconds = STATEMENT_SECONDS if is_statement else TEST_SECONDS
                    began = time.monotonic()
            return f"ran for over {seconds} seconds"
        except (EOFError, OSError, psutil.Error):
            return "crashed Python"
        finally:
            with suppress(psutil.Error):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
            process.kill()
            process.join()

    def _sit(self, pipe: Any) -> None:
        """Send each Underway before it runs, each AnswerMark and error, and in the end None."""
        for stream in (0, 1, 2):  # the teacher's terminal is not for a student's code
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        os.chdir(self.folder)
        sys.path.insert(0, str(self.folder))
        self._send = pipe.send
        no_history = Config(HistoryManager={"enabled": False})
        self._shell: Any = InteractiveShell.instance(config=no_history)
        self._first_names, first_builtins = dict(self._shell.user_ns), dict(vars(builtins))
        for cell in self.cells:
            self._run_cell(_without_test(cell), self._shell.user_ns)
            if cell.points is not None and Underway(cell.grade_id, True) not in self.skipped:
                builtins.__dict__.update(first_builtins)
                sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))
                warnings.simplefilter("ignore")
                os.chdir(self.folder)
                self._send(Underway(cell.grade_id, True))
                try:
                    self._run_test(cell.grade_id, cell.points, cell.source.strip())
                except BaseException as error:
                    reason = f"It earns nothing, since its test ended in {_text(error)}"
                    self._send(AnswerMark(cell.grade_id, 0, reason, "it could not be checked"))
        self._send(None)

    def _run_cell(self, source: str, names: dict[str, Any]) -> None:
        try:
            python = self._shell.transform_cell(source)
            file, statements = self._shell.compile.cache(python), ast.parse(python).body
        except Exception as error:
            self._send(f"a cell ended in {_text(error)}")
            return
        # These define nothing, take most of a lesson's time, and may never end.
        for_show = "|".join(FOR_SHOW | {re.escape(c.grade_id) for c in self.cells if c.grade_id})
        for statement in statements:
            step = Underway(ast.get_source_segment(python, statement) or "")
            is_idle = re.match(rf"({for_show})\(", step.text) or ASSERT_OR_MAGIC.match(step.text)
            if not is_idle and step not in self.skipped:
                self._send(step)
                try:
                    exec(self._shell.compile(ast.Module([statement], []), file, "exec"), names)
                except BaseException as error:
                    self._send(f"a cell ended in {_text(error)}")

    def _run_test(self, name: str, out_of: float, source: str) -> None:
        if not (test := ANY_TEST.fullmatch(source)):
            # The teacher wrote it. As in nbgrader, a number on its last line is its mark.
            self._shell.ast_node_interactivity, points = "last_expr", out_of
            (ran := self._shell.run_cell(source)).raise_error()
            with suppress(ValueError):
                points = min(max(float(str(ran.result)), 0), out_of)
            self._send(AnswerMark(name, points, "That is what your teacher's test gave it."))
            return
        task = self._exercise(name, test["task"])
        function = eval(test["name"], self._shell.user_ns)
        report = check(task, function, own_search=True, seed=self.seed)
        share, reason = report.score, report.reason
        if test["all_or_none"] and 0 < share < 1:
            share, reason = 0, "It does not pass, and this test gives all its points or none."
        mistake = report.mistake or report.headline.split(". ")[0]
        is_wrong = report.attempted and not report.passed
        mark = AnswerMark(name, round(share * out_of, 2), reason, mistake * is_wrong, repr(report))
        self._send(mark)  # it stands, whatever happens in drawing the report
        with suppress(BaseException), capture_output() as shown:
            display(report)
            pictures = (output.data.get("image/png") for output in shown.outputs)
            self._send(mark._replace(pictures=tuple(filter(None, pictures))))

    def _exercise(self, test: str, expression: str) -> Any:
        """The name of one of the kit's, or else what the teacher's cells make, among themselves."""
        names = dict(self._first_names)
        if not re.fullmatch(r"""['"]\w+['"]""", expression):
            last = [cell.grade_id for cell in self.teachers].index(test)
            for cell in self.teachers[: last + 1]:
                self._run_cell("" if cell.is_answer else _without_test(cell), names)
            self._send(Underway(test, True))
            # An answer may be compared with an instance of the teacher's class.
            classes = ((name, each) for name, each in names.items() if isinstance(each, type))
            self._shell.user_ns.update(c for c in classes if c[1].__module__ == "__main__")
        return eval(expression, names)


def _without_test(cell: NotebookCell) -> str:
    test = ANY_TEST.fullmatch(cell.source.strip())
    return test["setup"] if test else cell.source * (cell.is_code and cell.points is None)


def _text(error: BaseException) -> str:
    return format_exception_only(error)[-1].strip()[:200]
