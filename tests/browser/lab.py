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
from firefox import program
from playwright.sync_api import expect, sync_playwright

from bfskit.plots.canvas import Canvas

SCREENSHOTS = Path(__file__).parents[2] / "build" / "screenshots"
LAPTOP = {"width": 1280, "height": 800}
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
SERVER_OPTIONS = [
    "--no-browser",
    "--ip=127.0.0.1",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--expose-app-in-browser",
    "--JupyterNotebookApp.expose_app_in_browser=True",
]
IMPORTS = "from gridlib import *\nfrom bfskit.plots import *\nfrom bfskit.widgets import *"

# What is laid out in the outputs, whether or not it is scrolled into the window.
IN_OUTPUTS = """selector => [...document.querySelectorAll(`.jp-Cell-outputArea :is(${selector})`)]
    .filter(element => element.checkVisibility())"""
CONTROLS = "button, input, textarea, select, img, canvas, [role=slider]"
BY_LABEL = f"""label => ({IN_OUTPUTS})("{CONTROLS}").find(element => {{
    const names = [element.innerText, element.ariaLabel, element.placeholder, element.role];
    names.push(element.labels?.[0]?.innerText, element.localName);
    return names.some(name => name?.trim().startsWith(label));
}})"""


class Lab:
    """A reader at a browser. All but `seen` and `panel` work in Firefox too.

    A control is named by the start of its label, or by its tag or role, such as "canvas".
    """

    def __init__(self, page, url, token, folder, interface):
        self.page = page
        self.url = url
        self.token = token
        self.folder = folder
        self.interface = interface

    # Notebooks and kernels

    def scratch(self, name, *sources):
        """Write a notebook of these cells, or of code cells with these sources, and run it."""
        cells = [nbformat.v4.new_code_cell(s) if isinstance(s, str) else s for s in sources]
        notebook = nbformat.v4.new_notebook(cells=cells)
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / "notebooks" / name)
        self.open(name)
        self.run_all()

    def open(self, name):
        place = "lab/tree" if self.interface == "lab" else "notebooks"
        self.page.goto(f"{self.url}/{place}/notebooks/{name}?reset&token={self.token}")
        is_ready = """name => {
            const session = window.jupyterapp?.shell.currentWidget?.sessionContext;
            return session?.name === name && session.session?.kernel?.status === "idle"
                && !document.getElementById("jupyterlab-splash");
        }"""
        until(lambda: self.page.evaluate(is_ready, name))

    def reload(self, name):
        self.command("docmanager:save")
        self.open(name)

    def reopen(self, name):
        """Save, end the kernel and come back, as on the next day."""
        self.command("docmanager:save")
        self.end_kernels()
        self.open(name)

    def end_kernels(self):
        script = "async () => { await jupyterapp.serviceManager.sessions.shutdownAll(); }"
        self.page.evaluate(script)

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run_cell(self, words, source=None):
        """Run the first code cell that holds `words`, with `source` in place of its own."""
        self.edit(words, source)
        self.command("notebook:run-cell")

    def start_cell(self, words, source=None):
        """The same, without waiting for the cell to end."""
        self.edit(words, source)
        self.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell'); }")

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

    def in_kernel(self, expression):
        """The value of an expression that gives JSON. No cell and no scroll position changes."""
        script = """async code => {
            const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
            const request = {code: "", silent: true, user_expressions: {code}};
            return (await kernel.requestExecute(request).done).content.user_expressions.code;
        }"""
        code = f"__import__('IPython').display.Pretty(__import__('json').dumps({expression}))"
        reply = self.page.evaluate(script, code)
        assert reply["status"] == "ok", reply
        return json.loads(reply["data"]["text/plain"])

    # Looking

    def text(self):
        """All that a reader can read in the outputs."""
        script = f"({IN_OUTPUTS})('.jp-OutputArea-child').map(output => output.innerText)"
        return "\n".join(self.page.evaluate(script))

    def shows(self, *phrases):
        until(self.text, lambda text: all(phrase in text for phrase in phrases))

    def pictures(self):
        """The content of each picture in the outputs, live or still, as a URL."""
        script = f"({IN_OUTPUTS})('img, canvas').map(it => it.src ?? it.toDataURL())"
        return self.page.evaluate(script)

    def ask(self, label, script):
        """What `script` makes of the first control with this label."""
        until(lambda: self.page.evaluate(f"label => !!({BY_LABEL})(label)", label))
        return self.page.evaluate(f"label => ({script})(({BY_LABEL})(label))", label)

    def value_of(self, label):
        return self.ask(label, "control => control.value")

    def options_of(self, label):
        return self.ask(label, "menu => [...menu.options].map(option => option.value)")

    def box_of(self, label):
        """Scroll to a control, and give its place once the page has come to rest."""

        def measure():
            self.ask(label, "control => control.scrollIntoView({block: 'nearest'})")
            return self.ask(label, "control => control.getBoundingClientRect().toJSON()")

        return at_rest(measure, lambda box: box["height"])

    def height_of(self, selector):
        return at_rest(self.page.locator(selector).first.bounding_box)["height"]

    def middle_of(self, label):
        box = self.box_of(label)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def seen(self, text):
        """The places where a reader can see `text` in an output."""
        return self.page.locator(".jp-OutputArea").get_by_text(text).locator("visible=true")

    def panel(self, text):
        """The first live view that holds `text`, scrolled into the window."""
        panel = self.page.locator(".gridlib-live", has_text=text).first
        panel.evaluate("element => element.scrollIntoView({block: 'center'})")
        return panel

    def screenshot(self, name):
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png")

    # Acting

    def click(self, label):
        self.page.mouse.click(*self.middle_of(label))

    def type_into(self, label, text):
        self.click(label)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text)

    def choose(self, label, option):
        until(lambda: self.options_of(label), lambda options: option in options)
        change = "menu.dispatchEvent(new Event('change', {bubbles: true}))"
        self.ask(label, f"menu => {{ menu.value = {json.dumps(option)}; {change}; }}")

    def upload(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.click("Upload a file")
        chooser.value.set_files(path)


def until(look, is_right=bool, seconds=60):
    deadline = time.monotonic() + seconds
    while not is_right(seen := look()):
        assert time.monotonic() < deadline, f"still seeing {seen}"
        time.sleep(0.1)
    return seen


def at_rest(look, is_ready=bool):
    """What `look` gives, once it has given the same four times running."""
    looks = []

    def look_again():
        looks.append(look())
        return looks[-4:]

    return until(look_again, lambda last: last == [last[0]] * 4 and is_ready(last[0]))[0]


def point_of(box, scenes, cell, index=0):
    """Where `cell` is on a page whose picture of `scenes` lies at `box`."""
    canvas = Canvas()
    height, width, _ = canvas.draw(scenes).shape
    across, up = canvas.plots[index].ax.transData.transform(cell)
    return box["x"] + box["width"] * across / width, box["y"] + box["height"] * (1 - up / height)


@contextmanager
def chromium_page():
    chromium = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page()
        page.set_default_timeout(60_000)
        expect.set_options(timeout=30_000)
        yield page


@contextmanager
def running_lab(folder, open_page=chromium_page, interface="lab"):
    port = _free_port()
    token = secrets.token_hex()
    log_path = folder / "server.log"
    command = [sys.executable, "-m", "bfskit", "lab", folder, "--", f"--port={port}"]
    environment = os.environ | _own_settings(folder / ".jupyter") | {"JUPYTER_TOKEN": token}
    with log_path.open("w") as log:
        server = subprocess.Popen(command + SERVER_OPTIONS, env=environment, stdout=log, stderr=log)
    try:
        _wait_for(port, server, log_path)
        with open_page() as page:
            page.set_viewport_size(LAPTOP)
            yield Lab(page, f"http://127.0.0.1:{port}", token, folder, interface)
    finally:
        server.terminate()
        server.wait(60)


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _own_settings(home):
    """The environment for a Jupyter that keeps everything in `home`, and fetches no news."""
    settings = home / "lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text(json.dumps({"fetchNews": "false"}))
    return {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}


def _wait_for(port, server, log):
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        if server.poll() is not None:
            break
        time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
