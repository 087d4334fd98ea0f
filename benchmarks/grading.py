"""Time `gridlib grade` on a made-up class's lab 1: python benchmarks/grading.py [STUDENTS]

Of every ten students, five are right, and one each is nearly right, uses a stack, loops without
end, wraps the kit's solver, or hands in the lab untouched. Needs tests/ on PYTHONPATH.
"""

import csv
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

ADOPT_ORPHANS = 36  # Linux's PR_SET_CHILD_SUBREAPER
WRONG = ["NEARLY", "STACK", "ENDLESS", "WRAPPER", "untouched"]
KINDS = [kind for wrong in WRONG for kind in (wrong, "right")]


def gridlib(*words: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "bfskit", *words], check=True, stdout=subprocess.DEVNULL)


def cpu_seconds() -> float:
    """Of all that this process has started. It waits for the orphans, which Linux hands to it."""
    with suppress(ChildProcessError):
        while True:
            os.wait()
    return os.times().children_user + os.times().children_system


def submission(handout: Path, source: Path, kind: str) -> dict:
    answers = {grade_id(cell): cell["source"] for cell in read(source)["cells"] if grade_id(cell)}
    if kind.isupper():
        answers["shortest_steps"] = getattr(downloads, kind)
    return answered(read(handout), **({} if kind == "untouched" else answers))


def main(students: int, folder: Path) -> None:
    course, kinds = folder / "course", [KINDS[number % 10] for number in range(students)]
    gridlib("course", course)
    files = {
        f"name_{number}_1_{path.name}": submission(path, course / "source/lab1" / path.name, kind)
        for number, kind in enumerate(kinds, start=100)
        for path in course.glob("release/lab1/*.ipynb")
    }
    download = downloads.zipped(folder / "submissions.zip", files)
    roster = downloads.canvas_roster(folder / "roster.csv", kinds)
    is_linux = sys.platform == "linux" and ctypes.CDLL(None).prctl(ADOPT_ORPHANS, 1, 0, 0, 0) == 0
    before, began = is_linux and cpu_seconds(), time.perf_counter()
    gridlib("grade", course, "lab1", download, "--roster", roster)
    seconds = time.perf_counter() - began
    work = f", and {cpu_seconds() - before:.0f} s of CPU" if is_linux else ""
    print(f"{students} students, {len(files)} notebooks, {os.cpu_count()} cores:")
    print(f"{seconds:.0f} s by the clock{work}")
    marks = defaultdict(set)
    with (course / "marks/lab1.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))[1:]  # below Points Possible
    for row in rows:
        marks[row["Student"]].add(row["lab1"])
    for kind, given in marks.items():
        print(f"  {kind.lower()}: {', '.join(sorted(given))}")
    if len(rows) < students or any(len(given) > 1 for given in marks.values()):
        sys.exit("The same work did not always get the same mark.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 60, Path(scratch))
