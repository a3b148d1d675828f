"""Columns that give away the outcome, or each other. Columns are labelled (predictor, part)."""

import numpy as np
import pandas as pd

from utils.own_data.evidence import standardised

ONE_COLUMN_LEAK, FORMULA_LEAK = 0.99, 0.9999  # R²


def is_multiple(values: pd.Series, outcome: pd.Series) -> bool:
    """Whether a column is the outcome in another unit."""
    x, y = (column.to_numpy() / column.abs().max() for column in (values, outcome))
    return np.sum((y - x * (x @ y) / (x @ x)) ** 2) < (1 - FORMULA_LEAK) * len(y) * y.var()


def find_formula(design: pd.DataFrame, outcome: pd.Series) -> list[str]:
    """The predictors from which the outcome follows by a sum or a product, if there are any."""
    X, y, owners = design.to_numpy(), outcome.to_numpy(), design.columns.get_level_values(0)
    views = [(X, y)]
    if (y > 0).all():
        views += [(X, np.log(y)), (np.log(X, out=X.copy(), where=(X > 0).all(axis=0)), np.log(y))]
    views = [(standardised(X), standardised(y)) for X, y in views]
    for X, y in views:
        if (alone := (X.T @ y) ** 2).max() > ONE_COLUMN_LEAK:
            return [owners[alone.argmax()]]
    for X, y in views if len(design) > 2 * design.shape[1] + 5 else []:
        weights = np.linalg.lstsq(X.T @ X, X.T @ y, rcond=1e-12)[0]
        if np.sum((y - X @ weights) ** 2) < 1 - FORMULA_LEAK:
            return list(dict.fromkeys(owners[np.abs(weights) > 0.02]))
    return []


def redundant_columns(design: pd.DataFrame) -> tuple[dict[str, bool], list[str]]:
    """Predictors that earlier ones determine (True: only in part), and numbers with a high VIF."""
    # The same lengths and angles in fewer rows. X'X would square the rounding errors.
    X = np.asarray(np.linalg.qr(standardised(design), mode="r"))
    left = X.copy()  # of each column, once those before it are accounted for
    spent = np.zeros(X.shape[1], bool)
    for place in range(len(spent)):
        column, later = left[:, place], left[:, place + 1 :]
        spent[place] = column @ column < 1e-12
        if not spent[place]:
            later -= np.outer(column, column @ later / (column @ column))
    shares = pd.Series(spent, design.columns).groupby(level=0, sort=False).mean()
    # statsmodels' VIF fits a model for each column. One inverse gives them all.
    vif = np.diag(np.linalg.inv(X[:, ~spent].T @ X[:, ~spent]))
    high = [name for name, part in design.columns[~spent][vif > 10] if not part]
    return {name: share < 1 for name, share in shares.items() if share}, high
