"""An attempt runs in another process: right code passes there, and no accident reaches us."""

import logging
import os
import subprocess
import sys
import sysconfig
import textwrap

import psutil
import pytest
from attempts import build

from bfskit.checker.running import origin, supervisor
from bfskit.exercises import CheckerError, Exercise, check

DOUBLE = Exercise("double", lambda n: 2 * n, [(1,), (2,), (3,)])


def attempt(body, above=""):
    return build("f", f"{above}\ndef f(n):\n{textwrap.indent(body, '    ')}\n")


RIGHT = {
    "two globals share a set": (
        "A.clear(); A.update(range(n))\nreturn 2 * len(B)",
        "A = B = set()",
    ),
    "own objects as keys": (
        "return n * TABLE[KEY]",
        "class Key: pass\nKEY = Key()\nTABLE = {KEY: 2}",
    ),
    "a helper named exit": ("return exit(n)", "def exit(n): return 2 * n"),
    "a global queue": ("Q.put(n)\nreturn 2 * Q.get()", "import queue\nQ = queue.Queue()"),
    "a lock": ("with LOCK: return 2 * n", "import threading\nLOCK = threading.Lock()"),
    "a generator": ("return n * next(TWOS)", "TWOS = (2 for _ in range(99))"),
    "an open file": ("print(n, file=LOG)\nreturn 2 * n", "import os\nLOG = open(os.devnull, 'w')"),
    "globals by name": ("return n * globals()['T' + 'WO']", "TWO = 2"),
    "a cached recursion": (
        "return g(n)",
        "from functools import cache\n@cache\ndef g(n): return n and 2 + g(n - 1)",
    ),
    "sleeping": ("for _ in range(500): sleep(0.1)\nreturn 2 * n", "from time import sleep"),
    "showing": (
        "for _ in range(20):\n"
        "    display(n); show(Scene(GRID), description=''); figure, ax = plt.subplots()\n"
        "    ax.plot([n]); plt.show(); AX.plot([n])\n"
        "return 2 * n",
        "import matplotlib.pyplot as plt\nfrom matplotlib.figure import Figure\n"
        "from gridlib import Grid\nfrom bfskit.plots import Scene\n"
        "from bfskit.widgets import show\n"
        "GRID, AX = Grid.parse('.'), Figure().add_subplot()",
    ),
    "showing, imported inside": (
        "from IPython.display import display\ndisplay(n)\nreturn 2 * n",
        "",
    ),
}


@pytest.mark.parametrize("kind", RIGHT)
def test_right_code_passes_and_shows_nothing(kind, capfd):
    report = check(DOUBLE, attempt(*RIGHT[kind]))
    assert report.passed, report
    assert capfd.readouterr() == ("", "")


def test_the_notebook_keeps_no_change():
    above = "import functools, logging\nclass Box: pass\nBOX, LOG = Box(), []\n"
    above += "note = functools.partial(list.append, LOG)\n@functools.cache\ndef g(n): return 2 * n"
    function = attempt("BOX.last = n; note(n); logging.basicConfig(force=True)\nreturn g(n)", above)
    handlers, names = list(logging.root.handlers), function.__globals__
    assert check(DOUBLE, function).passed
    assert (vars(names["BOX"]), names["LOG"], names["g"].cache_info().currsize) == ({}, [], 0)
    assert logging.root.handlers == handlers


def test_an_edited_helper_of_the_reference_counts_at_once():
    reference = attempt("return factor() * n", "def factor(): return 2")
    exercise = Exercise("scale", reference, [(1,), (2,)])
    assert check(exercise, lambda n: 2 * n)
    reference.__globals__["factor"] = lambda: 3
    assert check(exercise, lambda n: 3 * n) and not check(exercise, lambda n: 2 * n)


@pytest.mark.thorough
def test_a_slow_reference_allows_a_slow_answer():
    slow = attempt("for _ in range(2_000_000): pass\nreturn n")
    assert check(Exercise("slow", slow, [(1,)]), slow).passed


QUICK_ACCIDENTS = {
    "__import__('sys').exit()": "SystemExit",
    "return input()": "nobody answers",
}
SLOW_ACCIDENTS = {
    "while True: pass": "stopped",
    "while True:\n try:\n  while n: n += 1\n except: pass": "still going",
    "while True:\n try:\n  while n: pass\n except BaseException as e: n = e": "stopped",
    "a = 3\nwhile True: a *= a": "far too long",
    "return sum(__import__('itertools').count())": "far too long",
    "pile = [n]\nwhile True: pile += pile": "MiB of memory",
    "seen = []\nwhile n not in seen: seen.append(-1)": "still going",
    "__import__('threading').Event().wait()": "waiting",
    "__import__('os')._exit(0)": "crashed",
    "return f(n)": "RecursionError",
    "__import__('sys').setrecursionlimit(10**6)\nreturn next(map(f, [n]))": "f: it",
}


@pytest.mark.parametrize(
    ("body", "words"),
    [
        *QUICK_ACCIDENTS.items(),
        *(pytest.param(*pair, marks=pytest.mark.thorough) for pair in SLOW_ACCIDENTS.items()),
    ],
)
def test_an_accident_gets_a_verdict_and_spoils_no_later_check(body, words):
    report = check(Exercise("f", abs, [(1,)]), attempt(body))
    assert not report.passed and words in str(report)
    assert check(DOUBLE, lambda n: n + n).passed


def worker():
    """The process that runs the checks."""
    check(DOUBLE, lambda n: n + n)
    return psutil.Process(supervisor.SUPERVISOR.connection.pulse.process)


@pytest.fixture
def starting_with(tmp_path, monkeypatch):
    """Make each new worker run some code as Python starts."""

    def set_up(code):
        (tmp_path / "sitecustomize.py").write_text(code)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setattr(supervisor, "SUPERVISOR", supervisor.Supervisor())

    yield set_up
    if supervisor.SUPERVISOR.connection:
        supervisor.SUPERVISOR.connection.close()


def test_noise_at_the_workers_start_harms_nothing(starting_with):
    starting_with("import os\nos.write(1, b'hello')\nos.write(2, b'warning' * 99)\nprint('more')")
    assert check(DOUBLE, lambda n: 2 * n).score == 1


def test_a_worker_that_cannot_start_is_our_failure(starting_with):
    starting_with("import os\nos.write(2, b'no room')\nos._exit(1)")
    with pytest.raises(CheckerError, match="no room"):
        check(DOUBLE, lambda n: 2 * n)


def test_a_worker_that_is_killed_between_checks_is_replaced():
    worker().kill()
    assert check(DOUBLE, lambda n: 2 * n).passed


@pytest.mark.thorough
@pytest.mark.parametrize("signal", ["SIGKILL", "SIGTERM"])
def test_a_worker_that_is_killed_once_during_a_call_blames_no_case(tmp_path, signal):
    sign = tmp_path / "killed"
    body = f"if not os.path.exists({str(sign)!r}):\n    open({str(sign)!r}, 'w').close()\n"
    body += f"    os.kill(os.getpid(), signal.{signal})\nreturn 2 * n"
    assert check(DOUBLE, attempt(body, "import os, signal")).passed
    assert sign.exists()


@pytest.mark.thorough
def test_a_worker_that_keeps_dying_in_the_reference_gives_no_mark():
    exercise = Exercise("f", attempt("os._exit(1)", "import os"), [(1,)])
    with pytest.raises(CheckerError):
        check(exercise, abs)


@pytest.mark.thorough
def test_an_idle_worker_ends(monkeypatch):
    process = worker()
    monkeypatch.setattr(supervisor, "IDLE_SECONDS", 0.2)
    check(DOUBLE, lambda n: n + n)
    _, alive = psutil.wait_procs([process], timeout=30)
    assert not alive
    assert check(DOUBLE, lambda n: n + n).passed


def test_a_standard_library_under_a_linked_path_is_not_the_learners_code(tmp_path):
    link = tmp_path / "linked"
    link.symlink_to(sysconfig.get_path("stdlib"))
    assert not origin.is_learners(str(link / "queue.py"))
    assert origin.is_learners(str(tmp_path / "queue.py"))


@pytest.mark.thorough
def test_a_library_in_the_users_own_folder_is_not_the_learners_code(tmp_path):
    packages = tmp_path / "lib" / "site-packages"
    packages.mkdir(parents=True)
    (packages / "tool.py").write_text("def use(n):\n    return n / 0\n")
    (tmp_path / "mine.py").write_text(
        "import tool\nfrom bfskit.exercises import Exercise, check\n"
        "def f(n):\n    return tool.use(n)\n"
        "print(check(Exercise('f', abs, [(1,)]), f).findings[0].place.file)"
    )
    settings = os.environ | {"PYTHONPATH": os.pathsep.join([str(packages), *sys.path])}
    command = [sys.executable, str(tmp_path / "mine.py")]
    assert subprocess.check_output(command, env=settings, text=True).strip().endswith("mine.py")
