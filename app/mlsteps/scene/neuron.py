"""One neuron in a `diagram()` panel, with a sample's numbers travelling through it from left to right."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlsteps.scene.marks import Cells, Mark, Segments
from mlsteps.scene.table import brief

# The left and right edges of each column.
_NAME, _INPUT, _WEIGHT, _PRODUCT = (0.0, 0.05), (0.055, 0.165), (0.19, 0.395), (0.42, 0.545)
_SUM, _RULE, _OUTPUT = (0.6, 0.73), (0.77, 0.87), (0.91, 1.0)
_TOP = 0.86  # the headings lie above this
_MIDDLE = _TOP / 2


@dataclass(frozen=True)
class Signal:
    """A sample on its way through. Those that follow each other need different `turn`s."""

    turn: int
    inputs: Sequence[float]
    total: float
    output: str | None = None  # None until it gets there
    colour: str = "ink"  # the output's


class NeuronDiagram:
    """The bias is drawn as one more weight, whose input is always 1."""

    def __init__(self, inputs: Sequence[str], weights: Sequence[str], rule: str, digits: int = 3) -> None:
        """The names of the inputs and of their weights, and the activation in a few characters."""
        self.names, self.digits = [*weights, "b"], digits
        lanes = len(self.names)
        self.half = min(0.11, 0.4 * _TOP / lanes)
        self.lanes = [_TOP * (1 - (lane + 0.5) / lanes) for lane in range(lanes)]
        self._in_lanes = [y - self.half for y in self.lanes], [y + self.half for y in self.lanes]
        columns = (_INPUT, _WEIGHT, _PRODUCT, _SUM, _OUTPUT)
        self._fixed: list[Mark] = [
            Cells(
                "headings",
                x=[left - 0.02 for left, _ in columns],
                x2=[right + 0.02 for _, right in columns],
                y=_TOP,
                y2=1,
                text=["Input", "Weight", "Product", "Sum", "Output"],
                fill=0,
                ink="muted",
                size=12,
            ),
            replace(self._lane_boxes("names", _NAME, [*inputs, ""], "muted"), stroke=None, fill=0),
            Segments("axon", "faint", x=_SUM[1], y=_MIDDLE, x2=_OUTPUT[0], y2=_MIDDLE, width=1.5, arrow=True),
            self._box("rule", _RULE, rule, "muted", radius=4, bold=False),
        ]
        self._idle = [
            self._lane_boxes("inputs", _INPUT, [*[""] * len(inputs), "1"], "muted"),
            self._box("sum", _SUM, "Σ", "muted"),
            self._box("output", _OUTPUT, "", "muted"),
        ]
        # Unseen until their turn, when they glide out from here.
        self._waiting = [
            [
                replace(self._lane_boxes(f"products{turn}", _INPUT, [], "accent"), opacity=0, still=True),
                replace(self._box(f"answer{turn}", _SUM, "", "accent"), opacity=0, still=True),
            ]
            for turn in (0, 1)
        ]
        self._wired: tuple[Any, list[Mark]] = None, []

    def _cells(self, key: str, span: tuple[float, float], text: list[str], ink: str, **look: Any) -> Cells:
        look = {"radius": 12, "bold": True, "stroke": "faint" if ink in ("muted", "ink") else ink, **look}
        return Cells(key, "panel", x=span[0], x2=span[1], text=text, ink=ink, width=1.5, size=15, **look)

    def _lane_boxes(
        self, key: str, span: tuple[float, float], text: list[str], ink: str, **look: Any
    ) -> Cells:
        return self._cells(key, span, text, ink, y=self._in_lanes[0], y2=self._in_lanes[1], **look)

    def _box(self, key: str, span: tuple[float, float], text: str, ink: str, **look: Any) -> Cells:
        return self._cells(key, span, [text], ink, y=_MIDDLE - self.half, y2=_MIDDLE + self.half, **look)

    def _wires(self, weights: Sequence[float], changed: bool) -> list[Mark]:
        """The stronger a weight, the thicker its wire."""
        if self._wired[0] != (weights, changed):
            strongest = max(map(abs, weights)) or 1.0
            width = np.array([1 + 4 * abs(weight) / strongest for weight in weights]).round(1)
            text = [f"{name} = {brief(w, self.digits)}" for name, w in zip(self.names, weights, strict=True)]
            bend, y = _PRODUCT[1], self.lanes
            marks: list[Mark] = [
                Segments("wires", "faint", x=_INPUT[1], y=y, x2=bend, y2=y, width=width),
                Segments("joins", "faint", x=bend, y=y, x2=_SUM[0] + 0.02, y2=_MIDDLE, width=width),
                self._lane_boxes("weights", _WEIGHT, text, "accent" if changed else "ink", radius=4),
            ]
            self._wired = (weights, changed), marks
        return self._wired[1]

    def marks(self, weights: Sequence[float], signal: Signal | None = None) -> list[Mark]:
        """`weights` ends with the bias."""
        marks = [*self._wires(weights, changed=False), *self._fixed]
        if signal is None:
            return [*marks, *self._idle, *self._waiting[0], *self._waiting[1]]
        turn, inputs = signal.turn % 2, [*signal.inputs, 1.0]
        products = [brief(w * x, self.digits) for w, x in zip(weights, inputs, strict=True)]
        answer = self._waiting[turn][1]
        if signal.output is not None:
            answer = self._box(answer.key, _OUTPUT, signal.output, signal.colour)
        return [
            *marks,
            self._inputs(signal.inputs),
            self._box("sum", _SUM, brief(signal.total, self.digits), "accent"),
            self._idle[2],
            self._lane_boxes(f"products{turn}", _PRODUCT, products, "accent"),
            answer,
            *self._waiting[1 - turn],
        ]

    def learning(self, weights: Sequence[float], inputs: Sequence[float]) -> list[Mark]:
        """The weights lit up, beside the inputs that have just changed them."""
        rest = [*self._idle[1:], *self._waiting[0], *self._waiting[1]]
        return [*self._wires(weights, changed=True), *self._fixed, self._inputs(inputs), *rest]

    def _inputs(self, inputs: Sequence[float]) -> Cells:
        return self._lane_boxes("inputs", _INPUT, [brief(x, self.digits) for x in (*inputs, 1)], "ink")
