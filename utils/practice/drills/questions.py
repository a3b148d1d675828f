"""One question, ready to show and to mark: a number to find, a choice, or a line of code."""

import math
import re
from functools import cached_property
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np

from utils.display.text import as_html, dollars, number
from utils.errors import PlainError
from utils.practice.attempt import Attempt, outcome
from utils.practice.compare import WRONG
from utils.practice.drills.exhibits import exhibits, filled
from utils.practice.drills.templates import Template
from utils.practice.drills.tools import seeded
from utils.practice.drills.typed_code import same_line
from utils.practice.drills.typed_numbers import other_reading, read_number
from utils.practice.drills.variants import variant
from utils.practice.library import worded
from utils.practice.quizzes import Option, options_of


class Mark(NamedTuple):
    verdict: str  # "passed", "wrong", or "unknown" for a line that the student must judge
    given: str  # the answer, as it was read
    message: str = ""
    mistake: str = ""


class Question:
    """`mark` raises PlainError for what it cannot read, which does not count as a try."""

    how = ""  # what to type

    def __init__(self, template: Template, seed: object) -> None:
        self.template, self.seed = template, seed
        self.item: Any = variant(template, seed)
        self.text, self.why = worded(template.question, self.item), worded(template.why, self.item)

    @cached_property
    def html(self) -> str:
        return f"<p>{as_html(self.text)}</p>{exhibits(self.template, self.item)}{self._choices()}"

    def _choices(self) -> str:
        return ""

    @property
    def answer(self) -> str:
        raise NotImplementedError

    def wrong_answers(self) -> list[tuple[str, str]]:
        """Each likely one, with what it reveals."""
        ways: dict[str, list[str]] = {}
        for mistake, code in self.item.mistaken_code():
            ways.setdefault(mistake, []).append(self._written(code))
        return [
            (" or ".join(ways[mistake]), worded(known["say"], self.item))
            for mistake, known in self.template.mistakes.items()
        ]

    def _written(self, code: str) -> str:
        raise NotImplementedError

    def mark(self, typed: str) -> Mark:
        raise NotImplementedError


class NumberQuestion(Question):
    how = "Type a number, or a sum such as `sqrt(50 / 2)`"

    def amount(self, value: float, digits: int = 4) -> str:
        if self.template.unit == "$" and 1 <= abs(value) < 1e15:
            needs_cents = abs(value) < 10 ** (digits - 1) and value != round(value)
            return dollars(value, 2 * needs_cents)
        return number(value, digits) + "%" * (self.template.unit == "%")

    def _written(self, code: str) -> str:
        return self.amount(outcome(self.item, code)[""], 2 if self.template.guess else 4)

    @property
    def answer(self) -> str:
        """With no finer digits than its tolerance deserves, so a count of people is whole."""
        if not (within := self.item.within):
            return self._written(self.item.solution)
        exact, places = self._exact, max(0, -math.floor(math.log10(within / 2)))

        def written(value: float) -> str:
            if self.template.unit == "$":
                return dollars(value, places and max(places, 2))
            return f"{round(value, places) + 0.0:,.{places}f}{self.template.unit}"

        if self.template.guess:
            return f"{written(exact)} (give or take {written(within)})"
        low = math.ceil((exact - within) * 10**places + 1e-6) / 10**places
        high = math.floor((exact + within) * 10**places - 1e-6) / 10**places
        return f"{written(exact)} (anything from {written(low)} to {written(high)} will do)"

    @property
    def _exact(self) -> float:
        return outcome(self.item, self.item.solution)[""]

    def mark(self, typed: str) -> Mark:
        in_percent = self.template.unit == "%"
        value, other = read_number(typed, in_percent), other_reading(typed, in_percent)
        attempt, given = Attempt(self.item, value, {}), self.amount(value, 6)
        with np.errstate(all="ignore"):
            if attempt.is_right:
                return Mark("passed", given)
            if other is not None and Attempt(self.item, other, {}).is_right:
                readings = f"{value:.10g} or {other:.10g}"
                raise PlainError(f"That could mean {readings}. Type the one that you mean.")
            mistake, message = attempt.diagnosis()
        if mistake == "rounded":
            raise PlainError("Keep more digits: give at least three.")
        if not mistake and (message == WRONG or self.template.guess):
            message = ""
        return Mark("wrong", given, message, mistake or "")


class ChoiceQuestion(Question):
    how = "Type a letter"

    @cached_property
    def options(self) -> dict[str, Option]:
        options = options_of(self.item)
        order = seeded(self.template.name, self.seed, "order").permutation(len(options))
        return {letter: options[n] for letter, n in zip(ascii_lowercase, order, strict=False)}

    def _choices(self) -> str:
        items = "".join(f"<li>{as_html(option.text)}</li>" for option in self.options.values())
        return f'<ol type="a">{items}</ol>'

    @property
    def answer(self) -> str:
        return next(f"({letter}) {o.text}" for letter, o in self.options.items() if o.right)

    def wrong_answers(self) -> list[tuple[str, str]]:
        return [(f"({letter})", o.feedback) for letter, o in self.options.items() if not o.right]

    def mark(self, typed: str) -> Mark:
        letter = re.sub(r"[\s().]", "", typed.lower())
        if letter not in self.options:
            raise PlainError(f"Type one letter, from a to {max(self.options)}.")
        option = self.options[letter]
        if option.right:
            return Mark("passed", f"({letter})")
        return Mark("wrong", f"({letter})", option.feedback, option.text)


class LineQuestion(Question):
    how = "Type one line of code"

    def _written(self, code: str) -> str:
        return f"`{filled(code, self.item)}`"

    @property
    def answer(self) -> str:
        return self._written(self.item.solution)

    def mark(self, typed: str) -> Mark:
        item, given = self.item, f"`{typed.replace('`', ' ')}`"
        if any(same_line(typed, filled(code, item)) for code in [item.solution, *item.also]):
            return Mark("passed", given)
        for mistake, code in item.mistaken_code():
            if same_line(typed, filled(code, item)):
                return Mark("wrong", given, worded(item.mistakes[mistake]["say"], item), mistake)
        return Mark("unknown", given)


KINDS = {"exercise": NumberQuestion, "quiz": ChoiceQuestion, "line": LineQuestion}


def ask(template: Template, seed: object) -> Question:
    return KINDS[template.kind](template, seed)
