import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from mlsteps.spec import prepare
from tests.support import scenario, spec_of


def test_large_numbers_keep_their_direction(api):
    result = api.run("pca", [[1.7e9 + i, i] for i in range(30)]).result
    assert result["components"][0] == pytest.approx([0.5**0.5, 0.5**0.5])
    assert result["explained"] == pytest.approx([1, 0], abs=1e-12)


@given(st.integers(0, 10_000), st.sampled_from([2, 3, 6, 50]), st.booleans())
def test_it_agrees_with_numpys_svd(api, seed, width, standardize):
    random = np.random.RandomState(seed)
    points = random.normal(size=(60, width)) @ random.normal(size=(width, width)) + 100
    centred = (points - points.mean(axis=0)) / (points.std(axis=0) if standardize else 1)
    _, sizes, directions = np.linalg.svd(centred, full_matrices=False)
    run = api.run("pca", points, standardize=standardize)
    np.testing.assert_allclose(np.abs(np.sum(directions * run.result["components"], axis=1)), 1, atol=1e-8)
    np.testing.assert_allclose(run.result["explained"], sizes**2 / np.sum(sizes**2), atol=1e-12)
    rebuilt = np.array(run.result["projection"]) @ run.steps[-1]["state"]["axes"]
    assert run.steps[-1]["metrics"]["error"] == pytest.approx(
        np.mean(np.sum((centred - rebuilt) ** 2, axis=1)), abs=1e-9
    )
    assert (np.diff([step["metrics"]["share"] for step in run.steps]) > -1e-12).all()


def test_a_guess_by_hand_keeps_the_variance_along_it(api):
    guess = api.run("pca", [[-2, 0], [2, 0], [0, 1], [0, -1]], angle=90).phase("guess")[0]
    assert guess["metrics"] == pytest.approx({"share": 0.2, "error": 2})


def test_a_guess_stuck_on_the_second_component_is_owned_up_to(api):
    run = api.run("pca", [[-2, 0], [2, 0], [0, 1], [0, -1]], angle=90)
    assert "had not got there" in run.phase("solve")[0]["caption"]
    assert run.result["components"][0] == [1, 0]


def test_more_than_fifty_columns_are_refused(api):
    assert "2 to 50" in api.refusal(spec_of("pca", np.eye(51)))


def test_correlated_columns_fit_on_one_axis_and_round_ones_do_not(api):
    assert api.scenario("pca", "correlated").result["explained"][0] > 0.9
    assert api.scenario("pca", "round").result["explained"][0] < 0.6


def test_pcas_line_is_steeper_than_the_regression_line(api):
    dx, dy = api.scenario("pca", "regression").result["components"][0]
    assert dy / dx > 1.5 * np.polyfit(*prepare(scenario("pca", "regression")).data.points.T, 1)[0] > 0


def test_unscaled_the_first_component_is_mass_alone(api):
    assert api.scenario("pca", "unscaled").result["components"][0][3] > 0.999


def test_standardized_penguins_keep_88_percent_and_set_gentoos_apart(api):
    result = api.scenario("pca", "penguins").result
    assert round(sum(result["explained"][:2]), 2) == 0.88
    gentoo = prepare(scenario("pca", "penguins")).data.targets == 2
    assert np.mean((np.array(result["projection"])[:, 0] > 0.7) == gentoo) > 0.98


def test_the_irises_projection_can_be_handed_to_kmeans(api):
    remedy = api.stream(scenario("pca", "iris"), at="end").end["scene"]["remedies"][0]
    found = api.stream(
        {name: remedy[name] for name in ("algorithm", "data")}
        | {"params": remedy["params"] | {"restarts": 5}}
    )
    assert adjusted_rand_score(prepare(scenario("pca", "iris")).data.targets, found.result["labels"]) > 0.7


@pytest.mark.parametrize("angle", [30, 110, 170])
def test_a_multiplication_gives_what_it_gives_by_hand_sign_included(api, angle):
    points = np.array([[0, 0], [1, 2], [2, 1], [4, 3]])
    by_hand = np.cov(points.T) @ [np.cos(np.radians(angle)), np.sin(np.radians(angle))]
    step = api.run("pca", points, angle=angle).phase("multiply")[0]
    assert step["state"]["axes"][0] == pytest.approx(by_hand / np.linalg.norm(by_hand))
