"""What a column holds, going by its name and its values alone."""

import re

import numpy as np
import pandas as pd

from utils.display.text import number

EPOCH, YEAR = pd.Timestamp("2000-01-01").as_unit("us"), pd.Timedelta(days=365.25).as_unit("us")
IDENTIFIERS = {"id", "pid", "uid", "uuid", "rownames", "unnamed"}
SERIAL_NUMBERS = {"no", "nr", "num", "number", "key", "index", "ref", "serial", "order"}
PLACES = {"code", "zip", "zipcode", "postcode", "fips"}
CATEGORIES = {"type", "kind", "class", "category", "group", "origin", "region", "district", "zone"}
CATEGORIES |= {"site", "species", "race", "ethnicity", "diet", "treatment", "brand", "department"}
CATEGORIES |= {"status", "season", "weekday", "month", "colour", "color", "occupation", "sector"}
UNITS = {"subject", "participant", "patient", "person", "respondent", "individual", "student"}
UNITS |= {"employee", "customer", "user", "family", "household", "school", "hospital", "store"}
UNITS |= {"shop", "firm", "company"}
TIMES = {"date", "time", "timestamp", "period", "t", "year", "yr", "quarter", "month", "week"}
TIMES |= {"day"}
PER_YEAR = {"quarter": 4, "month": 12, "week": 53}
CYCLES = {"day": (31, {"month"})} | {part: (n, {"year", "yr"}) for part, n in PER_YEAR.items()}
MISSING_CODE = re.compile(r"-?(9+9[78]?|9+\.9+|888+|777+|666+)|-[1789]|-88|-77|-98")
WRITTEN_AMOUNT = r"[-+−]?[$€£]?\d[\d.,]*\s?\D{0,12}"
MISSING_WORDS = {"na", "n/a", "n.a.", "#n/a", "nan", "null", "missing", "?", "-", "."}


def words(name: str) -> list[str]:
    """MeterID, meter_id and "Meter ID" all give meter, id."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [""]


def names_an_identifier(name: str) -> bool:
    return bool({words(name)[0], words(name)[-1]} & IDENTIFIERS)


def names_a_unit(name: str) -> bool:
    """Something that may well be measured more than once."""
    return names_an_identifier(name) or (words(name)[-1] in UNITS and "per" not in words(name))


def is_amount(values: pd.Series) -> bool:
    return values.dtype.kind == "f"


def is_date(values: pd.Series) -> bool:
    return values.dtype.kind == "M"


def is_whole(values: pd.Series) -> bool:
    return is_amount(values) and bool((values.dropna() % 1 == 0).all())


def holds_codes(name: str, values: pd.Series) -> bool:
    if not is_whole(values):
        return False
    last = words(name)[-1]
    return (
        names_an_identifier(name)
        or (last in PLACES and values.nunique() <= values.count() / 2)
        or (last in CATEGORIES and 2 < values.nunique() <= 12)
    )


def amounts_as_text(name: str, values: pd.Series) -> bool:
    """Many numbers that units or stray words have left as text. Digits alone are codes."""
    if is_amount(values) or is_date(values) or names_a_unit(name) or words(name)[-1] in PLACES:
        return False
    distinct = pd.Series(values.head(2_000).dropna().unique())
    numeric, codes = (distinct.str.fullmatch(form) for form in (WRITTEN_AMOUNT, r"\d+"))
    return len(distinct) > 10 and numeric.mean() > 0.7 and not codes.all()


def may_number_rows(name: str, values: pd.Series) -> bool:
    if not is_whole(values) or values.nunique() < 0.95 * len(values) or may_be_time(name, values):
        return False
    counts_up = values.max() - values.min() < 1.25 * len(values)
    return counts_up or words(name)[-1] in SERIAL_NUMBERS | PLACES or name.lower().endswith("id")


def holds_years(values: pd.Series) -> bool:
    return is_whole(values) and 1900 <= values.min() <= values.max() <= 2100


def may_be_time(name: str, values: pd.Series) -> bool:
    return is_amount(values) and (holds_years(values) or bool(TIMES & set(words(name))))


def is_cycle(name: str, table: pd.DataFrame) -> bool:
    """The day of a month, or the month of a year, starts again and so orders nothing."""
    longest, longer = CYCLES.get(words(name)[-1], (0, set()))
    has_longer = any(longer & set(words(other)) for other in table if other != name)
    return has_longer and is_whole(table[name]) and table[name].max() <= longest


def missing_codes(values: pd.Series) -> list:
    """Values such as -999 that stand well apart from the others, or a good many such as n/a."""
    if is_date(values):
        return []
    counts = values.value_counts()
    if not is_amount(values):
        marks = counts[counts.index.str.lower().isin(MISSING_WORDS)]
        return list(marks.index) if marks.sum() > 0.05 * len(values) else []
    ends = {*counts.index.sort_values()[:4], *counts.index.sort_values()[-4:]}
    suspects = sorted(value for value in ends if MISSING_CODE.fullmatch(f"{value:.15g}"))
    others = counts.index.drop(suspects)
    low, high = others.min(), others.max()

    def stands_apart(value: float) -> bool:
        gap, repeats = max(low - value, value - high), counts[value] > 2
        only_negative = value < 0 <= low and (value < -1 or (repeats and len(others) > 3))
        return only_negative or (abs(value) > 9 and gap > (high - low) * (0.2 if repeats else 1))

    return [int(value) if value % 1 == 0 else value for value in filter(stands_apart, suspects)]


def in_plain_form(values: pd.Series) -> pd.Series:
    """Any pandas column as floats, timestamps without a zone, or trimmed text."""
    if isinstance(values.dtype, pd.PeriodDtype):
        values = values.dt.to_timestamp()
    values = values.infer_objects()
    if values.dtype.kind == "m":
        values = values / pd.Timedelta(days=1)
    if values.dtype.kind in "iuf":
        return values.astype(float).replace([np.inf, -np.inf], np.nan)
    if is_date(values):
        return values.dt.tz_localize(None)
    text = as_levels(values)
    if text.dropna().head(20).str.match(r"\d{4}-\d\d-\d\d").all():
        stamps = pd.to_datetime(text, format="ISO8601", errors="coerce", utc=True)
        if stamps.count() == text.count():
            return stamps.dt.tz_localize(None)
    return text


def as_level(value: object) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return f"{value:.0f}" if whole else " ".join(str(value).split())


def as_levels(values: pd.Series) -> pd.Series:
    codes, distinct = pd.factorize(values)
    labels = pd.array([*(as_level(value) or None for value in distinct), None], "str")
    return pd.Series(labels.take(codes), values.index, name=values.name)


def as_years(stamps: pd.Series) -> pd.Series:
    return EPOCH.year + (stamps - EPOCH) / YEAR


def as_date(years: float) -> str:
    stamp = (EPOCH + (years - EPOCH.year) * YEAR).round("min")
    return f"{stamp:%Y-%m-%d %H:%M}".removesuffix(" 00:00")


def as_written(value: float) -> str:
    """An amount from the student's table. A year has no thousands mark."""
    return number(value, 6).replace(",", "") if abs(value) < 10_000 else number(value, 6)
