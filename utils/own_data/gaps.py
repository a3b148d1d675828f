"""Find the gaps, keep the rows that have none, and see that no more are lost than need be."""

from utils.errors import PlainError
from utils.own_data import kinds
from utils.own_data.columns import CONSTANT, FEWEST_ROWS, MOST_CODES, ONE_LEVEL
from utils.own_data.prepared import RARE, Prepared


def ask_about_missing_codes(data: Prepared) -> None:
    columns = [data.y.name, *data.X, *filter(None, [data.time])]
    codes = {name: found for name in columns if (found := kinds.missing_codes(data.rows[name]))}
    doubts = {
        name: f"{name!r} holds {' and '.join(map(repr, found))} in "
        f"{data.rows[name].isin(found).sum():,} of its rows, which often stands for a gap."
        for name, found in codes.items()
    }
    suspects = [code for name in codes if name not in data.checked for code in codes[name]]
    data.ask(doubts, f"If so, use read_table(path, missing={list(dict.fromkeys(suspects))}).")


def _what_to_do_about_gaps(data: Prepared, name: str) -> str:
    none = 0 if kinds.is_amount(data.rows[name]) else '"none"'
    return (
        f"Leave such a column out: table = table.drop(columns={name!r}).\n"
        f'If a gap there means "has none", use table = table.fillna({{{name!r}: {none}}}).'
    )


def ask_about_lost_levels(data: Prepared) -> None:
    """People without a car have no car's age, and would all be left out for it."""
    lost = data.incomplete
    for name, values in lost.items():
        if name in (data.group, data.time) or data.rows[name].nunique() > MOST_CODES:
            continue
        counts = values[~values.isin(data.rows[name])].value_counts()
        for level, count in counts[counts >= max(RARE, 0.05 * len(data.y))].items():
            for empty in lost.columns[lost[values == level].isna().all()][:1]:
                doubt = (
                    f"All {count:,} rows whose {name!r} is {kinds.as_level(level)} lack {empty!r}, "
                    "so the results would say nothing of such rows."
                )
                data.ask({empty: doubt}, _what_to_do_about_gaps(data, empty))


def keep_complete_rows(data: Prepared) -> None:
    """Filling a gap would hand that predictor's effect to the others that go with it."""
    needed = list(dict.fromkeys([*data.X, *filter(None, [data.group, data.time])]))
    gaps = data.rows[needed].isna()
    complete, counts = ~gaps.any(axis="columns"), gaps.sum().loc[lambda n: n > 0].nlargest(8)
    if complete.all():
        return
    where = ", ".join(f"{name} ({count:,})" for name, count in counts.items())
    where += ", and more" * int(gaps.any().sum() > len(counts))
    if complete.sum() < max(FEWEST_ROWS, len(complete) / 2):
        worst = counts.index[0]
        raise PlainError(
            f"Only {complete.sum():,} of {len(complete):,} rows have no gap. The gaps are in "
            f"{where}.\n{_what_to_do_about_gaps(data, worst)}\n"
            f"To study only the rows that have it: table = table.dropna(subset={worst!r})."
        )
    data.incomplete = data.rows.loc[~complete, needed]
    data.rows, data.X, data.y = data.rows[complete], data.X[complete], data.y[complete]
    data.note(
        "Gaps",
        f"Rows with a gap are left out ({(~complete).sum():,}), so the results describe rows like "
        f"those that remain. The gaps are in {where}.",
    )


def not_worth_their_gaps(data: Prepared) -> dict[str, tuple[str, str]]:
    """Columns that cost rows and were then left out, each with its reason and advice."""
    with_gaps = set(data.incomplete.columns[data.incomplete.isna().any()]) - {data.time}
    costly = {name: reason for name, reason in data.left_out.items() if name in with_gaps}
    # With more rows, a column that seemed uniform may vary after all.
    sure = {name: why for name, why in costly.items() if why[0] not in (CONSTANT, ONE_LEVEL)}
    return sure or costly
