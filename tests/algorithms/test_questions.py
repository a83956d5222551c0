"""Predict, then reveal: each answer is worked out here again, from the points or by hand."""

import re

import numpy as np
import pytest
from sklearn.cluster import DBSCAN
from sklearn.neighbors import KNeighborsClassifier

from mlsteps import Refusal
from mlsteps.core import limits
from mlsteps.scene.view import plain
from tests.algorithms.test_common import ALGORITHMS, DEGENERATE, UGLY, stream
from tests.scenes import replay
from tests.support import on_a_line, scenario, spec_of

ASKERS = ["kmeans", "dbscan", "knn", "perceptron", "gradient-descent"]
SCENARIOS = [(name, found["id"]) for name in ASKERS for found in ALGORITHMS[name]["scenarios"]]


def asked(run):
    return [(step, step["scene"]["question"]) for step in run.steps if "question" in step["scene"]]


def options(question):
    return [plain(option["words"]) for option in question["options"]]


def answer(question):
    return options(question)[question["answer"]]


def fair(run):
    assert run.status != "error"
    answered = 0
    for step, question in asked(run):
        assert step["index"] - question["lead"] >= answered
        answered = step["index"]
        texts = [plain(question["prompt"]), plain(question["why"])]
        if "options" in question:
            texts += options(question)
            assert 2 <= len(set(options(question))) == len(question["options"]) <= 4
            assert answer(question)
        else:
            assert np.isfinite(list(question["target"].values())).all()
            assert min(question["target"]["rx"], question["target"]["ry"]) > 0
        assert not UGLY.search(" ".join(texts)), texts


def cloud(seed, n=120):
    random = np.random.RandomState(seed)
    groups = np.arange(n) % 3
    return random.normal(size=(n, 2)) + random.uniform(0, 6, (3, 2))[groups], groups


@pytest.mark.parametrize(("name", "id"), SCENARIOS)
def test_every_scenario_asks_a_few_fair_questions(name, id):
    run = stream(scenario(name, id))
    fair(run)
    assert 1 <= len(asked(run)) <= 6


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("kind", DEGENERATE)
@pytest.mark.parametrize("name", ASKERS)
def test_questions_about_degenerate_data_are_fair(name, kind, standardize):
    points = DEGENERATE[kind]
    labels = ["ab"[row % 2] for row in range(len(points))]
    short = {"gradient-descent": {"max_iterations": 8}, "perceptron": {"max_epochs": 3}}.get(name, {})
    try:
        run = stream(spec_of(name, points, labels, standardize=standardize, **short))
    except Refusal as refusal:
        assert refusal.field.startswith(("data", "params"))
    else:
        fair(run)


@pytest.mark.parametrize("name", ASKERS)
def test_the_marks_that_a_question_keeps_are_on_the_step_where_it_is_asked(name):
    run = stream(ALGORITHMS[name]["scenarios"][0]["spec"])
    for step, question in asked(run):
        before = {key for key, _ in replay(run.steps[: step["index"] - question["lead"] + 1])}
        assert "data/points" in (before & set(question["keep"])) | set(question["marks"]["order"])


def test_one_step_alone_and_the_steps_of_a_thinned_stream_ask_nothing(monkeypatch):
    spec = scenario("gradient-descent", "good-rate")
    assert asked(stream(spec, at=3)) == []
    monkeypatch.setattr(limits, "STREAM_STEPS", 5)
    assert [step["index"] for step, _ in asked(stream(spec))] == [3]


@pytest.mark.parametrize("scale", [(1, 1), (1, 40_000)])
@pytest.mark.parametrize("seed", range(4))
def test_a_centre_goes_to_the_mean_and_a_point_to_its_nearest_centre(seed, scale):
    points = cloud(seed)[0] * scale
    run = stream(spec_of("kmeans", points, k=3, centres=points[[0, 3, 6]]))
    for step, question in asked(run):
        centres = np.array(run.steps[step["index"] - 1]["state"]["centres"])
        if "options" in question:
            ring = question["marks"]["marks"]["data/asked"]
            nearest = np.linalg.norm(centres - [ring["x"], ring["y"]], axis=1).argmin()
            assert answer(question) == f"Centre {'ABC'[nearest]}"
            continue
        j = "ABC".index(re.search(r"centre (\w) goes", plain(question["prompt"]))[1])
        own = np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1) == j
        target = question["target"]
        assert [target["x"], target["y"]] == pytest.approx(points[own].mean(axis=0))
        assert 0.02 < target["rx"] / np.ptp(points[:, 0]) < 0.2
        assert 0.02 < target["ry"] / np.ptp(points[:, 1]) < 0.2
    assert {"options" in question for _, question in asked(run)} == {True, False}


@pytest.mark.parametrize("seed", range(6))
def test_a_role_is_the_one_that_scikit_learn_gives_at_the_end(seed):
    points = cloud(seed, 200)[0]
    model = DBSCAN(eps=0.6, min_samples=6).fit(points)
    roles = np.where(model.labels_ < 0, "Noise", "Border")
    roles[model.core_sample_indices_] = "Core"
    questions = asked(stream(spec_of("dbscan", points, eps=0.6, min_points=6)))
    for _, question in questions:
        assert answer(question) == roles[int(re.match(r"Point (\d+)", plain(question["prompt"]))[1]) - 1]
    assert {answer(question) for _, question in questions} == {"Core", "Border", "Noise"}
    assert len(questions) <= 6


def test_noise_that_a_cluster_will_reach_is_not_asked_about():
    run = stream(spec_of("dbscan", on_a_line(0, 1, 2, 9), eps=1, min_points=3))
    assert run.steps[1]["phase"] == "noise"
    assert [(step["state"]["row"], answer(q)) for step, q in asked(run)] == [
        (1, "Core"),
        (2, "Border"),
        (3, "Noise"),
    ]


@pytest.mark.parametrize(("k", "weights"), [(1, "uniform"), (7, "uniform"), (20, "distance")])
def test_the_winner_is_scikit_learns_and_is_asked_for_before_any_distance_is_shown(k, weights):
    points, groups = cloud(k)
    labels, queries = np.array(["ant", "bee", "bee"])[groups], cloud(k + 1, 8)[0]
    run = stream(spec_of("knn", points, labels, k=k, weights=weights, queries=queries))
    expected = KNeighborsClassifier(k, weights=weights).fit(points, labels).predict(queries)
    assert [answer(question) for _, question in asked(run)] == expected[:5].tolist()
    for step, question in asked(run):
        assert run.steps[step["index"] - question["lead"] + 1]["phase"] == "measure"


def test_the_perceptrons_wrong_options_are_real_slips():
    # Row 1: 1 × 2 + 0 × 1 + 0 = 2 fires, but its target is 0. Row 2 is then right: 0 × 1 − 0.5 × −3 − 0.5 = 1.
    spec = spec_of("perceptron", [[2, 1], [1, -3]], [0, 1], weights=[1, 0], bias=0, learning_rate=0.5)
    (first, mistake), (_, right), *_ = asked(stream(spec))
    assert first["index"] == mistake["lead"]
    assert answer(mistake) == "w = (0, −0.5) and b = −0.5"
    notes = dict(zip(options(mistake), (option["note"] for option in mistake["options"]), strict=True))
    assert "sign" in notes["w = (2, 0.5) and b = 0.5"]
    assert "bias" in notes["w = (2, 0.5) and b = 0"]
    assert answer(right) == "No change"
    assert len(right["options"]) == len(mistake["options"])


def test_a_gate_that_does_not_learn_asks_for_its_outputs():
    assert [answer(question)[0] for _, question in asked(stream(scenario("perceptron", "and")))] == list(
        "0001"
    )


@pytest.mark.parametrize(("slope", "way"), [(0, "Anticlockwise"), (5, "Clockwise")])
def test_the_line_turns_towards_the_points(slope, way):
    run = stream(spec_of("gradient-descent", [[-1, -2], [1, 2]], start=[0, slope], learning_rate=0.1))
    assert answer(asked(run)[0][1]).startswith(way)


def test_the_next_slope_is_offered_among_the_usual_slips():
    # E = (m − 2)², so m goes 0, 0.4, 0.72, and the gradient at 0.4 is −3.2.
    run = stream(spec_of("gradient-descent", [[-1, -2], [1, 2]], start=[0, 0], learning_rate=0.1))
    question = asked(run)[1][1]
    assert answer(question) == "0.72"
    assert set(options(question)) == {"0.72", "0.08", "3.6", "0.32"}


@pytest.mark.parametrize(("rate", "end"), [(0.1, "Stop short"), (0.7, "error falls"), (1.2, "error rises")])
def test_a_step_stops_short_or_overshoots(rate, end):
    # On E = (m − 2)², a rate of 0.5 lands on the bottom and a rate of 1 as high on the far side.
    run = stream(spec_of("gradient-descent", [[-1, -2], [1, 2]], start=[0, 0], learning_rate=rate))
    question = asked(run)[2][1]
    assert end in answer(question)
    assert "A rate of 0.5 would land on the lowest point, and 1 as" in plain(question["why"])
