"""Rows that sum up other rows. The numbers must bear a label out, so a firm called Total stays.

Evidence is counted in bits: a match that chance gives once in 2**n tries is worth n.
"""

import math
import re
from collections import Counter

import numpy as np
import pandas as pd

from utils.own_data.tables.cells import Column

WORDS = {
    "sum": r"(grand |sub-?)?total[es]?|totaal|sum|summe|gesamt\w*|ergebnis",
    "mean": r"average|avg|mean|mittelwert|durchschnitt|moyenne|promedio",
    "sem": r"se|sem|(std\.?|standard) ?err(or)?",
    "std": r"s\.?d|std|(std?\.?|standard)[ _]?dev(iation)?",
    "var": r"var|variance",
    "median": r"median",
    "min": r"min|minimum",
    "max": r"max|maximum",
    "count": r"count|n",
}
LABEL = re.compile(rf"\b(?:{'|'.join(f'(?P<{k}>{w})' for k, w in WORDS.items())})\b[.:]*", re.I)
CLOSING_ROWS = 12
ENOUGH_BITS = 10
BARE_LABEL_BITS = 7  # for "Total" alone, once, at the foot of the table


def summary_rows(columns: list[Column], table: pd.DataFrame) -> tuple[dict[int, str], list[str]]:
    """The rows to leave out, with their labels; and the labels that were not borne out."""
    numbers, labels, end = table.select_dtypes("number"), _labels(columns), len(table) - 1
    if numbers.columns.empty:
        return {}, []
    uses = Counter(label.string for label in labels.values())
    closing = [r for r in labels if r > end - CLOSING_ROWS and uses[labels[r].string] == 1]
    found: list[int] = []
    # With the subtotals gone, the totals of subtotals are subtotals in their turn.
    while len(labels) > 1 and (rows := _subtotals(numbers, labels)):
        found, numbers = found + rows, numbers.drop(rows)
    foot = _closing_rows(numbers, {row: labels[row] for row in closing if row not in found})
    left_out = {row: repr(labels[row].string[:30]) for row in found + foot}
    if foot:  # other statistics, which leave the same cells empty as no row of data does
        gaps = table.isna()
        alike = gaps.index[(gaps == gaps.loc[foot[0]]).all(axis="columns")].difference(found)
        if gaps.loc[foot[0]].any() and alike[0] == foot[0]:
            left_out |= dict.fromkeys(alike.difference(foot), "other statistics below")
    if end not in labels and _ends_with_its_sum(numbers, table):
        left_out[end] = "the last, which is the sum of the others"
    doubted = [
        label.string
        for row, label in labels.items()
        if row not in left_out
        and (label.lastgroup == "sum" or (row in closing and _is_bare(label)))
    ]
    return left_out, doubted


def _labels(columns: list[Column]) -> dict[int, re.Match]:
    """The rows that have a word such as Total or Mean in them."""

    def label(cell: object) -> re.Match | None:
        found = LABEL.search(cell) if isinstance(cell, str) and len(cell) < 80 else None
        return found if found and (len(found[0]) > 2 or _is_bare(found)) else None

    found: dict[int, re.Match] = {}
    for column in reversed(columns):
        last = [column.cells[code] for code in column.codes[-CLOSING_ROWS:] if code >= 0]
        if any(map(label, {*column.cells[:2_000], *last})):
            labels = [*map(label, column.cells), None]
            # As a statistic, N comes once. More often, it means No.
            for code, match in enumerate(labels):
                if match and len(match[0]) < 3 and (column.codes == code).sum() > 1:
                    labels[code] = None
            rows = np.flatnonzero(np.array(labels, dtype=bool)[column.codes])
            found |= {row: match for row in rows.tolist() if (match := labels[column.codes[row]])}
    return dict(sorted(found.items()))


def _is_bare(label: re.Match) -> bool:
    return label[0] == label.string


def _steps(numbers: pd.DataFrame) -> np.ndarray:
    """What each column is rounded to. Round numbers add up by chance more often."""
    some = pd.concat([numbers.head(200), numbers.tail(CLOSING_ROWS)]).fillna(0).to_numpy(float)
    steps = np.full(some.shape[1], 1e-7)
    for step in 10.0 ** np.arange(-6, 10):
        steps[np.isclose(some, np.round(some / step) * step, rtol=1e-12, atol=0).all(axis=0)] = step
    return steps


def _evidence(
    rows: np.ndarray, expected: np.ndarray, scale: np.ndarray, steps: np.ndarray, statistic: str
) -> tuple[np.ndarray, np.ndarray]:
    """For each row, the bits of its cells that match, and the share of its cells that do."""
    miss = np.abs(rows - expected)
    room = (2e-3 if statistic == "sum" else 2e-2) * np.abs(expected)  # for rounding
    matches = miss <= np.fmax(room, steps / 2)
    bits = np.log2(np.fmax(np.abs(scale) / np.fmax(steps, 2 * miss), 1))
    filled = np.maximum(np.isfinite(rows).sum(axis=-1), 1)
    return np.where(matches, bits, 0).sum(axis=-1), matches.sum(axis=-1) / filled


def _subtotals(numbers: pd.DataFrame, labels: dict[int, re.Match]) -> list[int]:
    """Labelled rows that each sum up the block above. They come several at a time."""
    labelled = numbers.index.isin(labels)
    block = pd.Series(np.cumsum(~labelled & np.append(True, labelled[:-1])), numbers.index)
    blocks, steps = numbers[~labelled].groupby(block[~labelled]), _steps(numbers)
    for statistic in WORDS:
        rows = [row for row in numbers.index[labelled] if labels[row].lastgroup == statistic]
        at = block[rows].drop_duplicates()  # a second total in a row is of a higher level
        if len(at) < 2:
            continue
        expected = blocks.agg(statistic).reindex(at).to_numpy(float)
        scale = expected if statistic == "sum" else blocks.std().reindex(at).to_numpy(float)
        values = numbers.loc[at.index].to_numpy(float)
        bits, share = _evidence(values, expected, scale, steps, statistic)
        agree = share >= (0.5 if statistic == "sum" else 1)
        if 2 * agree.sum() > len(at):
            # A copy of the one row above is no evidence, and many tries are bound to give hits.
            total = bits[agree & (blocks.size().reindex(at) > 1)].sum()
            if total - math.log2(math.comb(len(at), agree.sum())) >= ENOUGH_BITS:
                return list(at.index[agree])
    return []


def _closing_rows(numbers: pd.DataFrame, labels: dict[int, re.Match]) -> list[int]:
    """Labelled rows at the foot that sum up all the rows above."""
    found: list[int] = []
    total = 0.0
    for row, label in labels.items():
        above, statistic = numbers.loc[: row - 1].drop(found), str(label.lastgroup)
        steps = _steps(numbers)
        bits, share = _against_all(numbers.loc[row], above, steps, statistic)
        if not _is_bare(label):  # "Mad Max" and "Total Recall" need only tie with another row
            untied = numbers.loc[row].mask((above == numbers.loc[row]).any())
            is_a_rank = statistic in ("min", "max", "median")
            bits = 0 if is_a_rank else _against_all(untied, above, steps, statistic)[0]
        # A row of totals may hold averages too. Other labels must be right in every cell.
        is_total = statistic == "sum" and (_is_bare(label) or row == numbers.index[-1])
        is_last = _is_bare(label) or all(r in labels for r in numbers.loc[row:].index)
        if len(above) > 1 and is_last and (share == 1 or (is_total and share > 0 and bits > 0)):
            found.append(row)
            total += bits + BARE_LABEL_BITS * _is_bare(label) - 4 * (share < 1)
    return found if total >= ENOUGH_BITS else []


def _against_all(
    row: pd.Series, above: pd.DataFrame, steps: np.ndarray, statistic: str
) -> tuple[float, float]:
    values, expected = row.to_numpy(float), above.agg(statistic).to_numpy(float)
    scale = expected if statistic in ("sum", "count") else above.std().to_numpy(float)
    bits, share = _evidence(values, expected, scale, steps, statistic)
    # Any row is as likely as another to be the largest.
    stands_out = bool(statistic == "sum" and bits > 0 and (row > above.max()).any())
    return float(bits) + stands_out * math.log2(len(above) + 1), float(share)


def _ends_with_its_sum(numbers: pd.DataFrame, table: pd.DataFrame) -> bool:
    """A total with no label, or one in another language."""
    last, above = numbers.iloc[-1], numbers.iloc[:-1]
    if len(above) < 4 or not last.count():
        return False
    name = last.first_valid_index()  # one column rules out most tables, at little cost
    if not np.isclose(last[name], above[name].sum(), rtol=2e-3):
        return False
    bits, share = _against_all(last, above, _steps(numbers), "sum")
    is_set_apart = (last.abs() > 0).sum() > 1 or table.iloc[-1].isna().gt(
        table[:-1].isna().any()
    ).any()
    return share == 1 and bits >= ENOUGH_BITS and is_set_apart
