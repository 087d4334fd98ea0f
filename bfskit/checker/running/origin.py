"""Whose code a file holds: the kit's, a library's, or else the learner's."""

import os
import sys
import sysconfig
from functools import cache
from pathlib import Path

OWN_FOLDERS = tuple(f"{Path(__file__).parents[3] / name}{os.sep}" for name in ("gridlib", "bfskit"))


def is_kits(file: str) -> bool:
    return file.startswith(OWN_FOLDERS)


@cache
def is_learners(file: str) -> bool:
    libraries = [sysconfig.get_path("stdlib"), *filter(_holds_packages, sys.path)]
    return not file.startswith((*OWN_FOLDERS, "<frozen", *(each + os.sep for each in libraries)))


@cache
def _holds_packages(folder: str) -> bool:
    is_named_so = folder.endswith(("site-packages", "dist-packages"))
    return is_named_so or (bool(folder) and any(Path(folder).glob("*.dist-info")))
