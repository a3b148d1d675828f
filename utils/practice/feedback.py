"""How feedback looks."""

from typing import Any

from utils.display.outputs import show_or_print
from utils.display.plots import DATA, GROUP, YOURS
from utils.display.text import as_html
from utils.errors import PlainError
from utils.practice.library import find

COLOURS = {"passed": GROUP, "wrong": YOURS}


def feedback_html(message: str, verdict: str = "", more: str = "") -> str:
    style = f"border-left: 5px solid {COLOURS.get(verdict, DATA)}; padding: 4px 10px"
    return f'<div style="{style}">{as_html(message)}{more}</div>'


def say(message: str, verdict: str = "", metadata: dict | None = None, more: str = "") -> None:
    """`more` is HTML, to follow the message."""
    data = {"text/html": feedback_html(message, verdict, more), "text/plain": message}
    show_or_print(data, metadata)


def find_or_advise(name: Any, kind: type) -> Any:
    """The exercise or quiz of that name; or None, once the student has been told what to do."""
    try:
        return find(name, kind)
    except PlainError as advice:
        say(str(advice))
        return None
