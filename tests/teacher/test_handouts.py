import re
from urllib.parse import unquote

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

from regression_course.cli import main
from regression_course.teacher.cells import explorer_call
from regression_course.teacher.handout_page import body_of
from regression_course.teacher.handout_views import (
    all_views,
    move,
    rebuild,
    views_of,
)
from regression_course.teacher.handouts import notebooks
from tests.lab import browser_page, needs_chromium
from utils import explore
from utils.display import plots
from utils.errors import PlainError
from utils.files import LESSONS
from utils.practice import worked
from utils.practice.library import Quiz, find
from utils.practice.quizzes import options_of
from utils.practice.saved import shipped_lessons

LINE = "04_fit_a_line.html"


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    assert main(["handouts", str(folder / "plain")]) == 0
    assert main(["handouts", str(folder / "keyed"), "--solutions"]) == 0
    return folder


def read(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.html")}


def parsed(page):
    return BeautifulSoup(page, "html.parser")


def test_every_link_leads_somewhere_and_nothing_is_fetched(editions):
    pages = read(editions / "plain")
    lessons = {f"{path.stem}.html" for path in shipped_lessons()}
    assert set(pages) - {"reference.html"} == {"index.html", *lessons}
    for name, page in pages.items():
        assert not re.search(r'<(script|link)|src="(?!data:)|\\hat|\\frac|&lt;math', page), name
        for link in parsed(page).select("a[href]:not([href^=http])"):
            target, _, place = unquote(link["href"]).partition("#")
            assert (target or name) in pages, (name, link)
            assert not place or f'id="{place}"' in pages[target or name], (name, link)
    assert "<math" in pages["05_least_squares.html"]


def test_solutions_and_model_answers_come_only_when_asked_for(editions):
    plain, keyed = ("".join(read(editions / name).values()) for name in ("plain", "keyed"))
    for secret in ("<b>Solution</b>", "One good answer", "Mark your answer", 'class="fold" open'):
        assert secret in keyed and secret not in plain
    plain, keyed = (read(editions / name)["06_measuring_error.html"] for name in ("plain", "keyed"))
    assert "rmse = np.sqrt(" in keyed and "rmse = np.sqrt(" not in plain


@pytest.mark.parametrize("project", worked.sources())
def test_a_worked_analysis_comes_whole_and_only_with_the_solutions(editions, project):
    source = worked.sources()[project]
    text = source.read_text(encoding="utf-8")
    plain, keyed = (read(editions / name)[f"{source.stem}.html"] for name in ("plain", "keyed"))
    assert "A worked analysis:" not in plain and "ready=False" not in keyed
    analysis = parsed(keyed).select_one(".worked")
    assert [heading.text for heading in analysis("h4")] == re.findall("(?m)^#### (.*)", text)
    assert [picture["alt"] for picture in analysis("img")] == re.findall(r'show\("(.*)"', text)
    assert len(analysis.select("pre > code")) == text.count("```python\n")
    assert analysis.table and analysis.blockquote and not analysis.math
    assert not re.search(r"\{\{|assert |&#36;", analysis.text)


def test_a_worked_analysis_that_fails_is_not_passed_over():
    with pytest.raises(PlainError, match="puffins failed: Name one of the projects"):
        body_of(new_notebook(cells=[new_code_cell('worked_analysis("puffins")')]), True)


def test_a_model_answer_is_known_by_its_place_whatever_its_title():
    def fold(words):
        return new_markdown_cell(
            f"<details>\n<summary><b>Look</b></summary>\n\n{words}\n\n</details>"
        )

    solved = new_code_cell('solution("a")', outputs=[new_output("stream", text="secret")])
    cells = [new_raw_cell("Write here"), fold("secret"), fold("explanation"), solved]
    plain, keyed = (body_of(new_notebook(cells=cells), solutions) for solutions in (False, True))
    assert "explanation" in plain and "secret" not in plain and keyed.count("secret") == 2


def test_every_page_says_which_edition_it_is(editions):
    for edition, words in [("plain", "no solutions"), ("keyed", "WITH SOLUTIONS")]:
        for page in read(editions / edition).values():
            assert re.search(f"<header>[^<]*{words}", page)
            assert re.search(f'@top-right {{ content: "[^"]*{words}', page)  # of every sheet


@pytest.mark.parametrize("name", sorted({*explore.__all__, *all_views()}))
def test_every_explorer_has_views_with_valid_controls(name):
    assert all_views().get(name), "add it to regression_course/teacher/handout_views.toml"
    explorer = getattr(explore, name)()
    for view in views_of(name, ""):
        assert_can_be_set(explorer, view)


def assert_can_be_set(explorer, view):
    move(explorer, view.set)
    for control, value in view.set.items():  # a slider would clip a value without a word
        assert explorer.values[control] == (tuple(value) if isinstance(value, list) else value)


def test_every_call_in_a_lesson_has_views_of_the_same_data():
    for path in notebooks().values():
        code = [c for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]
        for position, cell in enumerate(code):
            name, arguments = explorer_call(cell.source) or ("", "")
            assert not name or views_of(name, arguments), cell.source
            if arguments and any(view.set for view in views_of(name, arguments)):
                explorer = rebuild([earlier.source for earlier in code[: position + 1]])
                assert cell.outputs[-1].data["text/plain"].endswith(explorer.readout)
                for view in views_of(name, arguments):
                    assert_can_be_set(explorer, view)


def test_the_dashed_line_is_drawn_in_the_fold_that_speaks_of_it(editions):
    page = parsed(read(editions / "plain")[LINE])
    fold = next(fold for fold in page.select(".fold") if "dashed line" in fold.text)
    assert "Least squares: ŷ = 26,923 + 4,824 × years" in fold.figcaption.text
    in_the_open = page.select("main > figure")
    assert fold.img["src"] not in [figure.img["src"] for figure in in_the_open]
    assert not any("Least squares:" in figure.text for figure in in_the_open)


@pytest.fixture
def small_course(tmp_path, monkeypatch):
    """With each kind of notebook. Gives the command that writes its handouts."""
    text = "## A term\n\n[Look up](reference.ipynb#A-term), or [drill](practice.ipynb)."
    error = new_output("error", ename="E", evalue="", traceback=["\x1b[31mKeyError\x1b[0m: <a>"])
    cells = [new_markdown_cell(text), new_code_cell("%time x", outputs=[error])]
    for stem in ("python_primer", "19_project", "reference", "practice"):
        nbformat.write(new_notebook(cells=cells), tmp_path / f"{stem}.ipynb")
        (tmp_path / f"{stem}.md").write_text(f"# <b>{stem}")
    for place in ("LESSONS", "SOURCES"):
        monkeypatch.setattr(f"utils.practice.saved.{place}", tmp_path)
    return ["handouts", str(tmp_path / "out")]


def test_the_reference_is_a_page_and_practice_is_not(small_course, tmp_path):
    assert main(small_course) == 0
    pages = read(tmp_path / "out")
    assert set(pages) == {"index.html", "python_primer.html", "19_project.html", "reference.html"}
    assert all('<a href="reference.html">' in page for page in pages.values())
    assert '<a href="reference.html#A-term">Look up</a>, or drill.' in pages["19_project.html"]
    assert 'id="A-term"' in pages["reference.html"]
    assert "KeyError: &lt;a&gt;" in pages["python_primer.html"]
    assert "On your own" in pages["index.html"] and "&lt;b&gt;19_project" in pages["index.html"]


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda page: page.replace(b"Look up", b"Look it up"), "AND IT HAS THE SOLUTIONS"),
        (lambda page: b"saved by a word processor", "not one of our pages"),
        (lambda page: re.sub(rb'<meta name="checksum".*?>', b"", page), "an earlier version"),
    ],
)
def test_an_edited_page_is_left_alone_and_named(small_course, tmp_path, capsys, edit, reason):
    main([*small_course, "--solutions"])
    theirs, ours = (tmp_path / "out" / name for name in ("19_project.html", "reference.html"))
    theirs.write_bytes(edited := edit(theirs.read_bytes()))
    ours.write_bytes(ours.read_bytes().replace(b"\n", b"\r\n"))  # as Git may; that is no edit
    for _ in range(2):
        assert main(small_course) == 0
        assert theirs.read_bytes() == edited and b"no solutions" in ours.read_bytes()
        (left_alone,) = re.findall("Left alone: .*", capsys.readouterr().out)
        assert "19_project.html" in left_alone and reason in left_alone


def test_someone_elses_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("my site")
    assert main(["handouts", str(tmp_path)]) == 1
    assert read(tmp_path) == {"index.html": "my site"}


@needs_chromium
def test_a_quiz_answers_on_screen_and_nothing_is_given_away_in_print(editions):
    options = options_of(find("can-you-beat-the-truth", Quiz))
    with browser_page() as page:
        page.goto((editions / "plain" / LINE).as_uri())
        feedback = page.locator(".feedback:visible")
        assert not feedback.count() and "dashed line has" not in page.inner_text("main")
        for option in options:
            page.get_by_label(option.text.replace("`", ""), exact=True).check()
            verdict = "Right." if option.right else "Not quite."
            assert feedback.all_inner_texts() == [f"{verdict} {option.feedback}".replace("`", "")]
        for summary in page.locator(".fold > summary").all():
            summary.click()
        folds = page.locator(".fold").count()
        assert "dashed line has" in page.inner_text("main")

        page.emulate_media(media="print")  # with an option ticked, and every fold left open
        lesson, notes = page.inner_text("main").split("Notes: read each")
        assert not feedback.count() and not page.locator(".fold:visible").count()
        assert "dashed line has" in notes and "dashed line has" not in lesson
        numbers = [str(number + 1) for number in range(folds)]
        assert re.findall(r"→ note (\d+)", lesson) == re.findall(r"Note (\d+) ·", notes) == numbers


def test_no_spoiler_stands_in_the_open(editions):
    pictures = 0
    for name, page in read(editions / "plain").items():
        if name != "index.html":
            cells = nbformat.read(LESSONS / name.replace(".html", ".ipynb"), as_version=4).cells
            page = parsed(page)
            for hidden in page.select(".fold, .notes"):
                hidden.extract()
            in_the_open = str(page)
            for cell in (cell for cell in cells if "spoiler" in cell.metadata.get("tags", [])):
                if png := cell.outputs[0].data.get("image/png"):
                    pictures += 1
                    assert png not in in_the_open, cell.source
    assert pictures


@needs_chromium
def test_pages_fit_a_phone_and_axe_finds_nothing_serious(editions):
    with browser_page(width=375) as page:
        for path in [*sorted(editions.glob("keyed/*.html")), editions / "plain" / LINE]:
            page.goto(path.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= 375, path.name
            violations = Axe().run(page).response["violations"]
            serious = [found for found in violations if found["impact"] in ("serious", "critical")]
            assert not [(found["id"], found["nodes"][0]["html"]) for found in serious], path.name


@pytest.mark.parametrize("role", ["DATA", "YOURS", "BEST", "RESIDUAL", "GROUP"])
def test_lines_and_points_have_wcag_contrast_on_white(role):
    channels = [value / 255 for value in bytes.fromhex(getattr(plots, role)[1:])]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    luminance = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    assert 1.05 / (luminance + 0.05) >= 3
