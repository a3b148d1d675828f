"""Lesson 15's report is of one table and one run, however the cells are run."""

import contextlib
import copy
import re
from pathlib import Path

import numpy as np
import pytest

from tests.own_data.made_up_tables import dated, plain
from tests.own_data.workbench import CELLS, cell_with, run
from utils import write_report
from utils.errors import PlainError

pytestmark = pytest.mark.filterwarnings("error")
MINE = {"path": "mine.csv", "outcome": "y", "logs": False}
WORDS = {"title": "My title", "question": "My question", "conclusion": "It's what I found"}
YOURS = [cell for cell in CELLS if cell.startswith("# YOURS")]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plain().to_csv("mine.csv", index=False)


def reports():
    return [
        path.read_text(encoding="utf-8")
        for path in sorted(Path().glob("*.html"), key=lambda p: p.stem)
    ]


def step_through(cells, names, **edits):
    """As Shift+Enter does, whatever the errors."""
    for cell in cells:
        with contextlib.suppress(PlainError):
            run([cell], names, **edits)


def test_a_whole_run_is_reported_in_one_file():
    lesson = run(**MINE, **WORDS)
    (page,) = reports()
    for words in [
        "<h1>My title",
        "My question",
        "what I found",
        "120 rows and 3 columns from mine.csv",
    ]:
        assert words in page
    assert lesson["prediction"] in page and lesson["scores"].iloc[1, 0] in page
    assert page.count("<img") == 2 and not re.search(r'(src|href)="(?!data:)', page)


@pytest.mark.parametrize(
    "cell", [cell for cell in CELLS[:-3] if "report.add" in cell], ids=lambda c: c[:20]
)
def test_results_from_before_a_cell_that_ran_again_are_refused(cell):
    lesson = run(CELLS[:-1], **MINE)
    with pytest.raises(PlainError, match="Run All"):
        run([cell, CELLS[-1]], lesson, **MINE)
    assert not reports()


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ("table = table.drop(3)", "table"),
        ("table.loc[3, 'Rent'] = 1", "table"),
        ("logged.append('Floor')", "logged"),
        ("logs = False", "logs"),
        ("path = 'mine.csv'", "path"),
        ("case = data.new_row({'Floor': 1})", "case"),
    ],
)
def test_results_from_before_a_change_are_refused(change, name):
    lesson = run(CELLS[:-1])
    with pytest.raises(PlainError, match=f"`{name}` has changed"):
        run([change, CELLS[-1]], lesson)


@pytest.mark.parametrize("first", ["outcome = ", "new_row"])
def test_skipping_any_one_cell_saves_the_right_report_or_none(first, monkeypatch):
    monkeypatch.setattr("utils.own_data.report.render", lambda figure: np.zeros((1, 1, 3), "uint8"))
    table = plain(rows=40).assign(x=lambda table: table["x"] + 10)
    edits = MINE | {"path": table, "case": {"x": 12}}
    edits |= {"logged": ["x"]} if first == "outcome = " else {}
    before = {}
    step_through(CELLS, {}, **edits)
    (right,) = reports()
    step_through(CELLS[:-1], before, **MINE | {"path": table})
    start = next(n for n, cell in enumerate(CELLS) if first in cell)
    for skipped in range(start + 1, len(CELLS) - 2):
        lesson = dict(before)
        lesson["report"] = copy.deepcopy(before["report"], {id(before): lesson})
        step_through(CELLS[start:skipped] + CELLS[skipped + 1 :], lesson, **edits)
        assert reports() == [right], CELLS[skipped]


def test_running_only_the_edited_cells_saves_nothing():
    lesson = run(CELLS[:-1])
    step_through([*YOURS, CELLS[-1]], lesson, **MINE, **WORDS)
    assert not reports()


@pytest.mark.parametrize("edits", [{"path": "no such.csv"}, {"outcome": "no such"}])
def test_after_a_refusal_the_last_table_is_not_reported(edits):
    step_through(CELLS[1:], run(CELLS[:-1]), **edits)
    assert not reports()


@pytest.mark.parametrize("case", ['{"District": "Atlantis"}', '{"District": Centre}'])
def test_a_refused_case_does_not_get_the_last_ones_prediction(case, capsys):
    lesson = run(CELLS[:-1])
    first = CELLS.index(cell_with("new_row"))
    with pytest.raises((PlainError, NameError)):
        run([CELLS[first].replace("new_row({})", f"new_row({case})")], lesson)
    capsys.readouterr()
    step_through(CELLS[first + 1 :], lesson)
    assert not capsys.readouterr().out and not reports()


def test_a_new_case_needs_only_the_cells_from_there():
    lesson = run(CELLS[:-1])
    run(CELLS[CELLS.index(cell_with("new_row")) :], lesson, case={"Size (m²)": 123.4})
    assert "123.4" in reports()[0] and lesson["prediction"] in reports()[0]


def test_the_examples_words_stay_with_the_example(capsys):
    run()
    run(**MINE)
    example, mine = reports()
    assert "<h1>What should a flat" in example and "A letting agency" in example
    assert "<h1>Draft: y in mine.csv" in mine and not re.search("flat|agency|Replace this", mine)
    assert "the title is the example's" in capsys.readouterr().out


def test_the_last_projects_words_stay_with_that_project():
    plain(seed=1).to_csv("other.csv", index=False)
    run(**MINE, **WORDS)
    run(**MINE, **WORDS, case={"x": 2})
    run(**MINE | {"path": "other.csv"}, **WORDS | {"title": "New title"})
    assert ["what I found" in page for page in reports()] == [True, True, False]
    assert "<h1>New title" in reports()[2]


def test_a_case_shows_dates_as_dates():
    run(path=dated(), outcome="y", time="date", case={"date": "2020-01-15"})
    assert ">2020-01-15</td>" in reports()[0] and "2020.0" not in reports()[0]


def test_odd_names_stay_text():
    names = {"x": 'prix "$a^$" é', "kind": "<b>it's</b>", "y": "$\\frac$ <script>"}
    table = plain().replace({"a": "<i>$^$"}).rename(columns=names)
    lesson = run(path=table, outcome=names["y"], title="<b>", pictures=True)
    assert not re.search("<(b|i|script)>", reports()[0]) and "&lt;script&gt;" in reports()[0]
    assert "$" not in lesson["data"]._repr_html_() + lesson["meanings"]._repr_html_()


def test_an_earlier_report_is_never_replaced():
    first, again, other = (write_report("r.html", title, {}) for title in "AAB")
    assert (first.name, again.name, other.name) == ("r.html", "r.html", "r-2.html")
    assert "<h1>A</h1>" in first.read_text(encoding="utf-8")


def test_corrections_are_reported_and_do_not_make_it_another_project():
    run(**MINE, **WORDS)
    run(
        **MINE,
        **WORDS,
        correction="table = table.drop(7).drop(columns='kind'); table.loc[3, 'x'] = 2",
    )
    assert "what I found" in reports()[1] and "<p>None.</p>" in reports()[0]
    assert "Rows left out (1): 7\nColumns left out (1): kind\n" in reports()[1]
    assert "changed or moved (1): x" in reports()[1]


@pytest.mark.parametrize(
    ("correction", "units"),
    [
        ("", "x: m²\ny: £"),
        ("table = table.drop(3).sort_values('y'); table.loc[5, 'x'] = 4", "x: m²\ny: £"),
        ("table['x'] = table['x'] * 10.764", "y: £"),
        ("table = table.drop(columns='x')", "y: £"),
    ],
)
def test_it_gives_the_units_that_still_hold_and_none_of_the_readers_advice(correction, units):
    table = plain().assign(
        x=lambda t: t["x"].map("{:.2f} m²".format), y=lambda t: (t["y"] + 50).map("£{:.2f}".format)
    )
    table.replace("a", "à").to_csv("mine.csv", index=False, encoding="cp1252")
    lesson = run(correction=correction, **MINE)
    (page,) = reports()
    assert sorted(re.search("(?s)Units</h2>\n<p>(.*?)</p>", page)[1].split("\n")) == units.split(
        "\n"
    )
    assert "garbled" in "".join(lesson["table"].attrs["notes"])
    assert "The text was read as" in page and "garbled" not in page
