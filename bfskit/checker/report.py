"""The result of a check, as a learner gets it."""

from bfskit.checker.showing import page, text
from bfskit.checker.verdict import Verdict


class Report(Verdict):
    """As the last line of a cell, it displays itself."""

    def __repr__(self) -> str:
        return text.as_text(self)

    def _ipython_display_(self) -> None:
        page.display_report(self)
