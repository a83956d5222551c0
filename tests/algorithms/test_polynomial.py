import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures

from tests.support import spec_of


def test_a_quartic_in_years_is_fitted_exactly(api):
    points = [[year, (year - 2010) ** 4] for year in range(2000, 2021)]
    result = api.run("polynomial", points, degree=4).result
    assert result["fitted"] == pytest.approx([y for _, y in points], abs=1e-8)
    assert (result["train_error"], result["best"]) == (0, {"degree": 4, "test_error": 0})


def test_the_default_split_is_70_20_10(api):
    rows = api.stream({"algorithm": "polynomial", "data": {"preset": "wave", "n": 100}}).result["rows"]
    assert [len(part) for part in rows.values()] == [70, 20, 10]
    assert sorted(row for part in rows.values() for row in part) == list(range(100))


@given(st.integers(0, 10_000), st.integers(1, 7), st.sampled_from([0, 0.01, 5]), st.sampled_from([0, 0.1]))
def test_it_agrees_with_scikit_learn(api, seed, degree, l2, test_share):
    points = np.random.RandomState(seed).uniform(size=(40, 2)) * [30, 4] + [1990, -1]
    result = api.run("polynomial", points, degree=degree, l2=l2, test_share=test_share).result
    train = points[result["rows"]["train"]] if test_share else points
    theirs = make_pipeline(
        MinMaxScaler((-1, 1)), PolynomialFeatures(degree, include_bias=False), Ridge(l2, solver="svd")
    )
    theirs.fit(train[:, :1], train[:, 1])
    np.testing.assert_allclose(result["fitted"], theirs.predict(points[:, :1]), atol=1e-6)
    assert result["train_error"] == pytest.approx(np.mean((theirs.predict(train[:, :1]) - train[:, 1]) ** 2))


def test_coefficients_are_in_the_datas_units(api):
    result = api.run("polynomial", [[x, 3 - 2 * x + x * x] for x in range(5)], degree=2, test_share=0).result
    assert result["coefficients"] == pytest.approx([3, -2, 1])


def test_terms_that_the_points_cannot_pin_down_stay_at_zero(api):
    run = api.run("polynomial", [[0, 1], [1, 3]], degree=3, test_share=0)
    assert run.result["coefficients"] == pytest.approx([1, 2, 0, 0])
    assert "more terms than 2 different x values" in run.steps[-1]["caption"]


def test_the_heaviest_ridge_leaves_the_mean(api):
    result = api.run("polynomial", [[0, 1], [1, 3], [2, 8]], degree=5, test_share=0, l2=1e100).result
    assert result["fitted"] == pytest.approx([4, 4, 4])


def test_a_split_that_leaves_nothing_is_refused(api):
    assert "nothing to train on" in api.refusal(
        spec_of("polynomial", [[0, 1], [1, 3]], test_share=0.5, validation_share=0.5)
    )


def errors(api, name):
    steps = api.scenario("polynomial", name).phase("validate")
    return np.array(
        [[step["metrics"]["train_error"], step["metrics"]["validation_error"]] for step in steps]
    ).T


def test_in_overfitting_training_error_falls_while_validation_turns_up(api):
    train, validation = errors(api, "overfitting")
    assert (np.diff(train) < 0).all()
    assert 2 < validation.argmin() < 8
    assert validation[-1] > 4 * validation.min()


def test_in_underfitting_both_errors_stay_far_above_the_noise(api):
    assert errors(api, "underfitting").min() > 2.5 * 0.5**2


def test_ridge_and_more_data_each_cure_it(api):
    assert errors(api, "ridge")[1, -1] < errors(api, "overfitting")[1, -1] / 3
    train, validation = errors(api, "more-data")
    assert validation[-1] < 1.3 * train[-1]


def test_eight_weights_pass_through_eight_points(api):
    assert api.scenario("polynomial", "exact").result["train_error"] < 1e-18


@pytest.mark.parametrize("seed", range(5))
def test_a_curve_through_every_point_has_no_error_however_large_its_weights(api, seed):
    data = {"preset": "parabola", "n": 8, "seed": seed}
    spec = {"algorithm": "polynomial", "data": data, "params": {"degree": 7, "test_share": 0}}
    *before, last = (step["metrics"]["train_error"] for step in api.stream(spec, scene=False).phase("fit"))
    assert min(before) > 0 == last


def test_an_empty_part_is_not_mentioned(api):
    run = api.run("polynomial", [[x, x % 3] for x in range(10)], test_share=0, validation_share=0.2)
    assert run.steps[0]["caption"].endswith("8 to train on and 2 to validate with.")
