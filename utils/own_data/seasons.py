"""Months, weekdays and the like: columns that go with a date, and patterns that call for one."""

import pandas as pd

from utils.errors import PlainError
from utils.own_data import kinds
from utils.own_data.evidence import between, left_over
from utils.own_data.prepared import Prepared

# The parts of a date that come round again, and after how many days.
PARTS = {"quarter": 365, "month": 365, "week": 364, "day_of_week": 7, "day": 31, "hour": 1}
CALENDAR_WORDS = {"season", "quarter", "month", "week", "weekday", "weekend", "day", "hour"}
MONTHS = list(pd.date_range("2000", periods=12, freq="MS").month_name().str.lower())


def _part(dates: pd.Series, part: str) -> pd.Series:
    return dates.dt.isocalendar()["week"] if part == "week" else getattr(dates.dt, part)


def _days_spanned(dates: pd.Series) -> float:
    return (dates.max() - dates.min()) / pd.Timedelta(days=1)


def _part_that_decides(name: str, values: pd.Series, dates: pd.Series) -> str | None:
    """In any language or coding. A step that happened once must not pass for a season."""
    is_named = bool(CALENDAR_WORDS & set(kinds.words(name))) or names_months(values)
    for part, days in PARTS.items():
        keys = _part(dates, part)
        came_again = _days_spanned(dates) > 1.9 * days and dates.nunique() > keys.nunique() + 10
        if (is_named or came_again) and values.groupby(keys).nunique().max() == 1:
            return part
    return None


def on_that_date(data: Prepared, date: str, years: float) -> dict[str, object]:
    """The predictors that follow from a date, with None for a value that no row shows."""
    dates, asked = data.rows[date], pd.Series([pd.Timestamp(kinds.as_date(years))])
    found: dict[str, object] = {}
    for name, values in data.X.drop(columns=data.dates).items():
        if (values == dates.dt.year).all():
            found[name] = float(asked.dt.year[0])
        elif (values == dates.dt.isocalendar()["year"].astype(float)).all():
            found[name] = float(asked.dt.isocalendar()["year"][0])
        elif values.nunique() <= 53 and (part := _part_that_decides(name, values, dates)):
            found[name] = values.groupby(_part(dates, part)).first().get(_part(asked, part)[0])
    return found


def names_months(values: pd.Series) -> bool:
    names = values.dropna().unique() if values.dtype == "str" else []
    return 2 < len(names) <= 2 * len(MONTHS) and all(
        len(name) > 2 and any(month.startswith(name.lower()) for month in MONTHS) for name in names
    )


def is_a_season(data: Prepared, name: str) -> bool:
    values = data.rows[name]
    dates = [data.rows[date] for date in data.rows if kinds.is_date(data.rows[date])]
    return names_months(values) or any(_part_that_decides(name, values, one) for one in dates)


def _years(rows: pd.DataFrame) -> str | None:
    named = [name for name in rows if kinds.words(name) in (["year"], ["yr"])]
    return next((n for n in named if kinds.holds_years(rows[n]) and rows[n].nunique() > 1), None)


def parts_of_a_year(rows: pd.DataFrame) -> dict[str, str]:
    """Columns that start again each year, with the line that joins each to the year."""
    year, lines = _years(rows), {}
    for name, values in rows.items() if year else []:
        per_year, place = kinds.PER_YEAR.get(kinds.words(name)[-1]), f"table[{name!r}]"
        if names_months(values):
            per_year, place = 12, f"pd.to_datetime({place}.str[:3], format='%b').dt.month"
        elif not (per_year and kinds.is_whole(values) and values.max() <= per_year):
            continue
        lines[name] = f"table['When'] = table[{year!r}] + ({place} - 1) / {per_year}"
    finest_first = sorted(lines, key=lambda name: -rows[name].nunique())
    return {name: lines[name] for name in finest_first}


def refuse_a_season_as_time(data: Prepared) -> None:
    if data.time not in data.checked and (line := parts_of_a_year(data.rows).get(data.time or "")):
        raise PlainError(
            f"{data.time!r} starts again each year, so it does not put the rows in order.\n"
            f"Add the correction {line}\nThen set time = 'When'."
        )


def note_missed_seasons(data: Prepared) -> None:
    if data.time is None or not kinds.is_date(dates := data.rows[data.time]):
        return
    misses = pd.Series(left_over(data.design(), data.target), dates.index)
    for column, part, period in [("Month", "month", "M"), ("Weekday", "day", "D")]:
        # One figure for each month or day, since the rows within one are alike in any case.
        means = misses.groupby(dates.dt.to_period(period)).mean()
        share, p = between(means, getattr(means.index.to_timestamp(), f"{part}_name")())
        if p < 0.001 and share > 0.1:
            new = f"{column} of {data.time}" if column in data.table else column
            data.note(
                data.time,
                f"The misses depend on the {column.lower()}, a pattern that the model lacks.",
                f"To give it that, add the correction table[{new!r}] = "
                f"pd.to_datetime(table[{data.time!r}]).dt.{part}_name()",
            )
