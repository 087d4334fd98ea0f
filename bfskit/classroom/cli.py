"""The `gridlib` command. Its arguments are in commands.toml."""

import argparse
import io
import json
import re
import sys
import tomllib
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from bfskit import answers
from bfskit.classroom import course, export, files, handouts, workspace
from bfskit.classroom.grading.column import GradeColumn
from bfskit.classroom.roster import read_roster
from gridlib import InputError, Memory, Office, SearchLimitError, Valley
from gridlib.errors import naming
from gridlib.limits import MAX_FILE_BYTES
from gridlib.reading.text import load_file

COMMANDS = tomllib.loads(Path(__file__).with_name("commands.toml").read_text("utf-8"))
WRITERS = {"export": export.write_html, "course": course.write_course}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    split = words.index("--") if words[:1] == ["lab"] and "--" in words else len(words)
    parser = argparse.ArgumentParser(prog="gridlib", description="Lessons on breadth-first search.")
    versions = (each.version for each in metadata.distributions(name="bfs-teaching-kit"))
    version = f"gridlib {next(versions, '(not installed)')}"
    parser.add_argument("--version", action="version", version=version)
    _add_commands(parser, COMMANDS, "command")
    options = parser.parse_args(words[:split])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit a Windows code page
    try:
        if options.command == "solve":
            print(_solve(options))
        elif options.command in ("class", "grade"):
            print(_use_roster(options))
        else:
            write = WRITERS.get(options.command, workspace.init)
            folder = workspace.meant(options.folder) if write is workspace.init else options.folder
            print(files.write_from(options.source, folder, write), flush=True)
        return workspace.open_lab(folder, words[split + 1 :]) if options.command == "lab" else 0
    except (InputError, SearchLimitError, OSError) as error:
        print(f"gridlib: {str(error).replace('larger max_', 'larger --max-')}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _add_commands(parser: argparse.ArgumentParser, table: dict[str, Any], dest: str) -> None:
    types = {"int": int, "path": Path, "cell": _cell, "worth": _worth}
    commands = parser.add_subparsers(required=True, dest=dest)
    for name, own in table["commands"].items():
        command = commands.add_parser(name, help=own["help"], description=own["help"])
        if "commands" in own:
            _add_commands(command, own, "puzzle")
        for arguments in (own.get("arguments", {}), COMMANDS["shared"].get(own.get("shares"), {})):
            for flag, settings in arguments.items():
                typed = {"type": types[settings["type"]]} if "type" in settings else {}
                command.add_argument(flag, **(settings | typed))


def _cell(text: str) -> tuple[int, int]:
    if not (pair := re.fullmatch(r"\(?([0-9]{1,100}), ?([0-9]{1,100})\)?", text)):
        raise argparse.ArgumentTypeError(f"expected two whole numbers such as 31,39, not {text!r}")
    return int(pair[1]), int(pair[2])


def _worth(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,4}([.,][0-9]+)?", text) or not text.strip("0.,"):
        raise argparse.ArgumentTypeError(f"expected a number above 0, such as 100, not {text!r}")
    return float(text.replace(",", "."))


def _solve(options: argparse.Namespace) -> str:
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
            valley = Valley.parse(content)
            found = answers.valley_answers(valley, options.trips, options.max_minutes)
    values = {"puzzle": options.puzzle, **found.values}
    return json.dumps(values) if options.json else "\n".join(found.lines)


def _use_roster(options: argparse.Namespace) -> str:
    if options.command == "grade" and not course.HAS_NBGRADER:
        raise InputError(course.NEEDS_NBGRADER)
    roster = load_file(options.roster, lambda data: read_roster(data, options.column))
    print(roster, flush=True)
    if options.command == "class":
        return handouts.write_class(roster.students, options.seed, options.folder)
    from bfskit.classroom.grading.run import grade

    with naming(options.roster):
        column = GradeColumn(roster, options.lab, options.into, options.out_of, options.replace)
    return grade(options.course, options.lab, options.submissions, column)
