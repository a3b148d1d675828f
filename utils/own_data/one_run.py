"""Gather lesson 15's report cell by cell, so that it is of one table and one run."""

import hashlib
import html
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd

from utils.display.outputs import show_or_print
from utils.display.text import as_html
from utils.errors import PlainError
from utils.own_data.prepared import Prepared, first_few
from utils.own_data.report import write_report

SETTINGS = ["outcome", "predictors", "logs", "logged", "curved", "group", "time", "checked"]
# The sections in order, each with the notebook's names that must not change after it.
SECTIONS = {
    "Reading the file": ["path"],
    "The data": ["table", *SETTINGS, "data"],
    "Each predictor": [],
    "The model": [],
    "How it was tested": [],
    "Scores on held-out rows": [],
    "Against the baseline": [],
    "Residuals": [],
    "Coefficients": [],
    "A case": ["case"],
    "Its prediction": [],
}
# Cells that add no section, by a name that each makes, under the section that needs them.
MADE_ON_THE_WAY = {"The model": ["columns", "model"], "Its prediction": ["centre"]}
EXAMPLE_FILE, EXAMPLE_OUTCOME = "made_up_rents.csv", "Rent"
EXAMPLE_WORDS = ("What should a flat rent for?", "A letting agency wants a first figure")
NO_CONCLUSION = "Replace this with your own"
RUN_AGAIN = "Choose Run > Run All Cells, and mend any error on the way. Nothing was saved."


def _kept(value: Any) -> Any:
    return value.copy(deep=False) if isinstance(value, pd.DataFrame) else repr(value)


def _corrections(before: pd.DataFrame, after: pd.DataFrame) -> str:
    """What the student did to the table between reading it and the review."""
    both = [name for name in before.columns.unique() if name in after]
    gone = before.index[~before.index.isin(after.index)]
    kept = before.drop(gone)
    if before.index.is_unique and after.index.isin(before.index).all():
        kept = before.loc[after.index]
    changes = {
        "Rows left out": gone,
        "Columns left out": [name for name in before if name not in after],
        "Columns added": [name for name in after if name not in before],
        "Columns with values changed or moved": [
            name for name in both if not kept[name].equals(after[name])
        ],
    }
    lines = [
        f"{what} ({len(which):,}): {first_few(which)}"
        for what, which in changes.items()
        if len(which)
    ]
    return "\n".join(lines) or "None."


def _units(before: pd.DataFrame, after: pd.DataFrame) -> str:
    """Those that reading took off the cells, unless the student has since converted the column."""
    lines = []
    for name, unit in before.attrs.get("units", {}).items():
        if list(after).count(name) == 1:
            values = after[name].dropna()
            if (before[name].reindex(values.index) == values).mean() > 0.5:
                lines.append(f"{name}: {unit}")
    return "\n".join(lines)


def _without_advice(notes: list[str]) -> list[str]:
    """What `read_table` suggests is for the student, and not for whoever reads the report."""
    return [re.sub(r" If they are .*", "", note) for note in notes]


def _is_same(kept: Any, value: Any) -> bool:
    return kept.equals(value) if isinstance(kept, pd.DataFrame) else kept == repr(value)


class Report:
    """Lesson 15's report, in the making.

    Parameters
    ----------
    notebook : dict
        ``globals()``, in which it watches the table and the settings.
    """

    def __init__(self, notebook: dict[str, Any]) -> None:
        self._notebook = notebook
        self._parts: dict[str, Any] = {}
        self._seen: dict[str, Any] = {}
        self._outdated: dict[str, Any] = {}
        self._as_read = pd.DataFrame()

    def add(self, heading: str, part: Any) -> None:
        """Add a text, a table or a figure. A section made again discards those that followed it."""
        order = list(SECTIONS)
        if heading in SECTIONS:
            self._require(order[: order.index(heading)])
            self._require_made_afresh(heading)
            self.discard(heading)
            self._seen |= {name: _kept(self._notebook.get(name)) for name in SECTIONS[heading]}
            for later in order[order.index(heading) + 1 :]:
                names = MADE_ON_THE_WAY.get(later, [])
                self._outdated |= {name: self._notebook.get(name) for name in names}
        if heading == "Reading the file":
            notes = part.attrs.get("notes", ["It was made in the notebook."])
            self._as_read, part = _kept(part), _without_advice(notes)
        self._parts[heading] = part.for_the_report() if isinstance(part, Prepared) else part

    def discard(self, heading: str) -> None:
        """Drop a section, and those that follow it."""
        while heading in self._parts:
            self._parts.popitem()

    def _require(self, headings: list[str]) -> None:
        for heading in headings:
            if heading not in self._parts:
                raise PlainError(f"The results are out of date, from {heading!r} on. {RUN_AGAIN}")
            for name in SECTIONS[heading]:
                if not _is_same(self._seen[name], self._notebook.get(name)):
                    raise PlainError(
                        f"`{name}` has changed, and the results are from before. {RUN_AGAIN}"
                    )

    def _require_made_afresh(self, heading: str) -> None:
        for name in MADE_ON_THE_WAY.get(heading, []):
            if name in self._notebook and self._notebook[name] is self._outdated[name]:
                raise PlainError(f"The cell above that makes `{name}` was skipped. {RUN_AGAIN}")

    def save(self, path: str | Path, title: str, question: str, conclusion: str) -> None:
        """Write the report. Words that were written for another project are left out of it."""
        self._require(list(SECTIONS))
        path, outcome = Path(path), str(self._notebook["outcome"])
        source = self._as_read.attrs.get("source", "a DataFrame")
        known_by = list(self._as_read) if source == "a DataFrame" else source
        subject = hashlib.sha256(repr([known_by, outcome]).encode()).hexdigest()
        pages = [
            page.read_text("utf-8", "replace") for page in path.parent.glob(f"{path.stem}*.html")
        ]
        others = [
            page for page in pages if re.search(f'name="subject" content="(?!{subject})\\w', page)
        ]
        is_example = (source, outcome) == (EXAMPLE_FILE, EXAMPLE_OUTCOME)
        words = {
            "title": title.strip(),
            "question": question.strip(),
            "conclusion": conclusion.strip(),
        }
        for name, text in list(words.items()):
            if not text or text.startswith(NO_CONCLUSION):
                why = "is still to be written"
            elif not is_example and text.startswith(EXAMPLE_WORDS):
                why = "is the example's, so it is left out"
            elif not is_example and any(f">{html.escape(text)}</" in page for page in others):
                why = "is that of an earlier report on another table or outcome, so it is left out"
                why += ". If it fits this one too, move that report to another folder"
            else:
                continue
            print(f"A draft: the {name} {why}.")
            del words[name]
        blank = "(Still to be written.)"
        sections = {"The question": words.get("question", blank), "Reading the file": None}
        sections["Corrections by hand"] = _corrections(self._as_read, self._seen["table"])
        if units := _units(self._as_read, self._seen["table"]):
            sections["Units"] = units
        sections |= self._parts
        sections["Conclusion"] = words.get("conclusion", blank)
        title = words.get("title", f"Draft: {outcome} in {source}")
        saved = write_report(path, title, sections, subject)
        link = f'<a href="{quote(saved.as_posix())}">{as_html(str(saved))}</a>'
        show_or_print({"text/html": f"Saved as {link}", "text/plain": f"Saved as {saved}"})
