"""Time each puzzle's slider beside a fresh pyplot figure, in the kernel and in a browser."""

import argparse
import inspect
import io
import tempfile
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np
import psutil
from lab import IMPORTS, running_lab
from plain import ROOT
from unwatched import Unwatched

from bfskit.widgets import explore_memory, explore_office, explore_valley
from gridlib import Memory, Office, Valley

SCRIPTS = Path(__file__).with_name("drawing.js").read_text("utf-8")
SLIDERS = {
    "byte count": (explore_memory, Memory, "memory_full.txt"),
    "step limit": (explore_office, Office, "office_example.txt"),
    "time": (explore_valley, Valley, "valley_full.txt"),
}
BETWEEN_STEPS_MS = 200
BETWEEN_JUMPS_MS = 600
TO_LEAVE_MS = 1000


class Effort(NamedTuple):
    rounds: int
    moves: int  # in each round
    play_ms: int  # at most; Play also ends with the slider
    frames_for_memory: int


FULL = Effort(rounds=3, moves=10, play_ms=10_000, frames_for_memory=3000)
QUICK = Effort(rounds=1, moves=2, play_ms=500, frames_for_memory=20)


def fresh_figure(scenes):
    """The usual way, and with less in it: just the first heatmap, a route and a color bar."""
    scene = scenes[0] if isinstance(scenes, list) else scenes
    figure, ax = plt.subplots()
    figure.colorbar(ax.imshow(scene.table))
    route = scene.route or scene.routes.get("trip 1", [])
    ax.plot([x for x, _ in route], [y for _, y in route])


def in_the_kernel(slider, effort):
    """Processor time for one frame, the search included, over the slider's whole length."""
    explore, kind, file = SLIDERS[slider]
    explorer = explore(kind.load(ROOT / "data" / file))
    ours = []
    theirs = []
    for value in np.linspace(0, explorer.slider.max, effort.rounds * effort.moves, dtype=int):
        began = process_time()
        explorer.slider.value = int(value)
        ours.append(process_time() - began)

        began = process_time()
        fresh_figure(explorer._scene_at(int(value)))
        plt.savefig(io.BytesIO(), format="png")
        plt.close()
        theirs.append(process_time() - began)
    return compared(1000 * median(ours), 1000 * median(theirs))


def open_side_by_side(lab, slider):
    """A notebook with the kit's view, and below it the same scenes under `interact`."""
    explore, kind, file = SLIDERS[slider]
    ours = f"""{IMPORTS}
timed = {explore.__name__}({kind.__name__}.load("../data/{file}"))
timed.stops.clear()  # so that Play runs on
timed"""
    baseline = f"""import ipywidgets, matplotlib.pyplot as plt
{inspect.getsource(fresh_figure)}
def redraw(value):
    fresh_figure(timed._scene_at(value))
    plt.show()
slider = ipywidgets.IntSlider(timed.slider.value, max=timed.slider.max)
ipywidgets.interact(redraw, value=slider);"""
    lab.scratch(f"{kind.__name__}.ipynb", ours, baseline, "import time; time.sleep(0)")
    lab.page.locator(".widget-interact img").wait_for()
    lab.page.evaluate(f"() => {{ {SCRIPTS} }}")
    return lab.page.locator(".gridlib-live").first, lab.page.locator(".widget-interact")


def measure(box, name, argument=None):
    """Run one of the functions in drawing.js."""
    box.scroll_into_view_if_needed()
    return box.evaluate(f"(box, argument) => window.timing.{name}(box, argument)", argument)


def play_unwatched(lab, browser, play_ms):
    """Frames a second, with Playwright away."""
    view = lab.page.locator(".gridlib-live").first
    measure(view, "jump", 0)
    measure(view, "playLater", [TO_LEAVE_MS, play_ms])
    lab.page = browser.leave((2 * TO_LEAVE_MS + play_ms) / 1000)
    return lab.page.evaluate("window.timing.played")["perSecond"]


def in_the_browser(lab, browser, slider, effort):
    view, interact = open_side_by_side(lab, slider)
    our_steps = []
    their_steps = []
    jumps = []
    rates = []
    for _ in range(effort.rounds):  # in turns, so that a busy moment falls on both
        for box, times in [(view, our_steps), (interact, their_steps)]:
            box.locator("[role=slider]").focus()
            for _ in range(effort.moves):
                lab.page.wait_for_timeout(BETWEEN_STEPS_MS)
                times.append(measure(box, "step"))
    for move in range(effort.rounds * effort.moves):
        lab.page.wait_for_timeout(BETWEEN_JUMPS_MS)
        jumps.append(measure(view, "jump", (0.1 + 0.37 * move) % 1))
    for _ in range(effort.rounds):
        measure(view, "jump", 0)
        rates.append(measure(view, "play", effort.play_ms)["perSecond"])

    measure(view, "jump", 0.5)
    lab.start_cell("time.sleep", "import time; time.sleep(1)")
    hover = measure(view, "hover")
    step = compared(median(our_steps), median(their_steps))
    lab.in_kernel("0")  # the cell has ended
    alone = [play_unwatched(lab, browser, effort.play_ms) for _ in range(effort.rounds)]
    plays = [f"{median(alone):.0f}", f"{median(rates):.0f}"]
    return [*step, f"{median(jumps):.0f} ms", *plays, f"{hover:.1f} ms"]


def play_frames(view, count):
    while count > 0:
        count -= measure(view, "play", min(20 * count + 300, 60_000))["frames"]


def memory_in_use(lab):
    """In MiB: the kernel's and the browser's resident memory, and the page's own objects."""
    devtools = lab.page.context.new_cdp_session(lab.page)
    devtools.send("HeapProfiler.collectGarbage")
    heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
    kernel = 0
    browser = 0
    for process in psutil.Process().children(recursive=True):
        command = " ".join(process.cmdline()) if process.status() != psutil.STATUS_ZOMBIE else ""
        if "ipykernel_launcher" in command:
            kernel += process.memory_info().rss
        elif "chrom" in process.name() and command:
            browser += process.memory_info().rss
    return [f"{size / 2**20:.0f} MiB" for size in (kernel, browser, heap)]


def print_memory(lab, frames):
    view = lab.page.locator(".gridlib-live").first
    print_header("Memory", "Kernel", "Browser's processes", "Page's JavaScript objects")
    play_frames(view, frames // 3)  # caches fill at first
    print_row("Before", *memory_in_use(lab))
    play_frames(view, frames)
    print_row(f"After {frames:,} more frames of Play", *memory_in_use(lab))


def compared(ours, theirs):
    return [f"{ours:.1f} ms", f"{theirs:.0f} ms", f"{theirs / ours:.1f}×"]


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one short round, on one slider")
    is_quick = parser.parse_args().quick
    effort = QUICK if is_quick else FULL
    sliders = ["time"] if is_quick else list(SLIDERS)

    plt.switch_backend("agg")
    print_header("In the kernel", "One frame", "Fresh figure", "Ratio")
    for slider in sliders:
        print_row(slider, *in_the_kernel(slider, effort))
    plays = ["Play, frames a second", "Play under Playwright"]
    print_header("In Chromium", "One step", "`interact`", "Ratio", "Jump", *plays, "Hover")
    browser = Unwatched()
    with (
        tempfile.TemporaryDirectory() as folder,
        running_lab(Path(folder), browser.open_page) as lab,
    ):
        for slider in sliders:
            print_row(slider, *in_the_browser(lab, browser, slider, effort))
            if slider != sliders[-1]:
                lab.end_kernels()
        print_memory(lab, effort.frames_for_memory)


if __name__ == "__main__":
    main()
