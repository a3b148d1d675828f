"""Say how a plot differs from ours. It must show all that ours does, and may show more."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from utils.practice.compare import Named, wrong_type
from utils.practice.figures import Panel, Plot, Points
from utils.practice.observing import Diagnosis

DOT_ROOM, LINE_ROOM = 0.002, 0.005  # as shares of the picture: too little to see
UNITS = [np.array(pair) for pair in product([1, 1_000], repeat=2)]  # an axis may be in thousands
SIDES = ["along the bottom", "up the side"]
SAYS = {
    "empty-figure": "The figure is empty. Draw on its `ax` before you check it; a table's own "
    "`.plot` needs `ax=ax`, or it starts another figure.",
    "empty-axes": "Nothing is drawn on this Axes, but something is on another in the same figure. "
    "Give `check` that one.",
    "zigzag": "A line runs from each point to the next, which suggests an order that the rows do "
    "not have. `ax.scatter` draws dots alone.",
    "no-dots": "I see no dots. `ax.scatter(x, y)` draws one for each row.",
    "axes-swapped": "The axes are swapped. What goes along the bottom comes first, and what goes "
    "up the side second.",
    "sign": "The picture is upside down: every height has the wrong sign. Which is taken from "
    "which?",
    "against-actual": "Along the bottom you have the actual values. They contain the residuals, so "
    "even a perfect model would show a slope. Use the fitted values.",
    "unpaired": "Both axes have the right values, but they are paired wrongly. Was one column "
    "sorted without the other?",
    "other-dots": "Neither axis has the values that I expected. Check the table, and both columns.",
    "dots-for-line": "The line's values are right, but they are drawn as dots. `ax.plot` joins "
    "them.",
    "unsorted-line": "The line's values are right, but it doubles back, as `ax.plot` joins them in "
    "the order given. Sort the rows by what is along the bottom.",
    "short-line": "The line is in the right place, but too short. Draw it across all the data.",
    "no-line": "A line is missing. `ax.plot(x, y)` draws one, and `ax.axhline(y)` a level one.",
    "other-line": "There is a line, but not where I expected it. Check what it is drawn from.",
    "labels-swapped": "The data is right, but the labels are on the wrong axes. `xlabel` goes "
    "along the bottom, and `ylabel` up the side.",
    "same-labels": "The data is right, but both axes have the same label. Say what each one shows.",
}
LINE_SWAPPED = (
    "The dots are right, but the line has its two directions swapped. `ax.plot` takes what goes "
    "along the bottom first; `ax.axhline` draws a level line, and `ax.axvline` an upright one."
)


def _named(mistake: str) -> Named:
    return Named(mistake, SAYS[mistake])


def difference(answer: Any, expected: Plot, notebook: Iterable[Any] = ()) -> str:
    """Empty if there is none. A wrong column is looked for among the tables in `notebook`."""
    if not isinstance(answer, Plot):
        return wrong_type("a plot: the `ax` of `fig, ax = plt.subplots()`", answer)
    if not answer.panels:
        return _named("empty-axes" if answer.drawn_elsewhere else "empty-figure")
    tables = [table for table in notebook if isinstance(table, pd.DataFrame)]
    for ours in expected.panels:
        versions = [_in_units(panel, unit) for unit in UNITS for panel in answer.panels]
        # Judge the likeliest: one with our dots, and then with our lines.
        theirs = min(versions, key=lambda panel: _shortfall(panel, ours))
        if problem := (
            _dots_difference(theirs, ours, tables)
            or _lines_difference(theirs, ours)
            or _labels_difference(theirs, ours)
        ):
            return problem
    return ""


def is_same_mistake(answer: Any, mistaken: Plot, expected: Plot) -> bool:
    """Whether the answer shows what `mistaken` shows, and is wrong for the same reason."""
    reasons = {getattr(difference(plot, expected), "mistake", "") for plot in (answer, mistaken)}
    unlabelled = [replace(panel, x_label="", y_label="") for panel in mistaken.panels]
    if len(reasons) > 1:
        return False
    return not unlabelled or not difference(answer, replace(mistaken, panels=unlabelled))


def _in_units(panel: Panel, unit: np.ndarray) -> Panel:
    dots, lines = ([points * unit for points in part] for part in (panel.dots, panel.lines))
    return replace(panel, dots=dots, lines=lines)


def _shortfall(theirs: Panel, ours: Panel) -> tuple[bool, int, bool]:
    size = _size(ours)
    return (
        not _show(theirs.dots, ours.dots, size),
        sum(not _has_line(theirs, line, size) for line in ours.lines),
        bool(_labels_difference(theirs, ours)),
    )


def _size(panel: Panel) -> np.ndarray:
    """The width and the height of what is drawn."""
    size = np.ptp(np.vstack(panel.dots + panel.lines or [np.zeros(2)]), axis=0)
    return np.where(size > 0, size, 1)


def _among(points: Points, others: Points, size: np.ndarray) -> bool:
    # Without the bound, a search among far-off dots takes time in the square of their number.
    tree, bound = KDTree(others / size), 2 * DOT_ROOM
    distances, _ = tree.query(points / size, p=np.inf, distance_upper_bound=bound)
    return bool(distances.max() <= DOT_ROOM)


def _show(layers: list[Points], wanted: list[Points], size: np.ndarray) -> bool:
    """Whether some of the layers together are the wanted points. The others are decoration."""
    if not wanted:
        return True
    points = np.vstack(wanted)
    useful = [layer for layer in layers if _among(layer, points, size)]
    return bool(useful) and _among(points, np.vstack(useful), size)


def _dots_difference(theirs: Panel, ours: Panel, tables: list[pd.DataFrame]) -> str:
    if not ours.dots:
        return ""
    size, wanted = _size(ours), np.vstack(ours.dots)
    long_lines = [line for line in theirs.lines if len(line) > 2]
    if _show(long_lines, ours.dots, size) and not _show(ours.lines, ours.dots, size):
        return _named("zigzag")
    if _show(theirs.dots, ours.dots, size):
        return ""
    if not theirs.dots:
        return _named("no-dots")
    x, y = wanted.T
    for mistake, pair in {
        "axes-swapped": (y, x),
        "sign": (x, -y),
        # Only values that average zero can be residuals.
        **({"against-actual": (x + y, y)} if abs(y.mean()) < y.std() / 4 else {}),
    }.items():
        slipped = replace(ours, dots=[np.column_stack(pair)], lines=[])
        if _show(theirs.dots, slipped.dots, _size(slipped)):
            return _named(mistake)
    drawn = max(theirs.dots, key=len)
    drawn = drawn if len(drawn) >= len(wanted) else np.vstack(theirs.dots)
    if len(drawn) != len(wanted):
        counts = f"I expected {len(wanted):,} dots, and see {len(drawn):,}."
        return Named("other-rows", f"{counts} Are they from the right table, and the right rows?")
    wrong = [side for side in (0, 1) if not _same_values(drawn[:, side], wanted[:, side])]
    if len(wrong) != 1:
        return _named("other-dots" if wrong else "unpaired")
    side = wrong[0]
    column = _column_with(drawn[:, side], tables)
    found = f"you have `{column}`, which is not what" if column else "are other values than"
    words = f"The values {SIDES[1 - side]} are right, but {SIDES[side]} {found} I expected."
    return Named(f"other-{'xy'[side]}", words)


def _same_values(values: np.ndarray, others: np.ndarray) -> bool:
    if len(values) != len(others):
        return False
    return bool(np.abs(np.sort(values) - np.sort(others)).max() <= DOT_ROOM * np.ptp(others))


def _column_with(values: np.ndarray, tables: list[pd.DataFrame]) -> str:
    for table in tables:
        for name, column in table.select_dtypes("number").items():
            if _same_values(values, column.dropna().to_numpy(float)):
                return str(name)
    return ""


def _lines_difference(theirs: Panel, ours: Panel) -> str:
    size = _size(ours)
    missing = [line for line in ours.lines if not _has_line(theirs, line, size)]
    if not missing:
        return ""
    wanted = missing[0]
    if any(_follows(_in_order(line), wanted, size) for line in theirs.lines):
        return _named("unsorted-line")
    if any(_follows(line, wanted, size, share=0) for line in theirs.lines):
        return _named("short-line")
    if any(_follows(_in_order(dots), wanted, size) for dots in theirs.dots):
        return _named("dots-for-line")
    if any(_follows(line[:, ::-1], wanted, size) for line in theirs.lines):
        return Named("axes-swapped", LINE_SWAPPED) if ours.dots else _named("axes-swapped")
    return _named("other-line" if len(theirs.lines) > len(ours.lines) - len(missing) else "no-line")


def _in_order(points: Points) -> Points:
    return points[np.argsort(points[:, 0], kind="stable")]


def _has_line(panel: Panel, wanted: Points, size: np.ndarray) -> bool:
    return any(_follows(line, wanted, size) for line in panel.lines)


def _follows(line: Points, wanted: Points, size: np.ndarray, share: float = 0.5) -> bool:
    """Whether a line keeps to the wanted one, for more than that share of its width."""
    line, wanted = line / size, wanted / size
    if np.ptp(wanted[:, 0]) < 1e-9:  # upright
        line, wanted = line[:, ::-1], wanted[:, ::-1]
    if line.shape == wanted.shape and np.abs(line - wanted).max() <= DOT_ROOM:
        return True
    x, y = _in_order(wanted).T
    start, end = max(x[0], line[:, 0].min()), min(x[-1], line[:, 0].max())
    if end - start <= share * (x[-1] - x[0]):
        return False
    # Halfway between its points, a curve that doubles back cuts across.
    tested = np.vstack([line, (line[1:] + line[:-1]) / 2])
    tested = tested[(start <= tested[:, 0]) & (tested[:, 0] <= end)]
    across = np.clip(x, start, end)
    tested = np.vstack([tested, np.column_stack([across, np.interp(across, *_in_order(line).T)])])
    return bool(np.abs(tested[:, 1] - np.interp(tested[:, 0], x, y)).max() <= LINE_ROOM)


def _labels_difference(theirs: Panel, ours: Panel) -> str:
    pairs = {"x": (theirs.x_label, ours.x_label), "y": (theirs.y_label, ours.y_label)}
    if lacking := [axis for axis, (given, wanted) in pairs.items() if wanted and not given]:
        which = "the axes have" if len(lacking) == 2 else f"the {lacking[0]} axis has"
        code = ", ".join(f'{axis}label="..."' for axis in lacking)
        advice = f"Tell the reader what is shown, and in which unit: `ax.set({code})`."
        return Named("no-labels", f"The data is right, but {which} no label. {advice}")
    x_words, y_words = _stems(ours.x_label), _stems(ours.y_label)
    if x_words == y_words or not (x_words and y_words):
        return ""
    if theirs.x_label == theirs.y_label:
        return _named("same-labels")
    # Any wording will do, unless its words fit only the other way round.
    x_only, y_only = x_words - y_words, y_words - x_words
    bottom, side = _stems(theirs.x_label), _stems(theirs.y_label)
    if bottom & x_only or side & y_only:
        return ""
    # One borrowed word is not enough: "actual minus fitted" is a fair name for residuals.
    is_copied = (bottom and bottom <= y_only) or (side and side <= x_only)
    is_crossed = is_copied or (bottom & y_only and side & x_only)
    return _named("labels-swapped") if is_crossed else ""


def refuse_stale_labels(answer: Plot, stale: list[str]) -> None:
    """Those that came along when the lesson's example was copied. A further panel may have them."""
    words = _stems(" ".join(stale))
    found = [
        [label for label in (panel.x_label, panel.y_label) if set() < _stems(label) <= words]
        for panel in answer.panels
    ]
    if all(found):
        advice = f"`{found[0][0]}` is still the example's label. Say what this plot shows."
        raise Diagnosis("stale-label", f"The data is right, but {advice}")


def _stems(label: str) -> set[str]:
    """Of the words that say what is shown. A unit in brackets may suit either axis."""
    words = re.findall(r"[a-z]+", re.sub(r"\(.*?\)", "", label.lower()))
    return {word[:4] for word in words if word not in ("of", "in", "the", "value", "values")}
