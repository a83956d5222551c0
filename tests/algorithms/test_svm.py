import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from mlsteps.algorithms.svm import dual
from mlsteps.runner import Runner
from mlsteps.spec import prepare
from tests.algorithms.test_logistic_regression import data_of, overlapping
from tests.scenes import replay
from tests.support import scenario, spec_of

KERNELS = {"linear": "linear", "rbf": "rbf", "polynomial": "poly"}


def oracle(points, labels, kernel, c, gamma=1.0, degree=3):
    return SVC(kernel=KERNELS[kernel], C=c, gamma=gamma, degree=degree, coef0=1, tol=1e-9).fit(points, labels)


def duality_gap(points, labels, result, kernel, c):
    """As a share of the objective. With multipliers that are allowed, a gap of 0 proves the optimum."""
    y, beta = 2 * labels - 1, np.zeros(len(labels))
    beta[result["support"]] = result["alphas"] * y[result["support"]]
    assert np.all((beta * y >= 0) & (beta * y <= c))
    assert beta.sum() == pytest.approx(0, abs=1e-9 * c)
    alike = pairwise_kernels(points, metric=KERNELS[kernel], filter_params=True, gamma=1, coef0=1, degree=3)
    size = beta @ alike @ beta / 2
    primal = size + c * np.maximum(0, 1 - y * (alike @ beta + result["bias"])).sum()
    return 1 - (beta @ y - size) / primal


@pytest.mark.parametrize(("kernel", "c", "error"), [("linear", 10_000, 0.27), ("rbf", 1, 0.16)])
def test_the_published_training_errors(api, reference, kernel, c, error):
    table = np.loadtxt(reference / "published" / "esl_mixture.txt", delimiter=",", skiprows=1)
    points, labels = table[:, :2], table[:, 2].astype(int)
    run = api.run("svm", points, labels, kernel=kernel, c=c, gamma=1)
    assert run.status == "converged"
    assert 1 - run.result["accuracy"] == pytest.approx(error)
    assert run.result["iterations"] < 2000
    assert duality_gap(points, labels, run.result, kernel, c) < 1e-6


@given(st.integers(0, 999), st.sampled_from(list(KERNELS)), st.sampled_from([0.3, 3.0]), st.booleans())
def test_it_agrees_with_scikit_learn(api, seed, kernel, c, shortcuts):
    points, labels = overlapping(seed, 40)
    spec = spec_of("svm", points, labels, kernel=kernel, c=c, gamma=0.4, shortcuts=shortcuts, tolerance=1e-7)
    result, expected = api.stream(spec, scene=False, at="end").result, oracle(points, labels, kernel, c, 0.4)
    assert result["support"] == sorted(expected.support_)
    assert result["scores"] == pytest.approx(expected.decision_function(points), abs=1e-3)
    assert result["accuracy"] == expected.score(points, labels)


@given(st.integers(0, 999), st.sampled_from(list(KERNELS)), st.sampled_from([0.01, 1, 10_000]))
def test_twins_and_points_in_line_reach_the_optimum_by_steady_gains(api, seed, kernel, c):
    points, labels = overlapping(seed, 80)
    run = api.run("svm", points.round(), labels, kernel=kernel, c=c, gamma=1, tolerance=1e-7)
    assert run.status == "converged"
    assert duality_gap(points.round(), labels, run.result, kernel, c) < 1e-5
    objective = [step["metrics"]["objective"] for step in run.steps]
    assert np.diff(objective).min() > -1e-8 * objective[-1]


def test_one_pair_is_as_by_hand(api):
    run = api.run("svm", [[1, 1], [3, 3], [5, 4]], ["a", "b", "b"], kernel="linear")
    assert [step["phase"] for step in run.steps] == ["start", "choose", "move", "done"]
    assert run.result["support"] == [0, 1]
    assert run.result["alphas"] == pytest.approx([0.25, 0.25])
    assert [*run.result["weights"], run.result["bias"]] == pytest.approx([0.5, 0.5, -2])
    assert run.result["margin"] == pytest.approx(8**0.5)


def test_weights_are_in_the_datas_own_units(api):
    points, labels = overlapping(3)
    points = points * [10, 30_000] + [40, 60_000]
    result = api.run("svm", points, labels, kernel="linear", standardize=True).result
    scaled = StandardScaler().fit_transform(points)
    expected = oracle(scaled, labels, "linear", 1).decision_function(scaled)
    assert points @ result["weights"] + result["bias"] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("kernel", "scale", "shift"), [("linear", 1, 1.7e9), ("rbf", 1e30, 0), ("rbf", 1e-30, 0)]
)
def test_far_off_and_extreme_units_give_the_same_support(api, kernel, scale, shift):
    points, labels = overlapping(4)
    plain, moved = (api.run("svm", p, labels, kernel=kernel).result for p in (points, points * scale + shift))
    assert moved["support"] == plain["support"]


def test_an_answer_lost_in_rounding_is_not_called_converged(api):
    points, labels = overlapping(0)
    run = api.run("svm", points * 1e9, labels, kernel="linear")
    assert run.status == "limit"
    assert "Standardize" in run.end["message"]


def test_running_out_of_moves_is_not_called_converged(api):
    run = api.run("svm", *overlapping(0), max_iterations=5)
    assert (run.status, run.result["iterations"]) == ("limit", 5)


def test_a_full_cache_changes_nothing(monkeypatch):
    spec = spec_of("svm", *overlapping(0))
    expected = list(Runner(spec, scene=False).records())
    monkeypatch.setattr(dual, "CACHE_BYTES", 5 * 8 * 60)
    runner = Runner(spec, scene=False)
    assert list(runner.records()) == expected
    assert runner.state.dual.row.cache_info().currsize == 5


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_field_is_the_score_and_the_rings_are_the_support(api, kernel):
    points, labels = overlapping(5)
    run = api.stream(spec_of("svm", points, labels, kernel=kernel, gamma=0.4), at="end")
    marks, expected = dict(replay(run.steps)), oracle(points, labels, kernel, 1, 0.4)
    field = marks["data/margins"]
    scores = expected.decision_function([[x, y] for y in field["ys"] for x in field["xs"]])
    drawn, near = np.array(field["values"]) / field["outline"][1], np.abs(scores) < 5
    assert drawn[near] == pytest.approx(scores[near], abs=0.03)
    assert np.flatnonzero(np.array(marks["data/support"]["style"]) == 5).tolist() == sorted(expected.support_)


def test_only_the_support_vectors_hold_the_widest_street(api):
    spec = scenario("svm", "widest")
    (points, labels), result = data_of(spec), api.scenario("svm", "widest").result
    rows = result["support"]
    assert (result["accuracy"], len(rows)) == (1, 3)
    assert np.abs(result["scores"]).min() == pytest.approx(1, abs=0.002)
    alone = api.run("svm", points[rows], labels[rows], **prepare(spec).params.model_dump()).result
    assert alone["weights"] == pytest.approx(result["weights"], abs=0.005)


def test_a_large_c_narrows_the_street_and_rests_on_fewer_points(api):
    soft, strict = (api.scenario("svm", name).result for name in ("soft", "strict"))
    assert soft["margin"] > 3 * strict["margin"]
    assert len(soft["support"]) > 3 * len(strict["support"])


@pytest.mark.parametrize("name", ["rbf", "polynomial"])
def test_a_kernel_bends_where_a_line_cannot(api, name):
    assert api.scenario("svm", name).result["accuracy"] > 0.95
    assert api.scenario("svm", name, kernel="linear").result["accuracy"] < 0.9


def test_islands_learn_the_points_by_heart(api):
    result = api.scenario("svm", "islands").result
    assert len(result["support"]) > 90
    assert result["accuracy"] >= 0.99


def test_standardizing_lets_the_kernel_see_age(api):
    assert api.scenario("svm", "unscaled").result["accuracy"] < 0.8
    assert api.scenario("svm", "unscaled", standardize=True).result["accuracy"] > 0.9
