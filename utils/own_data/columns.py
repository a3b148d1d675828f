"""Make each predictor an amount or a category, or leave it out."""

import re
from difflib import get_close_matches
from typing import Any

import pandas as pd

from utils.own_data import kinds
from utils.own_data.evidence import between, further, left_over
from utils.own_data.prepared import POOLED, RARE, TO_KEEP_IT, Prepared, first_few

FEWEST_ROWS, MOST_LEVELS, MOST_CODES = 20, 200, 10
CONSTANT = "it is the same in every complete row"
ONE_LEVEL = "it has no two levels that are common enough to compare"
NO_HELP = "it looks like an identifier, and does not help to predict"


def sort_out(data: Prepared, name: str, named: bool) -> None:
    """Convert one predictor, or leave it out."""
    values = data.X[name]
    if values.isna().mean() > 0.5 and not named:
        return data.leave_out(name, f"{values.isna().mean():.0%} of it is empty")
    if values.nunique() < 2:
        return data.leave_out(name, "it is the same in every row that has it")
    mostly_unique = values.nunique() > values.count() / 2
    an_amount = name in {*data.logged, *data.curved, *data.checked, data.time}
    if kinds.is_date(values):
        data.X[name] = kinds.as_years(values)
        data.dates.append(name)
    elif kinds.is_amount(values):
        if an_amount or not kinds.holds_codes(name, values) or (named and mostly_unique):
            return None
        if mostly_unique:
            return data.leave_out(name, "it is an identifier", TO_KEEP_IT)
        as_codes(data, name, "its name suggests codes")
    elif mostly_unique:
        return data.leave_out(name, "nearly every row has its own value, like a name")
    return None


def as_codes(data: Prepared, name: str, why: str) -> None:
    # This reading needs no question: separate levels can follow a straight line too.
    data.X[name] = kinds.as_levels(data.X[name])
    data.note(
        name, f"Taken as categories, since {why}.", "(If it is an amount, add it to checked.)"
    )


def keep_groups_as_levels(data: Prepared, name: str) -> None:
    """The student wants no `group`. Even so, a group's number is not an amount."""
    data.note(name, "Rows seem to come in groups by this, but are taken as independent.")
    if name in data.amounts and name not in data.checked:
        as_codes(data, name, "its numbers seem to be labels")
        find_levels(data, name)


def _differ(data: Prepared, name: str, *levels: str) -> bool:
    """In the outcome, which two spellings of one level would not."""
    among = data.rows[name].isin(levels)
    return among.sum() > 2 and between(data.y[among], data.rows[name][among]).p < 0.001


def join_spellings(data: Prepared, name: str) -> None:
    """Cash and CASH are one level, under the commoner spelling. Aa and AA may be two."""
    values, usual, doubts = data.rows[name], dict[str, str](), {}
    spellings = values.value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    joined = {word: usual.setdefault(word.casefold(), word) for word in spellings}
    changed = {word: to for word, to in joined.items() if word != to}
    for word, to in list(changed.items())[:MOST_LEVELS]:
        if len(word) < 4 and _differ(data, name, word, to):
            doubts[name] = f"In {name!r}, {word!r} and {to!r} differ in {data.y.name}."
    data.ask(doubts, f"If they are one level, use table[{name!r}] = table[{name!r}].str.lower().")
    if changed and not doubts:
        data.rows[name] = values.map(joined)
        word, to = next(iter(changed.items()))
        data.note(name, f"Letter case is ignored, so {word!r} counts as {to!r}.")


def ask_about_amounts_as_text(data: Prepared) -> None:
    for name in [name for name in data.X if kinds.amounts_as_text(name, data.X[name])]:
        values = data.X[name].dropna()
        forms = values.str.replace(r"[\d.,]+", "", regex=True)
        examples = [values[forms == form].iloc[0] for form in forms.value_counts().index[:3]]
        data.ask(
            {name: f"{name!r} looks like amounts, but is text: {', '.join(map(repr, examples))}."},
            "As text, it cannot have a slope. Mend the file, so that each cell is a number, in "
            "one unit, or empty.",
        )


def _short_for(word: str, levels: list[str]) -> str:
    """As auto is for Automatic, and man. for manual; but North is not for North East."""
    start = word.removesuffix(".").casefold()
    cut_in_a_word = re.compile(rf"{re.escape(start)}[^\W\d]{{2}}")
    longer = [level for level in levels if cut_in_a_word.match(level.casefold())]
    return longer[0] if len(longer) == 1 and len(start) >= 3 and start.isalpha() else ""


def _note_likely_slips(data: Prepared, name: str, rare: list[str], common: list[str]) -> None:
    """Only a note: Iran is no slip for Iraq."""
    slips = {word: whole for word in rare + common if (whole := _short_for(word, common))}
    slips = {word: whole for word, whole in slips.items() if not _differ(data, name, word, whole)}
    for word in [word for word in rare if not any(map(str.isdigit, word))]:
        shortens = [level for level in common if len(word) == 1 and level.startswith(word)]
        if meant := shortens or get_close_matches(word, common, n=1, cutoff=0.85):
            slips[word] = meant[0]
    if slips and name not in data.checked:
        some = dict(sorted(slips.items())[:5])
        pairs = ", and ".join(f"{word!r} a slip for {meant!r}" for word, meant in some.items())
        mend = f"table[{name!r}] = table[{name!r}].replace({some})"
        data.note(name, f"Is {pairs}?", f"If not, add {name!r} to checked. If so: {mend}")


def find_levels(data: Prepared, name: str) -> None:
    values = data.X[name]
    counts = values.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    if data.group and data.rows[data.group].groupby(values).nunique().max() == 1:
        return data.leave_out(name, f"no level of it is shared by more than one {data.group}")
    rare = set(counts.index[counts < RARE]) | set(counts.index[MOST_LEVELS:])
    if len(counts) < 2 or len(rare) == len(counts):
        return data.leave_out(name, ONE_LEVEL)
    _note_likely_slips(data, name, sorted(rare)[:MOST_LEVELS], list(counts.index.drop(list(rare))))
    if len(rare) == 1:
        data.note(name, f"Few rows have {min(rare)!r} ({counts.iloc[-1]}), so it tells us little.")
        rare = set()
    elif rare:
        data.X[name] = values.mask(values.isin(rare), POOLED)
        which = first_few(sorted(map(repr, rare)), 8)
        data.note(name, f"Its {len(rare):,} rarest levels are pooled: {which}.")
    data.levels[name] = [level for level in counts.index if level not in rare]
    data.levels[name] += [POOLED] * bool(rare)
    data.pooled[name] = rare
    return None


def find_hidden_codes(data: Prepared) -> None:
    """A few whole numbers whose effects jump about are codes, whatever the column is called."""
    settled = {*data.logged, *data.curved, *data.checked, *data.dates, data.time}
    design = data.design()
    misses = left_over(design, data.target)
    for name in [name for name in data.amounts if name not in settled]:
        values = data.X[name]
        if not (2 < values.nunique() <= MOST_CODES and kinds.is_whole(values)):
            continue
        if _jumps_about(misses, values, design, data.target):
            # One slip, such as 90 for 9, would make any amount seem to.
            usual = values.duplicated(keep=False)
            rest = design[usual], data.target[usual]
            if usual.all() or _jumps_about(left_over(*rest), values[usual], *rest):
                as_codes(data, name, f"{data.y.name} does not rise or fall steadily with it")
                find_levels(data, name)


def _jumps_about(misses: Any, values: pd.Series, design: pd.DataFrame, target: pd.Series) -> bool:
    off_line = between(misses, values)
    if off_line.p >= 0.001 or off_line.share <= 0.03:
        return False
    without = left_over(design.drop(columns=values.name, level=0), target)
    return off_line.share * misses.var() > between(without, values).share * without.var() / 3


def settle_numbers_within_groups(data: Prepared) -> None:
    """Pupil 3 of one school has nothing to do with pupil 3 of another; product 3 of a shop may."""
    for name in filter(kinds.names_an_identifier, list(data.levels) if data.group else []):
        others = data.design(list(data.X.columns.drop(name)))
        if between(left_over(others, data.target), data.X[name]).p > 0.01:
            data.notes = [note for note in data.notes if note[0] != name]  # on its levels
            data.leave_out(name, NO_HELP, "To keep it, name it in predictors.")


def settle_serial_numbers(data: Prepared) -> None:
    """Left out if they tell nothing, since then nothing can be lost."""
    settled = {*data.logged, *data.curved, *data.dates, data.time}
    serial = [n for n in data.amounts if n not in settled and kinds.may_number_rows(n, data.X[n])]
    others = data.design([name for name in data.X if name not in serial])
    straight = further(others, data.target, data.X[serial])
    bent = further(others, data.target, (data.X[serial] - data.X[serial].mean()) ** 2)
    doubts = {}
    for name in serial:
        if min(straight[name].p, bent[name].p) < 0.01 or name in data.checked:
            doubts[name] = f"{name!r} may only number the rows, but it helps to predict."
        else:
            data.leave_out(name, NO_HELP, TO_KEEP_IT)
    unanswered = [name for name in doubts if name not in data.checked]
    data.ask(
        doubts,
        f"If it is a label, leave it out: table = table.drop(columns={unanswered}).\n"
        "If it counts days, years or the like, and you want to forecast, make it `time`.",
    )
