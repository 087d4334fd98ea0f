"""Time `gridlib grade` on a made-up class's lab 1. Needs tests/ on PYTHONPATH.

Of every ten students, five are right, and one each is nearly right, uses a stack, loops without
end, wraps the kit's solver, or hands in the lab untouched.
"""

import argparse
import ctypes
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import downloads
from downloads import answered, grade_id, read

PR_SET_CHILD_SUBREAPER = 36
WRONG_STEPS = {
    "nearly": downloads.NEARLY,
    "stack": downloads.STACK,
    "endless": downloads.ENDLESS,
    "wrapper": downloads.WRAPPER,
}
KINDS = [kind for wrong in [*WRONG_STEPS, "untouched"] for kind in (wrong, "right")]


def submission(course, name, kind):
    handout = read(course / "release/lab1" / name)
    if kind == "untouched":
        return handout
    source = read(course / "source/lab1" / name)
    answers = {grade_id(cell): cell["source"] for cell in source["cells"] if grade_id(cell)}
    if kind in WRONG_STEPS:
        answers["shortest_steps"] = WRONG_STEPS[kind]
    return answered(handout, **answers)


def processor_seconds():
    """Of all that this process has started. It waits for the orphans, which Linux hands to it."""
    with suppress(ChildProcessError):
        while True:
            os.wait()
    return os.times().children_user + os.times().children_system


def measure(command, students, folder):
    """Grade a class with this `gridlib` command, print the times, and return the clock's."""

    def gridlib(*words):
        subprocess.run([*command, *words], check=True, stdout=subprocess.DEVNULL, cwd=folder)

    course = folder / "course"
    gridlib("course", course)
    kinds = [KINDS[number % len(KINDS)] for number in range(students)]
    files = {}
    for number, kind in enumerate(kinds, start=100):
        for path in course.glob("release/lab1/*.ipynb"):
            files[f"name_{number}_1_{path.name}"] = submission(course, path.name, kind)
    download = downloads.zipped(folder / "submissions.zip", files)
    roster = downloads.canvas_roster(folder / "roster.csv", kinds)

    used_before = processor_seconds() if sys.platform == "linux" else None
    began = time.perf_counter()
    gridlib("grade", course, "lab1", download, "--roster", roster)
    seconds = time.perf_counter() - began
    print(f"{students} students, {len(files)} notebooks, {os.cpu_count()} cores:")
    print(f"  {seconds:.0f} s by the clock")
    if used_before is not None:
        print(f"  {processor_seconds() - used_before:.0f} s of processor time")
    check_marks(course, students)
    return seconds


def check_marks(course, students):
    rows = downloads.sheet(course / "marks/lab1.csv")[1:]  # below Points Possible
    marks = defaultdict(set)
    for row in rows:
        marks[row["Student"]].add(row["lab1"])
    for kind, given in marks.items():
        print(f"  {kind}: {', '.join(sorted(given))} points")
    if len(rows) < students or any(len(given) > 1 for given in marks.values()):
        sys.exit("The same work did not always get the same mark.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int, nargs="?", default=60)
    parser.add_argument("--quick", action="store_true", help="grade only four students")
    parser.add_argument("--beside", metavar="PATH", help="another release's gridlib command")
    options = parser.parse_args()
    students = 4 if options.quick else options.students
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    with tempfile.TemporaryDirectory() as folder:
        seconds = measure([sys.executable, "-m", "bfskit"], students, Path(folder))
    if options.beside:
        print(f"With {options.beside}:")
        with tempfile.TemporaryDirectory() as folder:
            other_seconds = measure([os.path.abspath(options.beside)], students, Path(folder))
        print(f"This release takes {seconds / other_seconds:.2f} times as long.")


if __name__ == "__main__":
    main()
