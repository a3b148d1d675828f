"""What `review` decides, what it asks, and that the answers it suggests work."""

import re

import numpy as np
import pandas as pd
import pytest

from tests.own_data.made_up_tables import dated, grouped, plain
from utils import load_ames, read_table, review
from utils.errors import PlainError
from utils.own_data.evidence import between, pulls, standardised

pytestmark = pytest.mark.filterwarnings("error")
SCATTERED = np.random.default_rng(5).permutation(120)


def question(table, **settings):
    with pytest.raises(PlainError) as stop:
        review(table, "y", **settings)
    return str(stop.value)


def as_advised(table, message):
    names = {"table": table}
    exec(re.search(r"table = table.*\)\]?", message)[0], names)
    return names["table"]


def once_checked(table, message):
    return review(table, "y", checked=eval(re.search(r"add (\[.*\]) to `checked`", message)[1]))


@pytest.mark.parametrize("rows", [25, 60, 400])
def test_sound_tables_are_seldom_stopped(rows):
    stops = 0
    for seed in range(40):
        rng = np.random.default_rng(seed)
        table = plain(rows, seed).assign(
            rooms=rng.integers(1, 6, rows), age=rng.integers(18, 60, rows)
        )
        table["y"] += table["rooms"] + 0.002 * table["age"] ** 2
        try:
            assert review(table, "y").numeric == ["x", "rooms", "age"]
        except PlainError:
            stops += 1
    assert stops <= 1


def test_ames_needs_no_question_for_the_usual_predictors():
    names = ["area", "Overall.Qual", "Neighborhood", "Fireplaces"]
    data = review(load_ames()[[*names, "price"]], "price", logs=True)
    assert data.numeric == ["area", "Overall.Qual", "Fireplaces"] and data.categorical == [
        "Neighborhood"
    ]


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("extra", SCATTERED + 1, "identifier"),
        ("MeterID", 70_000 + 37 * SCATTERED, "identifier"),
        ("meterid", 70_000 + 37 * SCATTERED, "identifier"),
        ("Invoice No.", 70_000 + 37 * SCATTERED, "identifier"),
        ("extra", [f"person {n}" for n in range(120)], "its own value"),
        ("extra", 7, "the same in every row"),
        ("extra", lambda t: t["x"], "computed from"),
        ("extra", lambda t: t["kind"].str.upper(), "computed from"),
        ("extra", lambda t: t["x"].where(t.index < 9), "empty"),
        ("extra", lambda t: (t["y"] * 1.2).round(1), "leak"),
    ],
)
def test_columns_that_can_tell_nothing_new_are_left_out(name, values, words):
    data = review(plain().assign(**{name: values}), "y")
    assert list(data.X) == ["x", "kind"] and words in dict(data.findings)[name]


@pytest.mark.parametrize("name", ["No. of employees", "Number of visits", "sales per store"])
def test_a_count_is_not_an_identifier(name):
    table = plain().assign(**{name: 10 + 7 * SCATTERED}, y=lambda t: t["y"] + SCATTERED / 10)
    assert name in review(table, "y").numeric


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("distance", lambda t: t.assign(distance=(t["y"] - 9) / 2 + 0.1 * np.sin(SCATTERED))),
        ("code", lambda t: t.assign(code=9 * SCATTERED, y=t["y"] + SCATTERED / 10)),
        ("ratio", lambda t: t.assign(ratio=t["y"] / t["x"])),
        ("rest", lambda t: t.assign(rest=t["y"] - 5 * t["x"])),
        ("dose", lambda t: t.assign(dose=SCATTERED, y=t["y"] + SCATTERED / 10)),
        ("dose", lambda t: t.assign(dose=SCATTERED, y=t["y"] + (SCATTERED - 60) ** 2 / 900)),
        (
            "price index",
            lambda t: t.assign(**{"price index": 9 * SCATTERED}, y=t["y"] + SCATTERED / 10),
        ),
    ],
)
def test_what_may_be_a_true_predictor_is_never_dropped_unasked(name, change):
    table = change(plain())
    message = question(table)
    assert repr(name) in message and {"x", name} <= set(once_checked(table, message).X)
    assert list(review(as_advised(table, message), "y").X) == ["x", "kind"]


def test_a_named_leak_is_kept_with_a_warning():
    data = review(plain().assign(tax=lambda t: t["y"] / 5), "y", ["x", "tax"])
    assert "tax" in data.X and "every score is too good" in repr(data)


@pytest.mark.parametrize(
    ("name", "code", "rows"),
    [
        ("x", -999, 1),
        ("x", 99, 3),
        ("x", -1, 9),
        ("x", 999.9, 2),
        ("y", -9999, 40),
        ("kind", "n/a", 20),
    ],
)
def test_codes_for_missing_stop_the_review(name, code, rows):
    table = plain()
    table.loc[: rows - 1, name] = code
    assert f"missing={[code]}" in question(table)
    data = review(read_table(table, missing=[code]), "y")
    assert list(data.y.index) == list(range(rows, 120))


def test_999_among_its_like_is_an_amount():
    table = plain().assign(price=800 + 2 * SCATTERED % 201, score=SCATTERED % 3 - 1)
    table.loc[:5, "price"] = 999
    assert review(table, "y").numeric == ["x", "price", "score"]


def test_too_many_gaps_stop_the_review():
    table = plain().assign(
        a=lambda t: np.sin(t["x"]).mask(t.index < 50), b=lambda t: np.cos(t["x"]).mask(t.index > 90)
    )
    message = question(table)
    assert "Only 41 of 120" in message and len(review(as_advised(table, message), "y").y) == 91


@pytest.mark.parametrize(("name", "effects"), [("origin", [0, 1, 2]), ("Q7", [0, 4, 1])])
def test_codes_become_levels(name, effects):
    table = plain().assign(
        **{name: SCATTERED % 3 + 1}, y=lambda t: t["y"] + np.take(effects, SCATTERED % 3)
    )
    data = review(table, "y")
    assert data.levels[name] == ["1", "2", "3"] and data.new_row({name: 2.0})[name].item() == "2"
    assert name in review(table, "y", checked=[name]).numeric


def test_letter_case_and_spaces_do_not_split_a_level():
    table = plain().replace({"a": "Cash", "b": "Card", "c": "Gift card"})
    untidy = table.copy()
    untidy.loc[::5, "kind"] = " " + table["kind"].str.upper().str.replace(" ", "  ")
    data = review(untidy, "y")
    assert data.X.equals(review(table, "y").X)
    assert data.new_row({"kind": "cash"})["kind"].item() == "Cash"


def test_short_levels_that_differ_only_in_case_may_be_two():
    table = plain(600).replace({"a": "AA", "b": "Aa", "c": "bb"})
    assert len(once_checked(table, question(table)).levels["kind"]) == 3


@pytest.mark.parametrize("others", [[], ["snow", "snow"]])
def test_a_level_with_one_row_gets_no_prediction(others):
    table = plain()
    table.loc[: len(others), "kind"] = ["heavy rain", *others]
    with pytest.raises(PlainError, match="Too few rows have the kind 'heavy rain'"):
        review(table, "y").new_row({"kind": "heavy rain"})


@pytest.mark.parametrize("labels", [range(120), [f"p{n}" for n in range(120)], [1, 2] * 60])
@pytest.mark.parametrize("wrong", [{"x": 40}, {"y": 100_000}])
def test_one_row_that_sways_the_fit_stops_the_review(labels, wrong):
    table = plain()
    table.loc[7, list(wrong)] = list(wrong.values())
    message = question(table := table.set_axis(labels))
    assert message.count("by itself moves") == 1
    assert review(as_advised(table, message), "y").y.tolist() == plain()["y"].drop(7).tolist()
    assert "by itself moves" in repr(once_checked(table, message))


@pytest.mark.parametrize(
    "table",
    [
        grouped(),
        grouped().assign(chick=lambda t: "no. " + t["chick"].astype(str)),
        grouped().drop(columns="feed"),
        grouped(3_200).assign(
            chick=lambda t: (t["chick"] % 12).astype(str),
            feed=lambda t: t["chick"].astype(int) % 2,
            y=lambda t: t["y"] + t["chick"].astype(int),
        ),
    ],
)
def test_groups_are_asked_about(table):
    assert "group = 'chick'" in question(table)
    assert "chick" not in review(table, "y", group="chick").X
    declined = review(table, "y", group=False)
    assert "at random" in declined.testing and "chick" not in declined.amounts


def test_a_repeated_identifier_is_asked_about_even_if_it_is_no_predictor():
    table = plain().assign(PatientID=SCATTERED // 3)
    assert "group = 'PatientID'" in question(table, predictors=["x"])


@pytest.mark.parametrize(
    "stamps",
    [
        lambda t: t["date"],
        lambda t: t["date"].astype(str),
        lambda t: t["date"].dt.date,
        lambda t: t.index,
    ],
)
def test_time_is_asked_about(stamps):
    table = dated().assign(date=stamps)
    assert "time = 'date'" in question(table, predictors=["x"])
    assert "later in date" in review(table, "y", time="date").testing
    assert "at random" in review(table, "y", time=False).testing


def test_a_forecast_is_cautioned_only_beyond_the_tested_reach():
    data = review(dated(), "y", time="date")  # it ends in August 2019, and a fifth is 48 weeks
    assert data.cautions(data.new_row({"date": "2020-06-01"})) == []
    assert "as 2020-07-06" in data.cautions(data.new_row({"date": "2021-01-15"}))[0]


@pytest.mark.parametrize(
    ("table", "outcome", "settings", "words"),
    [
        (plain().assign(y=lambda t: np.where(t["x"] > 5, "yes", "no")), "y", {}, "classification"),
        (plain().assign(y=lambda t: (t["x"] > 5) * 1), "y", {}, "classification"),
        (plain(), "kind", {}, "must be an amount"),
        (plain(), "Y ", {}, "Did you mean 'y'"),
        (plain(19), "y", {}, "needs 20"),
        (plain().assign(y=1), "y", {}, "nothing to predict"),
        (plain()[["y"]], "y", {}, "No usable predictor"),
        (plain(), "y", {"logged": ["y"]}, "set logs = True"),
        (plain(), "y", {"logged": "kind"}, "Only amounts"),
        (plain(), "y", {"logged": ["x"], "curved": ["x"]}, "either logged or curved"),
        (dated(), "y", {"logged": ["x"]}, "no logarithm"),
        (plain(), "y", {"group": "kind"}, "has 3 different values"),
        (plain(), "y", {"group": "Kind"}, "Did you mean 'kind'"),
        (plain(), "y", {"time": "kind"}, "pd.to_datetime"),
        (plain(), "y", {"logs": "False"}, "without quotes"),
        (plain(), "y", {"time": True}, "`time` names"),
        (grouped(), "y", {"group": ["chick", "feed"]}, "one column"),
    ],
)
def test_hopeless_requests_are_explained(table, outcome, settings, words):
    with pytest.raises(PlainError, match=words):
        review(table, outcome, **settings)


def test_what_is_left_out_of_a_case_suits_what_is_given():
    table = plain(600).assign(town=[f"town {n % 60}" for n in range(600)])
    table["kind"] = np.where(table["town"] == "town 59", "far", "near")
    table.loc[:4, "kind"] = "far"  # or the town would decide it, and it would be left out
    data = review(table, "y")
    assert len(data.levels["town"]) == 60
    assert data.new_row({"town": "town 59"})["kind"].item() == "far"


def test_a_new_case_is_checked():
    data = review(plain(), "y", logged=["x"])
    assert "Extrapolation" in data.cautions(data.new_row({"x": 99}))[0]
    with pytest.raises(PlainError, match="'square' moves in step"):
        review(plain().assign(square=lambda t: t["x"] ** 2), "y").new_row({"x": 2})
    for case, words in [
        ({"kind": "bb"}, "Did you mean 'b'"),
        ({"x": "9"}, "must be a number"),
        ({"x": 0}, "above zero"),
    ]:
        with pytest.raises(PlainError, match=words):
            data.new_row(case)


def test_the_quick_tests_agree_with_scipy_and_with_refitting():
    from scipy.stats import f_oneway
    from statsmodels.api import OLS, add_constant

    table = plain(30)
    parts = [part for _, part in table.groupby("kind")["y"]]
    assert between(table["y"], table["kind"]).p == pytest.approx(f_oneway(*parts).pvalue)
    design = pd.DataFrame({"x": table["x"], "b": table["kind"] == "b"}, dtype=float)
    X, y = add_constant(standardised(design)), standardised(table["y"])
    slopes, added, strength = pulls(design, table["y"])
    without = OLS(y[1:], X[1:]).fit()
    assert slopes - added[0] == pytest.approx(without.params[1:])
    assert strength[0] == pytest.approx(np.abs(added[0]) / without.bse[1:])


@pytest.mark.parametrize("name", ["x", "y"])
def test_several_slips_that_hide_each_other_stop_the_review(name):
    table = plain(300)
    slips = (table["x"] - 5).abs().nsmallest(8).index
    table.loc[slips, name] *= 100
    message = question(table)
    assert "far from all the rest" in message and "sway" in repr(once_checked(table, message))
    assert list(review(as_advised(table, message), "y").y.index) == list(table.index.drop(slips))


def test_a_case_is_completed_from_rows_like_it_and_an_odd_mix_is_cautioned():
    table = plain(400).assign(kind=lambda t: np.where(t["x"] > 7, "large", "small"))
    data = review(table, "y")
    assert data.new_row({"x": 8.9})["kind"].item() == "large"
    assert data.cautions(data.new_row({"x": 8.5})) == []
    assert "combination" in data.cautions(data.new_row({"x": 1.5, "kind": "large"}))[0]


@pytest.mark.parametrize("units", [(" km", " m"), ("", " km"), ("", "")])
def test_amounts_that_are_text_are_asked_about(units):
    table = plain()
    table["x"] = [f"{x:.1f}{units[n % 4 == 0]}" for n, x in enumerate(table["x"])]
    with pytest.raises(PlainError, match="'x' looks like amounts, but is text"):
        review(table, "y")
    assert "x" not in review(table, "y", group=False, checked=["x"]).amounts


def test_codes_kept_as_text_are_not_asked_about():
    table = plain().assign(route=[f"{n % 12:03}" for n in range(120)])
    assert "route" in review(table, "y").levels


def test_a_rare_level_that_looks_like_a_slip_is_pointed_out():
    table = plain().replace({"a": "Headingley", "b": "Yes", "c": "No"})
    table.loc[:2, "kind"] = ["Headingly", "Y", "Armley"]
    assert ".replace({'Headingly': 'Headingley', 'Y': 'Yes'})" in repr(review(table, "y"))


def test_a_word_of_a_columns_name_suggests_that_column():
    with pytest.raises(PlainError, match="Did you mean 'Monthly Rent'"):
        review(plain().rename(columns={"y": "Monthly Rent", "x": "Ref"}), "Rent")


@pytest.mark.parametrize("labels", [range(120), [7] * 120], ids=["own labels", "renumbered"])
def test_a_row_that_sways_the_fit_can_be_mended_as_advised(labels):
    table = plain()
    right, table.loc[20, "x"] = table.loc[20, "x"], 500
    names = {"table": table.set_axis(labels), "the_right_value": right}
    message = question(names["table"])
    assert "The row labelled 20 (x 500," in message
    assert len(review(names["table"], "y", checked=[[20]]).y) == 120
    exec(re.search("as in (.*)", message)[1], names)
    assert review(names["table"], "y").X["x"].tolist() == plain()["x"].tolist()


def test_short_spellings_pooled_levels_and_copies_are_named():
    gears = ["Automatic", "auto", "manual", "man.", "North", "North East"]
    table = plain().assign(gear=np.resize(gears, 120))
    table.loc[[1, 2, 3], "kind"] = ["Toyta", "VW", "VW"]
    table = pd.concat([table, table.loc[[8, 9]]], ignore_index=True)
    table.loc[121, "gear"] = table.loc[121, "gear"].upper()
    found = repr(review(table, "y"))
    assert ".replace({'auto': 'Automatic', 'man.': 'manual'})" in found
    assert "Is 'auto' a slip for 'Automatic', and 'man.' a slip for 'manual'?" in found
    assert "2 rarest levels are pooled: 'Toyta', 'VW'." in found
    assert "2 repeat another." in found and "table.drop([120, 121])" in found
    assert len(as_advised(table, found.rpartition("To drop them")[2])) == 120


@pytest.mark.parametrize("count", [5, 50])
@pytest.mark.parametrize("retyped", [str, str.upper, "{} ".format])
def test_the_line_that_drops_copies_drops_them_all(count, retyped):
    table = plain()
    copies = table.head(count).assign(kind=table["kind"].head(count).map(retyped))
    doubled = pd.concat([table, copies], ignore_index=True)
    found = repr(review(doubled, "y"))
    assert f"{count} repeat another." in found
    assert as_advised(doubled, found.rpartition("To drop them")[2]).equals(table)


@pytest.mark.parametrize("seed", range(15))
def test_an_amount_that_a_category_decides_is_left_out(seed):
    table = grouped(seed=seed).assign(feed=lambda t: (700 + 300 * t["feed"]).round())
    data = review(table.assign(chick="no. " + table["chick"].astype(str)), "y", group=False)
    assert list(data.X) == ["chick", "x"] and not data.needs_penalty
    with pytest.raises(PlainError, match="left 'feed' out, as it follows from 'chick'"):
        data.new_row({"feed": 700})


@pytest.mark.parametrize(
    "extra", [lambda t: t["y"] / 1.2, lambda t: t["x"] * 2.54, lambda t: t.index + 4_000.0]
)
def test_a_column_that_is_left_out_costs_no_rows(extra):
    table = plain().assign(JobNo=extra)
    table.loc[::4, "JobNo"], table.loc[1, "x"] = np.nan, np.nan
    data = review(table, "y")
    assert list(data.X) == ["x", "kind"] and list(data.y.index) == [0, *range(2, 120)]
    assert "Left out" in dict(data.findings)["JobNo"]


@pytest.mark.parametrize("name", ["x", "y"])
def test_the_line_to_mend_a_row_names_the_odd_value_and_takes_a_fraction(name):
    table = plain().round().astype({"x": int, "y": int})
    row = table["x"].idxmax()
    right = table.loc[row, name] + 0.5
    table.loc[row, name] *= 10
    names = {"table": table, "the_right_value": right}
    exec(re.search("as in (.*)", question(table))[1], names)
    assert review(names["table"], "y").rows.loc[row, name] == right


def test_a_short_name_is_no_slip_if_it_differs_in_the_outcome_or_was_checked():
    assert "slip" not in repr(review(plain(600).replace({"a": "Niger", "b": "Nigeria"}), "y"))
    alike = plain().replace({"a": "Niger", "c": "Nigeria"})
    assert "slip" not in repr(review(alike, "y", checked=["kind"]))
    assert "Is 'Niger' a slip for 'Nigeria'?" in repr(data := review(alike, "y"))
    assert "table[" in repr(data) and "table[" not in repr(data.for_the_report())


def test_a_number_within_each_group_stays_only_if_it_helps():
    table = grouped().assign(ItemID=lambda t: t.index % 8)
    assert list(review(table, "y", group="chick").X) == ["x", "feed"]
    table["y"] += 5 * (table["ItemID"] == 3)
    assert "ItemID" in review(table, "y", group="chick").levels


@pytest.mark.parametrize("order", [["make", "kind"], ["kind", "make"]])
def test_a_category_that_a_finer_one_decides_is_left_out(order):
    table = plain().assign(make=lambda t: np.where(t["kind"] == "c", "Fiat", "Ford"))
    data = review(table, "y", ["x", *order])
    assert list(data.X) == ["x", "kind"] and not data.needs_penalty


def test_a_column_is_not_judged_by_the_rows_that_a_leak_left():
    table = plain().replace({"a": "agent", "c": "agent", "b": "private"})
    table["fee"] = table["y"].where(table["kind"] == "agent") / 50
    table.loc[0, "kind"] = None
    data = review(table, "y")
    assert list(data.X) == ["x", "kind"] and len(data.y) == len(table) - 1


def test_a_level_that_gaps_would_wipe_out_is_asked_about():
    table = plain().assign(age=lambda t: pd.Series(SCATTERED % 17).mask(t["kind"] == "b"))
    message = question(table)
    assert f"All {table['age'].isna().sum()} rows whose 'kind' is b lack 'age'" in message
    for line in re.findall(r"table = table.*\)", message):
        assert len(review(as_advised(table, line), "y").y) == 120
    assert set(once_checked(table, message).levels["kind"]) == {"a", "c"}
