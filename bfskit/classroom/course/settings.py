"""The files at the top of a course: its seed, its shares of marks, and nbgrader's settings."""

import secrets
import tomllib
from dataclasses import asdict, replace
from pathlib import Path

from bfskit.exercises import Shares
from bfskit.saving import write_whole
from gridlib.errors import InputError, naming, quote, unexpected
from gridlib.reading.text import decode

# Releases before 2.0 had these shares built in, and did not look at how an answer's work grows.
EARLIER_SHARES = Shares(one_slip=0.6, two_slips=0.4, most=0.8, slow=1.0)
NEW_SHARES = replace(EARLIER_SHARES, slow=0.8)
SHARES_FILE = "shares.toml"
SHARES_TEXT = """\
# What an answer earns, as a share of its points from 0 to 1, when it falls short.
# After a change, run `gridlib course` again, so that the students' own checks agree.

# One small change would make it right.
one_slip = {one_slip}

# Two small changes would make it right.
two_slips = {two_slips}

# The most that a wrong answer can earn for the cases that it gets right.
most = {most}

# Its answers are right, but its work grows faster than it needs to.
slow = {slow}
"""

CONFIG_FILE = "nbgrader_config.py"
CONFIG = """\
c = get_config()
c.CourseDirectory.course_id = "bfs"
c.GenerateAssignment.force = True  # release/ is already there
"""
GUARD = """
# This course is marked by `gridlib grade`. nbgrader would give other marks, and confine nothing.
from bfskit.classroom.course.autograde import refuse_autograde
refuse_autograde(get_config())
"""


def write_settings(course: Path) -> None:
    """Add what a course lacks of these files. Whatever is there stays."""
    config = course / CONFIG_FILE
    if not (course / SHARES_FILE).exists():
        shares = EARLIER_SHARES if config.exists() else NEW_SHARES
        write_whole(course / SHARES_FILE, SHARES_TEXT.format(**asdict(shares)).encode())
    if not (course / "seed.txt").exists():
        write_whole(course / "seed.txt", f"{secrets.token_hex(16)}\n".encode())
    content = config.read_bytes() if config.exists() else CONFIG.encode()
    if b"refuse_autograde" not in content:
        write_whole(config, content + GUARD.encode())


def read_seed(course: Path) -> str:
    """The seed of the unseen cases. It is drawn once, and is in no folder that students get."""
    return (course / "seed.txt").read_text("utf-8-sig", "replace").strip()


def read_shares(course: Path) -> Shares:
    path = course / SHARES_FILE
    with naming(path):
        try:
            stated = tomllib.loads(decode(path.read_bytes()).lstrip("\ufeff"))
        except tomllib.TOMLDecodeError as error:
            raise unexpected(f"a slip ({error})", "lines such as one_slip = 0.6") from None
        names = list(asdict(NEW_SHARES))
        for name in stated:
            if name not in names:
                raise unexpected(quote(name), f"only {', '.join(names)}")
        for name in names:
            if name not in stated:
                raise unexpected(f"no share called {name}", f"each of {', '.join(names)}")
        try:
            return Shares(**stated)
        except ValueError as error:
            raise InputError(str(error)) from None
