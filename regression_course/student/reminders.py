"""An IPython extension, loaded in every kernel: what to click when a cell cannot go on.

It runs before any lesson has imported anything, so it starts with the standard library alone.
"""

import json
import os
import re
import symtable
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from regression_course.hook import PASSING_KEY

RUN_ABOVE = (
    "'{}' is made in a cell above, which has not run since this notebook was opened or restarted.\n"
    "Choose Run > Run All Above Selected Cell, and then run this cell again."
)
DELETED = (
    "'{}' is made by a cell of this lesson that your copy lacks, or that has been changed.\n"
    "Add a cell above this one, paste this into it, and run it:\n\n{}"
)
STILL_RUNNING = (
    "This is taking long. If it is a loop that never ends, press ■ in the toolbar to stop it."
)
# Run All leaves the view at the last cell, where a run that has stopped looks like a success.
# It takes several tries, since cells get their real height only as they come into view.
TO_THE_ERROR = """for (const wait of [0, 150, 400]) setTimeout(() => {
  const texts = element.closest(".jp-OutputArea")?.querySelectorAll("pre") ?? [];
  for (const text of texts) text.style.wordBreak = "normal";
  element.style.scrollMargin = "300px 0 20px"; // it stands just below the error
  element.scrollIntoView({block: "nearest"});
}, wait);"""
PATIENCE = 20  # seconds
CHECK = re.compile(r'\bcheck\("[\w-]+"')


def _code_cells(notebook: Path) -> list[dict]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        cells = json.loads(notebook.read_bytes())["cells"]
        return [c | {"source": "".join(c["source"])} for c in cells if c["cell_type"] == "code"]
    return []


def _code_above(source: str, cell_id: str | None, notebooks: list[Path]) -> list[str] | None:
    """The code before this cell, in the first of these notebooks that has it."""
    exercise = CHECK.findall(source)
    for cells in map(_code_cells, notebooks):
        for place, cell in enumerate(cells):
            same_exercise = exercise and exercise == CHECK.findall(cell["source"])
            if (
                same_exercise
                or cell["source"].strip() == source.strip()
                or cell.get("id", "") == cell_id
            ):
                return [earlier["source"] for earlier in cells[:place]]
    return None


def advice_on(name: str, source: str, cell_id: str | None) -> str:
    """For a name that this cell lacks, going by the notebook as it was last saved."""
    session = Path(os.environ.get("JPY_SESSION_NAME", ""))
    notebooks = [session] if session.is_file() else sorted(Path().glob("*.ipynb"))
    above = _code_above(source, cell_id, notebooks)
    if above is None:  # a cell that is new since the last save may be anywhere
        above = [cell["source"] for cell in _code_cells(session)]
    if is_made_in(name, above):
        return RUN_ABOVE.format(name)
    with suppress(ImportError):  # another `utils` may hide ours
        from utils.files import LESSONS

        for code in reversed(_code_above(source, cell_id, [LESSONS / session.name]) or []):
            if is_made_in(name, [code]) and not CHECK.search(code):
                return DELETED.format(name, code)
    return ""


def is_made_in(name: str, cells: list[str]) -> bool:
    """Whether a cell would leave this name behind. One inside a function does not count."""
    for code in cells:
        with suppress(SyntaxError, ValueError, KeyError):
            symbol = symtable.symtable(code, "cell", "exec").lookup(name)
            if symbol.is_assigned() or symbol.is_imported():
                return True
    return False


def _bring_into_view(shell: Any) -> None:
    """Unless Run All goes on past this cell, as it does past an exercise."""
    kernel = getattr(shell, "kernel", None)
    if kernel and kernel.get_parent().get("content", {}).get("stop_on_error"):
        shell.display_pub.publish({"application/javascript": TO_THE_ERROR}, {PASSING_KEY: True})


def load_ipython_extension(shell: Any) -> None:
    running: dict[str, Any] = {}

    def before(cell: Any) -> None:
        running["cell"] = cell
        if CHECK.search(cell.raw_cell):
            running["timer"] = threading.Timer(PATIENCE, print, [STILL_RUNNING], {"flush": True})
            running["timer"].daemon = True
            running["timer"].start()

    def after(result: Any) -> None:
        if "timer" in running:
            running.pop("timer").cancel()
        if result and not result.success and "JPY_SESSION_NAME" in os.environ:
            _bring_into_view(shell)

    def explain(shell: Any, kind: type, error: Any, traceback: Any, tb_offset: Any = None) -> None:
        cell = running.get("cell")
        if cell and error.name and (advice := advice_on(error.name, cell.raw_cell, cell.cell_id)):
            error._render_traceback_ = lambda: [advice]
        shell.showtraceback(
            (kind, error, traceback), tb_offset=tb_offset, running_compiled_code=True
        )

    shell.events.register("pre_run_cell", before)
    shell.events.register("post_run_cell", after)
    shell.set_custom_exc((NameError,), explain)
