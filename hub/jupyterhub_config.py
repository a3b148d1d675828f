"""JupyterHub for one class on one Linux machine. docs/hub.md says how to use it."""

import os
import sys
from pathlib import Path

GROUP = "regression"  # only its members can log in, with their own passwords on this machine
IDLE_HOURS = 3  # longer than a lunch break

c = get_config()  # type: ignore[name-defined]  # noqa: F821
os.umask(0o077)  # for the hub's secrets, and for every file that a student makes

# No password crosses a network in the clear: with no certificate, only this machine can connect.
if Path("cert.pem").exists():
    c.JupyterHub.ssl_cert, c.JupyterHub.ssl_key = "cert.pem", "key.pem"
    c.JupyterHub.bind_url = "https://:443"
else:
    c.JupyterHub.bind_url = "http://127.0.0.1:8000"

c.PAMAuthenticator.allow_all = False
c.PAMAuthenticator.allowed_groups = {GROUP}

c.Spawner.cmd = [sys.executable, "-P", "-m", "regression_course", "start", "~/my-work", "--hub"]
c.Spawner.disable_user_config = True
c.Spawner.http_timeout = 180  # a whole class logs in at once
# One thread each: a pool per kernel only fights the other students for the same cores.
c.Spawner.environment = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

culler = [sys.executable, "-m", "jupyterhub_idle_culler", f"--timeout={IDLE_HOURS * 3600:.0f}"]
c.JupyterHub.services = [{"name": "culler", "command": culler}]
c.JupyterHub.load_roles = [
    {
        "name": "culler",
        "services": ["culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    }
]
