"""An IPython extension, loaded in every kernel: what to click when a cell cannot go on.

It runs before any lesson has imported anything, so it starts with the standard library alone.
"""

from typing import Any

from regression_course import speed_up_imports
from regression_course.student.reminders import missing_names, slow_cells, stopped_runs


def load_ipython_extension(shell: Any) -> None:
    speed_up_imports()
    for reminder in (missing_names, slow_cells, stopped_runs):
        reminder.watch(shell)
