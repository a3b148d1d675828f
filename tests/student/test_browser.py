"""The course in real JupyterLab."""

import re

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from tests.lab import needs_chromium, running_lab
from utils.practice.record import COURSE_KEY

pytestmark = needs_chromium


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


def test_the_server_wants_its_token_and_listens_on_loopback_only(lab):
    assert lab.page.request.get(f"{lab.address}/api/contents?token=wrong").status == 403
    listening = [
        connection.laddr.ip
        for child in psutil.Process().children(recursive=True)  # on Windows, behind a launcher
        for connection in child.net_connections()
        if connection.status == "LISTEN"
    ]
    assert set(listening) == {"127.0.0.1"}


def test_a_student_lands_on_lesson_00_and_needs_no_network(lab):
    requested = []
    lab.page.on("request", lambda request: requested.append(request.url))
    lab.page.goto(f"{lab.address}/?token={lab.token}")
    expect(lab.find("h1")).to_contain_text("Start here")
    expect(lab.find(".jp-RenderedImage img").first).to_be_in_viewport()
    lab.wait_until_idle()
    lab.find(".jp-CodeCell .cm-content").first.click()
    lab.page.keyboard.press("Shift+Enter")  # which scrolls on, past the picture
    expect(lab.find(".course-explorer")).to_be_in_viewport(ratio=0.99)
    lab.run_all()
    expect(lab.find(".noUi-handle")).to_have_count(1)
    expect(lab.page.get_by_text("Jupyter news")).to_have_count(0)
    assert all(url.startswith((lab.address, "data:", "blob:")) for url in requested)


def test_a_slider_moves_the_picture_and_the_mse(lab):
    lab.open("04_fit_a_line.ipynb")
    lab.run_all()
    explorer = lab.find(".course-explorer").first
    lab.centre(explorer)
    expect(explorer).to_be_in_viewport(ratio=1)
    readout, picture = explorer.locator(".course-readout"), explorer.locator("img.course-layer")
    mse, before = re.search(r"MSE: \S+", readout.inner_text())[0], picture.screenshot()

    slope = explorer.locator(".noUi-handle").nth(1)
    slope.press("ArrowRight")
    expect(readout).to_contain_text("4,050 × years")
    slope.drag_to(explorer.locator(".widget-readout").nth(1))
    expect(readout).to_contain_text("9,000 × years")
    assert mse not in readout.inner_text() and picture.screenshot() != before
    assert explorer.locator("svg").bounding_box() == pytest.approx(picture.bounding_box(), abs=1)

    explorer.get_by_role("button", name="Reset").click()
    expect(readout).to_contain_text(mse)


def test_a_run_that_stops_shows_where_and_a_widget_says_when_it_is_off(lab):
    filler = ["print('line\\n' * 30)"] * 4
    stop = "from utils import read_table\nread_table('nowhere.csv')"
    lab.write(
        "stops.ipynb",
        "from utils import quiz\nquiz('doubling-the-size')",
        *filler,
        stop,
        *filler * 6,
    )
    lab.open("stops.ipynb")
    lab.run_all()
    expect(lab.find(".jp-OutputArea pre").filter(has_text="nowhere.csv")).to_be_in_viewport()
    with lab.page.expect_response(
        lambda response: response.request.method == "PUT" and "/contents/" in response.url
    ):
        lab.menu("File", "Save Notebook")
    (saved,) = nbformat.read(lab.folder / "stops.ipynb", as_version=4).cells[5].outputs
    assert saved.output_type == "error"

    notice = "getComputedStyle(document.querySelector('.course-quiz'), '::before').content"
    assert lab.page.evaluate(notice) == "none"
    lab.menu("Kernel", "Shut Down Kernel")  # as `start` does to save memory
    lab.page.wait_for_function(f"{notice}.includes('Run the cell again')")


def test_running_an_explorer_fifty_times_leaves_one(lab):
    count = "import ipywidgets\nlen(ipywidgets.widgets.widget._instances)"
    lab.write(
        "again.ipynb",
        "from utils import explore\nexplore.read_a_prediction()",
        "explore.one_price()",
        count,
    )
    lab.open("again.ipynb")
    lab.run_all()
    before = lab.find(".jp-OutputArea-output").last.inner_text()
    lab.find(".jp-InputPrompt").first.click()
    for _ in range(50):
        lab.page.keyboard.press("Control+Enter")
    expect(lab.find(".jp-InputPrompt").first).to_have_text("[53]:")
    lab.find(".jp-InputPrompt").last.click()
    lab.page.keyboard.press("Control+Enter")
    expect(lab.find(".jp-InputPrompt").last).to_have_text("[54]:")
    assert lab.find(".jp-OutputArea-output").last.inner_text() == before
    other = lab.find(".course-explorer").nth(1)
    other.locator(".noUi-handle").last.press("End")
    expect(other).not_to_contain_text("for 84% of houses")


def test_a_quiz_answers_and_saved_work_reopens_with_pictures(lab):
    lab.write(
        "mine.ipynb",
        "from utils import *\nexplore.fit_a_line()",
        "check('price-per-square-foot', 1600 / 200000)",
        "quiz('doubling-the-size')",
    )
    lab.open("mine.ipynb")
    lab.run_all()
    question = lab.find(".course-quiz")
    question.get_by_role("radio", name="less than double").press("Space")
    question.get_by_role("button").press("Enter")
    expect(question).to_contain_text("Right.")

    with lab.page.expect_response(
        lambda response: response.request.method == "PUT" and "/contents/" in response.url
    ):
        lab.menu("File", "Save Notebook")
    (feedback,) = nbformat.read(lab.folder / "mine.ipynb", as_version=4).cells[1].outputs
    assert feedback.metadata[COURSE_KEY] == {
        "exercise": "price-per-square-foot",
        "verdict": "wrong",
        "mistake": "upside-down",
    }
    lab.menu("Kernel", "Shut Down Kernel")
    lab.open("mine.ipynb")
    expect(lab.find(".jp-RenderedImage img")).to_be_visible()
    expect(lab.find(".jp-OutputArea").last).to_contain_text("Run the cell to answer")
