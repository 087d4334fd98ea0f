"""Another name for `bfskit.exercises`, which notebooks from earlier releases import."""

from bfskit.exercises import *  # noqa: F403
from bfskit.exercises import __all__ as __all__
