"""Another name for `bfskit.widgets`, which notebooks from earlier releases import."""

from bfskit.widgets import *  # noqa: F403
from bfskit.widgets import __all__ as __all__
