"""Run the recipe in docs/teaching.md on a real JupyterHub, on loopback.

HUB_STUDENTS sets the number of students. Run with -s to see their memory.
"""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import sysconfig
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Barrier
from urllib.parse import urlsplit

import psutil
import pytest
import requests
import websocket

MANUAL = Path(__file__).parents[2] / "docs/teaching.md"
NAMES = [f"student{number}" for number in range(int(os.environ.get("HUB_STUDENTS", 10)))]
LESSON = "notebooks/00_breadth_first_search.ipynb"
PASSWORD = secrets.token_hex()
# A test may not make accounts, so these stand in for the log-in and the users of a real server.
FOR_THE_TEST = """
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = "{password}"
c.DummyAuthenticator.allow_all = False
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/home/{{username}}"
c.Spawner.args += ["--allow-root", "--LabApp.extension_manager=readonly"]
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
"""


def free_ports(count):
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


def until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if result := condition():
                return result
        time.sleep(1)
    raise TimeoutError


@pytest.fixture
def hub(tmp_path):
    recipe = re.search(r"(?s)# jupyterhub_config.py\n.*?(?=```)", MANUAL.read_text("utf-8"))[0]
    ports = free_ports(3)
    changes = FOR_THE_TEST.format(*ports, password=PASSWORD, folder=tmp_path)
    (tmp_path / "jupyterhub_config.py").write_text(recipe + changes)
    (tmp_path / "students.txt").write_text("\n".join(NAMES))
    programs = [sysconfig.get_path("scripts"), f"{sys.prefix}/node_modules/.bin"]
    environment = os.environ | {"PATH": os.pathsep.join([*programs, os.environ["PATH"]])}
    with (tmp_path / "hub.log").open("w") as log:
        process = psutil.Popen(
            ["jupyterhub"], cwd=tmp_path, env=environment, stdout=log, stderr=subprocess.STDOUT
        )
    try:
        url = f"http://127.0.0.1:{ports[0]}"
        until(lambda: Student(url, "").session.get(f"{url}/hub/health").ok, 90)
        yield url, process
    finally:
        family = [process, *process.children(recursive=True)]
        process.terminate()
        for straggler in psutil.wait_procs(family, timeout=60)[1]:
            straggler.kill()


class Student:
    """Does what a browser does, with cookies and no token."""

    def __init__(self, url, name):
        self.url, self.name, self.session = url, name, requests.Session()
        self.session.trust_env = False

    def log_in(self):
        self.session.get(f"{self.url}/hub/login")
        form = {"username": self.name, "password": PASSWORD, "_xsrf": self.session.cookies["_xsrf"]}
        return self.session.post(f"{self.url}/hub/login", data=form)

    def landing_page(self):
        page = self.session.get(f"{self.url}/hub/", headers={"Sec-Fetch-Mode": "navigate"})
        return page.ok and "/hub/" not in page.url and urlsplit(page.url).path

    def api(self, method, path, body=None, owner=None):
        token = self.session.cookies.get("_xsrf", path=f"/user/{self.name}/")
        url = f"{self.url}/user/{owner or self.name}/api/{path}"
        return self.session.request(method, url, json=body, headers={"X-XSRFToken": token})

    def run_lesson(self, everyone_is_ready):
        notebook = self.api("GET", f"contents/{LESSON}").json()["content"]
        opened = self.api("POST", "sessions", {"path": LESSON, "type": "notebook"}).json()
        url = f"{self.url}/user/{self.name}/api/kernels/{opened['kernel']['id']}/channels"
        cookie = self.session.prepare_request(requests.Request("GET", url)).headers["Cookie"]
        channels = websocket.create_connection(
            url.replace("http", "ws", 1), 300, cookie=cookie, http_no_proxy=["127.0.0.1"]
        )
        with closing(channels):
            everyone_is_ready.wait(300)
            began = time.monotonic()
            for cell in notebook["cells"]:
                if cell["cell_type"] == "code":
                    assert execute(channels, cell["source"])["status"] == "ok", cell["source"]
            seconds = time.monotonic() - began
            if self.name == NAMES[0]:  # as large as an upload that Jupyter would usually drop
                assert execute(channels, "", padding=" " * 11 * 2**20)["status"] == "ok"
        notebook["cells"][0]["source"] = f"The work of {self.name}."
        assert self.api("PUT", f"contents/{LESSON}", {"type": "notebook", "content": notebook}).ok
        return seconds


def execute(channels, code, **metadata):
    header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "version": "5.3"}
    request = {"header": header, "parent_header": {}, "metadata": metadata, "channel": "shell"}
    channels.send(json.dumps(request | {"content": {"code": code, "silent": False}}))
    while True:
        frame = channels.recv()
        if isinstance(frame, str) and (reply := json.loads(frame))["msg_type"] == "execute_reply":
            return reply["content"]


def mebibytes(processes):
    """Proportional set size, which shares out the libraries that several processes have loaded."""
    return sum(process.memory_full_info().pss for process in processes) / 2**20


def test_a_class_works_at_once_and_apart(hub, tmp_path):
    url, process = hub
    students, ready = [Student(url, name) for name in NAMES], Barrier(len(NAMES))
    assert Student(url, "stranger").log_in().status_code == 403
    alone = [process, *process.children(recursive=True)]

    def attend(student):
        student.log_in()
        assert until(student.landing_page) == f"/user/{student.name}/lab/tree/{LESSON}"
        return student.run_lesson(ready)

    with ThreadPoolExecutor(len(students)) as pool:
        seconds = max(pool.map(attend, students))

    theirs = [child for child in process.children(recursive=True) if child not in alone]
    kernels = [child for child in theirs if "ipykernel_launcher" in child.cmdline()]
    assert len(kernels) == len(students)
    print(
        f"\n{len(students)} students ran lesson 00 in {seconds:.0f} s. MiB for each: "
        f"{mebibytes(theirs) / len(students):.0f}, of which the kernel has "
        f"{mebibytes(kernels) / len(students):.0f}. The hub and its proxy: {mebibytes(alone):.0f}."
    )
    sockets = [link for owner in [*alone, *theirs] for link in owner.net_connections()]
    assert {link.laddr.ip for link in sockets if link.status == "LISTEN"} == {"127.0.0.1"}

    for student in students:
        own = student.api("GET", f"contents/{LESSON}").text
        assert re.findall(r"The work of (\w+)", own) == [student.name]
        assert (tmp_path / "home" / student.name / "bfs").stat().st_mode & 0o077 == 0
        for other in set(NAMES) - {student.name}:
            assert student.api("GET", f"contents/{LESSON}", owner=other).status_code == 403
            assert student.session.get(f"{url}/user/{other}/files/{LESSON}").status_code == 403
