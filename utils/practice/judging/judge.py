"""The judge: feedback from one half of the held-out rows, and a verdict from the other."""

import warnings
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from utils.errors import PlainError
from utils.practice import record
from utils.practice.checking import Result
from utils.practice.judging import lessons, submission, symptoms
from utils.practice.judging.columns import Column, read_column
from utils.practice.judging.evidence import Evidence
from utils.practice.judging.patterns import BEYOND_CHANCE, is_most_of_it, largest_pattern
from utils.practice.judging.ranges import SHORT_OVERALL, holds, range_trouble, spare_width
from utils.practice.judging.reply import Reply
from utils.practice.judging.scales import PERCENTAGES, SCALES
from utils.practice.judging.troubles import (
    Trouble,
    drifted_from_ranges,
    in_words,
    no_pattern,
    only_when_sealed,
)
from utils.practice.observing import Diagnosis

KIND = "judge"  # in the record
FEWEST_ROWS, FEWEST_GROUPS, MOST_FEEDBACK_ROWS = 100, 20, 2_000
Ranges = tuple[np.ndarray, np.ndarray] | None


class Judge:
    """Judge predictions for held-out rows, and name the largest thing left in the misses.

    Parameters
    ----------
    name : str
        The name under which verdicts go into the student's record.
    train : DataFrame
        The training rows, with the outcome. Columns that `held_out` lacks count as possible leaks.
    held_out : DataFrame
        At least 100 rows with their outcomes, in the order in which the student sees them.
    outcome : str
        The outcome's column.
    benchmark : column of numbers
        What a good linear analysis of `train` predicts for `held_out`.
    scale : "amounts" or "percentages"
        Whether to score by RMSE, or by the median of the misses as percentages of the outcomes.
    level : float, optional
        If ranges are required, the share of outcomes that they must hold, such as 0.9.
    group : str, optional
        A column of `held_out` whose rows belong together. It is not looked at as a predictor.
    slack : float
        How far above the benchmark's error a pass may be, as a share of it.
    """

    def __init__(
        self,
        name: str,
        train: pd.DataFrame,
        held_out: pd.DataFrame,
        outcome: str,
        benchmark: ArrayLike,
        *,
        scale: str = "amounts",
        level: float | None = None,
        group: str | None = None,
        slack: float = 0.1,
    ) -> None:
        if scale not in SCALES or not (level is None or 0.5 <= level < 1):
            raise PlainError('`scale` is "amounts" or "percentages", and `level` is such as 0.9.')
        if outcome not in train or outcome not in held_out or group not in [None, *held_out]:
            raise PlainError("Both tables need the outcome's column, and `held_out` the group's.")
        self.name, self.level, self.slack, self._scale = name, level, slack, SCALES[scale]
        self._train, self._outcomes = train.drop(columns=outcome), train[outcome].dropna()
        self._new, self._group = held_out.drop(columns=outcome), group
        self._actual = submission.as_numbers(held_out[outcome], "the outcome", held_out.index, -1)
        self._benchmark = submission.as_numbers(benchmark, "`benchmark`", held_out.index, -1)
        if self._scale is PERCENTAGES and min(self._actual.min(), self._benchmark.min()) <= 0:
            raise PlainError("Percentages need outcomes and a benchmark that are above zero.")
        labels = np.arange(len(held_out)) if group is None else held_out[group]
        self._groups = pd.factorize(labels, use_na_sentinel=False)[0]
        if len(held_out) < FEWEST_ROWS or self._groups.max() + 1 < FEWEST_GROUPS:
            raise PlainError(f"Hold out at least {FEWEST_ROWS} rows, in {FEWEST_GROUPS} groups.")
        self._feedback_rows, self._sealed_rows = _halves(self._groups)
        self._tries: dict[int, int] = {}

    def judge(self, predictions: Any = ..., low: Any = None, high: Any = None) -> Result:
        """Show how predictions for the new rows stand, and keep the verdict in the record."""
        reply = self.assess(predictions, low, high)
        if reply.verdict != "blank":
            record.note(KIND, self.name, reply.verdict, reply.mistake or "")
        return reply.show()

    def assess(self, predictions: Any = ..., low: Any = None, high: Any = None) -> Reply:
        """The reply alone, neither shown nor recorded."""
        if predictions is ...:
            return Reply("blank", ["Not tried yet. Give one prediction for each of the new rows."])
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            try:
                return self._reply(*self._read(predictions, low, high))
            except Diagnosis as refusal:
                return Reply("wrong", [str(refusal)], refusal.mistake)

    def _read(self, predictions: Any, low: Any, high: Any) -> tuple[np.ndarray, Ranges]:
        rows = self._new.index, len(self._train)
        predicted = submission.as_numbers(predictions, "your predictions", *rows)
        trained_on = self._outcomes.to_numpy(float)
        submission.refuse_mix_ups(predictions, predicted, rows[0], self._benchmark, trained_on)
        given = [end is not None and end is not ... for end in (low, high)]
        if self.level is None or not any(given):
            return predicted, None
        if not all(given):
            raise Diagnosis("one-end", "A range has two ends, so give both `low` and `high`.")
        ends = (
            submission.as_numbers(low, "`low`", *rows),
            submission.as_numbers(high, "`high`", *rows),
        )
        submission.refuse_senseless_ranges(predicted, *ends)
        return predicted, ends

    def _reply(self, predicted: np.ndarray, ranges: Ranges) -> Reply:
        tries = self._count_try(predicted, ranges)
        feedback = self._evidence(predicted, self._feedback_rows)
        sealed = self._evidence(predicted, self._sealed_rows)
        sealed_ranges = self._range_trouble(sealed, ranges, self._sealed_rows)
        # Wild predictions must not pass through the luck of falling among the feedback rows.
        if self._is_close(sealed) and self._is_close(feedback, 3) and not sealed_ranges:
            limit = f", within the limit of {self._limit(sealed)}"
            standing = self._standing(sealed, ranges, self._sealed_rows, "sealed", limit)
            left = None if self._is_close(feedback, 0.5) else self._trouble(predicted, feedback)
            left = left and left._replace(words=f"You could do better still. {left.words}")
            verdict = f"Passed{f', at try {tries}' * (tries > 1)}. {standing}"
            if ranges and self.level:
                low, high = (end[self._sealed_rows] for end in ranges)
                verdict = f"{verdict} {spare_width(sealed, low, high, self.level)}".rstrip()
            return Reply("passed", [verdict], None, left)

        if not self._is_close(feedback):
            trouble = self._trouble(predicted, feedback, failed=True)
            trouble = trouble or no_pattern(feedback, self._group is not None)
            limit = self._limit(feedback)
            is_a_tie = limit == self._scale.write(feedback.error)
            advice = " Aim a little lower." if is_a_tie else f" Aim for {limit} or less."
        elif not self._is_close(sealed):
            trouble = self._trouble(predicted, feedback, failed=True)
            advice = " That would do, but you fall short on the sealed rows." if trouble else ""
            trouble = trouble or only_when_sealed(tries, None)
        else:
            trouble = self._ranges_left(feedback, ranges) or only_when_sealed(tries, sealed_ranges)
            advice = " Your predictions will do. Only the ranges need work."
            # The wrong scale can spoil the ranges while it hardly harms the score.
            cause = self._trouble(predicted, feedback, failed=True) if ranges else None
            if cause and cause.name in ("bend", "log"):
                trouble, advice = (
                    cause,
                    " That would do, but your ranges fail. The model may be why.",
                )
        standing = self._standing(feedback, ranges, self._feedback_rows, "feedback")
        opening = f"Not yet{f' (try {tries})' * (tries > 1)}. {standing}{advice}"
        return Reply("wrong", [opening], trouble.name, trouble)

    def _count_try(self, predicted: np.ndarray, ranges: Ranges) -> int:
        """Running a cell again is not another try."""
        key = hash(np.array([predicted, *(ranges or ())]).tobytes())
        return self._tries.setdefault(key, len(self._tries) + 1)

    def _evidence(self, predicted: np.ndarray, rows: np.ndarray) -> Evidence:
        columns = self._actual, predicted, self._benchmark, self._groups
        actual, predicted, benchmark, groups = (column[rows] for column in columns)
        return Evidence(actual, predicted, benchmark, groups, self._scale)

    def _is_close(self, evidence: Evidence, share_of_slack: float = 1) -> bool:
        return evidence.error <= (1 + share_of_slack * self.slack) * evidence.benchmark_error

    def _limit(self, part: Evidence) -> str:
        return self._scale.write((1 + self.slack) * part.benchmark_error)

    def _standing(
        self, part: Evidence, ranges: Ranges, rows: np.ndarray, which: str, remark: str = ""
    ) -> str:
        scale = self._scale
        constant = np.full(len(rows), scale.best_constant(self._outcomes.to_numpy(float)))
        if ranges:
            share = holds(part, ranges[0][rows], ranges[1][rows]).mean()
            remark += f", and your ranges hold {share:.0%} of the outcomes"
        return (
            f"On the {len(rows):,} {which} rows your {scale.measure} is "
            f"{scale.write(part.error)}{remark}. The baseline, one number for every row, gets "
            f"{scale.write(scale.error(part.actual, constant))}. A good linear analysis gets "
            f"{scale.write(part.benchmark_error)}."
        )

    @cached_property
    def _columns(self) -> list[Column]:
        names = [name for name in self._new if name in self._train and name != self._group]
        return [read_column(self._train[n], self._new[n], self._feedback_rows) for n in names]

    def _trouble(
        self, predicted: np.ndarray, feedback: Evidence, failed: bool = False
    ) -> Trouble | None:
        absent = [name for name in self._train if name not in self._new]
        symptom = (
            symptoms.wild_rows(predicted, self._benchmark, self._new, feedback)
            or symptoms.below_zero(feedback)
            or symptoms.stray_outcomes(feedback, self._outcomes)
            or symptoms.leak(feedback, absent)
        )
        if symptom:
            return symptom
        pattern = largest_pattern(feedback, self._columns, failed)
        if pattern is None:
            return None
        # If the truth lies between two scales, a passing model on each would be sent to the other.
        is_of_scale = pattern.kind in ("bend", "log")
        if is_of_scale and not failed and not is_most_of_it(pattern.shape, feedback):
            return None
        return in_words(pattern, feedback, self._columns)

    def _ranges_left(self, feedback: Evidence, ranges: Ranges) -> Trouble | None:
        """Drift takes the blame if the same ranges would hold once they were centred."""
        trouble = self._range_trouble(feedback, ranges, self._feedback_rows)
        later = [column for column in self._columns if column.is_later]
        if not (trouble and ranges and later):
            return trouble
        misses, (low, high) = feedback.actual - feedback.predicted, ranges
        off_centre = abs(feedback.standard_errors_above_zero(misses, slice(None))) > BEYOND_CHANCE
        held = holds(feedback, low[self._feedback_rows], high[self._feedback_rows]).mean()
        centred = low + misses.mean(), high + misses.mean()
        cured = not self._range_trouble(feedback, centred, self._feedback_rows)
        if off_centre and cured and held < (self.level or 0) - SHORT_OVERALL:
            return drifted_from_ranges(feedback, later[0])
        return trouble

    def _range_trouble(self, part: Evidence, ranges: Ranges, rows: np.ndarray) -> Trouble | None:
        if self.level is None:
            return None
        if ranges is None:
            words = (
                f"The task asks for {self.level:.0%} ranges. Give their ends as `low` and `high`."
            )
            return Trouble("no-ranges", words, (lessons.RANGES,))
        low, high = (end[rows] for end in ranges)
        return range_trouble(part, low, high, self.level, self._group is not None)


def _halves(groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The feedback rows and the sealed rows, with each group whole. RandomState never changes."""
    turn = np.random.RandomState(0).permutation(groups.max() + 1)
    rows_so_far = np.bincount(groups)[turn].cumsum()
    count = np.searchsorted(rows_so_far, min(len(groups) // 2, MOST_FEEDBACK_ROWS), "right")
    is_open = np.isin(groups, turn[: np.clip(count, FEWEST_GROUPS // 4, len(turn) - 1)])
    return np.flatnonzero(is_open), np.flatnonzero(~is_open)
