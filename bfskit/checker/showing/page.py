"""A report in a notebook."""

import re
from collections.abc import Callable
from html import escape

import ipywidgets as ui
from IPython.display import display

from bfskit.checker.errors import CheckerError
from bfskit.checker.finding import Finding, Kind
from bfskit.checker.growth import Curves
from bfskit.checker.showing import text
from bfskit.checker.values import Value
from bfskit.checker.verdict import Verdict
from bfskit.plots.canvas import Canvas
from bfskit.widgets import chart
from bfskit.widgets.still import display_live, display_png

NO_PICTURE = "(No picture: this exercise's `draw` failed, which is no fault of your code.)"
OFFER = "To watch this case run line by line, call step_into with the same two arguments as check."
COLORS = {"✔": "#2a9d5c", "⚠": "#d98e04", "✘": "#d1495b", "○": "#8a8f98"}


def display_report(report: Verdict) -> None:
    sign = _sign(report)
    parts = [f"<b>{sign} {escape(report.name)}: {escape(report.headline)}</b>"]
    parts.append(_preformatted(escape(report.evidence)))
    for title, finding in text.titled(report):
        parts.append(_paragraph(title + finding.text))
        parts.append(_paragraph(text.heading(finding, report), finding.kind is Kind.FAULT))
        parts.append(_excerpt(finding))
    if report.printed:
        parts += [_paragraph("It printed:"), _preformatted(escape(text.printout(report.printed)))]
    parts.append(_paragraph(report.advice))
    display_verdict(sign, "".join(parts), repr(report), report.scene, "The failing case.")
    if report.curves:
        _display_curves(report.curves)
    if report.stepper:
        # If nothing points to a line or a known mistake, the run itself is the best guide.
        has_lead = any(finding.place or finding.mistake for finding in report.findings[:1])
        widget = _offer(report.stepper) if has_lead else report.stepper().widget
        display_live(widget, OFFER, html=_paragraph(OFFER))


def display_verdict(sign: str, html: str, plain: str, scene: Value, title: str) -> None:
    """Show `html` beside a bar of the sign's color, or else `plain`, and then the scene."""
    png = picture_of(scene)
    caption = ""
    if scene:
        caption = scene.text if png else NO_PICTURE
    style = f"border-left: 4px solid {COLORS[sign]}; padding: 4px 12px"
    box = f'<div class="tex2jax_ignore" style="{style}">{html}{_paragraph(caption)}</div>'
    display({"text/html": box, "text/plain": plain}, raw=True)
    if png:
        display_png(png, f"{title} {caption}")


def picture_of(scene: Value) -> bytes:
    """The scene as a PNG file, or nothing if there is none or it cannot be drawn."""
    try:
        return Canvas().render([scene]) if scene else b""
    except Exception:  # noqa: BLE001 (a teacher's scene may fail in any way, and that is said)
        return b""


def _sign(report: Verdict) -> str:
    if not report.attempted:
        return "○"
    if not report.passed:
        return "✘"
    return "⚠" if report.scales is False else "✔"


def _display_curves(curves: Curves) -> None:
    sizes = [point.size for point in curves.points]
    own = [point.work for point in curves.points]
    reference = [point.reference_work for point in curves.points]
    description = (
        f"Work on growing inputs. On {sizes[-1]:,} {curves.unit}, your function does "
        f"{'over ' if curves.points[-1].is_cut_off else ''}{own[-1]:,} units and the reference "
        f"{reference[-1]:,}. A unit is about one line of code, or one item read."
    )
    with chart(description) as axes:
        axes.plot(sizes, own, "o-", color=COLORS["✘"], label="your function")
        axes.plot(sizes, reference, "s--", color=COLORS["✔"], label="the reference")
        axes.set(xlabel=f"size of the input, in {curves.unit}", ylabel="units of work")
        axes.yaxis.set_major_formatter("{x:,.0f}")


def _offer(make_stepper: Callable[[], Value]) -> ui.Widget:
    button = ui.Button(description="Step through this case", layout={"width": "max-content"})
    box = ui.VBox([button])

    def open_view(_: object) -> None:
        button.disabled = True
        try:
            box.children = [make_stepper().widget]
        except CheckerError as error:  # Jupyter would hide it
            box.children = [ui.HTML(_paragraph(f"⚠ {error}"))]

    button.on_click(open_view)
    return box


def _paragraph(words: str, is_bold: bool = False) -> str:
    if not words:
        return ""
    html = re.sub("`([^`]+)`", r"<code>\1</code>", escape(words))
    weight = "bold" if is_bold else "normal"
    return f'<div style="margin-top: 8px; font-weight: {weight}">{html}</div>'


def _excerpt(finding: Finding) -> str:
    tag = "mark" if finding.proof else "u"
    lines = []
    for line in text.excerpt(finding):
        html = escape(str(line))
        lines.append(f"<{tag}>{html}</{tag}>" if line.arrow else html)
    return _preformatted("\n".join(lines))


def _preformatted(html: str) -> str:
    return f'<pre style="white-space: pre-wrap; margin: 8px 0">{html}</pre>' if html else ""
