"""What polynomial regression looks like: the curve, its two errors, and the size of its weights."""

from functools import cached_property

import numpy as np

from mlsteps.algorithms.polynomial import telling
from mlsteps.algorithms.polynomial.algorithm import Fit, State
from mlsteps.algorithms.polynomial.drawing import curve_mark, error_axis, log_axis, positions
from mlsteps.algorithms.polynomial.params import MOST_DEGREE, Params
from mlsteps.core.arrays import Floats, Ints, frozen
from mlsteps.core.steps import Ending
from mlsteps.core.words import num
from mlsteps.data.dataset import Dataset
from mlsteps.scene.handles import handle
from mlsteps.scene.marks import DATA_X, DATA_Y, Cells, Mark, Path, Points, Segments, Style, Text, Title, hue
from mlsteps.scene.panels import Axis, Key, Panel, axis_over, data_panel
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words

_MOST_GAPS = 400


class PolynomialView(View[Dataset, Params, State]):
    state: State

    def observe(self, state: State) -> None:
        self.state = state

    @cached_property
    def groups(self) -> Ints:
        groups = np.zeros(len(self.data), np.uint8)
        groups[self.state.parts.validation], groups[self.state.parts.test] = 1, 2
        return frozen(groups)

    @cached_property
    def main(self) -> Panel:
        legend = [
            Key(telling.PARTS[group].capitalize(), hue(group), group)
            for group in np.unique(self.groups).tolist()
        ]
        up = axis_over("", self.data.y, 0.15)
        room = () if self.data.frame else [(self.data.x[0], up.lo), (self.data.x[0], up.hi)]
        return data_panel(self.data, extra=room, legend=legend, width=1.5)

    @cached_property
    def along(self) -> Floats:
        return positions(self.main.x)

    def _errors(self) -> list[list[float]]:
        fits = self.state.fits
        return [
            [fit.train_error for fit in fits],
            [f.validation_error for f in fits if f.validation_error is not None],
        ]

    @staticmethod
    def _sizes(fit: Fit) -> Floats:
        return np.asarray(np.clip(np.nan_to_num(np.abs(fit.curve.weights[1:])), 0, 1e290))

    def _weight_axis(self) -> Axis:
        """Logarithmic, as the weights can grow a thousandfold and the early ones should still show."""
        peaks = [peak for fit in self.state.fits if (peak := float(self._sizes(fit).max(initial=0))) > 1e-290]
        return log_axis(min(peaks, default=1) / 20, max(peaks, default=1))

    def panels(self) -> list[Panel]:
        top = max(self.params.degree + 1, 6)
        legend = [
            Key(telling.PARTS[group].capitalize(), hue(group), group)
            for group in range(1 + bool(len(self.state.parts.validation)))
        ]
        errors = error_axis([error for errors in self._errors() for error in errors])
        return [
            self.main,
            Panel(
                "errors",
                "Mean squared error",
                Axis("Degree", -0.5, top + 0.5, whole=True),
                errors,
                legend=legend,
                column=1,
                height=1.5,
            ),
            Panel(
                "weights",
                "The size of each weight",
                Axis("Power of the scaled x", -0.5, top + 0.5, whole=True),
                self._weight_axis(),
                column=1,
            ),
        ]

    def marks(self, state: State) -> Scene:
        points = Points("points", x=DATA_X, y=DATA_Y, group=self.groups)
        if not state.fits:
            return {"data": [points]}
        curve = state.fits[-1].curve
        marks: list[Mark] = [curve_mark("curve", "accent", curve, self.along, self.main.y)]
        title = f"Degree {curve.degree}"
        if state.best and state.best.curve is not curve:
            marks[0].opacity = 0.45
            marks.append(curve_mark("best", "good", state.best.curve, self.along, self.main.y))
            title = f"The chosen degree, {state.best.curve.degree}, over degree {curve.degree}"
        weights = self._sizes(state.fits[-1])
        powers = np.arange(1, len(weights) + 1)
        return {
            "data": [*self._gaps(state), *marks, points, Title("title", text=title)],
            "errors": self._error_marks(state),
            "weights": [
                Cells(
                    "bars",
                    "accent",
                    x=powers - 0.35,
                    x2=powers + 0.35,
                    y=1e-300,
                    y2=np.maximum(weights, 1e-300),
                    radius=2,
                ),
                Title("title", text=f"Weights’ sizes: the largest is {num(weights.max(initial=0))}"),
            ],
        }

    def _gaps(self, state: State) -> list[Mark]:
        """From each point that this step measures to the curve."""
        group = ("fit", "validate", "choose").index(state.phase)
        rows = np.flatnonzero(self.groups == group)
        if len(rows) > _MOST_GAPS:
            return []
        x, y = self.data.x[rows], self.data.y[rows]
        return [
            Segments(
                f"gaps{group}",
                hue(group),
                0.7,
                x=x,
                y=y,
                x2=x,
                y2=(state.best or state.fits[-1]).curve(x),
                width=1.5,
            )
        ]

    def _error_marks(self, state: State) -> list[Mark]:
        marks: list[Mark] = []
        for group, errors in enumerate(self._errors()):
            x, y = np.arange(len(errors), dtype=np.float64), np.array(errors)
            marks += [
                Path(f"error{group}", hue(group), x=x, y=y, ghost=True),
                Points(f"dots{group}", x=x, y=y, group=group, size=4),
            ]
        if state.best:
            at, error = state.best.curve.degree, state.best.validation_error or 0
            marks.append(Points("chosen", "good", x=at, y=error, style=Style.RING, size=9))
            marks.append(Text("chosen-label", "good", x=at, y=error, text="Lowest", side="above", gap=13))
            last = state.fits[-1].train_error
            marks.append(
                handle("degree", "Highest degree", self.params.degree, last, lambda x, _: {"degree": x})
            )
        return marks

    def backdrop(self, last: State) -> Scene:
        errors = enumerate(self._errors())
        return {
            "errors": [
                Path(f"whole{group}", hue(group), 0.2, x=np.arange(len(y)), y=np.array(y))
                for group, y in errors
            ]
        }

    def caption(self, state: State) -> Words:
        return telling.caption(state, self.params)

    def formula(self, state: State) -> list[str]:
        return telling.formula(state, self.data, self.params)

    def event(self, state: State) -> str | None:
        errors = self._errors()[1]
        if state.phase == "validate" and len(errors) > 1 and errors[-1] > errors[-2] == min(errors):
            return "Validation error turns up"
        return "The choice" if state.best else None

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        if probe.row is None:
            return None
        words = telling.why(state, self.data, probe.row, int(self.groups[probe.row]))
        if not state.fits:
            return Explanation(words)
        x, y = self.data.points[probe.row, :, None]
        gap = Segments("gap", x=x, y=y, x2=x, y2=(state.best or state.fits[-1]).curve(x), width=3)
        return Explanation(words, {"data": [gap]})

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        if last.best is None:
            return (
                []
                if self.params.validation
                else [Remedy("Hold points back", {"test_share": 0.1, "validation_share": None})]
            )
        check = Remedy("Cross-validate", {"model": "polynomial", "l2": self.params.l2}, "cross-validation")
        if last.best is last.fits[-1]:
            higher = min(self.params.degree + 4, MOST_DEGREE)
            return [Remedy(f"Go up to degree {higher}", {"degree": higher})] * (
                higher > self.params.degree
            ) + [check]
        return [Remedy(f"Use degree {last.best.curve.degree}", {"degree": last.best.curve.degree}), check]
