"""Whose code a file holds: the kit's, a library's, or else the learner's."""

import os
import sys
import sysconfig
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import bfskit
import gridlib

# Python's own frozen modules, and the wrappers that networkx compiles.
MADE_BY_LIBRARIES = ("<frozen", "<class ")


@cache
def is_kits(file: str) -> bool:
    return _lies_in(file, [*gridlib.__path__, *bfskit.__path__])


@cache
def is_learners(file: str) -> bool:
    if file.startswith(MADE_BY_LIBRARIES) or is_kits(file):
        return False
    standard = [sysconfig.get_path("stdlib"), os.path.dirname(os.__file__)]
    return not _lies_in(file, [*standard, *filter(_holds_packages, sys.path)])


def _lies_in(file: str, folders: Iterable[str]) -> bool:
    """Either may be reached through a link, as Homebrew's standard library is."""
    if not os.path.isabs(file):
        return False
    prefixes = tuple(prefix for folder in folders for prefix in _prefixes(folder))
    return file.startswith(prefixes) or os.path.realpath(file).startswith(prefixes)


@cache
def _prefixes(folder: str) -> tuple[str, str]:
    return os.path.join(folder, ""), os.path.join(os.path.realpath(folder), "")


@cache
def _holds_packages(folder: str) -> bool:
    if folder.endswith(("site-packages", "dist-packages")):
        return True
    return bool(folder) and any(Path(folder).glob("*.dist-info"))
