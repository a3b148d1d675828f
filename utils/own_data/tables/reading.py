"""`read_table`: its arguments, and the notes that it prints."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from utils.errors import PlainError
from utils.own_data.tables import opening
from utils.own_data.tables.choices import Choices
from utils.own_data.tables.delimited import from_text
from utils.own_data.tables.frames import from_frame
from utils.own_data.tables.tidying import tidy
from utils.own_data.tables.workbooks import from_workbook


def read_table(
    path: str | Path | pd.DataFrame,
    *,
    missing: float | str | Iterable[float | str] = (),
    text: str | Iterable[str] = (),
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    last_year: int | None = None,
    uneven_rows: str | None = None,
    multiline: bool | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file of up to 200 MB, and print what was decided on the way.

    Where the file can be read in two ways, this stops and names the argument that settles it.

    Parameters
    ----------
    path : str, Path or DataFrame
        A file, which may be in a .zip or .gz. A DataFrame is copied, and takes only `missing`
        and `text`; an index that has a name or holds dates becomes columns.
    missing : list of numbers or str, optional
        Codes that mean "missing" in every column, such as -999.
    text : list of str, optional
        Columns to leave as text.
    sheet : str, optional
        The sheet of a workbook, by name.
    separator : str, optional
        The character between the cells of a text file. " " is any run of spaces and tabs.
    encoding : str, optional
        Needed only if it is not UTF-8, UTF-16 or Windows-1252.
    header_row : int, optional
        The row of column names, counting from 1; 0 if there is none.
    decimal : "." or ",", optional
    day_first : bool, optional
        Whether 03/04/2009 is in April.
    last_year : int, optional
        The latest year that two digits can mean: with 2030, 13/01/45 is in 1945.
    uneven_rows : "skip" or "pad", optional
        Leave out rows with too many or too few cells, or end the short ones with gaps.
    multiline : bool, optional
        Whether a cell in quotes may run over several lines.

    Returns
    -------
    pandas.DataFrame
        Its ``attrs["notes"]`` has the printed notes, ``attrs["source"]`` the file's name, and
        ``attrs["units"]`` any units from the cells or from a row of them, by column.
    """
    for_files: dict[str, Any] = {
        "sheet": sheet,
        "separator": separator,
        "encoding": encoding,
        "header_row": header_row,
        "decimal": decimal,
        "day_first": day_first,
        "last_year": last_year,
        "uneven_rows": uneven_rows,
        "multiline": multiline,
    }
    choices, notes = Choices(_as_list(missing), _as_list(text), **for_files), list[str]()
    if isinstance(path, pd.DataFrame):
        if given := [name for name, value in for_files.items() if value is not None]:
            raise PlainError(f"{given[0]}= is for files. A DataFrame takes missing= and text=.")
        source, table = "a DataFrame", from_frame(path, choices, notes)
    elif isinstance(path, str | PathLike):
        source, table = Path(path).name, _from_file(Path(path).expanduser(), choices, notes)
    else:
        raise PlainError(f"Give a file's name or a DataFrame, not a {type(path).__name__}.")
    notes.insert(0, f"Read {len(table):,} rows and {table.shape[1]} columns from {source}.")
    more = [f"... and {len(notes) - 12} more notes, in .attrs['notes']."] if len(notes) > 12 else []
    print("\n".join(notes[:12] + more))
    table.attrs.update(notes=notes, source=source)
    return table


def _as_list(given: Any) -> list:
    if given is None:
        return []
    return list(given) if pd.api.types.is_list_like(given) else [given]


def _from_file(path: Path, choices: Choices, notes: list[str]) -> pd.DataFrame:
    raw = opening.contents(path, notes)
    if opening.is_workbook(raw):
        found = from_workbook(raw, path.name, choices, notes)
    else:
        found = from_text(opening.decode(raw, path.name, choices.encoding, notes), choices, notes)
    del raw  # up to 200 MB that tidying has no use for
    return tidy(found, choices, notes)
