"""Say how to stop an exercise's cell that runs on."""

import re
import threading
from typing import Any

STILL_RUNNING = (
    "This is taking long. If it is a loop that never ends, press ■ in the toolbar to stop it."
)
PATIENCE = 20  # seconds
CHECK = re.compile(r'\bcheck\("[\w-]+"')


def watch(shell: Any) -> None:
    timers: list[threading.Timer] = []

    def before(cell: Any) -> None:
        if CHECK.search(cell.raw_cell):
            timers.append(threading.Timer(PATIENCE, print, [STILL_RUNNING], {"flush": True}))
            timers[-1].daemon = True
            timers[-1].start()

    def after(_: Any) -> None:
        while timers:
            timers.pop().cancel()

    shell.events.register("pre_run_cell", before)
    shell.events.register("post_run_cell", after)
