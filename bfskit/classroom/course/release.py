"""All that nbgrader does: take the solutions and hidden tests out of a lab."""

import logging
import tempfile
from importlib.util import find_spec
from logging.handlers import BufferingHandler
from pathlib import Path

from traitlets.config.loader import Config, PyFileConfigLoader

from bfskit.classroom.course.settings import CONFIG_FILE
from bfskit.classroom.files import files_in
from bfskit.saving import write_whole
from gridlib.errors import InputError

HAS_NBGRADER = find_spec("nbgrader") is not None
NEEDS_NBGRADER = 'handing out needs nbgrader: in a clone, pip install -e ".[grading]"'


def release(course: Path, lab: str, *, with_hidden_tests: bool = False) -> dict[Path, bytes]:
    """The students' version of source/LAB, with the tests for any AUTOTEST lines written out."""
    if not HAS_NBGRADER:
        raise InputError(NEEDS_NBGRADER)
    config: Config = PyFileConfigLoader(CONFIG_FILE, str(course.resolve())).load_config()
    config.GenerateAssignment.no_database = True
    config.SaveCells.enabled = False
    config.ClearHiddenTests.enabled = not with_hidden_tests
    # In a copy, since nbgrader takes a course's path for a pattern, which `CS101 [2027]` is not.
    with tempfile.TemporaryDirectory() as root:
        for name, content in files_in(course / "source").items():
            write_whole(Path(root, "source", name), content)
        places = {"root": root, "assignment_id": lab, "release_directory": "release"}
        config.CourseDirectory.merge(places)
        _generate(config, course / "source" / lab)
        return files_in(Path(root, "release", lab))


def _generate(config: Config, source: Path) -> None:
    from nbgrader.converters import GenerateAssignment, NbGraderException
    from nbgrader.coursedir import CourseDirectory

    errors = BufferingHandler(capacity=1000)
    log = logging.Logger("nbgrader", logging.ERROR)
    log.addHandler(errors)
    try:
        GenerateAssignment(CourseDirectory(config=config), config=config, log=log).start()
    except NbGraderException as error:
        # The reason is to be found only in the log.
        messages = [record.getMessage().strip() for record in errors.buffer]
        tracebacks = [message for message in messages if message.startswith("Traceback")]
        cause = tracebacks[0].splitlines()[-1] if tracebacks else error
        raise InputError(f"nbgrader cannot use {source}: {cause}") from None
