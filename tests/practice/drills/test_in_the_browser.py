"""The drill in real JupyterLab, by keyboard alone."""

import os
from datetime import UTC, datetime
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.lab import needs_chromium, running_lab
from utils.practice import record

pytestmark = needs_chromium
PLANNED = """from utils.practice.drills import choosing, sitting, templates, widget
names = ["rmse-from-a-table", "is-it-least-squares", "score-with-r2", "r-squared-in-a-report"]
plan = choosing.Plan([templates.all_templates()[name] for name in names])
widget.DrillWidget(lambda: sitting.Sitting(plan))"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


def enter(lab, typed, then):
    lab.page.keyboard.type(typed)
    lab.page.keyboard.press("Enter")
    expect(lab.find(".course-drill")).to_contain_text(then)
    expect(lab.find(".course-drill input")).to_be_focused()
    expect(lab.find(".course-drill input")).to_be_in_viewport()
    if pictures := os.environ.get("SCREENSHOTS"):
        lab.page.screenshot(path=Path(pictures, f"{datetime.now():%H%M%S%f}.png"))


def test_a_whole_sitting(lab):
    lab.write("planned.ipynb", PLANNED, "# the next cell")
    lab.open("planned.ipynb")
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.find(".course-drill input")).to_be_focused()
    enter(lab, "<b>dd a x</b>", "<b>dd a x</b> does not count")  # keys of command mode
    enter(lab, "sqrt(1,000,000)", "Not quite: 1,000")
    enter(lab, "", "Question 2 of 4")
    enter(lab, "?", "Answer: (")
    enter(lab, "", "Question 3 of 4")
    enter(lab, "model.score(X, y)", "Does yours do the same?")
    enter(lab, "y", "Right")
    enter(lab, "", "Question 4 of 4")
    enter(lab, "?", "Answer:")
    lab.page.keyboard.type("\n?\n\n?\n\n?\n")  # faster than the kernel can reply
    enter(lab, "", "1 of 4 right at the first try")
    expect(lab.find(".jp-Cell")).to_have_count(2)
    assert [e.verdict for e in record.read(lab.folder)] == ["wrong", "wrong", "passed", "wrong"]

    expect(lab.find(".course-drill a[href^=http]")).to_have_count(3)  # once Jupyter has them
    lab.page.keyboard.press("Shift+Tab")
    expect(lab.find(".course-drill a").last).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(lab.find("h2").filter(has_text="Compared with what?")).to_be_in_viewport()


def test_the_practice_page(lab):
    record.append(lab.folder, [record.Entry(datetime.now(UTC), "check", "cod-function", "passed")])
    lab.open("practice.ipynb")
    for _ in range(2):
        lab.page.keyboard.press("Shift+Enter")
    expect(lab.find(".course-drill input")).to_be_focused()
    enter(lab, "?", "Answer:")
    enter(lab, "stop", "0 of 1 right")


def test_recall_questions_take_the_focus_and_shift_enter_goes_on(lab):
    lab.write("lesson.ipynb", "from utils import drill\n\ndrill(before=6)", "'went on'")
    lab.open("lesson.ipynb")
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.find(".course-drill")).to_contain_text("Question 1 of 2")
    expect(lab.find(".course-drill input")).to_be_focused()
    enter(lab, "?", "Answer:")
    with lab.page.expect_response(
        lambda response: (
            "/contents/lesson.ipynb" in response.url and response.request.method == "PUT"
        )
    ):
        lab.page.keyboard.press("ControlOrMeta+s")
    assert nbformat.read(lab.folder / "lesson.ipynb", as_version=4).cells[0].outputs
    expect(lab.find(".course-drill input")).to_be_focused()
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.find(".jp-mod-active .jp-InputArea")).to_contain_text("went on")
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.find(".jp-OutputArea-output").last).to_contain_text("went on")
