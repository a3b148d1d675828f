"""A real JupyterHub with hub/jupyterhub_config.py, on loopback, with real logins.

It runs in a mount namespace with its own /etc and /home, so the accounts exist nowhere else.
"""

import os
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from utils.files import ROOT

PASSWORD = "only-in-this-namespace"
PROXY = shutil.which("configurable-http-proxy")
needs_hub = pytest.mark.skipif(
    not (PROXY or os.environ.get("HUB_TEST")) or sys.platform != "linux" or os.geteuid() != 0,
    reason="a real hub needs Linux, root and configurable-http-proxy",
)


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listening.getsockname()[1] for listening in sockets]
    for listening in sockets:
        listening.close()
    return ports


def _within_reach(scratch):
    """Commands that show students this Python and this course, wherever they are installed."""
    needed = {Path(sys.base_prefix).resolve(), Path(sys.prefix).resolve(), ROOT}
    hidden = {
        path: closed[-1]
        for path in sorted(needed)
        if (closed := [above for above in path.parents if not above.stat().st_mode & 1])
    }
    for n, path in enumerate(hidden):
        yield ["mount", "--mkdir", "--bind", path, scratch / f"kept-{n}"]
    for folder in set(hidden.values()):
        yield ["mount", "-t", "tmpfs", "-o", "mode=755", "none", folder]
    for n, path in enumerate(hidden):
        yield ["mount", "--mkdir", "--bind", scratch / f"kept-{n}", path]


class Hub:
    def __init__(self, scratch, students, outsiders=()):
        self.scratch, self.homes = scratch, scratch / "home"
        self.port, self.api_port, self.proxy_port = free_ports(3)
        self.log = scratch / "hub.log"
        self.homes.mkdir()
        self.homes.chmod(0o755)
        subprocess.run(["cp", "-a", "/etc", scratch / "etc"], check=True)
        accounts = [["useradd", "-m", "-l", "-G", "regression", name] for name in students]
        accounts += [["useradd", "-m", "-l", name] for name in outsiders]
        passwords = "".join(f"{name}:{PASSWORD}\n" for name in [*students, *outsiders])
        self.run(["groupadd", "regression"], *accounts, ["chpasswd"], input=passwords)

    @property
    def address(self):
        scheme = "https" if (self.scratch / "cert.pem").exists() else "http"
        return f"{scheme}://127.0.0.1:{self.port}"

    def _inside(self, *commands):
        mounts = [["mount", "--bind", self.scratch / name, f"/{name}"] for name in ("etc", "home")]
        *steps, last = [*mounts, *_within_reach(self.scratch), *commands]
        script = " && ".join(shlex.join(map(str, step)) for step in [*steps, ["exec", *last]])
        return ["unshare", "--mount", "sh", "-c", script]

    def run(self, *commands, check=True, **options):
        inside = self._inside(*commands)
        return subprocess.run(inside, check=check, capture_output=True, text=True, **options)

    def wait_for(self, words, hub):
        deadline = time.monotonic() + 300
        while words not in (said := self.log.read_text("utf-8", errors="replace")):
            assert hub.poll() is None and time.monotonic() < deadline, said
            time.sleep(0.1)

    @contextmanager
    def running(self, more_settings="", idle_hours=3):
        shipped = (ROOT / "hub" / "jupyterhub_config.py").read_text(encoding="utf-8")
        shipped = shipped.replace("IDLE_HOURS = 3", f"IDLE_HOURS = {idle_hours}")
        (self.scratch / "jupyterhub_config.py").write_text(shipped + more_settings, "utf-8")
        command = [
            # The hub stops its services with SIGINT, which a background job ignores.
            *["env", "--default-signal=INT", sys.executable, "-m", "jupyterhub"],
            f"--JupyterHub.bind_url={self.address}",
            f"--JupyterHub.hub_port={self.api_port}",
            f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{self.proxy_port}",
        ]
        with self.log.open("wb") as output:
            hub = psutil.Popen(
                self._inside(command), cwd=self.scratch, stdout=output, stderr=output
            )
        try:
            self.wait_for("JupyterHub is now running", hub)
            yield hub
        finally:
            started = hub.children(recursive=True) if hub.poll() is None else []
            for stop in (hub.terminate, lambda: hub.wait(120), *(child.kill for child in started)):
                with suppress(psutil.NoSuchProcess):
                    stop()
