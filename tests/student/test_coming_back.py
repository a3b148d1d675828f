"""A second sitting, and other things that happen off the script, in real JupyterLab."""

import re

import nbformat
from playwright.sync_api import expect

from regression_course.student.reminders.missing_names import advice_on, is_made_in
from tests.lab import needs_chromium, running_lab
from utils.files import LESSONS
from utils.practice.work import read_work

LESSON = "06_measuring_error.ipynb"


def type_in(lab, name, answers):
    notebook = nbformat.read(lab.folder / name, as_version=4)
    for cell in notebook.cells:
        for blank, answer in answers.items():
            cell.source = cell.source.replace(f"{blank} = ...", f"{blank} = {answer}")
    nbformat.write(notebook, lab.folder / name)


def run_cell(lab, words):
    cell = lab.find(".jp-CodeCell").filter(has=lab.page.locator(".jp-InputArea", has_text=words))
    lab.centre(cell)
    cell.locator(".jp-InputPrompt").click()
    lab.page.keyboard.press("Control+Enter")
    return cell


@needs_chromium
def test_a_student_stops_and_comes_back(tmp_path):
    with running_lab(tmp_path) as lab:
        type_in(
            lab, LESSON, {"rmse": "1 / 0", "adjusted": "1 - 0.2 * 29 / 19", "smallest_mae": 60_000}
        )
        lab.open(LESSON)
        lab.run_all()
        # At an error JupyterLab wipes the stars of waiting cells, though they go on to run.
        expect(lab.find(".jp-CodeCell .jp-InputPrompt").last).to_have_text(re.compile(r"\d"))
        assert read_work(lab.folder).solved == {"adjusted-r2"}  # past the error, and unsaved
        reply = (
            lab.find(".jp-CodeCell")
            .filter(has_text='"best-single-guess"')
            .locator(".jp-OutputArea")
        )
        lab.centre(reply)
        expect(reply.get_by_text("Which single number")).to_be_attached()
        expect(reply.get_by_text("Which single number")).to_be_hidden()
        reply.get_by_text("Hint 1 of 2").click()
        expect(reply.get_by_text("Which single number")).to_be_visible()
        reply.get_by_text("The solution").click()
        expect(reply.locator("pre")).to_contain_text("np.median")

    with running_lab(tmp_path) as lab:
        lab.page.goto(f"{lab.address}/?token={lab.token}")
        expect(lab.find("h1")).to_contain_text("Measuring error")
        lab.open(LESSON)
        cell = run_cell(lab, "explore.one_outlier")
        expect(cell.locator(".jp-OutputArea")).to_have_text(
            re.compile("^'explore' is made in a cell above")
        )
        lab.menu("Run", "Run All Above Selected Cell")
        expect(run_cell(lab, "explore.one_outlier").locator(".noUi-handle")).to_have_count(1)

        lab.open("00_start_here.ipynb")
        row = run_cell(lab, "contents()").locator("tr", has_text="go on here")
        expect(row).to_contain_text("1 of 6")
        row.get_by_role("link").click()
        expect(lab.page.locator("#jp-main-dock-panel .lm-mod-current")).to_have_text(LESSON)


@needs_chromium
def test_values_can_be_typed_as_they_are_shown_and_a_typo_stays_a_typo(tmp_path):
    with running_lab(tmp_path) as lab:
        lab.write("a.ipynb", "from utils import explore\nexplore.fit_a_line()", "explroe")
        lab.open("a.ipynb")
        lab.run_all()
        expect(lab.find(".jp-OutputArea").last).to_contain_text("'explroe' is not defined")
        box = lab.find(".widget-readout").first
        for typed, key, value in [
            ("32,000", "Enter", 32),
            ("$41,000", "Tab", 41),
            ("25k", "Enter", 25),
        ]:
            box.fill(typed)
            box.press(key)
            expect(lab.find(".course-readout")).to_contain_text(f"{value},000 +")


def test_a_deleted_cell_is_given_back(tmp_path, monkeypatch):
    notebook = nbformat.read(LESSONS / "04_fit_a_line.ipynb", as_version=4)
    (deleted,) = [cell for cell in notebook.cells if "ames = load_ames()" in cell.source]
    notebook.cells.remove(deleted)
    nbformat.write(notebook, tmp_path / "04_fit_a_line.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "04_fit_a_line.ipynb"))
    exercise = 'check("first-ames-model", model)'
    assert advice_on("ames", exercise, None).endswith(f"run it:\n\n{deleted.source}")
    assert "Run All Above" in advice_on("salaries", exercise, None)
    assert advice_on("amse", exercise, None) == ""


def test_which_names_the_cells_above_make():
    cells = ["import numpy as np\nfrom utils import hint\na, b = g(c, alpha=1)", "not ( Python"]
    cells.append("def f(n):\n    model = n\nfor row in a:\n    pass")
    asked = ["np", "hint", "a", "b", "f", "row", "numpy", "c", "alpha", "n", "model"]
    assert [name for name in asked if is_made_in(name, cells)] == asked[:6]
