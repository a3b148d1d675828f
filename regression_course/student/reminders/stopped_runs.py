"""Run All leaves the view at the last cell, so scroll back to the error that stopped it."""

import os
from typing import Any

from regression_course.hook import PASSING_KEY

# It takes several tries, since cells get their real height only as they come into view.
TO_THE_ERROR = """for (const wait of [0, 150, 400]) setTimeout(() => {
  const texts = element.closest(".jp-OutputArea")?.querySelectorAll("pre") ?? [];
  for (const text of texts) text.style.wordBreak = "normal";
  element.style.scrollMargin = "300px 0 20px"; // it stands just below the error
  element.scrollIntoView({block: "nearest"});
}, wait);"""


def _bring_into_view(shell: Any) -> None:
    """Unless Run All goes on past this cell, as it does past an exercise."""
    kernel = getattr(shell, "kernel", None)
    if kernel and kernel.get_parent().get("content", {}).get("stop_on_error"):
        shell.display_pub.publish({"application/javascript": TO_THE_ERROR}, {PASSING_KEY: True})


def watch(shell: Any) -> None:
    def after(result: Any) -> None:
        if result and not result.success and "JPY_SESSION_NAME" in os.environ:
            _bring_into_view(shell)

    shell.events.register("post_run_cell", after)
