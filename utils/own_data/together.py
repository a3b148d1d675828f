"""What shows only when the predictors are fitted together: leaks, overlap and bends."""

import pandas as pd

from utils.own_data.evidence import further, standardised
from utils.own_data.overlap import find_formula, is_multiple, redundant_columns
from utils.own_data.prepared import TO_KEEP_IT, Prepared

ROWS_PER_COLUMN = 5


def settle_leaks(data: Prepared, named: bool) -> None:
    for name in [] if named else data.amounts:
        if name not in data.checked and is_multiple(data.X[name], data.y):
            why = f"it is {data.y.name} times a fixed number: a leak"
            data.leave_out(name, why, TO_KEEP_IT)
    doubts: dict[str, str] = {}
    left = [name for name in data.X if name != data.time]
    design = data.design(left)
    # A table may hold several leaks, and one can hide another.
    while design.shape[1] and (involved := find_formula(design, data.y)):
        doubt = f"{' with '.join(map(repr, involved))} gives {data.y.name} almost exactly."
        doubts |= dict.fromkeys(involved, doubt)
        design = design.drop(columns=involved, level=0)
    if named:
        for doubt in dict.fromkeys(doubts.values()):
            data.note("Kept as named", f"{doubt} If that is a leak, every score is too good.")
        return
    unanswered = [name for name in doubts if name not in data.checked]
    data.ask(
        doubts,
        "That is either a very good predictor or a leak: would you know it when you predict?\n"
        f"Leave out any that you would not, as in table = table.drop(columns={unanswered[-1:]}).",
    )


def _leave_out_what_levels_decide(data: Prepared, design: pd.DataFrame) -> None:
    """A school's size beside the school, or a car's make beside its model. The fit is the same."""
    finest_first = sorted(data.levels, key=lambda name: -len(data.levels[name]))
    redundant, _ = redundant_columns(design[[*finest_first, *data.amounts]])
    for name in [name for name, partial in redundant.items() if not partial]:
        others = [other for other in finest_first if other != name and other in data.X]
        deciding = (o for o in others if data.X.groupby(o)[name].nunique().max() == 1)
        if other := next(deciding, None):
            advice = f"For an effect of its own, leave out {other!r} instead."
            data.leave_out(name, f"it follows from {other!r}", advice)
        else:
            data.leave_out(name, "it can be computed from the other predictors")


def settle_overlap(data: Prepared) -> None:
    design = data.design()
    if design.shape[1] < len(design) - 1:
        redundant, overlapping = redundant_columns(design)
        if any(redundant.values()):
            _leave_out_what_levels_decide(data, design)
            redundant, overlapping = redundant_columns(data.design())
        for name, partial in redundant.items():
            if partial:
                data.needs_penalty = True
                data.note(name, "Some of its levels repeat other columns, so ridge is used.")
            else:
                data.leave_out(name, "it repeats, or can be computed from, earlier columns")
        if overlapping:
            data.note(
                ", ".join(overlapping),
                "These overlap heavily (VIF above 10), so their effects are hard to tell apart.",
            )
    width, fewest = data.design().shape[1], min(len(train) for train, _ in data.folds)
    if len(design) < ROWS_PER_COLUMN * width or fewest < 2 * width:
        data.needs_penalty = True
        data.note("Rows", f"{len(design):,} are few for {width} columns, so ridge is used.")
    if data.needs_penalty:
        data.note(
            "Ridge", "It gives no intervals for coefficients.", "For those, name fewer predictors."
        )


def find_bends(data: Prepared) -> None:
    design = data.design()
    names = [n for n in data.amounts if n not in data.curved and data.X[n].nunique() > 2]
    squares = standardised(design[[(name, "") for name in names]]) ** 2
    for name, (share, p) in further(
        design, data.target, pd.DataFrame(squares, columns=names)
    ).items():
        if p < 0.001 and share > 0.01:
            data.bends.append(name)
    if data.bends:
        bend = f"The model misses a bend in how {data.y.name} goes with this."
        data.note(", ".join(data.bends), bend)
