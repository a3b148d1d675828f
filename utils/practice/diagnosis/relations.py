"""Wrong answers that are the right one with a step too many or too few."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from utils.practice.compare import IN_PERCENT

# Each mistake, with what it makes of the right answer, and what to say.
ALWAYS: dict[str, tuple[Callable, str]] = {
    "sign": (
        np.negative,
        "The size is right, but the sign is not. Is it a fall? Which is taken from which?",
    ),
    "percent": (lambda v: v * 100, IN_PERCENT),
    "fraction": (lambda v: v / 100, "That is the right value as a fraction: multiply by 100."),
    "absolute": (np.abs, "The sizes are right, but the signs are gone. They matter here."),
    "squared": (np.square, "That is the square of the answer. Is a root missing?"),
    "root": (np.sqrt, "That is the square root of the answer: a root too many, or no square."),
    "half-power": (
        lambda v: v**2 / 2,
        "`** 1/2` raises to the power 1, then halves. Use `** 0.5`.",
    ),
    "in-logs": (np.log, "That is the answer in log units. `np.exp` turns it back."),
    "not-in-logs": (
        lambda v: np.exp(np.where(abs(v) < 50, v, np.nan)),  # beyond that, it is no log
        "That is the answer with its log undone. Here it should stay in logs.",
    ),
    "upside-down": (np.reciprocal, "That is 1 divided by the answer: a fraction is upside down."),
    "the-rest": (lambda v: 1 - v, "That is 1 minus the answer: the other part of the whole."),
    "reversed": (np.flip, "The values are right, but in the opposite order."),
}


def relations(row_counts: set[int]) -> Iterator[tuple[str, Callable, str]]:
    for mistake, (change, words) in ALWAYS.items():
        yield mistake, change, words
    for factor in (10, 1_000):
        words = f"The digits are right, but it is {factor:,} times too {{}}. Count the zeros."
        yield "power-of-ten", partial(np.multiply, factor), words.format("large")
        yield "power-of-ten", partial(np.multiply, 1 / factor), words.format("small")
    for n in sorted(row_counts):
        words = f"That is the answer {{}} the number of rows, {n:,}: a {{}} where a {{}} belongs?"
        yield "times-n", partial(np.multiply, n), words.format("times", "sum", "mean")
        yield "over-n", partial(np.multiply, 1 / n), words.format("divided by", "mean", "sum")
