"""A few rows that decide what the report would say."""

from typing import Any

import numpy as np
import pandas as pd

from utils.display.text import number
from utils.own_data import kinds
from utils.own_data.evidence import further, pulls
from utils.own_data.prepared import MOST_LABELS, RARE, Prepared

STRONG_PULL = 3  # standard errors
FAR = 5  # times the width of the middle half
OR_LOGS = "If a few values are just far larger than the rest, try `logs` or `logged`."


def _likelier_slip(data: Prepared, name: str, row: int) -> str:
    """The predictor or the outcome: the one whose value lies further from those of other rows."""
    if name in data.levels:
        return data.y.name
    both = pd.DataFrame({name: data.design([name])[name, ""], data.y.name: data.target})
    others = both.drop(both.index[row])
    return ((both.iloc[row] - others.mean()).abs() / others.std()).fillna(0).idxmax()


def ask_about_pull(data: Prepared) -> None:
    """Single rows that move a coefficient."""
    # Where least squares cannot take all the predictors at once, it can take each alone.
    designs = [data.design([name]) for name in data.X] if data.needs_penalty else [data.design()]
    found: list[tuple] = []
    for design in [design for design in designs if len(design) > 2 * design.shape[1]]:
        slopes, added, strength = pulls(design, data.target)
        slight = np.abs(added) <= 0.2 * np.maximum(np.abs(slopes), np.abs(slopes - added))
        strength[slight & np.isfinite(strength)] = 0
        strength[:, (design != design.median()).sum() < RARE] = 0  # these get no interval anyway
        for row in np.flatnonzero(strength.max(axis=1) > STRONG_PULL):
            at = strength[row].argmax()
            name, unit = design.columns[at][0], data.target.std() / design.iloc[:, at].std()
            without, with_it = (
                number(unit * b, 3) for b in (slopes[at] - added[row, at], slopes[at])
            )
            effect = f"by itself moves a coefficient of {name!r} from {without} to {with_it}"
            if np.isinf(strength[row, at]):
                effect = f"is the only one in which {name!r} does not follow from other predictors"
            found.append((strength[row, at], row, name, effect))
    doubts, columns = dict[Any, str](), dict[Any, str]()
    for pull, row, name, effect in sorted(found, reverse=True):
        (label,) = data.X.index[[row]].tolist()
        predictor, outcome = (
            data.written(name, data.X[name].iloc[row]),
            kinds.as_written(data.y.iloc[row]),
        )
        values = f"{name} {predictor}, {data.y.name} {outcome}"
        doubts.setdefault(label, f"The row labelled {label} ({values}) {effect}.")
        columns.setdefault(label, name if np.isinf(pull) else _likelier_slip(data, name, row))
    first = next((label for label in doubts if str(label) not in data.checked), None)
    data.ask(
        doubts,
        f"Look up the row labelled {first}. If a value in it is an error, mend it, as in "
        f"{data.how_to_mend(first, columns.get(first))}\n"
        f"Or leave the row out: {data.how_to_drop(first)}\n{OR_LOGS}",
    )


def ask_about_far_values(data: Prepared) -> None:
    """Several slips of one kind, such as metres among centimetres, hide each other's pull."""
    design = data.design()
    amounts = {name: design[name, ""] for name in data.amounts if name not in data.dates}
    values = pd.DataFrame(amounts | {data.y.name: data.target})
    distance, width = values - values.median(), values.quantile(0.75) - values.quantile(0.25)
    far = (distance.abs() > FAR * width) & (width > 0)
    far.loc[values.index.astype(str).isin(data.checked)] = False
    names = list(values.columns[far.any() & (far.mean() < 0.1)])
    doubts, labels = {}, list[object]()
    # Do the far rows follow a line of their own, and so make much of the error?
    for name, (share, p) in further(design, data.target, (distance * far)[names]).items():
        if p < 1e-4 and share > (0.5 if name == data.y.name else 0.05):
            odd = data.rows[name][far[name]]
            some = ", ".join(f"{kinds.as_written(v)} at label {k}" for k, v in odd.head(3).items())
            doubts[name] = f"{name!r} has values far from all the rest, which sway the fit: {some}"
            doubts[name] += f" ({len(odd):,} in all)."
            labels += [] if name in data.checked else odd.index.tolist()
    labels = list(dict.fromkeys(labels))
    drop = f", or leave them out: {data.how_to_drop(labels)}" if len(labels) <= MOST_LABELS else "."
    data.ask(doubts, f"If they are errors or in another unit, mend them{drop}\n{OR_LOGS}")
