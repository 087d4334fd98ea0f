"""All that nbgrader does: take the solutions and hidden tests out of a lab."""

import logging
import os
import shutil
import sysconfig
import tempfile
import warnings
from dataclasses import dataclass
from importlib.util import find_spec
from logging.handlers import BufferingHandler
from pathlib import Path

from traitlets.config.loader import Config, PyFileConfigLoader

from bfskit.classroom.course.settings import CONFIG_FILE
from gridlib.errors import InputError

HAS_NBGRADER = find_spec("nbgrader") is not None
NEEDS_NBGRADER = 'handing out needs nbgrader: in a clone, pip install -e ".[grading]"'


@dataclass(frozen=True)
class ReleasedLab:
    files: dict[Path, bytes]
    # The text of each test by its notebook and name, with nbgrader's AUTOTEST lines written out.
    tests: dict[tuple[str, str], str]


def release(course: Path, lab: str) -> ReleasedLab:
    """The students' version of source/LAB."""
    if not HAS_NBGRADER:
        raise InputError(NEEDS_NBGRADER)
    from nbgrader.api import Gradebook
    from nbgrader.coursedir import CourseDirectory

    # In a copy, since nbgrader takes a course's path for a pattern, which `CS101 [2027]` is not.
    with tempfile.TemporaryDirectory() as root:
        shutil.copytree(course / "source", Path(root, "source"))
        config = _config(course)
        database = f"sqlite:///{root}/gradebook.db"
        config.CourseDirectory.merge({"root": root, "assignment_id": lab, "db_url": database})
        _generate(config, course / "source" / lab)
        directory = CourseDirectory(config=config)

        folder = Path(root, directory.release_directory, lab)
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        files = {path.relative_to(folder): path.read_bytes() for path in paths}
        tests = {}
        with Gradebook(database, directory.course_id) as gradebook:
            for notebook in gradebook.find_assignment(lab).notebooks:
                for cell in notebook.source_cells:
                    tests[notebook.name, cell.name] = cell.source
        return ReleasedLab(files, tests)


def _config(course: Path) -> Config:
    # nbgrader runs `alembic` from PATH, which lacks it unless the environment was activated.
    scripts = sysconfig.get_path("scripts")
    path = os.environ.get("PATH", "")
    if not path.startswith(scripts):
        os.environ["PATH"] = f"{scripts}{os.pathsep}{path}"
    warnings.filterwarnings("ignore", module="nbgrader")  # SQLAlchemy's, about nbgrader's code
    config: Config = PyFileConfigLoader(CONFIG_FILE, str(course.resolve())).load_config()
    return config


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
