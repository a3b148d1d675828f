"""What a fitted model shows about how it was made."""

from typing import Any

import numpy as np

from utils.practice.observing import Diagnosis

CUT_OFF = (
    "Your columns differ so much in scale that `LinearRegression` silently ignored part of them, "
    "and missed the least-squares fit: its `rank_` is below the number of columns. Put a "
    "`StandardScaler` just before it."
)
TRAP = (
    "Its predictions are right, but one of its columns follows from the others, so its "
    "coefficients mean nothing. For a category, that is the dummy trap: name a level to `drop`."
)


def _last_step(model: Any) -> Any:
    while hasattr(model, "steps") or hasattr(model, "regressor_"):
        model = model.steps[-1][1] if hasattr(model, "steps") else model.regressor_
    return model


def was_cut_off(model: Any) -> bool:
    """Whether LinearRegression ignored a direction that was small but real."""
    model = _last_step(model)
    if not hasattr(model, "singular_"):
        return False
    return bool((model.singular_[model.rank_ :] > 1e-13 * model.singular_[0]).any())


def _keeps_every_column(step: Any) -> bool:
    kind = type(step).__name__
    return bool(
        (kind == "OneHotEncoder" and step.drop is None)
        or (kind == "SplineTransformer" and step.include_bias)
    )


def has_spare_dummy(model: Any, ours: Any) -> bool:
    """For a model that predicts as ours does. A column of ones, as from powers, does no harm."""
    spare = getattr(_last_step(model), "n_features_in_", 0) > _last_step(ours).n_features_in_
    steps = model.get_params().values() if hasattr(model, "get_params") else []
    return spare and any(_keeps_every_column(step) for step in steps)


def how_it_differs(model: Any, ours: Any, theirs: np.ndarray, mine: np.ndarray) -> Diagnosis | None:
    """`theirs` and `mine` are the two models' predictions."""
    if was_cut_off(model):
        return Diagnosis("cut-off", CUT_OFF)
    if np.shape(theirs) != np.shape(mine):
        return Diagnosis("other-outcome", "It predicts several columns. Fit it to one outcome.")
    if not 0.2 < abs(np.median(theirs) / np.median(mine)) < 5:
        sizes = f"about {np.median(theirs):,.1f}, where mine are about {np.median(mine):,.1f}"
        return Diagnosis(
            "other-outcome",
            f"It was fitted to another outcome, or unit: its predictions are {sizes}.",
        )
    wanted = set(ours.feature_names_in_)
    used = set(getattr(model, "feature_names_in_", wanted))
    width, needed = (getattr(_last_step(m), "n_features_in_", None) for m in (model, ours))
    if used != wanted and not hasattr(getattr(ours, "steps", [[0, 0]])[0][1], "transformers"):
        names = ", ".join(f"`{name}`" for name in sorted(used ^ wanted)[:4])
        return Diagnosis(
            "other-columns", f"It was fitted on other columns than asked for: see {names}."
        )
    if width and width != needed:
        advice = f"After its preparation it has {width} columns, and the task needs {needed}."
        return Diagnosis("other-columns", f"{advice} Go through what each step takes and makes.")
    if hasattr(model, "coef_") and getattr(model, "fit_intercept", False):
        advice = "Its columns are right, but not its line: it was fitted on other rows or values."
        return Diagnosis("other-rows", advice)
    return None


def trap(model: Any) -> str:
    has_spline = "SplineTransformer" in repr(getattr(model, "get_params", dict)())
    return TRAP + " For a spline, set `include_bias=False`." * has_spline
