"""The judge, on planted troubles and on bad input. benchmarks/judge.py measures it in full."""

import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor

from tests.practice.planted import EXPECTED, complains, is_named, plant
from utils.display import outputs, plots
from utils.errors import PlainError
from utils.files import LESSONS
from utils.practice import record
from utils.practice.judging import Judge, lessons, pictures
from utils.practice.judging.columns import strays
from utils.practice.judging.pictures import Scatter

SEEDS = range(500, 508)


@pytest.fixture(scope="module")
def case():
    return plant("curve", 0)


@pytest.fixture
def shown(monkeypatch):
    """What a notebook would be sent, as (data, metadata)."""
    sent = []
    for module in (outputs, pictures):
        monkeypatch.setattr(module, "get_ipython", object)
    for module in (outputs, plots):
        monkeypatch.setattr(
            module,
            "display",
            lambda data, metadata=None, raw=True: sent.append((data, metadata)),
        )
    return sent


def judge_for(case, train=None, held_out=None, **options):
    train = case.train if train is None else train
    held_out = case.held_out if held_out is None else held_out
    return Judge("test", train, held_out, "y", case.true[0], **options)


def test_names_planted_troubles_and_leaves_the_truth_alone():
    named, complaints = dict.fromkeys(EXPECTED, 0), []
    for trouble in EXPECTED:
        for seed in SEEDS:
            scale = ["amounts", "percentages"][seed % 2]
            case = plant(trouble, seed, scale=scale, grouped=seed % 4 == 0)
            named[trouble] += is_named(trouble, case.judge.assess(*case.flawed))
            complaints.append(complains(case.judge.assess(*case.true)))
    assert min(named.values()) >= 6 and sum(named.values()) >= 0.9 * len(complaints), named
    assert np.mean(complaints) <= 0.05


@pytest.mark.parametrize("scale", ["amounts", "percentages"])
def test_the_scores_are_those_of_the_two_halves(case, scale):
    judge, actual = judge_for(case, scale=scale), case.held_out["y"].to_numpy()
    predicted = case.true[0] + 0.1
    assert sorted([*judge._feedback_rows, *judge._sealed_rows]) == list(range(len(actual)))
    said = [
        j.assess(predicted).paragraphs[0] for j in (judge, judge_for(case, scale=scale, level=0.9))
    ]
    for words, rows in zip(said, [judge._sealed_rows, judge._feedback_rows], strict=True):
        misses = (actual - predicted)[rows]
        rmse, median = np.sqrt(np.mean(misses**2)), np.median(abs(misses) / actual[rows])
        assert (f"RMSE is {rmse:.3g}" if scale == "amounts" else f"is {median:.1%}") in words


def test_groups_stay_whole():
    case = plant("curve", 1, grouped=True)
    groups, judge = case.held_out["group"].to_numpy(), case.judge
    assert not set(groups[judge._feedback_rows]) & set(groups[judge._sealed_rows])


def test_suiting_the_feedback_rows_does_not_pass_and_says_why(case):
    judge = judge_for(case)
    tuned, rows = case.flawed[0].copy(), judge._feedback_rows
    for share in (0.7, 0.8, 0.9, 0.9):
        tuned[rows] = share * case.held_out["y"].to_numpy()[rows] + (1 - share) * case.true[0][rows]
        result = judge.assess(tuned).result
    assert not result and result.mistake == "sealed-rows" and "your 3 tries" in result.message


def test_a_failure_tells_nothing_of_the_sealed_outcomes(case):
    changed = case.held_out.copy()
    changed.iloc[case.judge._sealed_rows, changed.columns.get_loc("y")] += 0.5
    replies = [judge_for(case, held_out=t).assess(case.flawed[0]) for t in (case.held_out, changed)]
    assert replies[0].result == replies[1].result


def test_what_the_benchmark_leaves_too_is_not_held_against_anyone(case):
    judge = Judge("test", case.train, case.held_out, "y", case.flawed[0])
    assert not complains(judge.assess(case.flawed[0] + 0.05))
    assert not complains(judge.assess(case.true[0]))


def spoil(values, with_what):
    return [with_what, *values[1:]]


BAD = {
    "length": [lambda p: p[:-1], lambda p: [], lambda p: 3.0, lambda p: None],
    "training-rows": [lambda p: p[:400]],
    "order": [lambda p: p[::-1], np.sort, np.random.default_rng(0).permutation],
    "other-table": [lambda p: np.random.default_rng(0).permutation(p) * 9],
    "gaps": [lambda p: spoil(p, np.nan), lambda p: spoil(p, None), lambda p: spoil(p, pd.NA)],
    "infinite": [lambda p: spoil(p, np.inf), lambda p: p * 1e200],
    "logs": [np.log, np.log10],
    "constant": [lambda p: p * 0 + 100, lambda p: p * 0],
    "shape": [lambda p: np.column_stack([p, p]), lambda p: p[:, None] - p],
    "a-model": [lambda p: LinearRegression(), lambda p: LinearRegression().predict],
    "not-numbers": [str, set, lambda p: p > 100, lambda p: p * 1j, lambda p: [[1, 2], [3]]],
}


@pytest.mark.parametrize("mistake", BAD)
def test_bad_input_gets_one_sentence(case, mistake):
    for make in BAD[mistake]:
        reply = case.judge.assess(make(case.true[0]), *case.true[1:])
        assert (reply.verdict, reply.mistake, reply.trouble) == ("wrong", mistake, None)
        assert reply.result.message.endswith(".") and ". " not in reply.result.message


def test_a_few_rows_out_of_order_are_known_by_their_labels(case):
    labelled = pd.Series(case.true[0], case.held_out.index)
    assert case.judge.assess(labelled.iloc[[1, 0, *range(2, 600)]]).mistake == "order"


def test_training_predictions_of_the_right_length():
    case = plant("curve", 0, new_rows=400)
    fitted = LinearRegression().fit(case.train[["a", "c"]], case.train["y"])
    assert case.judge.assess(fitted.predict(case.train[["a", "c"]])).mistake == "training-rows"


def test_any_container_will_do(case):
    for wrap in (list, tuple, pd.Series, pd.DataFrame, lambda p: pd.array(p, "Float64")):
        assert case.judge.assess(*map(wrap, case.true)).result.passed


def test_bad_ranges(case):
    middle, low, high = case.true
    rigged = np.where(np.arange(600) % 10, 1e6, 0)  # holds exactly 90%
    for ends, mistake in [
        ((), "no-ranges"),
        ((..., ...), "no-ranges"),
        ((low,), "one-end"),
        ((high, low), "ranges-backwards"),
        ((np.log(low), np.log(high)), "logs"),
        ((low - middle, high - middle), "ranges-elsewhere"),
        ((middle, middle), "ranges-narrow"),
        ((middle - rigged, middle + rigged), "ranges-wide"),
        ((low - np.inf, high), "infinite"),
    ]:
        reply = case.judge.assess(middle, *ends)
        assert (reply.verdict, reply.mistake) == ("wrong", mistake)


def test_other_troubles(case):
    truth, noise = case.true[0], np.random.default_rng(0).normal(size=600)
    coded = np.arange(600) % 30 == 0
    with_code = case.held_out.assign(c=case.held_out["c"].mask(coded, -999))
    slipped = case.train.assign(y=case.train["y"] * np.where(np.arange(400) % 100, 1, 10))
    for tables, predicted, mistake in [
        ({}, truth + 2, "offset"),
        ({}, truth + 2 * noise, "no-pattern"),
        ({}, spoil(truth, 5_000), "wild"),
        ({"held_out": with_code}, truth - 900 * coded, "stray-values"),
        ({"held_out": with_code}, truth - 10 * coded, "stray-values"),
        ({"train": slipped}, truth + 9, "stray-outcomes"),
        ({"train": case.train.assign(tax=case.train["y"])}, 90 + truth / 10, "leak"),
    ]:
        assert judge_for(case, **tables).assess(predicted).mistake == mistake


def test_an_overfitted_learner_is_sent_to_lesson_11():
    case = plant("narrow ranges", 0)
    columns = ["a", "b", "c"]
    learner = KNeighborsRegressor(1).fit(case.train[columns], case.train["y"])
    assert "lesson 11" in case.judge.assess(learner.predict(case.held_out[columns])).result.message


def test_untidy_columns_do_not_get_in_the_way(case):
    def untidy(table):
        return table.assign(
            empty=np.nan,
            same=1,
            label=table.index.astype(str),
            flag=table["c"] > 0,
            gappy=table["idle"].where(table["b"] > 1).astype("Float64"),
            endless=table["idle"].where(table["b"] > 0.5, np.inf),
            kind=table["site"].where(table["b"] > 1).astype("category"),
            when=pd.Timestamp("2020-01-01", tz="UTC") + pd.to_timedelta(table["code"], "D"),
        )

    judge = judge_for(case, untidy(case.train), untidy(case.held_out))
    assert is_named("curve", judge.assess(case.flawed[0]))


def test_a_long_tail_is_not_stray():
    values = np.exp(np.linspace(0, 5, 300))
    assert not strays(values).any()
    assert np.flatnonzero(strays(np.r_[-999, values, 9999])).tolist() == [0, 301]


@pytest.mark.parametrize("trouble", ["slope by level", "level"])
def test_names_stay_text(trouble, shown):
    case = plant(trouble, 0)
    names = {"b": r"<b>$\frac$ `x`", "site": "_<script>$^$ 面积"}
    tables = [
        table.assign(site="<i>$" + table["site"] + "^$").rename(columns=names)
        for table in (case.train, case.held_out)
    ]
    judge_for(case, *tables).judge(case.flawed[0])
    html = "".join(data.get("text/html", "") for data, _ in shown)
    assert "&lt;script&gt;" in html and 'href="08_categories_and_curves.ipynb#' in html
    assert not any(markup in html for markup in ["<script>", "<b>", "<i>", "$"])
    assert "misses" in shown[1][1]["image/png"]["alt"]


def test_verdicts_are_recorded_and_blanks_are_not(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    record.begin(tmp_path)
    judge = judge_for(case)
    assert judge.judge(...).message.startswith("Not tried yet")
    assert not judge.judge(case.flawed[0]) and judge.judge(case.true[0])
    assert [entry[1:] for entry in record.read(tmp_path)] == [
        ("judge", "test", "wrong", "curve"),
        ("judge", "test", "passed", ""),
    ]


def test_a_judge_that_is_set_up_wrongly_says_so(case):
    for options in [{"scale": "logs"}, {"level": 90}, {"group": "nothing"}, {"group": "site"}]:
        with pytest.raises(PlainError):
            judge_for(case, **options)


def test_every_link_leads_to_a_section(monkeypatch):
    """JupyterLab finds a heading by its words with hyphens, unless a URL would encode them."""
    monkeypatch.chdir(LESSONS)
    for lesson in vars(lessons).values():
        if isinstance(lesson, lessons.Lesson):
            name, anchor = re.search(r'href="(.+)#([\w:?=,-]+)">', lesson.link(), re.ASCII).groups()
            places = [
                (heading.replace(" ", "-"), f"cell-id={cell.id}")
                for cell in nbformat.read(name, as_version=4).cells
                for heading in re.findall(r"(?m)^##+ (.+)", cell.source)
            ]
            found = [words for words, cell in places if anchor in (words, cell)]
            assert found == [lesson.heading.replace(" ", "-")], lesson


def test_no_reply_contradicts_its_own_figures():
    endings = set()
    for seed in SEEDS:
        case = plant("curve", seed)
        middle, low, high = case.true
        for share in np.linspace(0, 1, 7):
            shift = share * (case.flawed[0] - middle)
            for ends in [(), (low + shift, high + shift)]:
                reply = case.judge.assess(middle + shift, *ends)
                words = reply.result.message
                yours = float(re.search(r"RMSE is ([\d.]*\d)", words)[1])
                aim = re.search(r"Aim for ([\d.]*\d)", words)
                limit = re.search(r"limit of ([\d.]*\d)", words)
                assert not aim or yours > float(aim[1])
                assert bool(limit) == reply.result.passed and not (limit and aim)
                assert not limit or yours <= float(limit[1])
                if will_do := "predictions will do" in words:
                    assert case.judge.assess(middle + shift, low, high).result.passed
                endings.add((bool(aim), bool(limit), will_do))
    assert len(endings) >= 3


def test_a_tilt_is_described_as_the_plot_shows_it(case):
    truth = case.true[0]
    judge = judge_for(case, case.train[["y"]], case.held_out[["y"]])  # no column to blame
    reply = judge.assess(truth + 0.6 * (truth - truth.mean()))
    assert reply.mistake == "bold"
    assert re.search(r"lowest are \S+ too low, and the highest \S+ too high", reply.trouble.words)
    lifted = judge.assess(truth + 0.6 * (truth - truth.min()) + 2)
    assert "too low" not in lifted.trouble.words


def test_ranges_that_widen_too_little_are_told_so():
    case = plant("funnel", 3, new_rows=2_000)
    middle, low, high = case.true
    for power, words in [(0, "does not follow"), (0.3, "but not by enough")]:
        half = (high - middle) ** power * np.median(high - low) ** (1 - power) / 2 ** (1 - power)
        assert words in case.judge.assess(middle, middle - half, middle + half).trouble.words
    assert "below zero" in case.judge.assess(middle, spoil(low, 1e3), high).result.message


def test_ranges_that_fail_through_drift_are_told_so_and_the_cure_works():
    case = plant("drift", 1, grouped=True)  # its training rows happen to show no trend
    middle, low, high = case.flawed
    reply = case.judge.assess(middle, low, high)
    assert reply.mistake == "drift" and "Widen the ranges" in reply.trouble.words
    wider = 1.4 * (high - middle)
    assert case.judge.assess(middle, middle - wider, middle + wider).result.passed


def test_predictions_that_hardly_vary_look_it(case):
    judge = judge_for(case, case.train.assign(tax=case.train["y"]))
    trouble = judge.assess(90 + case.true[0] / 10).trouble
    ax = trouble.picture.figure().axes[0]
    assert trouble.words.startswith(ax.get_title()) and ax.get_xlim() == pytest.approx(
        ax.get_ylim()
    )


def test_a_missing_predictor_is_not_said_to_have_a_curve():
    for seed in SEEDS:
        case = plant("predictor", seed)
        assert "leaves it out" in case.judge.assess(*case.flawed).trouble.words


def test_of_columns_in_step_the_one_that_the_model_uses_leads(case):
    rng = np.random.default_rng(0)
    train, new = (
        table.assign(twin=table["a"] + rng.normal(0, 0.05, len(table)))
        for table in (case.train, case.held_out)
    )
    for used in ("a", "twin"):
        columns = [used, "b", "c"]
        predicted = LinearRegression().fit(train[columns], train["y"]).predict(new[columns])
        trouble = judge_for(case, train, new).assess(predicted).trouble
        assert trouble.words.startswith(f"Your misses bend with `{used}`")
        assert trouble.picture.x.name == used


def test_passing_ranges_with_width_to_spare_are_told_how_much():
    case = plant("curve", 0, new_rows=2_000)
    middle, _, high = case.true
    assert "wider" not in case.judge.assess(*case.true).result.message
    half = 1.3 * (high - middle)
    result = case.judge.assess(middle, middle - half, middle + half).result
    spare = int(re.search(r"about (\d+)% narrower", result.message)[1]) / 100
    assert result.passed and spare == pytest.approx(1 - 1 / 1.3, abs=0.05)


def test_a_core_lesson_is_linked_first(case):
    said = case.judge.assess(*case.flawed).result.message
    assert re.search(r"See lesson 08 .*logs.*\. There is more in lesson 18", said)
    funnel = plant("funnel", 3, new_rows=2_000)
    assert "See lesson 12" in funnel.judge.assess(*funnel.flawed).result.message
    assert lessons.pointer((lessons.TIME,)) == "See lesson 16 (rows in time)."


def test_a_plot_keeps_every_average_in_view():
    levels = pd.Series(["rare"] * 10 + ["usual"] * 990, name="grade")
    misses = np.random.default_rng(0).normal(size=1_000) - 30 * (levels == "rare").to_numpy()
    misses[-1] = 200
    (ax,) = Scatter("", "", levels, misses, "").figure().axes
    assert ax.get_ylim()[0] < misses[:10].mean() and ax.get_ylim()[1] < 200
