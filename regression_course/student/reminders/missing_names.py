"""Advice in place of a NameError, if a cell above makes that name."""

import json
import os
import symtable
from contextlib import suppress
from pathlib import Path
from typing import Any

from regression_course.student.reminders.slow_cells import CHECK

RUN_ABOVE = (
    "'{}' is made in a cell above, which has not run since this notebook was opened or restarted.\n"
    "Choose Run > Run All Above Selected Cell, and then run this cell again."
)
DELETED = (
    "'{}' is made by a cell of this lesson that your copy lacks, or that has been changed.\n"
    "Add a cell above this one, paste this into it, and run it:\n\n{}"
)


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


def watch(shell: Any) -> None:
    running: dict[str, Any] = {}

    def explain(shell: Any, kind: type, error: Any, traceback: Any, tb_offset: Any = None) -> None:
        cell = running.get("cell")
        if cell and error.name and (advice := advice_on(error.name, cell.raw_cell, cell.cell_id)):
            error._render_traceback_ = lambda: [advice]
        shell.showtraceback(
            (kind, error, traceback), tb_offset=tb_offset, running_compiled_code=True
        )

    shell.events.register("pre_run_cell", lambda cell: running.update(cell=cell))
    shell.set_custom_exc((NameError,), explain)
