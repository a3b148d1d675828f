"""Read the exercises and quizzes in lessons/source, and run their code."""

import re
import tomllib
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache, lru_cache
from types import FunctionType
from typing import Any

from utils.display.text import dollars, fill
from utils.errors import PlainError, did_you_mean
from utils.files import SOURCES

DRILLS = ".drills.toml"  # how the name of a file of templates ends
MAY_DRAW = re.compile(r"plot|\bplt\b|\.hist\(")


@dataclass(frozen=True, kw_only=True, eq=False)
class Item:
    """What exercises and quizzes share. docs/authoring.md describes the fields."""

    name: str
    lesson: str
    setup: str
    given: str = ""
    optional: bool = False
    drawn: dict[str, Any] | None = field(default=None, repr=False)  # a drill's, in place of `given`

    @property
    def working(self) -> str:
        """The code whose names the item's sentences may use."""
        return ""

    def run(self, code: str = "") -> dict[str, Any]:
        """Run `code` after the set-up, in a namespace of its own."""
        whole = f"{self.setup}\n{self.given}\n{code}"
        if self.drawn is None and MAY_DRAW.search(whole):
            from utils.practice.figures import out_of_sight  # `start` does without matplotlib

            with out_of_sight():  # a figure cannot be copied, so its set-up runs again
                return _executed(whole, {"dollars": dollars})
        return _executed(code, _fresh(_set_up(self) if self.drawn is None else self.drawn))


def _executed(code: str, namespace: dict[str, Any]) -> dict[str, Any]:
    exec(code, namespace)
    return namespace


@lru_cache(maxsize=8)
def _set_up(item: Item) -> dict[str, Any]:
    """Run once, as a wrong answer is compared with many mistakes, and each starts from this."""
    return _executed(f"{item.setup}\n{item.given}", {"dollars": dollars})


def _fresh(names: dict[str, Any]) -> dict[str, Any]:
    """As if their code had run again: with copies of the data, and functions that see those."""
    fresh = {name: spare(value) for name, value in names.items() if name != "__builtins__"}
    for name, value in fresh.items():
        if isinstance(value, FunctionType) and value.__globals__ is names:
            fresh[name] = FunctionType(
                value.__code__, fresh, name, value.__defaults__, value.__closure__
            )
            fresh[name].__kwdefaults__ = value.__kwdefaults__
    return fresh


def spare(value: Any) -> Any:
    """A copy of data, a model or a random generator, which our code may change."""
    if type(value).__name__ in ("DataFrame", "Series"):
        return value.copy(deep=False)  # pandas copies the values only if they are written to
    if type(value) is dict:
        return {key: spare(part) for key, part in value.items()}
    if type(value) is list:
        return [spare(part) for part in value]
    can_change = any(hasattr(type(value), sign) for sign in ("ndim", "get_params", "bit_generator"))
    return deepcopy(value) if can_change else value


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise(Item):
    answer: str
    solution: str
    why: str
    hints: list[str]
    mistakes: dict[str, dict[str, Any]]
    tries: list[str] = field(default_factory=list)
    predicts: str = ""
    within: float = 0
    unrounded: bool = False
    also: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    stale_labels: list[str] = field(default_factory=list)
    retraced: bool = True  # whether to try slips in the solution, each of which runs it again
    judged: bool = False  # by its judge in projects.py, and not against the solution

    @property
    def working(self) -> str:
        return self.solution

    @property
    def lesson_text(self) -> str:
        return (SOURCES / f"{self.lesson}.md").read_text(encoding="utf-8")

    @property
    def cell(self) -> str:
        """The code that the student is given, down to the `check`."""
        above, found, _ = self.lesson_text.partition(f'check("{self.name}"')
        return above.rpartition("```python")[2] if found else ""

    def mistaken_code(self) -> Iterator[tuple[str, str]]:
        """Each mistake's name with each way of making it."""
        for mistake, known in self.mistakes.items():
            for code in [known["code"]] if isinstance(known["code"], str) else known["code"]:
                yield mistake, code


@dataclass(frozen=True, kw_only=True, eq=False)
class Quiz(Item):
    question: str
    options: list[dict[str, Any]]


@cache
def everything() -> dict[str, Item]:
    items: dict[str, Item] = {}
    for path in sorted(SOURCES.glob("*.toml")):
        if path.name.endswith(DRILLS):
            continue
        content = tomllib.loads(path.read_text(encoding="utf-8"))
        for section, kind in [("exercise", Exercise), ("quiz", Quiz)]:
            for name, fields in content.get(section, {}).items():
                if name in items:
                    raise PlainError(f"{name!r} is in both {items[name].lesson} and {path.stem}.")
                items[name] = kind(name=name, lesson=path.stem, setup=content["setup"], **fields)
    return items


def find(name: Any, kind: type) -> Any:
    """The exercise or quiz of that name, or a PlainError with advice for the student."""
    if not isinstance(name, str):
        raise PlainError(f"The {kind.__name__.lower()}'s name comes first, in quotes.")
    item = everything().get(name)
    if isinstance(item, kind):
        return item
    if item is not None:
        call = f'quiz("{name}")' if isinstance(item, Quiz) else f'check("{name}", answer)'
        raise PlainError(f"That name goes with `{call}`.")
    names = [other for other, item in everything().items() if isinstance(item, kind)]
    raise PlainError(f"There is no {kind.__name__.lower()} {name!r}.{did_you_mean(name, names)}")


@lru_cache(maxsize=64)
def names_of(item: Item) -> dict[str, Any]:
    return item.run(item.working)


def value_of(expression: str, item: Item) -> Any:
    """Evaluate among the names that a quiz's set-up, or an exercise's solution, leaves."""
    return eval(expression, names_of(item))


def worded(template: str, item: Item) -> str:
    """One paragraph, with its placeholders computed. Without any, no code is run."""
    return fill(" ".join(template.split()), lambda code: value_of(code, item))
