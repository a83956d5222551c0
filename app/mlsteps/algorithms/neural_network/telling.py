"""What the steps say."""

import numpy as np

from mlsteps.algorithms.neural_network.algorithm import State, Trip
from mlsteps.algorithms.neural_network.params import ACTIVATION_NAMES, FEATURE_NAMES
from mlsteps.algorithms.neural_network.problem import Problem, Report
from mlsteps.algorithms.neural_network.stopping import standing
from mlsteps.core.arrays import Floats
from mlsteps.core.updates import RULE_TITLES
from mlsteps.core.words import count, digits_apart, num, percent
from mlsteps.scene.names import class_name
from mlsteps.scene.view import Words

WIRES_SHOW = {
    "input": "One point goes in",
    "forward": "Forward: each wire carries weight × input",
    "loss": "The answer comes out",
    "backward": "Backward: each wire shows ∂L/∂w = δ × input",
    "update": "Update: each wire shows its weight's change",
}


def short(value: float) -> str:
    """For a wire or a tile."""
    size = abs(value)
    return num(value, 1 if size < 1e-3 else 2 if size < 0.99 else 3)


def input_name(problem: Problem, feature: str) -> str:
    return FEATURE_NAMES[feature].replace(" ", f" {problem.frequency}" if problem.frequency > 1 else " ")


def unit_name(problem: Problem, layer: int, unit: int) -> str:
    sizes = problem.network.sizes
    if layer == 0:
        return f"the input {input_name(problem, problem.features[unit])}"
    if layer < len(sizes) - 1:
        return f"unit {unit + 1} of layer {layer}"
    return "the output" if sizes[-1] == 1 else f"the output for {class_name(problem.data, unit)[0]}"


def wire_name(problem: Problem, layer: int, unit: int, source: int) -> str:
    if source < 0:
        return f"The bias of {unit_name(problem, layer, unit)}"
    return f"The weight from {unit_name(problem, layer - 1, source)} to {unit_name(problem, layer, unit)}"


def on_wires(state: State, trip: Trip) -> Floats:
    """The number for each wire into the layer that the trip has reached."""
    index, work = state.layer - 1, trip.work
    if state.phase == "update":
        return state.problem.network.layers(trip.after - trip.before)[index]
    return work.weights[index] * work.fed[index].T if state.phase == "forward" else work.gradients[index]


def told_unit(state: State, trip: Trip) -> int:
    """The unit whose arithmetic is written out: the chosen one, or the one that matters most to the loss."""
    layer, unit = state.problem.params.focus or (0, 0)
    deltas = trip.work.deltas[state.layer][:, 0]
    return unit - 1 if layer == state.layer and 0 < unit <= len(deltas) else int(np.abs(deltas).argmax())


def caption(state: State, first: int, earlier: Report) -> Words:
    """`first` is the first epoch that this step covers, and `earlier` the report before it."""
    problem, report = state.problem, state.report
    if state.trip:
        return _slowly(state, state.trip)
    if state.by_hand:
        when = f"after epoch {state.iteration:,}" if state.iteration else "at the start"
        return [f"With the weights that you set {when}, ", _loss(report), f": {standing(report)}."]
    if state.phase == "start":
        weights = {"random": "The weights start at random", "zeros": "Every weight starts at 0"}
        start = weights.get(problem.params.init, "Every weight starts at 0.5")
        return [f"{start}, so the network can only guess: {standing(report)}."]
    if state.phase == "batch":
        assert state.batch is not None
        when = f"Epoch {state.iteration:,}, batch {state.number:,} ({count(len(state.batch), 'point')})"
    else:
        when = (
            f"Epochs {first:,} to {state.iteration:,}"
            if first < state.iteration
            else f"Epoch {state.iteration:,}"
        )
    was, now = earlier.train.loss, report.train.loss
    digits = digits_apart(was, now, most=4)
    verb = "stays at" if num(was, digits) == num(now, digits) else "falls to" if now < was else "rises to"
    died = report.deaths - earlier.deaths
    note = f" {count(died, 'ReLU')} died." if died > 0 else ""
    return [
        f"{when}: the ",
        ("training loss", "accent"),
        f" {verb} {num(now, digits)}; {standing(report)}.{note}",
    ]


def _loss(report: Report) -> tuple[str, str]:
    return f"the training loss is {num(report.train.loss)}", "accent"


def _slowly(state: State, trip: Trip) -> Words:
    problem, work, layer = state.problem, trip.work, state.layer
    params, last = problem.params, layer == len(work.weights)
    if state.phase == "input":
        x, y = problem.data.points[trip.row].tolist()
        scaled = " Its inputs are standardized first." if params.standardize else ""
        return [
            f"Epoch {state.iteration:,}, batch {state.number}: follow ",
            ("the point", "accent"),
            f" at ({num(x)}, {num(y)}) through the network.{scaled}",
        ]
    if state.phase == "loss":
        loss = num(float(problem.network.losses(work.z, trip.target)[0]))
        return [*verdict(problem, work.z, trip.row), f" That makes its loss {loss}."]
    if state.phase == "update":
        assert state.batch is not None
        rule = "Descent" if params.optimizer == "descent" else RULE_TITLES[params.optimizer]
        whose = (
            "this point's gradient"
            if len(state.batch) == 1
            else f"the mean gradient of all {len(state.batch):,} points in the batch"
        )
        return [f"{rule} now moves every weight, by {whose}, and ", _loss(state.report), "."]

    unit = told_unit(state, trip)
    name = unit_name(problem, layer, unit), "accent"
    if state.phase == "forward":
        total = num(float(on_wires(state, trip)[unit].sum()))
        if not last:
            a = num(float(work.values[layer][unit, 0]))
            return [
                "Forward: ",
                name,
                f" adds its weighted inputs and its bias to get {total}, which {_activation(problem)} turns into {a}.",
            ]
        if problem.fitting:
            return [
                "Forward: ",
                name,
                f" adds its weighted inputs and its bias. The sum, {total}, is the standardized prediction.",
            ]
        chance = percent(float(problem.network.predictions(work.z)[unit, 0]))
        group = class_name(problem.data, unit if len(work.z) > 1 else 1)
        return [
            "Forward: ",
            ("the output", "accent"),
            f" sums to {total}, which the {problem.network.output} turns into a chance of {chance} for ",
            group,
            ".",
        ]
    delta = num(float(work.deltas[layer][unit, 0]))
    if last:
        return [
            "Backward: the blame δ of ",
            name,
            f" is its answer less the target, {delta}. A weight's gradient is δ times its input.",
        ]
    slope = num(float(work.slopes[layer][unit, 0]))
    return [
        "Backward: ",
        name,
        f" gathers the next layer's blame through its weights and multiplies by its slope, {slope}, so its δ is {delta}.",
    ]


def _activation(problem: Problem) -> str:
    name = ACTIVATION_NAMES[problem.params.activation]
    return {"sigmoid": "the sigmoid", "linear": "the linear activation"}.get(name, name)


def verdict(problem: Problem, z: Floats, row: int | None) -> Words:
    """The network's answer for one position, against the truth if that is one of the points."""
    if problem.classes is None:
        said = f"The network predicts y = {num(float(problem.y_scaling.undo(z)[0, 0]), 4)}"
        return [
            f"{said}." if row is None else f"{said}, and the point has y = {num(problem.data.y[row], 4)}."
        ]
    chances = problem.network.predictions(z)[:, 0]
    chances = np.array([1 - chances[0], chances[0]]) if len(z) == 1 else chances
    choice = int(problem.choices(z)[0])
    chance = "over 99.99%" if chances[choice] > 0.9999 else percent(float(chances[choice]))
    words: Words = ["The network says ", class_name(problem.data, choice), f", with a chance of {chance}"]
    if row is None:
        return [*words, "."]
    if (truth := int(problem.classes[row])) == choice:
        return [*words, ", and it is right."]
    return [*words, ", but the point is ", class_name(problem.data, truth), "."]
