"""Rows that are not independent: noticing groups and time, and folds that respect them."""

import warnings
from itertools import product

import numpy as np
import pandas as pd

from utils.errors import PlainError
from utils.own_data import kinds, seasons
from utils.own_data.calendar_columns import is_a_season
from utils.own_data.evidence import between, left_over
from utils.own_data.prepared import RARE, Prepared

FEWEST_UNITS = 4  # groups, or points in time, that can be tested on
MANY_LEVELS = 8  # with fewer, a column is an ordinary category
WELL_KNOWN = 30  # rows per level, from which each level's own effect can be estimated


def stretches(times: pd.Series, count: int) -> pd.Series:
    """Number the rows by consecutive stretches of time. Rows of one moment stay together."""
    place = times.rank(method="dense") - 1
    return place * count // (place.max() + 1)


def _misses(data: Prepared) -> np.ndarray:
    """Ranked, so that no one row can make a pattern."""
    # Dummies for many levels would soak up just what we are looking for.
    names = [name for name in data.X if len(data.levels.get(name, [])) < MANY_LEVELS]
    return pd.Series(left_over(data.design(names), data.target)).rank().to_numpy()


def _off_any_curve(misses: np.ndarray, values: pd.Series) -> np.ndarray:
    """An amount's effect changes smoothly from value to value; a code's does not."""
    place = values.rank(method="dense", na_option="top").to_numpy()
    knots = np.linspace(1, place.max(), min(7, 2 + int(place.max()) // 6))
    return left_over(np.column_stack([np.abs(place - knot) for knot in knots]), misses)


def _is_plain_category(data: Prepared, name: str, size: float, named: bool) -> bool:
    if name in data.amounts or not (
        size >= WELL_KNOWN or (named and size >= 10 and name in data.X)
    ):
        return False
    others = data.X.drop(columns=name, errors="ignore")
    return not (others.groupby(data.rows[name]).nunique().max() == 1).any()


def likely_group(data: Prepared, named: bool) -> str | None:
    misses, original = _misses(data), ~data.rows.duplicated().to_numpy()
    strength = {}
    for name, values in data.rows[original].drop(columns=data.y.name).items():
        levels = values.nunique()
        if levels < MANY_LEVELS or (size := values.count() / levels) < 1.2 or name == data.time:
            continue
        if kinds.is_date(values) or (kinds.is_amount(values) and not kinds.is_whole(values)):
            continue
        if name in {*data.logged, *data.curved, *data.checked} and name in data.amounts:
            continue
        if kinds.is_amount(values) and abs(values.corr(data.y)) > 0.95:
            continue  # a near copy of the outcome
        if kinds.names_a_unit(name):
            strength[name] = 1 + between(misses[original], values).share
        elif not kinds.may_be_time(name, values):
            left = misses[original]
            left = _off_any_curve(left, values) if kinds.is_amount(values) else left
            repeated = (values.notna() & values.duplicated(keep=False)).to_numpy()
            share, p = between(left[repeated], values[repeated])
            # Two or three rows with one amount are often alike, as twin houses are.
            least = 0.4 if kinds.is_amount(values) and size < 4 else 0.1
            stands_out = p < 1e-4 and share > least and not is_a_season(data, name)
            if stands_out and not _is_plain_category(data, name, size, named):
                strength[name] = share
    return max(strength, key=strength.__getitem__, default=None)


def likely_time(data: Prepared) -> str | None:
    """Any date; or a column such as year, if the misses come in runs along it."""
    misses, strength = _misses(data), {}
    for name, values in data.rows.drop(columns=data.y.name).items():
        if values.nunique() < FEWEST_UNITS or name == data.group or kinds.is_cycle(name, data.rows):
            continue
        is_date = kinds.is_date(values) or (
            not kinds.is_amount(values) and "date" in kinds.words(name)
        )
        if is_date and not data.group:
            strength[name] = 1.0 + kinds.is_date(values)
        elif kinds.is_date(values) or (kinds.may_be_time(name, values) and not data.group):
            share, p = between(misses, stretches(values, np.clip(len(values) // 5, 5, 20)))
            if p < 0.001 and share > 0.03:
                strength[name] = share
    return max(strength, key=strength.__getitem__, default=None)


def _time_and_how_to_set_it(data: Prepared) -> tuple[str, str] | None:
    name = likely_time(data)
    if name is None or kinds.holds_years(data.rows[name]):
        parts = {} if data.group else seasons.parts_of_a_year(data.rows)
        for part, line in parts.items():
            return f"{part!r} with the year", f"set time = 'When', and add the correction {line}"
    return None if name is None else (repr(name), f"set time = {name!r}.")


def ask_about_dependence(data: Prepared, group: bool, time: bool, named: bool) -> None:
    """`group` and `time` say which of the two the student has left open."""
    lines = []
    if group and (name := likely_group(data, named)):
        values = data.rows[name]
        lines += [
            f"Rows seem to come in groups by {name!r}: {values.count():,} rows have only "
            f"{values.nunique():,} different values. Taken as independent, they can flatter "
            "the scores and the intervals.",
            f"If your predictions or conclusions are for others too, set group = {name!r}.",
            f"If they are only for these, or {name!r} is no group, set group = False.",
        ]
    if time and (found := _time_and_how_to_set_it(data)):
        lines += [
            f"{found[0]} seems to place the rows in time. Folds that ignore it would let the model "
            "see the future, which can flatter a forecast.",
            f"If you will predict for later times, {found[1]}",
            "If the order in time does not matter to your question, set time = False.",
        ]
    if lines:
        raise PlainError("\n".join(lines))


def _shuffled(data: Prepared) -> list:
    """A rare level is spread over the folds: all in one, it would be predicted unseen."""
    from sklearn.model_selection import KFold, StratifiedKFold

    rare = np.zeros(len(data.X), int)
    for place, name in enumerate(data.levels, start=1):
        codes = pd.factorize(data.X[name])[0]
        rare = np.where(np.bincount(codes)[codes] < RARE, place, rare)
    kind = StratifiedKFold if rare.any() and np.bincount(rare).max() >= 10 else KFold
    with warnings.catch_warnings(action="ignore"):  # it warns of just those levels
        return list(kind(10, shuffle=True, random_state=0).split(rare, rare))


def make_folds(data: Prepared) -> None:
    """Each test row is as new as the rows that the model will meet."""
    from sklearn.model_selection import GroupKFold, TimeSeriesSplit  # slow to import

    labels, ways, said = data.X.index, [], []
    for setting, name in [("group", data.group), ("time", data.time)]:
        if name and (count := data.rows[name].nunique()) < FEWEST_UNITS:
            raise PlainError(
                f"{name!r} has {count} different values, and testing across them needs "
                f"{FEWEST_UNITS}. Set {setting} = False: the results then hold for these only."
            )
    if data.time:
        moment, moments = pd.factorize(data.rows[data.time], sort=True)
        forward = TimeSeriesSplit(min(3, len(moments) - 2), test_size=max(1, len(moments) // 5))
        ways.append(
            [[labels[np.isin(moment, part)] for part in split] for split in forward.split(moments)]
        )
        said.append(f"later in {data.time} than every training row (the earliest rows only train)")
    if data.group:
        groups = pd.factorize(data.rows[data.group], sort=True)[0]
        apart = GroupKFold(
            min(5 if data.time else 10, groups.max() + 1), shuffle=True, random_state=0
        )
        ways.append(
            [[labels[part] for part in split] for split in apart.split(labels, groups=groups)]
        )
        said.append(f"of a {data.group} that the model has not seen")
    if not ways:
        ways.append([[labels[part] for part in split] for split in _shuffled(data)])
        said.append("drawn at random, which takes the rows to be independent")
    for splits in product(*ways):
        train, test = (splits[0][side].intersection(splits[-1][side]) for side in (0, 1))
        if len(train) >= 5 and len(test):
            data.folds.append((train, test))
    if (tested := sum(len(test) for _, test in data.folds)) < 10:
        raise PlainError(f"Only {tested} rows could be held out in that way, and a score needs 10.")
    data.testing = (
        f"{tested:,} rows were held out in {len(data.folds)} folds, each row {' and '.join(said)}."
    )
