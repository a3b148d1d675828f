"""The truth about a case: its rule, and each trouble with the plot that would have found it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from utils.display.outputs import show_or_print
from utils.display.text import as_html, number
from utils.practice.judging import lessons
from utils.practice.judging.pictures import MOST_SHOWN, Scatter
from utils.practice.judging.scales import AMOUNTS
from utils.practice.judging.troubles import Trouble, two_sides
from utils.practice.mysteries.effects import level
from utils.practice.mysteries.making import ROWS_PER_GROUP, Case

FOLDS = 5
# For each trouble: its name; what it was, how to find it and what to do; the plot's title.
# {0} and {1} are its columns.
EXPLANATIONS = {
    "curve": (
        "A curve",
        "The effect of `{0}` is not a straight line. Plot the misses against each predictor in "
        "turn, and this one bends. The curved term in the rule mends it, and so would a spline.",
        "With a straight line for {0}, the misses bend",
        (lessons.CURVES, lessons.SPLINES),
    ),
    "interaction": (
        "An interaction",
        "The slope of `{0}` depends on `{1}`. Against either column alone the misses look level, "
        "since the two tilts cancel. Split the rows by one and plot against the other, and the "
        "averages cross. A product of the two columns mends it.",
        "Without the interaction, the misses tilt opposite ways",
        (lessons.INTERACTIONS,),
    ),
    "percentages": (
        "Percentage effects",
        "Each predictor multiplies `{outcome}` rather than adding to it. A model that adds leaves "
        "misses that bend and widen as the prediction grows. Fit the log of the outcome, and turn "
        "the predictions back into amounts. {reading}",
        "Without logs, the misses bend and widen",
        (lessons.LOGS,),
    ),
    "codes": (
        "Codes that look like amounts",
        "The numbers in `{0}` are only names, as its meaning in the brief suggests. A single slope "
        "cannot follow them, so the misses jump from code to code. Treat it as a category.",
        "With one slope for {0}, the misses jump about",
        (lessons.CATEGORIES,),
    ),
    "missing-code": (
        "A code for missing values",
        "In `{0}`, {code} means that nobody wrote the value down. Taken as a measurement, it "
        "flattens that column's slope. The smallest and largest value of each column would have "
        "shown it. Turn it into a gap and fill the gap, in the new rows as well.",
        "One impossible value of {0} comes up again and again",
        (lessons.CLEANING,),
    ),
    "decimal": (
        "Slipped decimals",
        "In {slipped} training rows, `{outcome}` was typed ten times too large. Squared misses "
        "give those rows an enormous pull. Any plot of the outcome shows them. Divide them by "
        "ten, or leave them out.",
        "A few outcomes are ten times too large",
        (lessons.CLEANING,),
    ),
    "funnel": (
        "A funnel",
        "The noise grows with the expected `{outcome}`. That hardly harms the predictions, but "
        "ranges of one width are too wide at the bottom and too narrow at the top. Logs are not "
        "the cure here, since the effects add. Keep the model, and let the ranges vary.",
        "Even with the right terms, the misses widen",
        (lessons.RESIDUALS, lessons.VARYING_RANGES),
    ),
    "leak": (
        "A leak",
        "`{0}` follows from `{outcome}`, and is known only afterwards, which is why the new rows "
        "lack it. It would have given a superb score, even in cross-validation. Leave it out.",
        "{0} is the outcome in disguise",
        (lessons.LEAKS,),
    ),
    "groups": (
        "Rows in groups",
        "Rows with the same `{0}` share half of the noise's variance, and no `{0}` in the new rows "
        "has been seen before. With that column in the model, shuffled folds promise an "
        "RMSE of {shuffled}, while folds that keep each `{0}` whole give {whole}. Ranges made from "
        "the first would be too narrow. Leave the column out, and the honest figure is {without}.",
        "Rows with the same {0} miss the same way",
        (lessons.GROUPS,),
    ),
    "drift": (
        "Drift",
        "`{outcome}` moves steadily with `{0}`, and the new rows come later. Plot the misses in "
        "order of time, and they slope. Use the time gone by as a predictor, and validate on the "
        "latest rows. With real data, nothing promises that such a trend goes on.",
        "Without a trend, the misses slope with time",
        (lessons.TIME,),
    ),
}


def rule_in_words(case: Case) -> tuple[str, str]:
    """The formula, a term to a line; and what to know about it."""
    rule, outcome = case.rule, case.setting.outcome.name
    lines = [f"{f'log({outcome})' if rule.in_logs else outcome} = {number(rule.intercept)}"]
    for term in rule.terms:
        size = np.format_float_positional(abs(term.coefficient), trim="-")
        lines.append(f"    {'−' if term.coefficient < 0 else '+'} {size} × {term.words}")
    spread = number(rule.noise)
    if "funnel" in case.troubles:
        tables = (case.cleaned(table).dropna() for table in (case.train, case.held_out))
        old, new = (number((rows[outcome] - rule.total(rows)).std(), 2) for rows in tables)
        spread = f"about {new}" + f" in the new rows and {old} in the training rows" * (old != new)
    remarks = (
        'A bracket with "is" counts 1 where it is true, and 0 elsewhere. The noise has a standard '
        f"deviation of {spread}{' in logs' * rule.in_logs}, and no model can predict it. "
        f"`{case.setting.idle.name}` has no effect at all."
    )
    return "\n".join([*lines, "    + noise"]), remarks


def _picture(case: Case, trouble: str, title: str) -> Scatter:
    """From the training rows alone, with every other trouble already mended."""
    outcome, columns = case.setting.outcome.name, case.troubles[trouble]
    if trouble in ("missing-code", "leak", "decimal"):
        table = case.train if trouble == "decimal" else case.cleaned(case.train)
        x = case.train[columns[0]] if columns else pd.Series(table.index, name="Training row")
        alt = f"A plot of `{outcome}` against `{x.name}`. {title}."
        return Scatter(title, alt, x, table[outcome].to_numpy(), outcome, of_misses=False)
    table, rule = case.cleaned(case.train).dropna(), case.rule.without(trouble)
    actual, predicted = table[outcome].to_numpy(), rule.refit(table, outcome, table)
    misses = np.log(actual / predicted) if rule.in_logs else actual - predicted
    x = table[columns[0]] if columns else pd.Series(predicted, name=f"Predicted {outcome}")
    if trouble == "groups":
        first = table.index < MOST_SHOWN * ROWS_PER_GROUP
        x, misses = x[first], misses[first]
    split = two_sides(table[columns[1]], misses * x.to_numpy()) if len(columns) > 1 else None
    alt = f"A plot of the training misses against `{x.name}`, with their averages. {title}."
    return Scatter(title, alt, x, misses, f"Miss in {'log ' * rule.in_logs}{outcome}", split=split)


def _scores_of_folds(case: Case) -> dict[str, str]:
    outcome, group = case.setting.outcome.name, case.setting.group
    table = case.cleaned(case.train).dropna()
    each_group = [level(group, label, 1) for label in table[group].unique()]
    with_groups = replace(case.rule, terms=case.rule.terms + each_group)
    shuffled = np.random.RandomState(0).permutation(len(table)) % FOLDS
    whole = pd.factorize(table[group])[0] % FOLDS
    table = table.astype({group: "category"})  # quicker to compare
    trials = {
        "shuffled": (with_groups, shuffled),
        "whole": (with_groups, whole),
        "without": (case.rule, whole),
    }
    actual = table[outcome].to_numpy()
    return {
        name: number(AMOUNTS.error(actual, rule.out_of_fold(table, outcome, folds)), 3)
        for name, (rule, folds) in trials.items()
    }


def _reading(case: Case) -> str:
    """One coefficient of a rule in logs, as a percentage."""
    switch = case.setting.switch
    term = next(term for term in case.rule.terms if term.words.startswith(f"({switch.name} is"))
    size = number(term.coefficient)
    return (
        f"In the rule, {size} × {term.words} multiplies `{case.setting.outcome.name}` by "
        f"exp({size}), which adds {np.expm1(term.coefficient):.0%}."
    )


def recipe_for_ranges(case: Case) -> str:
    folds = f", keeping each `{case.setting.group}` whole" * ("groups" in case.troubles)
    words = f"With the troubles mended, find the out-of-fold misses of the training rows{folds}. "
    if "funnel" in case.troubles:
        return words + (
            "Sort those rows by their prediction into five equal bands, and take the standard "
            "deviation of the misses in each. Go 1.8 times that of its band to either side of each "
            "new prediction. (1.65 would do if you knew the spread exactly.)"
        )
    if case.rule.in_logs:
        return words + (
            "Stay in logs: add the 5% and 95% quantiles of the misses to each new prediction, "
            "and only then turn the two ends back into amounts."
        )
    return words + "Add the 5% and 95% quantiles of the misses to each new prediction."


def explanations(case: Case) -> list[Trouble]:
    facts = {
        "outcome": case.setting.outcome.name,
        "code": case.missing_code,
        "slipped": len(case.slipped),
        "reading": _reading(case),
        **(_scores_of_folds(case) if "groups" in case.troubles else {}),
    }
    found = []
    for trouble, columns in case.troubles.items():
        name, words, title, taught = EXPLANATIONS[trouble]
        picture = _picture(case, trouble, title.format(*columns))
        found.append(Trouble(name, words.format(*columns, **facts), taught, picture))
    return found


def show_truth(case: Case, title: str) -> None:
    formula, remarks = rule_in_words(case)
    remarks += (
        f" There were {len(case.troubles)} troubles. Each plot uses only the training rows, and "
        "shows one trouble with the others mended."
    )
    heading = f"{title}: the true rule"
    html = f"<p><b>{as_html(heading)}</b></p><pre>{as_html(formula)}</pre><p>{as_html(remarks)}</p>"
    show_or_print({"text/html": html, "text/plain": f"{heading}\n{formula}\n{remarks}"})
    parts = explanations(case)
    if case.level:
        parts.append(Trouble("The ranges", recipe_for_ranges(case), (lessons.VARYING_RANGES,)))
    for name, words, taught, picture in parts:
        html = f"<p><b>{name}.</b> {as_html(words)} {lessons.pointer(taught, linked=True)}</p>"
        plain = f"{name}. {words} {lessons.pointer(taught)}"
        show_or_print({"text/html": html, "text/plain": plain})
        if picture:
            picture.show()
