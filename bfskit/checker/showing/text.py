"""A report as plain text."""

import linecache
from dataclasses import dataclass
from textwrap import dedent, indent

import numpy as np

from bfskit.checker.finding import Finding, Kind
from bfskit.checker.growth import Curves
from bfskit.checker.outcome import Place
from bfskit.checker.values import listed, shortened
from bfskit.checker.verdict import Verdict
from bfskit.plots import Scene

HEADINGS = {
    Kind.FAULT: "Changing {lines} makes every case pass.",
    Kind.PART: "Changing {lines} mends this case, but not all the others.",
    Kind.SYMPTOM: "It first shows on {lines}. The cause may lie on another line.",
}
WORK_HEADING = "The work goes to {lines}."
LINES_BEFORE, LINES_AFTER = 2, 1
MOST_PRINTED_LINES = 12
MOST_DRAWN_CELLS = 2500


@dataclass(frozen=True)
class ExcerptLine:
    number: int
    code: str
    arrow: str  # empty if the line is not marked

    def __str__(self) -> str:
        return f"{self.arrow:<3} {self.number:>3}  {self.code}"


def as_text(report: Verdict) -> str:
    parts = [f"{report.name}: {report.headline}", report.evidence, _scene_as_text(report.scene)]
    if report.printed:
        parts.append("It printed:\n" + indent(printout(report.printed), "    "))
    for title, finding in titled(report):
        lines = [heading(finding, report), *map(str, excerpt(finding))]
        parts += [title + finding.text, "\n".join(filter(None, lines))]
    if report.curves:
        parts.append(curves_as_text(report.curves))
    return "\n\n".join(filter(None, [*parts, report.advice]))


def titled(report: Verdict) -> list[tuple[str, Finding]]:
    """The findings, with numbers if there are several."""
    if len(report.findings) == 1:
        return [("", report.findings[0])]
    return [(f"{number}. ", finding) for number, finding in enumerate(report.findings, start=1)]


def heading(finding: Finding, report: Verdict) -> str:
    """What is known of the finding's lines."""
    if not finding.places:
        return ""
    by_function: dict[str, list[int]] = {}
    for place in finding.places:
        by_function.setdefault(place.function, []).append(place.line)
    lines = [
        f"{'lines' if len(numbers) > 1 else 'line'} {listed(sorted(numbers))} of {function}"
        for function, numbers in by_function.items()
    ]
    template = WORK_HEADING if report.passed else HEADINGS[finding.kind]
    return template.format(lines=listed(lines))


def excerpt(finding: Finding) -> list[ExcerptLine]:
    """The finding's lines, with a little of the code around each."""
    arrow = "-->" if finding.proof else "  ?"
    lines = []
    for file in dict.fromkeys(place.file for place in finding.places):
        marked = {place.line for place in finding.places if place.file == file}
        nearby = {line + step for line in marked for step in range(-LINES_BEFORE, LINES_AFTER + 1)}
        numbers = [number for number in sorted(nearby) if Place(file, number, "").source]
        code = dedent("\n".join(linecache.getline(file, number).rstrip() for number in numbers))
        for number, line in zip(numbers, code.split("\n")):
            lines.append(ExcerptLine(number, line, arrow if number in marked else ""))
    return lines


def printout(printed: str) -> str:
    """The first lines of what a function printed."""
    lines = [shortened(line, 200) for line in printed.rstrip("\n").split("\n")]
    if len(lines) > MOST_PRINTED_LINES:
        lines[MOST_PRINTED_LINES:] = ["… and more"]
    return "\n".join(lines)


def curves_as_text(curves: Curves) -> str:
    rows = [f"{curves.unit:>10}  {'your work':>14}  {'the reference':>14}"]
    for point in curves.points:
        work = f"over {point.work:,}" if point.is_cut_off else f"{point.work:,}"
        rows.append(f"{point.size:>10,}  {work:>14}  {point.reference_work:>14,}")
    return "\n".join(rows)


def _scene_as_text(scene: object) -> str:
    if not isinstance(scene, Scene) or scene.grid.walls.size > MOST_DRAWN_CELLS:
        return str(getattr(scene, "text", ""))
    layers = {"*": scene.marked, "o": scene.route or (), "S": scene.starts, "G": [scene.goal]}
    symbols = {cell: symbol for symbol, cells in layers.items() for cell in cells}
    for arrow, winds in scene.blizzards.items():
        symbols.update({(x, y): arrow for y, x in np.argwhere(winds).tolist()})
    symbols.update({cell: str(label) for cell, label in scene.labels.items()})
    rows = []
    for y, row in enumerate(str(scene.grid).split("\n")):
        cells = [own if own == "#" else symbols.get((x, y), own) for x, own in enumerate(row)]
        rows.append("    " + " ".join(cells))
    picture = "\n".join(rows)
    names = {"#": "wall", "*": scene.marked_label, "o": "route", "S": "start", "G": "goal"}
    key = ", ".join(f"{symbol} {name}" for symbol, name in names.items() if symbol in picture)
    return "\n".join(filter(None, [picture, f"    ({key})" if key else "", scene.text]))
