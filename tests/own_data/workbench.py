"""Lesson 15's own cells, run with other settings as a student would run them."""

import re
from contextlib import contextmanager

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from regression_course.authoring import sources

CELLS = [
    cell.source
    for cell in sources.read_source(sources.find_source("15")).cells
    if cell.cell_type == "code" and "behind" not in sources.tags(cell)
    if "drill(" not in cell.source  # the recall questions have nothing to do with the table
]


def cell_with(words):
    (cell,) = [cell for cell in CELLS if words in cell]
    return cell


@contextmanager
def own_style():
    with mpl.rc_context(), np.printoptions(), pd.option_context("display.html.use_mathjax", True):
        yield
    plt.close("all")


def run(cells=CELLS, names=None, correction="", case=None, pictures=False, **edits):
    """Type `edits` over the plain assignments of the same names. Returns the notebook's names."""
    names = {} if names is None else names
    names["edits"] = edits | {"case": case or {}}
    with own_style():
        for cell in cells:
            for name in edits:
                cell = re.sub(
                    rf'(?ms)^{name} = (""".*?"""|[^\n]*)', f'{name} = edits["{name}"]', cell
                )
            cell = re.sub("# Corrections.*", correction, cell)
            exec(cell.replace("new_row({})", 'new_row(edits["case"])'), names)
            if not pictures:  # drawing takes most of the time
                names["show"] = lambda alt: plt.close()
    return names


def analyse(path, outcome="y", logs=False, **settings):
    """Everything but the report."""
    return run(CELLS[:-1], path=path, outcome=outcome, logs=logs, **settings)


def as_number(text):
    return float(text.replace(",", "").rstrip("%"))


def meaning(lesson, start):
    """A line's step, and its estimate and interval."""
    ((words, estimate, interval),) = [r for r in lesson["meanings"].rows if r[0].startswith(start)]
    low, high = interval.partition(":")[0].split(" to ")
    step = re.search(r": ([\d.,]+) (more|years? later)", words)
    return np.array([as_number(text) for text in (estimate, low, high)]) / as_number(
        step[1] if step else "1"
    )
