import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import mlsteps
from tests.support import ENVIRONMENT

POINTS = np.array([[0, 0], [0, 1], [9, 0], [9, 1]])
FRAME = pd.DataFrame({"Age": POINTS[:, 0], "Kind": ["a", "a", "b", "b"], "Income": POINTS[:, 1]})


def test_one_call_gives_the_result_and_the_steps():
    run = mlsteps.run("kmeans", POINTS, centres=POINTS[[0, 2]])
    assert run.result["centres"] == [[0, 0.5], [9, 0.5]]
    assert [step["phase"] for step in run] == ["place", "assign", "update", "assign"]


def test_a_spec_runs_as_it_does_over_http(api):
    spec = {"algorithm": "kmeans", "seed": 3, "data": {"preset": "moons"}}
    assert list(mlsteps.run(spec)) == api.stream(spec, scene=False).steps


def test_any_step_can_be_asked_for():
    run = mlsteps.run("kmeans", "moons", k=np.int64(2))
    steps = list(run)
    assert (run.step(2), run.step("end")) == (steps[2], steps[-1])


def test_arguments_replace_the_parts_of_a_spec():
    run = mlsteps.run({"algorithm": "kmeans", "seed": 3, "params": {"k": 3, "restarts": 2}}, POINTS, k=2)
    assert (run.spec["seed"], run.spec["params"]["restarts"], len(run.result["centres"])) == (3, 2, 2)


def test_a_frame_gives_the_axes_their_names_and_a_column_the_labels():
    data = {"points": POINTS.tolist(), "labels": ["a", "a", "b", "b"], "columns": ["Age", "Income"]}
    assert mlsteps.run("knn", FRAME, "Kind", k=1).spec["data"] == data
    assert mlsteps.run("knn", FRAME, FRAME["Kind"], k=1).spec["data"] == data
    assert mlsteps.run("knn", FRAME.to_dict("list"), "Kind", k=1).spec["data"] == data
    turned = mlsteps.run("kmeans", FRAME, columns=["Income", "Age"], k=1)
    assert turned.result["centres"] == [[0.5, 4.5]]


@pytest.mark.parametrize(
    ("labels", "plain"),
    [
        (np.array([1.0, 1.0, -1.0, -1.0]), [1, 1, -1, -1]),
        (np.array([[1], [1], [0], [0]], dtype=np.uint8), [1, 1, 0, 0]),
        (FRAME["Age"] > 5, ["False", "False", "True", "True"]),
        (FRAME["Kind"].astype("category"), ["a", "a", "b", "b"]),
        (pd.Series([2, 2, 10, 10], dtype="Int64"), [2, 2, 10, 10]),
        (pd.cut([1, 1, 3, 3], [0, 2, 4]), ["(0, 2]", "(0, 2]", "(2, 4]", "(2, 4]"]),
        ([1, 1, "b", "b"], [1, 1, "b", "b"]),
    ],
)
def test_labels_come_in_many_types(labels, plain):
    assert repr(mlsteps.run("knn", POINTS, labels, k=1).spec["data"]["labels"]) == repr(plain)


@pytest.mark.parametrize("x", [[0, 1, 2], np.arange(3).reshape(-1, 1), pd.Series([0, 1, 2], name="Hours")])
def test_a_regression_takes_x_and_y_apart(x):
    result = mlsteps.run("gradient-descent", x, [1.5, 3.5, 5.5]).result
    assert (result["intercept"], result["slope"]) == pytest.approx((1.5, 2), abs=0.01)


def test_measurements_are_y_to_an_algorithm_that_could_also_classify():
    points = np.column_stack([np.arange(20), np.arange(20) / 4])
    run = mlsteps.run("cross-validation", *points.T, model="polynomial")
    assert run.spec["data"] == {"points": points.tolist()}


@pytest.mark.parametrize(
    ("points", "labels", "said"),
    [
        ([[1, 2], [3]], None, "length"),
        ([[1, 2], [3, np.nan]], None, "missing in 1 row, first in row 1"),
        ([[1, None], [3, None]], None, "missing in 2 rows, first in row 0"),
        (np.ma.masked_equal(POINTS, 9), None, "missing in 2 rows, first in row 2"),
        ([[1, 2], [3, np.inf]], None, "at most"),
        (np.zeros((2, 2, 2)), None, "shape"),
        (FRAME.assign(Age=pd.array([1, 2, None, 4], "Int64")), "Kind", "'Age': A value is missing"),
        (FRAME.assign(Kind=["a", None, "b", "b"]), "Kind", "labels: A value is missing"),
        (FRAME.assign(Age=pd.date_range("2020", periods=4)), "Kind", "dates"),
        (FRAME, "Kinds", "Did you mean 'Kind'"),
        (FRAME, None, "Choose with columns="),
        (FRAME[["Age", "Kind"]], None, "'Kind': 'a' is not a number"),
        (POINTS, "Kind", "Only a data frame"),
        (POINTS, [0.5, 1, 1, 1], "whole number or text"),
        (POINTS, [0, 1], "one label a point"),
        (POINTS, np.eye(4), "one label a point"),
    ],
)
def test_bad_data_is_refused(points, labels, said):
    with pytest.raises(mlsteps.Refusal, match=said):
        mlsteps.run("knn", points, labels, k=1)


def test_importing_the_package_loads_nothing_heavy():
    code = "import mlsteps, sys; print(sorted({'numpy', 'pydantic', 'jinja2'} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", code], env=ENVIRONMENT, text=True) == "[]\n"
