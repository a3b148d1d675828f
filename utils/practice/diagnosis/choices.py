"""In a choice from a list, an entry that is not on offer is a slip, and not a wrong choice."""

import re
from collections.abc import Set
from typing import Any

import numpy as np
import pandas as pd

from utils.errors import did_you_mean
from utils.practice.compare import plain_text
from utils.practice.library import Exercise, names_of
from utils.practice.observing import Diagnosis


def not_on_offer(exercise: Exercise, answer: Any, expected: Set) -> Diagnosis | None:
    """On offer is the list in the exercise's cell, or else the columns of its tables."""
    if isinstance(answer, pd.Series) and answer.dtype.kind == "f":
        return Diagnosis("not-the-names", "Those are the values. `.index` gives their names.")
    if isinstance(answer, pd.Series | np.ndarray) and answer.dtype.kind == "b":
        return Diagnosis("not-the-names", "Give the names for which that is `True`, as a list.")
    listed = re.findall(r'(?m)^ +"(.+)",$', exercise.cell)
    tables = [table for table in names_of(exercise).values() if isinstance(table, pd.DataFrame)]
    holding_it = [list(table) for table in tables if expected <= set(table)]
    on_offer = listed or min(holding_it, key=len, default=[])  # the likeliest, for a suggestion
    known = set(map(plain_text, listed or sum(holding_it, [])))
    for entry in answer if isinstance(answer, list | tuple | Set) else [answer]:
        if not isinstance(entry, str) or plain_text(entry) in known:
            continue
        if known.issuperset(map(plain_text, entry.split(","))):
            return Diagnosis("spelling", "Each entry needs a pair of quotes of its own.")
        # The phrases of a list are so alike that the nearest may be one that was not meant.
        advice = " Copy the words exactly." if listed else did_you_mean(entry, on_offer)
        if on_offer:
            advice = advice or " Use the columns' own names."
            return Diagnosis("spelling", f"`{entry[:60]}` is not on offer.{advice}")
    return None
