import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN

from mlsteps.data.source import PointSource
from mlsteps.runner import Runner
from tests.scenes import replay
from tests.support import on_a_line, scenario, spec_of

METRICS = {"euclidean": "euclidean", "manhattan": "cityblock", "chebyshev": "chebyshev"}
SHARED_BORDER = spec_of("dbscan", on_a_line(0, 1, 2, 4, 8, 12, 14, 15, 16), eps=4, min_points=4)


def points_of(name):
    return PointSource(**scenario("dbscan", name)["data"]).load()


def marks_at(api, spec, at):
    return dict(replay(api.stream(spec, at=at).steps))


def agrees_with_scikit_learn(api, points, eps, min_points, metric="euclidean", standardize=False):
    spec = spec_of("dbscan", points, eps=eps, min_points=min_points, metric=metric, standardize=standardize)
    result = api.stream(spec, at="end", scene=False).result
    scaled = (points - points.mean(axis=0)) / points.std(axis=0) if standardize else points
    model = DBSCAN(eps, min_samples=min_points, metric=metric, algorithm="kd_tree").fit(scaled)
    roles = np.where(model.labels_ < 0, "noise", "border")
    roles[model.core_sample_indices_] = "core"
    assert result["labels"] == model.labels_.tolist()
    assert result["roles"] == roles.tolist()
    return result


@pytest.mark.parametrize("metric", METRICS)
@given(
    seed=st.integers(0, 10_000),
    n=st.integers(2, 400),
    eps=st.floats(0.03, 1.5),
    min_points=st.integers(1, 12),
    standardize=st.booleans(),
)
def test_random_points_agree_with_scikit_learn(api, metric, seed, n, eps, min_points, standardize):
    points = np.random.RandomState(seed).normal(size=(n, 2)) * [1, 3]
    agrees_with_scikit_learn(api, points, eps, min_points, metric, standardize)


@pytest.mark.parametrize("metric", METRICS)
@given(seed=st.integers(0, 10_000), eps=st.integers(1, 3), min_points=st.integers(2, 9))
def test_twins_and_exact_ties_agree_with_scikit_learn(api, metric, seed, eps, min_points):
    points = np.random.RandomState(seed).randint(-9, 9, (120, 2)).astype(float)
    result = agrees_with_scikit_learn(api, points, eps, min_points, metric)
    labels, core = np.array(result["labels"]), np.array(result["roles"]) == "core"
    near = cdist(points, points, METRICS[metric]) <= eps
    assert result["decided_by_order"] == [row for row in range(120) if len(set(labels[near[row] & core])) > 1]


@pytest.mark.parametrize("metric", METRICS)
def test_crowds_agree_with_scikit_learn(api, metric):
    eps = 0.80005  # between the data's decimals: scikit-learn rounds a distance of exactly 0.8 either way
    agrees_with_scikit_learn(api, PointSource(preset="unequal", n=6000).load().points, eps, 300, metric)


@pytest.mark.parametrize(("n", "eps"), [(300, 0.5), (3000, 1.5)])
def test_each_visit_counts_its_neighbours_and_queues_the_new_ones(api, n, eps):
    points = PointSource(preset="blobs", n=n).load().points
    near = cdist(points, points) <= eps
    visits = [step["state"] for step in api.run("dbscan", points, eps=eps, min_points=5).steps[1:-1]]
    assert len(visits) == n
    seen, queue = np.zeros(n, bool), []
    for visit in visits:
        row = queue.pop(0) if queue else int(np.argmin(seen))
        seen[row] = True
        if near[row].sum() >= 5:
            queue += np.flatnonzero(near[row] & ~seen).tolist()
            seen |= near[row]
        assert (visit["row"], visit["count"], visit["queued"]) == (row, near[row].sum(), len(queue))


@pytest.mark.parametrize(
    ("name", "eps", "min_points", "clusters", "noise"),
    [
        ("aggregation", 1.52, 8, 7, 2),
        ("3-spiral", 2.02, 3, 3, 0),
        ("s-set1", 25_000, 20, 15, 326),
        ("cluto-t4-8k", 10, 20, 6, 653),
    ],
)
def test_benchmark_sets(api, reference, name, eps, min_points, clusters, noise):
    points = np.loadtxt(reference / "clustering" / f"{name}.csv", delimiter=",", skiprows=1, usecols=(0, 1))
    result = agrees_with_scikit_learn(api, points, eps, min_points)
    assert (result["clusters"], result["noise"]) == (clusters, noise)


def test_a_point_counts_itself_and_eps_is_within_eps(api):
    run = api.run("dbscan", on_a_line(0, 1, 2), eps=1, min_points=3)
    assert (run.status, run.result["labels"]) == ("finished", [0, 0, 0])
    assert run.result["roles"] == ["border", "core", "border"]
    assert [step["phase"] for step in run.steps] == ["start", "noise", "seed", "border", "done"]


@pytest.mark.parametrize(
    ("xs", "eps", "labels"),
    [
        ([0.1, 0.4], 0.3, [0, 0]),
        ([0.1, 0.400001], 0.3, [-1, -1]),
        ([1.7e9 + x for x in (0, 1, 5, 6)], 1.5, [0, 0, 1, 1]),
        ([1.7e9 + 0.1, 1.7e9 + 0.4], 0.3, [0, 0]),
        ([0, 1, 5, 6, 1e30], 1.5, [0, 0, 1, 1, -1]),
    ],
)
def test_a_hand_calculation_wins_over_floating_point(api, xs, eps, labels):
    assert api.run("dbscan", on_a_line(*xs), eps=eps, min_points=2).result["labels"] == labels


def test_the_page_says_when_order_decided_a_border_point(api):
    run = api.stream(SHARED_BORDER)
    assert run.result["labels"] == [0, 0, 0, 0, 0, 1, 1, 1, 1]
    assert (run.result["roles"][4], run.result["decided_by_order"]) == ("border", [4])
    assert "order" in run.end["message"]
    assert sum("order decided" in step["caption"] for step in run.steps) == 2  # as it happens, and at the end
    assert "order decided" in api.explain(SHARED_BORDER, at="end", row=4)["text"]


@pytest.mark.parametrize(
    ("at", "row", "reason"),
    [
        (0, 1, "3 points within ε, itself included. It needs 3. It has not been visited yet"),
        (1, 0, "noise for now"),
        (2, 2, "waits in the queue of cluster A, and will be a border point"),
        ("end", 0, "it is 1 from core point 2, so it is a border point of cluster A"),
        ("end", 1, "It started cluster A"),
        ("end", 3, "only itself within ε. It needs 3, and the nearest core point is 6 away"),
    ],
)
def test_a_reason_holds_the_numbers_of_its_step(api, at, row, reason):
    spec = spec_of("dbscan", on_a_line(0, 1, 2, 7), eps=1, min_points=3)
    assert reason in api.explain(spec, at=at, row=row)["text"]


@pytest.mark.parametrize(
    ("metric", "shape"), list(zip(METRICS, ["circle", "diamond", "square"], strict=True))
)
def test_the_ball_has_its_true_shape_in_the_datas_units(api, metric, shape):
    spec = spec_of("dbscan", [[0, 0], [4, 20]], eps=0.5, metric=metric, standardize=True)
    ball = marks_at(api, spec, 1)["data/visitor-ball"]
    assert (ball["shape"], ball["rx"], ball["ry"]) == (shape, 1, 5)


def test_the_chart_and_the_preview_show_which_points_will_be_core(api):
    marks = marks_at(api, spec_of("dbscan", on_a_line(0, 1, 3, 7), eps=2, min_points=3), 0)
    assert marks["k-distance/curve"]["y"] == [2, 3, 3, 6]
    assert marks["data/preview"]["x"] == [1]
    assert marks["k-distance/eps-grip"]["sets"] == {"eps": [2, 0, 1]}
    assert marks["data/rim"]["sets"] == {"eps": [2, 1, 0]}


def test_a_large_run_draws_few_discs(api):
    discs = marks_at(api, {"algorithm": "dbscan", "data": {"preset": "smiley", "n": 20_000}}, "end")[
        "data/discs"
    ]
    assert 50 < len(discs["x"]) <= 1000


def test_the_most_points_all_within_eps_need_little_memory():
    tracemalloc.start()
    spec = {"algorithm": "dbscan", "params": {"eps": 100}, "data": {"preset": "uniform", "n": 100_000}}
    *_, end = Runner(spec, at="end").records()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (end["status"], set(end["result"]["roles"]), end["result"]["clusters"]) == (
        "finished",
        {"core"},
        1,
    )
    assert peak < 200e6


@pytest.mark.parametrize("params", [{"eps": 0}, {"eps": -1}, {"min_points": 0}, {"metric": "cosine"}])
def test_senseless_settings_are_refused_by_name(api, params):
    assert next(iter(params)) in str(api.refusal({"algorithm": "dbscan", "params": params}))


def test_the_smiley_has_a_face_two_eyes_a_mouth_and_strays(api):
    run = api.stream(scenario("dbscan", "smiley"))
    assert sorted(np.bincount(np.array(run.result["labels"]) + 1)) == [9, 27, 27, 63, 174]
    assert [step["scene"]["event"] for step in run.steps].count("New cluster") == 4


def test_too_small_an_eps_crumbles_the_face(api):
    result = api.scenario("dbscan", "too-small").result
    assert result["clusters"] > 15
    assert result["noise"] > 100


def test_too_large_an_eps_makes_one_cluster_of_everything(api):
    assert set(api.scenario("dbscan", "too-large").result["labels"]) == {0}


@pytest.mark.parametrize("name", ["too-small", "too-large"])
def test_the_eps_from_the_knee_mends_the_face(api, name):
    (remedy,) = [
        r for r in api.stream(scenario("dbscan", name), at="end").end["scene"]["remedies"] if r["params"]
    ]
    assert api.scenario("dbscan", name, **remedy["params"]).result["clusters"] == 4


def test_one_point_bridges_two_clusters(api):
    assert api.scenario("dbscan", "bridge").result["clusters"] == 1
    without = api.run("dbscan", points_of("bridge").points[:-1], **scenario("dbscan", "bridge")["params"])
    assert without.result["clusters"] == 2


def test_no_eps_suits_two_densities(api):
    group = points_of("two-densities").targets

    def outcome(**params):
        labels = np.array(api.scenario("dbscan", "two-densities", **params).result["labels"])
        first, second, loose = (np.bincount(labels[group == g] + 1, minlength=2)[1:] for g in range(3))
        return first.argmax() != second.argmax(), loose.max() > 0.6 * np.sum(group == 2)

    assert outcome() == (True, False)
    assert {outcome(eps=eps) for eps in np.arange(0.3, 1.5, 0.05).tolist()} <= {
        (True, False),
        (False, False),
        (False, True),
    }
    assert outcome(eps=1.2) == (False, True)


def test_another_order_gives_the_border_point_to_the_other_cluster(api):
    def joins_the_left(spec):
        labels = dict(zip(map(tuple, spec["data"]["points"]), api.stream(spec).result["labels"], strict=True))
        assert set(labels.values()) == {0, 1}
        return labels[3.6, 3.0] == labels[2.5, 3.0]

    spec = scenario("dbscan", "order")
    (remedy,) = api.stream(spec).end["scene"]["remedies"]
    assert joins_the_left(spec)
    assert not joins_the_left(spec | {"data": remedy["data"]})


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("min_points", [50, 51, 70])
def test_many_points_needed_agree_with_scikit_learn(api, metric, min_points):
    points = np.random.RandomState(min_points).normal(0, 6, (1500, 2)).round()
    assert set(agrees_with_scikit_learn(api, points, 2, min_points, metric)["roles"]) == {
        "core",
        "border",
        "noise",
    }
