"""An attempt runs in another process: right code passes there, and no accident reaches us."""

import logging
import os
import subprocess
import sys
import textwrap

import psutil
import pytest
from attempts import build, shortest

from bfskit.checker.running import supervisor
from bfskit.exercises import Exercise, check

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
        "for _ in range(200):\n"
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


def test_a_slow_reference_allows_a_slow_answer():
    slow = attempt("for _ in range(2_000_000): pass\nreturn n")
    assert check(Exercise("slow", slow, [(1,)]), slow).passed


ACCIDENTS = {
    "while True: pass": "stopped",
    "while True:\n try:\n  while n: n += 1\n except: pass": "still going",
    "while True:\n try:\n  while n: pass\n except BaseException as e: n = e": "stopped",
    "a = 3\nwhile True: a *= a": "far too long",
    "return sum(__import__('itertools').count())": "far too long",
    "pile = [n]\nwhile True: pile += pile": "MiB of memory",
    "seen = []\nwhile n not in seen: seen.append(-1)": "still going",
    "__import__('threading').Event().wait()": "waiting",
    "__import__('sys').exit()": "SystemExit",
    "__import__('os')._exit(0)": "crashed",
    "return input()": "nobody answers",
    "return f(n)": "RecursionError",
    "__import__('sys').setrecursionlimit(10**6)\nreturn next(map(f, [n]))": "f: it",
}


@pytest.mark.parametrize("body", ACCIDENTS)
def test_an_accident_gets_a_verdict_and_spoils_no_later_check(body):
    report = check(Exercise("f", abs, [(1,)]), attempt(body))
    assert not report.passed and ACCIDENTS[body] in str(report)
    assert check(DOUBLE, lambda n: n + n).passed


def test_printing_and_changing_arguments_harm_nothing(capfd):
    edit = "    while queue: => \n    print('noise' * 9999); walls.add(start)\n    while queue:"
    assert check("shortest_steps", shortest(edit)) and check("shortest_steps", shortest(None))
    assert capfd.readouterr().out == ""


def test_an_idle_worker_ends(monkeypatch):
    monkeypatch.setattr(supervisor, "IDLE_SECONDS", 0.2)
    check(DOUBLE, lambda n: n + n)
    assert not psutil.wait_procs([psutil.Process(supervisor._worker._child.pid)], timeout=30)[1]
    assert check(DOUBLE, lambda n: n + n).passed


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
