"""Every exercise and quiz in lessons/source."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from utils import check, hint, quiz, solution
from utils.practice.figures import Plot, as_plot, out_of_sight
from utils.practice.library import Exercise, Quiz, everything

EXERCISES = [item for item in everything().values() if isinstance(item, Exercise)]
QUIZZES = [item for item in everything().values() if isinstance(item, Quiz)]


@pytest.fixture(scope="module", params=EXERCISES, ids=lambda item: item.name)
def exercise(request):
    """All the tests take one exercise before the next, so that its code is run only once."""
    return request.param


@pytest.fixture(scope="module")
def right_answer(exercise):
    return exercise.run(exercise.solution)[exercise.answer]


@pytest.fixture(scope="module")
def wrong_answers(exercise):
    return [(name, exercise.run(code)[exercise.answer]) for name, code in exercise.mistaken_code()]


@pytest.fixture(autouse=True)
def no_figure_stays_open():
    with out_of_sight():
        yield


@pytest.fixture(autouse=True)
def only_the_likeliest_slips(monkeypatch):
    """The search for a slip changes no verdict. test_attempts.py gives it its full time."""
    monkeypatch.setattr("utils.practice.diagnosis.retracing.BUDGET", 0.01)


class Hostile:
    def __getattr__(self, name):
        if name in ("predict", "__array__"):
            return self
        raise AttributeError(name)

    def __call__(self, *args, **kwargs):
        raise RuntimeError("no")


NONSENSE = [None, "seven", "", np.nan, np.inf, pd.NA, [], {}, [[1], [2, 3]], np.zeros((7, 3, 2))]
NONSENSE += [lambda *args: 10**400]
NONSENSE += [object(), Hostile(), print, lambda *args: 1 / 0, pd.DataFrame(), 1j, 10**400, int]


def test_the_solution_passes(exercise, right_answer):
    for answer in [right_answer, *(exercise.run(code)[exercise.answer] for code in exercise.also)]:
        result = check(exercise.name, answer)
        assert result.passed, result.message


def test_a_plot_has_dots_or_lines_and_its_help_draws_nothing(right_answer):
    plot = as_plot(right_answer)
    if isinstance(plot, Plot):
        assert plot.panels and all(panel.dots or panel.lines for panel in plot.panels)
        assert not plt.get_fignums()  # to fill a placeholder, `hint` runs the solution too


def test_the_tolerance_parts_the_answer_from_its_mistakes_even_when_they_are_rounded(
    exercise, right_answer, wrong_answers
):
    def rounded(value):
        if isinstance(value, dict):
            return {key: rounded(part) for key, part in value.items()}
        is_amount = np.asarray(value).dtype.kind == "f"
        return np.vectorize(lambda v: float(f"{v:.3g}"))(value) if is_amount else value

    right = rounded(right_answer)
    for mistake, answer in [] if exercise.tries or exercise.predicts else wrong_answers:
        wrong = rounded(answer)
        assert not check(exercise.name, wrong).passed or np.array_equal(wrong, right), mistake


def test_each_mistake_gets_its_own_message(exercise, wrong_answers):
    messages = set()
    for mistake, answer in wrong_answers:
        result = check(exercise.name, answer)
        assert (result.passed, result.mistake) == (False, mistake), result.message
        messages.add(result.message)
    assert len(messages) == len(exercise.mistakes) > 0


def test_blanks_and_nonsense_never_pass_and_never_raise(exercise):
    assert check(exercise.name, ...).verdict == "blank"
    for answer in NONSENSE:
        result = check(exercise.name, answer)
        assert not result.passed and result.message, answer


def test_hints_come_in_turn_and_the_solution_shows_its_code(exercise, capsys):
    for _ in exercise.hints:
        hint(exercise.name)
    assert len(set(capsys.readouterr().out.splitlines())) == len(exercise.hints) >= 2
    solution(exercise.name)
    shown = capsys.readouterr().out
    assert exercise.solution.strip() in shown and "{{" not in shown


@pytest.mark.parametrize("definition", QUIZZES, ids=lambda item: item.name)
def test_one_option_is_right_and_each_has_its_own_feedback(definition):
    widget = quiz(definition.name)
    widget.button.click()
    assert "Choose an answer" in widget.feedback.value
    replies = set()
    for index in range(len(widget.options)):
        widget.choice.index = index
        widget.button.click()
        replies.add(widget.feedback.value)
    assert len(replies) == len(widget.options) >= 3
    assert sum(">Right." in reply for reply in replies) == 1


def test_neither_length_nor_position_gives_answers_away():
    strategies = []
    for definition in QUIZZES:
        options = quiz(definition.name).options
        by_length = sorted(options, key=lambda option: len(option.text))
        strategies.append([by_length[0], by_length[-1], options[0], options[1], options[-1]])
    scores = np.mean([[option.right for option in picks] for picks in strategies], axis=0)
    assert scores.max() <= 0.45, scores


def test_names_in_students_notebooks_stay_valid(request):
    """Saved notebooks call exercises and quizzes by name, so a released name must never go."""
    released = (
        (request.path.with_name("released_names.txt")).read_text(encoding="utf-8").splitlines()
    )
    current = {
        f"{'check' if isinstance(item, Exercise) else 'quiz'} {name}"
        for name, item in everything().items()
    }
    assert set(released) == current, "Add new names to the list; never remove one."
