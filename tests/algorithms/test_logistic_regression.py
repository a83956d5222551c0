import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss, roc_auc_score
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from mlsteps.algorithms.logistic_regression.model import Model
from mlsteps.runner import Runner
from mlsteps.spec import prepare
from tests.scenes import replay
from tests.support import scenario, spec_of

NAME = "logistic-regression"


def overlapping(seed, n=60):
    random = np.random.RandomState(seed)
    labels = np.arange(n) % 2
    return random.normal(size=(n, 2)) + 0.8 * labels[:, None] - 0.4, labels


def data_of(spec):
    data = prepare(spec).data
    return data.points, data.targets


def scores(result, points, degree=1):
    return PolynomialFeatures(degree).fit_transform(points) @ [result["bias"], *result["weights"]]


def test_the_defaults_reach_the_published_answer(api, reference):
    table = np.loadtxt(reference / "published" / "ex2data1.txt", delimiter=",")
    run = api.run(NAME, table[:, :2], table[:, 2].astype(int))
    assert run.status == "converged"
    assert run.result["loss"] == pytest.approx(0.2035, abs=5e-5)
    assert run.result["bias"] == pytest.approx(-25.161, abs=2e-3)
    assert run.result["weights"] == pytest.approx([0.206, 0.201], abs=5e-4)
    assert run.result["accuracy"] == 0.89


@given(st.integers(0, 999), st.integers(1, 3), st.sampled_from([0.5, 4.0]))
def test_it_agrees_with_scikit_learn(api, seed, degree, l2):
    points, labels = overlapping(seed)
    params = {"degree": degree, "l2": l2, "standardize": False, "optimizer": "momentum", "tolerance": 1e-8}
    result = api.stream(spec_of(NAME, points, labels, **params), scene=False, at="end").result
    features = PolynomialFeatures(degree, include_bias=False).fit_transform(points)
    oracle = LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-10).fit(features, labels)
    chances, weights = oracle.predict_proba(features)[:, 1], oracle.coef_[0]
    assert [result["bias"], *result["weights"]] == pytest.approx([*oracle.intercept_, *weights], abs=1e-4)
    assert result["loss"] == pytest.approx(log_loss(labels, chances) + l2 / 120 * weights @ weights)
    assert result["auc"] == pytest.approx(roc_auc_score(labels, result["probabilities"]))
    assert result["confusion"] == confusion_matrix(labels, np.array(result["probabilities"]) >= 0.5).tolist()


def test_the_penalty_is_on_the_standardized_weights(api):
    points, labels = overlapping(0)
    points = points * [10, 30_000] + [40, 60_000]
    scaler = StandardScaler().fit(points)
    oracle = LogisticRegression(C=1 / 5, tol=1e-10).fit(scaler.transform(points), labels)
    assert api.run(NAME, points, labels, l2=5).result["weights"] == pytest.approx(
        oracle.coef_[0] / scaler.scale_, 1e-4
    )


@pytest.mark.parametrize("degree", [1, 2, 5])
def test_weights_are_in_the_datas_own_units(api, degree):
    points, labels = overlapping(1)
    points = points * [10, 3000] + [40, -6000]
    result = api.run(NAME, points, labels, degree=degree, l2=1).result
    assert 1 / (1 + np.exp(-scores(result, points, degree))) == pytest.approx(
        result["probabilities"], abs=1e-7
    )


@pytest.mark.parametrize(("scale", "shift"), [(1e-30, 0), (1e30, 0), (1, 1.7e9)])
def test_units_do_not_change_the_fit(api, scale, shift):
    points, labels = overlapping(2)
    plain, moved = api.run(NAME, points, labels), api.run(NAME, points * scale + shift, labels)
    assert moved.status == "converged"
    assert moved.result["probabilities"] == pytest.approx(plain.result["probabilities"], abs=1e-5)


def test_a_small_gradient_from_tiny_units_is_not_convergence(api):
    points, labels = overlapping(2)
    assert api.run(NAME, points * 1e-9, labels, standardize=False, max_iterations=50).status == "limit"


@given(st.integers(0, 999), st.integers(1, 4))
def test_the_gradient_matches_finite_differences(seed, degree):
    job = prepare(spec_of(NAME, *overlapping(seed), degree=degree, l2=3))
    model = Model(job.data, job.params)
    theta = np.random.RandomState(seed).normal(size=len(model.x))
    assert model.gradient(theta) == pytest.approx(
        approx_fprime(theta, lambda t: model.judge(t).loss), abs=1e-5
    )


def test_one_update_is_as_by_hand(api):
    run = api.run(NAME, [[1, 2], [3, 0]], [0, 1], standardize=False, learning_rate=0.1, max_iterations=1)
    assert run.steps[0]["metrics"]["loss"] == pytest.approx(np.log(2))
    assert [run.result["bias"], *run.result["weights"]] == pytest.approx([0, 0.05, -0.05])


@pytest.mark.parametrize("score", [40, 4000])
def test_a_large_score_has_an_exact_loss(api, score):
    def first_loss(labels):
        run = api.run(NAME, [[score, 0], [-score, 0]], labels, weights=[1, 0], max_iterations=1)
        return run.steps[0]["metrics"]["loss"]

    assert first_loss([1, 0]) == pytest.approx(np.exp(-score), abs=0)
    assert first_loss([0, 1]) == pytest.approx(score)


def test_a_score_that_is_0_by_hand_is_called_positive(api):
    run = api.run(NAME, [[0.1, 0.2], [1, 1]], [1, 0], weights=[-1, -1], bias=0.3, standardize=False)
    assert run.steps[0]["metrics"]["accuracy"] == 1


def test_a_tolerance_of_0_runs_every_iteration(api):
    run = api.run(NAME, *overlapping(0), tolerance=0, max_iterations=777)
    assert (run.status, run.result["iterations"]) == ("limit", 777)


def test_the_detail_shown_does_not_change_the_result(api):
    runs = [
        api.run(NAME, *overlapping(0), batch_size=7, max_iterations=90, detail=d) for d in ("auto", "part")
    ]
    assert runs[0].result == runs[1].result
    assert len(runs[0].steps) < len(runs[1].steps) == 2 + 3 * 90


def test_unscaled_incomes_overshoot_and_say_so(api):
    run = api.scenario(NAME, "poor-guess", standardize=False)
    assert run.status == "diverged"
    assert "standardize" in run.end["message"]


def test_a_rate_too_large_for_the_penalty_diverges(api):
    assert api.run(NAME, *overlapping(0), l2=600, learning_rate=1).status == "diverged"


@pytest.mark.parametrize("costs", [[[1, 1], [1, 0]], [[0, 1], [0, 2]], [[0, 1]], [0, 1]])
def test_senseless_costs_are_refused(api, costs):
    assert "params.costs" in str(api.refusal(spec_of(NAME, *overlapping(0), costs=costs)))


def test_powers_that_overflow_are_refused(api):
    points, labels = overlapping(0)
    assert "params.degree" in str(
        api.refusal(spec_of(NAME, points * 1e90, labels, degree=4, standardize=False))
    )


def test_online_steps_look_at_no_more_points_when_there_are_more():
    spec = {"algorithm": NAME, "params": {"batch_size": 1}, "data": {"preset": "loans", "n": 50_000}}
    runner = Runner(spec, at=20)
    list(runner.seek())
    assert len(runner.state.report.scores) == 2000
    assert set(runner.state.metrics()) == {"sample_loss", "sample_accuracy"}
    assert np.sum(runner.state.result()["confusion"]) == 50_000


def test_the_handles_lie_on_the_starting_line_and_keep_it(api):
    spec = scenario(NAME, "poor-guess")
    marks = dict(replay(api.stream(spec, at=0).steps))
    for grip in (marks["data/grip-1"], marks["data/grip-2"]):
        assert np.dot(spec["params"]["weights"], [grip["x"], grip["y"]]) == pytest.approx(
            -spec["params"]["bias"]
        )
        for name in ("weights", "bias"):
            assert grip["sets"][name][0] == pytest.approx(spec["params"][name])


def test_a_poor_guess_improves_at_every_step(api):
    run = api.scenario(NAME, "poor-guess")
    assert run.steps[0]["metrics"]["accuracy"] < 0.5 < 0.9 < run.result["accuracy"]
    assert np.all(np.diff([step["metrics"]["loss"] for step in run.phase("update")]) < 0)
    assert run.status == "converged"


def test_the_threshold_trades_one_mistake_for_the_other(api):
    low, even = api.scenario(NAME, "threshold").result, api.scenario(NAME, "threshold", threshold=0.5).result
    assert low["probabilities"] == even["probabilities"]
    assert low["confusion"][0][1] > even["confusion"][0][1]
    assert low["confusion"][1][0] < even["confusion"][1][0]


def test_costs_move_the_boundary_and_save_money(api):
    wary, even = api.scenario(NAME, "costs").result, api.scenario(NAME, "costs", threshold=0.5).result
    assert wary["threshold"] == pytest.approx(5 / 6)
    assert wary["cost"] == 5 * wary["confusion"][0][1] + wary["confusion"][1][0] < even["cost"]


def test_online_learning_gets_near_in_one_pass_without_settling(api):
    run = api.scenario(NAME, "online")
    assert (run.status, len(run.phase("update"))) == ("limit", 120)
    assert run.result["accuracy"] > 0.9
    assert np.any(np.diff([step["metrics"]["loss"] for step in run.phase("update")]) > 0)


def test_squares_separate_the_rings_where_a_line_cannot(api):
    assert api.scenario(NAME, "rings", degree=1).result["accuracy"] < 0.7
    assert api.scenario(NAME, "rings").result["accuracy"] > 0.97


def test_the_penalty_does_worse_on_the_points_and_better_on_new_ones(api):
    spec = scenario(NAME, "overfitting")
    points, labels = data_of(spec | {"data": spec["data"] | {"n": 3000, "seed": 99}})
    free, held = (api.scenario(NAME, name).result for name in ("overfitting", "penalty"))
    assert free["accuracy"] > held["accuracy"]
    assert np.mean((scores(free, points, 6) > 0) == labels) < np.mean((scores(held, points, 6) > 0) == labels)


@pytest.mark.parametrize("tolerance", [1e-6, 0.9])
def test_separable_classes_never_converge_without_a_penalty(api, tolerance):
    run = api.scenario(NAME, "separable", tolerance=tolerance)
    assert (run.status, run.result["accuracy"]) == ("limit", 1)
    assert "separable" in run.end["message"]
    assert np.all(np.diff([np.hypot(*step["state"]["weights"]) for step in run.phase("update")]) > 0)
    assert api.scenario(NAME, "separable", tolerance=tolerance, l2=1).status == "converged"


def test_it_settles_on_the_points_that_the_perceptron_sends(api):
    data = {"preset": "loans"}
    remedies = api.stream(
        {"algorithm": "perceptron", "params": {"standardize": True}, "data": data}, at="end"
    ).end["scene"]["remedies"]
    (remedy,) = (remedy for remedy in remedies if remedy["algorithm"] == NAME)
    assert (
        api.stream({"algorithm": NAME, "params": remedy["params"], "data": data}, at="end").status
        == "converged"
    )
