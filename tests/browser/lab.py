"""Start `gridlib lab` on loopback and drive it with the Chromium found on PATH."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

SCREENSHOTS = Path(__file__).parents[2] / "build" / "screenshots"
LAPTOP = {"width": 1280, "height": 800}
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
OFFLINE = [
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


class Lab:
    def __init__(self, page, url, token, folder):
        self.page, self.url, self.token, self.folder = page, url, token, folder

    def scratch(self, name, *sources):
        """Write a notebook of code cells, and run it."""
        notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / "notebooks" / name)
        self.open(name)
        self.run_all()

    def reopen(self, name):
        """Save, end the kernel and come back, as on the next day."""
        self.command("docmanager:save")
        self.end_kernels()
        self.open(name)

    def end_kernels(self):
        self.page.evaluate(
            "async () => { await jupyterapp.serviceManager.sessions.shutdownAll(); }"
        )

    def run_cell(self, index):
        self.page.evaluate(
            "n => { jupyterapp.shell.currentWidget.content.activeCellIndex = n }", index
        )
        self.command("notebook:run-cell")

    def cells(self):
        return self.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")

    def seen(self, text):
        """The places where a reader can see `text` in an output."""
        return self.page.locator(".jp-OutputArea").get_by_text(text).locator("visible=true")

    def upload(self, path):
        box = self.panel("Upload a file")
        with self.page.expect_file_chooser() as chooser:
            box.get_by_text("Upload a file").locator("visible=true").click()
        chooser.value.set_files(path)
        return box

    def screenshot(self, name):
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png")

    def open(self, name):
        self.page.goto(f"{self.url}/lab/tree/notebooks/{name}?reset&token={self.token}")
        self.page.wait_for_function(
            """name => {
                const session = window.jupyterapp?.shell.currentWidget?.sessionContext;
                return session?.name === name && session.session?.kernel?.status === "idle";
            }""",
            arg=name,
        )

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


def point_of(panel, twin, cell, index=0):
    """Where `cell` is on the screen. `twin` is the same view, made in this process."""
    box, figure = panel.locator("img").bounding_box(), twin._canvas.figure.bbox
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
def running_lab(folder):
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if chromium is None:
        raise RuntimeError("Chromium is not on PATH")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token, home = secrets.token_hex(), folder / ".jupyter"
    settings = home / "lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text(json.dumps({"fetchNews": "false"}))
    places = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "gridlib", "lab", folder, "--", "--no-browser", *OFFLINE]
    command += ["--ip=127.0.0.1", f"--port={port}", "--expose-app-in-browser"]
    with (folder / "server.log").open("w") as log:
        environment = os.environ | places | {"JUPYTER_TOKEN": token}
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        _wait_for(port, server, folder / "server.log")
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page()
            page.set_viewport_size(LAPTOP)
            page.set_default_timeout(60_000)
            expect.set_options(timeout=30_000)
            yield Lab(page, f"http://127.0.0.1:{port}", token, folder)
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
