"""The `gridlib` command."""

import argparse
import io
import json
import re
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import TypeAlias

from bfskit import answers
from bfskit.classroom import course, export, files, handouts, workspace
from bfskit.classroom.grading.column import GradeColumn
from bfskit.classroom.roster import Roster, read_roster
from gridlib import InputError, Memory, Office, SearchLimitError, Valley
from gridlib.errors import naming
from gridlib.limits import MAX_FILE_BYTES, MAX_STATES
from gridlib.reading.text import load_file

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    split = words.index("--") if words[:1] == ["lab"] and "--" in words else len(words)
    options = _parser().parse_args(words[:split])
    options.jupyter_options = words[split + 1 :]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit a Windows code page
    try:
        return options.run(options) or 0
    except (InputError, SearchLimitError, OSError) as error:
        message = str(error)
        if isinstance(error, SearchLimitError):
            message = message.replace("max_", "--max-")
        print(f"gridlib: {message}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="gridlib", description="Lessons on breadth-first search.")
    parser.add_argument("--version", action="version", version=f"gridlib {_version()}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    _add_puzzles(commands.add_parser("solve", help="print both answers for an input"))
    _add_lesson_commands(commands)
    _add_class_commands(commands)
    return parser


def _version() -> str:
    try:
        return metadata.version("bfs-teaching-kit")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _add_lesson_commands(commands: Commands) -> None:
    for name, purpose, write in [
        ("lab", "open the lessons in JupyterLab; options after -- go to it", workspace.init),
        ("init", "copy the lessons into a folder, or update them there", workspace.init),
        ("export", "write the lessons as HTML that reads offline", export.write_html),
        ("course", "write an nbgrader course, with the labs to hand out", course.write_course),
    ]:
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.add_argument("folder", type=Path, nargs="?" if name == "lab" else None, default=".")
        command.add_argument(
            "--from", dest="source", type=Path, metavar="DIR", help="your own copy of the lessons"
        )
        command.set_defaults(run=_write_lessons, write=write, opens=name == "lab")


def _add_class_commands(commands: Commands) -> None:
    inputs = commands.add_parser("class", help="write inputs for each student, and an answer key")
    inputs.add_argument("roster", type=Path, help="a CSV file, or one name on each line")
    inputs.add_argument("folder", type=Path)
    inputs.add_argument("--seed", required=True, help="any text; keep it from the students")
    inputs.set_defaults(run=_write_class)

    grade = commands.add_parser("grade", help="turn a download of submissions into marks")
    grade.add_argument("course", type=Path, help="the folder that `gridlib course` wrote")
    grade.add_argument("lab", help="such as lab1")
    grade.add_argument("submissions", type=Path, help="from Canvas or Moodle: a zip or a folder")
    grade.add_argument("--roster", type=Path, required=True, help="the gradebook's CSV export")
    grade.add_argument("--into", default="", metavar="HEADER", help="the column for the marks")
    grade.add_argument("--out-of", type=_worth, metavar="N", help="what that column is out of")
    grade.add_argument("--replace", action="store_true", help="post marks over different grades")
    grade.set_defaults(run=_grade)
    for command in (inputs, grade):
        command.add_argument("--column", help="the header of the column that tells students apart")


def _add_puzzles(solve: argparse.ArgumentParser) -> None:
    puzzles = solve.add_subparsers(required=True, dest="puzzle")
    memory = puzzles.add_parser("memory", help="falling bytes")
    memory.add_argument("--size", type=int, help="default: the largest coordinate + 1")
    memory.add_argument("--count", type=int, help="bytes for part 1 (default: 1024; 12 at size 7)")
    office = puzzles.add_parser("office", help="the cubicle maze; FILE may be the number itself")
    office.add_argument("--goal", type=_cell, metavar="X,Y", help="default: the file's, or 31,39")
    office.add_argument("--limit", type=int, default=50, help="steps for part 2 (default: 50)")
    office.add_argument("--max-states", type=int, default=MAX_STATES, help="when to give up")
    valley = puzzles.add_parser("valley", help="the blizzard basin")
    valley.add_argument("--trips", type=int, default=3, help="trips for part 2 (default: 3)")
    valley.add_argument("--max-minutes", type=int, help="when to give up")
    for puzzle in (memory, office, valley):
        puzzle.add_argument("file", metavar="FILE", help="the input, or - for standard input")
        puzzle.add_argument("--json", action="store_true", help="print one JSON object")
    solve.set_defaults(run=_solve)


def _cell(text: str) -> tuple[int, int]:
    if not (pair := re.fullmatch(r"\(?([0-9]{1,100}), ?([0-9]{1,100})\)?", text)):
        raise argparse.ArgumentTypeError(f"expected two whole numbers such as 31,39, not {text!r}")
    return int(pair[1]), int(pair[2])


def _worth(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,4}([.,][0-9]+)?", text) or not text.strip("0.,"):
        raise argparse.ArgumentTypeError(f"expected a number above 0, such as 100, not {text!r}")
    return float(text.replace(",", "."))


def _solve(options: argparse.Namespace) -> None:
    if options.file == "-":
        name, content = "standard input", sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    elif options.puzzle == "office" and re.fullmatch(r"-?[0-9]+", options.file):
        name, content = "the command line", options.file.encode()
    else:
        name, content = options.file, load_file(options.file, bytes)
    with naming(name):
        if options.puzzle == "memory":
            found = answers.memory_answers(Memory.parse(content, size=options.size), options.count)
        elif options.puzzle == "office":
            office = Office.parse(content)
            found = answers.office_answers(office, options.goal, options.limit, options.max_states)
        else:
            found = answers.valley_answers(
                Valley.parse(content), options.trips, options.max_minutes
            )
    values = {"puzzle": options.puzzle, **found.values}
    print(json.dumps(values) if options.json else "\n".join(found.lines))


def _write_lessons(options: argparse.Namespace) -> int:
    folder = workspace.meant(options.folder) if options.write is workspace.init else options.folder
    print(files.write_from(options.source, folder, options.write), flush=True)
    return workspace.open_lab(folder, options.jupyter_options) if options.opens else 0


def _read_roster(options: argparse.Namespace) -> Roster:
    roster = load_file(options.roster, lambda data: read_roster(data, options.column))
    print(roster, flush=True)
    return roster


def _progress(done: int, total: int) -> None:
    ending = "\n" if done == total else ""
    print(f"\r{done} of {total} students", end=ending, file=sys.stderr, flush=True)


def _write_class(options: argparse.Namespace) -> None:
    students = _read_roster(options).students
    print(handouts.write_class(students, options.seed, options.folder, _progress))


def _grade(options: argparse.Namespace) -> None:
    if not course.has_nbgrader():
        raise InputError(course.NEEDS_NBGRADER)
    from bfskit.classroom.grading.run import grade

    roster = _read_roster(options)
    with naming(options.roster):
        column = GradeColumn(roster, options.lab, options.into, options.out_of, options.replace)
    print(grade(options.course, options.lab, options.submissions, column, _progress))
