"""The result of a check, as plain text and in a notebook."""

import linecache
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from textwrap import dedent
from typing import Any

import ipywidgets as ui
from IPython.display import display

from bfskit.checker.finding import Finding, Kind, Verdict
from bfskit.plots import Scene
from bfskit.plots.canvas import Canvas
from bfskit.widgets.still import display_live, display_png

NO_PICTURE = "(No picture: this exercise's `draw` failed, which is no fault of your code.)"
OFFER = "To watch this case run line by line, call step_into with the same two arguments as check."
COLORS = {"✔": "#2a9d5c", "✘": "#d1495b", "○": "#8a8f98"}
HEADINGS = {
    Kind.FAULT: "The fault is on {}: with one or two small changes, every case passes.",
    Kind.PART: "A small change to {} mends this case, but not all others.",
    Kind.SYMPTOM: "It first shows on {}. The fault itself may lie elsewhere.",
}


@dataclass(frozen=True, repr=False)
class Report(Verdict):
    scene: Any = None  # the failing case
    stepper: Callable[[], Any] | None = None  # makes the view that steps through it

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        parts = [f"{self.name}: {self.headline}", self.evidence, _as_text(self.scene)]
        for title, finding in self._titled_findings():
            parts += [title + finding.text, "\n".join(filter(None, _excerpt(finding)))]
        return "\n\n".join(filter(None, [*parts, self.advice]))

    def _titled_findings(self) -> list[tuple[str, Finding]]:
        is_one = len(self.findings) == 1
        return [("" if is_one else f"{n}. ", each) for n, each in enumerate(self.findings, start=1)]

    def _ipython_display_(self) -> None:
        sign = ("✔" if self.passed else "✘") if self.attempted else "○"
        parts = [f"<b>{sign} {escape(self.name)}: {escape(self.headline)}</b>", _pre(self.evidence)]
        for title, finding in self._titled_findings():
            heading, lines = _excerpt(finding)
            is_proved = finding.kind == Kind.FAULT
            parts += [_paragraph(title + finding.text), _paragraph(heading, is_proved)]
            parts += [_pre(lines, is_proved)]
        html = "".join([*parts, _paragraph(self.advice)])
        display_verdict(sign, html, repr(self), self.scene, "The failing case.")
        if self.stepper:
            display_live(_offer(self.stepper), OFFER, html=_paragraph(OFFER))


def _offer(stepper: Callable[[], Any]) -> ui.Widget:
    button = ui.Button(description="Step through this case", layout={"width": "max-content"})
    box = ui.VBox([button])

    def open_view(_: object) -> None:
        button.disabled = True
        box.children = [stepper().widget]

    button.on_click(open_view)
    return box


def display_verdict(sign: str, html: str, text: str, scene: Any, title: str) -> None:
    """Show `html` beside a bar of the sign's color, or else `text`, and then the scene."""
    png, caption = b"", NO_PICTURE if scene else ""
    with suppress(Exception):  # a teacher's scene may fail only now that it is drawn
        png, caption = (Canvas().render([scene]), scene.text) if scene else (png, caption)
    style = f"border-left: 4px solid {COLORS[sign]}; padding: 4px 12px"
    box = f'<div class="tex2jax_ignore" style="{style}">{html}{_paragraph(caption)}</div>'
    display({"text/html": box, "text/plain": text}, raw=True)
    if png:
        display_png(png, f"{title} {caption}")


def _excerpt(finding: Finding) -> tuple[str, str]:
    """What is known of the finding's lines, and those lines with a little of the code around."""
    if (place := finding.place) is None:
        return "", ""
    marked = sorted({each.line for each in finding.places if each.function == place.function})
    own = f"line{'s' * (len(marked) > 1)} {' and '.join(map(str, marked))} of {place.function}"
    rest = [
        f"line {p.line} of {p.function}" for p in finding.places if p.function != place.function
    ]
    heading = HEADINGS[finding.kind].format(" and ".join([own, *rest]))
    numbers = range(max(1, marked[0] - 2), marked[-1] + 2)
    lines = dedent("".join(linecache.getline(place.file, n) for n in numbers)).splitlines()
    arrow = "  ?" if finding.kind == Kind.SYMPTOM else "-->"
    return heading, "\n".join(
        f"{arrow if number in marked else '   '} {number:>3}  {line}"
        for number, line in zip(numbers, lines)
        if line.strip()
    )


def _paragraph(text: str, is_bold: bool = False) -> str:
    html = re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))
    style = "margin-top: 8px" + "; font-weight: bold" * is_bold
    return f'<div style="{style}">{html}</div>' if text else ""


def _pre(text: str, is_proved: bool = False) -> str:
    tag = "mark" if is_proved else "u"
    html = re.sub(r"(?m)^(--&gt;|  \?).*", rf"<{tag}>\g<0></{tag}>", escape(text))
    return f'<pre style="white-space: pre-wrap; margin: 8px 0">{html}</pre>' if text else ""


def _as_text(scene: Any) -> str:
    if not isinstance(scene, Scene):
        return str(getattr(scene, "text", ""))
    layers = {"*": scene.marked, "o": scene.route or (), "S": scene.starts, "G": [scene.goal]}
    symbols = {cell: symbol for symbol in layers for cell in layers[symbol]} | {**scene.labels}
    picture = "\n".join(
        "    " + " ".join(s if s == "#" else str(symbols.get((x, y), s)) for x, s in enumerate(row))
        for y, row in enumerate(str(scene.grid).split("\n"))
    )
    names = {"#": "wall", "*": scene.marked_label, "o": "route", "S": "start", "G": "goal"}
    key = ", ".join(f"{symbol} {name}" for symbol, name in names.items() if symbol in picture)
    return "\n".join(filter(None, [picture, key and f"    ({key})", scene.text]))
