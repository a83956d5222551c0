"""What a support vector machine looks like: its margin, each point's multiplier, and the objective."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from mlsteps.algorithms.svm import telling
from mlsteps.algorithms.svm.algorithm import MOST_ROUNDING, State
from mlsteps.algorithms.svm.dual import Dual
from mlsteps.algorithms.svm.kernels import Sum
from mlsteps.algorithms.svm.params import Params
from mlsteps.core import limits
from mlsteps.core.arrays import Floats, Ints, frozen
from mlsteps.core.steps import Ending
from mlsteps.core.words import count, num
from mlsteps.data.dataset import Dataset
from mlsteps.scene.curve import Curve, curve_panel
from mlsteps.scene.fields import Grid
from mlsteps.scene.marks import DATA_X, DATA_Y, Mark, Path, Points, Segments, Style, Text, Title
from mlsteps.scene.panels import Axis, Key, Panel, class_keys, data_panel
from mlsteps.scene.scores import WRONG, ScoreField, judged_points
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words

_BANDS = (1.0, 1.0, 1.0)  # one step in colour, so that the margin reads as a pale street
_LEFT, _RIGHT = -1.5, 3.5  # points farther out wait at the chart's edge
_MOST_CHARTED = 500


class SvmView(View[Dataset, Params, State]):
    dual: Dual

    def __init__(self, data: Dataset, params: Params) -> None:
        super().__init__(data, params)
        self.curve = Curve("objective")
        self.iteration = self.taken = 0
        self.largest = 0.0

    def observe(self, state: State) -> None:
        self.dual = state.dual
        if state.phase != "choose":
            self.taken, self.iteration = state.iteration - self.iteration, state.iteration
            self.largest = max(self.largest, float(self.dual.alpha.max()))
            self.curve.add(state.iteration, self.dual.objective())

    @cached_property
    def _panel(self) -> Panel:
        ring = Key("Support vector", shape="circle", style=Style.RING)
        lines = [Key("Margin", shape="dashed"), Key("At the end", "faint", shape="line")]
        legend = [*class_keys(self.data), replace(WRONG, shape="triangle"), ring, *lines]
        return data_panel(self.data, scaling=self.dual.scaling, legend=legend, probe=True, width=1.7)

    def panels(self) -> list[Panel]:
        top = self.largest or min(self.params.c, 1.0)
        ticks = [(-1.0, "−1"), (1.0, "1: margin"), (3.0, "3")]
        across = Axis("y × score", _LEFT - 0.15, _RIGHT + 0.15, ticks=ticks)
        return [
            self._panel,
            Panel(
                "multipliers",
                "Each point’s multiplier",
                across,
                Axis("α", -0.07 * top, 1.15 * top),
                column=1,
                height=1.5,
            ),
            curve_panel("objective", "Dual objective", "Move", self.curve, column=1),
        ]

    @cached_property
    def _grid(self) -> tuple[Grid, Sum]:
        panel, scaling = self._panel, self.dual.scaling
        if self.params.kernel == "linear":
            grid = Grid.over(panel, 2, rim=3)
        elif self.params.kernel == "polynomial":
            grid = Grid.over(panel, 40, rim=12)
        else:
            bumps = max(np.array([panel.x.span, panel.y.span]) / scaling.spread) * self.dual.kernel.gamma**0.5
            grid = Grid.over(panel, int(np.clip(5 * bumps, 40, 100)), rim=10)
        xs, ys = scaling.apply(np.column_stack([grid.xs, grid.ys])).T
        return grid, self.dual.kernel.over(xs, ys)

    def _field(self, state: State) -> ScoreField:
        grid, total = self._grid
        reach = 16 if self.params.kernel == "rbf" else 250
        return ScoreField("field", grid, total(self.dual.beta) + state.bias, reach)

    def marks(self, state: State) -> Scene:
        title = Title("title", text=f"Dual objective: {num(self.dual.objective(), 4)}")
        return {
            "data": self._on_data(state),
            "multipliers": self._on_chart(state),
            "objective": [*self.curve.so_far(), title],
        }

    def _on_data(self, state: State) -> list[Mark]:
        dual, n, lit = self.dual, len(self.data), self._lit(state, self.data.x, self.data.y)
        if not dual.beta.any():
            return [*lit[:2], judged_points(None), *lit[2:]]
        field = self._field(state)
        rings = frozen(np.where(dual.beta, Style.RING, Style.HIDDEN).astype(np.uint8))
        size = 14 if n <= 12 else 11 if n <= 80 else 8.5 if n <= 500 else 6 if n <= 2500 else 4
        width = f", margin {num(state.margin)} wide" if state.margin and not self.params.standardize else ""
        return [
            field.shaded(_BANDS),
            field.lines("margins", [-1, 1], dashed=True, width=1.3),
            Points("support", "ink", 0.55, x=DATA_X, y=DATA_Y, style=rings, size=size),
            *lit[:2],
            judged_points(state.wrong),
            *lit[2:],
            Title("title", text=count(len(dual.support), "support vector") + width),
        ]

    def _lit(self, state: State, xs: Floats, ys: Floats, named: bool = True) -> list[Mark]:
        """The points whose multipliers move. The first two marks go under the points."""
        rows = state.moved if state.pair is None else np.array(state.pair.rows)
        if rows is None:
            return []
        x, y = xs[rows], ys[rows]
        glow = Points(
            "lit", "accent", 0.3, x=x, y=y, style=Style.GLOW, size=14 if state.pair else 10, still=True
        )
        if state.pair is None or not named:
            return [glow]
        names = [f"{row + 1:,}" for row in state.pair.rows]
        return [
            Path("pair", "accent", x=x, y=y, width=1.5, still=True),
            glow,
            Text("names", "accent", x=x, y=y, text=names, side="above", gap=16, still=True),
        ]

    @cached_property
    def _charted(self) -> tuple[Ints, Ints]:
        rows = np.linspace(0, self.dual.n - 1, min(self.dual.n, _MOST_CHARTED)).round().astype(int)
        return rows, frozen((self.dual.y[rows] > 0).astype(np.uint8))

    def _chart_x(self, state: State) -> Floats:
        return (state.scores * self.dual.y).clip(_LEFT, _RIGHT)

    def _on_chart(self, state: State) -> list[Mark]:
        """At the optimum α = C short of the margin, and 0 beyond it."""
        (rows, groups), c = self._charted, self.params.c
        x, alpha = self._chart_x(state), self.dual.alpha
        sample = "" if len(rows) == self.dual.n else f" ({len(rows):,} shown)"
        return [
            Path("rule", "faint", x=[_LEFT, 1, 1, _RIGHT], y=[c, c, 0, 0], width=5, opacity=0.6),
            Text("limit", "muted", x=_LEFT + 0.4, y=c, text="α = C", side="above", size=12),
            Points(
                "points", x=x[rows].astype(np.float32), y=alpha[rows].astype(np.float32), group=groups, size=4
            ),
            *self._lit(state, x, alpha, named=False),
            Title("title", text=f"Multipliers end on the grey line{sample}"),
        ]

    def backdrop(self, last: State) -> Scene:
        final = self._field(last).lines("final", [0], stroke="faint")
        return {"data": [final] if self.dual.beta.any() else [], "objective": self.curve.whole()}

    def caption(self, state: State) -> Words:
        return telling.caption(state, self.taken)

    def formula(self, state: State) -> list[str]:
        return telling.formula(state)

    def event(self, state: State) -> str | None:
        if state.phase == "shortcut":
            return "A shortcut"
        if state.phase == "move" and state.pair and not self.dual.beta[list(state.pair.rows)].all():
            return "A support vector drops out"
        return None

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        dual, row = self.dual, probe.row
        if row is not None:
            x, y = float(self._chart_x(state)[row]), float(dual.alpha[row])
            ring = Points("probed", "accent", x=x, y=y, style=Style.RING, size=9)
            return Explanation(telling.why(state, row), {"multipliers": [ring]})
        if probe.panel != "data":
            return None
        if not dual.beta.any():
            return Explanation(["No point has a say yet, so every place scores 0."])
        votes = dual.beta * dual.kernel.to(*dual.scaling.apply([probe.x, probe.y]))
        score = float(votes.sum()) + state.bias
        if not np.isfinite(score):
            return None
        return Explanation(telling.there(state, score, votes), {"data": self._spokes(probe, votes)})

    def _spokes(self, probe: Probe, votes: Floats) -> list[Mark]:
        """To the support vectors with the most say here. Only the RBF kernel's say depends on nearness."""
        rows = np.argsort(-np.abs(votes), kind="stable")[:12]
        rows = rows[np.abs(votes[rows]) >= 1e-4]
        if self.params.kernel != "rbf" or not len(rows):
            return []
        x, y = self.data.points[rows].T
        width = 0.4 + 3.5 * np.abs(votes[rows] / votes[rows[0]])
        return [Segments("says", x=x, y=y, x2=probe.x, y2=probe.y, group=(votes[rows] > 0) * 1, width=width)]

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        params = self.params
        scale = [Remedy("Standardize", {"standardize": True, "gamma": None})] * (not params.standardize)
        if ending.status == "converged":
            narrow, wide = sorted(self.data.points.std(axis=0).tolist())
            bend = params.kernel == "linear" and last.accuracy < 0.75
            return (
                scale * bool(0 < 30 * narrow < wide)
                + [Remedy("Try the RBF kernel", {"kernel": "rbf"})] * bend
            )
        if not params.shortcuts and self.dual.rounding <= MOST_ROUNDING:
            return [Remedy("Take shortcuts", {"shortcuts": True})]
        if last.iteration == params.max_iterations < limits.ITERATIONS:
            return [Remedy("Allow more iterations", {"max_iterations": limits.ITERATIONS})]
        return [*scale, Remedy("Lower C", {"c": max(min(params.c / 100, 1.0), 1e-12)})]
