import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.preprocessing import StandardScaler

from mlsteps.algorithms.kmeans.choosing import compare, silhouette
from mlsteps.spec import prepare
from tests.support import on_a_line, scenario, spec_of


def test_one_update_gives_the_published_centres(api, reference):
    points = np.loadtxt(reference / "published/ex7data2.csv", delimiter=",")
    run = api.run("kmeans", points, centres=[[3, 3], [6, 2], [8, 5]], max_iterations=1)
    published = [[2.428301, 3.157924], [5.813503, 2.633656], [7.119387, 3.616684]]
    np.testing.assert_allclose(run.result["centres"], published, atol=1e-6)
    assert (run.status, run.result["iterations"]) == ("limit", 1)


def test_restarts_find_the_published_mall_clusters(api, reference):
    points = np.loadtxt(reference / "as-saved/Mall_Customers.csv", delimiter=",", skiprows=1, usecols=(3, 4))
    result = api.run("kmeans", points, k=5, restarts=10).result
    assert result["inertia"] == pytest.approx(44448.45545, abs=1e-4)
    assert sorted(np.bincount(result["labels"])) == [22, 23, 35, 39, 81]


def test_an_empty_cluster_is_reseeded_in_a_step_of_its_own(api):
    run = api.run("kmeans", on_a_line(0, 1, 10, 12), centres=on_a_line(0, 1, 100))
    assert run.phase("reseed")[0]["state"]["centres"] == on_a_line(0, 1, 12)
    assert set(run.result["labels"]) == {0, 1, 2}
    assert run.status == "converged"


def test_more_clusters_than_distinct_points_are_refused(api):
    assert "only 2 distinct points" in api.refusal(spec_of("kmeans", on_a_line(0, 0, 5, 5), k=3))


def test_centres_must_match_k(api):
    assert "k is 3, not 2" in api.refusal(spec_of("kmeans", on_a_line(0, 1, 2), k=3, centres=on_a_line(0, 1)))


def test_a_tie_by_hand_goes_to_the_earlier_centre(api):
    assert 0.4 - 0.1 > 0.7 - 0.4
    run = api.run("kmeans", on_a_line(0.1, 0.4, 0.7), centres=on_a_line(0.1, 0.7))
    assert run.result["labels"] == [0, 0, 1]


def test_large_numbers_keep_their_small_differences(api):
    run = api.run("kmeans", on_a_line(*(1.7e9 + x for x in (0, 1, 5, 6))), k=2, init="farthest")
    assert run.result["inertia"] == pytest.approx(1)


@given(st.integers(0, 10_000), st.integers(1, 7), st.booleans())
def test_it_agrees_with_scikit_learn(api, seed, k, standardize):
    points = np.random.RandomState(seed).normal(size=(60, 2)) * [1, 5] + 3
    run = api.run("kmeans", points, centres=points[:k], standardize=standardize)
    assume(not run.phase("reseed"))
    scaler = StandardScaler(with_mean=standardize, with_std=standardize).fit(points)
    scaled = scaler.transform(points)
    theirs = KMeans(k, init=scaled[:k], n_init=1, tol=0).fit(scaled)
    assert run.result["labels"] == theirs.labels_.tolist()
    np.testing.assert_allclose(run.result["centres"], scaler.inverse_transform(theirs.cluster_centers_))
    assert run.result["inertia"] == pytest.approx(theirs.inertia_)
    inertias = [step["metrics"]["inertia"] for step in run.steps[1:]]
    assert inertias == sorted(inertias, reverse=True)


def test_kmeans_plus_plus_draws_by_squared_distance(api):
    picks = [
        api.run("kmeans", on_a_line(0, 1, 3), k=2, seed=seed).steps[1]["state"]["centres"]
        for seed in range(300)
    ]
    after_zero = [second[0] for first, second in picks if first[0] == 0]
    assert after_zero.count(3) / len(after_zero) == pytest.approx(9 / 10, abs=0.08)


def test_the_silhouette_is_scikit_learns():
    random = np.random.RandomState(1)
    points, labels = random.normal(size=(40, 2)), np.append(random.randint(3, size=39), 3)
    assert silhouette(cdist(points, points), labels) == pytest.approx(silhouette_score(points, labels))


def test_a_points_reason_has_its_distances(api):
    spec = spec_of("kmeans", [[0, 0], [3, 4], [6, 8]], centres=[[0, 2.1], [3.4, 0]])
    assert (
        api.explain(spec, at=1, row=0)["text"]
        == "Point 1 is 2.1 from centre A, 3.4 from B, so it belongs to A."
    )


def agreement(api, name):
    truth = prepare(scenario("kmeans", name)).data.targets
    return adjusted_rand_score(truth, api.scenario("kmeans", name).result["labels"])


def test_it_works_finds_the_blobs(api):
    assert agreement(api, "works") > 0.98


def test_a_bad_start_shares_a_blob_and_plus_plus_cures_it(api):
    bad, cured = (api.scenario("kmeans", name) for name in ("bad-start", "plus-plus"))
    assert bad.start["spec"]["data"] == cured.start["spec"]["data"]
    assert bad.status == "converged"
    assert bad.result["inertia"] > 2 * cured.result["inertia"]
    sizes = sorted(np.bincount(bad.result["labels"]))
    assert sizes[0] + sizes[1] == pytest.approx(60, abs=3)
    assert sizes[-1] == pytest.approx(120, abs=3)
    assert agreement(api, "plus-plus") > 0.98


def test_the_charts_of_the_wrong_k_both_say_five():
    found = compare(prepare(scenario("kmeans", "wrong-k")).data.points, 8)
    assert found.ks[np.nanargmax(found.silhouettes)] == 5
    drops = -np.diff(found.inertias)
    assert found.ks[1 + np.argmax(drops[:-1] / drops[1:])] == 5


def test_rings_are_cut_in_half(api):
    assert abs(agreement(api, "rings")) < 0.05


def test_the_empty_scenario_reseeds_centre_c(api):
    assert api.scenario("kmeans", "empty").phase("reseed")[0]["caption"].startswith("Centre C has no points")
