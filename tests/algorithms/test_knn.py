"""k-NN, against hand calculations, published answers and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from scipy.interpolate import RegularGridInterpolator
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from mlsteps.core.neighbours import Search, vote
from mlsteps.core.rounding import slack
from mlsteps.spec import prepare
from tests.scenes import replay
from tests.support import on_a_line, scenario, spec_of

METRICS = ["euclidean", "manhattan", "chebyshev"]
WEIGHTS = ["uniform", "distance"]
PEOPLE = [[25, 50000], [26, 52000], [60, 50100], [61, 90000]]


def sample(seed, n, classes):
    random = np.random.RandomState(seed)
    labels = np.arange(n) % classes
    return random.normal(size=(classes, 2))[labels] * 2 + random.normal(size=(n, 2)), labels


def marks_at(api, spec, at="end"):
    return dict(replay(api.stream(spec, at=at).steps))


def margins_of(marks):
    """The grid's axes, and a map for each class that is positive where it wins."""
    fields = [mark for mark in marks.values() if mark["type"] == "field"]
    axes = fields[0]["ys"], fields[0]["xs"]
    maps = [np.reshape(field["values"], (len(axes[0]), -1)) - 127.5 for field in fields]
    return axes, np.array([-maps[0], maps[0]] if len(maps) == 1 else maps)


def painted(marks, positions):
    axes, maps = margins_of(marks)
    return np.argmax([RegularGridInterpolator(axes, m)(np.fliplr(positions)) for m in maps], axis=0)


def regions(api, name):
    maps = margins_of(marks_at(api, scenario("knn", name)))[1]
    return sum(ndimage.label(m > 0, np.ones((3, 3)))[1] for m in maps)


def test_a_tied_vote_is_shown_and_goes_to_the_nearest_member(api):
    run = api.run("knn", on_a_line(1, 2), ["B", "A"], k=2, queries=[[0, 0]])
    assert (run.result["predictions"], run.result["neighbours"], run.result["ties"]) == (
        ["B"],
        [[0, 1]],
        [True],
    )
    assert "tie" in run.phase("vote")[0]["caption"]
    assert "B has one at 1, against 2" in run.phase("verdict")[0]["caption"]


def test_a_tie_is_not_won_by_a_nearer_class_with_fewer_votes(api):
    run = api.run("knn", on_a_line(1, 2, 3, 4, 5), list("ACBBC"), k=5, queries=[[0, 0]])
    assert run.result["predictions"] == ["C"]


@pytest.mark.parametrize(("standardize", "answer"), [(False, "O"), (True, "Y")])
def test_income_swamps_age_until_standardized(api, standardize, answer):
    run = api.run("knn", PEOPLE, list("YYOO"), k=1, queries=[[25, 50090]], standardize=standardize)
    assert run.result["predictions"] == [answer]


@pytest.mark.parametrize(("k", "error"), [(1, 0), (7, 0.145), (15, 0.155)])
def test_the_published_training_errors_of_the_mixture(api, reference, k, error):
    table = np.loadtxt(reference / "published" / "esl_mixture.txt", delimiter=",", skiprows=1)
    points, labels = table[:, :2], table[:, 2].astype(int)
    run = api.run("knn", points, labels, k=k, queries=points)
    assert np.mean(run.result["predictions"] != labels) == pytest.approx(error)


@pytest.mark.parametrize("xs", [(0.1, 0.5), (0.5, 0.1)])
@pytest.mark.parametrize(("k", "weights"), [(1, "uniform"), (2, "uniform"), (2, "distance")])
def test_distances_that_are_equal_by_hand_go_to_the_earlier_row(api, xs, k, weights):
    run = api.run("knn", on_a_line(*xs), ["Z", "A"], k=k, weights=weights, queries=[[0.3, 0]])
    assert run.result["predictions"] == ["Z"]
    assert run.result["ties"] == [k == 2]
    assert "just as near" in run.phase("neighbour")[0]["caption"]


def test_large_numbers_keep_their_small_differences(api):
    run = api.run(
        "knn", on_a_line(*(1.7e9 + x for x in (0, 1, 5, 6))), list("AABB"), k=3, queries=[[1.7e9 + 4, 0]]
    )
    assert run.result["neighbours"] == [[2, 3, 1]]


def test_only_points_at_distance_zero_vote_when_votes_weigh_by_distance(api):
    run = api.run("knn", on_a_line(0.001, 0.002, 0), list("AAB"), k=3, weights="distance", queries=[[0, 0]])
    assert run.result["predictions"] == ["B"]
    assert run.phase("vote")[0]["state"]["votes"] == [0, 1]
    assert "distance 0" in run.phase("vote")[0]["caption"]


@given(
    st.integers(0, 999),
    st.integers(2, 8),
    st.integers(1, 40),
    st.sampled_from(METRICS),
    st.sampled_from(WEIGHTS),
    st.booleans(),
)
def test_it_agrees_with_scikit_learn(api, seed, classes, k, metric, weights, standardize):
    points, labels = sample(seed, 150, classes)
    points *= [1, 5]
    queries = np.vstack([points[:5], sample(seed + 1, 30, classes)[0]])
    settings = {"metric": metric, "weights": weights}
    result = api.run("knn", points, labels, k=k, queries=queries, standardize=standardize, **settings).result
    scale = StandardScaler(with_mean=standardize, with_std=standardize).fit(points).transform
    oracle = KNeighborsClassifier(k, algorithm="kd_tree", **settings).fit(scale(points), labels)
    assert result["neighbours"] == oracle.kneighbors(scale(queries))[1].tolist()
    shares = np.sort(oracle.predict_proba(scale(queries)))
    clear = shares[:, -1] > shares[:, -2]
    assert result["ties"] == (~clear).tolist()
    assert np.array_equal(np.array(result["predictions"])[clear], oracle.predict(scale(queries))[clear])


@given(
    st.integers(0, 999), st.sampled_from([30, 3000]), st.sampled_from([2, 9, 60]), st.sampled_from(METRICS)
)
def test_one_search_serves_every_k_as_whole_number_arithmetic_would(seed, n, side, metric):
    random = np.random.RandomState(seed)
    tenths, spots, labels = (
        random.randint(side, size=(n, 2)),
        random.randint(side, size=(8, 2)),
        random.randint(3, size=n),
    )
    gaps = np.abs(tenths - spots[:, None])
    exact = {"euclidean": (gaps**2).sum(2), "manhattan": gaps.sum(2), "chebyshev": gaps.max(2)}[metric]
    order = np.argsort(exact, kind="stable")
    search = Search(tenths / 10, metric, slack(tenths / 10))
    found = search.nearest(spots / 10, 12)
    for k in (1, 2, 6, 12):
        assert (
            found.first(k).rows.tolist()
            == search.nearest(spots / 10, k).rows.tolist()
            == order[:, :k].tolist()
        )
        by_hand = [max(voters, key=voters.count) for voters in labels[order[:, :k]].tolist()]
        assert vote(found.first(k), labels, 3, "uniform").winners.tolist() == by_hand
        assert vote(next(search.members(spots / 10, k)), labels, 3, "uniform").winners.tolist() == by_hand


def test_thousands_of_queries_are_answered_in_a_short_stream(api):
    points, labels = sample(0, 5000, 2)
    run = api.stream(spec_of("knn", points, labels, k=7, queries=points))
    assert run.result["predictions"] == KNeighborsClassifier(7).fit(points, labels).predict(points).tolist()
    assert len(run.steps) < 100


def test_neighbours_come_singly_and_then_in_groups(api):
    points, labels = on_a_line(*range(1, 101)), [0, 1] * 50
    few, many = (api.run("knn", points, labels, k=k, queries=[[0, 0]]) for k in (3, 100))
    phases = ["start", "measure", "neighbour", "neighbour", "neighbour", "vote", "verdict", "boundary"]
    assert [step["phase"] for step in few.steps] == phases
    assert [step["state"]["distance"] for step in many.phase("neighbour")] == [1, 2, 3, 20, 40, 60, 80, 100]


def test_automatic_queries_are_contested_and_clear_and_keep_still(api):
    run, other = (
        api.scenario("knn", "vote", k=7, queries=None),
        api.scenario("knn", "vote", k=1, queries=None),
    )
    assert run.result["queries"] == other.result["queries"]
    contested, clear, _ = (max(step["state"]["votes"]) for step in run.phase("vote"))
    assert contested <= 4 < 7 == clear


@pytest.mark.parametrize(
    ("labels", "params", "cause"),
    [
        ([0, 1] * 5, {"k": 11}, "only 10 points"),
        (range(10), {}, "at most 8"),
        ([0] * 10, {}, "one class"),
        (None, {}, "label"),
        ([0, 1] * 5, {"k": 50_000, "queries": [[0, 0]] * 41}, "at most 40 queries"),
        ([0, 1] * 5, {"standardize": True, "queries": [[1e100, 0]]}, "too far"),
    ],
)
def test_a_refusal_names_its_cause(api, labels, params, cause):
    spec = spec_of("knn", on_a_line(*(1e-90 * x for x in range(10))), labels and list(labels), **params)
    assert cause in str(api.refusal(spec))


@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize(
    ("classes", "k", "metric"),
    [(2, 1, "euclidean"), (2, 4, "manhattan"), (3, 25, "chebyshev"), (8, 6, "euclidean")],
)
def test_the_painted_regions_agree_with_the_predictions(api, classes, k, metric, weights):
    points, labels = sample(1, 80, classes)
    spots = np.random.RandomState(0).uniform(points.min(0), points.max(0), (3000, 2))
    spec = spec_of("knn", points, labels, k=k, metric=metric, weights=weights, queries=spots)
    run = api.stream(spec, at="end")
    assert np.mean(painted(dict(replay(run.steps)), spots) == run.result["predictions"]) > 0.985


def test_a_straight_boundary_is_not_drawn_as_a_staircase(api):
    marks = marks_at(api, spec_of("knn", [[0, 0], [3, 7]], [0, 1], k=1))
    on_it = np.array([1.5, 3.5]) + np.linspace(-0.2, 0.2, 200)[:, None] * [7, -3]
    hair = np.array([3, 7]) * 0.001  # a tenth of a cell
    assert not painted(marks, on_it - hair).any()
    assert painted(marks, on_it + hair).all()


def test_the_shade_is_the_lead_in_the_vote(api):
    values = marks_at(api, spec_of("knn", on_a_line(1, 2, 3, 4), list("ABBB"), k=4))["data/field"]["values"]
    assert np.array(values) / 127.5 - 1 == pytest.approx(3 / 4 - 1 / 4, abs=0.01)


def test_the_ball_reaches_the_last_neighbour_and_stretches_with_the_columns(api):
    points = [[-1, -10], [1, 10], [-1, 10], [1, -10]]
    spec = spec_of("knn", points, list("ABAB"), k=1, metric="manhattan", standardize=True, queries=[[0.5, 5]])
    ball = marks_at(api, spec, at=2)["data/q1-ball"]
    assert (ball["shape"], ball["rx"], ball["ry"]) == ("diamond", 1, 10)


def test_dragging_a_query_moves_that_one_alone(api):
    grip = marks_at(api, scenario("knn", "scaled"), at=0)["data/query 1"]
    value, across, up = np.array(grip["sets"]["queries"])
    assert (value + 2 * across + 500 * up).tolist() == [[27, 78_000], [63, 54_500]]


def test_any_position_and_any_row_has_its_reason(api):
    spec = spec_of("knn", on_a_line(0, 1, 2, 9, 10), list("ABABB"), k=3)
    here = api.explain(spec, x=8, y=0, at=0)
    assert here["text"] == "Here the 3 nearest give 2 for B, 1 for A, so the answer is B."
    assert here["marks"]["data/probe-spokes"]["x2"] == [9, 10, 2]
    assert here["marks"]["data/probe-ball"]["rx"] == 6
    assert here["marks"]["vote/values"]["text"] == ["1", "2"]
    assert api.explain(spec, row=1)["text"].endswith("so the answer is A, though its own label is B.")


def test_the_opening_scenario_has_a_split_vote_and_no_tie(api):
    run = api.scenario("knn", "vote")
    assert max(run.phase("vote")[0]["state"]["votes"]) == 3
    assert not any(run.result["ties"])


def test_k_1_makes_islands_and_a_large_k_smooths_them_away(api):
    assert scenario("knn", "islands")["data"] == scenario("knn", "smooth")["data"]
    assert regions(api, "islands") >= 6
    assert regions(api, "smooth") == 2


def test_with_k_n_the_largest_class_wins_everywhere(api):
    assert regions(api, "everyone") == 1
    assert api.scenario("knn", "everyone").result["predictions"] == ["A", "A"]
    assert api.scenario("knn", "everyone", k=3).result["predictions"] == ["B", "C"]


def test_the_tie_scenario_ties_and_its_remedies_break_the_tie(api):
    run = api.stream(scenario("knn", "tie"))
    assert (run.phase("vote")[0]["state"]["votes"], run.result["predictions"]) == ([2, 2], ["B"])
    assert run.phase("vote")[0]["scene"]["event"] == "Tied vote"
    cures = [api.scenario("knn", "tie", **remedy["params"]) for remedy in run.end["scene"]["remedies"]]
    assert [cure.result["ties"] for cure in cures] == [[False], [False]]


def test_manhattan_distance_changes_the_verdict(api):
    assert api.scenario("knn", "manhattan").result["predictions"] == ["B"]
    assert api.scenario("knn", "manhattan", metric="euclidean").result["predictions"] == ["A"]


def test_two_close_points_outweigh_three_distant_ones(api):
    assert api.scenario("knn", "weighted").result["predictions"] == ["A"]
    assert api.scenario("knn", "weighted", weights="uniform").phase("vote")[0]["state"]["votes"] == [2, 3]


def test_unscaled_neighbours_match_on_income_alone_and_scaling_cures_it(api):
    raw, scaled = api.stream(scenario("knn", "unscaled")), api.scenario("knn", "scaled")
    incomes = prepare(raw.start["spec"]).data.y
    for (_, income), rows in zip(raw.result["queries"], raw.result["neighbours"], strict=True):
        assert np.abs(incomes[rows] - income).tolist() == np.sort(np.abs(incomes - income))[:7].tolist()
    assert raw.result["predictions"] == ["Good loan", "Bad loan"]
    assert scaled.result["predictions"] == ["Bad loan", "Good loan"]
    assert regions(api, "unscaled") > 6
    assert regions(api, "scaled") == 2
    assert raw.end["scene"]["remedies"][0]["params"] == {"standardize": True}


def test_unscaled_columns_are_painted_as_the_thin_stripes_that_they_make(api):
    spots = np.random.RandomState(0).uniform([21, 25_000], [68, 115_000], (3000, 2))
    spec = {"algorithm": "knn", "params": {"k": 1, "queries": spots.tolist()}, "data": {"preset": "loans"}}
    run = api.stream(spec, at="end")
    predicted = np.array(run.result["predictions"]) == "Good loan"
    assert np.mean(painted(dict(replay(run.steps)), spots) == predicted) > 0.99
