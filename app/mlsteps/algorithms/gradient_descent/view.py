"""What gradient descent looks like: the line, the same line as a point on the error surface, and its error."""

from dataclasses import replace
from functools import cached_property
from math import hypot
from typing import Any

import numpy as np

from mlsteps.algorithms.gradient_descent import quiz, surface, telling
from mlsteps.algorithms.gradient_descent.algorithm import State
from mlsteps.algorithms.gradient_descent.params import Params
from mlsteps.algorithms.gradient_descent.problem import Problem
from mlsteps.core import limits
from mlsteps.core.arrays import Trace
from mlsteps.core.steps import Ending
from mlsteps.core.words import num
from mlsteps.data.dataset import Dataset
from mlsteps.scene.curve import Curve, curve_panel
from mlsteps.scene.handles import handle
from mlsteps.scene.marks import (
    DATA_X,
    DATA_Y,
    Drops,
    Line,
    Mark,
    Path,
    Points,
    Segments,
    Style,
    Text,
    Title,
    hue,
)
from mlsteps.scene.panels import Key, Panel, data_axes, data_panel
from mlsteps.scene.questions import Question
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words


class DescentView(View[Dataset, Params, State]):
    problem: Problem
    before: State
    first: State

    def __init__(self, data: Dataset, params: Params) -> None:
        super().__init__(data, params)
        self.path = Trace(3)
        self.curve = Curve("error")

    def observe(self, state: State) -> None:
        if state.phase == "start":
            self.problem, self.first = state.problem, state
        if state.phase != "update":
            self.before = state
        if state.phase in ("start", "update"):
            self.path.append((state.m, state.b, state.cost))
            self.curve.add(state.iteration, state.cost)

    def panels(self) -> list[Panel]:
        across, up = data_axes(self.data)
        near = [(x, y) for x, y in self._grips if up.lo - up.span < y < up.hi + up.span and across.lo < x]
        legend = [Key("This line", "accent", shape="line"), Key("Best line", "muted", shape="dashed")]
        return [
            data_panel(self.data, extra=near, legend=legend),
            self._surface(),
            curve_panel("error", "Error", "Iteration", self.curve, column=1),
        ]

    def _surface(self) -> Panel:
        return surface.surface_panel(self.problem, self.path, self.params.standardize)

    def marks(self, state: State) -> Scene:
        title = Title("title", text=f"{telling.error_name(self.params).capitalize()}: {num(state.cost)}")
        return {
            "data": self._on_data(state),
            "surface": self._on_surface(state),
            "error": [*self.curve.so_far(), title],
        }

    def line(self, key: str, colour: str, b: float, m: float, **look: Any) -> Line:
        """Anchored among the points, so that it stays exact far from x = 0."""
        problem = self.problem
        middle = problem.shift + problem.x_mean * problem.unit
        return Line(key, colour, x=middle, y=b + m * problem.x_mean, dx=problem.unit, dy=m, **look)

    @cached_property
    def _grips(self) -> list[tuple[float, float]]:
        """Two places on the starting line."""
        across, (intercept, slope) = data_axes(self.data)[0], self.params.start
        return [(x, intercept + slope * x) for x in (across.lo + share * across.span for share in (0.1, 0.9))]

    @cached_property
    def _fixed(self) -> dict[str, list[Mark]]:
        (x1, y1), (x2, y2) = self._grips

        def through(left: float, right: float) -> dict[str, list[float]]:
            slope = (right - left) / (x2 - x1)
            return {"start": [left - slope * x1, slope]}

        def at(m: float, b: float) -> dict[str, tuple[float, float]]:
            return {"start": self.problem.own_units(b, m)}

        first = self.first
        return {
            "lines": [
                self.line("best", "muted", *self.problem.best, width=1.5, dashed=True),
                self.line("first", "accent", first.b, first.m, width=1.0, opacity=0.35),
            ],
            "points": [Points("points", hue(0), x=DATA_X, y=DATA_Y)],
            "grips": [
                handle("left", "Left end of the starting line", x1, y1, lambda _, y: through(y, y2)),
                handle("right", "Right end of the starting line", x2, y2, lambda _, y: through(y1, y)),
            ],
            "ground": [surface.contours(self.problem, (first.b, first.m))],
            "places": [
                *surface.best_line(self.problem, first.b),
                handle("start", "Start", first.m, first.b, at, z=first.cost, size=8),
                Text("start-label", x=first.m, y=first.b, z=first.cost, text="Start", side="below", gap=13),
            ],
        }

    def _on_data(self, state: State) -> list[Mark]:
        marks, n = [*self._fixed["lines"]], len(self.data)
        if n <= 2000:
            squares = state.phase == "measure" and n <= 100
            strength = 0.55 if n <= 300 else 0.2
            marks.append(Drops("gaps", "accent", strength, x=DATA_X, y=DATA_Y, to="line", squares=squares))
        marks += [
            self.line("line", "accent", state.b, state.m, width=3, ghost=True),
            *self._fixed["points"],
        ]
        return [
            *marks,
            *self.batch(state),
            *self._fixed["grips"],
            Title("title", text=f"The data, and {telling.equation(state)}"),
        ]

    def batch(self, state: State) -> list[Mark]:
        if state.rows is None or len(state.rows) > 200:
            return []
        x, y = self.data.points[state.rows].T
        return [Points("batch", "accent", x=x, y=y, style=Style.RING, size=10, still=True)]

    def _on_surface(self, state: State) -> list[Mark]:
        path = Path("path", "accent", x=self.path[0], y=self.path[1], z=self.path[2], dots=2.8, ghost=True)
        marks = [*self._fixed["ground"], path, *self._fixed["places"]]
        if state.phase == "gradient" and state.gradient is not None and any(state.gradient):
            marks += self._arrow(state, state.gradient)
        return [*marks, Points("now", "accent", x=state.m, y=state.b, z=state.cost, size=6)]

    @cached_property
    def _spans(self) -> tuple[float, float]:
        start = Trace(3)
        start.append((self.first.m, self.first.b, self.first.cost))
        panel = surface.surface_panel(self.problem, start, self.params.standardize)
        return panel.x.span, panel.y.span

    def _arrow(self, state: State, gradient: tuple[float, float]) -> list[Mark]:
        """Downhill, and its two parts. It is the coming step, lengthened if that is too short to see."""
        seen = hypot(gradient[1] / self._spans[0], gradient[0] / self._spans[1])
        scale = max(self.params.learning_rate, 0.2 / seen if seen else 0)
        b, m = state.b - scale * gradient[0], state.m - scale * gradient[1]
        z2 = float(self.problem.costs(np.array(b), np.array(m)))
        return [
            Path("parts", "ink", 0.6, x=[state.m, m, m], y=[state.b, state.b, b], width=1.2, dashed=True),
            Segments(
                "downhill", x=state.m, y=state.b, z=state.cost, x2=m, y2=b, z2=z2, width=2.2, arrow=True
            ),
        ]

    def backdrop(self, last: State) -> Scene:
        return {"error": self.curve.whole(), "surface": [surface.relief(self.problem, self._surface())]}

    def caption(self, state: State) -> Words:
        return telling.caption(state, self.before, self.params)

    def formula(self, state: State) -> list[str]:
        return telling.formula(state, self.before, self.params)

    def event(self, state: State) -> str | None:
        if state.phase == "update" and state.cost > self.before.cost * (1 + 1e-9):
            return "The error rises"
        return "Overshoot" if telling.overshot(state) else None

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        if probe.row is not None:
            x, y = self.data.points[probe.row].tolist()
            on_line = state.m * float(self.problem.x[probe.row]) + state.b
            marks = [
                Segments("gap", x=x, y=y, x2=x, y2=on_line, width=3),
                Text("size", x=x, y=(y + on_line) / 2, text=num(abs(y - on_line)), side="right"),
            ]
            return Explanation(telling.why(state, probe.row), {"data": marks})
        if probe.panel != "surface":
            return None
        cost = float(self.problem.costs(np.array(probe.y), np.array(probe.x)))
        there = replace(state, b=probe.y, m=probe.x)
        words = [f"This spot is the line {telling.equation(there)}, whose error is {num(cost)}."]
        spot = Points("spot", x=probe.x, y=probe.y, z=cost, size=4)
        return Explanation(words, {"data": [self.line("probed", "ink", probe.y, probe.x)], "surface": [spot]})

    def question(self, state: State) -> Question | None:
        return quiz.question(self, state)

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        params, problem = self.params, self.problem
        if ending.status == "converged":
            return []
        if problem.stretch > 30 and not params.standardize:
            return [Remedy("Standardize x", {"standardize": True, "learning_rate": 0.1})]
        good = float(f"{0.4 * problem.largest_rate:.1g}")
        if last.rows is not None:
            if ending.status == "limit":  # a higher rate would only make the line jitter more
                return [Remedy("Use all the points", {"batch_size": None})]
            # A batch can be steeper than the whole.
            good = min(good, float(f"{params.learning_rate / 3:.1g}"))
        if ending.status != "limit" or params.learning_rate < good / 3:
            return [Remedy(f"Use a rate of {num(good)}", {"learning_rate": good})]
        more = min(10 * params.max_iterations, limits.ITERATIONS)
        return [Remedy("Allow more iterations", {"max_iterations": more})]
