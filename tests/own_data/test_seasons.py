"""Tables that follow the calendar."""

import re

import numpy as np
import pandas as pd
import pytest

from tests.own_data.made_up_tables import dated
from tests.own_data.test_review import question
from tests.own_data.workbench import analyse, meaning
from utils import review
from utils.errors import PlainError

pytestmark = pytest.mark.filterwarnings("error")
SEASONS = np.repeat(["Winter", "Frühling", "Sommer", "Herbst"], 3)


def seasonal(rows=208, step="7D"):
    """y is 400 higher in December than in July, and 100 higher at weekends."""
    rng, date = np.random.default_rng(0), pd.date_range("2022-01-03", periods=rows, freq=step)
    level = 2_000 + 200 * np.cos(2 * np.pi * (date.month - 0.5) / 12) + 100 * (date.day_of_week > 4)
    x = rng.uniform(1, 9, rows)
    return pd.DataFrame({"date": date, "x": x, "y": level + 2 * x + rng.normal(0, 10, rows)})


def corrected(table, message):
    names = {"table": table.copy(), "pd": pd}
    exec(re.search(r"correction (.*)", message)[1], names)
    return names["table"]


@pytest.mark.parametrize(
    ("name", "made", "in_july"),
    [
        ("Month", lambda d: d.dt.month, "7"),
        ("Monat", lambda d: d.dt.month_name(), "July"),
        ("Jahreszeit", lambda d: SEASONS[d.dt.month % 12], "Sommer"),
        ("Q", lambda d: "Q" + d.dt.quarter.astype(str), "Q3"),
        ("closed", lambda d: np.where(d.dt.day_of_week > 4, "yes", "no"), "yes"),
        ("holiday", lambda d: np.where(d.dt.strftime("%m%d") == "0704", "yes", "no"), "yes"),
    ],
)
def test_a_date_brings_the_columns_that_follow_from_it(name, made, in_july):
    table = seasonal(1_095, "D").assign(**{name: lambda t: made(t["date"])})  # to a Wednesday
    data = review(table, "y", time="date")
    assert data.new_row({"date": "2026-07-04"})[name].item() == in_july
    at_odds = data.new_row({"date": "2026-07-04", name: table[name][0]})
    assert f"Going by date, {name} would be {in_july}." in data.cautions(at_odds)
    undated = review(table, "y", time=False)
    assert "Going by" not in str(undated.cautions(undated.new_row()))


def test_a_date_brings_the_usual_temperature_and_a_later_delivery():
    table = seasonal(1_095, "D")
    noise = np.random.default_rng(1).normal(size=len(table))
    table["heat"] = 10 - 9 * np.cos(2 * np.pi * (table["date"].dt.month - 1) / 12) + noise
    table["delivered"] = table["date"] + pd.to_timedelta(table.index % 5 + 3, unit="D")
    data = review(table, "y", time="date")
    case = dict(data.in_words(data.new_row({"date": "2025-07-12"})).rows)
    assert float(case["heat"]) == pytest.approx(19, abs=0.5) and case["delivered"] == "2025-07-17"


def test_a_column_that_merely_mentions_a_week_is_no_season():
    data = review(seasonal(52).rename(columns={"x": "Ads per week"}), "y", time="date")
    assert data.cautions(data.new_row({"date": "2023-01-09", "Ads per week": 5})) == []


@pytest.mark.parametrize("made", [lambda t: t["date"].dt.year, lambda t: t.index + 1])
def test_a_copy_of_the_date_does_not_split_the_trend(made):
    table = seasonal(72, "MS").assign(y=lambda t: t["y"] + 5 * t.index, copy=made)
    lesson = analyse(table.assign(Month=table["date"].dt.month), time="date")
    estimate, low, high = meaning(lesson, "date")
    assert estimate == pytest.approx(60, abs=8) and high - low < 25


def test_a_change_that_happened_once_is_no_season():
    table = seasonal(360, "D").assign(shop=lambda t: np.where(t["date"].dt.month < 7, "old", "new"))
    assert review(table, "y", time="date").new_row({"date": "2023-02-01"})["shop"].item() == "new"


def test_a_month_that_the_table_lacks_is_not_guessed():
    table = seasonal(200, "D").assign(Month=lambda t: t["date"].dt.month_name())
    with pytest.raises(PlainError, match="No row shows what 'Month' is on 2022-12-01"):
        review(table, "y", time="date").new_row({"date": "2022-12-01"})


def test_a_missed_season_is_named_and_the_line_given_mends_the_forecast():
    table = corrected(seasonal(), dict(review(seasonal(), "y", time="date").findings)["date"])
    lesson = analyse(table, time="date", case={"date": "2026-07-06", "x": 5})
    assert lesson["estimate"] == pytest.approx(2_000 + 200 * np.cos(np.pi * 13 / 12) + 10, abs=10)
    assert "date" not in dict(lesson["data"].findings)


def test_a_missed_weekend_is_named():
    table = seasonal(1_095, "D").assign(Month=lambda t: t["date"].dt.month)
    found = dict(review(table, "y", time="date").findings)["date"]
    assert corrected(table, found)["Weekday"][5] == "Saturday"


def test_noise_that_carries_over_is_no_season():
    found = [repr(review(dated(seed=seed), "y", time="date")) for seed in range(30)]
    assert not [words for words in found if "depend on the" in words]


@pytest.mark.parametrize(
    ("name", "made"),
    [
        ("Week", lambda d: (d.dt.day_of_year + 6) // 7),
        ("month", lambda d: d.dt.month),
        ("Period", lambda d: d.dt.month_name()),
        ("Term", lambda d: "Q" + d.dt.quarter.astype(str)),
    ],
)
def test_a_year_and_a_part_of_it_are_joined_into_a_time(name, made):
    dates = seasonal()["date"]
    table = seasonal().drop(columns="date").assign(Year=dates.dt.year, **{name: made(dates)})
    for message in (question(table), question(table, time=name)):
        data = review(corrected(table, message), "y", time="When")
        assert not data.needs_penalty and list(data.X) == ["x", name, "When"]
        assert data.written(name, data.new_row({"When": "2026-01-01"})[name].item()) in (
            "1",
            "January",
            "Q1",
        )
        assert all(dates[train].max() < dates[test].min() for train, test in data.folds)


def test_a_date_is_never_quoted_as_the_forecast():
    table = seasonal().assign(y=lambda t: t["y"] + 15, Year=lambda t: t["date"].dt.year)
    assert review(table, "y", time="date").simplest_forecast()[0].startswith("Repeating the last")


def test_one_large_miss_is_no_season():
    table = dated(60).assign(date=pd.date_range("2020", periods=60, freq="31h"))
    table.loc[7, "y"] += 300
    assert "depend on the" not in repr(review(table, "y", time="date", checked=[7, "y"]))
