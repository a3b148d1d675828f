"""A project's worked analysis. It is run when asked for, so that no notebook stores it."""

import ast
import re
from pathlib import Path
from typing import Any

from IPython.display import display

from utils.display.outputs import show_or_print
from utils.display.text import SAFE_DOLLAR, dollars, fill
from utils.errors import PlainError
from utils.files import SOURCES
from utils.practice.feedback import say

CELL = re.compile(r'(?ms)^```python( tags=\["behind"\])?\n(.*?)^```\n')


def sources() -> dict[str, Path]:
    """By the last word of the file's name."""
    paths = sorted((SOURCES / "worked").glob("*.md"))
    return {path.stem.rpartition("_")[2]: path for path in paths}


def _show_text(text: str) -> None:
    if text.strip():
        plain, markdown = (text.strip().replace(r"\$", sign) for sign in ("$", SAFE_DOLLAR))
        show_or_print({"text/markdown": markdown, "text/plain": plain})


def _run_as_a_cell(code: str, names: dict[str, Any]) -> None:
    _show_text(f"```python\n{code}```")
    *steps, last = map(ast.unparse, ast.parse(code).body)
    exec("\n".join(steps), names)
    if not isinstance(ast.parse(last).body[0], ast.Expr):
        exec(last, names)
    elif (value := eval(last, names)) is not None:
        display(value)


def present(source: Path) -> dict[str, Any]:
    """Show the prose, the code and its output in turn. Returns the names that the code made."""
    names: dict[str, Any] = {"dollars": dollars}
    pieces = CELL.split(source.read_text(encoding="utf-8"))

    def show_prose(prose: str) -> None:
        _show_text(fill(prose, lambda code: eval(code, names).replace("$", r"\$")))

    show_prose(pieces[0])
    for is_behind, code, prose in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        (exec if is_behind else _run_as_a_cell)(code, names)
        show_prose(prose)
    return names


def worked_analysis(project: str, ready: bool = True) -> None:
    """Show a project's full analysis, with its output and a teacher's commentary.

    Your own variables and your record are left as they are.

    Parameters
    ----------
    project : "penguins", "diamonds" or "concrete"
        The project.
    ready : bool, default True
        While this is false, nothing is given away.
    """
    if not isinstance(project, str) or project not in sources():
        raise PlainError(f"Name one of the projects, in quotes: {', '.join(sources())}.")
    if ready:
        present(sources()[project])
    else:
        say("When you have finished your own analysis, change `False` to `True` and run this.")
