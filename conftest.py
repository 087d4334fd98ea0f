"""Keep what differs from one machine to the next out of nbval's comparisons."""

# Matplotlib reports on a first run that it is listing the fonts, and that it needs a temporary
# folder if the home one cannot be written. Done here, the kernels inherit the folder and the list.
import matplotlib.font_manager  # noqa: F401
from nbval.plugin import IPyNbCell, IPyNbFile


def pytest_collectstart(collector):
    # nbval ignores a picture, but not one inside HTML. Its bytes depend on matplotlib's version.
    if isinstance(collector, IPyNbFile):
        collector.sanitize_patterns[r"data:image/png;base64,[\w+/=]+"] = "a picture"


def pytest_itemcollected(item):
    # nbval takes what is drawn inside such a widget for the cell's own output. Errors still fail.
    if isinstance(item, IPyNbCell) and "ipywidgets.interactive(" in item.cell.source:
        item.options["check"] = False
