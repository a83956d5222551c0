"""What cross-validation looks like: the held-out fold, the errors of the folds, and the mean for each value."""

from functools import cached_property

import numpy as np

from mlsteps.algorithms.cross_validation import telling
from mlsteps.algorithms.cross_validation.algorithm import State
from mlsteps.algorithms.cross_validation.models import Neighbours
from mlsteps.algorithms.cross_validation.params import Params
from mlsteps.algorithms.knn.boundary import boundary
from mlsteps.algorithms.polynomial.drawing import curve_mark, error_axis, positions
from mlsteps.core.arrays import Bools, Floats, Ints
from mlsteps.core.steps import Ending
from mlsteps.data.dataset import Dataset
from mlsteps.data.scaling import Scaling
from mlsteps.scene.handles import Button
from mlsteps.scene.marks import (
    DATA_GROUP,
    DATA_X,
    DATA_Y,
    Cells,
    Mark,
    Path,
    Points,
    Segments,
    Style,
    Text,
    Title,
    hue,
)
from mlsteps.scene.panels import Axis, Key, Panel, axis_over, class_keys, data_panel
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words

_MOST_LIT = 1000


def _percent_axis(most: float) -> Axis:
    step = next(step for step in (1, 2, 5, 10, 25, 50) if 100 * most <= 3.5 * step)
    ticks = [(at / 100, f"{at}%") for at in range(0, 101, step)]
    return Axis("", 0, 1.15 * max(most, 0.01), ticks=ticks)


class FoldsView(View[Dataset, Params, State]):
    state: State
    worst_fold = 0.0

    def observe(self, state: State) -> None:
        self.state = state
        if state.phase == "average" and state.fold_errors is not None:
            self.worst_fold = max(self.worst_fold, float(state.fold_errors.max()))

    @cached_property
    def k(self) -> int:
        return int(self.state.fold_of.max()) + 1

    @cached_property
    def main(self) -> Panel:
        held = Key("Held out", "accent", style=Style.RING)
        if not telling.classifies(self.state):
            return data_panel(self.data, legend=[held], width=1.5)
        legend = [*class_keys(self.data), held, Key("Wrong when held out", style=Style.HOLLOW)]
        return data_panel(
            self.data,
            scaling=Scaling.fit(self.data.points, self.params.standardize),
            legend=legend,
            width=1.5,
        )

    def panels(self) -> list[Panel]:
        state = self.state
        classifies = telling.classifies(state)
        top = self.worst_fold
        if not classifies:
            # One wild fold would flatten the rest, so the bars may run off the top.
            top = min(top, 8 * min(state.errors, default=0) or top)
        bars, means = Axis("", 0, 1.1 * top if top > 1e-290 else 1), error_axis(state.errors)
        if classifies:
            bars, means = _percent_axis(top), _percent_axis(max(state.errors, default=0))
        across = axis_over("Neighbours k" if classifies else "Degree", state.model.values, whole=True)
        mean = Key("Mean", shape="dashed")
        folds = Axis("Fold", 0.4, self.k + 0.6, whole=True)
        return [
            self.main,
            Panel("folds", "The error in each fold", folds, bars, legend=[mean], column=1),
            Panel("errors", "Mean error of each value", across, means, column=1, height=1.2),
        ]

    def marks(self, state: State) -> Scene:
        group = DATA_GROUP if telling.classifies(state) else None
        errors = state.fold_errors
        if errors is None or state.value is None:
            return {
                "data": [
                    Points("points", hue(0), x=DATA_X, y=DATA_Y, group=group),
                    *self._fold_numbers(state),
                ]
            }
        one_fold = state.phase == "fold"
        held = state.fold_of == len(errors) - 1 if one_fold else np.zeros(len(self.data), bool)
        judged = np.flatnonzero(held | (not one_fold))
        style = np.zeros(len(self.data), np.uint8)
        if group:
            style[judged] = state.model.losses(state.value, judged) * Style.HOLLOW
        marks = [
            *self._model(state, state.value, held),
            Points("points", hue(0), x=DATA_X, y=DATA_Y, group=group, style=style),
        ]
        if one_fold and len(judged) <= _MOST_LIT:
            x, y = self.data.points[judged].T
            marks.append(Points("held", "accent", x=x, y=y, style=Style.RING, size=9.5, still=True))
        trained = f"without fold {len(errors):,}" if one_fold else "on all the points"
        title = Title("title", text=f"With {telling.setting(state, state.value)}, trained {trained}")
        return {"data": [*marks, title], "folds": self._bars(state), "errors": self._means(state)}

    def _fold_numbers(self, state: State) -> list[Mark]:
        if len(self.data) > 120:
            return []
        numbers = [str(fold + 1) for fold in state.fold_of]
        return [Text("numbers", "muted", x=DATA_X, y=DATA_Y, text=numbers, side="above", gap=5, size=11)]

    def _model(self, state: State, value: int, held: Bools) -> list[Mark]:
        if isinstance(state.model, Neighbours):
            return boundary(
                state.model.fitted(value, ~held), self.main, finest=49 if state.phase != "choose" else 97
            )
        curve = state.model.fitted(value, ~held)
        marks: list[Mark] = [
            curve_mark(
                "curve",
                "good" if state.phase == "choose" else "ink",
                curve,
                positions(self.main.x),
                self.main.y,
            )
        ]
        if 0 < held.sum() <= _MOST_LIT:
            x, y = self.data.points[held].T
            marks.append(Segments("gaps", "accent", x=x, y=y, x2=x, y2=curve(x), width=1.5, still=True))
        return marks

    def _bars(self, state: State) -> list[Mark]:
        errors = state.fold_errors
        assert errors is not None
        at, mean = np.arange(1, len(errors) + 1), float(errors.mean())
        marks: list[Mark] = [Cells("bars", "faint", x=at - 0.4, x2=at + 0.4, y=0, y2=errors, radius=2)]
        if state.phase == "fold":
            marks.append(
                Title("title", text=f"Error in fold {len(at):,}: {telling.amount(state, errors[-1])}")
            )
            marks.append(
                Cells(
                    "now", "accent", x=len(at) - 0.4, x2=len(at) + 0.4, y=0, y2=float(errors[-1]), still=True
                )
            )
        return [*marks, Segments("mean", x=0, y=mean, x2=self.k + 1, y2=mean, width=1.5, dashed=True)]

    def _means(self, state: State) -> list[Mark]:
        x, y = self._curve(state)
        marks: list[Mark] = [Path("means", "accent", x=x, y=y, dots=3, ghost=True)]
        if state.best is not None and len(state.model.values) > 1:
            least = min(state.errors)
            marks.append(Points("best", "good", x=state.best, y=least, style=Style.RING, size=8))
            marks.append(
                Text("best-label", "good", x=state.best, y=least, text="Lowest", side="below", gap=12)
            )
        room, taken = np.ptp(state.model.values) / 14, -np.inf  # buttons any closer would overlap
        for value, error in zip(x.tolist(), y.tolist(), strict=True):
            if room and value >= taken + room:
                taken = value
                label = f"Go through {telling.setting(state, value)} fold by fold"
                marks.append(
                    Button(f"only{value}", x=value, y=error, label=label, params={"values": [value]})
                )
        return marks

    @staticmethod
    def _curve(state: State) -> tuple[Ints, Floats]:
        values, places = np.unique(np.array(state.model.values[: len(state.errors)], int), return_index=True)
        return values, np.array(state.errors)[places]

    def backdrop(self, last: State) -> Scene:
        x, y = self._curve(last)
        return {"errors": [Path("whole", "faint", x=x, y=y)]}

    def caption(self, state: State) -> Words:
        return telling.caption(state, self.k)

    def formula(self, state: State) -> list[str]:
        return telling.formula(state, self.k)

    def event(self, state: State) -> str | None:
        if state.phase == "average" and state.best == state.value:
            return "A new best"
        return "The choice" if state.phase == "choose" else None

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        if probe.row is None:
            return None
        x, y = self.data.points[state.fold_of == state.fold_of[probe.row]][:_MOST_LIT].T
        fold = Points("same-fold", x=x, y=y, style=Style.RING, size=8)
        return Explanation(telling.why(state, self.data, probe.row), {"data": [fold]})

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        if last.best is None:
            return []
        if telling.classifies(last):
            return [
                Remedy(
                    f"Open k-NN with k = {last.best}",
                    {"k": last.best, "standardize": self.params.standardize},
                    "knn",
                )
            ]
        return [
            Remedy(
                f"Fit degree {last.best}",
                {"degree": last.best, "l2": self.params.l2, "test_share": 0},
                "polynomial",
            )
        ]
