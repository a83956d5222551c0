"""What to try after a run of the perceptron."""

import numpy as np

from mlsteps.algorithms.perceptron.algorithm import State
from mlsteps.algorithms.perceptron.params import Params
from mlsteps.core import limits
from mlsteps.core.steps import Ending
from mlsteps.core.words import num
from mlsteps.data.dataset import Dataset
from mlsteps.data.presets.gates import GATES, is_truth_table
from mlsteps.scene.view import Remedy


def remedies(data: Dataset, params: Params, last: State, ending: Ending) -> list[Remedy]:
    scale = [] if params.standardize else [Remedy("Standardize", {"standardize": True})]
    if last.overlap:
        narrow, wide = sorted((float(np.ptp(data.x)), float(np.ptp(data.y))))
        return [*(scale if 0 < 30 * narrow < wide else []), *_beyond_a_line(data, last)][:2]
    if not params.learning and last.neuron.errors(last.weights):
        learn = Remedy("Let it learn", {"learn": True, "learning_rate": params.learning_rate or 0.1})
        bias = _curing_bias(data, last)
        return [learn] if bias is None else [Remedy(f"Set the bias to {num(bias, 6)}", {"bias": bias}), learn]
    if ending.status != "limit":
        return []
    more = min(max(10 * last.iteration, 100), limits.ITERATIONS)
    return [Remedy("Allow more epochs", {"max_epochs": more}), *scale]


def _beyond_a_line(data: Dataset, last: State) -> list[Remedy]:
    label, network = "Add a hidden layer", {"hidden": [4], "test_share": 0}
    if is_truth_table(data) and tuple(last.neuron.targets.tolist()) == GATES["xor"]:
        return [Remedy(label, network, "neural-network", {"preset": "xor"})]
    if last.neuron.width == 1:
        return []
    return [
        Remedy(label, network, "neural-network"),
        Remedy("Try logistic regression", {}, "logistic-regression"),
    ]


def _curing_bias(data: Dataset, last: State) -> float | None:
    """A short number that, as the bias, makes these weights right for every row."""
    w1, w2, _ = last.neuron.own_units(last.weights)
    sums, targets = w1 * data.x + w2 * data.y, last.neuron.targets
    low, high = -float(np.min(sums[targets == 1])), -float(np.max(sums[targets == 0]))
    margin = 0.1 * (high - low)
    shortened = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(1, 7))
    return next((b for b in shortened if low + margin < b < high - margin and abs(b) <= limits.NUMBER), None)
