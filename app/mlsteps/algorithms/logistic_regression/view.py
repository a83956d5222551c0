"""What logistic regression looks like: the probability field, the decisions made from it, and the loss."""

from functools import cached_property
from math import log

import numpy as np
from scipy.special import expit as sigmoid

from mlsteps.algorithms.logistic_regression import telling
from mlsteps.algorithms.logistic_regression.algorithm import State
from mlsteps.algorithms.logistic_regression.decisions import Decisions
from mlsteps.algorithms.logistic_regression.endings import trouble
from mlsteps.algorithms.logistic_regression.model import SAMPLE, Model, Report
from mlsteps.algorithms.logistic_regression.params import Params
from mlsteps.algorithms.logistic_regression.start import starting_line
from mlsteps.core import limits
from mlsteps.core.arrays import Floats
from mlsteps.core.steps import Ending
from mlsteps.core.words import num, percent
from mlsteps.data.dataset import Dataset
from mlsteps.scene.curve import Curve, curve_panel
from mlsteps.scene.fields import Grid
from mlsteps.scene.marks import Mark, Points, Style, Text, Title
from mlsteps.scene.panels import Key, Panel, class_keys, data_panel
from mlsteps.scene.scores import WRONG, ScoreField, judged_points
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words

_BANDS = [log(p / (1 - p)) for p in (0.6, 0.7, 0.8, 0.9)]
_MOST_LIT = 600
_USUAL = Params.model_fields["max_iterations"].default


class LogisticView(View[Dataset, Params, State]):
    model: Model
    before: State
    latest: State

    def __init__(self, data: Dataset, params: Params) -> None:
        super().__init__(data, params)
        self.curve = Curve("loss")

    def observe(self, state: State) -> None:
        if state.phase == "start":
            self.model, self.latest = state.report.model, state
        self.before = self.latest
        if state.phase in ("start", "update", "decide"):
            self.latest = state
            self.curve.add(state.iteration, state.report.loss)

    @cached_property
    def _panel(self) -> Panel:
        even = [Key("50%", shape="dashed")] if self.params.cut else []
        wrong = [WRONG] if len(self.data) <= SAMPLE else []
        return data_panel(self.data, legend=[*class_keys(self.data), *wrong, *even], probe=True)

    @cached_property
    def _decisions(self) -> Decisions:
        return Decisions(self.data, self.params)

    def panels(self) -> list[Panel]:
        decisions, roc = self._decisions.panels()
        return [
            self._panel,
            decisions,
            curve_panel("loss", "Loss", "Iteration", self.curve, column=2, width=0.52),
            roc,
        ]

    @cached_property
    def _grid(self) -> tuple[Grid, Floats]:
        degree = self.params.degree
        grid = Grid.over(self._panel, *((2, 3) if degree == 1 else (28 + 4 * degree, 0)))
        return grid, self.model.features.of(grid.points)

    def _field(self, report: Report) -> ScoreField:
        grid, features = self._grid
        return ScoreField("field", grid, report.theta @ features, reach=200)

    @cached_property
    def _start(self) -> dict[bool, list[Mark]]:
        return {offer: starting_line(self._panel, self.params, offer) for offer in (False, True)}

    def marks(self, state: State) -> Scene:
        report = state.report
        title = f"{'Loss' if report.whole else 'Sample’s loss'}: {num(report.loss)}"
        return {
            "data": self._on_data(state),
            "decisions": self._decisions.matrix(report),
            "loss": [*self.curve.so_far(), Title("title", text=title)],
            "roc": self._decisions.roc(report),
        }

    def _on_data(self, state: State) -> list[Mark]:
        report, field = state.report, self._field(state.report)
        marks: list[Mark] = [field.shaded(_BANDS, self.params.cut)]
        if self.params.cut:
            marks.append(field.lines("even", [0], dashed=True, width=1.2))
        rows = np.arange(len(self.data)) if state.rows is None else state.rows
        if state.phase == "gradient" and len(rows) <= _MOST_LIT:
            pulls = np.abs(sigmoid(report.theta @ self.model.x[:, rows]) - self.model.y[rows])
            x, y = self.data.points[rows].T
            size = (15 * np.sqrt(pulls)).astype(np.float32)
            marks.append(Points("pulls", "accent", 0.28, x=x, y=y, style=Style.GLOW, size=size))
        marks.append(judged_points(report.called != report.targets if len(self.data) <= SAMPLE else None))
        if state.rows is not None and len(rows) <= _MOST_LIT:
            x, y = self.data.points[rows].T
            marks.append(Points("batch", "accent", x=x, y=y, style=Style.RING, size=11, still=True))
        elif state.phase == "measure" and state.rows is None and report.theta.any():
            x, y = self.data.points[report.losses.argmax()].tolist()
            marks += [
                Points("worst", "accent", x=x, y=y, style=Style.RING, size=11),
                Text(
                    "worst-loss",
                    "accent",
                    x=x,
                    y=y,
                    text=f"Loss {num(report.losses.max())}",
                    side="above",
                    gap=14,
                ),
            ]
        return [*marks, *self._start[state.phase == "start"]]

    def backdrop(self, last: State) -> Scene:
        return {"loss": self.curve.whole()}

    def caption(self, state: State) -> Words:
        return telling.caption(state, self.before)

    def formula(self, state: State) -> list[str]:
        return telling.formula(state, self.before)

    def event(self, state: State) -> str | None:
        old, new = self.before.report, state.report
        if state.phase != "update":
            return None
        if new.whole and old.accuracy < new.accuracy == 1:
            return "Every point is right"
        if state.rows is None:
            return "The loss rises" if new.loss > old.loss * (1 + 1e-9) else None
        row = telling.lone_row(state)
        if row is None or state.iteration > self.before.iteration + 1:
            return None
        return "A mistake" if (telling.score_of(old, row) >= old.cut) != self.model.y[row] else None

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        report = state.report
        if probe.panel == "decisions":
            found = self._decisions.cell(report, probe.x, probe.y)
            return Explanation(found[0], {"decisions": found[1]}) if found else None
        if probe.panel == "roc":
            return self._on_roc(report, probe)
        if probe.row is not None:
            score, words = telling.score_of(report, probe.row), telling.why(report, probe.row)
        elif probe.panel == "data":
            score = float(report.theta @ self.model.features.of(np.array([[probe.x, probe.y]]))[:, 0])
            words = ["A point here", *telling.verdict(report, score), "."]
        else:
            return None
        if not np.isfinite(score):
            return None
        return Explanation(
            words, {"data": [self._field(report).lines("alike", [score], width=1, dashed=True)]}
        )

    def _on_roc(self, report: Report, probe: Probe) -> Explanation:
        false, true, scores = (part[1:] for part in report.roc)
        at = int(np.hypot(false - probe.x, true - probe.y).argmin())
        x, y, cut = float(false[at]), float(true[at]), float(scores[at])
        words = f"A threshold of {telling.chance(cut)} would find {percent(y)} of the positives, "
        marks: Scene = {
            "roc": [Points("spot", "accent", x=x, y=y, size=4)],
            "data": [self._field(report).lines("other", [cut], stroke="accent", width=2)],
        }
        return Explanation([words, f"and wrongly take {percent(x)} of the negatives."], marks)

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        params, model = self.params, self.model
        if ending.status == "converged":
            bend = params.degree == 1 and last.report.accuracy < 0.75 and not params.cut
            return [Remedy("Let the boundary bend", {"degree": 2, "learning_rate": None})] * bend
        cause = "overshooting" if ending.status == "diverged" else trouble(last.report)
        scale = [Remedy("Standardize", {"standardize": True, "learning_rate": None})] * (
            not params.standardize
        )
        safe = Remedy(f"Use a rate of {num(model.safe_rate)}", {"learning_rate": model.safe_rate})
        more = min(max(10 * params.max_iterations, _USUAL), limits.ITERATIONS)
        if cause == "overshooting":
            return scale or [safe]
        if cause == "separable":
            return [
                Remedy("Add a penalty", {"l2": 1.0, "max_iterations": max(params.max_iterations, _USUAL)}),
                *scale,
            ]
        if cause == "noisy":
            return [Remedy("Use all the points", {"batch_size": None, "learning_rate": None}), *scale]
        if cause is None:
            return []
        faster = [safe] if model.rate < model.safe_rate / 3 else []
        if params.optimizer == "descent":
            faster.append(Remedy("Add momentum", {"optimizer": "momentum", "learning_rate": None}))
        longer = [Remedy("Allow more iterations", {"max_iterations": more})] * (more > params.max_iterations)
        return [*(scale or faster)[:1], *longer]
