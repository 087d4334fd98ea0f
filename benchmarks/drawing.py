"""Time each puzzle's slider beside a fresh pyplot figure, in the kernel and in a browser."""

import gc
import inspect
import io
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import matplotlib.pyplot as plt
import numpy as np
import psutil
from lab import Lab, running_lab
from plain import ROOT

from bfskit.plots import Scene
from bfskit.widgets import Explorer, explore_memory, explore_office, explore_valley
from gridlib import Memory, Office, Valley

SLIDERS = {
    "byte count": (explore_memory, Memory, "memory_full.txt"),
    "step limit": (explore_office, Office, "office_example.txt"),
    "time": (explore_valley, Valley, "valley_full.txt"),
}
MOVES = 30
# Press an arrow key on the slider, and wait until the new picture has loaded.
TIME_A_MOVE = """box => new Promise(resolve => {
    const began = performance.now();
    const done = () => resolve(performance.now() - began);
    box.addEventListener("load", done, {capture: true, once: true});
    const press = new KeyboardEvent("keydown", {key: "ArrowRight"});
    box.querySelector(".noUi-handle").dispatchEvent(press);
})"""
COUNT_FRAMES = """box => new Promise(resolve => {
    const play = box.querySelector(".widget-play button");
    const times = [];
    box.addEventListener("load", () => times.push(performance.now()), {capture: true});
    play.click();
    setTimeout(() => resolve(1000 * (times.length - 1) / (times.at(-1) - times[0])), 4000);
})"""


def fresh_figure(scenes: Scene | list[Scene]) -> None:
    """The usual way, and with less in it: just the first heatmap, a route and a color bar."""
    scene = scenes[0] if isinstance(scenes, list) else scenes
    figure, ax = plt.subplots()
    figure.colorbar(ax.imshow(scene.table))
    ax.plot(*zip(*scene.route or scene.routes["trip 1"]))


def in_the_kernel(explorer: Explorer) -> tuple[float, float]:
    ours, theirs = [], []
    for value in np.linspace(0, explorer.slider.max, MOVES, dtype=int).tolist():
        began = perf_counter()
        explorer.slider.value = value
        middle = perf_counter()
        fresh_figure(explorer._scene_at(value))
        plt.savefig(io.BytesIO(), format="png")
        plt.close()
        ours.append(middle - began)
        theirs.append(perf_counter() - middle)
    return median(ours) * 1000, median(theirs) * 1000


def in_the_browser(lab: Lab, slider: str) -> tuple[float, float, float]:
    explore, kind, file = SLIDERS[slider]
    ours = f"""from gridlib import *; from bfskit.plots import *; from bfskit.widgets import *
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
    lab.scratch(f"{kind.__name__}.ipynb", ours, baseline)
    lab.page.locator(".widget-interact img").wait_for()
    boxes = [lab.page.locator(name) for name in (".gridlib-live", ".widget-interact")]
    times: list[list[float]] = [[], []]
    for _ in range(3):  # in turns, so that a busy moment falls on both
        for box, taken in zip(boxes, times):
            box.scroll_into_view_if_needed()
            for _ in range(MOVES // 3):
                lab.page.wait_for_timeout(150)
                taken.append(box.evaluate(TIME_A_MOVE))
    boxes[0].scroll_into_view_if_needed()
    frames = boxes[0].evaluate(COUNT_FRAMES)
    lab.end_kernels()
    return median(times[0]), median(times[1]), frames


def resident_mib_after(explorer: Explorer, frames: int) -> float:
    for frame in range(frames):
        explorer.slider.value = frame
    gc.collect()
    return psutil.Process().memory_info().rss / 2**20


def print_row(where: str, slider: str, ours: float, theirs: float, frames: float = 0) -> None:
    cells = [where, slider, f"{ours:.0f} ms", f"{theirs:.0f} ms", f"{theirs / ours:.1f}×"]
    print(f"| {' | '.join(cells)} | {f'{frames:.0f}' if frames else ''} |", flush=True)


def main() -> None:
    plt.switch_backend("agg")
    explorers = {
        slider: explore(kind.load(ROOT / "data" / file))
        for slider, (explore, kind, file) in SLIDERS.items()
    }
    print("\n| Where | Slider | gridlib | Fresh figure | Ratio | Play, frames a second |")
    print("|---" * 6 + "|")
    for slider, explorer in explorers.items():
        print_row("Kernel", slider, *in_the_kernel(explorer))
    with tempfile.TemporaryDirectory() as name, running_lab(Path(name)) as lab:
        for slider in SLIDERS:
            print_row("Browser", slider, *in_the_browser(lab, slider))
    before, after = (resident_mib_after(explorers["byte count"], n) for n in (100, 3000))
    print(f"\nResident memory: {before:.0f} MiB, and {after:.0f} MiB after 3,000 more frames.")


if __name__ == "__main__":
    main()
