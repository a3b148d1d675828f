"""A pattern in the misses, as words, a plot and the lessons that teach the remedy."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from utils.display.text import number
from utils.practice.judging import lessons, usage
from utils.practice.judging.columns import SMALLEST_LEVEL, Column, quoted, standardised
from utils.practice.judging.evidence import Evidence
from utils.practice.judging.lessons import Lesson
from utils.practice.judging.patterns import Pattern, fitted
from utils.practice.judging.pictures import Picture, Scatter, averages


class Trouble(NamedTuple):
    name: str  # for the record
    words: str
    lessons: tuple[Lesson, ...]
    picture: Picture | None = None


def misses_against(
    evidence: Evidence, x: pd.Series | None, title: str, split: pd.Series | None = None
) -> Scatter:
    """Against the prediction, if `x` is None."""
    x = pd.Series(evidence.predicted, name="Your prediction") if x is None else x
    alt = f"A plot of your misses against {quoted(x.name)}, with their averages. {title}."
    return Scatter(title, alt, x, evidence.misses, evidence.scale.axis, split=split)


def _extremes(evidence: Evidence, column: Column) -> str:
    """Where the predictions are lowest and highest, compared with the outcomes."""
    means = averages(column.values, evidence.misses)
    common = means[means["rows"] >= SMALLEST_LEVEL]
    ends = (common if len(common) > 1 else means).sort_values("y").iloc[[0, -1]].sort_values("x")

    def place(value: float | str | pd.Timestamp) -> str:
        if isinstance(value, pd.Timestamp):
            return f"around {value:%Y-%m-%d}"
        if isinstance(value, str):
            return f"for {quoted(value)}"
        if column.has_few_values:
            return f"where it is {number(value)}"
        return f"where it is near {number(value, 3)}"

    said = [
        f"{evidence.scale.too_low_or_high(y)} {place(x)}" for x, y in ends[["x", "y"]].to_numpy()
    ]
    return f"on average you are {' and '.join(said)}"


def _of_a_column(pattern: Pattern, evidence: Evidence, is_curved: bool = False) -> Trouble:
    (column,) = pattern.columns
    kind, x = pattern.kind, column.values
    rises = column.numbers is not None and pattern.shape @ column.numbers > 0
    if kind == "slope" and column.stray is not None:
        kind = "stray-values"
    slope = "rise with" if rises else "fall with"
    verb, thought, taught = {
        "slope": (
            slope,
            "Your model leaves it out, or has the size of its effect wrong.",
            (lessons.PREDICTORS,),
        ),
        "stray-values": (
            slope,
            f"That column also holds values far from the rest, such as {number(column.stray or 0)}"
            ", which the plot leaves out. Are they measurements at all?",
            (lessons.CLEANING,),
        ),
        "curve": (
            "bend with",
            "Your model has the shape of its effect wrong, or leaves it out.",
            lessons.SHAPES,
        ),
        "level": (
            "differ by",
            "Your model does not give each level its due.",
            (lessons.CATEGORIES,),
        ),
        "codes": (
            "jump about with",
            "No line would follow that. Do these numbers measure an amount?",
            (lessons.CATEGORIES,),
        ),
    }[kind]
    if is_curved:
        thought = "Your model already gives it a curve, so suspect the shape of that curve."
        taught = lessons.SHAPES
    title = f"Your misses {verb} {column.name}"
    words = f"{title}: {_extremes(evidence, column)}. {thought}"
    return Trouble(kind, words, taught, misses_against(evidence, x, title))


def _curves(pattern: Pattern, evidence: Evidence) -> Trouble:
    first, second = pattern.columns
    words = (
        f"Your misses bend a little with several columns, most with {first.name} and "
        f"{second.name}. No one bend is large, but together they are beyond chance."
    )
    picture = misses_against(evidence, first.values, f"Your misses bend a little with {first.name}")
    return Trouble("curves", words, lessons.SHAPES, picture)


def _gaps(pattern: Pattern, evidence: Evidence) -> Trouble:
    (column,) = pattern.columns
    gaps = column.values.isna().to_numpy()
    state = "missing" if column.stray is None else "missing or far from the rest"
    words = (
        f"Where {column.name} is {state}, you are "
        f"{evidence.scale.too_low_or_high(evidence.misses[gaps].mean())} on average. "
        "What does your model do with those rows?"
    )
    x = pd.Series(np.where(gaps, state, "ordinary"), name=column.values.name)
    title = f"Your misses differ where {column.name} is {state}"
    return Trouble("stray-values", words, (lessons.CLEANING,), misses_against(evidence, x, title))


def two_sides(values: pd.Series, lean: np.ndarray) -> pd.Series:
    """Labels for a column's low and high rows, or for the two levels that differ most in `lean`."""
    if values.dtype.kind in "iufM" and values.nunique() > 2:
        low, high = values.quantile(1 / 3), values.quantile(2 / 3)
        side = pd.Series("low", values.index).where(values <= low)
        side = side.mask((values >= high) & (values > low), "high")
        return side + f" {values.name}"
    levels = values.astype(str)
    totals = pd.Series(lean, values.index).groupby(levels).sum()
    return f"{values.name}: " + levels.where(levels.isin([totals.idxmin(), totals.idxmax()]))


def _interaction(pattern: Pattern, evidence: Evidence) -> Trouble:
    along, by = sorted(pattern.columns, key=lambda c: (c.numbers is None, -c.values.nunique()))
    if along.numbers is None:
        lean = pattern.shape * (along.values == along.values[np.argmax(pattern.shape)]).to_numpy()
    else:
        lean = pattern.shape * along.numbers
    title = f"The effect of {along.name} depends on {by.name}"
    words = (
        f"{title}. Split the rows by {by.name}, and your misses follow {along.name} "
        "differently in each part."
    )
    picture = misses_against(evidence, along.values, title, two_sides(by.values, lean))
    return Trouble("interaction", words, (lessons.INTERACTIONS,), picture)


def _drift(pattern: Pattern, evidence: Evidence) -> Trouble:
    (column,) = pattern.columns
    words = (
        f"By {column.name}, the new rows all come after the training rows, and on average you are "
        f"{evidence.scale.too_low_or_high(evidence.misses.mean())} for them. "
        "Were things already moving during the training rows? Or, if your model has a trend, "
        "was that only noise?"
    )
    title = f"Your misses have drifted from zero along {column.name}"
    return Trouble("drift", words, (lessons.TIME,), misses_against(evidence, column.values, title))


def drifted_from_ranges(evidence: Evidence, column: Column) -> Trouble:
    """For predictions that will do, with ranges that would hold but for being off centre."""
    miss, shared = evidence.misses.mean(), evidence.misses.mean() - evidence.shortfall.mean()
    cure = "Does your model follow the trend in the training rows? If so, widen the ranges."
    if shared / miss > 0.5:
        cure = (
            "A good linear analysis is off in the same way, so the training rows could not "
            "foretell it. Widen the ranges to allow for that."
        )
    words = (
        f"By {column.name}, the new rows all come after the training rows, and things have "
        f"drifted: on average you are {evidence.scale.too_low_or_high(miss)}, which is why your "
        f"ranges fall short. {cure}"
    )
    return _drift(Pattern("drift", (column,), evidence.shortfall), evidence)._replace(words=words)


def _offset(pattern: Pattern, evidence: Evidence) -> Trouble:
    words = (
        f"Across the board, you are {evidence.scale.too_low_or_high(evidence.misses.mean())} on "
        "average. Did some odd training rows pull the fit, or were the new rows prepared "
        "differently from the training rows?"
    )
    picture = misses_against(evidence, None, "Your misses are not centred on zero")
    return Trouble("offset", words, (lessons.RESIDUALS, lessons.CLEANING), picture)


def _stretch(pattern: Pattern, evidence: Evidence) -> Trouble:
    if pattern.shape @ standardised(evidence.predicted) > 0:
        name, title = "timid", "Your predictions vary too little"
        cause = "Is a penalty too strong"
    else:
        name, title = "bold", "Your predictions vary too much"
        cause = "Has the model learned noise"
    means = averages(pd.Series(evidence.predicted), evidence.misses)["y"]
    lowest, highest = map(evidence.scale.too_low_or_high, means.iloc[[0, -1]])
    words = (
        f"{title}: on average the lowest are {lowest}, and the highest {highest}. "
        f"{cause}, or were the new rows prepared differently from the training rows?"
    )
    return Trouble(name, words, (lessons.OVERFITTING,), misses_against(evidence, None, title))


def _bend(pattern: Pattern, evidence: Evidence) -> Trouble:
    title = "Your misses bend with the prediction itself"
    picture = misses_against(evidence, None, title)
    if pattern.kind == "log":
        words = (
            f"{title}: you are too low at both ends, compared with the middle, and the larger "
            "outcomes scatter more. That is how it looks when effects multiply and a model adds "
            "them."
        )
        return Trouble("log", words, (lessons.LOGS,), picture)
    place = standardised(evidence.predicted)
    cause = "Effects may multiply where your model adds them."
    if (pattern.shape - fitted(pattern.shape, place)) @ place**2 < 0:
        cause = (
            "An arch like this can come of taking logs where the effects simply add, or of taking "
            "the log of the outcome but not of a main predictor."
        )
    words = f"{title}, more than with any one column. Is the outcome on the right scale? {cause}"
    return Trouble("bend", words, (lessons.RESIDUALS, lessons.LOGS), picture)


def _slope_or_curve(pattern: Pattern, evidence: Evidence, columns: list[Column]) -> Trouble:
    pattern = usage.in_the_column_used(pattern, evidence, columns)
    (column,) = pattern.columns
    is_curved = pattern.kind == "slope" and usage.has_a_curve(column, evidence, columns)
    trouble = _of_a_column(pattern, evidence, is_curved)
    twins = [twin.name for twin in usage.twins(column, columns)]
    if not twins:
        return trouble
    names = " and ".join(filter(None, [", ".join(twins[:-1]), twins[-1]]))
    remark = f" {column.name} moves in step with {names}, so mend whichever your model uses."
    return trouble._replace(words=trouble.words + remark)


def in_words(pattern: Pattern, evidence: Evidence, columns: list[Column]) -> Trouble:
    pattern = usage.as_a_curve_if_of_twins(pattern, evidence)
    describe = {
        "curves": _curves,
        "gaps": _gaps,
        "interaction": _interaction,
        "drift": _drift,
        "offset": _offset,
        "stretch": _stretch,
        "bend": _bend,
        "log": _bend,
    }.get(pattern.kind, _of_a_column)
    trouble = describe(pattern, evidence)
    if trouble.name in ("curve", "slope"):
        return _slope_or_curve(pattern, evidence, columns)
    return trouble


def no_pattern(evidence: Evidence, grouped: bool) -> Trouble:
    words = (
        "No single pattern stands out in your misses: they are just larger than they need be. "
        "Either several small things are missing, or the model is free enough to have learned "
        "noise. Compare its error on the training rows with its cross-validated error"
    )
    words += ", keeping each group whole." if grouped else "."
    taught = (lessons.OVERFITTING, lessons.GROUPS) if grouped else (lessons.OVERFITTING,)
    picture = misses_against(evidence, None, "Your misses are large, with no clear pattern")
    return Trouble("no-pattern", words, taught, picture)


def only_when_sealed(tries: int, of_ranges: Trouble | None) -> Trouble:
    """It gives no figure, or the sealed rows would become more feedback."""
    cause = "You are near the line, where luck decides."
    if tries > 2:
        cause = (
            f"You may just be near the line. But each of your {tries} tries was a chance to suit "
            "the luck of the feedback rows, so their score may flatter you."
        )
    what, fault = "predictions", "fall short"
    cure = "Look for a real gain by cross-validation within the training rows."
    if of_ranges:
        what, fault = "ranges", f"are too {of_ranges.name.removeprefix('ranges-')}"
        cure = {
            "ranges-narrow": "Make them a little wider.",
            "ranges-wide": "Make them a little narrower.",
        }.get(of_ranges.name, "Measure the out-of-fold misses for each fifth of the predictions.")
    words = (
        f"Your {what} would do on the feedback rows, but {fault} on the sealed rows, which "
        f"decide. {cause} {cure}"
    )
    return Trouble("sealed-rows", words, of_ranges.lessons if of_ranges else (lessons.OVERFITTING,))
