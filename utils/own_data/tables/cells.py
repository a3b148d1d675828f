"""Decide what each column of text holds, and convert it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from utils.errors import PlainError
from utils.own_data.tables.choices import Choices
from utils.own_data.tables.dates import date_parts, read_dates
from utils.own_data.tables.numbers import CODE, Amount, is_missing, read_amount

_AMOUNT = r"[-+−]?[$€£]?[0-9][0-9.,'\s]{0,20}?"
_MEASURE = r"[°/]?[^\W\d_]{1,12}[./ ]?[^\W\d_]{0,6}[23]?\.?|°"  # kg, sq ft, km/h, m2, /month
MEASURED = re.compile(rf"({_AMOUNT})\s?({_MEASURE})")


@dataclass
class Column:
    """A column as its distinct cells, so that each is looked at once."""

    name: str
    codes: np.ndarray
    cells: list
    amounts: list[Amount | None] = field(default_factory=list)  # empty unless it is numeric
    measure: str = ""  # a unit such as kg, which its cells had
    unit: str = ""  # that or a currency, once the cells have become numbers

    @classmethod
    def of(cls, name: str, raw: pd.Series) -> "Column":
        codes, distinct = pd.factorize(raw)
        cells = [cell.strip() if isinstance(cell, str) else cell for cell in distinct.tolist()]
        return cls(name, codes, cells)

    def mostly(self, test: Callable) -> bool:
        """A quick look at the first few distinct cells."""
        some = [cell for cell in self.cells[:60] if not is_missing(cell)]
        return bool(some) and 2 * sum(map(bool, map(test, some))) >= len(some)

    def spread(self, values: Any, dtype: object) -> pd.Series:
        """One value per distinct cell, back in the order of the rows. Code -1 is a gap."""
        distinct = pd.Series(values, dtype=dtype).array
        return pd.Series(distinct.take(self.codes, allow_fill=True), copy=False)

    def blank(self, test: Callable) -> int:
        """Make gaps of the cells that pass `test`, and count them."""
        hit = np.array([*map(test, self.cells), False])
        self.cells = ["" if gone else cell for cell, gone in zip(self.cells, hit, strict=False)]
        return int(hit[self.codes].sum())

    def accepts(self, converted: Any, kind: str, notes: list[str]) -> bool:
        """A few stray cells become gaps and are listed. More, and the column stays text."""
        gaps = np.flatnonzero(pd.isna(converted))
        marks = [code for code in gaps if is_missing(self.cells[code])]
        if len(marks) == len(gaps):
            return True
        rows = np.flatnonzero(np.isin(self.codes, np.setdiff1d(gaps, marks)))
        total = np.isin(self.codes, np.array([*marks, -1]), invert=True).sum()
        shown = ", ".join(
            f"{str(self.cells[self.codes[row]])[:20]!r} (at label {row})" for row in rows[:3]
        )
        if len(rows) > max(0.05 * total, total >= 4):
            notes.append(f"{self.name!r} stays text: {len(rows):,} cells are no {kind}: {shown}.")
            return False
        notes.append(f"In {self.name!r}, unreadable cells are now gaps ({len(rows):,}): {shown}.")
        return True

    def decimal_marks(self) -> set[str]:
        """The marks that some cell of this column can only be using."""
        return {next(iter(a.readings)) for a in self.amounts if a and len(a.readings) == 1}


def find_numbers(column: Column, notes: list[str]) -> None:
    cells, kind = column.cells, "numbers"
    if not column.mostly(read_amount):
        if not column.mostly(lambda cell: MEASURED.fullmatch(str(cell)) and not date_parts(cell)):
            return
        parts = [MEASURED.fullmatch(str(cell)) for cell in cells]
        rows = np.bincount(column.codes[column.codes >= 0], minlength=len(cells))
        measures = pd.Series(rows).groupby([part[2] if part else None for part in parts]).sum()
        column.measure = measures.idxmax()
        kind = f"numbers in {column.measure}"
        cells = [part[1] if part and part[2] == column.measure else None for part in parts]
    if any(isinstance(cell, str) and CODE.fullmatch(cell) for cell in cells):
        notes.append(f"{column.name!r} holds codes, so it stays text and keeps every digit.")
        return
    amounts = [read_amount(cell) for cell in cells]
    if column.accepts([amount and 1 for amount in amounts], kind, notes):
        column.amounts = amounts


def decimal_mark(column: Column, told: str | None, usual: set[str], separator: str | None) -> str:
    """`told` is the user's decimal mark, and `usual` those that the rest of the file suggests."""
    own, amounts = column.decimal_marks(), [amount for amount in column.amounts if amount]
    doubtful = [c for c, a in zip(column.cells, column.amounts, strict=True) if a and a.is_doubtful]
    if told:  # coordinates keep their points, even beside decimal commas
        return "." if own == {"."} and 2 * len(doubtful) < len(amounts) else told
    if len(own) > 1:
        raise PlainError(
            f"{column.name!r} mixes decimal points and decimal commas. Mend the file, or choose "
            'with decimal="." or decimal=",", which turns the other kind into gaps.'
        )
    if own or not doubtful:
        return min(own, default=".")
    units = {amount.unit for amount in amounts}
    has_whole = any(amount.readings["."] and not amount.is_doubtful for amount in amounts)
    marks = usual or ({"."} if units & {"$", "£"} or (has_whole and separator == ",") else set())
    # Three decimals are too odd to take on trust in money, beside whole numbers, or with
    # a point in a file of semicolons.
    is_odd = units - {"", "%"} or has_whole or (separator == ";" and marks == {"."})
    if len(marks) != 1 or (is_odd and any(min(marks) in cell for cell in doubtful)):
        raise PlainError(
            f"In {column.name!r}, nothing shows whether the mark in {doubtful[0]!r} separates "
            'thousands or decimals. Name its decimal mark: decimal="." or decimal=",".'
        )
    return min(marks)


def as_numbers(column: Column, mark: str, notes: list[str]) -> pd.Series:
    pairs = [(c, a) for c, a in zip(column.cells, column.amounts, strict=True) if a]
    own = column.decimal_marks()
    units = {amount.unit for cell, amount in pairs if isinstance(cell, str)}
    if len(units - {""}) > 1 or ("%" in units and "" in units and _has_bare_number(pairs)):
        raise PlainError(
            f"{column.name!r} mixes units: {', '.join(sorted(u or 'none' for u in units))}. "
            f"Mend the file, or keep the column as it is with text=[{column.name!r}]."
        )
    values = [amount.readings.get(mark) if amount else None for amount in column.amounts]
    if own - {mark} and not column.accepts(values, f"numbers with decimal {mark!r}", notes):
        return as_text(column)
    said = [f"decimal mark {mark!r}"] if "," in own or any(a.is_doubtful for _, a in pairs) else []
    said += ["5% is 0.05" if unit == "%" else f"{unit} removed" for unit in units - {""}]
    said += [f"{column.measure} removed"] if column.measure else []
    if marked := [cell for cell in column.cells if cell and is_missing(cell)]:
        said.append(f"{', '.join(map(repr, marked[:4]))} taken as missing")
    if said:
        notes.append(f"{column.name!r} is numeric: {'; '.join(said)}.")
    column.unit = " ".join([*units - {"", "%"}, column.measure]).strip()
    return column.spread(values, "float64")


def _has_bare_number(pairs: list[tuple[object, Amount]]) -> bool:
    return any(not amount.unit and any(amount.readings.values()) for _, amount in pairs)


def as_dates(column: Column, choices: Choices, notes: list[str]) -> pd.Series | None:
    if not column.mostly(date_parts):
        return None
    values, said = read_dates(column.name, column.cells, choices.day_first, choices.last_year)
    if not len(values) or not column.accepts(values, "dates", notes):
        return None
    notes.append(f"{column.name!r} holds {', '.join(['dates', *said])}.")
    return column.spread(values, "datetime64[us]")


def as_text(column: Column) -> pd.Series:
    return column.spread([str(cell) or None for cell in column.cells], "str")
