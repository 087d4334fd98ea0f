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

from playwright.sync_api import expect, sync_playwright

LAPTOP = {"width": 1280, "height": 800}
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
OFFLINE = [
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


class Lab:
    def __init__(self, page, url, token):
        self.page, self.url, self.token = page, url, token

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
            yield Lab(page, f"http://127.0.0.1:{port}", token)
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
