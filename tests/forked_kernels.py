"""Kernels forked from a process that has the libraries loaded, which saves two seconds each.

Each is still a process of its own, with nothing of the course in it. nbval starts real ones.
As a program, this is the course's command with such kernels.
"""

import json
import multiprocessing
import os
import sys
from contextlib import nullcontext
from unittest.mock import patch

import regression_course

LIBRARIES = ["ipykernel.kernelapp", "matplotlib.pyplot", "pandas", "statsmodels.formula.api"]
LIBRARIES += ["sklearn.compose", "sklearn.ensemble", "sklearn.linear_model", "statsmodels.api"]
LIBRARIES += ["ipykernel.debugger", "ipywidgets", "matplotlib.backends.backend_svg"]
LAUNCH = "jupyter_client.provisioning.local_provisioner.launch_kernel"
CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()


def _be_a_kernel(arguments, cwd, env):
    import matplotlib
    import pandas as pd
    from ipykernel.kernelapp import IPKernelApp

    os.setsid()  # a kernel is ended by its process group
    os.chdir(cwd)
    os.environ.update(env)
    # Three libraries set themselves up on import, if they find themselves in a kernel.
    matplotlib.rcParams["backend"] = "module://matplotlib_inline.backend_inline"
    pd.set_option("display.max_columns", 20)
    IPKernelApp.launch_instance([*arguments, "--ext=ipywidgets"])


class ForkedKernel:
    """Stands in for jupyter_client's `launch_kernel`, and for the `Popen` that it returns."""

    stdin = stdout = stderr = None

    def __init__(self, command, cwd, env, **_):
        parent = multiprocessing.get_context("forkserver")
        parent.set_forkserver_preload(LIBRARIES)
        arguments = command[command.index("-f") :]
        plain = json.loads(json.dumps(env))  # Voilà's keys would make each kernel import Voilà
        self._process = parent.Process(target=_be_a_kernel, args=(arguments, cwd, plain))
        self._process.start()
        self.pid, self.kill, self.wait = self._process.pid, self._process.kill, self._process.join
        while self._process.is_alive() and os.getpgid(self.pid) != self.pid:
            self._process.join(0.01)  # until then, its group is pytest's own

    def poll(self):
        return self._process.exitcode


def forking():
    return patch(LAUNCH, ForkedKernel) if CAN_FORK else nullcontext()


if __name__ == "__main__":
    regression_course.speed_up_imports()
    with forking():
        sys.exit(regression_course.main())
