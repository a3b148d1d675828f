"""Hints and worked solutions."""

import html
from collections import Counter

from utils.display.outputs import show_or_print
from utils.display.text import as_html
from utils.practice.feedback import find_or_advise, say
from utils.practice.library import Exercise, worded

_hints_shown: Counter[str] = Counter()


def _fold(label: str, inside: str) -> str:
    look = "cursor: pointer; display: list-item"
    summary = f'<summary style="{look}"><b>{label}</b></summary>'
    return f'<details style="margin-top: 4px">{summary}{inside}</details>'


def help_folds(exercise: Exercise) -> str:
    """The hints, each of which opens the way to the next; and the solution."""
    hints = ""
    for number, words in reversed(list(enumerate(exercise.hints, start=1))):
        inside = f"<div>{as_html(worded(words, exercise))}</div>{hints}"
        hints = _fold(f"Hint {number} of {len(exercise.hints)}", inside)
    code = html.escape(exercise.solution.strip())
    return hints + _fold(
        "The solution", f"<pre>{code}</pre>{as_html(worded(exercise.why, exercise))}"
    )


def hint(name: str) -> None:
    """Show a hint for an exercise. Each call shows the next; after the last comes the first.

    Parameters
    ----------
    name : str
        The exercise's name.
    """
    if not (exercise := find_or_advise(name, Exercise)):
        return None
    count = len(exercise.hints)
    index = _hints_shown[name] % count
    _hints_shown[name] += 1
    words = worded(exercise.hints[index], exercise)
    more = (
        "Run this again for the next."
        if index + 1 < count
        else f'Still stuck? `solution("{name}")`'
    )
    return say(f"Hint {index + 1} of {count}. {words} ({more})")


def solution(name: str) -> None:
    """Show an exercise's worked solution, with the reasoning.

    Parameters
    ----------
    name : str
        The exercise's name.
    """
    if not (exercise := find_or_advise(name, Exercise)):
        return None
    code = exercise.solution.strip()
    why = worded(exercise.why, exercise)
    markdown = f"```python\n{code}\n```\n\n<div>{as_html(why)}</div>"
    return show_or_print({"text/markdown": markdown, "text/plain": f"{code}\n\n{why}"})
