"""A Chromium that Playwright can leave for a while.

Playwright copies every message between the page and its server, frames and all. That takes about
a fifth of the processor time during Play, and no reader's browser does it.
"""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from firefox import program
from lab import LAPTOP, QUIET, until
from playwright.sync_api import sync_playwright


class Unwatched:
    @contextmanager
    def open_page(self):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
            chromium = subprocess.Popen(_command(profile), stderr=subprocess.DEVNULL)
            try:
                port_file = Path(profile, "DevToolsActivePort")
                until(lambda: port_file.exists() and "\n" in port_file.read_text())
                self._url = f"http://127.0.0.1:{port_file.read_text().split()[0]}"
                with sync_playwright() as self._playwright:
                    yield self._attach()
            finally:
                chromium.terminate()
                chromium.wait(60)

    def leave(self, seconds):
        """Give the page again after that long."""
        self._browser.close()  # this only hangs up
        time.sleep(seconds)
        return self._attach()

    def _attach(self):
        self._browser = self._playwright.chromium.connect_over_cdp(self._url)
        page = self._browser.contexts[0].pages[0]
        page.set_default_timeout(60_000)
        return page


def _command(profile):
    command = [program("chromium", "chromium-browser"), "--headless", "--no-first-run", *QUIET]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")  # Chromium will not start as root without it
    return [
        *command,
        "--remote-debugging-port=0",
        f"--user-data-dir={profile}",
        f"--window-size={LAPTOP['width']},{LAPTOP['height'] + 100}",
        "about:blank",
    ]
