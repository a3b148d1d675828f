"""A class on one real JupyterHub: all log in at once, run a lesson, and keep moving a slider.

python -m benchmarks.classroom [STUDENTS]      (as root, with configurable-http-proxy)
"""

import asyncio
import json
import random
import re
import secrets
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
import psutil
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from tests.hub import Hub
from utils.files import LESSONS

TAKEN = ["04_fit_a_line", "06_measuring_error", "05_least_squares", "09_checking_assumptions"]
MOVING_SECONDS, PATIENCE = 60, 600
TOKEN = secrets.token_hex()
HEADERS = {"Authorization": f"token {TOKEN}"}
SERVICE = f"""
c.JupyterHub.services.append({{"name": "timer", "api_token": {TOKEN!r}}})
scopes = ["admin:users", "admin:servers", "access:servers"]
c.JupyterHub.load_roles.append({{"name": "timer", "services": ["timer"], "scopes": scopes}})
"""


async def call(url: str, body: dict | None = None) -> Any:
    request = HTTPRequest(url, "GET", HEADERS, request_timeout=PATIENCE)
    if body is not None:
        request.method, request.body = "POST", json.dumps(body)
    return json.loads((await AsyncHTTPClient().fetch(request)).body or "{}")


class Student:
    """Speaks to a kernel as JupyterLab does, through the proxy and the student's own server."""

    def __init__(self, address: str, name: str, lesson: str) -> None:
        self.address, self.name, self.lesson = address, name, lesson
        self.sliders: list[tuple[str, dict]] = []
        self.moves: list[tuple[float, float]] = []  # when, and how long the picture took
        self.lost = 0

    async def ask(self, kind: str, content: dict) -> list[dict]:
        """Send a message, and gather what the kernel says until it is idle again."""
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": self.name}
        message = {"header": header | {"version": "5.3"}, "parent_header": {}, "metadata": {}}
        await self.socket.write_message(
            json.dumps(message | {"content": content, "channel": "shell"})
        )
        replies: list[dict] = []
        while not replies or replies[-1]["content"].get("execution_state") != "idle":
            if (text := await self.socket.read_message()) is None:
                raise ConnectionError(
                    f"closed: {self.socket.close_code} {self.socket.close_reason}"
                )
            reply = json.loads(text)
            if reply["parent_header"].get("msg_id") == header["msg_id"]:
                replies.append(reply)
        assert not any(reply["msg_type"] == "error" for reply in replies), replies
        return replies

    async def arrive(self) -> None:
        start, user = time.perf_counter(), f"{self.address}/hub/api/users/{self.name}"
        await call(user, {})
        await call(f"{user}/server", {})
        while not (await call(user))["server"]:
            await asyncio.sleep(1)
        self.served = time.perf_counter() - start
        api = f"{self.address}/user/{self.name}/api"
        opened = {"path": f"{self.lesson}.ipynb", "type": "notebook", "kernel": {"name": "python3"}}
        kernel = (await call(f"{api}/sessions", opened))["kernel"]["id"]
        channels = f"{api}/kernels/{kernel}/channels".replace("http", "ws", 1)
        request = HTTPRequest(channels, headers=HEADERS, request_timeout=PATIENCE)
        self.socket, made = await websocket_connect(request), dict[str, dict]()
        for cell in nbformat.read(LESSONS / f"{self.lesson}.ipynb", as_version=4).cells:
            if cell.cell_type == "code":
                for reply in await self.ask(
                    "execute_request", {"code": cell.source, "silent": False}
                ):
                    state = reply["content"].get("data", {}).get("state", {})
                    if state.get("_model_name") in ("IntSliderModel", "FloatSliderModel"):
                        made[f"IPY_MODEL_{reply['content']['comm_id']}"] = state
                    # Only those in a box are on screen.
                    for child in made.keys() & set(state.get("children", [])):
                        self.sliders.append((child.removeprefix("IPY_MODEL_"), made[child]))
        self.running = time.perf_counter() - start

    async def keep_moving(self, until: list[float]) -> None:
        rng = random.Random(self.name)
        while not until or time.perf_counter() < until[0]:
            await asyncio.sleep(rng.uniform(1, 2))
            comm, state = rng.choice(self.sliders)
            places = np.arange(state["min"], state["max"], state["step"]).tolist()
            state["value"] = rng.choice([v for v in places if not np.isclose(v, state["value"])])
            change = {"method": "update", "state": {"value": state["value"]}, "buffer_paths": []}
            start = time.perf_counter()
            replies = await self.ask("comm_msg", {"comm_id": comm, "data": change})
            self.moves.append((start, time.perf_counter() - start))
            self.lost += not any("<svg" in str(reply["content"]) for reply in replies)


def spread(values: list[float], digits: int = 0) -> str:
    return "median {1:.{0}f}, 95th percentile {2:.{0}f}".format(
        digits, *np.percentile(values, [50, 95])
    )


async def lesson_time(hub: Hub, process: psutil.Process, names: list[str]) -> None:
    AsyncHTTPClient.configure(None, max_clients=len(names))
    students = [Student(hub.address, name, TAKEN[n % len(TAKEN)]) for n, name in enumerate(names)]
    until: list[float] = []
    moving = []

    async def attend(student: Student) -> None:
        await student.arrive()
        moving.append(asyncio.create_task(student.keep_moving(until)))

    ends = await asyncio.gather(*map(attend, students), return_exceptions=True)
    settled = time.perf_counter()
    until.append(settled + MOVING_SECONDS)
    ends += await asyncio.gather(*moving, return_exceptions=True)
    print(f"Students cut off: {[repr(end) for end in ends if end] or 'none'}")
    students = [student for student in students if student.moves]

    resident = shared_out = 0
    for child in process.children(recursive=True):
        with suppress(psutil.Error):
            if child.uids().real:
                memory = child.memory_full_info()
                resident, shared_out = resident + memory.rss, shared_out + memory.pss
    moves = [move for student in students for move in student.moves]
    print(f"Seconds to a server: {spread([student.served for student in students])}")
    print(f"Seconds to a lesson that has run: {spread([student.running for student in students])}")
    stages = {
        "while others start": [False],
        "once all are running": [True],
        "in all": [False, True],
    }
    for label, afterwards in stages.items():
        if times := [1e3 * took for when, took in moves if (when > settled) in afterwards]:
            print(f"Slider {label}, ms: {spread(times)}, of {len(times)} moves")
    print(f"Moves with no picture: {sum(student.lost for student in students)}")
    print(f"MB per student: {resident / len(names) / 1e6:.0f} resident,", end=" ")
    print(f"{shared_out / len(names) / 1e6:.0f} with shared pages shared out")


def main(count: int) -> None:
    names = [f"student{n}" for n in range(count)]
    with tempfile.TemporaryDirectory() as scratch:
        hub = Hub(Path(scratch), names)
        with hub.running(more_settings=SERVICE) as process:
            asyncio.run(lesson_time(hub, process, names))
            errors = re.findall(r"(?m)^(?:\[E |[\w.]+Error).*", hub.log.read_text("utf-8"))
            print("Errors in the hub's log:", *errors or ["none"], sep="\n  ")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
