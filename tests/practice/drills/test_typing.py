"""What students type: numbers, sums and lines of code."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from utils.errors import PlainError
from utils.practice.drills.typed_code import same_line
from utils.practice.drills.typed_numbers import other_reading, read_number

READINGS = {
    12_500: ["12500", "12,500", "$12.5k", "12,5 K", "12 500", "12\u202f500", "12_500", "1.25e4"],
    -12_500: ["−12,500", "-$12,500", "$-12.5k", "–12'500", "= -12500 dollars"],
    0.35: ["35%", "35 %", "0,35", ".35", ",35", "0,350", "~0.35", "7/20", "1 - 65%"],
    1_234_567.8: ["1,234,567.8", "1.234.567,8", "1 234 567,8", "$1.2345678 million"],
    5: ["sqrt(25)", "√25", "√(3² + 4^2)", "np.sqrt(25)", "25 ** 0.5", "2.5 x 2", "10 ÷ 2", "005"],
    1: ["ln(e)", "log(exp(1))", "log10(10)", "abs(-1)", "1.", "3×2−5"],
    math.sqrt(12_600_000): ["sqrt(12600000)", "SQRT(12,600,000)"],
    -4: ["-2^2"],
}


@pytest.mark.parametrize(("value", "ways"), READINGS.items())
def test_numbers_are_read_as_people_type_them(value, ways):
    assert [read_number(typed) for typed in ways] == pytest.approx([value] * len(ways))


def test_a_percent_sign_is_only_a_unit_where_percent_is_asked_for():
    assert read_number("35%", in_percent=True) == read_number("35", in_percent=True) == 35


def test_only_three_digits_after_one_sign_have_another_reading():
    assert (other_reading("1,250"), other_reading("1.250")) == (1.25, 1250)
    assert not any(map(other_reading, ["0,125", "0.125", "12,5", "1,250.5", "1,250,000"]))


@pytest.mark.parametrize(
    "typed",
    ["9**9**9", "9^9^9^9", "1e999", "exp(1000)", "1/0", "sqrt(-1)", "(-8)**0.5", "log(0)", "nan"]
    + [
        "e",
        " E ",
        "1,23,4",
        "1.2.3",
        "3 4",
        "5 # 6",
        "1, 2",
        "12 years",
        "",
        "%",
        "0b10",
        "1j",
        "True",
        "\0",
    ]
    + ["print(1)", "open('x', 'w')", "(1).real", "'a' * 9", "<b>1</b>", "(" * 150, "1+" * 999],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(PlainError):
        read_number(typed)


def test_a_bracket_with_no_partner_is_named():
    with pytest.raises(PlainError, match="bracket"):
        read_number("sqrt((3^2 + 4^2) / 2")


@given(st.text() | st.text("0123456789.,'_ ek%$()*/^-+²√x"))
def test_no_text_raises_anything_else(typed):
    for read in (read_number, lambda line: same_line(line, "f(x)")):
        try:
            assert math.isfinite(read(typed))
        except PlainError as advice:
            assert str(advice)


@pytest.mark.parametrize(
    ("typed", "known", "same"),
    [
        ("  f( a ,k=0.20, b='x' ) # done", 'f(a, b="x", k=0.2)', True),
        ("f(“x”)", "f('x')", True),
        ("mine = f(a)", "f(a)", True),
        ("print(f(a))", "f(a)", True),
        ("ols('y~a+b')", "ols('y ~ a + b')", True),
        ("f(b, a)", "f(a, b)", False),
        ("t['a']", "t[['a']]", False),
        ("b, a = f(x)", "a, b = f(x)", False),
        ("f(x)", "t['a'] = f(x)", False),
        ("-" * 290 + "1", "f(x)", False),
    ],
)
def test_lines_are_compared_as_syntax_trees(typed, known, same):
    assert same_line(typed, known) == same
