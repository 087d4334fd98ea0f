"""What can be typed after `gridlib`."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from bfskit.classroom.sheets import as_number
from gridlib.limits import MAX_STATES

GRADE_PURPOSE = "turn a download of submissions into marks and feedback"


def parse_arguments(words: Sequence[str]) -> Namespace:
    jupyter_options: Sequence[str] = []
    if words and words[0] == "lab" and "--" in words:
        split = words.index("--")
        jupyter_options = words[split + 1 :]
        words = words[:split]
    if words and words[0] == "grade":
        # Only a parser with no subcommands lets an optional argument follow the options.
        grade = ArgumentParser(prog="gridlib grade", description=GRADE_PURPOSE)
        _add_grade(grade)
        return grade.parse_intermixed_args(words[1:], Namespace(command="grade"))
    return _parser().parse_args(words, Namespace(jupyter_options=jupyter_options))


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="gridlib", description="Lessons on breadth-first search.")
    parser.add_argument("--version", action="version", version=f"gridlib {_version()}")
    commands = parser.add_subparsers(required=True, dest="command")

    def add_command(name: str, purpose: str) -> ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose)

    _add_puzzles(add_command("solve", "print both answers for an input"))

    lab = add_command("lab", "open the lessons in JupyterLab; options after -- go to it")
    lab.add_argument(
        "folder", type=Path, nargs="?", help="default: your lessons nearby, or else this folder"
    )
    _add_source(lab)

    for name, purpose in [
        ("init", "copy the lessons into a folder, or update them there"),
        ("export", "write the lessons as HTML that reads offline"),
        ("course", "write a course, with the labs to hand out"),
    ]:
        command = add_command(name, purpose)
        command.add_argument("folder", type=Path)
        _add_source(command)

    _add_class(add_command("class", "write inputs for each student, and an answer key"))
    _add_grade(add_command("grade", GRADE_PURPOSE))
    return parser


def _add_puzzles(solve: ArgumentParser) -> None:
    puzzles = solve.add_subparsers(required=True, dest="puzzle")

    def add_puzzle(name: str, purpose: str) -> ArgumentParser:
        puzzle = puzzles.add_parser(name, help=purpose, description=purpose)
        puzzle.add_argument("file", metavar="FILE", help="the input, or - for standard input")
        puzzle.add_argument("--json", action="store_true", help="print one JSON object")
        return puzzle

    memory = add_puzzle("memory", "falling bytes")
    memory.add_argument("--size", type=int, help="default: the largest coordinate + 1")
    memory.add_argument("--count", type=int, help="bytes for part 1 (default: 1024; 12 at size 7)")

    office = add_puzzle("office", "the cubicle maze; FILE may be the number itself")
    office.add_argument("--goal", type=_cell, metavar="X,Y", help="default: the file's, or 31,39")
    office.add_argument("--limit", type=int, default=50, help="steps for part 2 (default: 50)")
    office.add_argument("--max-states", type=int, default=MAX_STATES, help="when to give up")

    valley = add_puzzle("valley", "the blizzard basin")
    valley.add_argument("--trips", type=int, default=3, help="trips for part 2 (default: 3)")
    valley.add_argument("--max-minutes", type=int, help="when to give up")


def _add_source(command: ArgumentParser) -> None:
    command.add_argument(
        "--from", dest="source", type=Path, metavar="DIR", help="your own copy of the lessons"
    )


def _add_column(command: ArgumentParser) -> None:
    command.add_argument("--column", help="the header of the column that tells students apart")


def _add_class(command: ArgumentParser) -> None:
    command.add_argument("roster", type=Path, help="a CSV file, or one name on each line")
    command.add_argument("folder", type=Path)
    command.add_argument("--seed", required=True, help="any text; keep it from the students")
    _add_column(command)


def _add_grade(command: ArgumentParser) -> None:
    command.add_argument("course", type=Path, help="the folder that `gridlib course` wrote")
    command.add_argument("lab", help="such as lab1")
    command.add_argument(
        "submissions",
        type=Path,
        nargs="?",
        help="a zip or a folder from Canvas or Moodle; leave it out to take in only your own marks",
    )
    command.add_argument(
        "--roster",
        type=Path,
        required=True,
        help="the gradebook's CSV export, or Moodle's grading worksheet",
    )
    _add_column(command)
    command.add_argument("--into", metavar="HEADER", help="the roster's column for the marks")
    command.add_argument("--out-of", type=_scale, metavar="N", help="what that column is out of")
    command.add_argument(
        "--replace", action="store_true", help="post marks and comments over different ones"
    )
    command.add_argument(
        "--again", action="store_true", help="grade anew even the work that was graded before"
    )
    command.add_argument(
        "--unconfined",
        action="store_true",
        help="run submissions with your own rights, so that they can read and change your files",
    )


def _version() -> str:
    try:
        return metadata.version("bfs-teaching-kit")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _cell(text: str) -> tuple[int, int]:
    pair = re.fullmatch(r"\(?([0-9]{1,100}), ?([0-9]{1,100})\)?", text)
    if pair is None:
        raise ArgumentTypeError(f"expected two whole numbers such as 31,39, not {text!r}")
    return int(pair[1]), int(pair[2])


def _scale(text: str) -> float:
    number = as_number(text)
    if not number:
        raise ArgumentTypeError(f"expected a number above 0, such as 100, not {text!r}")
    return number
