"""What an agent would use."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from utils.display.plots import DATA, YOURS, dollar_ticks
from utils.display.text import dollars
from utils.explore.controls import menu, slider
from utils.explore.drawing import dots, move_dots, segments
from utils.explore.engine import Explorer, Scene
from utils.explore.quick_text import QuickText
from utils.subject.datasets import codebook_entries, load_ames

# column: (label, start, lowest, highest, step)
SLIDERS = {
    "area": ("Living area (sq ft)", 1_500, 400, 4_000, 20),
    "Lot.Area": ("Lot (sq ft)", 9_000, 1_000, 40_000, 500),
    "Overall.Qual": ("Quality (1-10)", 6, 1, 10, 1),
    "Overall.Cond": ("Condition (1-10)", 5, 1, 10, 1),
    "Year.Built": ("Year built", 1965, 1870, 2010, 1),
    "Total.Bsmt.SF": ("Basement (sq ft)", 1_000, 0, 3_000, 50),
    "BsmtFin.SF.1": ("of which finished", 400, 0, 2_000, 50),
    "Garage.Cars": ("Garage places", 2, 0, 4, 1),
    "Fireplaces": ("Fireplaces", 1, 0, 4, 1),
}
GROUPS = ["size", "lot", "quality", "condition", "age", "basement", "extras", "location"]
GROUP_STARTS = [0, 1, 2, 3, 4, 5, 7, 9]  # among the model's ten predictors
LIKENESS = {"area": 200, "Overall.Qual": 0.7, "Year.Built": 15}  # differences that count alike
COMPARABLES = 4
PERCENT_TICKS = [-50, -10, -2, 0, 2, 10, 50]


@cache
def _tool() -> tuple[pd.DataFrame, dict]:
    from utils.subject.deployment import build_tool  # scikit-learn is slow to import

    sales = load_ames(range(2006, 2011))
    return sales, build_tool(sales)


@cache
def _shares() -> dict[str, dict]:
    """For each predictor, what every value that its control can take adds to the log price.

    The pipeline takes 5 ms for one house. Its shares add up, so it is asked once for them all.
    """
    from utils.subject.deployment import log_shares

    sales, tool = _tool()
    settings = {name: np.arange(low, high + 1) for name, (*_, low, high, _) in SLIDERS.items()}
    settings["Neighborhood"] = np.unique(sales["Neighborhood"].to_numpy(str))
    most = max(map(len, settings.values()))
    houses = pd.DataFrame({name: np.resize(values, most) for name, values in settings.items()})
    shares = log_shares(tool["model"], houses)
    return {name: dict(zip(settings[name].tolist(), shares[name], strict=False)) for name in shares}


def valuation_tool() -> Explorer:
    """Value a house: its price and range, what contributes, and comparable sales."""
    from utils.subject.deployment import quote, refusals

    sales, tool = _tool()
    share_of, average_house = _shares(), tool["model"].regressor_[-1].intercept_
    sold_in = {
        place: rows[[*LIKENESS, "price"]].to_numpy()
        for place, rows in sales.groupby("Neighborhood")
    }
    codes = codebook_entries().set_index("column").loc["Neighborhood", "codes"]
    names = {name: code for code, name in (pair.split(" = ") for pair in codes.split("; "))}

    def draw(figure: Figure) -> Scene:
        left, right = figure.subplots(1, 2, width_ratios=[5, 6])
        # An ordinary house is within 4% of the average on everything, and a mansion 60% above it.
        left.set_xscale("asinh", linear_width=1.5)
        left.set(title="Against an average house", xlim=(-90, 90), ylim=(len(GROUPS) - 0.5, -0.5))
        left.set_yticks(range(len(GROUPS)), GROUPS, size=9)
        left.set_xticks(PERCENT_TICKS, [f"{x:+}%" if x else "0" for x in PERCENT_TICKS], size=9)
        left.minorticks_off()
        left.axvline(0, color="grey", linewidth=0.8)
        right.set(title="Similar sales in the neighbourhood", xlim=(0, 800_000), yticks=[])
        right.set_xticks(range(0, 800_000, 200_000))
        right.set(ylim=(COMPARABLES + 0.5, -0.8))
        right.xaxis.set_major_formatter(dollar_ticks)
        (bars,) = left.plot([], [], color=DATA, linewidth=9)
        (ours,) = right.plot([], [], "D-", color=YOURS, markevery=[1], markersize=8)
        sold = dots(right, DATA, 7)
        labels = [QuickText(right, row, size=9) for row in range(COMPARABLES + 1)]
        amounts = [QuickText(left, row, size=9) for row in range(len(GROUPS))]

        def update(**house: Any) -> str:
            reasons = refusals(house, tool)
            for artist in (bars, ours, sold, *labels, *amounts):
                artist.set_visible(not reasons)
            if reasons:
                return f"No estimate. {' '.join(reasons)}"
            shares = [share_of[name][house[name]] for name in share_of]
            result = quote(house, np.exp(average_house + sum(shares)), tool)
            parts = 100 * np.expm1(np.add.reduceat(shares, GROUP_STARTS))
            bars.set_data(segments(0, range(len(GROUPS)), parts, range(len(GROUPS))))
            for amount, part in zip(amounts, parts, strict=True):  # across the zero from its bar
                amount.set_text(f"{part:+z.1f}%")
                amount.set_horizontalalignment("right" if part > 0 else "left")
                amount.set_x(-0.25 if part > 0 else 0.25)
            low, estimate, high = result["low"], result["estimate"], result["high"]
            ours.set_data([low, estimate, high], [0, 0, 0])

            local = sold_in[house["Neighborhood"]]
            gaps = (local[:, :-1] - [house[name] for name in LIKENESS]) / list(LIKENESS.values())
            nearest = local[np.argsort((gaps**2).sum(axis=1), kind="stable")[:COMPARABLES]]
            move_dots(sold, nearest[:, -1], range(1, len(nearest) + 1))
            ours_is = "this house" if high < 800_000 else "this house runs off the chart →"
            rows = [(low, high, ours_is)] + [
                (
                    paid,
                    paid,
                    f"{area:,} sq ft, Q{rating}, {year}: {dollar_ticks(round(paid, -3))}",
                )
                for area, rating, year, paid in nearest
            ]
            for label in labels:
                label.set_text("")
            for label, (start, end, words) in zip(labels, rows, strict=False):
                on_right = end < 400_000
                label.set_text(words)
                label.set_horizontalalignment("left" if on_right else "right")
                label.set_x(end + 15_000 if on_right else min(start, 800_000) - 15_000)
            said = f"Estimate {dollars(estimate)}, 90% range {dollars(low)} to {dollars(high)}."
            if result["cautions"]:
                return f"{said}\nCaution: {' '.join(result['cautions'])}"
            return f"{said} Ranges made this way hold nine prices in ten."

        return Scene([bars, ours, sold, *labels, *amounts], update)

    sliders = {
        column: slider(*settings, fmt="d" if column == "Year.Built" else ",.0f")
        for column, settings in SLIDERS.items()
    }
    return Explorer(
        draw,
        "A house's estimate and 90% range, beside the prices of similar local sales, with bars for "
        "how much each feature adds or takes away. For an ordinary house, all are small.",
        220,
        Neighborhood=menu("Neighbourhood", names.items(), "NAmes"),
        **sliders,
    )
