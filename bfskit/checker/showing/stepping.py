"""A slider through the lines of one call."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from html import escape
from importlib.resources import files
from io import BytesIO

import ipywidgets as ui

from bfskit.checker.finding import Moment
from bfskit.checker.observing.film import Film, Snapshot
from bfskit.checker.showing.page import picture_of
from bfskit.checker.values import Value, shortened
from bfskit.plots import Scene
from bfskit.widgets.still import display_live

LINES_IN_VIEW = 19
PRINTED_LINES_IN_VIEW = 4


class CodeStepper:
    """Shows a run as it was recorded. As the last line of a cell, it displays itself."""

    def __init__(self, film: Film, scene: Value, opening: Moment | None, description: str) -> None:
        """`scene` is the case's picture, or None."""
        self.description = description
        self._film = film
        self._case_scene = scene
        self._pictures: dict[str, bytes] = {}  # most steps leave the search as it was
        last = len(film.snapshots) - 1
        self.slider = ui.IntSlider(_step_at(film, opening), min=0, max=last, description="step")
        self.slider.observe(lambda _: self._redraw(), "value")
        self._view = ui.HTML()
        style = files(__package__).joinpath("stepping.css").read_text("utf-8")
        task = ui.HTML(f"<style>{style}</style>{_block('task', description)}")
        self.widget = ui.VBox([task, self._controls(), self._view]).add_class("gridlib-stepping")
        self._redraw()

    @property
    def variables(self) -> dict[str, str]:
        """Each variable of the current call, as it is written in the view."""
        return self._now.variables

    @property
    def line(self) -> int | None:
        """The marked line's number in the learner's cell or file."""
        return self._now.place.line if self._now.place else None

    @property
    def printed(self) -> str:
        """What the function has printed so far."""
        return self._film.printed if self._is_at_end else self._film.printed[: self._now.printed]

    @property
    def text(self) -> str:
        """What happens at this step."""
        place = self._now.place
        if place is None:
            words = "Its source cannot be found, so no line can be shown."
        else:
            words = f"Line {place.line} of {place.function} {self._now.event or 'runs next'}."
        return f"{words} {self._film.ending}" if self._is_at_end else words

    @property
    def scene(self) -> Value:
        """The case's own picture, with the learner's search in place of the right one."""
        scene = self._case_scene
        if not scene:
            return None
        film = self._film
        now = self._now
        regions = dict.fromkeys(now.marked, f"in {film.marks_name}")
        waiting = list(dict.fromkeys(now.waiting))
        changes: dict[str, Value] = {
            "distances": None,
            "route": (),
            "regions": regions,
            "marked": waiting,
            "text": "",
        }
        if film.queue_name:
            changes["focus"] = now.taken
        if isinstance(scene, Scene):
            changes["numbers"] = False
            changes["cell_of"] = scene.cell_of or tuple  # draw even cells that are off the map
            changes["marked_label"] = f"in {film.queue_name}"
            changes["focus_label"] = "taken last" if film.queue_name else scene.focus_label
        return replace(scene, **changes)

    def step_over(self) -> None:
        """Go to the next step that is not inside a call which this line makes."""
        depth = self._now.depth
        self._go_on_to(lambda snapshot: snapshot.depth <= depth)

    def next_from_queue(self) -> None:
        """Go to the step at which the next entry has been taken from the queue."""
        takes = self._now.takes
        self._go_on_to(lambda snapshot: snapshot.takes > takes)

    def still(self) -> tuple[bytes, str, str]:
        """The picture as a PNG, its description and its text."""
        values = [f"{name} = {text}" for name, text in self.variables.items()]
        return self._picture(), self.description, "\n".join([self.description, self.text, *values])

    def _ipython_display_(self) -> None:
        png, description, text = self.still()
        display_live(self.widget, text, png=png, description=description)

    @property
    def _now(self) -> Snapshot:
        return self._film.snapshots[int(self.slider.value)]

    @property
    def _is_at_end(self) -> bool:
        return self._now is self._film.snapshots[-1]

    def _controls(self) -> ui.Widget:
        buttons = [
            _button("Back", "One line back", lambda: self._move(-1)),
            _button("Next", "One line on", lambda: self._move(1)),
            _button("Step over", "One line on, without going into a helper", self.step_over),
        ]
        if self._film.snapshots[-1].takes:
            tooltip = f"On to the next entry taken from {self._film.queue_name}"
            buttons.append(_button("Next from queue", tooltip, self.next_from_queue))
        return ui.HBox([*buttons, self.slider], layout={"flex_flow": "row wrap"})

    def _move(self, steps: int) -> None:
        self.slider.value += steps

    def _go_on_to(self, is_wanted: Callable[[Snapshot], bool]) -> None:
        later = range(self.slider.value + 1, self.slider.max + 1)
        wanted = (step for step in later if is_wanted(self._film.snapshots[step]))
        self.slider.value = next(wanted, self.slider.max)

    def _picture(self) -> bytes:
        now = self._now
        key = repr((now.waiting, now.marked, now.taken))
        if key not in self._pictures:
            self._pictures[key] = _without_margins(picture_of(self.scene))
        return self._pictures[key]

    def _redraw(self) -> None:
        """The whole view is one piece of HTML, so that its parts never show different steps."""
        left = _listing(self._now)
        if self._film.printed:
            lines = self.printed.rstrip("\n").split("\n")[-PRINTED_LINES_IN_VIEW:]
            shown = [shortened(line, 200) for line in lines]
            left += _block("printed", "\n".join(["Printed so far:", *shown]))
        right = _image(self._picture()) + _variables(self._now)
        columns = f'<div class="columns"><div>{left}</div><div>{right}</div></div>'
        self._view.value = (
            f'<div class="tex2jax_ignore">{_block("status", self.text)}{columns}</div>'
        )


def _step_at(film: Film, moment: Moment | None) -> int:
    if moment is None:
        return 0
    runs = [
        step
        for step, snapshot in enumerate(film.snapshots)
        if snapshot.place == moment.place and not snapshot.event
    ]
    return runs[: moment.nth][-1] if runs else 0


def _button(label: str, tooltip: str, action: Callable[[], None]) -> ui.Button:
    button = ui.Button(description=label, tooltip=tooltip, layout={"width": "auto"})
    button.on_click(lambda _: action())
    return button


def _block(role: str, words: str) -> str:
    return f'<div class="{role} tex2jax_ignore">{escape(words)}</div>'


def _without_margins(png: bytes) -> bytes:
    """A picture is made for the page's whole width, and here it has less than half of that."""
    from PIL import Image, ImageOps  # the worker imports this file too, and should start quickly

    if not png:
        return png
    image = Image.open(BytesIO(png)).convert("RGB")
    file = BytesIO()
    image.crop(ImageOps.invert(image).getbbox()).save(file, "png", compress_level=1)
    return file.getvalue()


def _image(png: bytes) -> str:
    if not png:
        return ""
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    return f'<img src="{source}" alt="The case, with what the search holds at this step.">'


def _listing(now: Snapshot) -> str:
    """The function that is running. A long one is shown round its current line."""
    if now.place is None:
        return ""
    numbered = list(enumerate(now.listing.lines, start=now.listing.first_line))
    current = now.place.line - now.listing.first_line
    first = max(0, min(current - LINES_IN_VIEW // 2, len(numbered) - LINES_IN_VIEW))
    rows = []
    for number, code in numbered[first : first + LINES_IN_VIEW]:
        tag = "mark" if number == now.place.line else "span"
        rows.append(f"<{tag}><i>{number:>3}</i>  {escape(code)}</{tag}>")
    return f"<pre>{''.join(rows)}</pre>"


def _variables(now: Snapshot) -> str:
    """Those that have just changed come first, so that they are in view however many there are."""
    rows = []
    for names in sorted(now.groups, key=now.changed.isdisjoint):
        value = escape(now.variables[names[0]])
        if len(names) > 1:
            value += " <em>(one and the same)</em>"
        style = "" if now.changed.isdisjoint(names) else ' class="changed"'
        rows.append(f"<tr{style}><th>{escape(', '.join(names))}</th><td>{value}</td></tr>")
    return f'<div class="variables"><table>{"".join(rows)}</table></div>'
