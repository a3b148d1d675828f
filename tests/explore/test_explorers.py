"""Every explorer in `explore.__all__`, and the engine under them."""

import re
from xml.etree import ElementTree

import ipywidgets as widgets
import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from matplotlib.lines import Line2D
from matplotlib.text import Text

from utils import data_path, explore, made_up
from utils.display.plots import render
from utils.explore.controls import slider
from utils.explore.engine import DRAWING, Explorer, Scene
from utils.files import LESSONS
from utils.subject.polynomials import ordinary_houses

pytestmark = pytest.mark.filterwarnings("error")
every_explorer = pytest.mark.parametrize("name", explore.__all__)


def settings_of(control):
    if isinstance(control, widgets.Checkbox):
        return [not control.value, control.value]
    if hasattr(control, "options"):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    steps = round((control.max - control.min) / control.step)
    picks = np.unique(np.linspace(0, steps, 7).round().astype(int))
    values = [control.min + int(pick) * control.step for pick in picks]
    if isinstance(control.value, tuple):
        return [(low, high) for low in values for high in values if low <= high]
    return values


def picture(explorer):
    drawn = explorer.backdrop.value + explorer.overlay.value
    return re.sub(r'id="\w+"|#[a-zA-Z]\w{10,}', "", drawn)


def assert_sound(explorer):
    assert explorer.error is None, explorer.values
    assert not re.search(r"\b(nan|inf)\b", explorer.readout), explorer.values
    assert ElementTree.fromstring(
        f'<div xmlns:xlink="xlink">{explorer.overlay.value}</div>'
    ).findall("svg")
    for line in explorer.scene.moving:
        if isinstance(line, Line2D) and line.get_visible():
            assert line.get_solid_capstyle() != "projecting", "it would overshoot its ends"
            assert_markers_are_seen(line, explorer)


def assert_markers_are_seen(line, explorer):
    """A marker keeps off the legend, and leaves the chart only with a word."""
    if line.get_marker() == "None" or not len(line.get_xydata()):
        return
    spots = line.get_transform().transform(line.get_xydata()[line.get_markevery() or slice(None)])
    if line.axes.bbox.padded(1).count_contains(spots) < len(spots):
        labels = [artist.get_text() for artist in explorer.scene.moving if isinstance(artist, Text)]
        assert "the chart" in " ".join([explorer.readout, *labels]), explorer.values
    if legend := line.axes.get_legend():
        assert not legend.get_window_extent().count_contains(spots), explorer.values


def set_to(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
    assert_sound(explorer)
    return explorer


@every_explorer
def test_every_control_through_its_range(name):
    explorer = getattr(explore, name)()
    start, first_picture = explorer.values, picture(explorer)
    sliders_first = sorted(explorer.controls.values(), key=lambda c: not hasattr(c, "readout"))
    for control in sliders_first:
        assert control.description
        settings, pictures = settings_of(control), set()
        for value in settings:
            control.value = value
            assert_sound(explorer)
            pictures.add(picture(explorer))
        assert len(pictures) > 1, f"{control.description} changes nothing"
        control.value = settings[len(settings) // 2]
    for corner in (0, -1):
        for control in explorer.controls.values():
            control.value = settings_of(control)[corner]
        assert_sound(explorer)
    explorer.reset_button.click()
    assert (explorer.values, picture(explorer)) == (start, first_picture)


@every_explorer
def test_no_label_is_cut_off(name):
    explorer = getattr(explore, name)()
    explorer.pixels()
    figure = explorer.figure
    labels = [*figure.texts, *figure.legends]
    for ax in figure.axes:
        labels += [child for child in ax.get_children() if isinstance(child, Text)]
        labels += [ax.xaxis.label, ax.yaxis.label]
    for label in labels:
        if not isinstance(label, Text) or label.get_text():
            box = label.get_window_extent()
            assert figure.bbox.padded(1).contains(*box.min), label
            assert figure.bbox.padded(1).contains(*box.max), label


@pytest.mark.parametrize("people", [10, 25])
def test_an_interval_is_drawn_as_a_miss_only_if_it_stops_short_of_the_truth(people):
    explorer = set_to(explore.many_samples(), people=people, level=99)
    everyone = made_up.salaries(100 * people, seed=1_001).set_axis(["x", "y"], axis="columns")
    samples = everyone.groupby(np.arange(len(everyone)) // people)
    ends = np.array([smf.ols("y ~ x", rows).fit().conf_int(0.01).loc["x"] for _, rows in samples])
    holds = (ends[:, 0] <= 4_500) & (ends[:, 1] >= 4_500)
    for line, expected in zip(explorer.scene.moving[:2], [ends[holds], ends[~holds]], strict=True):
        assert line.get_ydata().reshape(-1, 3)[:, :2] == pytest.approx(expected)
    assert "square" not in explorer.overlay.value  # SVG's name for a projecting end
    cut = ((ends < 1_500) | (ends > 7_500)).any(axis=1).sum()
    assert re.findall(r"off the chart: (\d+)", explorer.readout) == ([str(cut)] if cut else [])


@pytest.mark.parametrize(("degree", "houses"), [(1, 15), (10, 15), (10, 20), (10, 1_000)])
def test_an_arrow_stands_for_a_test_error_above_the_chart(degree, houses):
    explorer = set_to(explore.polynomial_degree(), degree=degree, houses=houses)
    area, price = ordinary_houses()
    curve = np.polynomial.Polynomial.fit(area[:houses], price[:houses], degree)
    too_high = np.sqrt(np.mean((price - curve(area))[1_000:] ** 2)) > 150_000
    assert explorer.scene.moving[-1].get_visible() == too_high == (degree == 10 and houses < 100)
    assert ("above the chart" in explorer.readout) == too_high


def test_the_lessons_instructions_hide_nothing():
    for x, y in [(8, 250_000), (40, 220_000), (40, 60_000)]:
        set_to(explore.move_one_point(), x=x, y=y)
    assert "off the chart" in set_to(explore.gradient_descent(), steps=500, rate=0.015).readout
    assert "off the chart" in set_to(explore.collinearity(), correlation=0.995).readout


def test_the_valuation_tools_bars_can_be_read_from_the_start_and_never_leave_the_chart():
    explorer = explore.valuation_tool()
    bars = explorer.scene.moving[0]
    ends = bars.get_transform().transform(bars.get_xydata())[:, 0]
    lengths = np.abs(ends[1::3] - ends[::3])
    assert np.median(lengths) > bars.get_linewidth() and lengths.max() > 3 * bars.get_linewidth()
    amounts = [float(text.get_text().rstrip("%")) for text in explorer.scene.moving[-8:]]
    assert amounts == pytest.approx(bars.get_xdata()[1::3], abs=0.05)
    sliders = [control for control in explorer.controls.values() if hasattr(control, "max")]
    for end in ("min", "max"):
        for control in sliders:
            control.value = getattr(control, end)
        assert bars.get_visible() and np.nanmax(np.abs(bars.get_xdata())) < bars.axes.get_xlim()[1]


def test_the_memo_gives_the_interval_within_a_rank():
    staff = pd.read_csv(data_path("professors.csv"))
    columns = pd.get_dummies(staff[["sex", "rank", "discipline"]], drop_first=True)
    X = np.column_stack([columns, staff[["yrs.since.phd", "yrs.service"]], np.ones(len(staff))])
    X, y = X.astype(float), staff["salary"].to_numpy()
    weights = np.linalg.pinv(X)
    left_out = (y - X @ weights @ y) / (1 - np.diag(X @ weights))  # HC3 uses these residuals
    gap, reach = -weights[0] @ y, 1.959964 * np.linalg.norm(weights[0] * left_out)
    explorer = set_to(explore.pay_gap(), discipline=True, years=True, rank=True, robust=True)
    assert f"from -${reach - gap:,.0f} to ${gap + reach:,.0f}" in explorer.readout
    memo = (LESSONS / "14_salary_case_study.ipynb").read_text(encoding="utf-8")
    assert re.search(rf"{round(reach - gap, -2):,.0f} less to \S*{gap + reach:.0f} more", memo)


def test_a_still_is_the_same_as_a_full_redraw_whatever_was_shown_before():
    explorer = explore.fit_a_line()
    for slope in (0, 9_000):
        still = set_to(explorer, slope=slope).pixels()
        with mpl.rc_context(DRAWING):
            redrawn = render(explorer.figure)
            for artist in explorer.scene.moving:
                explorer.figure.draw_artist(artist)
        assert np.array_equal(still, redrawn)


def test_two_explorers_share_no_id_and_no_style():
    first, second = (explore.one_price().overlay.value for _ in range(2))
    ids = [set(re.findall(r'id="([^"]+)"', svg)) for svg in (first, second)]
    assert ids[0] and not ids[0] & ids[1]
    assert "<style" not in first


def test_a_failure_in_a_callback_is_shown_and_passes():
    def draw(figure):
        return Scene([], lambda n: f"{1 / n}")

    explorer = Explorer(draw, "A fraction", n=slider("n", 1, 0, 4, 1))
    explorer.controls["n"].value = 0
    assert "ZeroDivisionError" in explorer.overlay.value
    explorer.controls["n"].value = 4
    assert (explorer.error, explorer.readout) == (None, "0.25")
