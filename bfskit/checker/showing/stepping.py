"""A slider through the lines of one call."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as ui

from bfskit.checker.observing.film import Film, Snapshot
from bfskit.checker.outcome import Place
from bfskit.plots import Scene
from bfskit.widgets.explorer import Explorer

STYLE = f"<style>{files(__package__).joinpath('stepping.css').read_text('utf-8')}</style>"


class CodeStepper(Explorer):
    """Shows a run as it was recorded. `scene` is the case's picture, or None."""

    def __init__(
        self, film: Film, scene: Any, opening: tuple[Place, int] | None, task: str
    ) -> None:
        self._film, self._scene = film, scene
        self._code, self._table = ui.HTML(), ui.HTML()
        place, count = opening or (None, 0)
        runs = [n for n, s in enumerate(film.snapshots) if s.place == place and not s.event]
        step = runs[: max(count, 1)][-1] if runs and place else 0
        last = len(film.snapshots) - 1
        super().__init__(self._picture, "step", last, value=step, description=task)

    @property
    def variables(self) -> dict[str, str]:
        """Each variable of the current call, as it is written in the view."""
        return self._snapshot.variables

    @property
    def line(self) -> int | None:
        """The marked line's number in the learner's cell or file."""
        return self._snapshot.place.line if self._snapshot.place else None

    def still(self) -> tuple[bytes, str, str]:
        png = super().still()[0] if self.scenes else b""
        values = [f"{name} = {text}" for name, text in self.variables.items()]
        return png, self.description, "\n".join([self.description, self.text, *values])

    @property
    def _snapshot(self) -> Snapshot:
        return self._film.snapshots[int(self.slider.value)]

    def _arrange(self, controls: Sequence[ui.Widget]) -> None:
        error, frame, status, _, caption = self._parts
        beside = ui.VBox([frame, self._table] if self._scene else [self._table])
        columns = ui.HBox([self._code, beside]).add_class("gridlib-stepping")
        super()._arrange([])
        self.widget.children = [self._style, caption, *controls, status, error, columns]

    def _picture(self, step: int) -> list[Any]:
        """The case's own picture, with the learner's search in place of the right one."""
        film, now, scene = self._film, self._snapshot, self._scene
        if not scene:
            return []
        regions = dict.fromkeys(now.marked, f"in {film.marks_name}")
        changes: Any = {"distances": None, "route": (), "regions": regions, "text": ""}
        changes["marked"] = [*dict.fromkeys(now.waiting)]
        if isinstance(scene, Scene):
            changes |= {"numbers": False, "marked_label": f"in {film.queue_name}"}
            changes |= {"focus_label": "taken last"} if film.queue_name else {}
        return [replace(scene, focus=now.taken if film.queue_name else scene.focus, **changes)]

    def _draw(self, scenes: Sequence[Any]) -> None:
        if scenes:
            super()._draw(scenes)
        now, words = self._snapshot, ["Its source cannot be found, so no line can be shown."]
        if now.place:
            where = f"Line {now.place.line} of {now.place.function}"
            words = [f"{where} {now.event or 'runs next'}."]
        self._status.say("\n".join(words + [self._film.ending] * (now is self._film.snapshots[-1])))
        self._code.value = STYLE + _listing(self._film, now.place)
        self._table.value = _variables(now)


def _listing(film: Film, current: Place | None) -> str:
    blocks = []
    for file in dict.fromkeys(file for file, _ in film.listing):  # in the order of first use
        rows = []
        for number in sorted(number for each, number in film.listing if each == file):
            tag = "mark" if current == Place(file, number, "") else "span"
            text = escape(film.listing[file, number].rstrip())
            rows.append(f"<{tag}><i>{number:>3}</i>  {text}</{tag}>")
        blocks.append(f'<pre class="tex2jax_ignore">{"".join(rows)}</pre>')
    return "".join(blocks)


def _variables(now: Snapshot) -> str:
    rows = []
    for names in now.groups:
        note = " <em>(one and the same)</em>" * (len(names) > 1)
        mark = ' class="changed"' * (names[0] in now.changed or names[-1] in now.changed)
        value = escape(now.variables[names[0]])
        rows.append(f"<tr{mark}><th>{escape(', '.join(names))}</th><td>{value}{note}</td></tr>")
    return f'<table class="tex2jax_ignore">{"".join(rows)}</table>'
