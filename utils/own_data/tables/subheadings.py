"""Rows under the names that hold units or questions, where the others hold values."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from utils.own_data.tables.cells import MEASURED
from utils.own_data.tables.choices import Choices
from utils.own_data.tables.dates import date_parts
from utils.own_data.tables.numbers import is_missing, is_word, read_amount

DASHES = ("-", "–", "—")
LONGEST_UNIT = 12  # characters; a row with longer cells holds questions
Tests = dict[int, Callable[[object], bool]]  # by a column's place, the test that its values pass


def _is_value(cell: object) -> bool:
    return pd.notna(cell) and bool(read_amount(cell) or date_parts(cell))


def _is_value_or_measure(cell: object) -> bool:
    return _is_value(cell) or bool(MEASURED.fullmatch(str(cell).strip()))


def _filled(cells: np.ndarray) -> list:
    return [cell for cell in cells if pd.notna(cell) and not is_missing(cell)]


def _typed_columns(rows: np.ndarray) -> Tests:
    typed: Tests = {}
    for place, filled in enumerate(map(_filled, rows.T)):
        passed = [test for test in (_is_value, _is_value_or_measure) if all(map(test, filled))]
        if len(filled) > 1 and passed:
            typed[place] = passed[0]
    return typed


def _is_subheading(row: np.ndarray, typed: Tests, choices: Choices) -> bool:
    if len(typed) > 1 and all(pd.isna(cell) or cell in DASHES for cell in row):
        return True
    headings = sum(
        is_word(row[place]) and not is_usual(row[place]) and not choices.means_missing(row[place])
        for place, is_usual in typed.items()
    )
    # A cell that carries its own unit needs none above it.
    needed = sum(test is _is_value or pd.notna(row[place]) for place, test in typed.items())
    return headings == len(_filled(row)) > 0 or headings == needed > 1


def without_subheadings(
    body: pd.DataFrame, choices: Choices, notes: list[str]
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The rest of the rows, and by column what those rows give as its unit."""
    units: dict[str, str] = {}
    top = body.head(30).to_numpy(object)
    typed, start = _typed_columns(top[len(top) // 2 :][:8]), 0
    while start < min(len(top) // 2, 3) and _is_subheading(top[start], typed, choices):
        cells = {body.columns[place]: top[start, place] for place in typed}
        words = {name: str(cell).strip() for name, cell in cells.items() if pd.notna(cell)}
        some = list(words.values())[:3]
        notes.append(f"Left out a row under the names, with words for values: {some}.")
        if all(len(word) <= LONGEST_UNIT for word in words.values()):
            # Under a %, a sheet may show 5 or hold 0.05.
            units |= {name: word for name, word in words.items() if word not in (*DASHES, "%")}
        start += 1
    return body.iloc[start:].reset_index(drop=True), units
