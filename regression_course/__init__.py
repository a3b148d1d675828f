"""The regression-course command. The server loads this package, so this file imports no `utils`."""

import gc
import os
import sys
from importlib.util import find_spec
from pathlib import Path


def refuse_sudo() -> None:
    user = os.environ.get("SUDO_USER", "root")
    if user != "root" and hasattr(os, "geteuid") and os.geteuid() == 0:
        sys.exit(
            f"Run this without sudo. With it, the files would belong to root, and {user} could "
            "not save any work."
        )


def speed_up_imports() -> None:
    """For each process of the course, before it loads its libraries."""
    # By default Python searches for garbage after every 700 new objects, and loading makes 500,000.
    # The two small numbers keep the full searches frequent enough, or old figures would pile up.
    gc.set_threshold(50_000, 2, 2)
    # jsonschema spends a second on this optional checker of IRIs, a format that Jupyter never uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def main() -> int:
    found = find_spec("utils")
    if found and found.origin and not Path(found.origin).with_name("made_up.py").exists():
        sys.exit(
            f"An unrelated utils hides the course's: {found.origin}\n"
            "Rename it, or give the course an environment of its own, as `python run.py` does."
        )
    speed_up_imports()
    from regression_course import cli

    return cli.main()
