"""The result of a check, as plain text and in a notebook."""

import linecache
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from re import sub
from textwrap import dedent
from typing import Any

from IPython.display import display

from bfskit.checker.knowledge import Finding
from bfskit.checker.running.outcome import Place
from bfskit.plots import Scene
from bfskit.plots.canvas import Canvas
from bfskit.widgets.still import display_png

NO_PICTURE = "(No picture: this exercise's `draw` failed, which is no fault of your code.)"
COLORS = {"✔": "#2a9d5c", "✘": "#d1495b", "○": "#8a8f98"}


@dataclass(frozen=True, repr=False)
class Report:
    """`passed` is the verdict. `mistake` is a name, given only when the evidence fits."""

    name: str
    passed: bool
    headline: str
    attempted: bool = True
    mistake: str | None = None
    evidence: str = ""
    advice: str = ""
    scene: Any = None  # the failing case
    findings: Sequence[Finding] = ()  # the most useful first
    score: float = 0.0
    reason: str = ""  # how the score was reached

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        parts = [f"{self.name}: {self.headline}", self.evidence, _as_text(self.scene)]
        for title, finding in self._titled_findings():
            parts += [title + finding.text, _excerpt(finding.place)]
        return "\n\n".join(filter(None, [*parts, self.advice]))

    def _titled_findings(self) -> list[tuple[str, Finding]]:
        titles = [f"{number}. " for number in range(1, len(self.findings) + 1)]
        if len(titles) == 1:
            titles = [""]
        if self.mistake and titles:
            titles[0] += f"Mistake ({self.mistake}): "
        return list(zip(titles, self.findings))

    def _ipython_display_(self) -> None:
        sign = ("✔" if self.passed else "✘") if self.attempted else "○"
        parts = [f"<b>{sign} {escape(self.name)}: {escape(self.headline)}</b>", _pre(self.evidence)]
        for title, finding in self._titled_findings():
            parts += [_paragraph(title + finding.text), _pre(_excerpt(finding.place))]
        parts.append(_paragraph(self.advice))
        png, caption = self._picture()
        parts.append(_paragraph(caption))
        display_verdict(sign, "".join(parts), repr(self))
        if png:
            display_png(png, f"The failing case. {caption}")

    def _picture(self) -> tuple[bytes, str]:
        compared = next((finding.scenes for finding in self.findings if finding.scenes), None)
        try:
            if compared:
                return Canvas().render(compared), "Your search is drawn beside the right one."
            return (Canvas().render([self.scene]), self.scene.text) if self.scene else (b"", "")
        except Exception:  # a teacher's scene may fail only now that it is drawn
            return b"", NO_PICTURE


def display_verdict(sign: str, html: str, text: str) -> None:
    """Show `html` beside a bar of the sign's color, or `text` where there is no HTML."""
    style = f"border-left: 4px solid {COLORS[sign]}; padding: 4px 12px"
    box = f'<div class="tex2jax_ignore" style="{style}">{html}</div>'
    display({"text/html": box, "text/plain": text}, raw=True)


def _excerpt(place: Place | None) -> str:
    """The marked line, with a little of the code around it."""
    if place is None:
        return ""
    heading = f"In {place.function}, line {place.line}"
    if not place.source:
        return f"{heading}."
    numbers = range(max(1, place.line - 2), place.line + 2)
    lines = dedent("".join(linecache.getline(place.file, n) for n in numbers)).splitlines()
    shown = [
        f"{'-->' if number == place.line else '   '} {number:>3}  {line}"
        for number, line in zip(numbers, lines)
        if line.strip()
    ]
    return "\n".join([f"{heading}:", *shown])


def _paragraph(text: str) -> str:
    html = sub("`([^`]+)`", r"<code>\1</code>", escape(text))
    return f'<div style="margin-top: 8px">{html}</div>' if text else ""


def _pre(text: str) -> str:
    html = sub("(?m)^--&gt;.*", r"<mark>\g<0></mark>", escape(text))
    return f'<pre style="white-space: pre-wrap; margin: 8px 0">{html}</pre>' if text else ""


def _as_text(scene: Any) -> str:
    if not isinstance(scene, Scene):
        return str(getattr(scene, "text", ""))
    rows = [list(row) for row in str(scene.grid).split("\n")]
    layers: dict[str, Any] = {
        "*": scene.marked,
        "o": scene.route or (),
        "S": [scene.start],
        "G": [scene.goal],
    }
    symbols = {cell: symbol for symbol, cells in layers.items() for cell in cells if cell}
    symbols |= scene.labels
    for y, row in enumerate(rows):
        for x in (x for x, symbol in enumerate(row) if symbol != "#"):
            row[x] = symbols.get((x, y), ".")
    names = {"#": "wall", "*": scene.marked_label, "o": "route", "S": "start", "G": "goal"}
    picture = "\n".join("    " + " ".join(row) for row in rows)
    key = ", ".join(f"{symbol} {name}" for symbol, name in names.items() if symbol in picture)
    return "\n".join(filter(None, [picture, key and f"    ({key})", scene.text]))
