"""Confidence intervals that allow for unequal spread, for groups and for time."""

import warnings

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from utils.own_data.dependence import stretches
from utils.own_data.prepared import Prepared

STRETCHES = 6  # long ones, so that what happens in one has faded by the next
ENOUGH_CLUSTERS, MOST_TO_LEAVE_OUT = 15, 5_000


def clusterings(data: Prepared) -> list[pd.Series]:
    """Each way in which rows belong together. Whole clusters count as the witnesses."""
    by_group = [data.rows[data.group]] if data.group else []
    return by_group + ([stretches(data.rows[data.time], STRETCHES)] if data.time else [])


def _jackknife(
    basis: np.ndarray, residuals: np.ndarray, codes: np.ndarray, contrasts: np.ndarray
) -> np.ndarray:
    """Variances from how far each figure moves when a cluster is left out.

    The columns of `basis` are orthonormal, which gives each move without fitting again.
    """
    squares, count = np.zeros(len(contrasts)), codes.max() + 1
    for rows in pd.Series(codes).groupby(codes).indices.values():
        left, sizes, right = np.linalg.svd(basis[rows], full_matrices=False)
        along, alone = contrasts @ right.T, sizes**2 > 1 - 1e-9
        gains = np.where(alone, 0, sizes) / np.where(alone, 1, 1 - sizes**2)
        squares += (along @ (gains * (left.T @ residuals[rows]))) ** 2
        squares[_hangs_on(along[:, alone], contrasts)] = np.inf
    return (count - 1) / count * squares


def _hangs_on(parts: np.ndarray, contrasts: np.ndarray) -> np.ndarray:
    """Which figures draw on a direction that only one row or cluster says anything about."""
    return (parts**2).sum(axis=1) > 1e-6 * (contrasts**2).sum(axis=1)


def margins(data: Prepared, design: np.ndarray, contrasts: np.ndarray) -> np.ndarray:
    """Half the width of the 95% interval for each row of ``contrasts @ coefficients``.

    It is infinite where there is none. With both groups and time, the wider of the two counts.
    """
    from statsmodels.regression.linear_model import OLS  # slow to import

    basis, triangle = np.linalg.qr(np.column_stack([np.ones(len(design)), design]))
    contrasts, y = contrasts @ np.linalg.inv(triangle)[1:], data.target.to_numpy()

    def variances(covariance: np.ndarray) -> np.ndarray:
        return np.einsum("ij,ij->i", contrasts @ covariance, contrasts).clip(0)

    alone = (basis**2).sum(axis=1) > 1 - 1e-9  # leverage 1, at which HC3 would divide by zero
    widths = [np.where(_hangs_on(contrasts @ basis[alone].T, contrasts), np.inf, 0)]
    if not data.group:  # six stretches can agree by luck, so with time this is the least
        with warnings.catch_warnings(action="ignore"):  # without such rows, columns may repeat
            fit = OLS(y[~alone], basis[~alone]).fit()
        widths.append(stdtrit(fit.df_resid, 0.975) * np.sqrt(variances(fit.cov_HC3)))
    for clusters in clusterings(data):
        codes, distinct = pd.factorize(clusters)
        fit = OLS(y, basis).fit(cov_type="cluster", cov_kwds={"groups": codes})
        chosen = variances(fit.cov_params())
        if len(distinct) <= MOST_TO_LEAVE_OUT:
            # The usual errors are too small if clusters are few, or if a few carry the figure.
            careful = _jackknife(basis, fit.resid, codes, contrasts)
            will_do = (len(distinct) >= ENOUGH_CLUSTERS) & (careful < 1.1**2 * chosen)
            chosen = np.where(will_do, chosen, careful)
        widths.append(stdtrit(len(distinct) - 1, 0.975) * np.sqrt(chosen))
    return np.max(widths, axis=0)
