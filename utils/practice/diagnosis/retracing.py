"""Find how a wrong answer came about: try the solution's steps, and then its likely slips."""

import ast
import re
import time
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from utils.practice.compare import difference
from utils.practice.diagnosis.slips import A_STEP, Slips, kind_of, without_long_code
from utils.practice.figures import out_of_sight
from utils.practice.library import Exercise, find, spare, value_of
from utils.practice.observing import LONGEST_CALL, Diagnosis, OutOfTime, time_limit

BUDGET = 2  # seconds of computing, after which the less likely slips go untried
CHANGED = (
    "Your working may well be right, but what the lesson put in {} has been changed. Look for "
    "the line that changes it, in your own answers too, and undo that. Then choose Run > Run All "
    "Above Selected Cell, and try again."
)
CHANGED_IN_THE_ANSWER = (
    "Your own lines change {}, and that explains the result. Change only what the task asks for. "
    "If you need the original too, work on a `.copy()`: a second name alone makes no copy."
)
HAS_OWN_NAMES = (ast.Lambda, ast.ListComp, ast.DictComp, ast.SetComp, ast.GeneratorExp)
STEPS = (ast.Call, ast.BinOp, ast.Compare, ast.Subscript, ast.Attribute)
Swaps = dict[ast.AST, str]


class Solution:
    """An exercise's solution, which can be run with a few pieces swapped."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.tree = exercise, ast.parse(exercise.solution)
        self.calls = {ast.unparse(n) for n in ast.walk(self.tree) if isinstance(n, ast.Call)}
        self.before = {"np": np} | exercise.run()
        self.after = self.before | value_of("globals()", exercise)
        self.after |= self._inside_the_function()
        self.value = cache(self._value)

    def _inside_the_function(self) -> dict[str, Any]:
        """Its arguments and variables, on the first try."""
        function, names = deepcopy(self.tree.body[-1]), dict(self.after)
        if not isinstance(function, ast.FunctionDef):
            return {}
        function.body = [line for line in function.body if isinstance(line, ast.Assign)]
        function.body.append(ast.Return(ast.parse("locals()", mode="eval").body))
        exec(ast.unparse(function), names)
        return eval(self.exercise.tries[0], names)

    def _value(self, code: str) -> Any:
        with suppress(Exception):
            return eval(code, _for_running(code, self.after))
        return None

    def in_their_names(self, code: str, notebook: dict[str, Any]) -> str:
        """The code with the solution's own variables written out: the student has not seen them."""
        lines, as_given = [n for n in ast.walk(self.tree) if isinstance(n, ast.Assign)], code
        targets = [ast.unparse(line.targets[0]) for line in lines]
        for name, line in reversed(list(zip(targets, lines, strict=True))):
            if targets.count(name) == 1 and name.isidentifier() and name not in notebook:
                variable = rf"(?<![\w.']){name}(?![\w'=])"  # no attribute, text or keyword
                code = f"({ast.unparse(line.value)})".join(re.split(variable, code))
        with suppress(SyntaxError):  # it may be half an expression
            return code if code == as_given else ast.unparse(ast.parse(code))  # fewer brackets
        return code

    def run(self, swaps: Swaps, others: dict[str, Any]) -> Any:
        """The answer. Calls that the swaps do not touch are not made again."""
        touched: set[str] = set()
        lines = []
        for line in self.tree.body:
            assigns = isinstance(line, ast.Assign)
            lines.append(ast.unparse(self._rewritten(line, swaps, touched, reuse=assigns)))
            if _is_touched(line, swaps, touched):
                names = [node for node in ast.walk(line) if isinstance(node, ast.Name)]
                touched |= {n.id for n in names if not assigns or isinstance(n.ctx, ast.Store)}
        code = "\n".join(lines)
        space = _for_running(code, others | self.before)
        space["_known"] = lambda call: spare(self.value(call))
        exec(code, space)
        return space[self.exercise.answer]

    def _rewritten(self, node: Any, swaps: Swaps, touched: set[str], reuse: bool) -> Any:
        if isinstance(node, list):
            return [self._rewritten(part, swaps, touched, reuse) for part in node]
        if not isinstance(node, ast.AST):
            return node
        if node in swaps:
            node = ast.parse(swaps[node], mode="eval").body
        reuse = reuse and not isinstance(node, HAS_OWN_NAMES)
        is_call = reuse and isinstance(node, ast.Call) and not _is_touched(node, swaps, touched)
        if is_call and ast.unparse(node) in self.calls:
            return ast.parse(f"_known({ast.unparse(node)!r})", mode="eval").body
        parts = {k: self._rewritten(v, swaps, touched, reuse) for k, v in ast.iter_fields(node)}
        return ast.copy_location(type(node)(**parts), node)


def _is_touched(node: ast.AST, swaps: Swaps, touched: set[str]) -> bool:
    return any(part in swaps or getattr(part, "id", None) in touched for part in ast.walk(node))


def _for_running(code: str, names: dict[str, Any]) -> dict[str, Any]:
    """So that trying a slip changes nothing, least of all in the student's notebook."""
    return names | {n: spare(names[n]) for n in set(re.findall(r"\w+", code)) & set(names)}


@cache
def _solution(name: str) -> Solution:
    return Solution(find(name, Exercise))


def as_changed_data(
    exercise: Exercise, notebook: dict[str, Any], is_theirs: Callable[[Any], bool]
) -> Diagnosis | None:
    """Right code gives a wrong answer once the student has changed what the lesson made."""
    solution, theirs = _solution(exercise.name), {}
    for name in dict.fromkeys(re.findall(r"\w+", exercise.solution)):
        ours, value = solution.before.get(name), notebook.get(name)
        if kind_of(ours) and kind_of(value) and not _is_unchanged(value, ours):
            theirs[name] = value
    with suppress(Exception, OutOfTime), time_limit(LONGEST_CALL), out_of_sight():
        if theirs:
            space = _for_running(exercise.solution, solution.before | theirs)
            exec(exercise.solution, space)
            if is_theirs(space[exercise.answer]):
                return Diagnosis("changed-data", _what_changed(list(theirs), solution, notebook))
    return None


def _what_changed(names: list[str], solution: Solution, notebook: dict[str, Any]) -> str:
    """An exercise's cell copies afresh what it hands over, so look at the original."""
    origins = dict(re.findall(r"(?m)^(\w+) = (\w+)\.copy\(\)", solution.exercise.cell))
    if all(_is_unchanged(notebook.get(origins.get(n, n)), solution.before[n]) for n in names):
        return CHANGED_IN_THE_ANSWER.format(" and ".join(f"`{name}`" for name in names))
    said = [f"`{n}` (a copy of `{origins[n]}`)" if n in origins else f"`{n}`" for n in names]
    return CHANGED.format(" and ".join(said))


def _is_unchanged(theirs: Any, ours: Any) -> bool:
    """A column that the student has added to a table changes nothing."""
    if kind_of(ours) == "model":
        theirs, ours = (getattr(m, "params", getattr(m, "coef_", 0)) for m in (theirs, ours))
    with suppress(Exception):  # it may have become anything
        if isinstance(ours, pd.DataFrame):
            return theirs[ours.columns].equals(ours)
        if isinstance(ours, dict):
            return all(_is_unchanged(theirs[key], part) for key, part in ours.items())
        return not difference(theirs, ours) if kind_of(ours) else repr(theirs) == repr(ours)
    return False


def as_a_step(
    exercise: Exercise, notebook: dict[str, Any], is_theirs: Callable[[Any], bool]
) -> Diagnosis | None:
    solution = _solution(exercise.name)
    for line in [] if exercise.tries else reversed(solution.tree.body):
        for node in ast.walk(line):
            if isinstance(node, STEPS) and not isinstance(getattr(node, "ctx", None), ast.Store):
                code = ast.unparse(node)
                if kind_of(solution.value(code)) and is_theirs(solution.value(code)):
                    step = solution.in_their_names(code, notebook).replace("'", '"')
                    words = without_long_code(f"That is only `{step}`, not yet the result.")
                    return Diagnosis("stopped-early", words)
    return None


def as_a_slip(
    exercise: Exercise, notebook: dict[str, Any], is_theirs: Callable[..., bool], last_rank: int
) -> Diagnosis | None:
    """`notebook` holds the student's variables, one of which they may have taken for another."""
    solution, deadline = _solution(exercise.name), time.thread_time() + BUDGET
    lesson = exercise.lesson_text
    # The lesson's own variables only: one of the student's may hold the wrong answer itself.
    made = set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^([\w, ]+) = ", lesson))))
    own = set(solution.after) - set(solution.before)
    at_hand = {
        name: value
        for name, value in (notebook | solution.after).items()
        if name in made | own and name != exercise.answer and kind_of(value)
    }
    others = {name: value for name, value in at_hand.items() if name not in own}
    slips = sorted(Slips(solution.tree, solution.value, at_hand, lesson), key=lambda s: s.rank)
    for slip in slips:
        if time.thread_time() > deadline or slip.rank > last_rank:
            break
        unchanged = all(ast.unparse(node) == code for node, code in slip.swaps.items())
        with suppress(Exception, OutOfTime), time_limit(LONGEST_CALL):  # many slips do not even run
            if not unchanged and is_theirs(solution.run(slip.swaps, others), slip.rank):
                words = slip.words(lambda code: solution.in_their_names(code, notebook))
                if words.count(A_STEP) < 2:  # or it would name nothing
                    return Diagnosis(slip.mistake, f"That is what comes out if {words}.")
    return None
