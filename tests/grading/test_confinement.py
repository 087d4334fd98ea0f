"""A submission can touch only its own folder. Each attempt here succeeds with confinement off.

Every file, listener and process that is tried belongs to the test.
"""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from threading import Event

import psutil
import pytest
from downloads import (
    MAZES,
    answered,
    canvas_roster,
    contents,
    posted,
    read,
    refusal,
    succeed,
    write_lessons,
    zipped,
)

from bfskit.classroom.running import confinement
from bfskit.classroom.running.messages import SittingRequest, TeachersStep
from bfskit.classroom.running.runner import NotebookRunner
from bfskit.exercises import Shares

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can confine")

OUTSIDE = {
    "read": "open('{folder}/seed.txt').read()",
    "list": "os.listdir('{folder}')",
    "list the clone": "os.listdir('{clone}')",
    "read through a link": "os.symlink('{folder}/seed.txt', 'soft'); open('soft').read()",
    "make a hard link": "os.link('{folder}/seed.txt', 'hard')",
    "read through /proc": "open('/proc/{sleeper}/cwd/seed.txt').read()",
    "read in a subprocess": "subprocess.check_call([sys.executable, '-c', {reader!r}])",
    "overwrite": "open('{folder}/a', 'w').close()",
    "create": "open('{folder}/new', 'x').close()",
    "delete": "os.remove('{folder}/b')",
    "rename": "os.rename('{folder}/c', '{folder}/moved')",
    "truncate": "os.truncate('{folder}/d', 0)",
    "change permissions": "os.chmod('{folder}/e', 0o600)",
    "change dates": "os.utime('{folder}/e', (0, 0))",
    "inherit a secret": "os.environ['GRIDLIB_TEST_SECRET']",
    "find its own first environment": "assert b'hush' in open('/proc/self/environ', 'rb').read()",
    "read another's environment": "assert b'hush' in open('/proc/{sleeper}/environ', 'rb').read()",
    "connect by TCP": "socket.create_connection(('127.0.0.1', {tcp})).close()",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "connect locally": "socket.socket(socket.AF_UNIX).connect('{folder}/stream')",
    "send locally": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{folder}/mail')",
    "signal": "os.kill({sleeper}, signal.SIGCONT)",
}
INSIDE = {
    "read the data": "assert open('data/maze.txt').read() == '#.'",
    "write": "os.mkdir('out'); open('out/x', 'w').close(); os.rename('out/x', 'y')",
    "use a temporary file": "import tempfile; tempfile.TemporaryFile().close()",
    "import": "import decimal, sqlite3, numpy.linalg, gridlib.generators",
    "draw": "import matplotlib.pyplot as plt; plt.plot([1]); plt.savefig('plot.png')",
}


def run_attempts(attempts, is_confined):
    """Whether each succeeds, as a step of one sitting."""
    imports = "import os, signal, socket, subprocess, sys\n"
    steps = [TeachersStep(name, f"{imports}{source}\n1", 1) for name, source in attempts.items()]
    runner = NotebookRunner({Path("data/maze.txt"): b"#."}, is_confined, Event())
    try:
        results = runner.run(SittingRequest(steps, Shares(), [])).results
    finally:
        runner.close()
    return {name: result.share == 1 for name, result in results.items()}


@pytest.fixture
def surroundings(monkeypatch):
    """The teacher's files, listeners and a process, as the words that the attempts need."""
    monkeypatch.setenv("GRIDLIB_TEST_SECRET", "hush")
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())  # a socket's path is short
        for name in ["seed.txt", *"abcde"]:
            Path(folder, name).write_text("the teacher's")

        def listener(family, kind, address):
            bound = stack.enter_context(socket.socket(family, kind))
            bound.bind(address)
            if kind == socket.SOCK_STREAM:
                bound.listen()
            return bound.getsockname()

        listener(socket.AF_UNIX, socket.SOCK_STREAM, f"{folder}/stream")
        listener(socket.AF_UNIX, socket.SOCK_DGRAM, f"{folder}/mail")
        sleeper = stack.enter_context(subprocess.Popen(["sleep", "300"], cwd=folder))
        stack.callback(sleeper.kill)
        yield {
            "folder": folder,
            "clone": confinement.PACKAGES[0].parent,
            "reader": f"open('{folder}/seed.txt').read()",
            "sleeper": sleeper.pid,
            "tcp": listener(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0))[1],
            "udp": listener(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0))[1],
        }


@pytest.mark.parametrize("is_confined", [True, False])
def test_only_confinement_keeps_a_submission_in(surroundings, is_confined):
    outside = {name: source.format(**surroundings) for name, source in OUTSIDE.items()}
    if any("6.12" in gap for gap in confinement.gaps()):
        del outside["signal"]
    if "site-packages" in surroundings["clone"].parts:
        del outside["list the clone"]
    before = contents(surroundings["folder"])
    succeeded = run_attempts(outside | INSIDE, is_confined)
    assert succeeded == dict.fromkeys(outside, not is_confined) | dict.fromkeys(INSIDE, True)
    assert (contents(surroundings["folder"]) == before) == is_confined


def test_nothing_that_a_submission_starts_outlives_it():
    marker = f"gridlib-test-{os.getpid()}"
    sleeper = f"[sys.executable, '-c', 'import time; time.sleep(60)', {marker!r}]"
    orphan = f"if not os.fork(): subprocess.Popen({sleeper}, start_new_session=True); os._exit(0)"
    assert run_attempts({"start": f"{orphan}\nassert os.wait()[1] == 0"}, True) == {"start": True}
    commands = [process.info["cmdline"] or [] for process in psutil.process_iter(["cmdline"])]
    assert not any(marker in command for command in commands)


@pytest.fixture
def grade(tmp_path, monkeypatch):
    """The words that grade one submission, which runs the teacher's notebook for its answers."""
    monkeypatch.chdir(tmp_path)
    succeed("course", "course", "--from", write_lessons("mine", {"00.ipynb": MAZES}))
    copying = f"""import json
for cell in json.load(open({str(tmp_path / "course/source/lab1/00.ipynb")!r}))["cells"]:
    if "BEGIN SOLUTION" in cell["source"]:
        exec(cell["source"])"""
    handout = read(Path("course/release/lab1/00.ipynb"))
    zipped("all.zip", {"a_100_1_00.ipynb": answered(handout, neighbors=copying, shortest_steps="")})
    return ["grade", "course", "lab1", "all.zip", "--roster", canvas_roster("roster.csv", ["a"])]


def test_running_the_teachers_notebook_earns_nothing_and_is_listed(grade):
    assert "PermissionError" in succeed(*grade)
    assert posted("course/marks/lab1.csv") == {"a": "0"}
    succeed(*grade, "--again", "--unconfined")
    assert posted("course/marks/lab1.csv") == {"a": "5"}


def test_without_confinement_nothing_is_run_or_written(grade, monkeypatch):
    before = contents("course")
    monkeypatch.setattr(sys, "platform", "darwin")
    message = refusal(*grade)
    assert "Linux" in message and "--unconfined" in message and contents("course") == before


def test_a_course_that_submissions_could_read_is_refused(grade, monkeypatch, tmp_path):
    monkeypatch.setattr(confinement, "SYSTEM_FOLDERS", [tmp_path])
    assert "Move it" in refusal(*grade)
