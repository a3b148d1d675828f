"""Check a student's answer, and name the mistake if it is a known one."""

import sys
import warnings
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from utils.errors import PlainError
from utils.practice import record
from utils.practice.attempt import Attempt
from utils.practice.compare import is_blank
from utils.practice.feedback import say
from utils.practice.figures import out_of_sight
from utils.practice.helping import help_folds
from utils.practice.library import Exercise, find, worded
from utils.practice.record import COURSE_KEY

if TYPE_CHECKING:
    from utils.practice.judging.reply import Reply


@dataclass(frozen=True)
class Result:
    """The outcome of `check`. `verdict` is "passed", "wrong", "blank" or "unknown"."""

    verdict: str
    message: str
    mistake: str | None = None

    @property
    def passed(self) -> bool:
        return self.verdict == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def _ipython_display_(self) -> None:
        """`check` has shown the feedback already."""


def check(name: str, answer: Any = ...) -> Result:
    """Check your answer to an exercise, and show feedback.

    Parameters
    ----------
    name : str
        The exercise's name, as the lesson gives it.
    answer : anything
        A number, list, array, Series, table, function, model or plot, as the exercise asks.

    Returns
    -------
    Result
        With ``.passed`` and ``.message``. No answer makes `check` raise.
    """
    try:
        exercise = find(name, Exercise)
    except PlainError as advice:
        say(str(advice))
        return Result("unknown", str(advice))
    with warnings.catch_warnings(action="ignore"), out_of_sight():
        reply = _ask_the_judge(exercise, answer)
        result = reply.result if reply else _judge(exercise, answer, sys._getframe(1).f_globals)
    if result.verdict != "blank":
        record.note("check", name, result.verdict, result.mistake or "")
    saved = {"exercise": name, "verdict": result.verdict, "mistake": result.mistake}
    more = ""
    with suppress(PlainError), out_of_sight():  # an optional exercise's data may not be there
        more = help_folds(exercise) if result.verdict == "wrong" else ""
    if reply:
        return reply.show({COURSE_KEY: saved}, more)
    say(result.message, result.verdict, {COURSE_KEY: saved}, more)
    return result


def _ask_the_judge(exercise: Exercise, answer: Any) -> "Reply | None":
    """A project's predictions are marked against held-out rows, and not against the solution."""
    if not exercise.judged or is_blank(answer):
        return None
    from utils.practice.projects import reply_to  # slow to import, and the judge needs `Result`

    reply = reply_to(exercise.name, answer)
    if reply.verdict == "passed":
        reply.paragraphs.append(worded(exercise.why, exercise))
    return reply


def _judge(exercise: Exercise, answer: Any, notebook: dict[str, Any]) -> Result:
    try:
        attempt = Attempt(exercise, answer, notebook)
        if attempt.is_blank:
            last = record.latest("check", exercise.name)
            is_solved = last and last.verdict == "passed"
            state = "You solved this before, which counts" if is_solved else "Not tried yet"
            return Result("blank", f'{state}. `hint("{exercise.name}")` gives a nudge.')
        if attempt.is_right:
            return Result("passed", f"Right. {worded(exercise.why, exercise)}")
        mistake, message = attempt.diagnosis()
    except PlainError as reason:
        mistake, message = getattr(reason, "mistake", None), str(reason)
    return Result("wrong", message, mistake)
