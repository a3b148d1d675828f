"""Read what a student hands in, and refuse in one sentence whatever cannot be judged."""

from typing import Any

import numpy as np
import pandas as pd

from utils.practice.observing import Diagnosis

ABSURD = 1e100  # the square of anything larger may overflow


def as_numbers(given: Any, what: str, new: pd.Index, training_rows: int) -> np.ndarray:
    """One finite number for each new row. `what` names the argument."""
    if hasattr(given, "predict") or callable(given):
        raise Diagnosis(
            "a-model", f"Give me the numbers themselves as {what}, not the model or its method."
        )
    try:
        values = np.ma.filled(given, np.nan) if np.ma.isMaskedArray(given) else np.asarray(given)
        if values.dtype.kind not in "iufO" or isinstance(given, dict | set):
            raise TypeError
        values = np.where(pd.isna(values), np.nan, values).astype(float)
    except (TypeError, ValueError, OverflowError):
        raise Diagnosis(
            "not-numbers", f"I need {what} as a list, array or Series of numbers, one per new row."
        ) from None
    if values.squeeze().ndim > 1:
        raise Diagnosis(
            "shape", f"I need one column of numbers as {what}, but the shape is {values.shape}."
        )
    values = values.ravel()
    if len(values) == training_rows != len(new):
        raise Diagnosis(
            "training-rows",
            f"There are {len(values):,} values in {what}, one for each training row, "
            f"but I need one for each of the {len(new):,} new rows.",
        )
    if len(values) != len(new):
        raise Diagnosis(
            "length",
            f"I need a value in {what} for every one of the {len(new):,} new rows, "
            f"however untidy, and you gave {len(values):,}.",
        )
    if gaps := int(np.isnan(values).sum()):
        raise Diagnosis(
            "gaps",
            f"There is a NaN in {what} for {gaps:,} of the new rows, "
            "so look for gaps, unseen levels or logs of negative numbers in those rows.",
        )
    if endless := int((np.abs(values) > ABSURD).sum()):
        raise Diagnosis(
            "infinite",
            f"The value in {what} is infinite, or nearly, for {endless:,} of the new rows, "
            "so look for impossible values in those rows, or for one `exp` too many.",
        )
    return values


def _agreement(first: np.ndarray, second: np.ndarray) -> float:
    """The correlation of the ranks."""
    return float(pd.Series(first).rank().corr(pd.Series(second).rank()))


def _distance(first: np.ndarray, second: np.ndarray) -> float:
    return float(np.median(np.abs(first - second)))


def _refuse_logs(values: np.ndarray, what: str, benchmark: np.ndarray) -> None:
    positive = benchmark > 0
    if positive.mean() > 0.9:
        values, amounts = values[positive], benchmark[positive]
        as_logs = min(_distance(values, log(amounts)) for log in (np.log, np.log10))
        if as_logs < min(1, _distance(values, amounts) / 3):
            raise Diagnosis(
                "logs", f"The values in {what} look like logs, so turn them back into amounts."
            )


def refuse_mix_ups(
    given: Any, predicted: np.ndarray, new: pd.Index, benchmark: np.ndarray, trained_on: np.ndarray
) -> None:
    """Slips of handling, rather than of modelling. No held-out outcome is used."""
    if np.ptp(predicted) <= 1e-9 * np.abs(predicted).max():
        raise Diagnosis(
            "constant",
            "Every prediction is the same number, which is a baseline and not yet a model.",
        )
    _refuse_logs(predicted, "your predictions", benchmark)
    unrelated = _agreement(predicted, benchmark) < 0.25
    shared = min(len(predicted), len(trained_on))
    if unrelated and _agreement(predicted[:shared], trained_on[:shared]) > 0.5:
        raise Diagnosis(
            "training-rows", "These predictions follow the training rows, not the new ones."
        )
    same_values = _distance(np.sort(predicted), np.sort(benchmark)) < 0.3 * benchmark.std()
    in_order_of_size = abs(_agreement(predicted, np.arange(len(new)))) > 0.999
    sorted_wrongly = in_order_of_size and _agreement(predicted, benchmark) < 0.7
    if (unrelated and same_values) or sorted_wrongly or _labels_differ(given, new, benchmark):
        raise Diagnosis(
            "order",
            "These look like predictions for the new rows in another order, "
            "so undo any sorting, shuffling or merging.",
        )
    if abs(_agreement(predicted, benchmark)) < 0.25 and (
        _distance(predicted, benchmark) > 1.5 * benchmark.std()
    ):
        raise Diagnosis(
            "other-table",
            "These predictions neither follow the new rows nor are of their size, "
            "so see whether they come from another table, or from a cell that you have not rerun.",
        )


def _labels_differ(given: Any, new: pd.Index, benchmark: np.ndarray) -> bool:
    """Whether a Series carries the new rows' labels, and makes more sense in their order."""
    if not isinstance(given, pd.Series | pd.DataFrame) or not given.index.is_unique:
        return False
    if len(given) != len(new) or not new.is_unique or not given.index.isin(new).all():
        return False
    as_given, by_label = (np.ravel(v.to_numpy(float)) for v in (given, given.loc[new]))
    return bool(np.abs(by_label - benchmark).sum() < np.abs(as_given - benchmark).sum())


def refuse_senseless_ranges(predicted: np.ndarray, low: np.ndarray, high: np.ndarray) -> None:
    if backwards := int((low > high).sum()):
        cure = "swap them" if backwards == len(low) else "keep a fitted width from going below zero"
        raise Diagnosis(
            "ranges-backwards",
            f"`low` is above `high` for {backwards:,} of the new rows, so {cure}.",
        )
    if np.mean((low <= predicted) & (predicted <= high)) < 0.5:
        _refuse_logs((low + high) / 2, "`low` and `high`", predicted)
        raise Diagnosis(
            "ranges-elsewhere",
            "Most of your predictions lie outside their own ranges, so give `low` and `high` "
            "as the two ends, in the outcome's unit and the same order of rows.",
        )
