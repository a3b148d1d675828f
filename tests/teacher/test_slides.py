"""`start --present` in a real browser, used as a lecturer uses it."""

import hashlib
import json
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from regression_course.teacher.slides.server import decks, describe
from tests.lab import needs_chromium, running_lab
from utils.files import LESSONS
from utils.practice import record

pytestmark = needs_chromium
SIZES = [(1024, 768), (1920, 1080), (1280, 720)]


def fingerprints(folder):
    files = filter(Path.is_file, [*folder.rglob("*"), *LESSONS.glob("*.ipynb")])
    return {path: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


@pytest.fixture(scope="module")
def room(tmp_path_factory, request):
    scratch = tmp_path_factory.mktemp("slides")
    (scratch / "work").mkdir()
    (scratch / "work" / "utils.py").write_text("raise SystemExit")  # the lecturer's own
    record.begin(scratch / "work")
    program = getattr(request, "param", "regression_course")
    with running_lab(scratch, "--present", program=program) as lab:
        lab.page.add_init_script(path=Path(__file__).with_name("measure_slide.js"))
        lab.page.goto(f"{lab.address}/slides?token={lab.token}")
        yield lab


@pytest.fixture
def page(room):
    """Whatever a test does, it fetches nothing, raises nothing and changes no file."""
    before = fingerprints(room.folder)
    fetched, errors = [], []
    listeners = {
        "request": lambda r: fetched.append(r.url),
        "pageerror": lambda e: errors.append(e),
    }
    for event, listener in listeners.items():
        room.page.on(event, listener)
    yield room.page
    for event, listener in listeners.items():
        room.page.remove_listener(event, listener)
    assert [url for url in fetched if not url.startswith((room.address, "data:"))] == []
    assert errors == []
    assert fingerprints(room.folder) == before


def open_live(room, name):
    room.page.goto(f"{room.address}/slides/{name}")
    expect(room.page.locator("#status")).to_be_empty()
    assert room.page.locator(".explorer:not(.live)").count() == 0


def addresses(name):
    slides = describe(name)["slides"]
    steps = [[f"#{n}", f"#{n}+"][: 1 + bool(slide.then)] for n, slide in enumerate(slides, 1)]
    return [*sum(steps, []), f"#{len(slides) + 1}"]


def first(name, text):
    """The address of the first slide whose HTML has this text."""
    slides = enumerate(describe(name)["slides"], 1)
    return next((f"#{n}" for n, slide in slides if text in slide.body), None)


def where(page):
    return page.evaluate("location.hash")


def drag_a_slider(page):
    handle = page.locator(".shown .noUi-handle").first
    if not handle.count():
        return
    readout = page.locator(".shown .course-readout")
    before, box = readout.inner_text(), handle.bounding_box()
    track = page.locator(".shown .noUi-base").first.bounding_box()
    left = box["x"] - track["x"] > track["width"] / 2
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] * (0.1 if left else 0.9), box["y"])
    page.mouse.up()
    expect(readout).not_to_have_text(before)


@pytest.mark.parametrize("name", decks())
@pytest.mark.parametrize("room", ["tests.forked_kernels"], indirect=True, ids=["forked"])
def test_page_down_alone_walks_every_slide_and_each_fits(room, page, name):
    open_live(room, name)
    page.add_style_tag(content="#deck { opacity: 0 }")  # the same layout, without the painting
    steps, slider, quiz = addresses(name), first(name, '"explorer"'), first(name, '"quiz"')
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.keyboard.press("Home")
        for step in steps[:-1]:
            if step == slider:
                drag_a_slider(page)
            if step == quiz:
                page.locator(".shown button.wrong").first.click()
                expect(page.locator(".shown .replies .chosen")).to_contain_text("Not quite.")
            page.keyboard.press("PageDown")
    assert page.evaluate("visited") == steps * len(SIZES)
    assert page.evaluate("faults") == []


@contextmanager
def deck_after(room, mishap):
    """Lesson 04, with its four explorers, in a tab where the script `mishap` runs first."""
    tab = room.page.context.browser.new_page()
    tab.add_init_script(mishap)
    tab.goto(f"{room.address}/slides/04_fit_a_line?token={room.token}")
    yield tab
    tab.goto("about:blank")  # ends its kernel
    tab.close()


def test_sliders_start_in_a_tab_whose_timers_run_late(room):
    """A busy laptop or a tab in the background stretches the pause in ipywidgets' search."""
    late = """const onTime = setTimeout;
    window.setTimeout = (run, ms, ...rest) => onTime(run, ms === 100 ? 2100 : ms, ...rest)"""
    with deck_after(room, late) as tab:
        expect(tab.locator(".explorer.live")).to_have_count(4)
        expect(tab.locator("#status")).to_be_empty()


def test_an_explorer_that_did_not_start_is_reported_and_the_others_work(room):
    lost = "addEventListener('DOMContentLoaded', () => document.querySelector('data').remove())"
    with deck_after(room, lost) as tab:
        expect(tab.locator(".explorer.live")).to_have_count(3)
        expect(tab.locator("#status")).to_contain_text("Some sliders did not start")


def test_the_list_links_every_deck_and_needs_the_token(room, page):
    page.goto(f"{room.address}/slides")
    links = page.locator("li a").evaluate_all("links => links.map(link => link.pathname)")
    assert links == [f"/slides/{name}" for name in decks()] and "lecture" in links[0]
    stranger = page.context.browser.new_page()
    for path in ("", "/04_fit_a_line", "/notes", "/scratch/04_fit_a_line"):
        stranger.goto(f"{room.address}/slides{path}")
        assert "/login" in stranger.url
    stranger.close()
    assert page.goto(f"{room.address}/slides/no_such_lesson").status == 404


def test_keys_go_to_the_control_that_needs_them_and_a_reload_comes_back_live(room, page):
    name = "04_fit_a_line"
    address = first(name, '"explorer"')
    open_live(room, name + address)
    handle = page.locator(".shown .noUi-handle").first
    start = handle.get_attribute("aria-valuenow")
    handle.focus()
    page.keyboard.press("ArrowRight")
    expect(handle).not_to_have_attribute("aria-valuenow", start)
    moved = handle.get_attribute("aria-valuenow")
    page.locator(".shown").get_by_label("Squares").press("Space")
    expect(page.locator(".shown").get_by_label("Squares")).to_be_checked()
    assert where(page) == address
    handle.press("PageDown")
    assert (where(page), handle.get_attribute("aria-valuenow")) == (f"{address}+", moved)
    expect(page.locator(".shown .then")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".shown .then")).to_be_hidden()
    page.keyboard.press("Space")

    page.reload()
    expect(page.locator("#status")).to_be_empty()
    assert where(page) == f"{address}+"
    drag_a_slider(page)
    assert page.evaluate("faultsOfSlide()") == []  # though it went live while on show
    expect(page.locator("footer")).to_contain_text("Modeling")

    page.keyboard.press("b")
    black = "getComputedStyle(document.querySelector('#deck'), '::after').backgroundColor"
    assert page.evaluate(black) == "rgb(0, 0, 0)"
    page.keyboard.press("PageDown")
    assert page.evaluate(black) != "rgb(0, 0, 0)" and where(page) == f"{address}+"


def test_sections_notes_and_the_next_lesson_and_no_kernel_is_left_behind(room, page):
    open_live(room, "04_fit_a_line")
    kernel = json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
    state = f"{room.address}/api/kernels/{kernel}?token={room.token}"
    assert page.request.get(state).ok
    with page.expect_popup() as opened:
        page.keyboard.press("n")
    notes = opened.value
    expect(notes.locator("#notes")).to_contain_text("Plan:")
    page.keyboard.press("s")
    page.locator("dialog").get_by_text("Fit it by hand").click()
    expect(page.locator(".shown h2")).to_have_text("Fit it by hand")
    expect(notes.locator("#heading")).to_have_text("Fit it by hand")
    notes.keyboard.press("End")
    page.locator("#next").click()
    expect(notes.locator("#heading")).to_have_text("05 · Least squares")
    expect(page.locator("#status")).to_be_empty()
    notes.close()
    for _ in range(300):
        if not page.request.get(state).ok:
            break
        page.wait_for_timeout(100)
    assert page.request.get(state).status == 404


def test_live_coding_opens_a_scratch_copy_and_keeps_one_that_was_typed_in(room):
    link, copy = f"{room.address}/slides/scratch/04_fit_a_line", "scratch/04_fit_a_line-{}.ipynb"
    for _ in range(2):
        assert room.page.request.get(link).url.endswith(f"/lab/tree/{copy.format(1)}")
    typed = (room.folder / copy.format(1)).read_text("utf-8").replace("residuals = ...", "mine")
    (room.folder / copy.format(1)).write_text(typed, "utf-8")
    room.page.goto(link)
    expect(room.find("h1")).to_contain_text("Fit a line")
    assert (room.folder / copy.format(2)).exists()
    assert (room.folder / copy.format(1)).read_text("utf-8") == typed
