"""Have matplotlib find a cache folder and list the fonts before any notebook's kernel starts.

It reports both on a first run, and nbval would take the report for a changed output. If the home
folder cannot be written, it sets MPLCONFIGDIR to a temporary one, which the kernels inherit.
"""

import matplotlib.font_manager  # noqa: F401
