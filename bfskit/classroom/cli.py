"""The `gridlib` command. Each part is imported when it is needed, so that `solve` starts fast."""

import errno
import io
import json
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from bfskit import answers
from bfskit.classroom import files, inputs, workspace
from bfskit.classroom.arguments import parse_arguments
from bfskit.classroom.roster import Roster, read_roster
from gridlib import InputError, Memory, Office, SearchLimitError, Valley
from gridlib.errors import naming
from gridlib.limits import MAX_FILE_BYTES
from gridlib.reading.text import load_file

FILE_TROUBLES = {
    errno.ENOSPC: "the disk is full. Make room",
    errno.EDQUOT: "your share of the disk is used up. Make room",
    errno.EFBIG: "a file is too large for this disk or for your limits. Use another disk",
    errno.EROFS: "it is on a read-only disk. Copy the folder to one that you may write on",
    errno.EACCES: "it is read-only, locked or not yours. Close it or change its permissions",
    errno.EPERM: "it is read-only, locked or not yours. Close it or change its permissions",
}


def main(argv: Sequence[str] | None = None) -> int:
    options = parse_arguments(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit a Windows code page
    try:
        if options.command == "lab":
            return _lab(options)
        print(COMMANDS[options.command](options))
    except InputError as error:
        return _fail(str(error))
    except SearchLimitError as error:
        return _fail(re.sub(r"larger max_(\w+)", r"larger --max-\1", str(error)))
    except OSError as error:
        return _fail(_file_trouble(error))
    except KeyboardInterrupt:
        return 130
    return 0


def _fail(message: str) -> int:
    print(f"gridlib: {message}", file=sys.stderr)
    return 1


def _file_trouble(error: OSError) -> str:
    if error.errno not in FILE_TROUBLES:
        return str(error)
    failure = "cannot write"
    if error.filename:
        path = Path(error.filename2 or error.filename)
        is_draft = path.suffix == ".part"  # the name means nothing to the user
        failure = f"cannot write in {path.parent}" if is_draft else f"cannot use {path}"
    cause = FILE_TROUBLES[error.errno]
    return f"{failure}: {cause}, and run the command again. No file was left half written."


def _solve(options: Namespace) -> str:
    if options.file == "-":
        name = "standard input"
        content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    elif options.puzzle == "office" and re.fullmatch(r"-?[0-9]+", options.file):
        name = "the command line"
        content = options.file.encode()
    else:
        name = options.file
        content = load_file(options.file, bytes)
    with naming(name):
        solved = _answers(content, options)
    if options.json:
        return json.dumps({"puzzle": options.puzzle, **solved.values})
    return "\n".join(solved.lines)


def _answers(content: bytes, options: Namespace) -> answers.Answers:
    if options.puzzle == "memory":
        memory = Memory.parse(content, size=options.size)
        return answers.memory_answers(memory, options.count)
    if options.puzzle == "office":
        office = Office.parse(content)
        return answers.office_answers(office, options.goal, options.limit, options.max_states)
    valley = Valley.parse(content)
    return answers.valley_answers(valley, options.trips, options.max_minutes)


def _lab(options: Namespace) -> int:
    folder = workspace.meant(options.folder)
    print(files.write_from(options.source, folder, workspace.init), flush=True)
    return workspace.open_lab(folder, options.jupyter_options)


def _init(options: Namespace) -> str:
    return files.write_from(options.source, workspace.meant(options.folder), workspace.init)


def _export(options: Namespace) -> str:
    from bfskit.classroom.export import write_html

    return files.write_from(options.source, options.folder, write_html)


def _course(options: Namespace) -> str:
    from bfskit.classroom.course import write_course

    return files.write_from(options.source, options.folder, write_course)


def _class(options: Namespace) -> str:
    roster = _roster(options)
    return inputs.write_class(roster.students, options.seed, options.folder)


def _grade(options: Namespace) -> str:
    from bfskit.classroom.grading.column import GradeColumn
    from bfskit.classroom.grading.run import grade

    roster = _roster(options)
    with naming(options.roster):
        column = GradeColumn(roster, options.lab, options.into, options.out_of, options.replace)
    return grade(
        options.course,
        options.lab,
        options.submissions,
        column,
        again=options.again,
        is_confined=not options.unconfined,
    )


def _roster(options: Namespace) -> Roster:
    roster = load_file(options.roster, lambda content: read_roster(content, options.column))
    print(roster, flush=True)
    return roster


COMMANDS = {
    "solve": _solve,
    "init": _init,
    "export": _export,
    "course": _course,
    "class": _class,
    "grade": _grade,
}
