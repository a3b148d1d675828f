"""The plots that show a trouble."""

import warnings
from dataclasses import dataclass
from textwrap import fill, shorten
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from IPython.core.getipython import get_ipython
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure

from utils.display.plots import BEST, DATA, GROUP, RESIDUAL, STYLE, YOURS, show_figure
from utils.display.text import number

# Without maths, a column's name stays text.
LOOK: dict[Any, Any] = {**STYLE, "text.parse_math": False, "figure.figsize": (7.5, 3.4)}
MOST_SHOWN = 12  # levels


def _label(name: object, letters: int = 50) -> str:
    text = " ".join(str(name).split())
    return text if len(text) <= letters else f"{text[: letters - 1]}…"


@dataclass
class Picture:
    title: str
    alt: str

    def draw(self, ax: Axes) -> None:
        raise NotImplementedError

    def figure(self) -> Figure:
        figure = Figure()
        ax = figure.add_subplot(title=fill(shorten(self.title.replace("`", ""), 130), 68))
        ax.yaxis.set_major_formatter(_tick)
        self.draw(ax)
        return figure

    def show(self) -> None:
        if get_ipython() is None:
            print(self.alt)
            return
        with mpl.rc_context(LOOK), warnings.catch_warnings(action="ignore"):  # of missing glyphs
            show_figure(self.figure(), self.alt)


def _tick(value: float, position: float | None = None) -> str:
    return number(round(value, 12), 5).replace("-", "−")


def averages(x: pd.Series, y: np.ndarray, stretches: int = 10) -> pd.DataFrame:
    """The mean x and y at each level of x, or in equally full stretches of it."""
    table = pd.DataFrame({"x": x.reset_index(drop=True), "y": y}).dropna()
    if x.dtype.kind not in "iufM":
        return table.groupby("x")["y"].agg(y="mean", rows="size").reset_index()
    share = table["x"].rank(method="min").sub(1) / len(table)
    key = table["x"] if x.nunique() <= MOST_SHOWN else np.floor(share * stretches)
    return table.groupby(key.to_numpy()).agg(x=("x", "mean"), y=("y", "mean"), rows=("y", "size"))


@dataclass
class Scatter(Picture):
    x: pd.Series
    y: np.ndarray
    y_label: str
    of_misses: bool = True  # with a line at zero, and the averages
    split: pd.Series | None = None  # two labels, each with its own averages; other rows have gaps

    def draw(self, ax: Axes) -> None:
        ax.set(xlabel=_label(self.x.name), ylabel=_label(self.y_label, 30))
        x, is_category = self.x.reset_index(drop=True), self.x.dtype.kind not in "iufM"
        jitter: np.ndarray | None = None
        if is_category:
            x = self._place_levels(ax, x)
            jitter = (np.arange(len(x)) * 0.618 % 1 - 0.5) / 2
        elif x.dtype.kind == "M":
            ax.xaxis.set_major_locator(locator := AutoDateLocator())
            ax.xaxis.set_major_formatter(ConciseDateFormatter(locator))
        else:
            ax.xaxis.set_major_formatter(_tick)
        parts = [("average", x.notna().to_numpy(), RESIDUAL if self.of_misses else DATA, BEST)]
        if self.split is not None:
            labels = zip(self.split.dropna().sort_values().unique(), (DATA, YOURS), strict=False)
            parts = [(str(s), (self.split == s).to_numpy(), c, c) for s, c in labels]
        spots, lines = x if jitter is None else x + jitter, []
        for (_, rows, dots, line), marker in zip(parts, "os", strict=False):
            alpha = 0.3 if self.of_misses and len(x) > 400 else 0.55
            ax.scatter(spots[rows], self.y[rows], 12, dots, marker=marker, alpha=alpha, lw=0)
            if self.of_misses:
                means = averages(x[rows], self.y[rows], 10 // len(parts))
                style = "none" if is_category else {"o": "-", "s": "--"}[marker]
                lines += ax.plot(means["x"], means["y"], c=line, marker=marker, ls=style, mec="w")
        if self.of_misses:
            ax.axhline(0, color=GROUP, linewidth=1, zorder=1)
            names = [f" {_label(part[0], 40)}" for part in parts]  # a leading _ would hide one
            ax.figure.legend(lines, names, loc="outside lower right", ncols=2, borderpad=0)
            self._crop(ax, np.concatenate([[0], *(line.get_ydata() for line in lines)]))

    def _crop(self, ax: Axes, needed: np.ndarray) -> None:
        """A few huge misses would flatten the pattern in the rest. The averages stay in view."""
        low, high = np.quantile(self.y, [0.02, 0.98])
        room = high - low
        low = min(low - room / 2, needed.min() - room / 10)
        high = max(high + room / 2, needed.max() + room / 10)
        if (beyond := np.sum((self.y < low) | (self.y > high))) and low < high:
            bottom, top = ax.get_ylim()
            ax.set_ylim(max(bottom, low), min(top, high))
            note = f"{beyond} far {'miss is' if beyond == 1 else 'misses are'} not shown"
            ax.figure.text(0.01, 0.02, note, size=9)

    def _place_levels(self, ax: Axes, x: pd.Series) -> pd.Series:
        """In order of their average; of many levels, those at the two ends."""
        levels = averages(x, self.y).sort_values("y")["x"].tolist()
        if len(levels) > MOST_SHOWN:
            levels = levels[: MOST_SHOWN // 2] + levels[-MOST_SHOWN // 2 :]
        names = [_label(level, 16) for level in levels]
        crowded = len(names) * max(map(len, names)) > 64
        ax.set_xticks(range(len(names)), names, rotation=30 * crowded)
        for label in ax.get_xticklabels() * crowded:
            label.set(horizontalalignment="right", rotation_mode="anchor")
        return x.map({level: place for place, level in enumerate(levels)}).astype(float)


@dataclass
class Agreement(Picture):
    """On equal axes, so that predictions that hardly vary look it."""

    predicted: np.ndarray
    actual: np.ndarray

    def draw(self, ax: Axes) -> None:
        ax.scatter(self.predicted, self.actual, 12, DATA, alpha=0.3, lw=0)
        both = np.concatenate([self.predicted, self.actual])
        ends = [both.min(), both.max()]
        ax.plot(ends, ends, c=BEST, ls="--", label="perfect predictions")
        ax.set(xlabel="Your prediction", ylabel="Actual")
        ax.xaxis.set_major_formatter(_tick)
        ax.figure.legend(loc="outside lower right", borderpad=0)


@dataclass
class Bars(Picture):
    heights: dict[str, float]
    target: float
    target_label: str
    y_label: str
    form: str  # of the numbers on the bars

    def draw(self, ax: Axes) -> None:
        bars = ax.bar(list(self.heights), list(self.heights.values()), color=DATA, width=0.6)
        box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        ax.bar_label(bars, fmt=self.form, padding=3, bbox=box, zorder=3)
        line = ax.axhline(self.target, color=BEST, linestyle="--", linewidth=1.5)
        ax.set(xlabel="Rows, in order of your prediction", ylabel=self.y_label)
        ax.margins(y=0.12)
        ax.figure.legend([line], [self.target_label], loc="outside lower right", borderpad=0)
