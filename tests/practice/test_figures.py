"""Plots as answers: every way of drawing the right one passes, and wrong ones are named."""

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbformat.v4 import new_code_cell

from regression_course.authoring.build import execute
from utils import check
from utils.practice import library
from utils.practice.figures import out_of_sight

SETUP = """
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
rng = np.random.default_rng(0)
t = pd.DataFrame({"area": rng.uniform(500, 3000, 40), "lot": rng.uniform(2000, 9000, 40)})
t["price"] = 50_000 + 100 * t["area"] + rng.normal(0, 30_000, 40)
x, y = t["area"], t["price"]
slope, intercept = np.polyfit(x, y, 1)
fitted = intercept + slope * x
grid = np.linspace(500, 3000, 100)
fig, ax = plt.subplots()
"""
LABELS = "; ax.set(xlabel='Living area (sq ft)', ylabel='Sale price (dollars)')"
DOTS = "ax.scatter(x, y)" + LABELS
SOLUTIONS = {
    "dots": DOTS,
    "line": DOTS + "; ax.plot(x, fitted)",
    "curve": "ax.plot(grid, grid**2)",
    "residuals": "ax.scatter(fitted, y - fitted); ax.axhline(0)",
    "upright": "ax.scatter(x, y); ax.axvline(1000)",
}
RIGHT = [
    ("dots", "plt.plot(x, y, 'o'); plt.xlabel('Size'); plt.ylabel('Dollars'); ax = plt.gcf()"),
    ("dots", "ax = t.plot.scatter('area', 'price')"),
    ("dots", DOTS + "; ax.set(xlabel='Size', ylabel='Paid for that area')"),
    ("dots", "ax = t.plot(x='area', y='price', style='.', ylabel='price')"),
    ("dots", "t.sort_values('lot').plot.scatter('area', 'price', c='lot', ax=ax); ax = fig"),
    ("dots", "ax.scatter(x[:9], y[:9]); ax.scatter(x[9:], y[9:])" + LABELS),
    ("dots", DOTS + "; ax.scatter(x.mean(), y.mean()); ax.axhline(1); ax.text(0, 0, 'a')"),
    ("dots", DOTS + "; ax.set(yscale='log'); ax = fig, ax"),
    ("dots", "ax.scatter(x, y / 1000)" + LABELS),
    ("dots", "ax = ax.scatter(x, y); fig.supxlabel('area'); fig.supylabel('price')"),
    ("dots", f"fig, (a, ax) = plt.subplots(2); a.hist(x); {DOTS}; ax = fig"),
    ("line", DOTS + "; ax.axline((0, intercept), slope=slope)"),
    ("line", DOTS + "; ax.axline((0, intercept), (1, intercept + slope))"),
    ("line", DOTS + "; ax.plot([0, 4000], [intercept, intercept + 4000 * slope])"),
    ("line", DOTS + "; ax.plot(grid, round(intercept, -2) + round(slope, 1) * grid)"),
    ("line", DOTS + "; ax.vlines(x, fitted, y); ax.plot(x, fitted, 'o-')"),
    ("curve", "ax.plot(np.sort(x), np.sort(x) ** 2)"),
    ("residuals", "ax.plot(fitted, y - fitted, '.'); ax.hlines(0, fitted.min(), fitted.max())"),
    ("residuals", "ax.axhline(0); ax.scatter(fitted, y - fitted)"),
    ("upright", "ax.scatter(x, y); ax.plot([1000, 1000], [0, 400_000])"),
]
WRONG = [
    ("dots", "pass", "empty-figure"),
    ("dots", "t.plot.scatter('area', 'price')", "empty-figure"),
    ("dots", "fig, (a, ax) = plt.subplots(2); a.scatter(x, y)", "empty-axes"),
    ("dots", "ax = plt", "other-type"),
    ("dots", "ax.scatter(y, x)", "axes-swapped"),
    ("dots", "ax.plot(x, y)", "zigzag"),
    ("dots", "ax.plot(x, y, 'o-')" + LABELS, "zigzag"),
    ("dots", "ax.bar(x, y)", "no-dots"),
    ("dots", "ax.scatter(t['lot'], y)", "other-x"),
    ("dots", "ax.scatter(x, np.log(y))", "other-y"),
    ("dots", "ax.scatter(t['lot'], -y)", "other-dots"),
    ("dots", "ax.scatter(np.sort(x), y)", "unpaired"),
    ("dots", "ax.scatter(x[:30], y[:30])", "other-rows"),
    ("dots", "ax.scatter([*x, 5000], [*y, 0])", "other-rows"),
    ("dots", "ax.scatter(x, y)", "no-labels"),
    ("dots", "ax.scatter(x, y); ax.set_xlabel('area')", "no-labels"),
    ("dots", DOTS + "; ax.set(xlabel='Prices', ylabel='Size')", "labels-swapped"),
    ("dots", DOTS + "; ax.set(xlabel='a', ylabel='a')", "same-labels"),
    ("line", DOTS, "no-line"),
    ("line", DOTS + "; ax.plot(x, fitted + 5000)", "other-line"),
    ("line", DOTS + "; ax.plot(x, slope * x)", "no-intercept"),
    ("line", "ax.scatter(x, y); ax.axline((0, 0), slope=slope)", "no-intercept"),
    ("line", DOTS + "; ax.plot(fitted, x)", "axes-swapped"),
    ("line", DOTS + "; ax.scatter(x, fitted)", "dots-for-line"),
    ("line", DOTS + "; ax.plot(grid[:20], intercept + slope * grid[:20])", "short-line"),
    ("curve", "ax.plot(x, x**2)", "unsorted-line"),
    ("curve", "ax.plot([500, 3000], [500**2, 3000**2])", "other-line"),
    ("residuals", "ax.scatter(y, y - fitted)", "against-actual"),
    ("residuals", "ax.scatter(fitted, fitted - y)", "sign"),
    ("residuals", "ax.scatter(fitted, y - fitted); ax.axvline(0)", "other-line"),
    ("upright", "ax.scatter(x, y); ax.axvline(1100)", "other-line"),
]


@pytest.fixture(autouse=True)
def exercises(monkeypatch):
    slip = {"code": DOTS + "; ax.plot(x, slope * x)", "say": "The intercept is missing."}
    for name, code in SOLUTIONS.items():
        mistakes = {"no-intercept": slip} if name == "line" else {}
        words = {"name": name, "lesson": "", "answer": "ax", "why": "", "hints": []}
        exercise = library.Exercise(setup=SETUP, solution=code, mistakes=mistakes, **words)
        monkeypatch.setitem(library.everything(), name, exercise)
    with out_of_sight():
        yield


def checked(name, code):
    notebook = {"check": check}
    exec(f"{SETUP}\n{code}\nresult = check({name!r}, ax)", notebook)
    return notebook["result"]


@pytest.mark.parametrize(("name", "code"), [*SOLUTIONS.items(), *RIGHT])
def test_any_way_of_drawing_it_passes(name, code):
    result = checked(name, code)
    assert result.passed, result.message


@pytest.mark.parametrize(("name", "code", "mistake"), WRONG)
def test_a_wrong_plot_is_named(name, code, mistake):
    result = checked(name, code)
    assert (result.verdict, result.mistake) == ("wrong", mistake), result.message


def test_a_wrong_column_is_called_by_its_name():
    assert "along the bottom you have `lot`" in checked("dots", "ax.scatter(t['lot'], y)").message


def test_a_plot_is_no_answer_to_a_question_about_numbers():
    assert checked("large-and-cheap", DOTS).mistake == "other-type"


def test_the_students_figures_stay_as_they_were():
    current, other = plt.figure(), plt.figure()
    plt.figure(current)
    with out_of_sight():
        plt.plot([1, 2])
    check("line", other)
    assert plt.gcf() is current and len(plt.get_fignums()) == 2 and not current.axes


def test_a_notebook_shows_the_students_figure_and_no_other():
    cells = [
        "import matplotlib.pyplot as plt\nfrom utils import check, show\n"
        "from utils.practice.library import Exercise, everything\n"
        "code = \"ax = plt.plot([1, 2]); plt.show(); plt.plot([3]); show('a'); plt.plot([4])\"\n"
        "everything()['a'] = Exercise(name='a', lesson='', answer='ax', solution=code, hints=[],\n"
        "    why='{{ 1 }}', mistakes={},\n"
        "    setup='import matplotlib.pyplot as plt; from utils import show')",
        "check('a', ...)",
        "check('a', 3)",
        "check('a', plt.plot([1, 2]))",
        "plt.plot([1, 2]);",
    ]
    notebook = nbformat.v4.new_notebook(cells=[new_code_cell(code) for code in cells])
    execute(notebook)
    kinds = [[kind for output in cell.outputs for kind in output.data] for cell in notebook.cells]
    assert [shown.count("image/png") for shown in kinds] == [0, 0, 0, 1, 1]


@pytest.mark.parametrize(
    ("name", "labels", "mistake"),
    [
        ("draw-the-fitted-line", ("Experience (years)", "Salary"), "stale-label"),
        ("draw-the-fitted-line", ("Area", "salary"), "stale-label"),
        ("draw-the-fitted-line", ("Size", "Dollars"), None),
        ("draw-a-scatter-plot", ("Living area (sq ft)", "Sale price"), "stale-label"),
        ("draw-a-scatter-plot", ("Year", "Price of houses in the area"), None),
        ("first-scatter-plot", ("Area (sq ft)", "Price (dollars)"), "stale-label"),
    ],
)
def test_a_label_copied_from_the_lessons_example_is_refused(name, labels, mistake):
    exercise = library.find(name, library.Exercise)
    ax = exercise.run(exercise.solution)["ax"]
    ax.set(xlabel=labels[0], ylabel=labels[1])
    result = check(name, ax)
    assert (result.passed, result.mistake) == (not mistake, mistake)
