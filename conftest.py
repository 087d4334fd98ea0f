"""Keep matplotlib's first-run messages out of the outputs that nbval compares."""

# It reports that it is listing the fonts, and that it needs a temporary folder if the home one
# cannot be written. Done here, the kernels inherit the folder and the list.
import matplotlib.font_manager  # noqa: F401
