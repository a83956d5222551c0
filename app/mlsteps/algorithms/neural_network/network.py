"""The forward pass and backpropagation, for a batch of points at once.

An array has a row a unit and a column a point. A bias is one more weight, whose input is always 1.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal

import numpy as np
from scipy.special import expit

from mlsteps.core.arrays import Bools, Floats, Random

Output = Literal["sigmoid", "softmax", "linear"]
Rule = Callable[[Floats, Floats], object]  # writes its answer into its second argument

_ZERO, _ONE = np.array(0.0), np.array(1.0)  # NumPy is quicker with these than with Python's numbers

# Each activation a = f(z), beside its slope f′(z) in terms of a.
ACTIVATIONS: dict[str, tuple[Rule, Rule]] = {
    "tanh": (np.tanh, lambda a, out: np.subtract(_ONE, a * a, out)),
    "relu": (lambda z, out: np.maximum(z, _ZERO, out=out), np.sign),
    "sigmoid": (expit, lambda a, out: np.multiply(a, _ONE - a, out)),
    "linear": (np.positive, lambda _, out: out.fill(1)),
}


@dataclass(frozen=True)
class Network:
    """The wiring. The weights are kept apart, in one flat array called theta."""

    sizes: tuple[int, ...]  # the inputs, each hidden layer, the outputs
    activation: str
    output: Output

    @cached_property
    def _ends(self) -> list[int]:
        return [0, *accumulate((inputs + 1) * units for inputs, units in pairwise(self.sizes))]

    def layers(self, theta: Floats) -> list[Floats]:
        """Views of theta: for each layer, a row a unit, with the bias last."""
        spans = zip(pairwise(self._ends), self.sizes[1:], strict=True)
        return [theta[first:last].reshape(units, -1) for (first, last), units in spans]

    def filled(self, value: float) -> Floats:
        return np.full(self._ends[-1], value)

    @cached_property
    def is_weight(self) -> Bools:
        """False for a bias."""
        flags = self.filled(1.0)
        for layer in self.layers(flags):
            layer[:, -1] = 0
        return flags > 0

    def random_weights(self, random: Random) -> Floats:
        """Of a size that keeps the signal about as strong from layer to layer (Glorot's rule)."""
        theta = self.filled(0.0)
        for layer, (inputs, units) in zip(self.layers(theta), pairwise(self.sizes), strict=True):
            layer[:] = random.uniform(-1, 1, layer.shape) * np.sqrt(6 / (inputs + units))
        return theta

    def predictions(self, z: Floats) -> Floats:
        """From the last layer's sums: the chance of the second class, of each class, or the fitted y."""
        if self.output == "softmax":
            powers = np.exp(z - z.max(axis=0))
            return np.asarray(powers / powers.sum(axis=0))
        return expit(z) if self.output == "sigmoid" else z

    def losses(self, z: Floats, targets: Floats) -> Floats:
        """Each point's cross-entropy, or half its squared error. Either way, ∂loss/∂z = prediction − target."""
        if self.output == "linear":
            return np.asarray((z[0] - targets[0]) ** 2 / 2)
        if self.output == "sigmoid":
            return np.asarray(np.logaddexp(0, z[0] * (1 - 2 * targets[0])))
        z = z - z.max(axis=0)
        return np.asarray(np.log(np.exp(z).sum(axis=0)) - (z * targets).sum(axis=0))


class Pass:
    """Room for n points on their way through. It is used again and again: a batch is too small to pay for new arrays."""

    def __init__(self, network: Network, n: int, inputs: Floats | None = None) -> None:
        self.network, self.n = network, np.array(float(n))
        self.theta, self.gradient = network.filled(0.0), network.filled(0.0)
        self.weights, self.gradients = network.layers(self.theta), network.layers(self.gradient)
        self._activate, self._slope = ACTIVATIONS[network.activation]

        # The layers are stacked, each with a row of ones below it, so that one call finds every slope.
        ends = np.cumsum([size + 1 for size in network.sizes[:-1]])
        stacks = np.ones((ends[-1], n)), np.empty((ends[-1], n)), np.empty((ends[-1], n))
        self._hidden, self._hidden_slopes = stacks[0][ends[0] :], stacks[1][ends[0] :]
        self.fed, slopes, blame = (np.split(stack, ends[:-1]) for stack in stacks)
        self.z = np.empty((network.sizes[-1], n))
        self.values = [rows[:-1] for rows in self.fed]  # the inputs, then each hidden layer's activations
        self.slopes = [rows[:-1] for rows in slopes]
        self.deltas = [*(rows[:-1] for rows in blame), np.empty_like(self.z)]  # ∂loss/∂z, layer by layer
        self._forwards = list(zip(self.weights, self.fed, self.values[1:], strict=False))
        self._backwards = [
            (self.weights[i].T, self.deltas[i + 1], blame[i], slopes[i]) for i in range(len(ends) - 1, 0, -1)
        ]
        self._products = list(
            zip(self.deltas[1:], (rows.T for rows in self.fed), self.gradients, strict=True)
        )
        if inputs is not None:
            self.values[0][:] = inputs

    def forward(self, theta: Floats) -> Floats:
        """The last layer's sums."""
        self.theta[:] = theta
        for weights, inputs, a in self._forwards:
            weights.dot(inputs, a)  # z = W·a + b
            self._activate(a, a)  # a = f(z)
        self.weights[-1].dot(self.fed[-1], self.z)
        return self.z

    def backward(self, targets: Floats) -> Floats:
        """After `forward`: the gradient of the mean loss."""
        np.subtract(self.network.predictions(self.z), targets, self.deltas[-1])
        self._slope(self._hidden, self._hidden_slopes)
        for transposed, next_delta, delta, slope in self._backwards:
            transposed.dot(next_delta, delta)  # δ = Wᵀ·δ of the next layer
            delta *= slope  # times f′(z)
        for delta, inputs, gradient in self._products:
            delta.dot(inputs, gradient)  # ∂loss/∂w = δ of its unit × its input
        return np.asarray(self.gradient / self.n)
