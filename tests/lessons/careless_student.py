"""What a student may do on the way to a right answer. This runs in the lesson's kernel."""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

# Students give these names to their own work, whatever the exercise.
HABITS = {"X", "y", "model", "fit", "df", "estimates", "predictions"}
HABITS |= {"errors", "misses", "residuals", "ratio", "scores", "value", "answer", "total"}
WIDEST_SMALL_TABLE = 10  # columns


def other_values(values):
    """Numbers of the same type, which no shift, scale or order brings back."""
    if values.dtype.kind not in "iuf":
        return values[::-1].copy()
    return values[::-1] * 3 + np.arange(values.size).reshape(values.shape) % 7


def refit(estimator):
    """On made-up rows. One that cannot take them is left as a failed fit leaves it."""
    rows = np.random.default_rng(0).uniform(1, 2, (30, getattr(estimator, "n_features_in_", 2)))
    table = pd.DataFrame(rows, columns=getattr(estimator, "feature_names_in_", None))
    try:
        estimator.fit(table, rows[:, 0])
    except ValueError:
        vars(estimator).clear()


def spoil(thing, edits_big_tables):
    """Change it in place. Return whether what it held is now lost."""
    if isinstance(thing, pd.DataFrame):
        if thing.shape[1] > WIDEST_SMALL_TABLE and not edits_big_tables:
            thing["mine"] = thing.get("price", 1)
            return False
        for column in thing:
            thing[column] = other_values(thing[column].to_numpy())
    elif isinstance(thing, pd.Series | np.ndarray):
        thing[:] = other_values(np.asarray(thing))
    elif isinstance(thing, dict | list):
        for part in thing.values() if isinstance(thing, dict) else thing:
            if isinstance(part, BaseEstimator):
                refit(part)
        thing.clear()
    elif isinstance(thing, BaseEstimator):
        refit(thing)
    else:
        return False
    return True


def be_careless(lesson, named, assigned, edits_big_tables):
    """Spoil what is `named`, rebind what is `assigned`, and print the names that are now unsafe."""
    lost = {name for name in named if name in lesson and spoil(lesson[name], edits_big_tables)}
    lesson.update(dict.fromkeys(HABITS | assigned, "the student's own"))
    print(*lost | HABITS | assigned)
