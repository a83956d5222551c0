"""A second run in a link, and the point that each ready-made comparison makes."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import KNeighborsClassifier

import mlsteps
from mlsteps.comparisons import READY
from mlsteps.core.errors import Refusal
from mlsteps.links import read_link, read_spec
from mlsteps.spec import prepare


def runs_of(name):
    link = read_link(next(ready.link for ready in READY if ready.id == name))
    return mlsteps.run(link.spec), mlsteps.run(link.versus.beside(link.spec)), prepare(link.spec).data


def test_dbscan_follows_the_rings_that_kmeans_cuts_in_half():
    kmeans, dbscan, data = runs_of("rings")
    outer = np.linalg.norm(data.points - data.points.mean(0), axis=1) > 3
    assert adjusted_rand_score(outer, dbscan.result["labels"]) == 1
    for ring in (outer, ~outer):
        assert 0.3 < np.mean(np.array(kmeans.result["labels"])[ring]) < 0.7


def test_the_larger_rate_zigzags_to_the_line_that_the_smaller_walks_to():
    *runs, data = runs_of("rates")
    best = np.polyfit(data.x, data.y, 1)[0]
    crossings = []
    for run in runs:
        assert run.result["slope"] == pytest.approx(best, abs=0.02)
        sides = np.sign([step["state"]["slope"] - best for step in run])
        crossings.append(np.count_nonzero(np.diff(sides)))
    assert crossings[0] <= 1
    assert crossings[1] > 10


def test_one_start_finds_the_five_clusters_and_the_other_sticks():
    good, stuck, data = runs_of("starts")
    assert adjusted_rand_score(data.targets, good.result["labels"]) > 0.98
    assert stuck.status == "converged"
    assert stuck.result["inertia"] > 3 * good.result["inertia"]


def test_fifteen_neighbours_outvote_the_strays_that_one_obeys():
    *runs, data = runs_of("neighbours")
    own_class = [
        np.mean(np.array(mlsteps.run(run.spec, queries=data.points[:100]).result["predictions"]) == labels)
        for run in runs
        for labels in [np.array(data.classes)[data.targets[:100]]]
    ]
    fifteen = KNeighborsClassifier(15).fit(data.points, data.targets)
    assert own_class == [1, fifteen.score(data.points[:100], data.targets[:100])]
    assert own_class[1] < 0.95


def test_the_svm_leaves_a_far_wider_margin_than_the_perceptron():
    *runs, data = runs_of("margins")
    signs = 2 * data.targets - 1
    perceptron, svm = (
        min(signs * (data.points @ run.result["weights"] + run.result["bias"]))
        / np.linalg.norm(run.result["weights"])
        for run in runs
    )
    assert 0 < 3 * perceptron < svm


@pytest.mark.parametrize(
    ("query", "algorithm", "params", "seed"),
    [
        ("k=2&init=random&seed=3&versus=k=4", "kmeans", {"k": 4, "init": "random"}, 3),
        ("k=2&versus=seed=5", "kmeans", {"k": 2}, 5),
        ("k=2&versus=", "kmeans", {"k": 2}, 0),
        ("k=2&standardize=true&versus=dbscan; eps=0.5;", "dbscan", {"eps": 0.5, "standardize": False}, 0),
        ("k=2&centres=[0,0],[1,1]&versus=k=3", "kmeans", {"k": 3, "centres": None}, 0),
        ("k=2&centres=[0,0],[1,1]&versus=restarts=2", "kmeans", {"centres": [[0, 0], [1, 1]]}, 0),
    ],
)
def test_a_typed_second_run_is_a_changed_copy_or_another_algorithm(query, algorithm, params, seed):
    versus = read_link(f"/play/kmeans?{query}").versus
    assert (versus.algorithm["id"], versus.seed) == (algorithm, seed)
    assert {name: np.array(versus.params[name]).tolist() for name in params} == params


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dbscn", "Did you mean 'dbscan'?"),
        ("dbscan;epsi=1", "Did you mean 'eps'?"),
        ("k=0", "second run, k: "),
        ("seed=x", "second run, seed: "),
        ("dbscan;0.5", "name=value"),
        ("knn", "another kind of data"),
        ("optimizers", "another kind of data"),
    ],
)
def test_a_faulty_second_run_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal) as refusal:
        read_link(f"/play/kmeans?versus={text}")
    assert refusal.value.field == "versus"
    assert cause in refusal.value.message


@pytest.mark.parametrize("versus", [None, 3, [], {"data": {}}, {"params": 1}, {"algorithm": []}, {"k": 2}])
def test_a_faulty_second_run_in_a_spec_is_refused(versus):
    with pytest.raises(Refusal, match="In the second run"):
        read_spec({"algorithm": "kmeans", "versus": versus})
