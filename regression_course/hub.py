"""One student's server under JupyterHub. Its libraries are the `hub` extra."""

import os
import tempfile
from pathlib import Path

from regression_course.student.start import prepare, server_options
from utils.errors import PlainError


def start_for_hub(folder: Path) -> None:
    """Runs as the student, so that nothing in their home folder is touched with other rights."""
    if "JUPYTERHUB_SERVICE_URL" not in os.environ:
        raise PlainError("`--hub` is for JupyterHub to run. docs/hub.md says how to set one up.")
    from jupyterhub.singleuser import main

    first = prepare(folder)
    if folder.stat().st_uid == os.getuid():
        folder.chmod(0o700)
    options = [
        *server_options(folder),
        f"--ServerApp.default_url={first}",
        f"--LabApp.default_url={first}",
        # Anyone on the machine could listen on a kernel's ports, and when a class starts together,
        # two kernels often pick the same one. Socket files have neither fault.
        "--KernelManager.transport=ipc",
    ]
    # Private, and short: a socket's path may have only 107 bytes.
    with tempfile.TemporaryDirectory(prefix="course-") as sockets:
        os.environ["JUPYTER_RUNTIME_DIR"] = sockets
        main(options)
