"""`mystery(seed)`: a made-up case, its judge, and what the record should say of it."""

import unicodedata
from functools import lru_cache
from numbers import Integral
from typing import Any

import pandas as pd

from utils.errors import PlainError
from utils.practice import record
from utils.practice.checking import Result
from utils.practice.judging import Judge
from utils.practice.mysteries.brief import named, write_brief
from utils.practice.mysteries.making import Case, make_case
from utils.practice.mysteries.revealing import show_truth
from utils.practice.mysteries.standing import (
    KIND,
    PASSED_AFTER_REVEAL,
    PREFIX,
    REVEALED,
    standings,
)

LONGEST_SEED = 60
_settled: dict[str, str] = {}  # "solved" or "revealed", by seed, for a folder with no record


def judge_of(case: Case, name: str) -> Judge:
    outcome = case.setting.outcome.name
    benchmark = case.rule.refit(case.cleaned(case.train), outcome, case.cleaned(case.held_out))
    (group,) = case.troubles.get("groups", [None])
    return Judge(name, case.train, case.held_out, outcome, benchmark, level=case.level, group=group)


@lru_cache(maxsize=20)
def _opened(seed: str) -> tuple[Case, Judge]:
    """Kept, so that the judge goes on counting tries when a cell makes the mystery again."""
    case = make_case(seed)
    return case, judge_of(case, PREFIX + seed)


class Mystery:
    """A made-up case. It holds only its seed, so looking inside it spoils nothing."""

    __slots__ = ("_seed",)

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def __repr__(self) -> str:
        return f"{named(self._seed)}. Start with its .brief, then look at .train and .new."

    @property
    def brief(self) -> str:
        """The client's request, and what each column means."""
        case, judge = _opened(self._seed)
        return write_brief(case, self._seed, judge.slack)

    @property
    def outcome(self) -> str:
        """The name of the column to predict."""
        return _opened(self._seed)[0].setting.outcome.name

    @property
    def train(self) -> pd.DataFrame:
        """A fresh copy of the training rows, with the outcome."""
        return _opened(self._seed)[0].train.copy()

    @property
    def new(self) -> pd.DataFrame:
        """A fresh copy of the rows to predict, without the outcome."""
        return _opened(self._seed)[0].held_out.drop(columns=self.outcome).copy()

    def judge(self, predictions: Any = ..., low: Any = None, high: Any = None) -> Result:
        """Show how your predictions stand, and the largest thing left in your misses.

        Parameters
        ----------
        predictions : list, array or Series
            One number for each row of `new`, in its order and in the outcome's unit.
        low, high : list, array or Series
            The ends of each row's range, if the brief asks for ranges.

        Returns
        -------
        Result
            As from `check`, with ``.passed``, ``.message`` and ``.mistake``.
        """
        reply = _opened(self._seed)[1].assess(predictions, low, high)
        if reply.verdict == "passed" and self._settle("solved") == "revealed":
            reply.paragraphs.append("You had seen the answer, so this does not count as solved.")
            self._note_once(PASSED_AFTER_REVEAL)
        elif reply.verdict == "passed":
            self._note_once("passed")
        elif reply.verdict == "wrong":
            record.note(KIND, PREFIX + self._seed, "wrong", reply.mistake or "")
        return reply.show()

    def reveal(self) -> None:
        """Show the true rule and each trouble. A pass after this does not count as solved."""
        self._settle("revealed")
        self._note_once(REVEALED)
        show_truth(_opened(self._seed)[0], named(self._seed))

    def _entries(self) -> list[record.Entry]:
        entries = record.read(folder) if (folder := record.work_folder()) else []
        return [e for e in entries if (e.kind, e.name) == (KIND, PREFIX + self._seed)]

    def _settle(self, state: str) -> str:
        """A mystery is solved or revealed for good, whichever comes first."""
        recorded = standings(self._entries()).get(self._seed, "tried")
        return _settled.setdefault(self._seed, state) if recorded == "tried" else recorded

    def _note_once(self, verdict: str) -> None:
        if verdict not in [entry.verdict for entry in self._entries()]:
            record.note(KIND, PREFIX + self._seed, verdict)


def mystery(seed: int | str) -> Mystery:
    """A made-up regression problem with two or three hidden troubles, and a judge.

    Parameters
    ----------
    seed : int or str
        A whole number, or text such as your name. It gives the same case on every computer.
        Capitals and extra spaces make no difference.

    Returns
    -------
    Mystery
        With ``.brief``, ``.train``, ``.new``, ``.outcome``, ``.judge(...)`` and ``.reveal()``.
    """
    text = ""
    if isinstance(seed, str):
        text = " ".join(unicodedata.normalize("NFKC", seed).casefold().split())
    elif isinstance(seed, Integral) and not isinstance(seed, bool) and abs(int(seed)) < 10**50:
        text = str(seed)
    if not 0 < len(text) <= LONGEST_SEED or not text.isprintable():
        raise PlainError(
            f"A seed is a whole number, or text of up to {LONGEST_SEED} letters: "
            'try mystery(7) or mystery("your name").'
        )
    return Mystery(text)
