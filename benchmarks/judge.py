"""The figures in docs/judge.md. Seeds below 2,000 are for tests and tuning, and are not used."""

import time
from collections import Counter

import matplotlib as mpl
import numpy as np

from tests.practice.mystery_solver import as_revealed, careful, lazy, on_the_wrong_scale
from tests.practice.planted import EXPECTED, complains, is_named, plant
from utils import mystery
from utils.display.plots import as_png, render
from utils.practice.judging.pictures import LOOK
from utils.practice.mysteries.making import make_case
from utils.practice.mysteries.mystery import judge_of

TABLES, MYSTERIES = range(2_000, 2_100), range(2_000, 2_150)
FOR_COMPLAINTS, TIMED = TABLES[:30], MYSTERIES[:40]
DESIGNS: dict[str, dict] = {
    "RMSE": {},
    "Percentages": {"scale": "percentages"},
    "Groups of 5": {"grouped": True},
    "300 held out": {"new_rows": 300},
}
# The judge's name for a trouble, and the mystery's.
SAME = {
    "log": "percentages",
    "stray-values": "missing-code",
    "stray-outcomes": "decimal",
    "ranges-uneven": "funnel",
}


def planted_troubles() -> None:
    print(f"| Planted | {' | '.join(DESIGNS)} |\n|---|{'--:|' * len(DESIGNS)}")
    complaints = {"true": Counter[str](), "refitted": Counter[str]()}
    for trouble in EXPECTED:
        named = Counter[str]()
        for design, options in DESIGNS.items():
            for seed in TABLES:
                case = plant(trouble, seed, **options)
                named[design] += is_named(trouble, case.judge.assess(*case.flawed))
                for model, counts in complaints.items() if seed in FOR_COMPLAINTS else ():
                    counts[design] += complains(case.judge.assess(*getattr(case, model)))
        shares = [f"{named[design] / len(TABLES):.1%}" for design in DESIGNS]
        print(f"| {trouble} | {' | '.join(shares)} |", flush=True)
    for model, counts in complaints.items():
        shares = [
            f"{counts[design] / len(FOR_COMPLAINTS) / len(EXPECTED):.1%}" for design in DESIGNS
        ]
        print(f"| complaints, {model} | {' | '.join(shares)} |")


def mysteries() -> None:
    counts, seconds = Counter[str](), []
    for seed in MYSTERIES:
        case, seen = make_case(str(seed)), mystery(seed)
        judge, answer = judge_of(case, ""), lazy(seen)
        start = time.process_time()
        reply = judge.assess(*answer)
        if seed in TIMED and reply.trouble and reply.trouble.picture:
            with mpl.rc_context(LOOK):
                as_png(render(reply.trouble.picture.figure()))
            seconds.append(time.process_time() - start)
        mistake = reply.mistake or ""
        counts["plain least squares fails"] += reply.verdict != "passed"
        counts["and is told a planted trouble"] += SAME.get(mistake, mistake) in case.troubles
        counts["the solver passes"] += judge.assess(*careful(seen)).verdict == "passed"
        counts["the reveal, followed, passes"] += judge.assess(*as_revealed(case)).result.passed
        said = judge.assess(*on_the_wrong_scale(case))
        name = said.trouble.name if said.trouble else said.verdict
        counts[f"the wrong scale gets {name}"] += 1
        counts["the wrong scale is called overfitting"] += "overfitting" in said.result.message
    for what, count in counts.items():
        print(f"{what}: {count} of {len(MYSTERIES)}")
    print(f"A reply with its plot: median {np.median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    mysteries()
    planted_troubles()
