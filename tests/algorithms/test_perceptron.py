"""The perceptron, against hand calculations in exact fractions, scikit-learn and linear programming."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron
from sklearn.preprocessing import StandardScaler

import mlsteps
from mlsteps.core.separability import separability
from tests.scenes import replay
from tests.support import scenario, spec_of

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]
TRUTH = {"and": [0, 0, 0, 1], "or": [0, 1, 1, 1], "not": [1, 0], "nand": [1, 1, 1, 0], "nor": [1, 0, 0, 0]}

tenths = st.integers(-12, 12).map(lambda whole: whole / 10)


@st.composite
def tables(draw, most=8):
    width = draw(st.integers(1, 2))
    points = draw(st.lists(st.lists(tenths, min_size=width, max_size=width), min_size=2, max_size=most))
    return points, [0, 1, *(draw(st.integers(0, 1)) for _ in points[2:])]


def preset(name, data=None, **params):
    return {"algorithm": "perceptron", "data": {"preset": name, **(data or {})}, "params": params}


def marks_at(api, spec, at):
    return dict(replay(api.stream(spec, at=at).steps))


def by_hand(points, targets, start, rate, at_zero, most):
    """The status, the epochs, and the weights with the bias last."""
    rows = [[*(Fraction(str(x)) for x in point), 1] for point in points]
    w, rate = [Fraction(str(weight)) for weight in start], Fraction(str(rate))
    history, status = [w], "limit"
    while status == "limit" and len(history) <= most:
        clean = True
        for x, target in zip(rows, targets, strict=True):
            total = sum(a * b for a, b in zip(w, x, strict=True))
            output = int(total > 0) if total else {"fire": 1, "rest": 0, "mistake": 1 - target}[at_zero]
            clean &= output == target
            w = [a + rate * (target - output) * b for a, b in zip(w, x, strict=True)]
        status = "converged" if clean else "cycling" if w in history else "limit"
        history.append(w)
    return status, len(history) - 1, [float(weight) for weight in w]


def a_line_exists(points, targets):
    signed = np.column_stack([points, np.ones(len(points))]) * (1 - 2 * np.array(targets))[:, None]
    return linprog(np.zeros(signed.shape[1]), signed, -np.ones(len(points)), bounds=(None, None)).status == 0


def clouds(seed, n, gap):
    random = np.random.RandomState(seed)
    targets = random.permutation(np.arange(n) % 2)
    return random.normal(size=(n, 2)) + gap * targets[:, None], targets


@pytest.mark.parametrize(
    ("gate", "rate", "answer"), [("and", 0.1, (6, [0.2, 0.1], -0.3)), ("or", 0.5, (4, [0.5, 0.5], -0.5))]
)
def test_gates_are_learnt_as_by_hand(api, gate, rate, answer):
    for run in (
        api.stream(preset(gate, learning_rate=rate)),
        api.run("perceptron", CORNERS, TRUTH[gate], learning_rate=rate, weights=[0, 0], bias=0),
    ):
        assert (run.status, run.result["errors"]) == ("converged", 0)
        assert (run.result["epochs"], run.result["weights"], run.result["bias"]) == answer


@given(
    tables(),
    st.lists(tenths, min_size=3, max_size=3),
    st.sampled_from([0.1, 0.3, 0.07, 1]),
    st.sampled_from(["fire", "rest", "mistake"]),
    st.sampled_from(["auto", "row", "mistake", "epoch"]),
)
def test_any_run_equals_the_one_in_exact_fractions(table, start, rate, at_zero, detail):
    points, targets = table
    start = start[: len(points[0]) + 1]
    settings = {"learning_rate": rate, "at_zero": at_zero, "detail": detail, "max_epochs": 40}
    run = mlsteps.run("perceptron", points, targets, weights=start[:-1], bias=start[-1], **settings)
    found = run.status, run.result["epochs"], [*run.result["weights"], run.result["bias"]]
    assert found == by_hand(points, targets, start, rate, at_zero, 40)


@given(st.integers(0, 999), st.sampled_from([10, 60, 1500]), st.sampled_from([0.5, 3, 7]), st.booleans())
def test_it_agrees_with_scikit_learn(seed, n, gap, standardize):
    points, targets = clouds(seed, n, gap)
    run = mlsteps.run("perceptron", points, targets, at_zero="mistake", max_epochs=5, standardize=standardize)
    inputs = StandardScaler().fit_transform(points) if standardize else points
    oracle = Perceptron(eta0=0.1, shuffle=False, tol=None, max_iter=5).fit(inputs, targets)
    sums = points @ run.result["weights"] + run.result["bias"]
    assert sums == pytest.approx(oracle.decision_function(inputs), abs=1e-9)
    assert run.result["errors"] == np.sum(oracle.predict(inputs) != targets)


@given(tables(most=6), st.sampled_from([1, 1e-9, 1e12]))
def test_separability_agrees_with_linear_programming_and_proves_a_no(table, scale):
    points = np.array([[*point, 0][:2] for point in table[0]])
    scaled, targets = np.array([[float(f"{x * scale:.3g}"), y] for x, y in points]), np.array(table[1])
    separable, overlap = separability(scaled, targets)
    assert separable == a_line_exists(points, targets)
    for group, shares in enumerate(overlap.shares if overlap else ()):
        assert set(targets[list(shares)]) == {group}
        assert min(shares.values()) > 0
        assert sum(shares.values()) == pytest.approx(1)
        average = np.average(points[list(shares)], axis=0, weights=list(shares.values()))
        assert average == pytest.approx(np.divide(overlap.spot, [scale, 1]), abs=1e-12)


@given(st.integers(0, 999), st.sampled_from([1, 3, 4, 6]))
def test_an_unfinished_run_says_truly_whether_a_line_exists(seed, gap):
    points, targets = clouds(seed, 80, gap)
    run = mlsteps.run("perceptron", points + 50, targets, max_epochs=1)
    assert run.status == "limit"
    assert ("A line can" if a_line_exists(points, targets) else "No line can") in run.message


def test_a_huge_start_that_barely_moves_is_not_called_cycling(api):
    run = api.run("perceptron", CORNERS, TRUTH["and"], weights=[-1e30, -1e30], bias=1e29, max_epochs=5)
    assert run.status == "limit"


@pytest.mark.parametrize(("at_zero", "outputs"), [("fire", [1, 1]), ("rest", [0, 0]), ("mistake", [1, 0])])
def test_a_sum_that_is_zero_by_hand_follows_the_chosen_rule(api, at_zero, outputs):
    settings = {"weights": [0.1, 0.2], "bias": -0.3, "learn": False, "at_zero": at_zero}
    assert api.run("perceptron", [[1, 1], [3, 0]], [0, 1], **settings).result["outputs"] == outputs


def test_the_later_label_is_the_one_that_fires(api):
    assert api.run("perceptron", [[1], [-1]], ["no", "yes"]).result["outputs"] == [0, 1]


@pytest.mark.parametrize("off", [{"learn": False}, {"learning_rate": 0}])
def test_checking_leaves_wrong_weights_alone(api, off):
    run = api.stream(preset("and", weights=[1, 1], bias=-0.5, **off))
    assert (run.status, run.phase("update")) == ("finished", [])
    assert run.result == {"weights": [1, 1], "bias": -0.5, "epochs": 1, "errors": 2, "outputs": TRUTH["or"]}


def test_a_start_means_the_same_line_when_standardized(api):
    run = api.stream(preset("and", weights=[0.75, 0.75], bias=-1, standardize=True))
    assert (run.result["epochs"], run.result["weights"], run.result["bias"]) == (1, [0.75, 0.75], -1)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        (preset("not", weights=[1, 1]), "Give 1 weight"),
        (preset("and", learning_rate=-1), "learning_rate"),
        (preset("blobs"), "at most 2"),
        (spec_of("perceptron", CORNERS, [1, 1, 1, 1]), "one class"),
    ],
)
def test_bad_input_is_refused_with_its_cause(api, spec, cause):
    assert cause in str(api.refusal(spec))


@pytest.mark.parametrize(("name", "n"), [("rings", 300), ("moons", 30), ("two-blobs", 10_000)])
def test_a_default_run_stays_short_enough_to_watch(api, name, n):
    assert api.stream(preset(name, {"n": n}), scene=False, at="end").end["steps"] < 400


def test_each_mistake_is_an_event_and_shows_its_arithmetic(api):
    run = api.stream(preset("or", learning_rate=0.5))
    mistakes = [step for step in run.steps if step["scene"]["event"] == "Mistake"]
    assert [(step["iteration"], step["state"]["row"]) for step in mistakes] == [
        (1, 0),
        (1, 1),
        (2, 0),
        (2, 2),
        (3, 0),
    ]
    before, after = run.steps[mistakes[1]["index"] - 1], run.steps[mistakes[1]["index"] + 1]
    assert "0 × 0 + 0 × 1 − 0.5 = −0.5" in before["caption"]
    assert "w = (0, 0.5) and b = 0" in after["caption"]


def test_the_three_panels_show_the_same_row(api):
    marks = marks_at(api, scenario("perceptron", "bias"), 4)
    assert (marks["data/now"]["x"], marks["data/now"]["y"]) == (0, 1)
    assert marks["data/points"]["style"] == [0, 1, 1, 0]
    assert marks["neuron/inputs"]["text"] == ["0", "1", "1"]
    assert marks["neuron/products0"]["text"] == ["0", "0.75", "−1"]
    assert marks["neuron/sum"]["text"] == ["−0.25"]
    assert marks["table/table-body"]["text"][6:12] == ["0", "1", "−0.25", "0", "1", "wrong"]


@pytest.mark.parametrize("standardize", [False, True])
def test_dragging_a_grip_turns_the_starting_line_about_the_other(api, standardize):
    marks = marks_at(api, preset("and", weights=[0.75, 0.5], bias=-1, standardize=standardize), 0)
    held, other = marks["data/grip-1"], marks["data/grip-2"]
    assert held["sets"]["weights"][0] == pytest.approx([0.75, 0.5])
    w, b = (np.array([1, 0.2, -0.1]) @ held["sets"][name] for name in ("weights", "bias"))
    assert w @ [held["x"] + 0.2, held["y"] - 0.1] + b == pytest.approx(0, abs=1e-12)
    assert w @ [other["x"], other["y"]] + b == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("name", ["and", "not", "loans"])
def test_a_start_from_zeros_offers_a_line_to_drag(api, name):
    offered = marks_at(api, preset(name), 0)["data/place"]["params"]
    assert any(mark["type"] == "handle" for mark in marks_at(api, preset(name, **offered), 0).values())


def test_any_row_or_spot_is_explained_by_its_weighted_sum(api):
    spec = scenario("perceptron", "and")
    assert "0.75 × 1 + 0.75 × 1 − 1 = 0.5, above 0" in api.explain(spec, row=3)["text"]
    assert "0.75 × 0.4 + 0.75 × (−1) − 1 = −1.45, below 0" in api.explain(spec, x=0.4, y=-1)["text"]
    assert api.explain(spec, panel="table", x=0.5, y=0.1)["text"].startswith("Row 4")


def test_the_opening_scenario_turns_a_bad_line_into_a_good_one(api):
    run = api.scenario("perceptron", "separable")
    assert run.steps[0]["metrics"]["errors"] >= 4
    assert len(run.phase("update")) >= 4
    assert (run.status, run.result["errors"]) == ("converged", 0)


@pytest.mark.parametrize(
    ("gate", "weights", "bias"), [("and", [0.75, 0.75], -1), ("or", [1, 1], -0.5), ("not", [-1], 0.5)]
)
def test_the_classic_weights_compute_their_gate(api, gate, weights, bias):
    result = api.scenario("perceptron", gate).result
    assert result == {"weights": weights, "bias": bias, "epochs": 1, "errors": 0, "outputs": TRUTH[gate]}


@pytest.mark.parametrize("gate", TRUTH)
def test_each_gate_is_learnt_from_zeros(api, gate):
    run = api.scenario("perceptron", f"learn-{gate}")
    assert not any(run.steps[0]["state"]["weights"])
    assert (run.status, run.result["outputs"]) == ("converged", TRUTH[gate])
    assert all((weight < 0) == gate.startswith("n") for weight in run.result["weights"])


def test_the_bias_alone_turns_and_into_or(api):
    run = api.stream(scenario("perceptron", "bias"))
    assert (run.result["outputs"], run.result["errors"]) == (TRUTH["and"], 2)
    assert run.end["scene"]["remedies"][0]["params"] == {"bias": -0.4}
    assert api.scenario("perceptron", "bias", bias=-0.4).result["outputs"] == TRUTH["or"]


def test_inputs_of_very_different_sizes_are_offered_standardizing_which_helps(api):
    raw = api.stream(preset("loans"), at="end")
    scaled = api.stream(preset("loans", **raw.end["scene"]["remedies"][0]["params"]), at="end")
    assert scaled.result["errors"] < raw.result["errors"] / 2


def test_xor_cycles_and_the_last_step_says_why(api):
    run = api.stream(scenario("perceptron", "xor"))
    assert run.status == "cycling"
    assert "No line can" in run.end["message"]
    assert run.phase("epoch")[-1]["state"] == run.phase("epoch")[-2]["state"]
    spot = dict(replay(run.steps))["data/spot"]
    assert (spot["x"], spot["y"]) == (0.5, 0.5)
    [remedy] = run.end["scene"]["remedies"]
    assert (remedy["algorithm"], remedy["data"]) == ("neural-network", {"preset": "xor"})
    assert remedy["params"] == {"hidden": [4], "test_share": 0}
