"""Another name for `bfskit.plots`, which notebooks from earlier releases import."""

from bfskit.plots import *  # noqa: F403
from bfskit.plots import __all__ as __all__
