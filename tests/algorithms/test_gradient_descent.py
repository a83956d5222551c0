import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from mlsteps.spec import prepare
from tests.scenes import replay
from tests.support import scenario, spec_of

NAME = "gradient-descent"
HOUSES = [[1000, 200_000], [2000, 300_000], [3000, 400_000]]


def line(found):
    return found["intercept"], found["slope"]


def test_nedrichs_run_stops_at_its_limit_far_from_the_best_line(api, reference):
    points = np.loadtxt(reference / "published/nedrich_data.csv", delimiter=",")
    run = api.run(NAME, points, standardize=False, learning_rate=0.0001, max_iterations=1000)
    assert line(run.result) == pytest.approx((0.0889365199, 1.4777440852), abs=1e-9)
    assert run.result["cost"] == pytest.approx(112.614810, abs=1e-6)
    assert line(run.result["best"]) == pytest.approx((7.991021, 1.322431), abs=1e-6)
    assert run.status == "limit"


def test_ngs_exercise_with_half_the_mean_square(api, reference):
    points = np.loadtxt(reference / "published/ex1data1.txt", delimiter=",")
    run = api.run(NAME, points, standardize=False, cost="half-mse", learning_rate=0.01, max_iterations=1500)
    assert run.steps[0]["metrics"]["cost"] == pytest.approx(32.0727, abs=1e-4)
    assert line(run.result) == pytest.approx((-3.630291, 1.166362), abs=1e-6)


@pytest.mark.parametrize(
    ("file", "columns", "published"),
    [
        ("published/faithful.csv", ["waiting", "eruptions"], (-1.874016, 0.075628)),
        ("as-saved/Advertising.csv", ["TV", "Sales"], (7.032594, 0.047537)),
    ],
)
def test_the_defaults_reach_published_lines(api, reference, file, columns, published):
    run = api.run(NAME, pd.read_csv(reference / file)[columns].to_numpy())
    assert line(run.result) == pytest.approx(published, abs=1e-6)
    assert run.status == "converged"


def test_anscombes_sets_share_a_line(api, reference):
    sets = pd.read_csv(reference / "published/anscombe.csv").groupby("dataset")
    lines = [line(api.run(NAME, rows[["x", "y"]].to_numpy()).result) for _, rows in sets]
    assert [(round(b, 2), round(m, 3)) for b, m in lines] == [(3.0, 0.5)] * 4


def test_house_prices_converge_by_default_and_diverge_raw(api):
    assert line(api.run(NAME, HOUSES).result) == pytest.approx((100_000, 100), rel=1e-7)
    assert api.run(NAME, HOUSES, standardize=False, learning_rate=0.01).status == "diverged"


def test_one_step_by_hand(api):
    # Residuals -2 and -4: the gradient is (2/2)(-6) by b and (2/2)(-10) by m.
    run = api.run(NAME, [[1, 2], [2, 4]], standardize=False, learning_rate=0.1, max_iterations=1)
    assert run.steps[0]["metrics"]["cost"] == 10
    assert run.phase("gradient")[0]["state"]["gradient"] == [-6, -10]
    assert line(run.result) == pytest.approx((0.6, 1.0))


def test_the_start_is_in_the_datas_units_when_standardized(api):
    first = api.run(NAME, HOUSES, start=[100_000, 99]).steps[0]
    assert line(first["state"]) == pytest.approx((100_000, 99))
    assert first["metrics"]["cost"] == pytest.approx((1000**2 + 2000**2 + 3000**2) / 3)


def test_no_tolerance_runs_every_iteration(api):
    run = api.run(NAME, HOUSES, tolerance=0, max_iterations=400)
    assert (run.status, run.result["iterations"]) == ("limit", 400)


def test_the_edge_of_stability_cycles(api):
    assert api.run(NAME, HOUSES, learning_rate=1).status == "cycling"


def test_overflow_ends_as_diverged_with_finite_numbers(api):
    run = api.run(NAME, [[1e90, 1e90], [-1e90, 0]], standardize=False, learning_rate=1e50)
    assert run.status == "diverged"
    assert np.isfinite([*line(run.result), run.result["cost"]]).all()


@given(st.integers(0, 10_000), st.sampled_from([1e-4, 1, 1e6]), st.sampled_from([0, 2000]))
def test_it_agrees_with_scikit_learn(api, seed, scale, shift):
    random = np.random.RandomState(seed)
    x = (random.normal(size=30) + shift) * scale
    y = 3 * x / scale + random.normal(size=30)
    theirs = LinearRegression().fit(x[:, None], y)
    intercept, slope = line(api.run(NAME, np.column_stack([x, y])).result)
    np.testing.assert_allclose(intercept + slope * x, theirs.predict(x[:, None]), atol=1e-6)


def test_a_points_reason_has_its_residual_and_its_share(api):
    text = api.explain(spec_of(NAME, [[1, 2], [2, 4]], standardize=False), at=0, row=1)["text"]
    assert text == "Point 2 is 4 above the line: 80% of the error. It adds −8 to ∂E/∂m and −4 to ∂E/∂b."


def history(run, part, name):
    return np.array([step[part][name] for step in [run.steps[0], *run.phase("update")]])


def test_a_good_rate_converges_without_zigzag(api):
    run = api.scenario(NAME, "good-rate")
    assert run.status == "converged"
    assert (np.diff(history(run, "state", "slope")) > 0).all()


def test_too_small_a_rate_falls_but_ends_far_off(api):
    run = api.scenario(NAME, "too-small")
    assert (np.diff(history(run, "metrics", "cost")) < 0).all()
    assert run.result["cost"] > 3 * api.scenario(NAME, "good-rate").result["cost"]


def test_overshooting_zigzags_in(api):
    run = api.scenario(NAME, "overshooting")
    moves = np.diff(history(run, "state", "slope"))
    assert (moves[1:] * moves[:-1] < 0).all()
    assert (np.diff(history(run, "metrics", "cost")) < 0).all()
    assert run.status == "converged"


def test_diverging_rises_at_every_step(api):
    run = api.scenario(NAME, "diverging")
    assert (np.diff(history(run, "metrics", "cost")) > 0).all()
    assert run.status == "diverged"


def test_in_the_ravine_the_intercept_barely_moves_and_standardizing_cures_it(api):
    ravine, cure = (api.scenario(NAME, name) for name in ("ravine", "standardized"))
    assert ravine.start["spec"]["data"] == cure.start["spec"]["data"]
    assert ravine.result["intercept"] < ravine.result["best"]["intercept"] / 100
    assert (ravine.status, cure.status) == ("limit", "converged")


def test_one_outlier_drags_the_slope(api):
    points = prepare(scenario(NAME, "outlier")).data.points
    assert api.scenario(NAME, "outlier").result["slope"] < 0.6 * np.polyfit(*points[:-1].T, 1)[0]


def test_stochastic_steps_sometimes_rise_and_end_near_the_best(api):
    run = api.scenario(NAME, "stochastic")
    assert (np.diff(history(run, "metrics", "cost")) > 0).sum() > 10
    assert line(run.result) == pytest.approx(line(run.result["best"]), abs=0.3)


def test_a_line_that_jitters_is_offered_all_the_points_and_no_higher_rate(api):
    params = {"batch_size": 1, "learning_rate": 0.02, "max_iterations": 500}
    end = api.stream({"algorithm": "gradient-descent", "params": params}, at="end").end
    assert end["status"] == "limit"
    assert [remedy["params"] for remedy in end["scene"]["remedies"]] == [{"batch_size": None}]


@pytest.mark.parametrize(("intercept", "side"), [(50, "below"), (-50, "above")])
def test_the_best_lines_label_is_on_the_far_side_from_the_start(api, intercept, side):
    spec = spec_of(NAME, [[0, 1], [1, 3], [2, 5]], start=[intercept, 0])
    assert dict(replay(api.stream(spec, at=0).steps))["surface/best-label"]["side"] == side
