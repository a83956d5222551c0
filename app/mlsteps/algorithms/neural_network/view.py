"""What training looks like: the answer over the data, the network's diagram, and the losses."""

from dataclasses import replace
from functools import cached_property
from math import log

import numpy as np

from mlsteps.algorithms.neural_network import formulas, telling, why
from mlsteps.algorithms.neural_network.algorithm import State
from mlsteps.algorithms.neural_network.diagram import Diagram
from mlsteps.algorithms.neural_network.network import Pass
from mlsteps.algorithms.neural_network.params import Params
from mlsteps.algorithms.neural_network.problem import Problem, Report
from mlsteps.algorithms.neural_network.remedies import remedies
from mlsteps.core.arrays import Floats, Ints, frozen
from mlsteps.core.steps import Ending
from mlsteps.core.words import num, percent
from mlsteps.data.dataset import Dataset
from mlsteps.scene.curve import Curve, curve_panel
from mlsteps.scene.fields import Grid, leads
from mlsteps.scene.marks import DATA_GROUP, DATA_X, DATA_Y, Mark, Path, Points, Style, Text, Title, hue
from mlsteps.scene.panels import Key, Panel, class_keys, data_panel, diagram
from mlsteps.scene.scores import ScoreField
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words

_MOST_RINGED = 25
_SHADES = [log(odds) for odds in (3, 9, 99, 999)]


def _fields(grid: Grid, z: Floats) -> list[Mark]:
    """Each class is shaded by its odds against its best rival."""
    fields = [
        ScoreField(f"field-{group}", grid, lead, reach=32).shaded(_SHADES)
        for group, lead in enumerate(z if len(z) == 1 else leads(z))
    ]
    if len(fields) == 1:
        return [replace(fields[0], width=1.8)]
    return [
        replace(field, colour=hue(group), low=None, low_levels=(), width=1.1)
        for group, field in enumerate(fields)
    ]


class NetworkView(View[Dataset, Params, State]):
    problem: Problem
    earlier: Report  # of the step before
    latest: State

    def __init__(self, data: Dataset, params: Params) -> None:
        super().__init__(data, params)
        self.train, self.test = Curve("train"), Curve("test", "ink")
        self.first_epoch = 1  # of those that the latest step covers
        self.perfect: State | None = None
        self._answer: tuple[Floats, list[Mark]] | None = None

    def observe(self, state: State) -> None:
        if state.phase == "start":
            self.problem, self.latest = state.problem, state
        elif state.report is self.latest.report or (state.trip and state.phase != "update"):
            return
        self.first_epoch, self.earlier = int(self.latest.progress) + 1, self.latest.report
        self.latest = state
        self.train.add(state.progress, state.report.train.loss)
        if state.report.test:
            self.test.add(state.progress, state.report.test.loss)
        if self.perfect is None and state.report.train.accuracy == 1:
            self.perfect = state

    @cached_property
    def _panel(self) -> Panel:
        legend = (
            [Key("Prediction", "accent", shape="line")] if self.problem.fitting else class_keys(self.data)
        )
        if len(self.problem.test):
            legend.append(Key("Test point", "muted", shape="circle", style=Style.HOLLOW))
        scaling = None if self.problem.fitting else self.problem.scaling
        return data_panel(self.data, legend=legend, scaling=scaling, probe=True)

    def panels(self) -> list[Panel]:
        loss = curve_panel("loss", "Loss", "", self.train, self.test, column=1)
        if len(self.problem.test):  # room for the curves' names
            loss = replace(loss, y=replace(loss.y, hi=1.2 * loss.y.hi))
        return [
            self._panel,
            diagram("network", "The network", column=1, width=1.3, height=2.9, probe=True),
            loss,
        ]

    @cached_property
    def _diagram(self) -> Diagram:
        return Diagram(self.problem, self._panel)

    def marks(self, state: State) -> Scene:
        return {
            "data": self._on_data(state),
            "network": self._diagram.marks(state),
            "loss": self._losses(state),
        }

    @cached_property
    def _points(self) -> Points:
        style = np.full(len(self.data), Style.SOLID, np.uint8)
        style[self.problem.test] = Style.HOLLOW
        group = None if self.problem.fitting else DATA_GROUP
        return Points("points", hue(0), x=DATA_X, y=DATA_Y, group=group, style=frozen(style))

    @cached_property
    def _grid(self) -> tuple[Grid, Pass]:
        if self.problem.fitting:
            xs = Grid.over(self._panel, 160, 8).xs
            return Grid(xs, xs[:1]), self.problem.pass_at(np.column_stack([xs, xs]))
        grid = Grid.over(self._panel, 60 if len(self.data.classes) <= 4 else 44, 7)
        return grid, self.problem.pass_at(grid.points)

    def _answer_marks(self, theta: Floats) -> list[Mark]:
        if self._answer is None or self._answer[0] is not theta:
            grid, work = self._grid
            z = work.forward(theta)
            if self.problem.fitting:
                y = self.problem.y_scaling.undo(z[0])
                self._answer = theta, [Path("fit", "accent", x=grid.xs, y=y, width=3, ghost=True)]
            else:
                self._answer = theta, _fields(grid, z)
        return self._answer[1]

    def _rings(self, key: str, colour: str, rows: Ints, size: float) -> Points:
        x, y = self.data.points[rows].T
        return Points(key, colour, x=x, y=y, style=Style.RING, size=size, still=True)

    def _on_data(self, state: State) -> list[Mark]:
        report = state.report
        marks = [*self._answer_marks(state.theta), self._points]
        title = "The prediction"
        if not self.problem.fitting:
            title = f"Accuracy {percent(report.train.accuracy or 0)}"
            title += f", test {percent(report.test.accuracy or 0)}" if report.test else ""
        if state.trip:
            marks.append(self._rings("followed", "accent", np.array([state.trip.row]), 13))
        elif state.batch is not None and len(state.batch) <= 200:
            marks.append(self._rings("batch", "accent", self.problem.train[state.batch], 9))
        elif 0 < len(report.wrong) <= _MOST_RINGED:
            marks.append(
                replace(
                    self._rings("wrong", "bad", report.wrong, 13 if len(self.data) < 13 else 7.5), opacity=0.7
                )
            )
        return [*marks, Title("title", text=title)]

    def _losses(self, state: State) -> list[Mark]:
        report = state.report
        title = f"Loss by epoch: training {num(report.train.loss)}"
        title += f", test {num(report.test.loss)}" if report.test else ""
        return [*self.test.so_far(), *self.train.so_far(), Title("title", text=title)]

    def backdrop(self, last: State) -> Scene:
        marks = [*self.test.whole(), *self.train.whole()]
        if last.report.test:
            # A legend below the plot would take half of this low panel's height.
            panel = self.panels()[-1]
            marks += [
                Text(
                    name,
                    colour,
                    x=panel.x.lo + share * panel.x.span,
                    y=panel.y.hi,
                    text=f"— {name}",
                    side="below",
                    gap=1,
                    size=12,
                )
                for name, colour, share in (("training", "accent", 0.42), ("test", "ink", 0.68))
            ]
        return {"loss": marks}

    def caption(self, state: State) -> Words:
        return telling.caption(state, self.first_epoch, self.earlier)

    def formula(self, state: State) -> list[str]:
        return formulas.formula(state)

    def event(self, state: State) -> str | None:
        if state.phase == "input":
            return "A point goes in"
        if state is not self.latest:
            return None
        if state.by_hand:
            return "A weight set by hand"
        if state is self.perfect:
            return "Every training point is right"
        return "A ReLU dies" if state.report.deaths > self.earlier.deaths else None

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        if probe.row is not None or probe.panel == "data":
            return why.of_point(state, self._diagram, probe)
        return (
            why.of_diagram(state, self._diagram, probe, self._panel, self._points)
            if probe.panel == "network"
            else None
        )

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        return remedies(last, ending)
