"""The examples in docs/authoring.md work, and the docs mention what exists."""

import re

import nbformat
import pytest

import utils
from regression_course.authoring import plans, sources
from regression_course.authoring.build import execute
from tests.practice.drills.test_templates import assert_is_sound
from utils.files import ROOT
from utils.practice import library
from utils.practice.drills.templates import read_templates
from utils.practice.saved import shipped_lessons

PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
AUTHORING = PAGES[ROOT / "docs" / "authoring.md"]


def example(fence, language, which=-1):
    return re.findall(rf"(?s)\n{fence}{language}\n(.*?)\n{fence}\n", AUTHORING)[which]


def test_the_example_lesson(tmp_path):
    source = tmp_path / "23_typical_prices.md"
    source.write_text(example("````", "markdown"), encoding="utf-8")
    notebook = sources.read_source(source)
    execute(notebook)
    assert "319,050, far above the median of 161,250" in nbformat.writes(notebook)


@pytest.fixture
def example_content(tmp_path, monkeypatch):
    (tmp_path / "23_typical_prices.toml").write_text(example("```", "toml", 0), encoding="utf-8")
    monkeypatch.setattr(library, "SOURCES", tmp_path)
    library.everything.cache_clear()
    yield
    library.everything.cache_clear()


def test_the_example_exercise_and_quiz(example_content):
    assert utils.check("price-range", 625_000 - 13_100).passed
    assert utils.check("price-range", 625_000).mistake == "largest"
    assert [o.text for o in utils.quiz("which-is-higher").options if o.right] == ["The mean"]


def test_the_example_drills():
    templates = read_templates(example("```", "toml"), "23_typical_prices")
    assert [template.kind for template in templates] == ["exercise", "quiz", "line"]
    for template in templates:
        assert_is_sound(template)


def test_the_example_explorer():
    names = {}
    exec(example("```", "python"), names)
    explorer = names["price_limit"]()
    explorer.controls["budget"].value = 700_000
    assert explorer.readout == "100% of the houses"


def test_links_lead_to_files():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\(([\w./-]+)", text):
            assert (path.parent / target).exists(), (path.name, target)


def test_every_lesson_and_public_name_is_documented():
    for lesson in shipped_lessons():
        assert lesson.name in PAGES[ROOT / "README.md"]
    assert PAGES[plans.PAGE] == plans.plans(), "Run: python run.py build 00"
    for name in utils.__all__:
        assert f"`{name}" in PAGES[ROOT / "docs" / "using.md"], name


def test_the_readme_quotes_real_replies():
    quotes = re.findall(r"(?m)(?:^> .*\n)+", PAGES[ROOT / "README.md"])
    made = [("rmse-by-hand", "mse"), ("diamonds-quotes", "level")]
    for quote, (name, mistake) in zip(quotes, made, strict=True):
        exercise = library.find(name, library.Exercise)
        answer = exercise.run(dict(exercise.mistaken_code())[mistake])[exercise.answer]
        assert " ".join(quote.replace("> ", "").split()) in utils.check(name, answer).message
