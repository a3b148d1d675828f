"""What `python run.py` does. Nothing is installed yet, so this uses the standard library alone."""

import signal
import subprocess
import sys

from regression_course import refuse_sudo
from regression_course.student.installing import ROOT, Environment, place_for

EXTRAS = {"test": "test", "build": "author"}  # commands that need more than a student does


def main(arguments: list[str]) -> int:
    refuse_sudo()
    environment, command = Environment(place_for(ROOT)), "".join(arguments[:1])
    try:
        environment.provide(EXTRAS.get(command, ""))
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. Run the same command again to finish it.")
    except OSError as error:
        sys.exit(f"The install failed: {error}\nPut that right and run the same command again.")

    # From here Ctrl-C is for the child: JupyterLab asks before it shuts down.
    signal.signal(signal.SIGINT, lambda *_: None)
    # -P keeps a utils.py in the current folder from standing in for ours.
    program, folder = ["-P", "-m", "regression_course", *arguments], None
    if command == "test":
        program, folder = ["-m", "pytest", *arguments[1:]], ROOT
    child = subprocess.Popen([environment.python, *program], cwd=folder)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()
