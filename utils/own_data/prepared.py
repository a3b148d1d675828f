"""A student's table once it has been reviewed."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from utils.display.text import html_table
from utils.errors import PlainError
from utils.own_data import kinds

RARE = 5  # a level with fewer rows than this
MOST_LABELS = 30  # in a line of code for the student to paste
POOLED = "(rare levels)"
TO_KEEP_IT = "To keep it, add it to checked."
HEADER = ["About", "Finding"]


def first_few(things: Any, most: int = 15) -> str:
    return ", ".join(map(str, things[:most])) + ", ..." * (len(things) > most)


@dataclass(repr=False)
class Sentences:
    """A table of words."""

    header: list[str]
    rows: list[tuple[str, ...]]

    def __repr__(self) -> str:
        return "\n".join(" | ".join(row) for row in [self.header, *self.rows])

    def _repr_html_(self) -> str:
        return html_table(self.header, self.rows)


@dataclass(repr=False)
class Prepared:
    """A table made ready for scikit-learn, and what was found on the way."""

    table: pd.DataFrame  # as the student gave it
    rows: pd.DataFrame  # those that are used, with every column in plain form
    X: pd.DataFrame
    y: pd.Series
    logs: bool = False
    logged: list[str] = field(default_factory=list)
    curved: list[str] = field(default_factory=list)
    group: str | None = None
    time: str | None = None
    checked: set[str] = field(default_factory=set)
    needs_penalty: bool = False
    renumbered: bool = False  # the table's own labels did not tell its rows apart
    levels: dict[str, list[str]] = field(default_factory=dict)  # the commonest first
    pooled: dict[str, set[str]] = field(default_factory=dict)
    dates: list[str] = field(default_factory=list)
    bends: list[str] = field(default_factory=list)
    folds: list[tuple[pd.Index, pd.Index]] = field(default_factory=list)  # training, test labels
    testing: str = ""  # the folds, in words
    notes: list[tuple[str, str, str]] = field(default_factory=list)  # about, finding, advice
    incomplete: pd.DataFrame = field(default_factory=pd.DataFrame)  # the rows lost to gaps
    left_out: dict[str, tuple[str, str]] = field(default_factory=dict)  # why, and advice

    @property
    def amounts(self) -> list[str]:
        return [name for name in self.X if kinds.is_amount(self.X[name])]

    @property
    def numeric(self) -> list[str]:
        """The amounts that enter the model as they are."""
        return [name for name in self.amounts if name not in self.logged]

    @property
    def categorical(self) -> list[str]:
        return list(self.levels)

    @property
    def target(self) -> pd.Series:
        return np.log(self.y) if self.logs else self.y

    @property
    def findings(self) -> list[tuple[str, str]]:
        return [(about, f"{finding} {advice}".strip()) for about, finding, advice in self.notes]

    def note(self, column: Any, finding: str, advice: str = "") -> None:
        """The advice is for the student, and not for whoever reads the report."""
        self.notes.append((str(column), finding, advice))

    def ask(self, doubts: dict[Any, str], advice: str) -> None:
        """Stop at whatever the student has not yet checked. The rest goes on record."""
        unanswered = [about for about in doubts if str(about) not in self.checked]
        if unanswered:
            names = [about if isinstance(about, int) else str(about) for about in unanswered]
            lines = [*dict.fromkeys(doubts[about] for about in unanswered), advice]
            if re.search(r"table(\[.*\])? = ", advice):
                lines.append("A line that changes `table` goes among the corrections, further up.")
            raise PlainError(
                "\n".join([*lines, f"If all is as it should be, add {names} to `checked`."])
            )
        for doubt in dict.fromkeys(doubts.values()):
            self.note("Checked, and kept", doubt)

    def how_to_drop(self, labels: Any) -> str:
        return f"table = table{'.reset_index(drop=True)' * self.renumbered}.drop({labels!r})"

    def how_to_mend(self, label: Any, column: str | None) -> str:
        renumber = "table.index = range(len(table)); " * self.renumbered
        # pandas refuses a fraction in a column of whole numbers.
        is_whole = column is not None and self.table[column].dtype.kind in "iu"
        widen = f"table = table.astype({{{column!r}: float}}); " * is_whole
        return f"{renumber}{widen}table.loc[{label!r}, {column!r}] = the_right_value"

    def leave_out(self, name: str, why: str, advice: str = "") -> None:
        self.left_out[name] = why, advice
        self.dates = [other for other in self.dates if other != name]
        self.X = self.X.drop(columns=name)
        self.levels.pop(name, None)
        self.logged = [other for other in self.logged if other != name]
        self.curved = [other for other in self.curved if other != name]
        self.note(name, f"Left out: {why}.", advice)

    def design(self, names: list[str] | None = None, X: pd.DataFrame | None = None) -> pd.DataFrame:
        """The model's columns, labelled (predictor, part), for all predictors or for some."""
        X = self.X if X is None else X
        columns: dict[tuple[str, str], pd.Series] = {}
        for name in sorted(self.X if names is None else names, key=lambda n: n in self.levels):
            values = X[name]
            if name in self.levels:
                columns |= {(name, level): values == level for level in self.levels[name][1:]}
            else:
                columns[name, ""] = np.log(values) if name in self.logged else values
            if name in self.curved:
                columns[name, "square"] = (values - self.X[name].mean()) ** 2
        return pd.DataFrame(columns, X.index, dtype=float)

    def written(self, name: str, value: Any) -> str:
        """A predictor's value as the student's table has it."""
        if name in self.levels:
            return value
        return kinds.as_date(value) if name in self.dates else kinds.as_written(value)

    def __repr__(self) -> str:
        return "\n".join(f"{column}: {finding}" for column, finding in self.findings)

    def _repr_html_(self) -> str:
        return html_table(HEADER, self.findings)

    def for_the_report(self) -> Sentences:
        return Sentences(HEADER, [note[:2] for note in self.notes])
