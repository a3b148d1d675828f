"""Decide whether an answer is the expected value, and if not, say how it differs."""

from collections.abc import Mapping, Set
from decimal import Decimal
from difflib import get_close_matches
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from utils.display.text import number

WRONG = "That is not the value yet."
IN_PERCENT = "That looks like the right value in percent: divide by 100."


class Room(NamedTuple):
    """How far a number may be off."""

    absolute: float = 0
    relative: float = 2e-4  # for rounding on the way
    rounded: bool = True  # whether the answer itself may be
    coarse: bool = False  # and further than would pass: to two digits, or to two decimals


USUAL, TIGHT, COARSE = Room(), Room(relative=1e-7), Room(coarse=True)
EXACT = TIGHT._replace(rounded=False)


class Named(str):
    """A difference that is itself the mistake."""

    mistake: str

    def __new__(cls, mistake: str, words: str) -> "Named":
        named = super().__new__(cls, words)
        named.mistake = mistake
        return named


def reworded(problem: str, words: str) -> str:
    return Named(problem.mistake, words) if isinstance(problem, Named) else words


def is_blank(answer: Any) -> bool:
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    if isinstance(answer, list | tuple | Set):
        return bool(answer) and all(part is ... for part in answer)
    return answer is ...


def difference(answer: Any, expected: Any, room: Room = USUAL) -> str:
    """One sentence on how `answer` differs from `expected`; empty if it does not."""
    if answer is ...:
        return "The three dots are still there."
    if answer is None:
        return Named(
            "no-return",
            "I got `None`: is a `return` missing, or did you assign the result of `print` "
            "or `.sort()`, which give nothing back?",
        )
    if isinstance(expected, pd.DataFrame):
        return _table_difference(answer, expected, room)
    if isinstance(expected, dict):
        return _labelled_difference(answer, expected, room)
    if isinstance(expected, Set):
        return _set_difference(answer, expected)
    if isinstance(answer, pd.Series) and isinstance(expected, pd.Series):
        answer = _in_our_order(answer, expected)
    if np.asarray(expected).dtype.kind in "OUT":
        return _text_difference(answer, expected)
    return _number_difference(answer, np.asarray(expected), room)


def _in_our_order(answer: pd.Series, expected: pd.Series) -> pd.Series:
    """Sorted rows still carry their labels. Labels 0, 1, 2, ... may be mere positions."""
    same_labels = answer.index.is_unique and set(answer.index) == set(expected.index)
    return (
        answer.loc[expected.index]
        if same_labels and not answer.index.equals(pd.RangeIndex(len(answer)))
        else answer
    )


def wrong_type(wanted: str, answer: Any) -> str:
    got = f"a value of type `{type(answer).__name__}`"
    if isinstance(answer, str):
        got = "text"
    elif hasattr(answer, "toarray"):
        got = "a sparse matrix (`sparse_output=False` makes an encoder give an ordinary one)"
    elif hasattr(answer, "fit_transform"):
        got = "the transformer itself (its `transform` method gives the values)"
    elif callable(answer):
        got = "a function (add brackets to call it)"
    return Named("other-type", f"I expected {wanted}, and got {got}.")


def _is_collection(answer: Any) -> bool:
    return pd.api.types.is_list_like(answer) and hasattr(answer, "__len__")


def plain_text(text: Any) -> str:
    return str(text).strip().casefold()


def _is_misspelt(typed: str, word: str) -> bool:
    has_other_ending = len(word) > 3 and typed.startswith(word)  # numerical, for numeric
    return typed.isalpha() and (
        has_other_ending or bool(get_close_matches(typed, [word], cutoff=0.9))
    )


def _text_difference(answer: Any, expected: Any) -> str:
    given = list(answer) if _is_collection(answer) else [answer]
    wanted = np.ravel(expected)
    if not all(isinstance(part, str) for part in given):
        return wrong_type("text in quotes", answer)
    if len(given) != len(wanted):
        return Named("other-shape", f"I expected {len(wanted)} of them, and got {len(given)}.")
    pairs = [
        (a, b)
        for a, b in zip(map(plain_text, given), map(plain_text, wanted), strict=True)
        if a != b
    ]
    if pairs and all(_is_misspelt(typed, word) for typed, word in pairs):
        return Named("spelling", f"Check the spelling of `{pairs[0][0]}`.")
    return WRONG if pairs else ""


def _set_difference(answer: Any, expected: Set) -> str:
    if isinstance(answer, str):
        answer = [answer]
    if not _is_collection(answer) or isinstance(answer, pd.DataFrame):
        return wrong_type("a list", answer)
    wanted = set(map(plain_text, expected))
    for part in answer:
        if plain_text(part) not in wanted:
            return Named("one-too-many", f"`{str(part)[:60]}` does not belong in the list.")
    lacking = wanted - set(map(plain_text, answer))
    words = f"The list lacks {len(lacking)} of the {len(wanted)}."
    if not lacking:
        return ""
    return Named("one-too-few", words if len(answer) else "The list is empty, and should not be.")


def _labelled_difference(answer: Any, expected: dict, room: Room) -> str:
    if not isinstance(answer, Mapping | pd.Series):
        return wrong_type("a dictionary or a Series", answer)
    given = {plain_text(label): value for label, value in answer.items()}
    for label, value in expected.items():
        if plain_text(label) not in given:
            return Named("other-keys", f"There is no entry for `{label}`.")
        if problem := difference(given[plain_text(label)], value, room):
            if problem == WRONG:
                theirs = given[plain_text(label)]
                written = number(theirs, 6) if isinstance(theirs, float) else str(theirs)[:40]
                problem = f"`{written}` is not it."
                if isinstance(value, float) and not difference(theirs, 100 * value, COARSE):
                    problem = Named("percent", IN_PERCENT)
            return reworded(problem, f"For `{label}`: {problem}")
    if len(answer) > len(expected):
        wanted = set(map(plain_text, expected))
        extra = next((label for label in dict(answer) if plain_text(label) not in wanted), None)
        counts = f"I expected {len(expected)} entries, and got {len(answer)}."
        return Named(
            "other-keys", counts + f" Leave out `{str(extra)[:40]}`." * (extra is not None)
        )
    return ""


def _table_difference(answer: Any, expected: pd.DataFrame, room: Room) -> str:
    if not isinstance(answer, pd.DataFrame):
        return wrong_type("a table (a DataFrame)", answer)
    if len(answer) != len(expected):
        return Named("other-rows", f"I expected {len(expected):,} rows, and got {len(answer):,}.")
    return _labelled_difference(dict(answer.items()), dict(expected.items()), room)


def _number_difference(answer: Any, expected: np.ndarray, room: Room) -> str:
    wanted = "one number" if expected.size == 1 else f"{expected.size:,} numbers"
    if isinstance(answer, Set | Mapping):
        return wrong_type(wanted, answer)
    if isinstance(answer, pd.DataFrame) and expected.size == 1 and answer.shape[1] > 1:
        return Named(
            "not-counted", "I expected one number, and got a table. To count its rows, use `len`."
        )
    if (
        isinstance(answer, pd.DataFrame)
        and expected.shape == (len(answer),)
        and 1 < answer.shape[1] < len(answer)
    ):
        return Named("other-shape", "That is a whole table. Give the one column.")
    if isinstance(answer, pd.Series) and answer.dtype == object and expected.size == 1:
        kinds = {isinstance(part, str) for part in answer}
        if len(kinds) > 1:  # text beside numbers
            return Named("not-picked", "That is a whole row. Pick one column of it, by its name.")
    if isinstance(answer, list | tuple) and len({np.shape(part) for part in answer}) > 1:
        answer = np.concatenate([np.ravel(part) for part in answer])  # as in (intercept, slopes)
    parts = np.asarray(answer)
    if parts.dtype.kind not in "biuf":
        parts = np.asarray(answer, dtype=object)
        if any(part is pd.NA for part in parts.flat):
            parts = np.where(pd.isna(parts), np.nan, parts)
        for part in parts.flat:
            if not isinstance(part, Real | Decimal | np.bool_):
                return wrong_type(wanted, part)
    if parts.size == 1 and parts.dtype == bool and expected.dtype != bool:
        return Named(
            "true-or-false", f"That is `{parts.item()}`, a yes or no. I expected {wanted}."
        )
    values = parts.astype(float, copy=False)
    if values.squeeze().shape != expected.squeeze().shape:
        return _shape_difference(answer, values, expected, wanted)
    values = values.reshape(expected.shape)
    gaps = np.isnan(expected.astype(float))
    if not np.isfinite(values[~gaps]).all():
        return Named(
            "not-a-number", "I got NaN or infinity: look for a missing value or a division by zero."
        )
    if not np.isnan(values[gaps]).all():
        return Named("gaps-filled", "Some values that should stay missing have been filled in.")
    agree = _agree(values[~gaps], expected[~gaps], room)
    if agree.all():
        return ""
    if expected.size > 1:
        first = np.flatnonzero(~agree)[0]
        return (
            f"{(~agree).sum():,} of the {wanted} differ from mine. The first is "
            f"{number(values[~gaps][first])}, where I get {number(expected[~gaps][first])}."
        )
    if expected.dtype.kind == "f" and np.allclose(values, expected, rtol=0.06, atol=0):
        return f"{number(values.item())} is near, but not it: a step differs, or rounds too far."
    return WRONG


def _shape_difference(answer: Any, values: np.ndarray, expected: np.ndarray, wanted: str) -> str:
    if isinstance(answer, tuple) and expected.size == 1:
        return Named(
            "comma",
            (
                "I expected one number, and got several. If this is a shape, take its first part; "
                "if you typed a comma, write 12500, not 12,500."
            ),
        )
    if expected.size == 1 and np.asarray(answer).dtype == bool:
        return Named(
            "not-counted",
            ("I expected one number: `.sum()` counts the `True`s; `.mean()` gives their share."),
        )
    if values.shape == (expected.size, expected.size):
        return Named(
            "broadcast",
            (
                f"I expected {wanted}, and got a {len(values)} × {len(values)} table, which is "
                "what combining a column of shape `(n, 1)` with one of shape `(n,)` gives."
            ),
        )
    if expected.size == 1 and np.isclose(values, expected.item(), rtol=USUAL.relative).any():
        if isinstance(answer, pd.Series) and (answer == expected.item()).mean() > 0.5:
            return Named("not-counted", "That is a count for each column. For rows, use `len`.")
        return Named("not-picked", f"The answer is one of these {values.size:,}. Pick it out.")
    if max(values.ndim, expected.ndim) > 1:
        return Named(
            "other-shape",
            f"I expected {wanted} in the shape `{expected.shape}`, and got `{values.shape}`.",
        )
    return Named("other-shape", f"I expected {wanted}, and your answer has {values.size:,}.")


def _agree(values: np.ndarray, expected: np.ndarray, room: Room) -> np.ndarray:
    miss = np.abs(values - expected)
    if np.isinf(miss).any():
        return miss == 0
    if room.coarse:
        two_digits = np.array([float(f"{value:.2g}") for value in expected])
        is_rounded = (values == two_digits) | ((values == np.round(expected, 2)) & (values != 0))
        return is_rounded | _agree(values, expected, room._replace(coarse=False))
    if expected.dtype.kind != "f":  # a count is right or wrong
        return miss <= max(room.absolute, 1e-9)
    size = np.abs(expected)
    close = miss <= np.maximum(room.absolute, room.relative * size + 1e-10 * size.max(initial=0))
    if close.all() or not size.any() or not room.rounded:
        return close
    # A value may be rounded to three digits, or to two if that keeps a decimal. In a long list
    # the small values may be rounded as coarsely as the typical one.
    typical = np.median(size[size > 0])
    size = np.maximum(size, typical) if size.size > 4 else np.where(size > 0, size, typical)
    magnitude = np.floor(np.log10(size))
    coarsest = 10 ** (magnitude - np.where(magnitude < 1, 1, 2))
    for unit in (coarsest / 10**finer for finer in range(6)):
        is_round = np.abs(values / unit - np.round(values / unit)) < 1e-6
        close |= is_round & (miss <= unit * (0.5 + 1e-6))
    return close
