"""What the lesson asks of a reviewed table: new cases, and a forecast's simplest rival."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from utils.errors import PlainError, did_you_mean
from utils.own_data import kinds
from utils.own_data.calendar_columns import usual_on
from utils.own_data.evidence import is_off_the_cloud
from utils.own_data.prepared import POOLED, RARE, Prepared, Sentences, first_few

# A new group falls outside g others 2 times in g + 1, which is over 10% with fewer than this.
GROUPS_FOR_A_RANGE = 19


def choices(typed: Any, names: Iterable[str]) -> str:
    """The nearest name, and the first few that there are."""
    names = list(names)
    there_are = first_few(list(map(repr, names)), 12)
    return f"{did_you_mean(typed, names)} There are: {there_are}{'.' * (len(names) <= 12)}"


class Review(Prepared):
    """What `review` returns."""

    def simplest_forecast(self) -> tuple[str, float]:
        """The best way of saying that things stay as they are, with its MAE on the same folds."""
        errors = {words: (self.y - guess).abs().mean() for words, guess in self._no_change()}
        return min(errors.items(), key=lambda pair: pair[1])

    def _no_change(self) -> Iterator[tuple[str, pd.Series]]:
        times = self.rows[self.time]
        latest = [(self.y.loc[a].groupby(times.loc[a]).mean().iloc[-1], b) for a, b in self.folds]
        overall = pd.concat([pd.Series(value, test) for value, test in latest])
        what = "value" if times.is_unique else "average"
        yield f"Repeating the last {what} before each test period", overall
        for name, values in [] if times.is_unique else self.rows.items():
            is_label = kinds.is_whole(values) or not kinds.is_amount(values)
            if (
                is_label
                and name != self.y.name
                and not self.rows.duplicated([self.time, name]).any()
            ):
                own = []
                for train, test in self.folds:
                    in_order = times.loc[train].sort_values().index
                    own.append(values.loc[test].map(self.y.loc[in_order].groupby(values).last()))
                yield f"Repeating the last value of each {name}", pd.concat(own).fillna(overall)
        for name in self.amounts:  # it may be yesterday's outcome
            if name not in {*self.dates, self.time} and not kinds.holds_years(self.X[name]):
                yield f"Quoting {name} as it stands", self.X[name].loc[overall.index]

    def new_row(self, values: dict | None = None) -> pd.DataFrame:
        """One row to predict: the values that you give, and for the rest, those of like rows."""
        row: dict[str, Any] = {}
        for name, value in (values or {}).items():
            if name in self.left_out:
                why, advice = self.left_out[name]
                raise PlainError(
                    f"The review left {name!r} out, as {why}. Take it out of your case. {advice}"
                )
            if name not in self.X:
                raise PlainError(f"{name!r} in your case is no predictor.{choices(name, self.X)}")
            convert = self._level if name in self.levels else self._amount
            row[name] = convert(name, value)
        given = [name for name in row if name in self.amounts and name != self.time]
        if self.time in self.amounts:
            row = self._with_what_its_dates_bring(row)
            row.setdefault(self.time, self.X[self.time].max())
        row = self._with_what_its_dates_bring(row)
        for name, other in product(given, sorted(set(self.amounts) - set(row))):
            if self.X[name].corr(self.X[other], method="spearman") ** 2 > 0.98:
                raise PlainError(f"{other!r} moves in step with {name!r}, so give it as well.")
        alike = self.X
        if self.time:  # a forecast starts from how things stand now
            alike = alike[self.rows[self.time] >= self.rows[self.time].quantile(0.95)]
        for name in [name for name in self.levels if name in row]:
            alike = _with_level(alike, name, row[name])
        if given:
            distance = (
                ((alike[given] - pd.Series(row)[given].astype(float)) / self.X[given].std())
                .pow(2)
                .sum(axis=1)
            )
            alike = alike.loc[distance.nsmallest(max(RARE, len(alike) // 10), keep="all").index]
        if untold := [name for name in self.dates if name not in row]:
            row[untold[0]] = alike[untold[0]].quantile(0.5, interpolation="lower")
            row = self._with_what_its_dates_bring(row)
        for name, levels in self.levels.items():
            counts = alike[name].value_counts().reindex(levels, fill_value=0)
            row.setdefault(name, counts.mask(counts.index == POOLED, 0).idxmax())
            alike = _with_level(alike, name, row[name])
        for name in self.amounts:
            row.setdefault(name, alike[name].quantile(0.5, interpolation="lower"))
        return pd.DataFrame([row])[self.X.columns]

    def _with_what_its_dates_bring(self, row: dict[str, Any]) -> dict[str, Any]:
        for name in [name for name in self.dates if name in row]:
            row = self._going_with(name, row) | row
        return row

    def _going_with(self, date: str, row: dict[str, Any]) -> dict[str, Any]:
        """A forecast for July must not be made with December's month, or its temperature."""
        found = {name: usual.value for name, usual in usual_on(self, date, row[date])}
        for name in [name for name, value in found.items() if value is None and name not in row]:
            day = kinds.as_date(row[date])
            raise PlainError(f"No row shows what {name!r} is on {day}, so give it as well.")
        for other in self.dates:  # as a delivery follows its order
            if self.X[other].corr(self.X[date]) > 0.9:
                gap = (self.X[other] - self.X[date]).quantile(0.5, interpolation="lower")
                found[other] = row[date] + gap
        return found

    def _level(self, name: str, value: Any) -> str:
        typed = kinds.as_level(value)
        known = {*self.levels[name], *self.pooled[name]}
        level = typed if typed in known else {k.casefold(): k for k in known}.get(typed.casefold())
        if level is None:
            raise PlainError(f"{name!r} is never {value!r}.{choices(value, self.levels[name])}")
        if level in self.pooled[name] or (self.X[name] == level).sum() == 1:
            pool = f" For all such levels together, give {POOLED!r}." * (level in self.pooled[name])
            raise PlainError(f"Too few rows have the {name} {level!r} to predict from.{pool}")
        return level

    def _amount(self, name: str, value: Any) -> float:
        if name in self.dates and isinstance(value, str | date):
            stamps = pd.to_datetime(pd.Series([str(value)]), format="ISO8601", errors="coerce")
            value = kinds.as_years(kinds.in_plain_form(stamps))[0]
        if not isinstance(value, int | float | np.number) or not np.isfinite(value):
            if name in self.dates:
                raise PlainError(f'{name!r} must be a date such as "2009-12-31".')
            low, high = (kinds.as_written(end) for end in self.X[name].agg(["min", "max"]))
            raise PlainError(f"{name!r} must be a number. In the table, it is {low} to {high}.")
        if name in self.logged and value <= 0:
            raise PlainError(f"{name!r} must be above zero. Give it in its own unit, not as a log.")
        return float(value)

    def in_words(self, row: pd.DataFrame) -> Sentences:
        """A case, with a line for each predictor."""
        if not isinstance(row, pd.DataFrame):
            raise PlainError(f"Make the case with new_row: case = data.new_row({row!r})")
        lines: list = [(name, self.written(name, row[name].iloc[0])) for name in self.X]
        return Sentences(["Predictor", "Value"], lines)

    def cautions(self, row: pd.DataFrame) -> list[str]:
        """Where a row lies outside what the model has seen, or been tested on."""
        found = [
            f"Only a few rows have this {name}."
            for name in self.levels
            if row[name].iloc[0] == POOLED or (self.X[name] == row[name].iloc[0]).sum() < RARE
        ]
        for name in self.amounts:
            seen, value = self.X[name], row[name].iloc[0]
            first, last = (self.written(name, end) for end in (seen.min(), seen.max()))
            if name == self.time and value > seen.max():
                reach = seen.max() + max(
                    seen.loc[b].max() - seen.loc[a].max() for a, b in self.folds
                )
                if value > reach:
                    found.append(
                        f"Extrapolation: the table ends at {last}, and the tests looked only as "
                        f"far ahead as {self.written(name, reach)} would be."
                    )
            elif not seen.min() <= value <= seen.max():
                found.append(f"Extrapolation: {name} was only seen from {first} to {last}.")
        for day in self.dates:
            found += [
                f"Going by {day}, {name} would be {self.written(name, usual.value)}."
                for name, usual in usual_on(self, day, row[day].iloc[0])
                if usual.is_certain and usual.value not in (None, row[name].iloc[0])
            ]
        others = [name for name in self.X if name != self.time]
        if not found and is_off_the_cloud(self.design(others, row), self.design(others)):
            found.append("Extrapolation: no row has a combination of values like this one.")
        if self.group and (groups := self.rows[self.group].nunique()) < GROUPS_FOR_A_RANGE:
            found.append(f"With only {groups} groups to go by, the interval may be too narrow.")
        return found


def _with_level(rows: pd.DataFrame, name: str, level: str) -> pd.DataFrame:
    """So that a country brings its own continent, and a species its own size."""
    return rows[rows[name] == level] if (rows[name] == level).any() else rows
