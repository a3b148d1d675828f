"""The valuation tool round the chosen model: what it refuses, and when it cautions."""

from difflib import get_close_matches
from itertools import combinations

import numpy as np
import pandas as pd
import sklearn
from sklearn.compose import TransformedTargetRegressor
from sklearn.model_selection import KFold, cross_val_predict

from utils.valuation import LOGGED, TEN, compact_model

POSSIBLE = {
    "area": (100, 4_000),  # lesson 03's scope
    "Lot.Area": (100, 10_000_000),
    "Overall.Qual": (1, 10),
    "Overall.Cond": (1, 10),
    "Year.Built": (1800, 2100),
    "Total.Bsmt.SF": (0, 20_000),
    "BsmtFin.SF.1": (0, 20_000),
    "Garage.Cars": (0, 20),
    "Fireplaces": (0, 20),
}
IN_WORDS = {
    "area": "living area",
    "Lot.Area": "lot size",
    "Overall.Qual": "quality",
    "Overall.Cond": "condition",
    "Year.Built": "year built",
    "Total.Bsmt.SF": "basement area",
    "BsmtFin.SF.1": "finished basement area",
    "Garage.Cars": "garage size",
    "Fireplaces": "fireplace count",
    "Neighborhood": "neighbourhood",
}


def record_of(sales: pd.DataFrame, estimates: np.ndarray, factors: list[float]) -> dict:
    """What the checks need to know about the training rows, as plain dictionaries and arrays.

    Parameters
    ----------
    sales : DataFrame
        The rows that the model was fitted to.
    estimates : array
        Their out-of-fold estimates, in dollars.
    factors : list
        The ends of the prediction interval, as multiples of an estimate.
    """
    places = sales.groupby("Neighborhood")["Year.Built"].agg(["min", "max", "count"])
    inside = (sales["price"] / estimates).between(*factors)
    places["covered"] = inside.groupby(sales["Neighborhood"]).mean()
    complete = sales[TEN].dropna()
    return {
        "cheap": np.quantile(estimates, 0.1),
        "seen": {name: complete[name].to_numpy() for name in POSSIBLE},
        "places": places.to_dict("index"),
    }


def build_tool(sales: pd.DataFrame) -> dict:
    """The tool that lesson 13 puts together step by step."""
    model = compact_model(sorted(sales["Neighborhood"].unique()))
    folds = KFold(n_splits=5, shuffle=True, random_state=0)
    estimates = cross_val_predict(model, sales[TEN], sales["price"], cv=folds)
    factors = (sales["price"] / estimates).quantile([0.05, 0.95]).tolist()
    return {
        "model": model.fit(sales[TEN], sales["price"]),
        "factors": factors,
        "past": record_of(sales, estimates, factors),
        "scikit-learn": sklearn.__version__,
    }


def log_shares(model: TransformedTargetRegressor, houses: pd.DataFrame) -> pd.DataFrame:
    """What each predictor adds to the log price of an average house, which is the intercept."""
    pipeline = model.regressor_
    terms = pipeline[:-1].transform(houses) * pipeline[-1].coef_
    # Each predictor makes one column, but the last makes all the dummies.
    return pd.DataFrame(np.add.reduceat(terms, range(len(TEN)), axis=1), houses.index, TEN)


def _span(name: str, least: float, most: float) -> str:
    style = ".0f" if name == "Year.Built" else ",.0f"
    return f"{least:{style}} to {most:{style}}"


def refusals(house: dict, tool: dict) -> list[str]:
    """Why this house cannot be valued. Empty if it can."""
    if missing := [name for name in TEN if name not in house]:
        return [f"Please give the {IN_WORDS[name]}, as {name!r}." for name in missing]
    found = []
    for name, (least, most) in POSSIBLE.items():
        given, words = house[name], IN_WORDS[name]
        if not (isinstance(given, int | float | np.number) and least <= given <= most):
            span = _span(name, least, most)
            found.append(f"The {words} must be a number from {span}, not {given!r}.")
    if not found and house["BsmtFin.SF.1"] > house["Total.Bsmt.SF"]:
        found.append("The finished part of the basement is larger than the basement.")
    place, places = str(house["Neighborhood"]), tool["past"]["places"]
    if place not in places:
        nearest = get_close_matches(place, places, n=1, cutoff=0)[0]
        found.append(f"There is no neighbourhood {place!r}. The nearest name is {nearest!r}.")
    return found


def odd_pair(house: dict, tool: dict) -> list[str]:
    """Two of this house's values that no past sale comes close to at once. Empty if none."""
    gaps = {}  # from each past sale, in standard deviations
    for name, seen in tool["past"]["seen"].items():
        given = house[name]
        if name in LOGGED:
            seen, given = np.log(seen), np.log(given)
        gaps[name] = np.abs(seen - given) / seen.std()
    oddest, widest = [], 0.5
    for first, second in combinations(gaps, 2):
        larger_gap = np.maximum(gaps[first], gaps[second])
        nearest_sale = larger_gap.min()
        if nearest_sale > widest:
            oddest, widest = [IN_WORDS[first], IN_WORDS[second]], nearest_sale
    return oddest


def cautions(house: dict, tool: dict) -> list[str]:
    """Ways in which this house is unlike the training rows, or among those served worst."""
    found = []
    for name, seen in tool["past"]["seen"].items():
        if not seen.min() <= house[name] <= seen.max():
            span = _span(name, seen.min(), seen.max())
            found.append(f"The {IN_WORDS[name]} is outside the range of past sales ({span}).")
    if not found and (pair := odd_pair(house, tool)):
        found.append(f"No past sale comes close in both {pair[0]} and {pair[1]}.")
    place = tool["past"]["places"][house["Neighborhood"]]
    if not place["min"] <= house["Year.Built"] <= place["max"]:
        found.append(f"Houses sold there were built from {place['min']} to {place['max']}.")
    if place["count"] < 30:
        found.append(f"This neighbourhood has had few sales: {place['count']}.")
    elif place["covered"] < 0.85:
        found.append(f"Only {place['covered']:.0%} of past prices there fell inside the range.")
    return found


def quote(house: dict, estimate: float, tool: dict) -> dict:
    """The estimate for a possible house, rounded, with its 90% range and any cautions."""
    low, high = (round(estimate * factor, -3) for factor in tool["factors"])
    found = cautions(house, tool)
    if estimate < tool["past"]["cheap"]:
        found.append("For houses this cheap, the range is too narrow.")
    prices = {"estimate": int(round(estimate, -3)), "low": int(low), "high": int(high)}
    return prices | {"cautions": found}


def value(house: dict, tool: dict) -> dict:
    """An estimate with its 90% range and any cautions; or a refusal, and no price."""
    if reasons := refusals(house, tool):
        return {"refused": reasons}
    return quote(house, tool["model"].predict(pd.DataFrame([house]))[0], tool)
