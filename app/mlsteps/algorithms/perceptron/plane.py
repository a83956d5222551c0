"""The plane, or for one input the number line: the boundary, its two sides and the weight vector."""

from dataclasses import replace
from functools import cached_property
from math import hypot
from typing import Any

import numpy as np

from mlsteps.algorithms.perceptron.neuron import Neuron, Weights
from mlsteps.core.separability import Overlap
from mlsteps.data.dataset import Dataset
from mlsteps.data.presets.gates import is_truth_table
from mlsteps.scene.handles import Button, handle
from mlsteps.scene.marks import Line, Mark, Path, Points, Segments, Style, Text, hue
from mlsteps.scene.panels import Axis, Key, class_keys, data_panel

Spot = tuple[float, float]

_FAR = 50.0  # a line this many plots away is as good as gone


class Plane:
    """Its geometry is measured from the middle of the plot, in `units` that look equally long."""

    def __init__(self, data: Dataset, neuron: Neuron) -> None:
        self.neuron, self.flat = neuron, neuron.width == 1
        legend = class_keys(data)
        if list(data.classes) != [0, 1]:
            legend = [replace(key, text=f"{key.group}: {key.text}") for key in legend]
        legend.append(Key("Wrong", "muted", shape="circle", style=Style.HOLLOW))
        title = "The number line" if self.flat else "The plane"
        panel = data_panel(data, title, scaling=neuron.scaling, legend=legend, probe=True)
        if is_truth_table(data):
            panel = replace(panel, x=replace(panel.x, whole=True), y=replace(panel.y, whole=True))
        if self.flat:
            panel = replace(panel, y=Axis("", -1, 1, ticks=()), aspect=None)
        self.panel = panel
        self.middle = panel.x.lo + panel.x.span / 2, panel.y.lo + panel.y.span / 2
        self.units = panel.x.span, panel.y.span
        if panel.aspect:
            side = max(panel.x.span, panel.y.span / panel.aspect)
            self.units = side, side * panel.aspect

    def _spot(self, across: float, up: float) -> Spot:
        return self.middle[0] + across * self.units[0], self.middle[1] + up * self.units[1]

    def _locate(self, weights: Weights) -> tuple[float, float, float] | None:
        """The direction in which the sum rises, and how far along it the sum is 0. None if it is level."""
        w1, w2, b = self.neuron.own_units(weights)
        across, up = w1 * self.units[0], w2 * self.units[1]
        if not (length := hypot(across, up)):
            return None
        distance = -(w1 * self.middle[0] + w2 * self.middle[1] + b) / length
        return across / length, up / length, max(-_FAR, min(_FAR, distance))

    def _line(self, key: str, colour: str, place: tuple[float, float, float], **look: Any) -> Line:
        """The neuron fires on its left."""
        across, up, distance = place
        x, y = self._spot(across * distance, up * distance)
        return Line(key, colour, x=x, y=y, dx=up * self.units[0], dy=-across * self.units[1], **look)

    def outline(self, key: str, weights: Weights, colour: str, **look: Any) -> list[Mark]:
        place = self._locate(weights)
        return [self._line(key, colour, place, **look)] if place else []

    def boundary(self, weights: Weights) -> list[Mark]:
        if place := self._locate(weights):
            return [self._line("line", "ink", place, left=hue(1), right=hue(0), ghost=True)]
        if not weights[2] and self.neuron.at_zero == "mistake":
            return []
        everywhere = hue(self.neuron.output(weights[2], 0))
        return [self._line("level", "ink", (1, 0, -_FAR), left=everywhere)]

    def arrow(self, weights: Weights) -> list[Mark]:
        """The weight vector's direction, drawn from the boundary."""
        if not (place := self._locate(weights)):
            return []
        across, up, distance = place
        lift = 0.14 if self.flat else 0.0
        (x, y), (x2, y2), (x3, y3) = (
            self._spot(across * (distance + out), up * (distance + out) + lift) for out in (0, 0.15, 0.18)
        )
        return [
            Segments("vector", x=x, y=y, x2=x2, y2=y2, width=2.2, arrow=True),
            Text("vector-name", x=x3, y=y3, text="w", size=15),
        ]

    @cached_property
    def ground(self) -> list[Mark]:
        return [Line("axis", "muted", x=self.middle[0], y=0, dx=1, dy=0, width=1.5)] if self.flat else []

    def grips(self, start: Weights) -> list[Mark]:
        """Handles on the starting line, if it crosses the plot."""
        if not (place := self._locate(start)):
            return []
        across, up, distance = place
        w1, w2, _ = self.neuron.own_units(start)
        if self.flat:
            x, y = self._spot(across * distance, -0.2)
            grip = handle("grip", "The starting boundary", x, y, lambda x, _: {"bias": -w1 * x})
            return [grip] if abs(distance) < 0.5 else []
        first, last = -_FAR, _FAR
        for foot, way, axis, unit in zip(
            (across * distance, up * distance),
            (up, -across),
            (self.panel.x, self.panel.y),
            self.units,
            strict=True,
        ):
            reach = 0.45 * axis.span / unit
            ends = sorted((edge - foot) / (way or 1e-9) for edge in (-reach, reach))
            first, last = max(first, ends[0]), min(last, ends[1])
        if last - first < 0.05:
            return []
        p, q = (self._spot(across * distance + t * up, up * distance - t * across) for t in (first, last))
        length = hypot(q[0] - p[0], q[1] - p[1])
        if not length:
            return []
        strength = hypot(w1, w2) / length

        def through(p: Spot, q: Spot) -> dict[str, Any]:
            w1, w2 = strength * (p[1] - q[1]), strength * (q[0] - p[0])
            return {"weights": [w1, w2], "bias": -w1 * p[0] - w2 * p[1]}

        return [
            handle("grip-1", "One end of the starting line", *p, lambda x, y: through((x, y), q)),
            handle("grip-2", "The other end of the starting line", *q, lambda x, y: through(p, (x, y))),
        ]

    def offer(self) -> Button:
        """For a start that has no line to drag."""
        weights = [float(f"{1 / max(unit, 1e-90):.1g}") for unit in self.units[: self.neuron.width]]
        bias = -sum(w * x for w, x in zip(weights, self._spot(0.1, 0.0), strict=False))
        words = "Place a starting line"
        x, y = self.middle[0], self.panel.y.lo + 0.95 * self.panel.y.span
        params = {"weights": weights, "bias": float(f"{bias:.12g}")}
        return Button("place", "accent", x=x, y=y, label=words, text=words, params=params, size=13)


def proof(overlap: Overlap, data: Dataset) -> tuple[list[Mark], list[Mark]]:
    """Under the points, what lies between each class's witnesses; over them, the spot that both claim."""
    between: list[Mark] = []
    for group, shares in enumerate(overlap.shares):
        rows = np.array([*shares, *shares][: len(shares) + 1])
        between.append(
            Path(f"between-{group}", hue(group), x=data.x[rows], y=data.y[rows], width=3.5, fill=0.2)
        )
    x, y = overlap.spot
    return between, [
        Points("spot", x=x, y=y, style=Style.HOLLOW, shape="star", size=9),
        Text("spot-name", x=x, y=y, text="Needs both outputs", side="right", gap=18),
    ]
