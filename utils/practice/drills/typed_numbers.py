"""Read a number, or a sum, as people type them. The text is parsed, and never run."""

import ast
import math
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import permutations

from utils.errors import PlainError

LONGEST = 200  # characters
UNREADABLE = "I cannot read that. Type a number alone, like `12,500`, or a sum, like `50 / 2`."
SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("×·", "*")
    | dict.fromkeys("$£€", "")
    | {"÷": "/", "^": "**", "²": "**2", "³": "**3", "’": "'", "[": "(", "]": ")"}
)
SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "bn": 1e9, "billion": 1e9}
NUMBER = re.compile(
    r"(?<![\w.])(?P<digits>[.,]?\d(?:[\d.,]|[ _']\d{3}(?!\d))*)(?P<power>e[-+]?\d+)?"
    rf"(?: ?(?P<scale>%|(?:{'|'.join(SCALES)})\b))?"
)
CONSTANTS = {"e": math.e, "pi": math.pi}
FUNCTIONS: dict[str, Callable[..., float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "log": math.log,
    "ln": math.log,
    "log10": math.log10,
    "abs": abs,
}
# All work on floats, so a power such as 9**9**9 overflows at once.
OPERATIONS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def _digits(text: str, points: str) -> float:
    """`points` holds both decimal signs, with the one to try first in front."""
    for point, comma in permutations(points):
        whole = rf"\d*|[1-9]\d{{0,2}}(?:[{comma} _']\d{{3}})+"
        if found := re.fullmatch(rf"({whole})(?:[{point}](\d*))?", text):
            return float(re.sub(r"\D", "", found[1]) + "." + (found[2] or "0"))
    raise PlainError("I cannot tell what those commas and points mean. Write `1234.5`.")


def _value(node: ast.AST) -> float:
    match node:
        case ast.Constant(float(value)):
            return value
        case ast.Name(name) if name in CONSTANTS:
            return CONSTANTS[name]
        case ast.UnaryOp(sign, operand) if type(sign) in OPERATIONS:
            return OPERATIONS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right) if type(sign) in OPERATIONS:
            return OPERATIONS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
            return FUNCTIONS[name](_value(argument))
    raise PlainError(UNREADABLE)


def read_number(typed: str, in_percent: bool = False, points: str = ".,") -> float:
    """`35%` is 35 if the answer is wanted `in_percent`, and otherwise 0.35."""
    if len(typed) > LONGEST or "#" in typed:  # Python would ignore the rest of the line
        raise PlainError(UNREADABLE)
    scales = SCALES | {"%": 1 if in_percent else 0.01, None: 1}

    def plain(found: re.Match) -> str:
        value = _digits(found["digits"], points) * float(f"1{found['power'] or ''}")
        return f"({value * scales[found['scale']]:.15e})"

    text = " ".join(typed.lower().translate(SIGNS).split())
    text = re.sub(r"^[=≈~] ?|\b(np|math)\.| ?dollars$", "", text).strip()
    if text in CONSTANTS:  # a letter that was meant for another question
        raise PlainError(UNREADABLE)
    if text.count("(") != text.count(")"):
        raise PlainError("I cannot read that: a bracket has no partner.")
    text = re.sub(r"(?<=[\d)km%]) ?x ?(?=[\d(.-])", "*", text)
    text = NUMBER.sub(plain, text).replace("√", " sqrt")
    try:
        value = _value(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, RecursionError, MemoryError, UnicodeError):
        raise PlainError(UNREADABLE) from None
    except PlainError:
        raise
    except (ArithmeticError, ValueError):
        value = math.nan
    if not math.isfinite(value):
        raise PlainError(
            "That sum has no value: it is too large, divides by zero, or takes a root or a log "
            "that does not exist."
        )
    return value


def other_reading(typed: str, in_percent: bool = False) -> float | None:
    """What `1,250` or `1.250` means to someone who writes a decimal comma."""
    with suppress(PlainError):
        if (other := read_number(typed, in_percent, ",.")) != read_number(typed, in_percent):
            return other
    return None
