from math import exp, log, tanh

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_circles
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier, MLPRegressor

from mlsteps.algorithms.neural_network.params import Params
from mlsteps.algorithms.neural_network.problem import Problem
from mlsteps.data.source import PointSource
from mlsteps.runner import Runner
from tests.scenes import replay
from tests.support import scenario, spec_of

NAME = "neural-network"
FEATURES = ["x", "y", "xx", "yy", "xy", "sin-x", "sin-y"]
ACTIVATIONS = {"tanh": "tanh", "relu": "relu", "sigmoid": "logistic", "linear": "identity"}
XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def sample(classes, n=30):
    """With no classes, y is standardized already, as the network makes it."""
    points = np.random.RandomState(1).normal(size=(n, 2))
    points[:, 1] = (points[:, 1] - points[:, 1].mean()) / points[:, 1].std()
    return points, np.arange(n) % classes if classes else None


def set_at(epoch, layers):
    """Edits that set every weight; each layer has a row a unit, with the bias first."""
    return [
        [epoch, layer, unit, source, float(weight)]
        for layer, rows in enumerate(layers, 1)
        for unit, row in enumerate(rows, 1)
        for source, weight in enumerate(row)
    ]


def on_preset(api, preset, seed=0, **params):
    return api.stream(
        {"algorithm": NAME, "seed": seed, "data": {"preset": preset}, "params": params}, scene=False
    )


@given(
    hidden=st.lists(st.integers(1, 5), max_size=6),
    activation=st.sampled_from(list(ACTIVATIONS)),
    classes=st.sampled_from([0, 2, 3, 8]),
    features=st.sets(st.sampled_from(FEATURES)),
    l1=st.sampled_from([0, 0.7]),
    l2=st.sampled_from([0, 1.3]),
)
def test_the_gradient_matches_finite_differences(hidden, activation, classes, features, l1, l2):
    data = PointSource(**spec_of(NAME, *sample(classes))["data"]).load()
    params = Params(hidden=hidden, activation=activation, features=["x", *features - {"x"}], l1=l1, l2=l2)
    problem = Problem(data, params, np.random.RandomState(0))
    theta = problem.network.random_weights(np.random.RandomState(2))

    def cost(theta):
        weights = np.concatenate([layer[:, :-1].ravel() for layer in problem.network.layers(theta)])
        penalty = l1 * np.abs(weights).sum() + l2 / 2 * weights @ weights
        return problem.report(theta).train.loss + penalty / problem.n

    slopes = [(cost(theta + step) - cost(theta - step)) / 2e-6 for step in 1e-6 * np.eye(len(theta))]
    assert problem.gradient(theta, np.arange(problem.n)) == pytest.approx(slopes, rel=1e-5, abs=1e-7)


@pytest.mark.parametrize("classes", [0, 2, 4])
@pytest.mark.parametrize(
    ("activation", "optimizer"),
    [("tanh", "descent"), ("relu", "momentum"), ("sigmoid", "adam"), ("linear", "descent")],
)
def test_training_from_the_same_weights_agrees_with_scikit_learn(api, classes, activation, optimizer):
    points, labels = sample(classes)
    inputs, targets = (points, labels) if classes else (points[:, :1], points[:, 1])
    model = (MLPClassifier if classes else MLPRegressor)(
        hidden_layer_sizes=(4, 3),
        activation=ACTIVATIONS[activation],
        solver="adam" if optimizer == "adam" else "sgd",
        momentum=0.9 * (optimizer == "momentum"),
        nesterovs_momentum=False,
        epsilon=1e-9,
        alpha=0.5,
        learning_rate_init=0.05,
        random_state=0,
    )
    model.partial_fit(inputs, targets, **({"classes": range(classes)} if classes else {}))
    start = [np.column_stack([b, w.T]) for w, b in zip(model.coefs_, model.intercepts_, strict=True)]
    del model._optimizer  # so that it too starts with no memory of a gradient
    for _ in range(25):
        model.partial_fit(inputs, targets)

    result = api.run(
        NAME, points, labels, hidden=[4, 3], activation=activation, optimizer=optimizer, learning_rate=0.05,
        l2=0.5, batch_size=30, max_epochs=25, test_share=0, standardize=False, edits=set_at(0, start),
    ).result  # fmt: skip
    # The two guard Adam's division differently.
    close = {"abs": 1e-3 if optimizer == "adam" else 1e-10}
    for layer, weights, biases in zip(result["layers"], model.coefs_, model.intercepts_, strict=True):
        assert np.array(layer["weights"]) == pytest.approx(weights.T, **close)
        assert layer["biases"] == pytest.approx(biases, **close)
    if classes:
        assert result["train_loss"] == pytest.approx(log_loss(labels, model.predict_proba(inputs)), **close)


def test_with_no_hidden_layer_it_is_logistic_regression(api):
    points, labels = sample(2)
    model = LogisticRegression(C=0.5, tol=1e-10).fit(points, labels)
    (layer,) = api.run(
        NAME, points, labels, hidden=[], l2=2, optimizer="descent", learning_rate=1, batch_size=30,
        test_share=0, standardize=False,
    ).result["layers"]  # fmt: skip
    assert [*layer["weights"][0], *layer["biases"]] == pytest.approx(
        [*model.coef_[0], *model.intercept_], abs=1e-6
    )


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_the_layers_and_scores_are_in_the_datas_own_units(api, classes):
    points, labels = sample(classes)
    points = points * [12, 30_000] + [40, 70_000]
    result = api.run(NAME, points, labels, max_epochs=20).result
    a = points if classes else points[:, :1]
    for layer in result["layers"]:
        a = np.tanh(z := a @ np.array(layer["weights"]).T + layer["biases"])
    test = np.isin(np.arange(30), result["test_rows"])
    assert test.sum() == 9
    for part, rows in (("train", ~test), ("test", test)):
        if classes:
            said = z[:, 0] > 0 if classes == 2 else z.argmax(axis=1)
            assert result[f"{part}_accuracy"] == pytest.approx(np.mean((said == labels)[rows]))
        else:
            assert result[f"{part}_rms_error"] == pytest.approx(
                np.mean((z[:, 0] - points[:, 1])[rows] ** 2) ** 0.5
            )


def test_each_row_is_given_its_part_and_prediction():
    runner = Runner(spec_of(NAME, XOR[0], list("abba"), hidden=[4], test_share=0), at="end")
    list(runner.seek())
    assert runner.state.per_point() == {"part": ["training"] * 4, "prediction": list("abba")}


def test_the_test_points_teach_nothing(api):
    points, labels = sample(2)
    before = api.run(NAME, points, labels, max_epochs=10).result
    points[before["test_rows"]] += 50
    after = api.run(NAME, points, labels, max_epochs=10).result
    assert after["layers"] == before["layers"]
    assert after["test_loss"] != before["test_loss"]


@pytest.mark.parametrize("seed", range(5))
def test_the_default_network_separates_the_circle_and_a_larger_one_the_spiral(api, seed):
    assert on_preset(api, "circle", seed).result["test_accuracy"] >= 0.95
    points, labels = make_circles(400, noise=0.08, factor=0.4, random_state=seed)
    assert api.run(NAME, points * [1, 1000] + 5000, labels, seed=seed).result["test_accuracy"] >= 0.95
    assert on_preset(api, "spirals", seed, hidden=[8, 8, 8]).result["test_accuracy"] >= 0.95


def test_the_perceptrons_xor_is_solved_by_one_hidden_layer(api):
    (remedy,) = [
        remedy
        for remedy in api.stream(scenario("perceptron", "xor"), at="end").end["scene"]["remedies"]
        if remedy["algorithm"] == NAME
    ]
    run = api.stream(
        {"algorithm": NAME, "params": remedy["params"], "data": remedy["data"] or {"preset": "xor"}}
    )
    assert (run.status, run.result["train_accuracy"], run.result["test_accuracy"]) == ("converged", 1, None)


def test_the_pace_changes_the_steps_and_not_what_is_learnt(api):
    runs = {
        pace: on_preset(api, "moons", pace=pace, max_epochs=60, tolerance=0)
        for pace in ("quick", "epoch", "batch", "slow")
    }
    assert all(run.result == runs["quick"].result for run in runs.values())
    assert [step["iteration"] for step in runs["epoch"].steps] == list(range(61))
    assert len(runs["batch"].steps) == 1 + 60 * 21
    assert len(runs["quick"].steps) < 61


def test_a_long_epoch_is_cut_into_steps_so_that_it_can_be_stopped(api):
    spec = {
        "algorithm": NAME,
        "data": {"preset": "circle", "n": 10_000},
        "params": {"batch_size": 1, "max_epochs": 1},
    }
    assert [step["state"]["batch"] for step in api.stream(spec, scene=False).phase("batch")] == [
        2000,
        4000,
        6000,
    ]


def test_slow_mode_shows_the_numbers_of_a_hand_calculation(api):
    # Row 0, (1, 2) of class 1, goes through one tanh unit.
    spec = spec_of(
        NAME, [[1, 2], [0, 0]], [1, 0], hidden=[1], pace="slow", optimizer="descent", max_epochs=1,
        standardize=False, test_share=0, edits=set_at(0, [[[0.1, 0.5, -0.1]], [[-0.3, 2]]]),
    )  # fmt: skip
    steps = api.stream(spec).steps
    assert [step["phase"] for step in steps[1:8]] == [
        "input",
        "forward",
        "forward",
        "loss",
        "backward",
        "backward",
        "update",
    ]
    a = tanh(0.5 - 0.2 + 0.1)
    chance = 1 / (1 + exp(0.3 - 2 * a))
    delta = (chance - 1) * 2 * (1 - a * a)

    def wires(index, key):
        return [
            float(text.replace("−", "-"))
            for text in dict(replay(steps[: index + 1]))[f"network/on-{key}"]["text"]
        ]

    assert wires(2, "forward-1") == [0.5, -0.2]
    assert f"{-log(chance):.3g}" in steps[4]["caption"]
    assert wires(5, "backward-2") == pytest.approx([(chance - 1) * a], abs=0.005)
    assert wires(6, "backward-1") == pytest.approx([delta, 2 * delta], abs=0.005)


def test_a_weight_set_by_hand_takes_effect_after_its_epoch(api):
    plain = api.run(NAME, *XOR, test_share=0, max_epochs=6)
    edited = api.run(NAME, *XOR, test_share=0, max_epochs=6, edits=[[3, 2, 1, 2, 5], [6, 3, 1, 0, -7]])
    assert edited.steps[:3] == plain.steps[:3]
    assert edited.steps[3]["metrics"] != plain.steps[3]["metrics"]
    assert edited.result["layers"][1]["weights"][0][1] == pytest.approx(5, abs=0.2)
    assert (edited.result["layers"][2]["biases"], edited.status) == ([-7], "finished")


def test_every_button_on_the_diagram_leads_to_a_run(api):
    for hidden, preset in ([], "circle"), ([1, 8], "ripple"), ([1] * 6, "xor"):
        spec = {"algorithm": NAME, "data": {"preset": preset}, "params": {"hidden": hidden, "max_epochs": 1}}
        buttons = [mark for _, mark in replay(api.stream(spec).steps) if mark["type"] == "button"]
        assert len(buttons) > 8
        for button in buttons:
            assert api.stream(spec | {"params": spec["params"] | button["params"]}).status == "limit"


def test_l1_drives_the_weights_of_useless_inputs_to_zero(api):
    result = on_preset(
        api, "circle", hidden=[], features=FEATURES, l1=2, batch_size=300, learning_rate=0.01
    ).result
    weights = dict(zip(result["inputs"], np.abs(result["layers"][0]["weights"][0]), strict=True))
    assert min(weights.pop("xx"), weights.pop("yy")) > 1
    assert max(weights.values()) < 0.02


def test_an_exploding_loss_ends_as_diverged(api):
    run = on_preset(api, "ripple", activation="linear", optimizer="descent", learning_rate=3)
    assert run.status == "diverged"


@pytest.mark.parametrize(
    ("params", "field"),
    [
        ({"hidden": [9]}, "params.hidden.0"),
        ({"hidden": [2] * 7}, "params.hidden"),
        ({"features": []}, "params.features"),
        ({"features": ["y"], "task": "regression"}, "params.features"),
        ({"edits": [[0, 1, 5, 1, 0.5]]}, "params.edits.0"),
        ({"edits": [[0, 1.5, 1, 1, 0.5]]}, "params.edits.0"),
        ({"edits": [[0, 1]]}, "params.edits.0"),
    ],
)
def test_bad_settings_are_refused_by_name(api, params, field):
    assert field in str(api.refusal({"algorithm": NAME, "params": params}))


def test_pointing_explains_a_test_point_a_unit_and_a_wire(api):
    spec = scenario(NAME, "circle")
    run = api.stream(spec, at="end")
    assert "A test point" in api.explain(spec, row=run.result["test_rows"][0])["text"]
    assert "says B" in api.explain(spec, x=0, y=0)["text"]
    marks = dict(replay(run.steps))
    unit, wire = marks["network/choose-1-0"], marks["network/weight-3-0-1"]
    assert "data/unit" in api.explain(spec, panel="network", x=unit["x"], y=unit["y"])["order"]
    text = api.explain(spec, panel="network", x=wire["x"], y=wire["y"])["text"]
    assert f"{abs(run.result['layers'][2]['weights'][0][1]):.3g}" in text


@pytest.mark.parametrize("name", ["circle", "spiral", "features", "classes"])
def test_the_classifying_scenarios_succeed(api, name):
    run = api.scenario(NAME, name)
    assert run.status == "converged"
    assert run.steps[0]["metrics"]["test_accuracy"] < 0.7
    assert run.result["test_accuracy"] >= 0.95


@pytest.mark.parametrize("name", ["xor", "backpropagation"])
def test_the_xor_scenarios_need_their_hidden_layer(api, name):
    assert api.scenario(NAME, name).result["train_accuracy"] == 1
    assert api.scenario(NAME, name, hidden=[]).result["train_accuracy"] <= 0.75


def test_without_its_better_inputs_the_circle_is_not_separated(api):
    assert api.scenario(NAME, "features", features=["x", "y"]).result["train_accuracy"] < 0.75


def test_the_curve_is_fitted_about_as_closely_as_its_noise_allows(api):
    run = api.scenario(NAME, "regression")
    assert run.status == "converged"
    assert run.result["test_rms_error"] < 1.5 * 0.3


def test_overfitting_raises_the_test_loss_and_both_remedies_lower_it(api):
    run = api.stream(scenario(NAME, "overfitting"))
    assert run.result["train_accuracy"] > 0.9 > 0.8 > run.result["test_accuracy"]
    assert run.result["test_loss"] > 2 * min(step["metrics"]["test_loss"] for step in run.steps)
    stop, penalty = run.end["scene"]["remedies"]
    for remedy in stop, penalty:
        assert (
            api.scenario(NAME, "overfitting", **remedy["params"]).result["test_loss"]
            < 0.7 * run.result["test_loss"]
        )


def test_long_steps_kill_relus_and_shorter_ones_do_not(api):
    run = api.stream(scenario(NAME, "dead"))
    assert run.steps[0]["state"]["dead_units"] <= 2
    assert run.steps[-1]["state"]["dead_units"] >= 9
    assert (
        api.scenario(NAME, "dead", **run.end["scene"]["remedies"][0]["params"]).result["test_accuracy"]
        >= 0.95
    )


def test_from_zero_weights_only_the_outputs_bias_moves(api):
    *hidden, output = api.scenario(NAME, "zeros").result["layers"]
    assert not any(np.any(layer["weights"]) or np.any(layer["biases"]) for layer in hidden)
    assert not np.any(output["weights"])
    assert output["biases"] != [0]
