"""One answer to one exercise: whether it is right, and if not, why."""

import re
from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from utils.display.text import number
from utils.practice.compare import (
    COARSE,
    EXACT,
    TIGHT,
    USUAL,
    WRONG,
    Named,
    Room,
    difference,
    is_blank,
    reworded,
)
from utils.practice.diagnosis import choices, models, plots, retracing
from utils.practice.diagnosis.relations import relations
from utils.practice.figures import Plot
from utils.practice.library import Exercise, value_of, worded
from utils.practice.observing import Diagnosis, Seen, brief, observe

CHECK_THE_FIT = "Was it fitted on all the rows asked for, with the same columns and steps?"
# Other relations would too often fit a round number by chance.
SLIPS_OF_THE_PEN = ("sign", "percent", "fraction", "power-of-ten")


@lru_cache(maxsize=512)
def outcome(exercise: Exercise, code: str) -> Seen:
    """What is seen of the answer that our own `code` gives."""
    return observe(exercise, exercise.run(code)[exercise.answer])


class Attempt:
    """`notebook` holds the student's variables."""

    def __init__(self, exercise: Exercise, answer: Any, notebook: dict[str, Any]) -> None:
        self.exercise, self.answer, self.notebook = exercise, answer, dict(notebook)
        self.plain_room = Room(exercise.within, 0, rounded=False) if exercise.unrounded else USUAL
        self.room = self.plain_room._replace(absolute=exercise.within)

    @cached_property
    def expected(self) -> Seen:
        return outcome(self.exercise, self.exercise.solution)

    @cached_property
    def seen(self) -> Seen:
        seen = self._on_their_own_table() or observe(self.exercise, self.answer)
        if any(value is not None for value in seen.values()):  # a rule with no `else`
            seen = {
                c: False if v is None and self.expected[c] is False else v for c, v in seen.items()
            }
        return {call: _by_label(value, self.exercise.labels) for call, value in seen.items()}

    def _on_their_own_table(self) -> Seen | None:
        """A model may be right for columns that the student made, such as logs or dummies."""
        if self.exercise.predicts and hasattr(self.answer, "feature_names_in_"):
            for table in [t for t in self.notebook.values() if isinstance(t, pd.DataFrame)]:
                with suppress(Diagnosis):
                    if len(table) == len(self.expected[""]):
                        seen = observe(self.exercise, self.answer, table)
                        if not self._problem(self.expected, self.room, seen):
                            return seen
        return None

    @property
    def is_blank(self) -> bool:
        return is_blank(self.answer) or all(map(is_blank, self.seen.values()))

    def _problem(self, wanted: Seen, room: Room = USUAL, seen: Seen | None = None) -> str:
        """The first way in which the answer differs from `wanted`."""
        for call, value in wanted.items():
            got = (seen or self.seen)[call]
            try:
                if isinstance(value, Plot):
                    problem = plots.difference(got, value, self.notebook.values())
                else:
                    problem = difference(got, value, room)
            except Exception as error:  # an answer can be any object at all
                return f"I could not read that answer: {brief(error)}."
            if problem and self.exercise.predicts:
                return "Your model's predictions differ from mine. " + CHECK_THE_FIT
            both_numbers = all(isinstance(v, float | int) and abs(v) < 1e300 for v in (got, value))
            if problem and call and both_numbers:
                theirs, mine = (v if isinstance(v, bool) else number(v, 6) for v in (got, value))
                return f"`{call}` gave {theirs}, where I get {mine}."
            if problem:
                return reworded(problem, f"I tried `{call}`. {problem}") if call else problem
        return ""

    @property
    def is_right(self) -> bool:
        exercise = self.exercise
        ways = [self.expected, *(outcome(exercise, code) for code in exercise.also)]
        if all(self._problem(way, self.room) for way in ways):
            return False
        if exercise.predicts and models.has_spare_dummy(
            self.answer, value_of(exercise.answer, exercise)
        ):
            raise Diagnosis("dummy-trap", models.trap(self.answer))
        if exercise.stale_labels:
            plots.refuse_stale_labels(self.seen[""], exercise.stale_labels)
        # The room that `within` gives for rounding is no cover for a known mistake.
        plainly = any(not self._problem(way, self.plain_room) for way in ways)
        return plainly or not self._known_mistake(self.plain_room)

    def diagnosis(self) -> tuple[str | None, str]:
        """The mistake's name, if it has one, and what to say. The surest causes come first."""
        exercise, problem = self.exercise, self._problem(self.expected, self.room)
        plain = Diagnosis(problem.mistake, problem) if isinstance(problem, Named) else None
        if exercise.drawn is None and (changed := self._changed_data()):
            return changed.mistake, str(changed)
        if slight := self._rounded_too_far(problem) or self._misspelt():
            return slight.mistake, str(slight)
        if any(isinstance(value, Plot) for value in self.expected.values()):
            known = self._known_mistake(self.room) or plain
            return (known.mistake, str(known)) if known else (None, problem)
        if exercise.drawn is not None or not exercise.retraced:  # a drill is worked by hand
            known = self._known_mistake(self.plain_room) or self._known_mistake(self.room)
            slip = None if known or exercise.unrounded else self._relation()
            known = slip if slip and slip.mistake in SLIPS_OF_THE_PEN else known
            return (known.mistake, str(known)) if known else (None, problem)
        # A wrong shape or type is only a symptom, so first look for its cause.
        found = (
            self._known_mistake(self.plain_room)
            or self._known_mistake(self.room)
            or (plain if plain and plain.mistake not in ("other-shape", "other-type") else None)
            or self._ignores_arguments()
            or self._of_a_model()
            or self._relation()
            or retracing.as_a_step(exercise, self.notebook, lambda v: self._matches({"": v}, TIGHT))
            or (plain if plain and plain.mistake == "other-type" else None)
            or retracing.as_a_slip(
                exercise, self.notebook, self._is_made_by, _unlikeliest(self.answer)
            )
            or plain
        )
        if found:
            return found.mistake, str(found)
        return None, problem + " Under this reply are a hint and the solution." * (problem == WRONG)

    def _rounded_too_far(self, problem: str) -> Diagnosis | None:
        """Rounded so far, the right answer may look like a mistake that gives nearly the same."""
        if self._problem(self.expected, COARSE) or self._known_mistake(EXACT):
            return None
        entry = "".join(re.findall("^For `.*?`: ", problem))
        return Diagnosis("rounded", f"{entry}That may be right, but is rounded. Keep more digits.")

    def _misspelt(self) -> Diagnosis | None:
        if not isinstance(self.expected.get(""), Set):
            return None
        return choices.not_on_offer(self.exercise, self.seen[""], self.expected[""])

    def _changed_data(self) -> Diagnosis | None:
        def is_theirs(answer: Any) -> bool:
            return not self._problem(observe(self.exercise, answer), self.room)

        return retracing.as_changed_data(self.exercise, self.notebook, is_theirs)

    def _is_made_by(self, slipped: Any, rank: int) -> bool:
        """The less likely slips are many, so they must fit exactly."""
        return self._matches(observe(self.exercise, slipped), self.room if rank < 2 else TIGHT)

    def _matches(self, mistaken: Seen, room: Room = USUAL) -> bool:
        """Whether the answer is this wrong one. In one with several parts, others may differ."""
        right, seen = self.expected.get(""), self.seen
        if all(isinstance(value, Plot) for value in (*mistaken.values(), *self.expected.values())):
            return all(plots.is_same_mistake(seen[c], mistaken[c], self.expected[c]) for c in seen)
        is_labelled = isinstance(seen.get(""), Mapping | pd.Series)
        if isinstance(right, dict) and is_labelled and not self._is_swapped:
            with suppress(LookupError, TypeError):
                telling = [key for key in right if difference(mistaken[""][key], right[key])]
                seen, mistaken, ours = (
                    {"": {key: d[""][key] for key in telling}}
                    for d in (seen, mistaken, self.expected)
                )
                is_wrong_there = self._problem(ours, room, seen)  # rounded, it may fit both
                return bool(is_wrong_there) and not self._problem(mistaken, room, seen)
            return False
        return not self._problem(mistaken, room)

    def _known_mistake(self, room: Room) -> Diagnosis | None:
        exercise = self.exercise
        for mistake, code in exercise.mistaken_code():
            mistaken = outcome(exercise, code)
            if self._matches(mistaken, _on_the_scale_of(mistaken.get(""), room)):
                return Diagnosis(mistake, worded(exercise.mistakes[mistake]["say"], exercise))
        return None

    def _ignores_arguments(self) -> Diagnosis | None:
        results = list(self.seen.values())
        if len(results) < 2 or self._problem(dict.fromkeys(self.seen, results[0])):
            return None
        advice = "Inside it, use the names in its `def` line, and not the lesson's own variables."
        return Diagnosis(
            "ignores-arguments",
            f"Your function gives the same result whatever it is handed. {advice}",
        )

    def _of_a_model(self) -> Diagnosis | None:
        if self.exercise.predicts:
            with suppress(Exception):  # anything may have a method called predict
                ours = value_of(self.exercise.answer, self.exercise)
                return models.how_it_differs(self.answer, ours, self.seen[""], self.expected[""])
        return None

    @cached_property
    def _is_swapped(self) -> bool:
        right = self.expected.get("")
        if not isinstance(right, dict) or len(right) != 2:
            return False
        return not self._problem({"": dict(zip(reversed(right), right.values(), strict=True))})

    def _relation(self) -> Diagnosis | None:
        if self._is_swapped:
            return Diagnosis(
                "swapped", "Both values are right, but each is under the other's name."
            )
        sized = value_of("list(globals().values())", self.exercise)
        counts = {
            len(v)
            for v in sized
            if isinstance(v, pd.Series | pd.DataFrame | np.ndarray) and v.ndim and len(v) > 3
        }
        for mistake, change, words in relations(counts):
            with suppress(TypeError, ValueError):  # the answer may be text
                if self._matches({call: _changed(v, change) for call, v in self.expected.items()}):
                    return Diagnosis(mistake, words)
        return None


def _on_the_scale_of(mistaken: Any, room: Room) -> Room:
    """Give or take 9 suits an answer of 46, but would let anything small pass for 0.046."""
    if isinstance(mistaken, float) and mistaken:
        return room._replace(absolute=min(room.absolute, abs(mistaken) / 2))
    return room


def _unlikeliest(answer: Any) -> int:
    """The last rank of slips worth trying. A word, or a number such as 0.5, fits many by chance."""
    if isinstance(answer, Mapping) and all(isinstance(part, str) for part in answer.values()):
        return -1
    if isinstance(answer, str):
        return 1
    is_small = isinstance(answer, int | float | np.integer | np.floating) and -100 < answer < 100
    return next((n for n in (1, 2) if is_small and float(f"{answer:.{n}g}") == answer), 9)


def _changed(value: Any, change: Callable) -> Any:
    if isinstance(value, dict):
        return {key: _changed(part, change) for key, part in value.items()}
    return np.asarray(change(np.asarray(value, float)))


def _by_label(value: Any, labels: list[str]) -> Any:
    """Values that carry names, put in the order of `labels`. The intercept goes by many names."""
    if not (labels and isinstance(value, Mapping | pd.Series) and len(value) == len(labels)):
        return value
    given = dict(value.items())
    spare = [label for label in given if label not in labels]
    if len(spare) > 1:
        return value
    return [given[label if label in given else spare[0]] for label in labels]
