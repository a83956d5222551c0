"""A file as people save it gives the same table as a clean one, or says why not."""

import csv
import io
import zipfile
from contextlib import suppress
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlsteps.core.errors import Refusal
from mlsteps.data.tables import read_points
from mlsteps.registry import algorithm_named
from tests.tables.support import notes, read, values, workbook

CLEAN = "size,cost,kind\n1.5,1200,café\n-2,980.25,tea\n0.75,15000,tea\n"
TABLE = {"size": [1.5, -2, 0.75], "cost": [1200, 980.25, 15000], "kind": ["café", "tea", "tea"]}
SEMICOLONS = "size;cost;kind\n1,5;1.200;café\n-2;980,25;tea\n0,75;15.000;tea\n"

SAVED = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "spaced thousands": SEMICOLONS.replace(".", "\xa0"),
    "Swiss thousands": "size;cost;kind\n1.5;1’200;café\n-2;980.25;tea\n0.75;15'000;tea\n",
    "quoted thousands": 'size,cost,kind\n1.5,"1,200",café\n-2,980.25,tea\n0.75,"15,000",tea\n',
    "signs": 'size,cost,kind\n1.5%,"$1,200",café\n−2 %,$980.25,tea\n.75%,"$ 15,000",tea\n',
    "euros": "size;cost;kind\n1,5;1.200 €;café\n(2);980,25 €;tea\n0,75;15.000 €;tea".encode("cp1252"),
    "exponents": "size,cost,kind\n1.500e0,1.2E+03,café\n2-,980.25,tea\n75e-2,15000.,tea\n",
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "separate accents in a workbook": workbook(A=csv.reader(CLEAN.replace("é", "e\u0301").splitlines())),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "titles": "Prices, by size\nExported,2024-01-05\n\n" + CLEAN,
    "padded titles": "Prices;;\n;;\n" + SEMICOLONS + ";;\n;;\n",
    "group names": "Numbers,,Words\n" + CLEAN,
    "comments": "# made in 2024\n" + CLEAN.replace("\n-2", "\n# checked\n-2"),
    "sep line": "sep=;\n" + SEMICOLONS,
    "empty rows": CLEAN.replace("\n", "\n\n  \n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "spaces round cells": CLEAN.replace(",", " , "),
    "totals": CLEAN + "Total,17180.25,\nSource: our shop\n",
    "names twice": CLEAN.replace("\n-2", "\nsize,cost,kind\n-2"),
    "one space": CLEAN.replace(",", " "),
    "aligned": "Our prices\n size     cost  kind\n ----  -------  ----\n"
    " 1.50  1200.00  café\n-2.00   980.25  tea\n 0.75 15000.00  tea\n",
    "lines in quotes": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "aligned with spaced thousands": "size  cost  kind\n1.5  1 200  café\n-2  980.25  tea\n0.75  15 000  tea\n",
    "NumPy": "# " + CLEAN.replace(",", " "),
    "Markdown": "```\n| size | cost | kind |\n|---|--:|---|\n"
    "| 1.5 | 1200 | café |\n| -2 | 980.25 | tea |\n| .75 | 15000 | tea |\n```",
    "workbook": workbook(
        A=[["Prices"], [], [None, *TABLE], *([None, *row] for row in zip(*TABLE.values(), strict=True))]
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_table(way):
    assert values(SAVED[way]) == TABLE


@settings(max_examples=150)
@given(
    rows=st.lists(st.tuples(*[st.integers(-(10**8), 10**8)] * 3), min_size=2, max_size=6),
    width=st.integers(2, 3),
    separator=st.sampled_from(",;\t|"),
    marks=st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), (" ", ","), ("\xa0", ",")]),
    sign=st.sampled_from(["{}", "{} €", "£{}", "{}%"]),
    names=st.booleans(),
    title=st.sampled_from(["", "My own measurements\n\n"]),
    encoding=st.sampled_from(["utf-8", "utf-16", "cp1252"]),
)
def test_numbers_survive_any_mixture_of_conventions(
    rows, width, separator, marks, sign, names, title, encoding
):
    rows = [[cents / 100 for cents in row[:width]] for row in rows]
    text, swap = io.StringIO(), str.maketrans({",": marks[0], ".": marks[1]})
    written = [[sign.format(f"{value:,.2f}".translate(swap)) for value in row] for row in rows]
    csv.writer(text, delimiter=separator).writerows([["Größe", "b c", "d"][:width]] * names + written)
    found = values((title + text.getvalue()).encode(encoding))
    assert [list(row) for row in zip(*found.values(), strict=True)] == rows


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2\n3,4\n", {"Column 1": [1, 3], "Column 2": [2, 4]}),
        ("0,1\n1,3\n2,5\n", {"Column 1": [0, 1, 2], "Column 2": [1, 3, 5]}),
        ("1,5 2,5\n3,5 4,25\n", {"Column 1": [1.5, 3.5], "Column 2": [2.5, 4.25]}),
        ("a,1,2\nb,3,4\n", {"Column 1": ["a", "b"], "Column 2": [1, 3], "Column 3": [2, 4]}),
        ("NA,2\n3,4\n5,6\n", {"Column 1": [None, 3, 5], "Column 2": [2, 4, 6]}),
        ("x,y\nlost,2\n3,4\n5,6\n", {"x": [None, 3, 5], "y": [2, 4, 6]}),
        ("inf,2\n3,4\n5,6\n", {"Column 1": [None, 3, 5], "Column 2": [2, 4, 6]}),
        ("sex,n\nm,NA\nf,2\nm,3\n", {"sex": ["m", "f", "m"], "n": [None, 2, 3]}),
        ("0,1\n0.5,2.5\n1.5,3.5\n", {"Column 1": [0, 0.5, 1.5], "Column 2": [1, 2.5, 3.5]}),
        ("x\t1\t2\t3\ny\t2\t4\t5\n", {"x": [1, 2, 3], "y": [2, 4, 5]}),
        ("(1, 2), (3, 4)\n(5, -6)", {"Column 1": [1, 3, 5], "Column 2": [2, 4, -6]}),
        ('1.0   8\t"a b"\n2.0   6\t"c"\n', {"Column 1": [1, 2], "Column 2": [8, 6], "Column 3": ["a b", "c"]}),
        ("land,v\nUK,1\nFR,2\nTotal EU,3\n", {"land": ["UK", "FR"], "v": [1, 2]}),
        ("x,y\n1,2\n", {"x": [1], "y": [2]}),
        ("x,x\n1,2\n", {"x": [1], "x (2)": [2]}),
        ("Body mass\n1\n2\n", {"Body mass": [1, 2]}),
        ("land,2019,2020\na,1,2\nb,3,4\n", {"land": ["a", "b"], "2019": [1, 3], "2020": [2, 4]}),
        (",0,1\n0,5,6\n1,7,8\n", {"Column 1": [0, 1], "0": [5, 7], "1": [6, 8]}),
        ("t,d\ns,m\n1,2\n3,4\n", {"t (s)": [1, 3], "d (m)": [2, 4]}),
        ('"a" "b"\n"1" 5 6\n"2" 7 8\n', {"Column 1": [1, 2], "a": [5, 7], "b": [6, 8]}),
        ("Body mass  Wing span\n1.5        20\n2.5        30\n", {"Body mass": [1.5, 2.5], "Wing span": [20, 30]}),
        ("a    b    c\n1    2    3\n4         6\n     8    9\n", {"a": [1, 4, None], "b": [2, None, 8], "c": [3, 6, 9]}),
        ("town      n\nNew York  1\nLeeds     2\n", {"town": ["New York", "Leeds"], "n": [1, 2]}),
        ("Länge, cm;Höhe, cm\n1,5;2,5\n3,5;4,5\n", {"Länge, cm": [1.5, 3.5], "Höhe, cm": [2.5, 4.5]}),
        ("x,tags\n1,a;b\n2,c;d\n", {"x": [1, 2], "tags": ["a;b", "c;d"]}),
        ('x,"two\nlines"\n1,"a\nb"\n', {"x": [1], "two lines": ["a b"]}),
        ("x,rating\n1,Average\n2,Good\n3,Average\n", {"x": [1, 2, 3], "rating": ["Average", "Good", "Average"]}),
        ("My four short words\n1 2\n3 4\n", {"Column 1": [1, 3], "Column 2": [2, 4]}),
    ],
)  # fmt: skip
def test_names_are_told_from_data(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "?", "NaN", "-", "***", "null", "#N/A", "#DIV/0!", "."])
def test_a_gap_is_missing_and_needs_no_note(gap):
    text = f"x,y\n1,{gap}\n2,5\n3,{gap}\n"
    assert (values(text)["y"], notes(text)) == ([None, 5, None], "")


@pytest.mark.parametrize("stray", ["about 4", "inf", "1e200", "<0.5", "1_000", "10²", "1.2.3", "3-4"])
def test_a_cell_that_is_no_number_is_named_with_its_line(stray):
    text = f"x,y\n1,2\n\n3,{stray}\n5,6\n"
    assert values(text)["y"] == [2, None, 6]
    assert f"{stray!r} on line 4" in notes(text)


@pytest.mark.parametrize(
    ("text", "option", "answers"),
    [
        ("x\ty\n1\t1,234\n2\t980\n", "decimal", {"point": [1234, 980], "comma": [1.234, 980]}),
        ('x,y\n1,"1,234"\n2,"5,500"\n', "decimal", {"point": [1234, 5500], "comma": [1.234, 5.5]}),
        ("x;y\n1;1.234\n2;5.500\n", "decimal", {"point": [1.234, 5.5], "comma": [1234, 5500]}),
        ("x\ty\n1\t1.234\n2\t980\n", "decimal", {"point": [1.234, 980], "comma": [1234, 980]}),
        (
            "x,y\n1,03/04/2020\n2,05/05/2020\n",
            "dates",
            {"day-first": ["2020-04-03", "2020-05-05"], "month-first": ["2020-03-04", "2020-05-05"]},
        ),
    ],
)
def test_a_column_with_two_readings_stays_text_until_one_is_chosen(text, option, answers):
    table = read(text)
    (question,), cell = table["questions"], table["columns"][1]["values"][0]
    assert table["columns"][1]["kind"] == "text"
    assert cell in text
    assert (question["option"], question["answer"], list(question["choices"])) == (
        option,
        None,
        list(answers),
    )
    assert f"{cell!r} in 'y' (line 2)" in table["notes"][0]
    with pytest.raises(Refusal, match=f"^{option}: "):
        read_points(text.encode(), algorithm_named("kmeans"))
    assert {answer: values(text, **{option: answer})["y"] for answer in answers} == answers


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234", "0,500"], [1.234, 0.5]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "12,34,567"], [1234, 1234567]),
        (["1.234", "2,5"], [1234, 2.5]),
        (["5 kg", "7.5 kg"], [5, 7.5]),
        (["5 kg", "700 g"], ["5 kg", "700 g"]),
        (["$5", "€7"], ["$5", "€7"]),
        (["1st", "2nd"], ["1st", "2nd"]),
        (["none", "some", "NA"], ["none", "some", None]),
        (["5 Jan", "6 Jan"], ["5 Jan", "6 Jan"]),
        (["Jan-20", "2020 Q2", "Q4 2020"], ["2020-01-01", "2020-04-01", "2020-10-01"]),
        (["+", "-"], ["+", "-"]),
        (["03/04/2020", "25/04/2020"], ["2020-04-03", "2020-04-25"]),
        (["3/4/20", "4/25/99"], ["2020-03-04", "1999-04-25"]),
        (["01.03.1958", "1.4.1958"], ["1958-03-01", "1958-04-01"]),
        (["3 Apr 2020", "April 4th, 2020", "5. März 2020"], ["2020-04-03", "2020-04-04", "2020-03-05"]),
        (["2020-02", "Mar 2020", "2020/04/01"], ["2020-02-01", "2020-03-01", "2020-04-01"]),
        (["2021-02-28", "2021-02-29", "2020-02-29"], ["2021-02-28", None, "2020-02-29"]),
        (["2020-01-01T01:30:00+02:00", "1/13/2020 12:05 AM"], ["2019-12-31T23:30:00", "2020-01-13T00:05:00"]),
    ],
)
def test_a_column_is_read_by_what_its_own_cells_prove(cells, expected):
    assert values("x;y\n" + "".join(f"{i};{cell}\n" for i, cell in enumerate(cells)))["y"] == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("x,y\n1,2\n3,4\n5,6\n7,9\n,21\n", "the sum of the others"),
        ("x,y\n1,2\n3,-999\n", "holds -999"),
        ("2019,2020\n1,2\n3,4\n", "though it holds numbers"),
        ("x\ty\n1.234\t1\n2.345\t2\n", "read as a decimal point"),
        ("x,y,z\n1,2,3\n4,5\n", "line 3"),
    ],
)
def test_a_likely_reading_that_may_be_wrong_is_noted(text, said):
    assert said in notes(text)


def test_a_workbook_offers_its_sheets_and_opens_on_the_table():
    rows = [["when", "v"], [date(2020, 4, 3), 1.234], [datetime(2020, 4, 5, 12), 980]]
    book = workbook(Cover=[["Read me"]], Data=rows, More=[["a", "b"], [1, 1.5e-7]])
    assert values(book) == {"when": ["2020-04-03T00:00:00", "2020-04-05T12:00:00"], "v": [1.234, 980]}
    assert list(read(book)["questions"][0]["choices"]) == ["Cover", "Data", "More"]
    assert values(book, sheet="more") == {"a": [1], "b": [1.5e-7]}
    with pytest.raises(Refusal, match="Did you mean 'Data'"):
        read(book, sheet="Dato")


def test_another_code_page_is_asked_for():
    content = "Рост;Вес\n1;2\n".encode("cp1251")
    with pytest.raises(Refusal, match=r"^encoding: "):
        read(content)
    assert values(content, encoding="cp1251") == {"Рост": [1], "Вес": [2]}


def test_the_person_can_overrule_the_header_and_the_separator():
    assert values("10,20\n1,2\n", header=1) == {"10": [1], "20": [2]}
    assert values("a,b\nc,d\n", header=0) == {"Column 1": ["a", "c"], "Column 2": ["b", "d"]}
    assert values("x\n1,5\n2,5\n", separator="tab") == {"x": [1.5, 2.5]}


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


REFUSED = {
    "empty": lambda: b" \n",
    "no rows": lambda: b"x,y\n",
    "a PDF": lambda: b"%PDF-1.7\n1 0 obj",
    "a picture": lambda: b"\x89PNG\r\n\x1a\n",
    "not text": lambda: bytes(range(32)) * 9,
    "100,000 rows": lambda: b"x,y\n" + b"1,2\n" * 100_001,
    "200 columns": lambda: b"1," * 200 + b"1\n",
    "Line 2 has 4 cells": lambda: b"x,y\n1,5,2,5\n3,5,4,5\n",
    "Line 3 has 3 cells": lambda: b"x,y\n1,900\n2,1,200\n3,800\n",
    "Line 3 has 2 cells": lambda: b"a b c\n1.5 2 3\n40 6\n7 8.25 9\n1 2 3\n",
    "never closed": lambda: b'x,y\n1,2\n3,"4\n5,6\n7,8\n',
    "100 MB": lambda: zipped("xl/worksheets/sheet1.xml", bytes(101 * 2**20)),
    "not a workbook": lambda: zipped("word/document.xml", b"<a/>"),
    "damaged": lambda: workbook(A=[[1, 2]])[:900],
    "cannot be opened": lambda: zipped("xl/workbook.xml", b"<a"),
    "stray cell": lambda: workbook(A=[[1], {"XFD": 2}, *[[]] * 5000, [3]]),
    "too large": lambda: workbook(A=[[1], {"XFD": 2}, *[[]] * 50_000, [3]]),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_no_table_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause]())


PIECES = [
    *',,;\t\n\n\n  "#-.%(|',
    "1",
    "2",
    "0,5",
    "1.234",
    "x",
    "NA",
    "Total",
    "2020-01-31",
    "3/4/20",
    "é",
    "٣",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_read_whole_or_refused(text):
    with suppress(Refusal):
        table = read(text)
        assert {len(column["values"]) for column in table["columns"]} == {table["rows"]}
        read_points(text.encode(), algorithm_named("knn"))
