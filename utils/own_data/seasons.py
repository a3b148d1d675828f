"""A date that is split over several columns or repeated in them, and seasons in the misses."""

import pandas as pd

from utils.errors import PlainError
from utils.own_data import kinds
from utils.own_data.calendar_columns import names_months
from utils.own_data.evidence import between, left_over
from utils.own_data.prepared import Prepared

# A column to add, with how strftime writes it and the stretch of time that has one value of it.
SEASONS = {"Month": ("%B", "M"), "Weekday": ("%A", "D"), "Hour": ("%H", "h")}
IN_STEP = 0.9999  # a correlation


def _years(rows: pd.DataFrame) -> str | None:
    named = [name for name in rows if kinds.words(name) in (["year"], ["yr"])]
    return next((n for n in named if kinds.holds_years(rows[n]) and rows[n].nunique() > 1), None)


def _its_date(year: str, values: pd.Series) -> str | None:
    """As code, if these are the weeks, months or quarters of the year."""
    column, part = f"table[{values.name!r}]", kinds.words(values.name)[-1]
    if names_months(values):
        part, column = "month", f"pd.to_datetime({column}.str[:3], format='%b').dt.month"
    elif values.dtype == "str" and set(values.dropna().unique()) <= {"Q1", "Q2", "Q3", "Q4"}:
        part, column = "quarter", f"{column}.str[1].astype(float)"
    elif not (
        kinds.is_whole(values) and 1 <= values.min() < values.max() <= kinds.PER_YEAR.get(part, 0)
    ):
        return None
    month = {"month": column, "quarter": f"3 * {column} - 2", "week": "1"}[part]
    start = f"pd.to_datetime(dict(year=table[{year!r}], month={month}, day=1))"
    return start + f" + pd.to_timedelta(7 * {column} - 7, unit='D')" * (part == "week")


def parts_of_a_year(rows: pd.DataFrame) -> dict[str, str]:
    """Columns that start again each year, the finest first, with the line that makes a date."""
    year = _years(rows)
    dates = {name: date for name in rows if year and (date := _its_date(year, rows[name]))}
    finest_first = sorted(dates, key=lambda name: -rows[name].nunique())
    return {name: f"table['When'] = {dates[name]}" for name in finest_first}


def refuse_a_season_as_time(data: Prepared) -> None:
    if data.time is None or data.time in data.checked:
        return
    if line := parts_of_a_year(data.rows).get(data.time):
        raise PlainError(
            f"{data.time!r} starts again each year, so it does not put the rows in order.\n"
            f"Add the correction {line}\nThen set time = 'When'."
        )


def leave_out_copies_of_a_date(data: Prepared) -> None:
    """Months differ in length, so these are not quite redundant, and would wreck the trend."""
    for date in list(data.dates):
        on = data.rows[date].dt
        years = [on.year, on.isocalendar()["year"].astype(float)]
        for name in [name for name in data.amounts if name not in data.dates]:
            values = data.X[name]
            if name in {*data.logged, *data.curved, *data.checked, data.time}:
                continue
            if any((values == year).all() for year in years):
                data.leave_out(name, f"it is the year of {date!r}", f"In a case, give {date!r}.")
            elif values.corr(data.X[date]) > IN_STEP:
                data.leave_out(
                    name, f"it only counts the time, as {date!r} does", f"In a case, give {date!r}."
                )


def note_missed_seasons(data: Prepared, named: bool) -> None:
    if data.time is None or not kinds.is_date(dates := data.rows[data.time]):
        return
    misses = pd.Series(left_over(data.design(), data.target), dates.index)
    for column, (code, period) in SEASONS.items():
        # One figure for each stretch, since the rows within one are alike in any case.
        means = misses.groupby(dates.dt.to_period(period)).mean()
        share, p = between(means.rank(), means.index.strftime(code))  # so no one row makes it
        if p < 0.001 and share > 0.1:
            new = f"{column} of the date" if column in data.table else column
            data.note(
                data.time,
                f"The misses depend on the {column.lower()}, a pattern that the model lacks.",
                f"To give it that, {f'put {new!r} among the predictors, and ' * named}"
                f"add the correction table[{new!r}] = "
                f"pd.to_datetime(table[{data.time!r}]).dt.strftime({code!r})",
            )
