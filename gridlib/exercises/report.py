"""The result of a check, as plain text and in a notebook."""

import reprlib
from dataclasses import dataclass
from html import escape

from IPython.display import display

from gridlib.exercises.diagnosis import Trial
from gridlib.exercises.exercise import Exercise, Function, Mistake
from gridlib.plots import Scene
from gridlib.plots.canvas import Canvas
from gridlib.widgets.still import display_png

NO_DIAGNOSIS = (
    "This fits no single mistake that the checker knows, so it will not guess. "
    "Paste the call into a cell, add a print or two, and follow it by hand."
)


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
    scene: Scene | None = None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        picture = f"{_as_text(self.scene)}\n{self.scene.text}" if self.scene else ""
        parts = [f"{self.name}: {self.headline}", self.evidence, picture.rstrip(), self.advice]
        return "\n\n".join(filter(None, parts))

    def _ipython_display_(self) -> None:
        sign, color = ("✔", "#2a9d5c") if self.passed else ("✘", "#d1495b")
        sign, color = (sign, color) if self.attempted else ("○", "#8a8f98")
        parts = [f"<b>{sign} {escape(self.name)}: {escape(self.headline)}</b>"]
        if self.evidence:
            parts.append(
                f'<pre style="white-space: pre-wrap; margin: 8px 0">{escape(self.evidence)}</pre>'
            )
        for paragraph in filter(None, [self.advice, self.scene.text if self.scene else ""]):
            parts.append(f'<div style="margin-top: 6px">{escape(paragraph)}</div>')
        box = (
            f'<div style="border-left: 4px solid {color}; padding: 4px 12px">{"".join(parts)}</div>'
        )
        display({"text/html": box, "text/plain": repr(self)}, raw=True)
        if self.scene:
            display_png(Canvas().render([self.scene]), f"The failing case. {self.scene.text}")


def failure_report(
    exercise: Exercise, function: Function, trial: Trial, mistake: Mistake | None
) -> Report:
    name = getattr(function, "__name__", "")
    call = f"{name if name.isidentifier() else exercise.name}({', '.join(map(repr, trial.case))})"
    outcome = trial.outcome
    if outcome.stopped:
        headline, result = "it had to be stopped", f"nothing. {outcome.explanation}"
    elif outcome.error:
        headline, result = "it raised an exception", outcome.explanation
    else:
        headline, result = "a wrong answer", reprlib.repr(outcome.value)
    if mistake:
        advice = f"Likely mistake ({mistake.name}): {mistake.advice}"
    elif outcome.stopped:
        advice = "Does every turn of the loop take something out of the queue, and can it run dry?"
    else:
        advice = "" if outcome.error else NO_DIAGNOSIS
    if outcome.stopped:
        advice += " (If you paste this call, nothing will stop it but Kernel > Interrupt.)"
    return Report(
        exercise.name,
        passed=False,
        headline=f"{headline}. This is the smallest failing case found.",
        mistake=mistake.name if mistake else None,
        evidence=f"Call:      {call}\nExpected:  {trial.expected!r}\nCame back: {result}",
        advice=advice,
        scene=exercise.draw(*trial.case) if exercise.draw else None,
    )


def _as_text(scene: Scene) -> str:
    rows = [list(row) for row in str(scene.grid).split("\n")]
    layers = {"*": scene.marked, "o": scene.route or (), "S": [scene.start], "G": [scene.goal]}
    for symbol, cells in layers.items():
        for x, y in filter(scene.shows, filter(None, cells)):
            if rows[y][x] != "#":
                rows[y][x] = symbol
    names = {"#": "wall", "*": scene.marked_label, "o": "route", "S": "start", "G": "goal"}
    picture = "\n".join("    " + " ".join(row) for row in rows)
    key = ", ".join(f"{symbol} {name}" for symbol, name in names.items() if symbol in picture)
    return f"{picture}\n    ({key})" if key else picture
