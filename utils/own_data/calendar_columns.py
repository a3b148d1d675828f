"""Columns that follow the calendar, in any language or coding, and their values on a given date."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from utils.own_data import kinds
from utils.own_data.evidence import between
from utils.own_data.prepared import Prepared

CALENDAR_WORDS = {"season", "quarter", "month", "week", "weekday", "weekend", "day", "hour"}
CALENDAR_WORDS |= {"of", "the", "year", "date", "name", "number", "no"}
MONTHS = list(pd.date_range("2000", periods=12, freq="MS").month_name().str.lower())
# The parts of a date that come round again, and after how many days.
CYCLES = {"quarter": 365, "month": 365, "weekday": 7, "hour": 1, "day": 31, "ISO week": 364}
CYCLES |= {"week": 365, "hour of the week": 7, "anniversary": 365}
SEASONAL = 0.3  # of a column's variance


class Usual(NamedTuple):
    value: Any  # None if no row is of that month, weekday or the like
    is_certain: bool


def _parts(dates: pd.Series) -> pd.DataFrame:
    on = dates.dt
    parts = [on.quarter, on.month, on.day_of_week, on.hour, on.day, on.isocalendar()["week"]]
    parts += [(on.day_of_year + 6) // 7, 24 * on.day_of_week + on.hour, 31 * on.month + on.day]
    return pd.concat(parts, axis="columns", keys=CYCLES).astype(float)


def names_months(values: pd.Series) -> bool:
    names = values.dropna().unique() if values.dtype == "str" else []
    return 2 < len(names) <= 2 * len(MONTHS) and all(
        len(name) > 2 and any(month.startswith(name.lower()) for month in MONTHS) for name in names
    )


class Calendar:
    """Of one column of dates."""

    def __init__(self, dates: pd.Series) -> None:
        self.parts, days = _parts(dates), (dates.max() - dates.min()) / pd.Timedelta(days=1)
        # A change that happened once must not pass for a season.
        self.repeated = [
            part
            for part, keys in self.parts.items()
            if days > 1.9 * CYCLES[part] and dates.nunique() > max(1.9 * keys.nunique(), 11)
        ]

    def part_that_decides(self, values: pd.Series) -> str | None:
        if values.nunique() > 53:
            return None
        is_named = set(kinds.words(values.name)) <= CALENDAR_WORDS or names_months(values)
        codes = pd.Series(pd.factorize(values)[0], values.index)
        for part, keys in self.parts.items():
            is_plain = is_named or (part == "month" and _are_these_numbers(values, keys))
            if (is_plain or part in self.repeated) and codes.groupby(keys).nunique().max() == 1:
                return part
        return None

    def part_that_sways(self, values: pd.Series) -> str | None:
        """As the month sways the temperature."""
        amounts = values if kinds.is_amount(values) else values == values.mode()[0]
        parts = [part for part in ("month", "hour", "weekday") if part in self.repeated]
        found = {part: between(amounts, self.parts[part]) for part in parts}
        clear = {part: share for part, (share, p) in found.items() if share > SEASONAL and p < 1e-3}
        return max(clear, key=clear.__getitem__, default=None)


def _are_these_numbers(values: pd.Series, keys: pd.Series) -> bool:
    return bool((pd.to_numeric(values, errors="coerce") == keys).all())


def usual_on(data: Prepared, date: str, years: float) -> Iterator[tuple[str, Usual]]:
    """For each predictor that goes with the calendar, what it is on that date."""
    calendar = Calendar(data.rows[date])
    asked = _parts(pd.Series([pd.Timestamp(kinds.as_date(years))])).iloc[0]
    for name, values in data.X.drop(columns=data.dates).items():
        deciding = calendar.part_that_decides(values)
        if part := deciding or calendar.part_that_sways(values):
            alike = values[calendar.parts[part] == asked[part]].sort_values()
            alike = alike if kinds.is_amount(alike) else alike.mode()
            if deciding or len(alike):
                yield (
                    name,
                    Usual(alike.iloc[len(alike) // 2] if len(alike) else None, bool(deciding)),
                )


def is_a_season(data: Prepared, name: str) -> bool:
    values = data.rows[name]
    dates = [data.rows[date] for date in data.rows if kinds.is_date(data.rows[date])]
    return names_months(values) or any(Calendar(one).part_that_decides(values) for one in dates)
