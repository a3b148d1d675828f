"""Take a student's table through every check, in the order in which they depend on each other."""

from collections.abc import Sequence
from typing import Any, Literal

import pandas as pd

from utils.errors import PlainError
from utils.own_data import columns, dependence, gaps, kinds, outliers, seasons, together
from utils.own_data.cases import Review, choices
from utils.own_data.prepared import MOST_LABELS

MOST_PREDICTORS, MOST_CELLS = 500, 20_000_000


def review(
    table: pd.DataFrame,
    outcome: str,
    predictors: Sequence[str] | None = None,
    logs: bool = False,
    *,
    logged: Sequence[str] | None = None,
    curved: Sequence[str] | None = None,
    group: str | Literal[False] | None = None,
    time: str | Literal[False] | None = None,
    checked: Sequence[Any] | None = None,
) -> Review:
    """Check a table for regression, and report what was left out or changed.

    Where only you can know what is right, this stops and says how to answer.

    Parameters
    ----------
    table : pandas.DataFrame
        At least 20 complete rows.
    outcome : str
        The column to predict.
    predictors : list of str, optional
        At most 500. By default, every other column that passes the checks. A column that you
        name here is kept even if it looks like an identifier or a leak.
    logs : bool, default False
        Whether you want to model the logarithm of the outcome.
    logged, curved : list of str, optional
        Predictors that enter as their logarithm, and those that get a square as well.
    group, time : str or False, optional
        The column that says which person, shop or the like a row belongs to, and the one that
        orders the rows in time. False says that there is none, so that you are not asked.
    checked : list, optional
        Columns and row labels that you were asked about, and found to be right as they are.

    Returns
    -------
    Review
        With ``X`` and ``y``; the lists ``numeric``, ``logged``, ``curved`` and ``categorical``;
        each category's ``levels``; ``folds``, as pairs of training and test labels; ``logs``
        (false if they are impossible) and ``needs_penalty``.
    """
    not_worth_rows: dict[str, tuple[str, str]] = {}
    while True:  # a column that is left out in the end must not cost the rows where it has gaps
        data = _start(table, str(outcome), predictors, logs, logged, curved, group, time, checked)
        for name, reason in not_worth_rows.items():
            data.leave_out(name, *reason)
        _settle_columns(data, predictors is not None, group, time)
        if not (costly := gaps.not_worth_their_gaps(data)):
            break
        not_worth_rows |= costly
    gaps.ask_about_lost_levels(data)
    outliers.ask_about_pull(data)
    outliers.ask_about_far_values(data)
    together.find_bends(data)
    seasons.note_missed_seasons(data, predictors is not None)
    if data.y.nunique() < 8:
        data.note(outcome, "It has few distinct values, so the intervals will be rough.")
    _note_copies(data)
    data.note("Ready", f"{len(data.y):,} rows. Predictors: {', '.join(data.X.columns)}.")
    return data


def _settle_columns(data: Review, named: bool, group: Any, time: Any) -> None:
    columns.ask_about_amounts_as_text(data)
    for name in list(data.X):
        columns.sort_out(data, name, named)
    gaps.ask_about_missing_codes(data)
    gaps.keep_complete_rows(data)
    _settle_logs(data)
    for name in list(data.X):
        if not kinds.is_amount(data.X[name]):
            columns.find_levels(data, name)
        elif data.X[name].nunique() == 1:
            data.leave_out(name, columns.CONSTANT)
    _refuse_too_many_cells(data)
    seasons.leave_out_copies_of_a_date(data)
    if not named:
        columns.settle_numbers_within_groups(data)
        columns.settle_serial_numbers(data)
    together.settle_leaks(data, named)
    columns.find_hidden_codes(data)
    dependence.ask_about_dependence(data, group is None, time is None, named)
    if group is False and (name := dependence.likely_group(data, named) or ""):
        columns.keep_groups_as_levels(data, name)
        _refuse_too_many_cells(data)
    if data.X.columns.empty:
        raise PlainError(f"No usable predictor is left.\n{data!r}")
    dependence.make_folds(data)
    together.settle_overlap(data)


def _listed(names: Any) -> list[str]:
    """A list within the list counts too, as when `[20, 33]` is pasted between the brackets."""
    if names is None or names is False:
        return []
    if not pd.api.types.is_list_like(names):
        return [str(names)]
    parts = (_listed(part) if isinstance(part, list) else [str(part)] for part in names)
    return list(dict.fromkeys(name for part in parts for name in part))


def _start(
    table: pd.DataFrame,
    outcome: str,
    predictors: Any,
    logs: bool,
    logged: Any,
    curved: Any,
    group: Any,
    time: Any,
    checked: Any,
) -> Review:
    """The rows that have an outcome, in plain form, once the settings are known to make sense."""
    if not isinstance(table, pd.DataFrame):
        raise PlainError(f"The table must be a DataFrame, not a {type(table).__name__}.")
    if logs not in (True, False, None):
        raise PlainError("`logs` is True or False, without quotes. Predictors go in `logged`.")
    table = table.set_axis(list(map(str, table.columns)), axis="columns")
    logged, curved, groups, times = map(_listed, (logged, curved, group, time))
    if max(len(groups), len(times)) > 1 or set(groups) & set(times):
        raise PlainError("`group` and `time` each name one column, and not the same one.")
    chosen = _listed(
        table.columns.drop(outcome, errors="ignore") if predictors is None else predictors
    )
    names = [name for name in chosen if name not in groups]
    given = {"outcome": [outcome], "predictors": names, "logged": logged, "curved": curved}
    _refuse_bad_names(table, given | {"group": groups, "time": times})
    renumbered = not table.index.is_unique or table.index.nlevels > 1 or table.index.hasnans
    table = table.reset_index(drop=True) if renumbered else table
    table = table.loc[:, ~table.columns.duplicated(keep=False)]
    rows = pd.DataFrame({name: kinds.in_plain_form(values) for name, values in table.items()})
    rows = rows[rows[outcome].notna()]
    _refuse_bad_outcome(rows[outcome])
    data = Review(table, rows, rows[names], rows[outcome], bool(logs), logged, curved)
    data.group, data.time = (next(iter(one), None) for one in (groups, times))
    data.checked, data.renumbered = set(_listed(checked)), renumbered
    seasons.refuse_a_season_as_time(data)
    for name in [*logged, *curved, *times]:
        if name in logged and not kinds.is_amount(rows[name]):
            raise PlainError(f"Only amounts have a logarithm. Take {name!r} out of `logged`.")
        if not (kinds.is_amount(rows[name]) or kinds.is_date(rows[name])):
            raise PlainError(
                f"{name!r} holds text, so it cannot be curved or be the time. If these are dates, "
                f"add the correction table[{name!r}] = pd.to_datetime(table[{name!r}])."
            )
    if renumbered:
        data.note("Rows", "They are numbered afresh, as by table.reset_index(drop=True).")
    if lost := len(table) - len(rows):
        data.note(outcome, f"Rows without it are left out ({lost:,}).")
    for name in [name for name in [outcome, *names] if table[name].dtype.kind == "m"]:
        data.note(name, "Its durations are counted in days.")
    for name in [*names, *groups]:
        if rows[name].dtype == "str" and (name in names or not kinds.names_an_identifier(name)):
            columns.join_spellings(data, name)
    data.X = data.rows[names]
    return data


def _refuse_bad_names(table: pd.DataFrame, given: dict[str, list[str]]) -> None:
    (outcome,), names = given["outcome"], given["predictors"]
    reshaped, others = given["logged"] + given["curved"], given["group"] + given["time"]
    for setting, name in [(key, name) for key in given for name in given[key]]:
        if name not in table:
            raise PlainError(
                f"`{setting}` names {name!r}, which is no column of this table."
                f"{choices(name, table.columns)}"
            )
        if table[name].ndim > 1:
            raise PlainError(f"Several columns are called {name!r}. Rename all but one.")
    if outcome in reshaped:
        raise PlainError(f"{outcome!r} is the outcome. For its logarithm, set logs = True.")
    if outcome in [*names, *others]:
        raise PlainError(f"{outcome!r} is the outcome, so it cannot be anything else as well.")
    if len(names) > MOST_PREDICTORS:
        raise PlainError(f"The limit is {MOST_PREDICTORS} predictors. Name those that you want.")
    for name in reshaped:
        if name not in names or reshaped.count(name) > 1:
            raise PlainError(f"{name!r} must be a predictor, and either logged or curved.")


def _refuse_bad_outcome(y: pd.Series) -> None:
    if len(y) < columns.FEWEST_ROWS:
        raise PlainError(
            f"{y.name!r} has {len(y)} values; testing a model needs {columns.FEWEST_ROWS}."
        )
    if y.nunique() == 1:
        raise PlainError(f"{y.name!r} is the same in every row, so there is nothing to predict.")
    if y.nunique() == 2:
        raise PlainError(
            f"{y.name!r} has only two values. That is classification (lesson 01): a line would "
            "predict chances below 0 and above 1. Choose an amount, or see LogisticRegression."
        )
    if not kinds.is_amount(y):
        raise PlainError(
            f"The outcome must be an amount, and {y.name!r} holds {y.iloc[0]!r}. "
            "If that has a unit in it, remove the unit in the file."
        )


def _settle_logs(data: Review) -> None:
    _refuse_bad_outcome(data.y)
    if data.logs and (data.y <= 0).any():
        data.logs = False
        data.note(data.y.name, f"Logs are off: {(data.y <= 0).sum():,} values are zero or below.")
    for name in data.logged:
        if below := (data.X[name] <= 0).sum():
            raise PlainError(
                f"{name!r} is zero or below in {below:,} of its rows, where it has no logarithm. "
                "If those are errors, leave the rows out. If not, take it out of `logged`, and "
                "if its plot bends, move it to `curved`."
            )


def _note_copies(data: Review) -> None:
    labels = data.rows.index[data.rows.duplicated()].tolist()
    if len(labels) > 0.01 * len(data.rows):
        doubt = f"{len(labels):,} repeat another. If they are copies, the scores are too good."
        data.note("Rows", doubt, f"To drop them: {_how_to_drop_copies(data, labels)}")


def _how_to_drop_copies(data: Review, labels: list[Any]) -> str:
    """`drop_duplicates` minds letter case and stray spaces, and we do not."""
    if len(labels) <= MOST_LABELS:
        return data.how_to_drop(labels)
    if data.table.loc[data.rows.index].astype(str).duplicated().sum() == len(labels):
        return "table = table.drop_duplicates()"
    return "table = table[~table.map(lambda cell: str(cell).strip().lower()).duplicated()]"


def _refuse_too_many_cells(data: Review) -> None:
    width = len(data.amounts) + sum(len(levels) - 1 for levels in data.levels.values())
    if width * len(data.y) > MOST_CELLS:
        raise PlainError(
            f"{len(data.y):,} rows of {width} model columns pass the limit of {MOST_CELLS:,} "
            "cells. Name fewer predictors, or use table.sample(...)."
        )
