"""False alarms when there is no effect, and misses when there is one."""

import numpy as np
from matplotlib.figure import Figure

from utils.display.plots import BEST, MUTED, YOURS
from utils.explore.controls import slider, stops
from utils.explore.drawing import legend_below, segments
from utils.explore.engine import Explorer, Scene
from utils.subject.t_tests import STUDIES, critical_value, t_statistics

LEFT, RIGHT, BAR, TOP = -6, 12, 0.25, 240


def power_of_a_test() -> Explorer:
    """Choose the truth, and count the studies that call the slope significant."""
    edges = np.arange(LEFT, RIGHT + BAR, BAR)

    def draw(figure: Figure) -> Scene:
        ax = figure.add_subplot(title="How many studies call the slope significant?")
        ax.set(xlim=(LEFT, RIGHT), ylim=(0, TOP), xticks=range(LEFT, RIGHT + 1, 2))
        ax.set(xlabel="t (standard errors from zero)", ylabel="Studies")
        empty = np.zeros(len(edges) - 1)
        kept = ax.stairs(empty, edges, fill=True, color=MUTED, label="not significant")
        rejected = ax.stairs(empty, edges, fill=True, color=YOURS, label="significant")
        (limits,) = ax.plot([], [], color=BEST, linestyle="--", lw=1.2, label="critical values")
        legend_below(figure)

        def update(true_slope: int, people: int, level: float) -> str:
            t, critical = t_statistics(people, true_slope), critical_value(people, level)
            counts = np.histogram(t, edges)[0]
            # A critical value cuts through a bar, so that the colour changes exactly there.
            cuts = np.sort(np.r_[edges, -critical, critical])
            middles = (cuts[:-1] + cuts[1:]) / 2
            heights = counts[np.searchsorted(edges, middles) - 1]
            kept.set_data(np.where(np.abs(middles) < critical, heights, 0), cuts)
            rejected.set_data(np.where(np.abs(middles) < critical, 0, heights), cuts)
            limits.set_data(segments([-critical, critical], 0, [-critical, critical], TOP))
            share = (np.abs(t) > critical).mean()
            meaning = (
                "The effect is real, so that is the power. "
                f"Studies that miss it (type II errors): {round((1 - share) * STUDIES):,}."
                if true_slope
                else "There is no effect, so each of them is a false alarm (a type I error)."
            )
            return (
                f"{share:.1%} of {STUDIES:,} studies are significant: "
                f"their t is beyond ±{critical:.2f}.\n{meaning}"
            )

        return Scene([kept, rejected, limits], update)

    return Explorer(
        draw,
        "A histogram of t from 2,000 studies. With a true slope of zero, about 5% fall beyond the "
        "critical values. A larger slope or more people move the heap out past them.",
        true_slope=slider("True slope", 0, 0, 1_000, 100, "$,.0f"),
        people=stops("People per study", [10, 25, 50, 100, 200], 25),
        level=stops("Significance level", [0.01, 0.05, 0.1], 0.05),
    )
