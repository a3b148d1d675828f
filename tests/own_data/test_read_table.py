"""Files as people save them give the right values, or a stop whose advice works."""

import gzip
import io
import re
import zipfile
from ast import literal_eval
from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from utils import data_path, read_table
from utils.errors import PlainError
from utils.own_data.tables import opening

pytestmark = pytest.mark.filterwarnings("error")
CLEAN = pd.DataFrame(
    {"town": ["Köln", "None", "NA"], "area": [173.8, 96.7, 48.5], "price": [770328, 1250, -60264]}
)
LINES = "town,area,price\nKöln,173.8,770328\nNone,96.7,1250\nNA,48.5,-60264\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def read(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        LINES.encode("utf-8-sig"),
        LINES.encode("cp1252"),
        LINES.replace(",", "\t").encode("utf-16"),
        LINES.replace("\n", "\r\n"),
        LINES.replace("\n", "\r"),
        LINES.replace(",", " "),
        LINES.replace(",", "    ").replace("8  ", "8\t").replace("1250", "1250."),
        LINES.replace("173.8", "173.8 m²").replace("96.7", "96.7m²").replace("48.5", "48.5 m²"),
        "town;area;price\nKöln;173,8;$770.328\nNone;96,7;$1.250\nNA;48,5;-$60.264\n",
        "town;area;price\nKöln;173,8;770.328 €\nNone;96,7;1.250 €\nNA;48,5;-60.264 €\n".encode(
            "cp1252"
        ),
        'town,area,price\nKöln,173.8,"770,328"\nNone,96.7,"1,250"\nNA,48.5,"-60,264"\n',
        LINES + "\nSource: made up, 2024\n",
        LINES.replace(",", " , "),
        LINES.replace("\n", ",,\n"),
        LINES.replace("price", "price,,"),
        LINES.replace("price", "price\n,-,$"),
        LINES.replace("\n", "\n,,\n\n"),
        "sep=;\n" + LINES.replace(",", ";"),
        "Sales 2024\n\n" + LINES,
        "Sales, 2024\n\n" + LINES,
        "Sales 2024,,\nby town,,\n,,\n" + LINES,
        LINES + "Total,,711314\n",
        LINES + "Total,,711314\n" + "A note\n" * 6,
        LINES + "Total,319,711314\nAverage,106.3,237105\n\nSource: made up\n",
        LINES.replace("None", "town,area,price\nNone"),
        "town;area;price\nKöln;173,8;770.328\nNone;96,7;1.250\nNA;48,5;-60.264\n",
        "town;area;price\nKöln;173,8;770\u202f328,00 €\nNone;96,7;1 250 €\nNA;48,5;−60 264 €\n",
        'town,area,price\nKöln,173.8,"$770,328"\nNone,96.7,"$1,250"\nNA,48.5,"($60,264)"\n',
        "town|area|price\nKöln|173.8|7,70,328\nNone|96.7|1'250\nNA|48.5|60264-\n",
        '"","town","area","price"\n"1",Köln,173.8,770328\n"2",None,96.7,1250\n"3",NA,48.5,-60264\n',
        "town,area,price\n1,Köln,173.8,770328\n2,None,96.7,1250\n3,NA,48.5,-60264\n",
    ],
)
def test_files_as_people_save_them(read, content):
    assert_frame_equal(read(content), CLEAN)


@given(
    st.lists(st.integers(-(10**11), 10**11), min_size=1, max_size=8),
    st.sampled_from([(",", "."), (".", ","), (" ", ","), ("'", "."), ("", ","), ("", ".")]),
    st.sampled_from([",", ";", "\t"]),
    st.sampled_from(["{}", "{} €", "CHF {}"]),
)
def test_any_way_of_writing_an_amount(read, cents, marks, separator, form):
    written = [f"{c / 100:,.2f}".translate(dict(zip(b",.", marks, strict=True))) for c in cents]
    rows = "".join(f'x{separator}"{form.format(amount)}"\n' for amount in written)
    assert list(read(f"name{separator}sum\n{rows}")["sum"]) == pytest.approx(np.divide(cents, 100))


@given(st.text('ab01,;"\n\t.-% ', max_size=40) | st.binary(max_size=20))
def test_anything_is_read_or_plainly_refused(read, content):
    try:
        table = read(content)
    except PlainError:
        return
    assert len(table) and table.columns.is_unique


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["5%", "12.5 %", "-3%"], [0.05, 0.125, -0.03]),
        (["1.5", "n/a", "-", "2.5"], [1.5, np.nan, np.nan, 2.5]),
        (["1.5", ":", "?", "2.5"], [1.5, np.nan, np.nan, 2.5]),
        (["646 sq ft", '"1,315 sq ft"', "n/a"], [646, 1315, np.nan]),
        (["$500/month", "$725/month"], [500, 725]),
        (["１７３.８", "2"], [173.8, 2]),
        (["1.5", "NA", "2"], [1.5, np.nan, 2]),
        (["-3.5 °C", "12°C"], [-3.5, 12]),
        (["5 kg", "700 g"], ["5 kg", "700 g"]),
        (["5k", "6k", "800"], ["5k", "6k", "800"]),
        (["2010-11", "2011-12"], ["2010-11", "2011-12"]),
        (["Marketing 2020", "Junior 2021"], ["Marketing 2020", "Junior 2021"]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["02134", "10001"], ["02134", "10001"]),
        (["10001"] * 500 + ["02134"], ["10001"] * 500 + ["02134"]),
        (["1", "2", "3+", "3+"], ["1", "2", "3+", "3+"]),
        (["12345678901234567891", "1"], ["12345678901234567891", "1"]),
        (["2009-04-03", "2009-12-31"], [pd.Timestamp(2009, 4, 3), pd.Timestamp(2009, 12, 31)]),
        (["03/04/2009", "31/12/2009"], [pd.Timestamp(2009, 4, 3), pd.Timestamp(2009, 12, 31)]),
        (["4/3/09", "12/31/09"], [pd.Timestamp(2009, 4, 3), pd.Timestamp(2009, 12, 31)]),
        (["03.04.2009", "3 Apr 2009"], [pd.Timestamp(2009, 4, 3)] * 2),
    ],
)
def test_kinds_of_column(read, cells, expected):
    table = read("name,value\n" + "".join(f"x,{cell}\n" for cell in cells))
    pd.testing.assert_series_equal(table["value"], pd.Series(expected, name="value"))


def test_a_cell_that_cannot_be_converted_is_named(read, capsys):
    table = read("a,b\nx,1\nx,2\nx,3O\nx,4\nx,5\n")
    assert table["b"].isna().tolist() == [False, False, True, False, False]
    assert "'3O' (at label 2)" in capsys.readouterr().out


def test_a_row_of_units_is_not_data(read):
    table = read("a,b,c\nkg,,\n" + "1,2,3\n" * 5)
    assert table.to_numpy().tolist() == [[1, 2, 3]] * 5


@pytest.mark.parametrize("units", ["", ",-,\n", "sqm,km,\n", "(m2),,\n", "sqm,km,text\n"])
def test_a_row_of_units_is_not_data_where_the_cells_carry_units_too(read, units):
    table = read(f"size,way,kind\n{units}" + "".join(f"{40 + n} sqm,{n} km,a\n" for n in range(8)))
    assert table.to_numpy().tolist() == [[40 + n, n, "a"] for n in range(8)]
    assert table.attrs["units"] == {"size": "sqm", "way": "km"}


def test_a_row_of_units_may_skip_a_column_that_carries_its_own(read):
    content = "a,b,size,kind\nkg,m,,text\n" + "1,2,40 sqm,x\n" * 6
    with pytest.raises(PlainError, match="both look like column names.*header_row=1"):
        read(content)
    table = read(content, header_row=1)
    assert table.to_numpy().tolist() == [[1, 2, 40, "x"]] * 6


def test_a_first_row_with_a_word_for_one_measure_is_still_data(read):
    table = read("rooms,floor,rent\nStudio,Ground,500\n" + "2 bed,3rd,700\n" * 6)
    assert table["rent"].tolist() == [500] + [700] * 6


def test_names_are_trimmed_and_made_unique(read):
    assert list(read(" a ,a,a (2),b\n1,2,3,4\n")) == ["a", "a (3)", "a (2)", "b"]


@pytest.mark.parametrize(
    "content",
    [
        "g,x,y\na,1,5\na,2,7\na Total,3,12\nb,4,1\nb,9,2\nb Total,13,3\nGrand Total,16,15\n",
        "g,x,y\na,1,5\na,2,7\nb,4,1\nb,9,2\nGesamtergebnis,16,15\n",
        "g,x,y\na,1,5\na,2,7\nb,4,1\nb,9,2\nYhteensä,16,15\n",
        "g,x,y\na,1,5\na,2,7\nb,4,1\nb,9,2\n\nMean,4,3.75\nSD,3.56,2.75\nMin,1,1\nMax,9,7\n",
    ],
)
def test_rows_that_sum_up_others_are_left_out(read, content):
    assert list(read(content)["x"]) == [1, 2, 4, 9]


def test_a_grade_called_average_is_data(read):
    assert len(read("grade,x\nAverage,1\nGood,3\nAverage,2\n")) == 3


def test_merged_cells_fill_their_rows(tmp_path):
    table = pd.DataFrame({"g": ["a", "a", "b"], "k": ["u", "v", "u"], "x": [1, 2, 5]})
    table.set_index(["g", "k"]).to_excel(tmp_path / "merged.xlsx")
    assert_frame_equal(read_table(tmp_path / "merged.xlsx"), table)


def test_a_firm_called_total_is_data(read):
    assert len(read("firm,staff\nShell,90\nBP,70\nTotal,100\n")) == 3


@pytest.mark.parametrize(
    ("content", "message", "settled_by", "expected"),
    [
        ("a;b\nx;770.328\n", "'b'.*decimal=", {"decimal": ","}, 770328),
        ('a,b\nx,"770,328"\n', "'b'.*decimal=", {"decimal": "."}, 770328),
        ("a;b\n" + "x;7\n" * 500 + "x;1.250\n", "'b'.*decimal=", {"decimal": ","}, 1250),
        ("a,b\nx,03/04/2009\n", "'b'.*day_first=", {"day_first": True}, pd.Timestamp(2009, 4, 3)),
        ("a,b\nx,$5\ny,€6\n", "'b' mixes units.*text=", {"text": ["b"]}, "€6"),
        ("a,b\nx,5%\ny,0.06\n", "'b' mixes units", {"text": ["b"]}, "0.06"),
        ("a b\nx;y 1\ny;z 2\n", 'separator=" "', {"separator": " "}, 2),
        ("1,2\n3,4\n", "header_row=0", {"header_row": 0}, 4),
        ("a,b\nm,kg\n1,2\n3,4\n5,6\n7,8\n", "header_row=1", {"header_row": 2}, 8),
    ],
)
def test_what_is_ambiguous_stops_and_can_be_settled(read, content, message, settled_by, expected):
    with pytest.raises(PlainError, match=message):
        read(content)
    assert read(content, **settled_by).iloc[-1, -1] == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("a,b\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not text"),
        ("a;b\nx;1,5\ny;2.5\n", "mixes decimal"),
        ("a,b\nx,1\ny,2,500\nz,3\nw,4\n", "row 2 has more cells"),
        ("a,b\n" + "x,1\n" * 500 + "y,2,500\n", "Data row 501 has more"),
        ('a,b\nx,1\n"y,2\n', "open quote"),
    ],
)
def test_unusable_files_get_a_plain_message(read, content, message):
    with pytest.raises(PlainError, match=message):
        read(content)


def test_missing_and_oversized_files(tmp_path):
    with (tmp_path / "sales.csv").open("wb") as large:
        large.truncate(opening.LARGEST_FILE + 1)
    with pytest.raises(PlainError, match="the limit is 200 MB"):
        read_table(tmp_path / "sales.csv")
    with pytest.raises(PlainError, match="Did you mean 'sales.csv'"):
        read_table(tmp_path / "Sale.csv")


@pytest.mark.parametrize("stray", ["BXY9000", "XFD1048576"])
def test_a_stray_cell_far_away_is_refused_at_once(tmp_path, stray):
    with pd.ExcelWriter(tmp_path / "stray.xlsx") as book:
        CLEAN.to_excel(book, sheet_name="sales")
        book.sheets["sales"][stray] = "x"
    with pytest.raises(PlainError, match="limit"):
        read_table(tmp_path / "stray.xlsx")


def test_workbooks(tmp_path):
    path = tmp_path / "book.xlsx"
    other = pd.DataFrame({"code": ["007", "012"], "day": [date(2009, 4, 3)] * 2, "x": [1.234, 2]})
    with pd.ExcelWriter(path) as book:
        CLEAN.to_excel(book, sheet_name="sales", index=False, startrow=2, startcol=1)
        book.sheets["sales"]["A1"] = "Sales 2024"
        other.to_excel(book, sheet_name="other", index=False)
    with pytest.raises(PlainError, match="sheet='sales'"):
        read_table(path)
    assert_frame_equal(read_table(path, sheet="sales"), CLEAN)
    assert list(read_table(path, sheet="other").iloc[0]) == ["007", pd.Timestamp(2009, 4, 3), 1.234]
    path.write_bytes(path.read_bytes().replace(b"PK\x01\x02", b"????"))
    with pytest.raises(PlainError, match="damaged|no workbook"):
        read_table(path)
    path.write_bytes(b"\xd0\xcf\x11\xe0 and no more")
    with pytest.raises(PlainError, match="no workbook"):
        read_table(path)
    path.write_text(LINES, encoding="utf-8")
    assert_frame_equal(read_table(path), CLEAN)


@pytest.mark.parametrize("name", ["professors", "workers", "anscombe", "ames_coordinates"])
def test_clean_files_agree_with_pandas(name):
    path = data_path(f"{name}.csv")
    assert_frame_equal(read_table(path), pd.read_csv(path))


def houses(rows=60):
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "kind": rng.choice(["flat", "house"], rows),
            "area": rng.uniform(30, 140, rows).round(1),
            "rooms": rng.integers(1, 6, rows),
            "price": rng.integers(500, 1800, rows),
        }
    )


def with_lines(table, changed, separator=","):
    """The table as text, with some data rows (from 1) replaced."""
    lines = table.to_csv(index=False, sep=separator).splitlines()
    return "\n".join(changed.get(row, line) for row, line in enumerate(lines)) + "\n"


def follow_advice(read, content, message, choice=0):
    """Read again with an argument that the stop names."""
    with pytest.raises(PlainError, match=message) as stop:
        read(content)
    name, value = re.findall(r"""(\w+)=(".*?"|\[.*?\]|\w+)""", str(stop.value))[choice]
    return read(content, **{name: literal_eval(value)})


def notes(table):
    return "\n".join(table.attrs["notes"])


@pytest.mark.parametrize("separator", [",", "\t", ";"])
@pytest.mark.parametrize("rows", [(1,), (10,), (10, 11), (10, 40), (250, 290), (300,)])
@pytest.mark.parametrize("cell", ['"', '"big flat'])
def test_a_stray_quote_loses_no_rows(read, separator, rows, cell):
    table = houses(300)
    table.loc[[row - 1 for row in rows], "kind"] = "STRAY"
    content = with_lines(table, {}, separator).replace("STRAY", cell)
    found = follow_advice(read, content, f"Row {rows[0] + 1} .*open quote")
    assert_frame_equal(found, table.replace("STRAY", cell))


def test_cells_with_line_breaks_and_quotes(read):
    table = houses().assign(remark="fine")
    table.loc[3, ["kind", "remark"]] = ['a 5" pipe', "damp,\nand dark"]
    assert_frame_equal(read(table.to_csv(index=False)), table)
    content = 'x,remark\n1,"damp\ndark, small"\n2,fine\n'
    assert follow_advice(read, content, "open quote", 1)["remark"][0] == "damp\ndark, small"


@pytest.mark.parametrize("row", [1, 8, 250])
@pytest.mark.parametrize(
    "line", ["flat,50.5,2,1,250", "flat,50.5,1250", "flat", 'flat,",",1250', "flat,5,5,2,1,250"]
)
def test_an_uneven_row_stops_and_can_be_left_out(read, row, line):
    table = houses(300)
    found = follow_advice(read, with_lines(table, {row: line}), f"Data row {row} has")
    assert_frame_equal(found, table.drop(row - 1).reset_index(drop=True))
    assert f"rows {row + 1}." in notes(found)


@pytest.mark.parametrize(
    "content",
    [
        "id,area,price\n1,58.8,1,006\n2,62.8,1,808\n3,70.5,1,572\n",
        "id,area,price\n1,58.8,1,006\n2,62.8,808\n3,70.5,1,572\n",
        "price,area,note\n900,58,\n1,250,62,\n800,70,old\n700,50,\n",
        "a,b,c\n1,2,3\n4,5\n6,7,8,9\n1,2,3\n",
        "a,b,c\n1,2,3\n4,5,6\n7,8",
    ],
)
def test_shifted_cells_are_never_read(read, content):
    with pytest.raises(PlainError, match="Data row . has"):
        read(content)


def test_short_rows_can_be_padded(read):
    found = follow_advice(read, "a,b,c\n1,2,3\n4,5\n6,7\n8,9,1\n", "fewer cells", 1)
    assert_frame_equal(found, pd.read_csv(io.StringIO("a,b,c\n1,2,3\n4,5,\n6,7,\n8,9,1\n")))


def test_spaces_part_cells_unless_there_is_one_name(read):
    assert read("area price\n120 250\n95 180\n").to_numpy().tolist() == [[120, 250], [95, 180]]
    assert list(read("price\n120 250\n95 180\n")["price"]) == [120250, 95180]
    assert list(read("my town\tprice\nUlm\t120 250\nGap\t95 180\n")["price"]) == [120250, 95180]
    aligned = '18.0   8   3504.\t"ford torino"\n 9.5   4   2130.\t"vw"\n'
    found = follow_advice(read, aligned, "header_row=0", 1)
    assert found.to_numpy().tolist() == [[18, 8, 3504, "ford torino"], [9.5, 4, 2130, "vw"]]


@pytest.mark.parametrize("seed", range(20))
def test_rows_that_only_sound_like_summaries_stay(read, seed):
    rng = np.random.default_rng(seed)
    kinds = ["Total hip", "Total knee", "Total", "Partial", "Average", "Other"]
    table = pd.DataFrame({"kind": rng.choice(kinds, 60), "smoker": rng.integers(0, 2, 60)})
    table["cost"] = rng.integers(1, 6, 60) * 100
    assert_frame_equal(read(table.to_csv(index=False)), table)


@pytest.mark.parametrize(
    "rows",
    [
        "Up,1,156\nJaws,0,84\nTotal Recall,1,625\nHeat,0,631\n",
        "Up,1,156\nJaws,2,84\nTotal Recall,3,240\nHeat,0,631\n",
        "Up,1,156\nJaws,0,84\nHeat,0,631\nTotal Recall,1,625\n",
        "Up,0,1\nJaws,0,2\nHeat,3,65536\nTotal Recall,3,65536\n",
        "Up,0,25\nJaws,0,474\nHeat,0,12\nBig,0,300\nHer,0,811\n",
        "Up,1,100\nJaws,0,200\nThe Sum of All Fears,1,300\n",
        "Up,1,156\nJaws,0,84\nHeat,2,63105\nMad Max,2,63105\n",
    ],
)
def test_a_match_that_chance_could_give_drops_no_row(read, rows):
    assert len(read("title,oscars,gross\n" + rows)) == rows.count("\n")


@pytest.mark.parametrize(
    "closing",
    [
        {"Average": "mean", "Std Dev": "std"},
        {"Avg.": "mean", "Total:": "sum", "N": "count", "Standard deviation": "std"},
        {"Median": "median", "Min": "min", "Max": "max"},
        {"Mean": "mean", "Skewness": "skew"},
        {"Average price": "mean"},
        {"Total of all sales": "sum"},
        {"": "sum"},
    ],
)
def test_closing_rows_of_a_workbook(read, closing):
    table, book = houses(), io.BytesIO()
    foot = {"kind": list(closing), "price": [table["price"].agg(how) for how in closing.values()]}
    pd.concat([table, pd.DataFrame(foot)]).to_excel(book, index=False)
    assert_frame_equal(read(book.getvalue()), table)


def test_subtotals_of_subtotals(read):
    table, lines = houses(), ["kind,area,rooms,price"]
    for end in range(5, 61, 5):
        lines += table[end - 5 : end].to_csv(index=False, header=False).splitlines()
        for size in (size for size in (5, 20, 60) if end % size == 0):
            sums = table[end - size : end].sum(numeric_only=True).round(1)
            lines.append(",".join([f"Block {size}-{end} Total", *map(str, sums)]))
    found = read("\n".join(lines))
    assert_frame_equal(found, table)
    assert "not data (16)" in notes(found)


def test_a_real_total_under_rows_called_total(read):
    table = houses().replace({"flat": "Total hip"})
    content = table.to_csv(index=False) + f"Total,,,{table['price'].sum()}\n"
    assert_frame_equal(read(content), table)


@pytest.mark.parametrize(
    ("content", "choice", "expected"),
    [
        ("a;b\n52.52;1.006\n48.1;808\n", 1, [[52.52, 1006], [48.1, 808]]),
        ("a;b\n52.52;1.006\n48.1;250.000\n", 1, [[52.52, 1006], [48.1, 250000]]),
        ("a,b\n52.52,1.006\n48.1,808\n", 1, [[52.52, 1006], [48.1, 808]]),
        ("a,b\n" + "1,808\n" * 300 + "2,1.006\n", 1, [[1, 808]] * 300 + [[2, 1006]]),
        ("a;b\n1;$50.300\n2;$40.400\n", 1, [[1, 50300], [2, 40400]]),
        ("a,b\n1,$3.459\n2,$3.519\n", 0, [[1, 3.459], [2, 3.519]]),
        ('a,b\n58.8,"1,4"\n62.5,2\n', 1, [[58.8, "1,4"], [62.5, "2"]]),
        ("a;b\n52.52;1,4\n48.1;2\n", 0, [[52.52, 1.4], [48.1, 2]]),
    ],
)
def test_a_mark_that_could_mean_two_things(read, content, choice, expected):
    assert follow_advice(read, content, "'b'", choice).to_numpy().tolist() == expected


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2020-01", "2020-12"], ["2020-01-01", "2020-12-01"]),
        (["2020Q1", "2020-Q2", "Q4 2020"], ["2020-01-01", "2020-04-01", "2020-10-01"]),
        (["2020M03", "Sept 2020"], ["2020-03-01", "2020-09-01"]),
        (["2024/03/01 1:00:09 PM GMT+1"], ["2024-03-01 13:00:09"]),
        (["2014-01-01T10:00:00.5Z"], ["2014-01-01 10:00:00.5"]),
        (["2024-03-01 12:30 AM EST"], ["2024-03-01 00:30"]),
        (
            ["2024-03-01T10:00+05:30", "2024-03-01T10:00-0400"],
            ["2024-03-01 4:30", "2024-03-01 14:00"],
        ),
        (["13/01/2020 23:59", "01/02/2020 00:00"], ["2020-01-13 23:59", "2020-02-01"]),
        (["13-Jan-99", "1-Feb-05"], ["1999-01-13", "2005-02-01"]),
    ],
)
def test_dates_and_periods(read, cells, expected):
    table = read("x,when\n" + "".join(f"1,{cell}\n" for cell in cells))
    assert table["when"].dtype == "datetime64[us]"
    assert list(table["when"]) == list(map(pd.Timestamp, expected))


def test_a_short_year_in_the_future_stops(read):
    content = "x,born\n1,13/01/65\n2,14/02/05\n"
    assert list(follow_advice(read, content, "1965 or 2065")["born"].dt.year) == [1965, 2005]
    assert list(read(content, last_year=2070)["born"].dt.year) == [2065, 2005]


def test_a_survey_with_three_rows_of_names(read):
    top = "Q0,Q1,Q2,Q3\nHome?,Area?,Rooms?,Price?\n" + ",".join(['"{""Id"":""Q""}"'] * 4) + "\n"
    found = follow_advice(read, top + houses().to_csv(index=False, header=False), "both look")
    assert_frame_equal(found, houses().set_axis(["Q0", "Q1", "Q2", "Q3"], axis="columns"))
    assert "Area?" in notes(found)


def test_encodings(read):
    assert read("gas,x\nCO₂,1\n")["gas"][0] == "CO₂"
    assert_frame_equal(read(LINES.encode("utf-8-sig"), encoding="utf-8-sig"), CLEAN)
    polish = "town,x\nKraków,1\nŁódź,2\n".encode("cp1250")
    assert re.search("windows-1252.*£ódŸ.*encoding=", notes(read(polish)))
    assert read(polish, encoding="cp1250")["town"][1] == "Łódź"
    for wrong in ("utf-8", "no such encoding"):
        with pytest.raises(PlainError, match="that encoding"):
            read(polish, encoding=wrong)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_archives(read):
    files = {"d/": "", "d/t.csv": LINES, "__MACOSX/d/._t.csv": "x", "README.txt": "Sales"}
    assert_frame_equal(read(zipped(files)), CLEAN)
    with pytest.raises(PlainError, match="'a.csv', 'b.csv'.*Unpack"):
        read(zipped({"a.csv": LINES, "b.csv": LINES}))
    for packed in (zipped(files), gzip.compress(LINES.encode())):
        with pytest.raises(PlainError, match="damaged"):
            read(packed[:-12])


def test_the_size_limit_holds_for_what_is_packed(read, monkeypatch):
    monkeypatch.setattr(opening, "LARGEST_FILE", 10_000)
    large = LINES.encode() * 1_000
    workbook = zipped({"[Content_Types].xml": "", "sheet.xml": large})
    for packed in (gzip.compress(large), zipped({"t.csv": large}), zipped({"t.xlsx": workbook})):
        with pytest.raises(PlainError, match="the limit"):
            read(packed)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.to_json(orient="records", lines=True), "JSON Lines.*lines=True"),
        (CLEAN.to_json(orient="records", indent=2), r"JSON.*read_json\(path\)"),
        (CLEAN.to_json(), r"JSON.*read_json\(path\)"),
        (CLEAN.to_html().encode("utf-16"), "HTML.*spreadsheet"),
        (b"$FL2@(#) IBM SPSS STATISTICS\0", "SPSS.*CSV"),
        (b"PAR1\x15\x04\0", "Parquet.*read_parquet"),
    ],
)
def test_other_formats_are_named(read, content, message):
    with pytest.raises(PlainError, match=message):
        read(content)


@pytest.mark.parametrize("version", [114, 118])
def test_stata_comes_in_through_pandas(tmp_path, version):
    CLEAN.to_stata(tmp_path / "t.dta", write_index=False, version=version)
    with pytest.raises(PlainError, match="Stata.*read_stata"):
        read_table(tmp_path / "t.dta")
    assert_frame_equal(read_table(pd.read_stata(tmp_path / "t.dta")), CLEAN, check_dtype=False)


def test_a_hidden_sheet_is_read_only_by_name(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        CLEAN.to_excel(book, sheet_name="sales", index=False)
        houses().to_excel(book, sheet_name="lists", index=False)
        book.sheets["lists"].sheet_state = "hidden"
    assert_frame_equal(found := read_table(path), CLEAN)
    assert "'lists' (hidden)" in notes(found)
    assert found.attrs["source"] == "book.xlsx"
    assert_frame_equal(read_table(path, sheet="lists"), houses())


CODED = pd.DataFrame({"a": [1.5, -999, 2], "b": [-999, 1200, 4], "c": ["-999", "x", "refused"]})


@pytest.mark.parametrize(
    "content",
    [
        CODED.to_csv(index=False),
        CODED.to_csv(index=False, sep=";", decimal=","),
        "a;b;c\n1,5;-999,00;-999.0\n−999;1.200;x\n2;4;refused\n",
        "a,b,c\n150%,-999,-999\n-999,$1200,x\n200%,$4,refused\n",
        None,
    ],
)
@pytest.mark.parametrize("code", [-999, -999.0, "-999", np.int64(-999)])
def test_codes_that_mean_missing(read, content, code):
    if content is None:
        CODED.to_excel(book := io.BytesIO(), index=False)
        content = book.getvalue()
    found = read(content, missing=[code, "refused"])
    assert_frame_equal(found, CODED.mask(CODED.isin([-999, "-999", "refused"])))
    assert "4 cells" in notes(found)
    assert read(content, missing=code).isna().sum().sum() == 3


def test_codes_among_dates_and_in_place_of_most_numbers(read):
    content = "a,b,c\n" + "-9,no answer,5\n" * 3 + "2020-01-31,7,-9.999\n2020-02-01,8,6\n"
    found = read(content, missing=[-9, -9999, "no answer"], decimal=",", header_row=1)
    assert found.isna().sum().tolist() == [3, 3, 1]
    assert [dtype.kind for dtype in found.dtypes] == ["M", "f", "f"]


def test_every_line_is_data_or_in_the_notes(read):
    content = (
        "Sales\n" + LINES.replace("None", "\ntown,area,price\nNone") + "Total,,711314\nBy me\n"
    )
    found = read(content)
    assert_frame_equal(found, CLEAN)
    for left_out in ("above them", "empty rows (1)", "1 repeats", "'Total'", "'By me'"):
        assert left_out in notes(found)


@pytest.mark.parametrize("odd", ["7200 m", "7.2"])
def test_one_cell_in_another_unit_is_named_and_the_rest_are_numbers(tmp_path, capsys, odd):
    cells = [f"{n / 10} km" for n in range(40)]
    cells[7] = odd
    (tmp_path / "a.csv").write_text("distance,y\n" + "".join(f"{cell},1\n" for cell in cells))
    distance = read_table(tmp_path / "a.csv")["distance"]
    assert distance.isna().tolist() == [n == 7 for n in range(40)] and distance[39] == 3.9
    assert f"{odd!r} (at label 7)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("row", "units"),
    [(",m²,%,£", {"area": "m²", "price": "£"}), ("Who?,How large is it?,Any cut?,Paid?", None)],
)
def test_a_row_of_units_is_remembered_and_one_of_questions_is_not(tmp_path, row, units):
    rows = [f"n{n},{50 + n},0.{n},{900 + n}" for n in range(9)]
    (path := tmp_path / "a.csv").write_text("\n".join(["name,area,cut,price", row, *rows]), "utf-8")
    table = read_table(path, header_row=1)
    assert table["area"].sum() == 486 and table.attrs.get("units") == units


def test_quarters_are_not_taken_for_amounts_with_a_unit(read):
    rows = [f"{2020 + n // 4}Q{n % 4 + 1},{n}" for n in range(12)]
    table = read("\n".join(["quarter,sales", *rows]))
    assert table["quarter"].iloc[-1] == pd.Timestamp("2022-10-01")
    assert "stays text" not in str(table.attrs["notes"])
