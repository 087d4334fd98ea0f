"""The `gridlib` command."""

import argparse
import io
import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from gridlib import InputError, Memory, Office, SearchLimitError, Valley, answers
from gridlib.classroom import course, export, handouts, workspace
from gridlib.classroom.roster import read_roster
from gridlib.errors import naming
from gridlib.limits import MAX_FILE_BYTES, MAX_STATES
from gridlib.reading.text import load_file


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
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    _add_puzzles(commands.add_parser("solve", help="print both answers for an input"))

    lab = commands.add_parser(
        "lab", help="open the lessons in JupyterLab", epilog="Options after -- go to JupyterLab."
    )
    lab.add_argument("folder", type=Path, nargs="?", default=Path(), help="default: this folder")
    lab.set_defaults(
        run=lambda options: workspace.open_lab(options.folder, options.jupyter_options)
    )

    for name, purpose, write in [
        ("init", "copy the lessons and their data into a folder", workspace.init),
        ("export", "write the lessons as HTML that reads offline", export.write_html),
        ("course", "write an nbgrader course made from the lessons", course.write_course),
    ]:
        command = commands.add_parser(name, help=purpose)
        command.add_argument("folder", type=Path)
        command.set_defaults(run=lambda options, write=write: print(write(options.folder)))

    inputs = commands.add_parser("class", help="write inputs for each student, and an answer key")
    inputs.add_argument("roster", type=Path, help="a CSV file, or one name on each line")
    inputs.add_argument("folder", type=Path)
    inputs.add_argument("--seed", required=True, help="any text; keep it from the students")
    inputs.add_argument("--column", help="the header of the column that tells students apart")
    inputs.set_defaults(run=_write_class)
    return parser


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


def _write_class(options: argparse.Namespace) -> None:
    students, method = load_file(options.roster, lambda data: read_roster(data, options.column))
    print(f"Students: {len(students)}, told apart by {method}.", flush=True)

    def progress(done: int) -> None:
        ending = "\n" if done == len(students) else ""
        print(f"\r{done} of {len(students)} students", end=ending, file=sys.stderr, flush=True)

    print(handouts.write_class(students, options.seed, options.folder, progress))
