"""What a course and its grading agree on: the cell that tests an exercise, and the seed."""

import re
import secrets
from pathlib import Path

from bfskit.saving import write_whole

# For a student's own runs, and for `nbgrader autograde`, which takes the cell's result as its mark.
TEST = """import sys, IPython.display, bfskit.exercises

report = bfskit.exercises.check({arguments}, own_search=True)
IPython.display.display(report)
sys.displayhook({points} * report.score)  # your points, out of {points}"""
# That cell as any release wrote it. The first release's gives all its points or none.
ANY_TEST = re.compile(
    r"(?P<setup>(?s:.*))^report = [\w.]*check\((?P<task>.+), (?P<name>\w+)(, own_search=True)?\)\n"
    r"[\w.]*display\(report\)\n"
    r"((?P<all_or_none>assert report\.passed)|[\w.(]+ \* report\.score\)?( *#.*)?)",
    re.MULTILINE,
)


def course_seed(course: Path) -> str:
    """The seed of the unseen cases. It is drawn once, and is in no folder that students get."""
    path = course / "seed.txt"
    if not path.exists():
        write_whole(path, f"{secrets.token_hex(16)}\n".encode())
    return path.read_text("utf-8-sig", "replace").strip()
