"""All that nbgrader does: make a hand-out, and keep the points."""

import logging
import os
import shutil
import sysconfig
import tempfile
import warnings
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config.loader import Config, PyFileConfigLoader

from gridlib.errors import InputError


def handout(course: Path, lab: str) -> dict[Path, bytes]:
    """The students' version of source/LAB. This also enters the lab in nbgrader's gradebook."""
    log, errors = logging.Logger("nbgrader", logging.ERROR), BufferingHandler(1000)
    log.addHandler(errors)
    # In a copy, since nbgrader takes a course's path for a pattern, which `CS101 [2027]` is not.
    with tempfile.TemporaryDirectory() as root:
        shutil.copytree(course / "source", Path(root, "source"))
        config = _config(course)
        config.CourseDirectory.merge({"root": root, "assignment_id": lab})
        try:
            GenerateAssignment(CourseDirectory(config=config), config=config, log=log).start()
        except NbGraderException as error:  # the reason is to be found only in the log
            texts = (record.getMessage().strip() for record in errors.buffer)
            cause = next((t.splitlines()[-1] for t in texts if t.startswith("Traceback")), error)
            raise InputError(f"nbgrader cannot use {course / 'source' / lab}: {cause}") from None
        release = Path(root, CourseDirectory(config=config).release_directory, lab)
        files = sorted(path for path in release.rglob("*") if path.is_file())
        return {path.relative_to(release): path.read_bytes() for path in files}


def open_gradebook(course: Path) -> Any:
    directory = CourseDirectory(config=_config(course))
    return Gradebook(directory.db_url, directory.course_id)


def _config(course: Path) -> Config:
    # nbgrader runs `alembic` from PATH, which lacks it unless the environment was activated.
    scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", "")
    os.environ["PATH"] = path if path.startswith(scripts) else f"{scripts}{os.pathsep}{path}"
    warnings.filterwarnings("ignore", module="nbgrader")  # SQLAlchemy's, about nbgrader's code
    root = course.resolve()
    config: Config = PyFileConfigLoader("nbgrader_config.py", str(root)).load_config()
    config.CourseDirectory.setdefault("db_url", f"sqlite:///{root / 'gradebook.db'}")
    return config
