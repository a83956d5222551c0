from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score

from mlsteps.algorithms.hierarchical.tree import between
from mlsteps.spec import prepare
from tests.support import on_a_line, scenario, spec_of

NAME = "hierarchical"
LINKAGES = ["single", "complete", "average", "ward"]


def test_tied_heights_still_give_the_clusters_asked_for(api):
    run = api.run(NAME, on_a_line(0, 1, 2, 3), linkage="single", clusters=2)
    assert (run.result["heights"], len(set(run.result["labels"]))) == ([1, 1, 1], 2)
    assert "order decided" in run.steps[-1]["caption"]


def test_a_cut_at_a_height_takes_in_a_merge_at_that_height(api):
    assert api.run(NAME, on_a_line(0.1, 0.4, 2), linkage="single", height=0.3).result["labels"] == [0, 0, 1]


@given(st.integers(0, 10_000), st.sampled_from(LINKAGES), st.integers(1, 6))
def test_it_agrees_with_scipy_and_scikit_learn(api, seed, linkage, clusters):
    points = np.random.RandomState(seed).normal(size=(25, 2))
    result = api.run(NAME, points, linkage=linkage, clusters=clusters).result
    np.testing.assert_allclose(result["heights"], hierarchy.linkage(points, linkage)[:, 2])
    theirs = AgglomerativeClustering(clusters, linkage=linkage).fit_predict(points)
    assert adjusted_rand_score(theirs, result["labels"]) == 1


@pytest.mark.parametrize("linkage", LINKAGES)
def test_each_merge_is_the_smallest_entry_of_the_table(api, linkage):
    points = np.random.RandomState(3).normal(size=(10, 2))
    clusters, heights = [[row] for row in range(10)], []
    while len(clusters) > 1:
        height, a, b = min(
            (between(points[a], points[b], linkage), a, b) for a, b in combinations(clusters, 2)
        )
        clusters = [cluster for cluster in clusters if cluster not in (a, b)] + [a + b]
        heights.append(height)
    assert api.run(NAME, points, linkage=linkage).result["heights"] == pytest.approx(heights)


def test_too_many_points_are_refused(api):
    assert "at most 5,000" in api.refusal({"algorithm": NAME, "data": {"preset": "blobs", "n": 5001}})


def test_a_points_reason_names_its_next_merge(api):
    text = api.explain(spec_of(NAME, on_a_line(0, 1, 4), linkage="single", clusters=1), at=2, row=0)["text"]
    assert text == "Point A is in a cluster of 2, formed at 1. In merge 2 it joins C, at 3."


def labels(api, name, **params):
    return api.scenario(NAME, name, **params).result["labels"]


def truth(name):
    return prepare(scenario(NAME, name)).data.targets


def test_the_seven_points_by_hand(api):
    result = api.scenario(NAME, "homework").result
    assert result["heights"][:3] == pytest.approx([1, 1.5, (2 + 5**0.5) / 2])
    assert result["labels"] == [0, 0, 0, 1, 1, 1, 2]


@pytest.mark.parametrize("name", ["blobs", "rings"])
def test_it_finds_the_true_groups(api, name):
    assert adjusted_rand_score(truth(name), labels(api, name)) > 0.95


def test_single_linkage_chains_and_ward_does_not(api):
    assert min(np.bincount(labels(api, "chaining"))) <= 3
    assert min(np.bincount(labels(api, "no-chaining"))) >= 39


def test_the_linkages_disagree_on_long_clusters(api):
    assert adjusted_rand_score(truth("disagree"), labels(api, "disagree")) < 0.5
    assert adjusted_rand_score(truth("disagree"), labels(api, "disagree", linkage="single")) > 0.9


def test_wards_distance_is_not_called_the_distance_between_the_means(api):
    # The means, 1 and 10, are 9 apart; Ward's distance is √(4/3) × 9.
    caption = api.run("hierarchical", on_a_line(0, 2, 10), linkage="ward").phase("find")[-1]["caption"]
    assert "comes to 10.4" in caption
    assert "apart" not in caption
