"""What can be pressed and dragged on the diagram."""

from functools import cached_property

from mlsteps.algorithms.neural_network import telling
from mlsteps.algorithms.neural_network.algorithm import State
from mlsteps.algorithms.neural_network.layout import FOOT, HEADINGS, Layout, Wire
from mlsteps.algorithms.neural_network.params import LARGEST_EDIT, MOST_EDITS, MOST_LAYERS, MOST_UNITS
from mlsteps.algorithms.neural_network.problem import Problem
from mlsteps.core.words import count
from mlsteps.scene.handles import Button, Handle
from mlsteps.scene.marks import Cells, Mark

_DRAG = 12.0  # what a drag of the panel's whole height adds to a weight


class Controls:
    def __init__(self, problem: Problem, layout: Layout) -> None:
        self.problem, self.layout, self.params = problem, layout, problem.params
        layer, unit = self.params.focus or (0, 0)
        sizes = layout.sizes
        self.focus = (layer, unit - 1) if 0 < layer < len(sizes) and 0 < unit <= sizes[layer] else None

    @cached_property
    def buttons(self) -> list[Mark]:
        return [*self._inputs(), *self._units(), *self._layers(), *self._choosers()]

    def _inputs(self) -> list[Mark]:
        marks: list[Mark] = []
        used = self.problem.features
        for name, y in self.layout.slots.items():
            if after := [other for other in self.problem.offered if (other in used) != (other == name)]:
                label = f"{'Remove' if name in used else 'Add'} the input {telling.input_name(self.problem, name)}"
                marks.append(
                    Button(f"input-{name}", x=self.layout.x[0], y=y, label=label, params={"features": after})
                )
        return marks

    def _units(self) -> list[Mark]:
        hidden, xs = self.params.hidden, self.layout.x
        reach = min(0.085, 0.27 * (xs[1] - xs[0]))
        size = 9 if len(hidden) < 4 else 7.5
        marks: list[Mark] = []
        for index, units in enumerate(hidden):
            for text, by, verb in (("−", -1, "Remove a unit from"), ("+", 1, "Add a unit to")):
                if 0 < units + by <= MOST_UNITS:
                    marks.append(
                        Button(
                            f"units-{index}{text}",
                            x=xs[index + 1] + by * reach,
                            y=HEADINGS,
                            text=text,
                            size=size,
                            label=f"{verb} layer {index + 1}",
                            params={"hidden": [*hidden[:index], units + by, *hidden[index + 1 :]]},
                        )
                    )
        names = [count(units, "unit") if len(hidden) < 3 else str(units) for units in hidden]
        spans = [0.07, *[0.7 * reach] * len(hidden), 0.07]
        headings = Cells(
            "headings",
            x=[x - span for x, span in zip(xs, spans, strict=True)],
            x2=[x + span for x, span in zip(xs, spans, strict=True)],
            y=HEADINGS - 0.05,
            y2=HEADINGS + 0.05,
            text=["Inputs", *names, "Output"],
            fill=0,
            ink="muted",
            size=12,
        )
        return [headings, *marks]

    def _layers(self) -> list[Mark]:
        hidden = self.params.hidden
        choices = [
            (0.7, "− layer", "Remove the last hidden layer", hidden[:-1], bool(hidden)),
            (
                0.9,
                "+ layer",
                "Add a hidden layer",
                [*hidden, hidden[-1] if hidden else 4],
                len(hidden) < MOST_LAYERS,
            ),
        ]
        return [
            Button(text, x=x, y=FOOT, text=text, label=label, params={"hidden": after})
            for x, text, label, after, possible in choices
            if possible
        ]

    def _choosers(self) -> list[Mark]:
        layout = self.layout
        return [
            Button(
                f"choose-{layer}-{unit}",
                x=layout.x[layer],
                y=y,
                label=f"{'Hide' if chosen else 'Show'} the weights of {telling.unit_name(self.problem, layer, unit)}",
                params={"focus": None if chosen else [layer, unit + 1]},
            )
            for layer in range(1, len(layout.sizes))
            for unit, y in enumerate(layout.y[layer].tolist())
            for chosen in [self.focus == (layer, unit)]
        ]

    @cached_property
    def grips(self) -> dict[Wire, tuple[float, float]]:
        """Where there is room, and on the chosen unit, whose bias is its input -1."""
        grips: dict[Wire, tuple[float, float]] = {}
        for layer in range(1, len(self.layout.sizes)):
            chosen = self.focus[1] if self.focus and self.focus[0] == layer else -1
            if wires := self.layout.into(layer, chosen, most=4):
                grips |= zip(wires, self.layout.spots(wires).tolist(), strict=True)
        return grips | ({(*self.focus, -1): self.layout.bias_spot(*self.focus)} if self.focus else {})

    def handles(self, state: State) -> list[Mark]:
        """A drag sets the weight as it stands after this epoch, and drops the edits made in later ones."""
        layers = [layer.tolist() for layer in self.problem.network.layers(state.theta)]
        earlier = [edit for edit in self.params.edits if edit[0] <= state.iteration]
        marks: list[Mark] = []
        for (layer, unit, source), (x, y) in self.grips.items():
            place: list[float] = [state.iteration, layer, unit + 1, source + 1]
            kept, weight = [edit for edit in earlier if edit[:4] != place], layers[layer - 1][unit][source]
            if len(kept) >= MOST_EDITS or abs(weight) > LARGEST_EDIT - _DRAG:
                continue
            fixed = [[0] * 5] * len(kept)
            marks.append(
                Handle(
                    f"weight-{layer}-{unit}-{source}",
                    "accent" if self.focus == (layer, unit) else "muted",
                    x=x,
                    y=y,
                    size=4.5 if self.focus == (layer, unit) else 2.8,
                    label=self._labels[layer, unit, source],
                    sets={
                        "edits": [
                            [*kept, [*place, round(weight, 3)]],
                            [*fixed, [0] * 5],
                            [*fixed, [0, 0, 0, 0, _DRAG]],
                        ]
                    },
                    also={"focus": [layer, unit + 1]},
                )
            )
        return marks

    @cached_property
    def _labels(self) -> dict[Wire, str]:
        return {wire: telling.wire_name(self.problem, *wire) for wire in self.grips}
