"""From a table to an algorithm's points: over HTTP, on the command line and from Python."""

from types import SimpleNamespace

import pandas as pd
import pytest

from mlsteps.core.errors import Refusal
from mlsteps.data.tables import Options, read_points
from tests.support import command_line, strict_json
from tests.tables.support import read

PLANE = SimpleNamespace(columns=(2, 2), classes=0, most_points=100_000)
CLASSES = SimpleNamespace(columns=(2, 2), classes=2, most_points=100_000)
WIDE = SimpleNamespace(columns=(2, 50), classes=0, most_points=100_000)


def points(text, needs=PLANE, *choices, **options):
    return read_points(text.encode(), needs, *choices, options=Options(**options))


@pytest.mark.parametrize("name", ["id", "", "CustomerID", "Unnamed: 0", "student_id", "No.", "Pupil"])
def test_an_id_is_never_a_suggested_axis(name):
    assert points(f"{name},a,b\n1,5.5,2\n2,3.5,9\n3,4,1\n").data["columns"] == ["a", "b"]


def test_a_count_is_an_axis_where_there_is_no_other():
    assert points("1,5\n2,7\n3,9\n").data["points"] == [[1, 5], [2, 7], [3, 9]]


def test_the_label_is_kept_off_the_axes():
    text = "class,a,b,c\n" + "".join(f"{i % 2},{i * 1.5},{i * i},{-i}\n" for i in range(8))
    data = points(text, CLASSES).data
    assert (data["columns"], data["labels"]) == (["a", "b"], [0, 1] * 4)
    assert points(text, WIDE).data["columns"] == ["a", "b", "c"]
    assert "labels" not in points(text, CLASSES, [], "").data


def test_a_guessed_label_takes_no_column_from_an_algorithm_that_can_use_them_all():
    coloured = SimpleNamespace(columns=(2, 50), classes=8, most_points=100)
    data = points("name,x,y,z\np,1,0,1\nq,2,1,1\nr,4,0,2\n", coloured).data
    assert data == {"points": [[1, 0, 1], [2, 1, 1], [4, 0, 2]], "columns": ["x", "y", "z"]}


def test_columns_are_found_by_loose_name_or_number_and_the_rest_suggested():
    text = "Body Mass ,b,c\n1,2,3\n4,6,9\n"
    assert points(text, PLANE, ["3", "body_mass"]).data["points"] == [[3, 1], [9, 4]]
    assert points(text, PLANE, [None, "BODY MASS"]).data["columns"] == ["b", "Body Mass"]


def test_rows_are_left_out_for_the_chosen_columns_only():
    selection = points("a,b,c\n1,2,\n3,?,5\n6,7,8\n", PLANE, ["a", "b"])
    assert (selection.data["points"], selection.skipped) == ([[1, 2], [6, 7]], 1)
    assert "1 of the 3 rows" in selection.notes[0]


def test_units_in_cells_go_to_the_axis():
    assert points("Rise,Cost ($)\n5%,$3\n7%,$4\n").data["columns"] == ["Rise (%)", "Cost ($)"]


def test_standardizing_is_advised_past_tenfold():
    assert points("a,b\n0,0\n1,10\n").uneven is None
    assert points("a,b\n0,0\n1,11\n").uneven == "'b' is spread 11 times as widely as 'a'."


@pytest.mark.parametrize(
    ("first", "last", "time", "name", "xs"),
    [
        ("1958-01-01", "2020-07-02", "elapsed", "years since 1950", [8, 70.5]),
        ("1958-01-01", "2020-07-02", "calendar", "year", [1958, 2020.5]),
        ("2020-02-27", "2020-03-01", "elapsed", "days since 27 Feb 2020", [0, 3]),
        ("2020-02-27 09:30", "2020-02-27 18:00", "elapsed", "hours since 27 Feb 2020", [9.5, 18]),
        ("2020-02-27 09:30:10", "2020-02-27 09:31", "elapsed", "seconds since 09:30, 27 Feb 2020", [10, 60]),
    ],
)
def test_a_date_becomes_x_in_a_unit_that_suits_its_span(first, last, time, name, xs):
    data = points(f"v,When\n1,{first}\n2,{last}\n", time=time).data
    assert (data["columns"], [x for x, _ in data["points"]]) == ([f"When ({name})", "v"], xs)


@pytest.mark.parametrize(
    ("needs", "choices", "said"),
    [
        (PLANE, [["a", "k"]], "'k' holds text such as 'p'"),
        (PLANE, [["a", "b", "a"]], "at most 2 columns"),
        (CLASSES, [[], "k"], "'k' has 3 classes"),
        (SimpleNamespace(columns=(2, 2), classes=0, most_points=2), [], "at most 2 points"),
        (SimpleNamespace(columns=(3, 3), classes=0, most_points=9), [], "needs 3 columns"),
    ],
)
def test_a_choice_that_the_algorithm_cannot_take_is_refused(needs, choices, said):
    with pytest.raises(Refusal, match=said):
        points("a,b,k\n1,2,p\n3,5,q\n4,4,r\n", needs, *choices)


def test_the_api_gives_columns_and_a_selection(client):
    reply = client.post("/api/tables?name=a.csv", content="a;b;c\n1,5;x;2020-01-02\n?;;\n2;y;\n").json()
    assert [(c["name"], c["kind"], c["values"]) for c in reply["columns"]] == [
        ("a", "number", [1.5, None, 2]),
        ("b", "text", ["x", None, "y"]),
        ("c", "date", ["2020-01-02", None, None]),
    ]
    reply = client.post(
        "/api/tables?algorithm=kmeans&column=b&column=a&rows=1", content="a,b\n1,2\n3,4"
    ).json()
    assert (reply["columns"][0]["values"], reply["selection"]["data"]["points"]) == ([1], [[2, 1], [4, 3]])


@pytest.mark.parametrize(("query", "said"), [("", "PDF"), ("decimal=dot", "decimal"), ("shet=1", "shet")])
def test_the_api_refuses_with_a_cause(client, query, said):
    reply = client.post(f"/api/tables?{query}", content=b"%PDF-1.4")
    assert reply.status_code == 422
    assert said in reply.json()["detail"]


def test_the_command_line_names_the_flag_that_settles_a_doubt_and_never_standardizes(tmp_path):
    file = tmp_path / "a.tsv"
    file.write_text("age\tpay\n20\t1,000\n30\t3,000\n")
    assert "--decimal: '1,000' in 'pay' (line 2)" in command_line("run", "kmeans", file).stderr
    done = command_line("run", "kmeans", file, "--decimal", "point", "--set", "k=1", "--result")
    assert strict_json(done.stdout)["result"]["inertia"] == 2 * 5**2 + 2 * 1000**2
    assert "--set standardize=true" in done.stderr


@pytest.mark.parametrize(
    ("name", "how", "axes"),
    [
        ("as-saved/Advertising.csv", {}, ["TV", "Sales"]),
        ("as-saved/Auto.csv", {"na_values": "?"}, ["mpg", "displacement"]),
        ("as-saved/Mall_Customers.csv", {}, ["Age", "Annual Income (k$)"]),
        ("as-saved/Daten_Lineare_Regression.csv", {"sep": ";", "decimal": ","}, ["X1", "Y"]),
        (
            "as-saved/co2_semicolon.csv",
            {"sep": ";", "decimal": ",", "converters": {0: lambda day: "-".join(day.split(".")[::-1])}},
            ["Datum (years since 1950)", "Mauna Loa, Hawaii"],
        ),
        ("as-saved/heart_bom.csv", {}, ["age", "trestbps"]),
        ("as-saved/GLB.Ts+dSST.csv", {"skiprows": 1, "na_values": "***"}, ["Year", "Jan"]),
        ("published/anscombe.csv", {}, ["x", "y"]),
        ("published/esl_mixture.txt", {}, ["x1", "x2"]),
        ("published/faithful.csv", {}, ["eruptions", "waiting"]),
        ("published/penguins.csv", {}, ["bill_length_mm", "bill_depth_mm"]),
        *(
            (f"published/{name}", {"header": None}, ["Column 1", "Column 2"])
            for name in ("ex1data1.txt", "ex2data1.txt", "ex7data2.csv", "nedrich_data.csv")
        ),
    ],
)
def test_a_real_file_reads_as_it_does_in_pandas_with_help(reference, name, how, axes):
    content = (reference / name).read_bytes()
    frame = pd.read_csv(reference / name, **how)
    expected = frame.astype(object).where(frame.notna(), None).T.values.tolist()
    assert [column["values"] for column in read(content)["columns"]] == expected
    assert read_points(content, PLANE).data["columns"] == axes


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            "gradient-descent as-saved/Advertising.csv --x TV --y Sales",
            {"intercept": 7.032594, "slope": 0.047537},
        ),
        (
            "gradient-descent published/nedrich_data.csv --set standardize=false --set learning_rate=0.0001"
            " --set max_iterations=1000 --set tolerance=0 --set start=0,0",
            {"intercept": 0.0889365199, "slope": 1.4777440852},
        ),
        (
            "kmeans as-saved/Mall_Customers.csv --x 4 --y 5 --set k=5 --set restarts=10",
            {"inertia": 44448.45545},
        ),
    ],
)
def test_the_command_line_gives_the_published_answer(reference, arguments, expected):
    result = strict_json(command_line("run", *arguments.split(), "--result", cwd=reference).stdout)["result"]
    assert {name: result[name] for name in expected} == pytest.approx(expected, rel=2e-5)
