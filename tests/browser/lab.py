"""Start `gridlib lab` on loopback and drive it with a browser found on PATH."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from firefox import firefox_page, program
from playwright.sync_api import expect, sync_playwright

SCREENSHOTS = Path(__file__).parents[2] / "build" / "screenshots"
LAPTOP = {"width": 1280, "height": 800}
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
OFFLINE = [
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


IMPORTS = "from gridlib import *\nfrom bfskit.plots import *\nfrom bfskit.widgets import *"
# What is laid out in the outputs, whether or not it is scrolled into the window.
IN_OUTPUTS = """selector => [...document.querySelectorAll(`.jp-Cell-outputArea :is(${selector})`)]
    .filter(element => element.checkVisibility())"""
BY_LABEL = f"""label => ({IN_OUTPUTS})("button, input, textarea, select, img").find(element => {{
    const names = [element.innerText, element.title, element.placeholder];
    names.push(element.labels?.[0]?.innerText, element.localName);
    return names.some(name => name?.trim().startsWith(label));
}})"""


class Lab:
    """A reader at a browser. All but `seen` and `panel` work in Firefox too."""

    def __init__(self, page, url, token, folder, interface):
        self.page, self.url, self.token, self.folder = page, url, token, folder
        self.interface = interface

    def scratch(self, name, *sources):
        """Write a notebook of these cells, or of code cells with these sources, and run it."""
        cells = [nbformat.v4.new_code_cell(s) if isinstance(s, str) else s for s in sources]
        notebook = nbformat.v4.new_notebook(cells=cells)
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / "notebooks" / name)
        self.open(name)
        self.run_all()

    def reload(self, name):
        self.command("docmanager:save")
        self.open(name)

    def reopen(self, name):
        """Save, end the kernel and come back, as on the next day."""
        self.command("docmanager:save")
        self.end_kernels()
        self.open(name)

    def end_kernels(self):
        self.page.evaluate(
            "async () => { await jupyterapp.serviceManager.sessions.shutdownAll(); }"
        )

    def run_cell(self, words, source=None):
        """Run the first code cell that holds `words`, with `source` in place of its own."""
        self.edit(words, source)
        self.command("notebook:run-cell")

    def edit(self, words, source):
        cells = enumerate(self.cells())
        index = next(n for n, c in cells if c["cell_type"] == "code" and words in c["source"])
        script = """([index, source]) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.activeCellIndex = index;
            if (source) notebook.activeCell.model.sharedModel.setSource(source);
        }"""
        self.page.evaluate(script, [index, source])

    def cells(self):
        script = "JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON().cells)"
        return json.loads(self.page.evaluate(script))

    def text(self):
        """All that a reader can read in the outputs."""
        script = f"({IN_OUTPUTS})('.jp-OutputArea-child').map(output => output.innerText)"
        return "\n".join(self.page.evaluate(script))

    def shows(self, *phrases):
        until(self.text, lambda text: all(phrase in text for phrase in phrases))

    def pictures(self):
        return self.page.evaluate(f"({IN_OUTPUTS})('img').map(picture => picture.src)")

    def ask(self, label, script):
        """What `script` makes of the first control with this label, or with this tag."""
        until(lambda: self.page.evaluate(f"label => !!({BY_LABEL})(label)", label))
        return self.page.evaluate(f"label => ({script})(({BY_LABEL})(label))", label)

    def box_of(self, label):
        """Scroll to a control, and give its place once the page has come to rest."""
        places = []

        def measure():
            self.ask(label, "control => control.scrollIntoView({block: 'nearest'})")
            places.append(self.ask(label, "control => control.getBoundingClientRect().toJSON()"))
            return places[-3:]

        return until(measure, lambda last: last == [last[0]] * 3 and last[0]["height"])[0]

    def middle_of(self, label):
        box = self.box_of(label)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, label):
        self.page.mouse.click(*self.middle_of(label))

    def type_into(self, label, text):
        self.click(label)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text)

    def choose(self, label, option):
        options = "menu => [...menu.options].map(option => option.value)"
        until(lambda: self.ask(label, options), lambda found: option in found)
        change = "menu.dispatchEvent(new Event('change', {bubbles: true}))"
        self.ask(label, f"menu => {{ menu.value = {json.dumps(option)}; {change}; }}")

    def seen(self, text):
        """The places where a reader can see `text` in an output."""
        return self.page.locator(".jp-OutputArea").get_by_text(text).locator("visible=true")

    def upload(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.click("Upload a file")
        chooser.value.set_files(path)

    def screenshot(self, name):
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png")

    def open(self, name):
        place = "lab/tree" if self.interface == "lab" else "notebooks"
        self.page.goto(f"{self.url}/{place}/notebooks/{name}?reset&token={self.token}")
        is_ready = """name => {
            const session = window.jupyterapp?.shell.currentWidget?.sessionContext;
            return session?.name === name && session.session?.kernel?.status === "idle"
                && !document.getElementById("jupyterlab-splash");
        }"""
        until(lambda: self.page.evaluate(is_ready, name))

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def panel(self, text):
        """The first live panel that holds `text`, scrolled into view."""
        panel = self.page.locator(".gridlib-live", has_text=text).first
        panel.evaluate("element => element.scrollIntoView({block: 'center'})")
        return panel


def until(look, is_right=bool, seconds=60):
    deadline = time.monotonic() + seconds
    while not is_right(seen := look()):
        assert time.monotonic() < deadline, f"still seeing {seen}"
        time.sleep(0.1)
    return seen


def point_of(box, twin, cell, index=0):
    """Where `cell` is in a picture at `box`. `twin` is the same view, made in this process."""
    figure = twin._canvas.figure.bbox
    across, up = twin._canvas.plots[index].ax.transData.transform(cell)
    x, y = across / figure.width, 1 - up / figure.height
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


@contextmanager
def picture_changes(panel):
    picture = panel.locator("img")
    before = picture.get_attribute("src")
    yield
    expect(picture).not_to_have_attribute("src", before)
    expect(picture).not_to_have_js_property("naturalWidth", 0)


@contextmanager
def chromium_page():
    chromium = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page()
        page.set_default_timeout(60_000)
        expect.set_options(timeout=30_000)
        yield page


@contextmanager
def running_lab(folder, browser="chromium", interface="lab"):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token, home = secrets.token_hex(), folder / ".jupyter"
    settings = home / "lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text(json.dumps({"fetchNews": "false"}))
    places = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "bfskit", "lab", folder, "--", "--no-browser", *OFFLINE]
    command += ["--ip=127.0.0.1", f"--port={port}", "--expose-app-in-browser"]
    command += ["--JupyterNotebookApp.expose_app_in_browser=True"]
    with (folder / "server.log").open("w") as log:
        environment = os.environ | places | {"JUPYTER_TOKEN": token}
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        _wait_for(port, server, folder / "server.log")
        with {"chromium": chromium_page, "firefox": firefox_page}[browser]() as page:
            page.set_viewport_size(LAPTOP)
            yield Lab(page, f"http://127.0.0.1:{port}", token, folder, interface)
    finally:
        server.terminate()
        server.wait(60)


def _wait_for(port, server, log):
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        if server.poll() is not None:
            break
        time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
