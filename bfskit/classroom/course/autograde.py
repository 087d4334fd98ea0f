"""Keep nbgrader from marking a course. Each course's nbgrader_config.py imports this by name."""

import sys
from typing import NoReturn

from traitlets.config import Config

REFUSAL = (
    "nbgrader must not mark this course: it would give other marks, and let each submission read "
    "and change your files. Use: gridlib grade COURSE LAB SUBMISSIONS --roster ROSTER"
)


def refuse_autograde(config: Config) -> None:
    if sys.argv[1:2] == ["autograde"]:
        raise SystemExit(REFUSAL)
    # The formgrader's button and nbgrader's Python interface do not go through the command line.
    config.Autograde.sanitize_preprocessors = [refuse]
    config.Autograde.autograde_preprocessors = [refuse]


def refuse(notebook: object, resources: object) -> NoReturn:
    raise RuntimeError(REFUSAL)
