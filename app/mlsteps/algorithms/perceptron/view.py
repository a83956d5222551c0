"""What the perceptron looks like: the same weights as a line, as a neuron and as a table."""

from functools import cached_property, lru_cache

import numpy as np

from mlsteps.algorithms.perceptron.algorithm import FEW_ROWS, State
from mlsteps.algorithms.perceptron.neuron import Weights
from mlsteps.algorithms.perceptron.params import Params
from mlsteps.algorithms.perceptron.plane import Plane, proof
from mlsteps.algorithms.perceptron.quiz import Quiz
from mlsteps.algorithms.perceptron.remedies import remedies
from mlsteps.algorithms.perceptron.rows import Rows
from mlsteps.algorithms.perceptron.telling import DIGITS, Telling
from mlsteps.core.arrays import frozen
from mlsteps.core.steps import Ending
from mlsteps.data.dataset import Dataset
from mlsteps.scene.curve import Curve, curve_panel
from mlsteps.scene.marks import DATA_GROUP, DATA_X, DATA_Y, Mark, Points, Style, Title, hue
from mlsteps.scene.neuron import NeuronDiagram, Signal
from mlsteps.scene.panels import Panel, diagram
from mlsteps.scene.questions import Question
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words


class PerceptronView(View[Dataset, Params, State]):
    first: State
    before: State
    latest: State

    def __init__(self, data: Dataset, params: Params) -> None:
        super().__init__(data, params)
        self.curve = Curve("mistakes")
        self.charted = len(data) > FEW_ROWS and params.learning
        self.turn = 0  # rows that have gone through the neuron
        self.row = 0  # the last of them
        # These change only with the weights, so most steps reuse the last ones.
        self._split = lru_cache(1)(self._split_by)
        self._table = lru_cache(1)(lambda weights, shown: self.rows.marks(weights, shown))

    def observe(self, state: State) -> None:
        if state.phase == "start":
            self.first = self.latest = state
        self.before, self.latest = self.latest, state
        if state.row is not None:
            self.turn += state.row != self.before.row
            self.row = state.row
        elif state.phase == "epoch":
            self.curve.add(state.iteration, state.mistakes)

    @cached_property
    def telling(self) -> Telling:
        return Telling(self.data, self.params, self.first.neuron)

    @cached_property
    def plane(self) -> Plane:
        return Plane(self.data, self.first.neuron)

    @cached_property
    def rows(self) -> Rows:
        return Rows(self.telling)

    @cached_property
    def neuron(self) -> NeuronDiagram:
        telling = self.telling
        return NeuronDiagram(telling.input_names, telling.weight_names, f"{telling.fires} 0?", DIGITS)

    @cached_property
    def grips(self) -> list[Mark]:
        return self.plane.grips(self.first.weights)

    @cached_property
    def start_line(self) -> list[Mark]:
        return self.plane.outline("start", self.first.weights, "accent", width=1.0, opacity=0.35)

    def panels(self) -> list[Panel]:
        title = "The neuron, on standardized inputs" if self.params.standardize else "The neuron"
        panels = [
            self.plane.panel,
            diagram("neuron", title, column=1),
            diagram("table", "The rows", column=1, height=1.15, probe=True),
        ]
        if self.charted:
            panels.append(
                curve_panel("mistakes", "Mistakes in each epoch", "", self.curve, column=1, height=0.72)
            )
        return panels

    def marks(self, state: State) -> Scene:
        shown = self.rows.around(self.row)
        table = self._table(state.weights, shown)
        if state.row is not None:
            table = [self.rows.table.outline("now", state.row - shown.start), *table]
        scene = {"data": self._on_plane(state), "neuron": self._on_neuron(state), "table": table}
        return scene | {"mistakes": self.curve.so_far()} if self.charted else scene

    def _split_by(self, weights: Weights) -> tuple[list[Mark], list[Mark]]:
        """What lies under the points; then the points, hollow where they are wrong, and what lies over them."""
        style = frozen(self.first.neuron.wrong(weights) * np.uint8(Style.HOLLOW))
        return [*self.plane.boundary(weights), *self.plane.ground, *self.start_line], [
            Points("points", x=DATA_X, y=DATA_Y, group=DATA_GROUP, style=style),
            *self.plane.arrow(weights),
            Title("title", text=self.telling.title(weights)),
        ]

    def _on_plane(self, state: State) -> list[Mark]:
        under, over = (list(marks) for marks in self._split(state.weights))
        if state.phase == "update":
            under += self.plane.outline("was", self.before.weights, "muted", width=1.5, dashed=True)
        if state.row is not None:
            over.append(self.ring("now", "accent", state.row))
        if state.overlap:
            between, spot = proof(state.overlap, self.data)
            # The vector would only distract from an argument about every line.
            over = [*between, *(mark for mark in over if not mark.key.startswith("vector")), *spot]
        if state.phase == "start" and not self.grips:
            over.append(self.plane.offer())
        return [*under, *over, *self.grips]

    def ring(self, key: str, colour: str, row: int) -> Points:
        x, y = float(self.data.x[row]), float(self.data.y[row])
        return Points(key, colour, x=x, y=y, style=Style.RING, size=17 if len(self.data) <= 12 else 12)

    def _on_neuron(self, state: State) -> list[Mark]:
        weights = (*state.weights[: state.neuron.width], state.weights[2])
        if state.row is None:
            return self.neuron.marks(weights)
        inputs = self.telling.inputs(state.row)
        if state.phase == "update":
            return self.neuron.learning(weights, inputs)
        output = None if state.phase == "sum" else self.telling.output_text(state.total)
        colour = hue(int(output)) if output in ("0", "1") else "muted"
        return self.neuron.marks(weights, Signal(self.turn, inputs, state.total, output, colour))

    def backdrop(self, last: State) -> Scene:
        return {"mistakes": self.curve.whole()} if self.charted else {}

    def caption(self, state: State) -> Words:
        return self.telling.caption(state, self.before)

    def formula(self, state: State) -> list[str]:
        return self.telling.formula(state, self.before)

    def event(self, state: State) -> str | None:
        if state.phase == "epoch" and self.params.learning:
            return "Converged" if not state.mistakes else None if state.repeats is None else "It repeats"
        if state.phase == "compare" and state.error:
            return "Mistake"
        return "No line can work" if state.overlap else None

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        row, shown = probe.row, self.rows.around(self.row)
        if row is None and probe.panel == "data":
            x1, x2 = state.neuron.scaling.apply(np.array([probe.x, probe.y])).tolist()
            return Explanation(self.telling.why(state.weights, x1, x2, None))
        if row is None:
            place, _ = self.rows.table.cell_at(probe.x, probe.y)
            if probe.panel != "table" or place is None:
                return None
            row = shown[place]
        marks: Scene = {
            "data": [self.ring("asked", "ink", row)],
            "table": [self.rows.table.outline("asked", row - shown.start, colour="ink")]
            if row in shown
            else [],
        }
        return Explanation(
            self.telling.why(state.weights, state.neuron.x1[row], state.neuron.x2[row], row), marks
        )

    @cached_property
    def quiz(self) -> Quiz:
        return Quiz(self)

    def question(self, state: State) -> Question | None:
        return self.quiz.question(state)

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        return remedies(self.data, self.params, last, ending)
