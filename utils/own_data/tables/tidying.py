"""From the cells under the header to a table with typed columns."""

import pandas as pd

from utils.errors import PlainError
from utils.own_data.tables import cells, layout
from utils.own_data.tables.choices import Choices
from utils.own_data.tables.dates import date_parts
from utils.own_data.tables.numbers import is_word, read_amount
from utils.own_data.tables.subheadings import without_subheadings
from utils.own_data.tables.summaries import summary_rows


def tidy(found: layout.Found, choices: Choices, notes: list[str]) -> pd.DataFrame:
    names = layout.unique_names(found.header, found.body.shape[1], notes)
    choices.check_names(names)
    body = _data_rows(found.body.set_axis(names, axis="columns"), found.header, notes)
    body = _without_footnotes(body, notes)
    body, units = without_subheadings(body, choices, notes) if found.header else (body, {})
    columns, table, column_notes = _convert(body, found, choices)
    summaries, doubted = summary_rows(columns, table)
    if summaries:
        shown = list(dict.fromkeys(summaries.values()))
        shown = shown[:5] + ["..."] * (len(shown) > 5)
        notes.append(f"Left out rows that are not data ({len(summaries):,}): {', '.join(shown)}.")
        body = body.drop(list(summaries)).reset_index(drop=True)
        columns, table, column_notes = _convert(body, found, choices)  # their labels were strays
    if doubted:
        notes.append(
            f"Kept rows such as {doubted[-1]!r} ({len(doubted):,}), as their numbers do not show "
            "that they sum up the rows above. If they are not data, delete them from the file."
        )
    notes += column_notes

    for name, values in list(table.items()):
        if pd.isna(values.iat[0]) and not values.count():
            del table[name]
            notes.append(f"Left out {name!r}: it is empty.")
        elif _is_whole(values):
            table[name] = values.astype("int64")
    if table.empty:
        raise PlainError("Every cell under the column names is missing.")
    if found.header[:1] == [""] and table.shape[1] > 1 and _numbers_rows(table.get(names[0])):
        del table[names[0]]
        notes.append("Left out the first column, which has no name and numbers the rows.")
    units |= {column.name: column.unit for column in columns if column.unit}
    if units := {name: units[name] for name in table.select_dtypes("number") if name in units}:
        table.attrs["units"] = units
    return table


def _is_whole(values: pd.Series) -> bool:
    starts_whole = values.dtype.kind == "f" and values.iat[0] % 1 == 0
    return starts_whole and (values % 1 == 0).all() and values.abs().max() < 2**53


def _numbers_rows(values: pd.Series | None) -> bool:
    if values is None or values.dtype.kind != "i":
        return False
    return values.iat[0] in (0, 1) and (values.diff().iloc[1:] > 0).all()


def _data_rows(body: pd.DataFrame, header: list, notes: list[str]) -> pd.DataFrame:
    """Without empty rows, and without the column names repeated from page to page."""
    first, names = body.iloc[:, 0], [str(cell).strip() for cell in header]
    is_suspect = first.isna() | (first.dtype.kind == "O" and first.isin([*header[:1], " "]))
    if is_suspect.any():
        suspects = body[is_suspect]
        if not any(map(read_amount, header)):  # then a number rules a row out, which is quick
            suspects = suspects[suspects.select_dtypes("number").isna().all(axis="columns")]
        written = suspects.astype(object).fillna("").map(lambda cell: str(cell).strip())
        empty = (written == "").all(axis="columns")
        repeats = (written.iloc[:, : len(names)] == names).all(axis="columns") & (len(names) > 1)
        if empty.any():
            notes.append(f"Left out empty rows ({empty.sum():,}).")
        if repeats.any():
            notes.append(f"Left out {repeats.sum()} repeats of the column names.")
        body = body.drop(suspects.index[empty | repeats])
    if body.empty:
        raise PlainError("The file has column names, but no rows under them.")
    return body.reset_index(drop=True)


def _without_footnotes(body: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Closing rows with nothing but words in their first cell, words that no other row has."""
    foot = body.tail(100).dropna(axis="columns", how="all")
    end = len(foot)
    while end > 2 and foot.shape[1] > 1 and foot.iloc[end - 1, 1:].isna().all():
        words = foot.iat[end - 1, 0]
        # Of two columns, the second may simply have a gap.
        is_prose = foot.shape[1] > 2 or ": " in str(words)
        if not (is_word(words) and is_prose) or date_parts(words):
            break
        end -= 1
    above = foot.iloc[:end]
    if end == len(foot) or foot.iloc[end:, 0].isin(above.iloc[:, 0]).any():
        return body
    if above.iloc[:, 1:].isna().all(axis="columns").mean() > 0.05 and end > 20:
        return body  # rows with nothing but a name are usual in this table
    notes += [f"Left out the footnote {words[:40]!r}." for words in foot.iloc[end:, 0]]
    return body.iloc[: len(body) - len(foot) + end]


def _convert(
    body: pd.DataFrame, found: layout.Found, choices: Choices
) -> tuple[list[cells.Column], pd.DataFrame, list[str]]:
    notes: list[str] = []
    columns = [cells.Column.of(name, raw) for name, raw in body.items() if raw.dtype.kind == "O"]
    gaps = sum(column.blank(choices.means_missing) for column in columns) if choices.missing else 0
    for column in columns:
        if column.name not in choices.text:
            cells.find_numbers(column, notes)
    usual = _usual_marks(body, columns, found, choices)
    converted = dict(body.items())
    for column in columns:
        values = None
        if column.amounts:
            mark = cells.decimal_mark(column, choices.decimal, usual, found.separator)
            values = cells.as_numbers(column, mark, notes)
        elif column.name not in choices.text:
            values = cells.as_dates(column, choices, notes)
        converted[column.name] = cells.as_text(column) if values is None else values
    for name, values in converted.items() if choices.missing_numbers else []:
        if values.dtype.kind in "if" and (coded := values.isin(choices.missing_numbers)).any():
            converted[name], gaps = values.mask(coded), gaps + coded.sum()
    return columns, pd.DataFrame(converted, copy=False), choices.gaps_note(gaps) + notes


def _usual_marks(
    body: pd.DataFrame, columns: list[cells.Column], found: layout.Found, choices: Choices
) -> set[str]:
    """The decimal marks that the file shows."""
    shown = {mark: body.columns[place] for place, mark in found.decimal_marks.items()}
    own = {column.name: column.decimal_marks() for column in columns}
    shown |= {min(marks): name for name, marks in own.items() if len(marks) == 1}
    if "," in shown and not choices.decimal:
        # A workbook stores real fractions as numbers, so there too a comma may be a list.
        stored = found.separator is None and (body.select_dtypes("float") % 1 > 0).any(axis=None)
        if "." in shown or stored:
            raise PlainError(
                f"{shown[',']!r} has commas between digits, unlike other columns. If they are "
                f'decimal commas, say decimal=","; if they part lists, say text=[{shown[","]!r}].'
            )
    return set(shown).union(*own.values()) or ({"."} if found.points_are_decimal else set())
