import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from utils import check, hint, load_ames, made_up, quiz, solution
from utils.practice import record
from utils.practice.compare import WRONG, difference
from utils.practice.diagnosis import relations
from utils.practice.feedback import feedback_html
from utils.practice.library import Item

amounts = st.floats(1e-6, 1e12) | st.floats(-1e12, -1e-6)


@given(amounts, st.integers(3, 12))
def test_rounding_to_three_digits_or_more_passes(value, digits):
    assert not difference(float(f"{value:.{digits}g}"), value)


@given(amounts, st.floats(1.06, 100) | st.floats(-100, 0.94))
def test_a_different_value_fails(value, factor):
    assert difference(value * factor, value)


@given(st.lists(amounts, min_size=1, max_size=9))
def test_the_container_does_not_matter(values):
    for wrap in (list, tuple, np.array, pd.Series, pd.DataFrame):
        assert not difference(wrap(values), np.array(values))


@pytest.mark.parametrize(
    ("answer", "expected", "passes"),
    [
        (3550, 3549.648, True),
        (3500, 3549.648, False),
        (3552, 3549.648, False),
        (0.42, 0.4192, True),
        (0.4, 0.4192, False),
        (2590, 2589, False),
        (2589.0, 2589, True),
        (" Stonebr", "StoneBr", True),
        (["b", "a"], {"a", "b"}, True),
        (["a"], {"a", "b"}, False),
        (pd.Series({"b": 2, "a": 1}), {"a": 1, "b": 2}, True),
    ],
)
def test_what_counts_as_equal(answer, expected, passes):
    assert (not difference(answer, expected)) == passes


def test_other_methods_pass():
    people, ames = made_up.salaries(), load_ames()
    by_loop = [round(pay - 40_000 - 3_000 * years) for years, pay in people.to_numpy()]
    assert check("residuals-of-a-guess", by_loop).passed
    scaled = make_pipeline(StandardScaler(), LinearRegression())
    assert check("first-ames-model", scaled.fit(ames[["area"]], ames["price"])).passed
    on_arrays = LinearRegression().fit(ames[["area"]].to_numpy(), ames[["price"]].to_numpy())
    assert check("first-ames-model", on_arrays).passed
    assert check("standardise-a-column", lambda x: (x - np.mean(x)) / np.std(x)).passed


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("price-per-square-foot", "125", "got text"),
        ("price-per-square-foot", (12, 500), "write 12500"),
        ("price-per-square-foot", np.nan, "NaN"),
        ("residuals-of-a-guess", [1, 2], "25 numbers, and your answer has 2"),
        ("residuals-of-a-guess", np.zeros((25, 25)), "(n, 1)"),
        ("line-as-a-function", lambda x, a, b: None, "`return`"),
        ("line-as-a-function", lambda x, a, b: ..., "Not tried yet"),
        ("line-as-a-function", lambda x, a, b: x / 0, "ZeroDivisionError"),
        ("large-and-cheap", load_ames().head(64), "use `len`"),
        ("large-and-cheap", load_ames()["area"] > 0, "`.sum()` counts"),
        ("kinds-of-column", {"Garage.Cars": "numeric", "Heating.QC": ...}, "three dots"),
        ("kinds-of-column", {"Garage.Cars": "ordinal", "Heating.QC": "numeric"}, "one more car"),
        ("professors-correlation", 41.9, "divide by 100"),
        ("cost-of-a-quote", lambda price, quote: 7, "whatever it is handed"),
        ("cost-of-a-quote", lambda price, quote: price / 7, "gave 21,428.6"),
        ("line-as-a-function", 70_000, "the function itself"),
        ("first-ames-model", LinearRegression(), "call its `fit`"),
        ("residual-of-a-gues", 1, "Did you mean 'residuals-of-a-guess'"),
        ("five-houses", 1, 'quiz("five-houses")'),
        (125, "price-per-square-foot", "name comes first"),
    ],
)
def test_what_went_wrong_is_named(name, answer, words):
    result = check(name, answer)
    assert not result.passed and words in result.message


@pytest.mark.parametrize(
    ("helper", "typed"), [(hint, "score-a-lin"), (solution, "Score_a_line"), (quiz, "five-house")]
)
def test_every_helper_suggests_the_nearest_name(helper, typed, capsys):
    helper(typed)
    assert "Did you mean" in capsys.readouterr().out


def test_the_silent_cut_off_is_named():
    ames = load_ames()
    curved = ames[["area", "Overall.Qual"]].assign(squared=ames["area"] ** 2)
    for model in (LinearRegression(), make_pipeline(LinearRegression())):
        result = check("square-without-the-cut-off", model.fit(curved, ames["price"]))
        assert result.mistake == "cut-off" and "StandardScaler" in result.message
    exact = LinearRegression(tol=1e-12).fit(curved, ames["price"])
    assert check("square-without-the-cut-off", exact).passed


def test_a_function_that_changes_its_input_spoils_nothing():
    def vandal(column):
        column.iloc[:] = 0
        return column

    assert not check("standardise-a-column", vandal).passed
    assert check("standardise-a-column", lambda x: (x - x.mean()) / x.std()).passed


def test_a_students_text_stays_text():
    page = feedback_html(check("next-best-clues", ["<script>$a$"]).message)
    assert "&lt;script&gt;" in page and "$" not in page


def test_a_whole_row_and_an_uncalled_method_are_named():
    row = pd.DataFrame({"street": ["Elm"], "price": [1.5]}).iloc[0]
    assert "a whole row" in check("rmse-by-hand", row).message
    assert "`.mean()`" in check("standardise-a-column", lambda x: x - x.mean).message


def test_zero_is_not_taken_for_a_large_negative_answer_with_its_log_undone():
    undo = relations.ALWAYS["not-in-logs"][0]
    assert undo(np.array(-2.0)) == pytest.approx(0.13533528) and np.isnan(undo(np.array(-900.0)))


def test_a_blank_exercise_says_so_if_it_was_solved_before(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    record.begin(tmp_path)
    assert check("price-per-square-foot", ...).message.startswith("Not tried yet")
    assert check("price-per-square-foot", 125).passed
    assert check("price-per-square-foot", ...).message.startswith("You solved this before")


def test_a_misspelt_word_is_told_from_a_wrong_choice():
    assert difference("regresion", "regression").mistake == "spelling"
    assert difference("classification", "regression") == WRONG


def test_each_run_starts_from_the_set_up_as_if_it_had_just_been_made():
    made = "rng = np.random.default_rng(0)\nrows = {'x': np.ones(2)}\n"
    made += "def draw(*, scale=2):\n    return scale * rows['x'][0] + rng.random()"
    item = Item(name="a", lesson="", setup="import numpy as np", given=made)
    first = np.random.default_rng(0).random()
    for code, expected in [("rows['x'] *= 5", 10), ("", 2), ("rows = {'x': [4]}", 8), ("", 2)]:
        assert item.run(f"{code}\nresult = draw()")["result"] == expected + first
