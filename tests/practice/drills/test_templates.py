"""Every template in lessons/source, over many seeds. DRILL_SEEDS=300 makes a longer run."""

import ast
import os
import re
from collections import Counter

import numpy as np
import pytest

from utils.display.text import PLACEHOLDER
from utils.practice.attempt import outcome
from utils.practice.drills.exhibits import cells, filled
from utils.practice.drills.outline import sections
from utils.practice.drills.questions import ask
from utils.practice.drills.templates import all_templates
from utils.practice.drills.typed_numbers import read_number
from utils.practice.library import value_of, worded

SEEDS = int(os.environ.get("DRILL_SEEDS", 24))
MOST_DIGITS = 7  # in a number that is to be copied into a calculator


def as_rounded(value):
    """The ways in which a student would type it."""
    return [f"{value:.12g}", f"{float(f'{value:.3g}'):,.12g}"]


def assert_marks_numbers(question):
    item, template = question.item, question.template
    for code in [item.solution, *item.also]:
        for typed in as_rounded(outcome(item, code)[""]):
            assert question.mark(typed).verdict == "passed", typed
    assert question.mark(question.answer.partition(" (")[0]).verdict == "passed", "the key's answer"
    if ends := re.search(r"from (\S+) to (\S+)", question.answer):
        assert all(question.mark(end).verdict == "passed" for end in ends.groups()), ends[0]
    for mistake, code in item.mistaken_code():
        for typed in as_rounded(outcome(item, code)[""]):
            mark = question.mark(typed)
            assert (mark.verdict, mark.mistake) == ("wrong", mistake), typed
    if not template.guess:
        assert_shows_the_numbers_that_it_uses(template, item)


def assert_shows_the_numbers_that_it_uses(template, item):
    for inside in PLACEHOLDER.findall(f"{template.question} {template.code}"):
        used = ast.parse(f"f'''{{{inside}}}'''", mode="eval").body.values[0].value
        if isinstance(used, ast.Call) and ast.unparse(used.func) in ("dollars", "number"):
            used = used.args[0]
        value = value_of(ast.unparse(used), item)
        if isinstance(value, float):
            shown = worded(f"{{{{ {inside} }}}}", item)
            assert read_number(shown) == pytest.approx(value, rel=1e-9), f"round {inside} in given"
            assert len(re.sub(r"\D", "", shown).strip("0")) <= MOST_DIGITS, f"round {inside}"
    if template.table:
        for name, column in value_of(template.table, item).select_dtypes(float).dropna().items():
            shown = [read_number(cell) for cell in cells(column)]
            assert shown == pytest.approx(list(column), rel=1e-9), f"round {name} in given"


def assert_marks_choices(question):
    options = question.options
    assert len({option.text for option in options.values()}) == len(options) >= 3
    marks = [question.mark(letter) for letter in options]
    assert [mark.verdict for mark in marks].count("passed") == 1, "exactly one must be right"
    assert all(mark.message for mark in marks if mark.verdict == "wrong"), "an option needs `say`"


def assert_marks_lines(question):
    item = question.item
    for code in [item.solution, *item.also]:
        assert question.mark(ast.unparse(ast.parse(filled(code, item)))).verdict == "passed"
    for mistake, code in item.mistaken_code():
        mark = question.mark(filled(code, item))
        assert (mark.verdict, mark.mistake) == ("wrong", mistake)


def assert_nothing_gives_it_away(questions):
    """A blind rule may do no better than chance allows, with this many seeds."""
    hits = Counter()
    for question in questions:
        options = list(question.options.values())
        by_length = sorted(options, key=lambda option: len(option.text))
        picks = {"shortest": by_length[0], "longest": by_length[-1]} | question.options
        hits.update(rule for rule, option in picks.items() if option.right)
    rule, count = hits.most_common(1)[0]
    assert count <= len(questions) / 2 + 1.25 * np.sqrt(len(questions)), f"{rule} is mostly right"


MARKS = {"exercise": assert_marks_numbers, "quiz": assert_marks_choices, "line": assert_marks_lines}


def assert_is_sound(template):
    questions = [ask(template, seed) for seed in range(SEEDS)]
    for question in questions:
        try:
            MARKS[template.kind](question)
            said = [message for _, message in question.wrong_answers()]
            assert len(set(said)) == len(said) > 0, "each mistake needs its own message"
            words = " ".join([question.text, question.why, question.answer, *said])
            assert not re.search(r"\{\{|\}\}|\bnan\b|np\.\w+64|\d\.\d{9}", words), words
        except AssertionError as error:
            error.add_note(f"With seed {question.seed}: {question.text}")
            raise
    # A letter changes anyway, so it is the words after it that must.
    answers = Counter(re.sub(r"^\(\w\) ", "", question.answer) for question in questions)
    assert max(answers.values()) <= 0.85 * SEEDS, "the answer hardly varies"
    if template.kind == "quiz":
        assert_nothing_gives_it_away(questions)
    again = ask(template, 0)
    assert (again.text, again.why) == (questions[0].text, questions[0].why), "draw only from rng"
    assert "{{" not in again.html
    assert not template.figure or len(template.alt) > 30


every_template = pytest.mark.parametrize(
    "template", all_templates().values(), ids=lambda t: f"{t.lesson[:3]}{t.name}"
)


@every_template
def test_is_sound(template):
    assert_is_sound(template)


@every_template
def test_names_its_own_topic_and_a_section_that_exists(template):
    assert template.section in list(sections(template.lesson))[1:]
    assert [other.topic for other in all_templates().values()].count(template.topic) == 1
    assert "plt." not in template.figure, "draw on `ax`"


def test_an_estimate_is_named_as_a_mistake_only_if_it_is_of_that_size():
    question = ask(all_templates()["guess-the-slope"], 0)
    slope = np.polyfit(*value_of("area, price", question.item), 1)[0]
    assert question.mark(f"{1.15 * slope / 1_000:.3f}").mistake == "in-thousands"
    assert [question.mark(typed).mistake for typed in ("50%", "3")] == ["", ""]
