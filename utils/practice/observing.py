"""Turn an answer into values to compare: itself, or what it returns, predicts or shows."""

import ctypes
import re
import textwrap
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from utils.errors import PlainError
from utils.practice.figures import as_plot
from utils.practice.library import Exercise, value_of

LONGEST_CALL = 8  # seconds
Seen = dict[str, Any]  # by call; the key is empty unless the answer is a function


class Diagnosis(PlainError):
    """What is wrong with an answer, under a short name for the record."""

    def __init__(self, mistake: str, message: str) -> None:
        super().__init__(message)
        self.mistake = mistake


class OutOfTime(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Stop Python code that runs on. Signals would not work on Windows."""
    thread = ctypes.c_ulong(threading.get_ident())
    stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
    timer = threading.Timer(seconds, stop, [thread, ctypes.py_object(OutOfTime)])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def brief(error: BaseException) -> str:
    words = textwrap.shorten(str(error).replace("\\n", " "), 160, placeholder=" ...")
    return f"`{type(error).__name__}: {words}`"


def observe(exercise: Exercise, answer: Any, table: pd.DataFrame | None = None) -> Seen:
    if exercise.predicts:
        return {"": _predictions(answer, exercise, table)}
    if not exercise.tries:
        return {"": _readable(answer)}
    if not callable(answer):
        advice = f"Give `check` the function itself: `{exercise.answer}`, with no brackets."
        raise Diagnosis("not-a-function", advice)
    return {call: _readable(_result(call, answer, exercise)) for call in exercise.tries}


def _readable(value: Any) -> Any:
    try:
        return as_plot(value)
    except Exception as error:  # matplotlib accepts some things that it cannot draw
        raise Diagnosis("raises", f"I could not read that plot: {brief(error)}.") from error


def _result(call: str, function: Any, exercise: Exercise) -> Any:
    arguments = deepcopy(value_of(f"({call.partition('(')[2][:-1]},)", exercise))
    try:
        with time_limit(LONGEST_CALL):
            try:
                return function(*deepcopy(arguments))
            except AttributeError:  # it may be written for columns of pandas, as in x.median()
                return function(*(pd.Series(a) if np.ndim(a) == 1 else a for a in arguments))
    except OutOfTime:
        advice = "so I stopped it. Look for a loop whose condition never changes."
        message = f"`{call}` was still running after {LONGEST_CALL} seconds, {advice}"
        raise Diagnosis("endless", message) from None
    except (Exception, SystemExit) as error:
        uncalled = isinstance(error, TypeError) and re.search(r"method'|'function'", str(error))
        advice = " A method such as `.mean` needs its brackets: `.mean()`." if uncalled else ""
        if isinstance(error, TypeError) and re.search(r"for \^|xor", str(error)):
            advice = " In Python a power is `**`, and not `^`."
        if "None of [" in str(error) and all(isinstance(a, pd.Series) for a in arguments):
            advice = " Its argument holds the values themselves, and not a column's name."
        raise Diagnosis("raises", f"`{call}` stopped with {brief(error)}.{advice}") from error


def _predictions(model: Any, exercise: Exercise, table: pd.DataFrame | None) -> Any:
    if not hasattr(model, "predict") or isinstance(model, type):
        advice = "I expected a fitted model: the object that has the `predict` method."
        if hasattr(model, "steps"):
            advice = "This pipeline only prepares the columns. Its last step must be the model."
        raise Diagnosis("not-a-model", advice)
    rows: pd.DataFrame = value_of(exercise.predicts, exercise) if table is None else table
    usual = value_of(exercise.answer, exercise).feature_names_in_
    # A model gets the columns that it was fitted on, in its own order.
    columns = list(getattr(model, "feature_names_in_", usual))
    try:
        return np.squeeze(np.asarray(model.predict(rows[columns])))
    except Exception as error:
        if type(error).__name__ == "NotFittedError":
            advice = "The model has not learned anything yet: call its `fit`."
            raise Diagnosis("not-fitted", advice) from error
        if foreign := [name for name in columns if name not in rows]:
            advice = f"It was fitted on another table: this exercise has no `{foreign[0]}`."
            raise Diagnosis("other-table", advice) from error
        raise Diagnosis("raises", f"Your model's `predict` stopped with {brief(error)}.") from error
