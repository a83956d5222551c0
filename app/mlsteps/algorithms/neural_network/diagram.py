"""The network's diagram: a small map in each unit, and a wire for each weight."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from mlsteps.algorithms.neural_network import telling
from mlsteps.algorithms.neural_network.algorithm import State, Trip
from mlsteps.algorithms.neural_network.controls import Controls
from mlsteps.algorithms.neural_network.layout import FOOT, Layout, Wire
from mlsteps.algorithms.neural_network.maps import NEGATIVE, POSITIVE, SIGNED, Maps
from mlsteps.algorithms.neural_network.problem import Problem
from mlsteps.core.arrays import Floats
from mlsteps.core.words import count
from mlsteps.scene.fields import as_bytes
from mlsteps.scene.images import Image
from mlsteps.scene.links import Links
from mlsteps.scene.marks import Cells, Mark, Points, Style, Text, Title, hue
from mlsteps.scene.panels import Panel


def widths(weights: Floats) -> Any:
    """Signed bytes that grow ever more slowly, so that one huge weight hides nothing. Only 0 gives 0."""
    size = np.abs(weights)
    return (np.sign(weights) * np.ceil(127 * size / (size + 3))).astype(np.int8)


def _image(key: str, maps: Maps, corners: dict[str, Any]) -> Image:
    size = maps.size
    return Image(
        key, columns=size, rows=size, values=(), ramp=SIGNED, fit=True, radius=6, stroke="muted", **corners
    )


class Diagram:
    def __init__(self, problem: Problem, panel: Panel) -> None:
        self.problem, self.layout = problem, Layout(problem)
        self.controls = Controls(problem, self.layout)
        self.maps = Maps(problem, panel, 32 if sum(problem.params.hidden) < 13 else 20)
        self.outputs = Maps(problem, panel, 48 if len(problem.targets) == 1 else 32)
        self._drawn: tuple[Floats, list[Mark]] | None = None

    def marks(self, state: State) -> list[Mark]:
        wires = replace(self._wires, values=widths(state.theta[self.problem.network.is_weight]))
        units = [*self._fixed, *self._units(state), *self.controls.buttons, self._title(state)]
        if state.trip:
            lit, numbers = self._trip(state, state.trip)
            return [replace(wires, opacity=0.25), *lit, *units, *numbers]
        handles = [] if state.phase == "batch" else self.controls.handles(state)
        if not (focus := self.controls.focus):
            return [wires, *units, *handles]
        grips = {wire: spot for wire, spot in self.controls.grips.items() if wire[:2] == focus}
        weights = self.problem.network.layers(state.theta)[focus[0] - 1][focus[1]]
        x, y = np.array(list(grips.values())).T
        texts = [*map(telling.short, weights[:-1].tolist()), f"bias {telling.short(weights[-1])}"]
        numbers = [Text("weights", x=x.tolist(), y=y.tolist(), text=texts, side="below", gap=5, size=12)]
        lit = [self.lit("lit", list(grips)[:-1], weights[:-1])]
        return [replace(wires, opacity=0.3), *lit, *units, *handles, *numbers]

    def lit(self, key: str, wires: list[Wire], values: Floats) -> Links:
        ends: dict[str, Any] = self.layout.ends(wires)
        return replace(self._wires, key=key, opacity=1.0, still=True, values=widths(values), **ends)

    @cached_property
    def _wires(self) -> Links:
        ends: dict[str, Any] = self.layout.ends(self.layout.wires)
        unit = (8 if len(self.layout.wires) < 40 else 5.5) / 127
        return Links("wires", POSITIVE, 0.9, low=NEGATIVE, unit=unit, lead=self.layout.lead, **ends)

    @cached_property
    def _fixed(self) -> list[Mark]:
        problem, layout = self.problem, self.layout
        marks: list[Mark] = []
        for used in (True, False):
            names = [name for name in problem.offered if (name in problem.features) == used]
            if names:
                ys = np.array([layout.slots[name] for name in names])
                corners = layout.tiles([0], [ys], used)
                tiles = replace(_image(f"inputs-{used}", self.maps, corners), values=self.maps.inputs(names))
                labels = Cells(
                    f"names-{used}",
                    x=0.0,
                    x2=float(corners["x"][0]),
                    y=ys - 0.05,
                    y2=ys + 0.05,
                    text=[telling.input_name(problem, name) for name in names],
                    fill=0,
                    ink="ink" if used else "muted",
                    size=13 if used else 12,
                    bold=used,
                )
                marks += [tiles if used else replace(tiles, opacity=0.35), labels]
        key = Text(
            "key",
            x=[0.24, 0.44],
            y=FOOT,
            text=["— negative", "— positive"],
            group=[0, 1],
            size=12,
            bold=False,
        )
        return [*marks, key]

    @cached_property
    def _tiles(self) -> list[Image]:
        """The hidden units, if any, and then the outputs. Each of several outputs has its class's colour."""
        layout, last = self.layout, len(self.layout.sizes) - 1
        hidden = (
            [_image("hidden", self.maps, layout.tiles(range(1, last), layout.y[1:-1]))] if last > 1 else []
        )
        if layout.sizes[-1] == 1:
            return [*hidden, _image("output", self.outputs, layout.tiles([last], layout.y[-1:]))]
        return hidden + [
            replace(
                _image(f"output-{group}", self.outputs, layout.tiles([last], [y])), ramp=("panel", hue(group))
            )
            for group, y in enumerate(layout.y[-1][:, None])
        ]

    def _units(self, state: State) -> list[Mark]:
        if self._drawn and self._drawn[0] is state.theta:
            return self._drawn[1]
        maps, network = self.maps, self.problem.network
        maps.work.forward(state.theta)
        answers = network.predictions(self.outputs.work.forward(state.theta))
        values = [maps.pictures(np.concatenate(maps.work.values[1:]))] if self.problem.params.hidden else []
        if network.output == "softmax":
            values += list(as_bytes(1.7 * answers - 1))
        else:
            values.append(self.outputs.pictures(answers if self.problem.fitting else 2 * answers - 1))
        marks: list[Mark] = [replace(tile, values=own) for tile, own in zip(self._tiles, values, strict=True)]
        if state.report.deaths:
            layers = list(enumerate(state.report.dead, 1))
            x = np.concatenate([np.full(dead.sum(), self.layout.x[layer]) for layer, dead in layers])
            y = np.concatenate([self.layout.y[layer][dead] for layer, dead in layers])
            marks.append(Points("dead", "bad", x=x, y=y, style=Style.CROSS, size=6, still=True))
        self._drawn = state.theta, marks
        return marks

    def _title(self, state: State) -> Title:
        network, deaths = self.problem.network, state.report.deaths
        text = f"{len(state.theta)} weights and biases: press a unit to set its own"
        if state.trip:
            text = telling.WIRES_SHOW[state.phase]
        elif deaths:
            text = f"The network: {deaths} of {count(sum(network.sizes[1:-1]), 'hidden unit')} dead"
        return Title("title", text=text)

    def _trip(self, state: State, trip: Trip) -> tuple[list[Mark], list[Mark]]:
        """What lies under the tiles, and the numbers on them and on the wires."""
        layout, work, layer = self.layout, trip.work, state.layer
        answers = [*work.values, self.problem.network.predictions(work.z)]
        numbers: list[Mark] = []
        for at in range(len(answers) if state.phase in ("backward", "update") else layer + 1):
            if len(answers) > 5 and at not in (layer - 1, layer):
                continue  # a deep network has no room for the rest
            back = state.phase == "backward" and at >= layer
            texts = [
                f"{'δ ' * back}{telling.short(value)}"
                for value in (work.deltas if back else answers)[at][:, 0]
            ]
            now = at == layer and state.phase != "update"
            numbers += self.tags(
                f"{'delta' if back else 'value'}-{at}", at, texts, "accent" if now else "muted"
            )
        if state.phase in ("input", "loss"):
            return [], numbers
        wires = layout.into(layer, telling.told_unit(state, trip), most=6)
        shown = telling.on_wires(state, trip)[[wire[1] for wire in wires], [wire[2] for wire in wires]]
        x, y = layout.spots(wires).T.tolist()
        key = f"{state.phase}-{layer}"
        numbers.append(
            Text(f"on-{key}", x=x, y=y, text=[*map(telling.short, shown.tolist())], size=12, still=True)
        )
        return [self.lit(key, wires, 2.5 * shown / (np.abs(shown).max() or 1))], numbers

    def tags(self, key: str, layer: int, texts: list[str], colour: str) -> list[Mark]:
        """A number across each unit of a layer."""
        x, y = self.layout.x[layer], self.layout.y[layer]
        reach = min(0.012 + 0.0065 * max(map(len, texts)), 0.46 * (self.layout.x[1] - self.layout.x[0]))
        box: dict[str, Any] = {"x": x - reach, "x2": x + reach, "y": y - 0.034, "y2": y + 0.034}

        return [
            Cells(
                key,
                "panel",
                text=texts,
                fill=0.94,
                stroke=colour,
                width=1.0 if colour == "muted" else 1.8,
                size=12.5,
                bold=True,
                radius=5,
                **box,
            )
        ]
