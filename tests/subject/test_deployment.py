import re
import subprocess
import sys
from itertools import combinations

import joblib
import nbformat
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from utils import explore, load_ames
from utils.errors import PlainError
from utils.files import LESSONS
from utils.fresh_python import run_in_fresh_python
from utils.subject.deployment import IN_WORDS, build_tool, odd_pair, value
from utils.valuation import LOGGED, PLAIN, TEN, compact_model, via_logs

SALES = load_ames(range(2006, 2011))
HOUSE = SALES.loc[1, TEN].to_dict()


@pytest.fixture(scope="module")
def tool():
    return build_tool(SALES)


def by_formula(sales, training):
    """Every sale's estimate, from statsmodels fitted to the training rows."""
    counts = sales["Neighborhood"].map(sales.loc[training, "Neighborhood"].value_counts())
    table = sales.fillna(sales.loc[training, PLAIN].median())
    table["place"] = sales["Neighborhood"].where(counts >= 10, "rare")
    terms = " + ".join(f"Q('{name}')" for name in PLAIN)
    formula = f"np.log(price) ~ np.log(area) + np.log(Q('Lot.Area')) + {terms} + place"
    return np.exp(smf.ols(formula, table.loc[training]).fit().predict(table))


def test_the_pipeline_is_the_least_squares_fit(tool):
    assert tool["model"].predict(SALES) == pytest.approx(by_formula(SALES, SALES.index))


def test_the_prd_of_2010_on_all_sales_and_on_normal_ones():
    future = SALES["Yr.Sold"] == 2010
    estimate, price = by_formula(SALES, ~future), SALES["price"]
    text = (LESSONS / "12_second_iteration.ipynb").read_text(encoding="utf-8")
    normal, everything = (
        (estimate / price)[rows].mean() * price[rows].sum() / estimate[rows].sum()
        for rows in (future & (SALES["Sale.Condition"] == "Normal"), future)
    )
    assert f"the PRD is {normal:.3f}, nearly level, against {everything:.3f}" in text


def test_the_saved_tool_predicts_the_same_without_the_course(tool, tmp_path):
    joblib.dump(tool, tmp_path / "tool.joblib")
    script = (
        "import sys; sys.modules['utils'] = None; import joblib, pandas; "
        f"print(joblib.load('tool.joblib')['model'].predict(pandas.DataFrame([{HOUSE}]))[0])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)
    assert float(printed) == pytest.approx(tool["model"].predict(SALES)[1])


@pytest.mark.parametrize(
    ("house", "words"),
    [
        ({name: HOUSE[name] for name in TEN[1:]}, "Please give the living area, as 'area'."),
        (HOUSE | {"area": -900}, "area must be a number"),
        (HOUSE | {"area": 4_001}, "to 4,000"),
        (HOUSE | {"area": "900"}, "must be a number"),
        (HOUSE | {"Garage.Cars": np.nan}, "The garage size must be"),
        (HOUSE | {"BsmtFin.SF.1": 5_000}, "larger than the basement"),
        (HOUSE | {"Neighborhood": "Names"}, "nearest name is 'NAmes'"),
        (HOUSE | {"Neighborhood": None}, "no neighbourhood"),
    ],
)
def test_impossible_houses_get_a_reason_and_no_price(tool, house, words):
    result = value(house, tool)
    assert list(result) == ["refused"] and words in result["refused"][0]


def test_only_unusual_houses_get_a_caution(tool):
    assert value(HOUSE, tool)["cautions"] == []
    assert "outside the range" in value(HOUSE | {"Fireplaces": 9}, tool)["cautions"][0]
    assert "(1,300 to 215,245)" in value(HOUSE | {"Lot.Area": 300_000}, tool)["cautions"][0]
    assert "from 1800 to 2100" in value(HOUSE | {"Year.Built": 75}, tool)["refused"][0]
    old_district = HOUSE | {"Neighborhood": "IDOTRR", "Year.Built": 1930, "Overall.Qual": 2}
    *_, district, cheap = value(old_district, tool)["cautions"]
    assert "fell inside the range" in district and "this cheap" in cheap
    assert "built from" in value(HOUSE | {"Neighborhood": "StoneBr"}, tool)["cautions"][0]


@pytest.mark.parametrize(
    ("change", "pair"),
    [
        ({"area": 3_500, "Lot.Area": 1_500}, "living area and lot size"),
        ({"area": 600, "Total.Bsmt.SF": 2_500}, "living area and basement area"),
        ({"area": 600, "Overall.Qual": 10}, "living area and quality"),
        ({"area": 500, "Garage.Cars": 4}, "living area and garage size"),
        ({"Year.Built": 2003, "Overall.Qual": 2}, "quality and year built"),
    ],
)
def test_a_combination_never_sold_gets_a_caution(tool, change, pair):
    cautions = value(HOUSE | change, tool)["cautions"]
    assert cautions[0] == f"No past sale comes close in both {pair}."


def test_few_real_sales_are_odd_and_a_search_of_the_table_finds_the_same():
    past, future = load_ames(), load_ames(2010)
    old_tool = build_tool(past)
    found = [bool(odd_pair(house, old_tool)) for house in future[TEN].to_dict("records")]
    old, new = (rows[LOGGED].apply(np.log).join(rows[PLAIN]).dropna() for rows in (past, future))
    expected = []
    for _, house in new.iterrows():
        close = ((old - house).abs() <= old.std(ddof=0) / 2).to_numpy(float)
        expected.append((close.T @ close == 0).any())
    assert found == expected and 0 < np.mean(found) < 0.03


def test_messages_use_plain_names(tool):
    changes = [{name: amount} for name in [*LOGGED, *PLAIN] for amount in (-1, 1, 9, 150, 3_900)]
    changes += [{a: SALES[a].max(), b: SALES[b].min()} for a, b in combinations(TEN[:-1], 2)]
    results = [value(HOUSE | change, tool) for change in changes]
    said = " ".join(
        line for result in results for line in result.get("refused") or result["cautions"]
    )
    assert all(IN_WORDS[name] in said for name in TEN[:-1])
    assert not [name for name in TEN[1:] if name in said]
    assert all(repr(name) in " ".join(value({}, tool)["refused"]) for name in TEN)


def test_after_a_fall_the_lessons_rescaling_works_and_its_refit_does_not():
    lesson = {
        "np": np,
        "pd": pd,
        "load_ames": load_ames,
        "TEN": TEN,
        "compact_model": compact_model,
    }
    cells = nbformat.read(LESSONS / "13_deployment.ipynb", as_version=4).cells
    start = next(i for i, cell in enumerate(cells) if "### Keeping watch" in cell.source)
    for cell in cells[start:]:
        if cell.cell_type == "code" and not re.search(r"quiz\(|check\(|explore\.", cell.source):
            exec(cell.source, lesson)

    month = (SALES["Yr.Sold"] - 2010) * 12 + SALES["Mo.Sold"]
    table = SALES.assign(price=SALES["price"].where(month < 4, 0.9 * SALES["price"]))
    old, refitted = (by_formula(table, month <= last) for last in (0, 4))
    level = np.median((table["price"] / old)[month == 4])
    expected = np.column_stack([old, refitted, level * old])[month > 4]
    assert lesson["estimates"].to_numpy() == pytest.approx(expected)
    lean = np.median(expected / table.loc[month > 4, ["price"]].to_numpy(), axis=0)
    assert lean == pytest.approx([1.10, 1.10, 1.00], abs=0.005)


def test_the_explorers_bars_multiply_up_to_its_estimate():
    explorer = explore.valuation_tool()
    explorer.controls["Neighborhood"].value = "Crawfor"
    bars, estimate = (artist.get_xdata() for artist in explorer.scene.moving[:2])
    average_house = np.exp(np.log(SALES["price"]).mean())
    assert average_house * np.prod(1 + bars[1::3] / 100) == pytest.approx(estimate[1], abs=500)


def test_the_explorer_says_what_the_tool_says_at_any_setting(tool):
    explorer, rng = explore.valuation_tool(), np.random.default_rng(0)
    controls, priced = explorer.controls, 0
    for _, place in controls["Neighborhood"].options:
        controls["Neighborhood"].value = place
        for slider in (controls[name] for name in TEN[:-1]):  # between the steps too
            slider.value = int(rng.integers(slider.min, slider.max + 1))
        result = value(explorer.values, tool)
        amounts = [f"${result[key]:,}" for key in ("estimate", "low", "high") if key in result]
        assert re.findall(r"\$[\d,]*\d", explorer.readout) == amounts
        assert explorer.readout.endswith(" ".join(result.get("refused") or result["cautions"]))
        priced += bool(amounts)
    assert priced > 10


def test_the_explorers_labels_are_where_matplotlib_puts_them_in_a_small_svg():
    explorer = explore.valuation_tool()
    svg = explorer.overlay.value
    written = re.findall(r'<text x="(.+?)" y="(.+?)".+?anchor:(\w+)">(.+?)<', svg)
    explorer.pixels()
    points = 72 / explorer.figure.dpi
    for label, (x, y, anchor, words) in zip(explorer.scene.moving[3:], written, strict=True):
        left, bottom, right, top = label.get_window_extent().extents * points
        baseline = explorer.figure.bbox.height * points - float(y)
        assert words == label.get_text() and bottom < baseline < (bottom + top) / 2
        assert float(x) == pytest.approx({"start": left, "end": right}[anchor], abs=0.1)
    assert len(svg) < 3_500


def test_via_logs_takes_a_pipeline_or_its_steps():
    area = np.arange(1.0, 6)[:, None]
    for model in (via_logs(LinearRegression()), via_logs(make_pipeline(LinearRegression()))):
        model.fit(area, 3 * 2 ** area[:, 0])
        assert model.regressor_[-1].coef_ == pytest.approx([np.log(2)])
        assert model.predict([[10]]) == pytest.approx([3_072])


def test_a_fresh_python_returns_what_it_prints_and_reports_its_errors():
    assert run_in_fresh_python("import sys; print('pandas' in sys.modules)") == "False"
    with pytest.raises(PlainError, match="NameError"):
        run_in_fresh_python("print(SALES)")
