"""`check` on attempts that were written without sight of the solutions."""

import time

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import OneHotEncoder

from tests.lessons.test_first_release import NAMES
from tests.practice.attempts import results
from utils import check, load_ames
from utils.practice import observing
from utils.practice.diagnosis.slips import A_STEP
from utils.practice.library import Exercise, find

MISSES = np.array([3_000, -5_000, 4_000, -3_000, 2_000])  # of rmse-by-hand


def test_no_wrong_answer_passes_and_most_mistakes_are_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = [row for notebook in NAMES[:15] for row in results(notebook)]
    against_the_label = [row[2] for row in found if row[-1].passed != (row[1] == "right")]
    assert against_the_label == ["r2 = 0.72 ** 2"]  # 0.518, from a rounded r; the answer is 0.524
    wrong = [result for _, label, _, _, result in found if label == "wrong"]
    assert not [result for result in wrong if result.message.count(A_STEP) > 1]
    assert len(wrong) > 800 and np.mean([bool(result.mistake) for result in wrong]) >= 0.8


@pytest.mark.parametrize(
    ("name", "answer", "mistake", "words"),
    [
        ("rmse-by-hand", -3549.65, "sign", "sign"),
        ("rmse-by-hand", 12_600_000**1 / 2, "half-power", "** 0.5"),
        ("rmse-by-hand", np.log(3549.65), "in-logs", "log units"),
        ("rmse-by-hand", 63_000_000**0.5 / 5, None, "not the value"),
        ("rmse-by-hand", 3549.65 * 5, "times-n", "number of rows, 5"),
        ("rmse-by-hand", 3_000.0 * 7 / 9, None, "not the value"),
        (
            "rmse-by-hand",
            MISSES.tolist(),
            "stopped-early",
            "actual - predicted",
        ),
        ("rmse-by-hand", np.mean(MISSES ^ 2) ** 0.5, "caret", "needs `**`"),
        ("rmse-by-hand", abs(MISSES.mean()), "power-last", "the `mean` is taken first"),
        ("effect-on-being-in-work", 11, "rounded", "Keep more digits"),
        (
            "residuals-by-age-band",
            {"under 25": -16_200, "35 to 45": 7_100, "over 65": -22_000},
            "rounded",
            "Keep more digits",
        ),
        (
            "t-test-by-hand",
            {"t": -2.16, "degrees of freedom": 10, "p": 0.06},
            "rounded",
            "For `p`: That may be right",
        ),
        ("interval-by-hand", [83, 157], "rounded", "Keep more digits"),
        ("a-step-down-in-logs", 100 * np.exp(-0.4) - 1, "brackets", "np.exp(-0.4) - 1"),
        ("next-best-clues", ["Garage.Cars, Garage.Area"], "spelling", "quotes of its own"),
        ("next-best-clues", pd.Series({"Garage.Cars": 0.65}), "not-the-names", "`.index`"),
        ("kinds-of-column", {"Garage.Cars": "Numerical"}, "spelling", "`numerical`"),
        (
            "zero-is-not-unknown",
            pd.DataFrame({"a": "text", "b": range(2_589)}),
            "other-shape",
            "one column",
        ),
        (
            "standardise-a-column",
            lambda column: pd.DataFrame({"a": [1]})[column],
            "raises",
            "not a column's name",
        ),
        ("encode-new-rows", OneHotEncoder(), "other-type", "`transform`"),
        (
            "encode-new-rows",
            OneHotEncoder().fit_transform([["a"], ["b"]]),
            "other-type",
            "sparse_output",
        ),
        (
            "gradient-in-matrix-form",
            lambda X, y, beta: -2 * X.T @ (y - X @ beta) / 25,
            "always-25",
            "25 rows only",
        ),
        (
            "effect-on-being-in-work",
            pd.Series([168 / 260, 140 / 185 - 168 / 260]),
            "stopped-early",
            "That is only one step of the working",
        ),
        (
            "controls-for-a-renovation",
            ["condition before the work", "neighborhood", "age of the house"],
            "spelling",
            "`neighborhood` is not on offer",
        ),
        ("controls-for-a-renovation", ["age of house"], "spelling", "Copy the words exactly"),
        ("next-best-clues", ["Garage Area", "Garage.Cars"], "spelling", "mean 'Garage.Area'?"),
        ("next-best-clues", ["Garage.Yr.Blt", "Garage.Cars"], "one-too-many", "does not belong"),
        ("spot-the-leaks", ["Roof age"], "one-too-many", "does not belong"),
        ("lasso-needs-scaling", ["quality"], "spelling", "Use the columns' own names."),
        ("lasso-needs-scaling", pd.Series({"area": False}), "not-the-names", "is `True`"),
        ("fireplace-given-area", {"alone": 23_158, "given area": 58_918}, "swapped", "other's"),
        ("a-range-for-old-houses", {"low": 0.8, "high": 1.25, "coverage": 90}, "percent", "100"),
        ("remodelled-before-built", pd.Series([1, 1, 0, 1]), "not-counted", "use `len`"),
        ("lasso-needs-scaling", [], "one-too-few", "The list is empty"),
        ("four-times-as-precise", 16, "stopped-early", "(400 / 100) ** 2"),
        ("sales-to-see-a-shift", 3 * 0.12 / 0.02**2, "brackets", "3 * 0.12 / 0.02"),
        ("adjusted-r2", 1 - 0.2 * 9 / -21, "swapped", "change places"),
        ("cod-function", lambda price, estimate: 1.0, "ignores-arguments", "whatever it is handed"),
        ("cod-function", lambda price, estimate: 0.5 ^ 2, "raises", "a power is `**`"),
        ("cost-of-a-quote", lambda price, quote: 0.15 * (quote - price), "one-case", "alike"),
        ("cost-of-a-quote", lambda price, quote: 0.05 * (price - quote), "one-case", "alike"),
        ("remodelled-before-built", True, "true-or-false", "yes or no"),
    ],
)
def test_diagnoses_that_hold_for_every_exercise(name, answer, mistake, words):
    result = check(name, answer)
    assert (result.passed, result.mistake) == (False, mistake) and words in result.message


def test_another_table_in_the_notebook_is_named():
    ames = load_ames(range(2006, 2011), max_area=None)
    notebook = {"ames": ames, "check": check}
    answer = (ames["price"] < ames["price"].mean()).mean()
    result = eval(f"check('share-below-the-mean', {answer})", notebook)
    assert "`ames` is used in place of `sales`" in result.message


def test_a_reply_uses_no_name_that_only_the_solution_has():
    actual = find("best-single-guess", Exercise).run()["actual"]
    result = check("best-single-guess", np.abs(actual - np.median(actual)))
    assert "That is only `np.abs(actual - np.median(actual))`" in result.message


@pytest.mark.parametrize("container", [pd.Series, np.array, list])
def test_looking_for_a_slip_leaves_the_students_variables_alone(container):
    """This solution writes into a copy, and one of the slips that are tried leaves the copy out."""
    for name in ("price", "actual"):
        notebook = {name: container([124_500.0] * 5), "check": check}
        assert not eval("check('one-extra-zero', {'MSE': 9, 'RMSE': 9, 'MAE': 9})", notebook)
        assert list(notebook[name]) == [124_500] * 5


@pytest.mark.parametrize(
    ("name", "change", "changed"),
    [
        ("residuals-of-a-guess", "salary = salary / 1000", "`salary`"),
        ("best-single-guess", "actual[0] = 450_000", "`actual` (a copy of `actual_pay`)"),
        ("score-on-new-rows", "model.fit(X, y)", "`model`"),
        ("first-ames-model", "ames = ames[ames['area'] < 2000]", "`ames`"),
    ],
)
def test_right_code_on_changed_data_is_told_what_changed(name, change, changed):
    exercise = find(name, Exercise)
    notebook = exercise.run(f"{change}\n{exercise.solution}") | {"check": check}
    result = eval(f"check({name!r}, {exercise.answer})", notebook)
    assert result.mistake == "changed-data" and f"put in {changed} has been" in result.message


def test_a_change_in_the_answer_itself_is_not_blamed_on_the_lesson():
    exercise = find("finish-the-basement", Exercise)
    notebook = exercise.run("our_house = house.copy()\nhouse['BsmtFin.SF.1'] = 1_000")
    message = eval("check('finish-the-basement', 0.0)", notebook | {"check": check}).message
    assert "Your own lines change `house`, and" in message and "Run All" not in message


def test_an_endless_loop_is_stopped(monkeypatch):
    def endless(x, intercept, slope):
        while True:
            try:  # noqa: SIM105
                time.sleep(0.01)
            except Exception:
                pass

    monkeypatch.setattr(observing, "LONGEST_CALL", 0.2)
    assert check("line-as-a-function", endless).mistake == "endless"


def test_a_column_minus_a_row_is_named_at_any_size():
    price = load_ames()["price"].to_numpy(float)
    assert check("residuals-in-the-right-unit", price[:, None] - price).mistake == "broadcast"


def test_or_for_and_is_not_taken_for_missing_brackets():
    exercise = find("residuals-by-age-band", Exercise)
    answer = exercise.run(exercise.solution.replace("&", "|"))[exercise.answer]
    assert check(exercise.name, answer).mistake == "or-for-and"


def test_the_multiplier_may_be_rounded_as_the_lesson_prints_it():
    assert check("interval-by-hand", [120 - 2.45 * 15, 120 + 2.45 * 15])


def test_brackets_too_many_round_a_list_of_names_get_no_advice_about_values():
    result = check("cross-validate", lambda columns: load_ames()[[columns]])
    assert "KeyError" in result.message and "holds the values" not in result.message
