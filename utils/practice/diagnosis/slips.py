"""The slips that students make in code, as small changes to an exercise's solution."""

import ast
import re
from collections.abc import Callable, Iterator
from copy import copy
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

# Each slip's rank (the likeliest first), and the words that end "That is what comes out if ...".
SLIPS = {
    "other-way-round": (0, "the two sides of `{}` change places"),
    "or-for-and": (0, "`|`, which means “or”, is used in place of `&`"),
    "brackets": (0, "the round brackets round `{}` are missing"),
    "one-case": (0, "every case is treated alike, where there should be two"),
    "caret": (1, "a power is written with `^`, where Python needs `**`"),
    "power-last": (1, "the `{}` is taken first and the power afterwards: check the brackets"),
    "left-out": (1, "`{}` is left out"),
    "default": (1, "`{}=` is left at its default"),
    "other-folds": (1, "the folds are not those of the lesson"),
    "other-comparison": (1, "`{}` has `{}` in place of `{}`"),
    "other-end": (1, "`{}` is used in place of `{}`"),
    "every-row": (1, "every row is counted, as `len` and `count` do, in place of the `{}`"),
    "all-rows": (1, "all the rows are used, and not just those with `{}`"),
    "ends-left-out": (1, "the two ends themselves are left out"),
    "one-end": (1, "only the {} end is tested"),
    "other-position": (1, "entry {} of `{}` is taken, counting from 0"),
    "predictor-left-out": (1, "`{}` is left out of the model"),
    "one-predictor": (2, "`{}` is the only predictor"),
    "other-sign": (2, "`{}` has `{}` in place of `{}`"),
    "other-divisor": (2, "you divide by `{}` in place of `{}`"),
    "other-method": (2, "`{}` is used in place of `{}`"),
    "other-column": (2, "`{}` is used in place of `{}`"),
    "the-others": (2, "the rows that do not meet the condition are counted"),
    "base-ten": (2, "the log is undone with a power of 10, though it is a natural log"),
    "other-level": (2, "`alpha`, the share left outside the interval, is {}"),
    "swapped": (3, "`{}` and `{}` change places"),
    "other-variable": (3, "`{}` is used in place of `{}`"),
    "outside-variable": (3, "the function uses the lesson's `{}`, and not its own `{}`"),
    "other-number": (3, "{:,.10g} is used in place of {:,.10g}"),
    "extra-predictor": (3, "`{}` is in the model too"),
    "in-percent": (3, "the difference is given as a percentage"),
    "first-row": (3, "the first value is taken in place of the `{}`"),
    "per-sd": (3, "the columns are standardised first, which gives slopes per SD"),
    "extra-step": (4, "`{}` is used in place of `{}`"),
}
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
SIGNS |= {ast.BitAnd: "&", ast.BitOr: "|"}
OTHER_SIGNS = {"+": "-", "-": "+/", "*": "/+", "/": "*-", "**": "*", "|": "&"}
COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "=="}
SUMMARIES = ["mean", "median", "sum", "std", "var", "max", "min", "count"]
MIXED_UP = [
    SUMMARIES,
    ["idxmax", "idxmin"],
    ["argmax", "argmin"],
    ["log", "log10", "log2", "exp"],
    ["resid", "fittedvalues"],
    ["scale_", "mean_", "var_"],
    ["isna", "notna"],
    ["params", "bse", "pvalues", "tvalues"],
    ["obs_ci_lower", "mean_ci_lower", "obs_ci_upper", "mean_ci_upper"],
    ["alpha_", "best_score_"],
]
EXTRA_STEPS = ["abs({})", "({}) ** 2", "np.sqrt({})", "np.log({})", "np.exp({})"]
MOST_OTHERS = 12
LONGEST_QUOTE = 72  # characters of code in a reply
A_STEP = "one step of the working"
Changes = Iterator[
    tuple
]  # each: the slip, the code that replaces a node, and details for its words
code_of = ast.unparse


class Slip(NamedTuple):
    mistake: str
    details: list
    swaps: dict[ast.AST, str]

    @property
    def rank(self) -> int:
        return SLIPS[self.mistake][0]

    def words(self, written: Callable[[str], str]) -> str:
        details = [written(d).replace("'", '"') if isinstance(d, str) else d for d in self.details]
        return without_long_code(SLIPS[self.mistake][1].format(*details))


def without_long_code(words: str) -> str:
    """Cut short it would be nonsense, and whole it would be the solution."""
    return re.sub("`.*?`", lambda code: code[0] if len(code[0]) < LONGEST_QUOTE else A_STEP, words)


def kind_of(value: Any) -> str:
    """Things of one kind can be taken for each other. Empty for what is no data, or too large."""
    if isinstance(value, pd.DataFrame | pd.Series | np.ndarray) and value.size < 1_000_000:
        # Text times a number repeats the text, so in place of amounts it would fill the memory.
        types = value.dtypes if isinstance(value, pd.DataFrame) else [value.dtype]
        text = "" if all(dtype.kind in "biuf" for dtype in types) else " with text"
        return ("column" if value.ndim == 1 else "table") + text
    if isinstance(value, int | float | np.number):
        return "number"
    if isinstance(value, dict):
        return "dictionary"
    from_library = type(value).__module__.startswith(("sklearn", "statsmodels"))
    return "model" if from_library and hasattr(value, "predict") else ""


def _like(table: pd.DataFrame, column: str) -> list:
    """The columns of the same kind."""
    return [other for other in table if kind_of(table[other]) == kind_of(table.get(column))]


def _with(node: ast.AST, **fields: Any) -> str:
    changed = copy(node)
    vars(changed).update(fields)
    return code_of(changed)


class Slips:
    """Every slip for one solution. The method named after a type of node gives its slips.

    `value` evaluates a piece of the solution, or gives None; `names` are the things that the
    student has at hand; `lesson` is its text, which tells the likely columns from the rest.
    """

    def __init__(self, tree: ast.AST, value: Callable, names: dict[str, Any], lesson: str) -> None:
        self.value, self.names, self.lesson = value, names, lesson
        self.arguments = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        self.tests = {node.test for node in ast.walk(tree) if isinstance(node, ast.If | ast.IfExp)}
        self.uses: dict[str, list[ast.expr]] = {}
        for node in ast.walk(tree):
            if isinstance(node, ast.expr) and not isinstance(getattr(node, "ctx", 0), ast.Store):
                self.uses.setdefault(code_of(node), []).append(node)

    def __iter__(self) -> Iterator[Slip]:
        for code, nodes in self.uses.items():
            rule: Callable = getattr(self, f"_{type(nodes[0]).__name__.lower()}", lambda _: [])
            places = [nodes, *([node] for node in nodes if len(nodes) > 1)]  # everywhere, or once
            for mistake, new, *details in [*rule(nodes[0]), *self._extra_steps(code)]:
                yield from (Slip(mistake, details, dict.fromkeys(at, new)) for at in places)
        yield from self._in_several_places()

    def _in_several_places(self) -> Iterator[Slip]:
        leaves = [c for c, (n, *_) in self.uses.items() if isinstance(n, ast.Name | ast.Constant)]
        for one, other in combinations(leaves, 2):
            if kind_of(self.value(one)) == kind_of(self.value(other)) != "":
                swaps: dict = dict.fromkeys(self.uses[one], other)
                yield Slip("swapped", [one, other], swaps | dict.fromkeys(self.uses[other], one))
        methods = [n for nodes in self.uses.values() for n in nodes if isinstance(n, ast.Attribute)]
        for name, other in [(a, b) for group in MIXED_UP for a in group for b in group if a != b]:
            swaps = {node: _with(node, attr=other) for node in methods if node.attr == name}
            if len(swaps) > 1:
                yield Slip("other-method", [other, name], swaps)

    def _extra_steps(self, code: str) -> Changes:
        value = self.value(code)
        if kind_of(value) in ("number", "column") and np.asarray(value).dtype != bool:
            for step in EXTRA_STEPS:
                yield "extra-step", step.format(code), step.format(code), code

    def _binop(self, node: ast.BinOp) -> Changes:
        if not (sign := SIGNS.get(type(node.op))):
            return
        code, left, right = map(code_of, (node, node.left, node.right))
        if sign == "&":
            yield "or-for-and", f"({left}) | ({right})"
        if sign in ("-", "/"):
            yield "other-way-round", f"({right}) {sign} ({left})", code
        yield "left-out", left, f"{sign} {right}"
        yield "left-out", right, f"{left} {sign}"
        for other in OTHER_SIGNS.get(sign, ""):
            yield "other-sign", f"({left}) {other} ({right})", code, other, sign
        for part in [part for part in (left, right) if f"({part})" in code]:
            yield "brackets", code.replace(f"({part})", part), part
            if sign == "*" and part == left:
                yield "brackets", f"({right}) * {left}", part
        if sign == "**":
            yield "caret", f"({left}) ^ ({right})"
        if sign == "-":
            yield "in-percent", f"100 * (({left}) / ({right}) - 1)"
        for name in ast.walk(node.left) if sign == "/" else []:
            if isinstance(name, ast.Name):
                yield "other-divisor", f"({left}) / {name.id}", name.id, right

    def _unaryop(self, node: ast.UnaryOp) -> Changes:
        yield "left-out", code_of(node.operand), code_of(node)[0]

    def _compare(self, node: ast.Compare) -> Changes:
        if node in self.tests:
            yield from [("one-case", "True"), ("one-case", "False")]
        sign = COMPARISONS.get(type(node.ops[0]))
        for other, symbol in COMPARISONS.items() if sign else []:
            yield "other-comparison", _with(node, ops=[other()]), code_of(node), symbol, sign

    def _attribute(self, node: ast.Attribute) -> Changes:
        mistake = "other-end" if node.attr.startswith("idx") else "other-method"
        for other in [other for group in MIXED_UP if node.attr in group for other in group]:
            yield mistake, _with(node, attr=other), other, node.attr

    def _call(self, node: ast.Call) -> Changes:
        owner, _, name = code_of(node.func).rpartition(".")
        arguments, is_method = list(map(code_of, node.args)), owner not in ("", "np")
        inner = owner if is_method else "".join(arguments[:1])
        if (is_method or len(arguments) == 1) and name not in ("fit", "ols", "predict"):
            yield "left-out", inner, name
        if name in SUMMARIES:
            yield from self._summary(name, inner)
        if name in ("min", "max") and not owner:
            other = "max" if name == "min" else "min"
            yield "other-end", other + code_of(node)[3:], other, name
        if name == "exp":
            yield "base-ten", f"10 ** np.asarray({inner})"
        if name == "between":
            yield "ends-left-out", f"{code_of(node)[:-1]}, 'neither')"
            yield "one-end", f"{inner} >= ({arguments[0]})", "lower"
            yield "one-end", f"{inner} <= ({arguments[1]})", "upper"
        for alpha in (0.1, 0.95) if name == "conf_int" else []:
            yield "other-level", f"{owner}.conf_int({alpha})", alpha
        if (owner, name) == ("LinearRegression()", "fit"):
            scaled = f"StandardScaler().fit_transform({arguments[0]})"
            yield "per-sd", f"{owner}.fit({scaled}, {arguments[1]})"
        if name == "ols" and isinstance(formula := self.value(arguments[0]), str):
            yield from self._formula(node, formula)
        yield from self._arguments(node, is_recipe=name.startswith(("make_", "via_")))

    def _summary(self, name: str, inner: str) -> Changes:
        yield "every-row", f"len({inner})", name
        yield "first-row", f"np.asarray({inner})[0]", name
        match ast.parse(inner or "None", mode="eval").body:
            case ast.BinOp(base, ast.Pow(), power):
                yield "power-last", f"np.{name}({code_of(base)}) ** ({code_of(power)})", name
        yield "the-others", f"(~({inner})).{name}()"
        for other in SUMMARIES:
            yield "other-method", f"np.{other}({inner})", other, name

    def _arguments(self, node: ast.Call, is_recipe: bool) -> Changes:
        if len(node.args) == 2:
            yield "swapped", _with(node, args=node.args[::-1]), *map(code_of, node.args)
        for keyword in node.keywords:
            without = _with(node, keywords=[k for k in node.keywords if k is not keyword])
            yield "other-folds" if keyword.arg == "cv" else "default", without, keyword.arg
        for step in node.args if is_recipe else []:
            without = _with(node, args=[other for other in node.args if other is not step])
            yield "left-out", without, code_of(step)

    def _formula(self, node: ast.Call, formula: str) -> Changes:
        def fitting(outcome: str, terms: list[str]) -> str:
            return _with(node, args=[ast.Constant(f"{outcome} ~ {' + '.join(terms)}")])

        outcome, *terms = re.split(r" *[~+] *", formula)
        for term in terms:
            yield "predictor-left-out", fitting(outcome, [t for t in terms if t != term]), term
        yield "one-predictor", fitting(outcome, terms[:1]), terms[0]
        yield "swapped", fitting(terms[0], [outcome]), outcome, terms[0]
        for table in [self.value(code_of(keyword.value)) for keyword in node.keywords]:
            for other in self._likeliest(list(getattr(table, "columns", [])), outcome):
                yield "extra-predictor", fitting(outcome, [*terms, other]), other

    def _list(self, node: ast.List) -> Changes:
        for part in node.elts if len(node.elts) > 1 else []:
            rest = [other for other in node.elts if other is not part]
            yield "left-out", _with(node, elts=rest), code_of(part)

    def _subscript(self, node: ast.Subscript) -> Changes:
        whole = code_of(node.value).removesuffix(".loc")
        holder, key = self.value(whole), self.value(code_of(node.slice))
        if isinstance(key, str) and isinstance(holder, pd.Series | pd.DataFrame):
            by_column = isinstance(holder, pd.DataFrame) and whole == code_of(node.value)
            for other in self._likeliest(
                _like(holder, key) if by_column else list(holder.index), key
            ):
                yield "other-column", _with(node, slice=ast.Constant(other)), other, key
        elif isinstance(key, pd.Series) and key.dtype == bool:
            yield "all-rows", whole, code_of(node.slice)
        elif isinstance(key, int) and isinstance(holder, np.ndarray | tuple | list):
            for place in range(min(len(holder), MOST_OTHERS)):
                yield "other-position", f"{whole}[{place}]", place, whole

    def _constant(self, node: ast.Constant) -> Changes:
        own = node.value
        tables = [t for t in self.names.values() if isinstance(t, pd.DataFrame) and own in t]
        if isinstance(own, str) and tables:
            for column in self._likeliest(_like(tables[0], own), own):
                yield "other-variable", repr(column), column, own
        elif isinstance(own, int | float) and not isinstance(own, bool):
            near = [1 - own, 100 * own] if 0 < own < 1 else [own - 1, own + 1] * (own < 50)
            for other in [*near, own * 10, own / 10, own * 2, own / 2]:
                yield "other-number", f"{other:.10g}", other, own

    def _name(self, node: ast.Name) -> Changes:
        mistake = "outside-variable" if node.id in self.arguments else "other-variable"
        for other, value in self.names.items():
            if kind_of(value) == kind_of(self.value(node.id)) != "":
                yield mistake, other, other, node.id

    def _likeliest(self, labels: list, own: str) -> list[str]:
        """Those with a name like its own, and then those that the lesson speaks of most."""
        others = [label for label in labels if isinstance(label, str) and label != own]
        others.sort(key=lambda label: (label[:5] != own[:5], -self.lesson.count(label)))
        return others[:MOST_OTHERS]
