"""Lesson 15's own cells, end to end, against independent calculations."""

import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tests.own_data.made_up_tables import dated, grouped, plain
from tests.own_data.workbench import analyse, as_number, cell_with, meaning, own_style
from utils import data_path

pytestmark = pytest.mark.filterwarnings("error")


def scores(lesson, row="model"):
    return lesson["scores"].loc[row].map(as_number).to_dict()


def from_statsmodels(fit, name):
    return pytest.approx([fit.params[name], *fit.conf_int().loc[name]], rel=6e-3)


def refitted_scores(formula, table, folds):
    misses = pd.concat(
        table["y"][test] - smf.ols(formula, table.loc[train]).fit().predict(table.loc[test])
        for train, test in folds
    )
    mse = np.mean(misses**2)
    r2 = 1 - mse / np.var(table["y"][misses.index])
    return pytest.approx({"MAE": misses.abs().mean(), "RMSE": mse**0.5, "R²": r2}, rel=1e-3)


@pytest.fixture(params=["csv", "xlsx", "DataFrame"])
def saved(request, tmp_path):
    def save(table):
        path = tmp_path / f"mine.{request.param}"
        if request.param != "DataFrame":
            (table.to_csv if request.param == "csv" else table.to_excel)(path, index=False)
        return path if path.exists() else table

    return save


@pytest.mark.parametrize(
    "correction",
    [
        "",
        "table = table.drop(24)",
        "table.loc[3, 'Rent'] = None",
        "table = table.sort_values('Rent')",
        "table = pd.concat([table[:99], table[99:].reset_index(drop=True)])",
    ],
)
def test_the_example_keeps_its_score(correction):
    lesson = analyse(data_path("made_up_rents.csv"), "Rent", True, correction=correction)
    assert scores(lesson)["R²"] == pytest.approx(0.93, abs=0.01)
    assert "no real gain" not in lesson["verdict"]
    worst = lesson["data"].table.loc[lesson["worst"], "Rent"]
    assert worst.tolist() == lesson["actual"][lesson["worst"]].tolist()


def test_gaps_and_dropped_and_shuffled_rows(saved):
    table = plain(300).assign(near=lambda t: t["x"] + np.sin(np.arange(300)))
    for name, share in {"y": 0.05, "x": 0.2, "kind": 0.1}.items():
        table.loc[table.sample(frac=share, random_state=len(name) + ord(name[0])).index, name] = (
            None
        )
    lesson = analyse(
        saved(table), correction="table = table.drop([5, 9]).sample(frac=1, random_state=1)"
    )
    complete = table.drop([5, 9]).dropna()
    assert sorted(lesson["actual"].index) == list(complete.index)
    formula = f"y ~ x + near + C(kind, Treatment({complete['kind'].mode()[0]!r}))"
    fit = smf.ols(formula, complete).fit(cov_type="HC3", use_t=True)
    assert meaning(lesson, "x") == from_statsmodels(fit, "x")
    assert meaning(lesson, "near") == from_statsmodels(fit, "near")
    assert abs(fit.params["near"]) < 0.25  # with the median in x's gaps, it is about 1.4
    assert scores(lesson) == refitted_scores(formula, complete, lesson["data"].folds)


def test_groups_set_the_folds_and_the_errors(saved):
    table = grouped()
    lesson = analyse(saved(table), group="chick")
    folds = lesson["data"].folds
    assert all(set(table["chick"][a]).isdisjoint(table["chick"][b]) for a, b in folds)
    assert sorted(np.concatenate([test for _, test in folds])) == list(table.index)
    assert scores(lesson) == refitted_scores("y ~ x + feed", table, folds)
    fit = smf.ols("y ~ x + feed", table).fit(
        cov_type="cluster", cov_kwds={"groups": table["chick"]}, use_t=True
    )
    assert meaning(lesson, "feed") == from_statsmodels(fit, "feed")
    assert "chick" not in repr(lesson["meanings"])


def test_time_sets_the_folds_and_the_errors(saved):
    table = dated()
    lesson = analyse(saved(table.sample(frac=1, random_state=0)), time="date")
    assert [len(test) for _, test in lesson["data"].folds] == [48] * 3
    table["years"] = (table["date"] - table["date"][0]).dt.days / 365.25
    forward = [(range(end), range(end, end + 48)) for end in (96, 144, 192)]
    forward = [(list(train), list(test)) for train, test in forward]
    assert scores(lesson) == refitted_scores("y ~ x + years", table, forward)
    naive = np.mean([(table["y"][b] - table["y"][a[-1]]).abs() for a, b in forward])
    assert lesson["rival_mae"] == pytest.approx(naive)

    slope = smf.ols("y ~ x + years", table).fit().params["x"]
    without = [
        smf.ols("y ~ x + years", table[table.index // 40 != k]).fit().params["x"] for k in range(6)
    ]
    margin = stats.t.ppf(0.975, 5) * np.sqrt(5 / 6 * np.sum((np.array(without) - slope) ** 2))
    assert meaning(lesson, "x") == pytest.approx([slope, slope - margin, slope + margin], rel=6e-3)
    assert ("date", f"{table['date'].max():%Y-%m-%d}") in lesson["data"].in_words(
        lesson["case"]
    ).rows


def test_with_groups_and_time_a_test_row_is_new_in_both():
    table = grouped().assign(week=lambda t: t.index % 8)
    for train, test in analyse(table, group="chick", time="week")["data"].folds:
        assert table["week"][train].max() < table["week"][test].min()
        assert set(table["chick"][train]).isdisjoint(table["chick"][test])


def test_logged_predictors_are_given_and_worded_in_their_own_unit():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"carat": rng.lognormal(-0.4, 0.6, 400)})
    table["y"] = 4_700 * table["carat"] ** 1.7 * rng.lognormal(0, 0.25, 400)
    lesson = analyse(table, logs=True, logged=["carat"], case={"carat": 1})
    fit = smf.ols("np.log(y) ~ np.log(carat)", table).fit(cov_type="HC3", use_t=True)
    assert lesson["estimate"] == pytest.approx(np.exp(fit.params["Intercept"]))
    slopes = np.array([fit.params.iloc[1], *fit.conf_int().iloc[1]])
    assert meaning(lesson, "carat: 10% more") == pytest.approx(100 * (1.1**slopes - 1), rel=6e-3)
    assert "median" in lesson["prediction"] and "Extrapolation" not in lesson["prediction"]


def test_a_bend_is_named_and_plotted_and_can_be_followed():
    table = plain(400).assign(y=lambda t: t["y"] - 0.5 * (t["x"] - 4) ** 2)
    lesson = analyse(table)
    assert "the relation bends" in repr(lesson["meanings"])
    with own_style():
        panels = {ax.get_xlabel(): ax for ax in lesson["plot_predictors"](lesson["data"]).axes}
    means = table.groupby(pd.qcut(table["x"], 10))["y"].mean()
    assert set(panels) == {"x", "kind"}
    assert panels["x"].lines[0].get_ydata() == pytest.approx(means.to_numpy())

    lesson = analyse(table, curved=["x"], case={"x": 8, "kind": "a"})
    fit = smf.ols("y ~ x + I(x**2) + kind", table).fit(cov_type="HC3", use_t=True)
    assert lesson["estimate"] == pytest.approx(
        fit.predict(pd.DataFrame([{"x": 8, "kind": "a"}])).item()
    )
    lines = [row[0] for row in lesson["meanings"].rows if row[0].startswith("x")]
    assert len(lines) == 2 and "bends" not in repr(lesson["meanings"])
    for line in lines:
        end, start = map(float, re.findall(r"[\d.]+", line))
        test = fit.t_test([0, 0, 0, end - start, end**2 - start**2])
        assert meaning(lesson, line) == pytest.approx([*test.effect, *test.conf_int()[0]], rel=6e-3)


@pytest.mark.parametrize(
    ("make", "setting"), [(plain, {}), (grouped, {"group": "chick"}), (dated, {"time": "date"})]
)
def test_ranges_and_intervals_hold_their_share(make, setting):
    in_range, in_interval = [], []
    for seed in range(25):
        table = make(480, seed)
        past, new = table[:400], table[400:]
        lesson = analyse(past, **setting)
        rows = pd.concat(
            lesson["data"].new_row(row)
            for row in new[list(lesson["data"].X)][::4].to_dict("records")
        )
        misses = new["y"][::4] - lesson["model"].predict(rows)
        in_range.append(misses.between(lesson["lowest"], lesson["highest"]).mean())
        name, truth = ("feed", 1) if make is grouped else ("x", 2)
        _, low, high = meaning(lesson, name)
        in_interval.append(low < truth < high)
    assert 0.86 < np.mean(in_range) < 0.96 and np.mean(in_interval) >= 0.84


@pytest.mark.parametrize("rows", [20, 21, 25, 41, 61, 101])
@pytest.mark.parametrize("time", [None, "date"])
def test_a_range_from_few_misses_holds_nine_new_ones_in_ten(rows, time):
    ends = compile(cell_with("lowest = ").partition("centre = ")[0], "lesson 15", "exec")
    held, reached = [], []
    for misses in np.random.default_rng(rows).normal(size=(600, rows)):
        names = {"np": np, "residuals": pd.Series(misses), "data": SimpleNamespace(time=time)}
        exec(ends, names)
        held.append([names["lowest"], names["highest"]])
        reached.append(names.get("reach"))
    share = np.diff(stats.norm.cdf(held)).mean()
    if time:  # the wider of two 90% ranges
        assert stats.halfnorm.cdf(reached).mean() == pytest.approx(0.9, abs=0.01)
        assert 0.9 < share < 0.94
    else:
        assert share == pytest.approx(0.9, abs=0.01)


def test_the_range_of_a_small_table_holds_its_share():
    held = []
    for seed in range(40):
        table = plain(1_021, seed).drop(columns="kind")
        table["y"] = 2 * table["x"] + np.random.default_rng([seed, 1]).normal(size=len(table))
        lesson, new = analyse(table[:21]), table[21:]
        misses = new["y"] - lesson["model"].predict(new[["x"]])
        held.append(misses.between(lesson["lowest"], lesson["highest"]).mean())
    assert 0.87 < np.mean(held) < 0.94


@pytest.mark.parametrize(("groups", "warned"), [(6, True), (30, False)])
def test_a_range_from_few_groups_comes_with_a_caution(groups, warned):
    prediction = analyse(grouped(8 * groups), group="chick")["prediction"]
    assert (f"only {groups} groups to go by" in prediction) == warned


@settings(max_examples=12)
@given(
    st.sampled_from([(plain, {}), (grouped, {"group": "chick"}), (dated, {"time": "date"})]),
    st.integers(0, 1_000),
    st.sampled_from([lambda i: i, lambda i: 7 * i + 3, lambda i: i % 5, lambda i: f"row {i}"]),
)
def test_the_order_and_labels_of_rows_change_nothing(kind, seed, label):
    make, setting = kind
    table = make(240, seed)
    table.loc[::17, "y"], table.loc[3::13, "x"] = None, None
    mixed = table.sample(frac=1, random_state=seed).rename(index=label)
    first, second = analyse(table, **setting), analyse(mixed, **setting)
    assert first["meanings"].rows == second["meanings"].rows
    assert first["estimate"] == pytest.approx(second["estimate"])
    assert scores(first) == pytest.approx(scores(second), rel=1e-3 if setting else 0.03)


@pytest.mark.parametrize(
    ("name", "outcome", "setting"),
    [
        ("anes96", "age", {}),
        ("engel", "foodexp", {"logged": ["income"]}),
        ("grunfeld", "invest", {"group": "firm", "logged": ["value", "capital"]}),
        ("macrodata", "unemp", {"time": "year", "predictors": ["realgdp", "infl"]}),
        ("stackloss", "STACKLOSS", {}),
    ],
)
def test_real_tables_get_the_least_squares_fit(name, outcome, setting):
    table = getattr(sm.datasets, name).load_pandas().data
    lesson = analyse(table, outcome, True, **setting)
    data = lesson["data"]
    terms = [
        f"C({n})" if n in data.levels else f"np.log({n})" if n in data.logged else n for n in data.X
    ]
    fit = smf.ols(f"np.log({outcome}) ~ {' + '.join(terms)}", table).fit()
    assert lesson["model"].predict(data.X) == pytest.approx(fit.fittedvalues)
    assert lesson["low"] < lesson["estimate"] < lesson["high"]


def test_coefficients_and_robust_intervals_agree_with_r():
    lesson = analyse(pd.read_csv(data_path("professors.csv"))[["sex", "salary"]], "salary")
    # R: 14088.009, with an HC3 error of 4507.660; t(395) is 1.966.
    assert lesson["meanings"].rows == [
        ("sex: Female, against Male", "-14,088", "-22,950 to -5,226")
    ]


def test_wildly_different_scales_give_the_least_squares_fit():
    table = plain().assign(huge=lambda t: t["x"] ** 2 * 1e12, tiny=lambda t: np.sin(t["x"]) * 1e-9)
    lesson = analyse(table)
    expected = smf.ols("y ~ x + I(x**2) + np.sin(x) + kind", table).fit().fittedvalues
    assert lesson["model"].predict(lesson["data"].X) == pytest.approx(expected, rel=1e-7)


def test_more_columns_than_rows_uses_ridge_and_admits_failure():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 61))).add_prefix("c")
    lesson = analyse(table, "c0")
    assert lesson["data"].needs_penalty and "no real gain" in lesson["verdict"]
    assert "ridge" in lesson["meanings"].rows[0][2]


def test_columns_of_every_type_together():
    table = plain().assign(
        day=pd.date_range("2009-01-01", periods=120, freq="h", tz="CET"),
        flag=np.arange(120) % 7 == 0,
        once=pd.array((np.arange(120) == 50) * 1, "Int64"),
        wait=pd.to_timedelta(np.arange(120) ** 2 % 97, "h"),
        grade=pd.Categorical(np.arange(120) % 3),
    )
    table.loc[0, "kind"], table.loc[20, "y"], table.loc[21, "y"] = "z", 0, None
    lesson = analyse(table, logs=True, time=False, checked=[20], case={"grade": 2})
    assert "Logs are off" in repr(lesson["data"]) and len(lesson["data"].y) == 119
    intervals = {row[0]: row[2] for row in lesson["meanings"].rows}
    few = [words.partition(",")[0] for words, text in intervals.items() if "too few rows" in text]
    assert sorted(few) == ["kind: z", "once: 1"] and "day: 1 day later" in intervals
    table["hours"], table["wait"] = range(120), table["wait"].dt.total_seconds()
    fit = smf.ols(
        "y ~ x + kind + hours + flag + wait + grade", table.drop([0, 50]).replace("z", "a")
    )
    assert meaning(lesson, "x") == from_statsmodels(fit.fit(cov_type="HC3", use_t=True), "x")


def test_a_forecast_must_beat_each_shops_own_last_value():
    table = grouped(400).assign(
        week=lambda t: t.index % 8, y=lambda t: t["y"] + 30 * np.sin(t["chick"])
    )
    lesson = analyse(table, time="week", group=False, predictors=["x", "feed"])
    own = table.groupby("chick")["y"].diff()[table["week"] >= 5].abs().mean()
    assert lesson["rival_mae"] == pytest.approx(own) and "no real gain" in lesson["verdict"]


def test_a_forecast_from_yesterday_must_beat_yesterday():
    table = dated(400).assign(y=lambda t: np.random.default_rng(2).normal(size=400).cumsum())
    lesson = analyse(table.assign(before=table["y"].shift()), time="date", checked=["before"])
    assert "Quoting before" in lesson["verdict"] and "no real gain" in lesson["verdict"]


def test_slopes_that_one_row_decides_get_no_interval():
    table = pd.read_csv(data_path("workers.csv"))[["wage", "education", "experience", "age"]]
    (odd,) = table.query("age != education + experience + 6").index
    with pytest.raises(ValueError, match=f"row labelled {odd} .* is the only one"):
        analyse(table, "wage", True)
    rows = analyse(table, "wage", True, checked=[odd])["meanings"].rows
    assert len(rows) == 3 and all("rests on one row" in row[2] for row in rows)


def test_when_a_few_groups_carry_a_figure_its_interval_is_the_jackknifes():
    table = grouped().assign(feed=lambda t: (t["chick"] <= 3) * 1)
    slopes = [
        smf.ols("y ~ x + feed", table[table["chick"] != chick]).fit().params["feed"]
        for chick in range(31)
    ]
    margin = stats.t.ppf(0.975, 29) * np.sqrt(29 / 30 * np.sum((np.array(slopes) - slopes[0]) ** 2))
    expected = slopes[0] + np.array([0, -margin, margin])
    assert meaning(analyse(table, group="chick"), "feed") == pytest.approx(expected, rel=6e-3)
