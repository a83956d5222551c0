"""PCA of two columns: an axis turning among the points, in their own units."""

from functools import cached_property

import numpy as np

from mlsteps.algorithms.pca.algorithm import Cloud, State, facing
from mlsteps.algorithms.pca.params import Params
from mlsteps.algorithms.pca.telling import share_text
from mlsteps.core.arrays import Floats
from mlsteps.core.words import num
from mlsteps.data.dataset import Dataset
from mlsteps.scene.handles import handle
from mlsteps.scene.marks import (
    DATA_GROUP,
    DATA_X,
    DATA_Y,
    Cells,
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
from mlsteps.scene.panels import Axis, Key, Panel, class_keys, data_panel, diagram
from mlsteps.scene.view import Scene

MOST_SHADOWS = 600
_MOST_CLASSES = 15


def coloured(data: Dataset) -> bool:
    """PCA makes no use of classes, but they show what a projection keeps apart."""
    return data.targets is not None and len(data.classes) <= _MOST_CLASSES


class Plane:
    def __init__(self, data: Dataset, params: Params, cloud: Cloud, guess: Floats) -> None:
        self.data, self.params, self.cloud, self.guess = data, params, cloud, guess
        self.rows = slice(None, None, -(-len(data) // MOST_SHADOWS))

    def panels(self) -> list[Panel]:
        legend = [
            *(class_keys(self.data) if coloured(self.data) else ()),
            Key("Axis", "accent", shape="line"),
            *([Key("Regression line", "good", shape="dashed")] * self.params.regression),
        ]
        angles = Axis(
            "Angle of the axis", -4, 184, ticks=[(angle, f"{angle}°") for angle in range(0, 181, 45)]
        )
        shares = Axis("", -0.04, 1.1, ticks=[(0, "0%"), (0.5, "50%"), (1, "100%")])
        return [
            data_panel(self.data, scaling=self.cloud.scaling, legend=legend, width=1.7),
            Panel("angles", "Variance kept at each angle", angles, shares, column=1, height=2.2),
            diagram("budget", "Kept + lost = the total", column=1),
        ]

    def _line(self, key: str, colour: str, direction: Floats, width: float, dashed: bool = False) -> Line:
        (x, y), (dx, dy) = self.cloud.scaling.mean.tolist(), (direction * self.cloud.scaling.spread).tolist()
        return Line(key, colour, x=x, y=y, dx=dx, dy=dy, width=width, dashed=dashed, ghost=key == "axis")

    def shadows(self, state: State, rows: slice) -> Floats:
        return self.cloud.scaling.undo(self.cloud.points[rows] @ state.axes.T @ state.axes).T

    def marks(self, state: State) -> Scene:
        cloud = self.cloud
        x, y = (0.0, 0.0) if state.phase == "start" else cloud.scaling.mean.tolist()
        marks: list[Mark] = [Line(f"origin{i}", "faint", x=x, y=y, dx=1 - i, dy=i, width=1) for i in (0, 1)]
        points = Points(
            "points", hue(0), x=DATA_X, y=DATA_Y, group=DATA_GROUP if coloured(self.data) else None
        )
        mean = Points(
            "mean", x=float(cloud.scaling.mean[0]), y=float(cloud.scaling.mean[1]), style=Style.CROSS, size=8
        )
        if state.phase in ("start", "centre"):
            guess = self._line("guess", "accent", self.guess, 1.2, dashed=True)
            return {
                "data": [*marks, guess, points, mean, *self._grips],
                "angles": [*self._curve, self._angle_grip],
                "budget": [
                    Cells("lost", "faint", x=0, y=0.48, x2=1, y2=0.95),
                    Text("total", "muted", x=1, y=0.22, text=f"Total {num(cloud.total)}", align="right"),
                ],
            }
        axis = facing(state.axes[:1], cloud.components)[0]
        marks += [*self._regression, self._line("axis", "accent", axis, 2.5)]
        if state.phase not in ("guess", "multiply"):
            marks.append(self._line("second", "muted", cloud.components[1], 1.2, dashed=True))
        (x1, y1), (x2, y2) = self.data.points[self.rows].T, self.shadows(state, self.rows)
        if state.phase == "project":
            points.opacity = 0.15
        else:
            marks.append(Segments("gaps", "accent", 0.35, x=x1, y=y1, x2=x2, y2=y2))
        landed = state.phase in ("project", "reconstruct")
        marks += [
            points,
            Points("shadows", "accent", x=x2, y=y2, size=4.3 if landed else 2.6),
            mean,
            *self._grips,
        ]
        share, angle = cloud.share(state.axes[:1]), _degrees(axis)
        now = Points("now", "accent", x=angle, y=share, size=5.5)
        return {
            "data": marks,
            "angles": [*self._curve, self._angle_grip, now],
            "budget": self._budget(cloud.share(state.axes)),
        }

    @cached_property
    def _regression(self) -> list[Mark]:
        across = self.cloud.covariance[0]
        if not self.params.regression or not across[0]:
            return []
        drops = [Drops("drops", "good", 0.4, x=DATA_X, y=DATA_Y, to="regression")] * (
            len(self.data) <= MOST_SHADOWS
        )
        return [*drops, self._line("regression", "good", across / np.abs(across).max(), 2.2, dashed=True)]

    @cached_property
    def _grips(self) -> list[Mark]:
        scaling, extent = self.cloud.scaling, np.abs(self.cloud.points).max(axis=0)
        reach = 0.8 * float(
            np.min(np.where(extent > 0, extent, extent.max()) / np.maximum(np.abs(self.guess), 1e-9))
        )
        x, y = scaling.undo(self.guess * reach).tolist()
        return [
            handle(
                "turn", "The first guess", x, y, lambda a, b: {"direction": scaling.apply([a, b])}, size=8
            ),
            Text("turn-label", "accent", x=x, y=y, text="First guess", side="right", gap=12),
        ]

    @cached_property
    def _angle_grip(self) -> Mark:
        share = self.cloud.share(self.guess[None])
        return handle(
            "angle",
            "Angle of the first guess",
            _degrees(self.guess),
            share,
            lambda x, _: {"angle": x},
            size=7,
        )

    @cached_property
    def _curve(self) -> list[Mark]:
        angles = np.linspace(0, np.pi, 61)
        shares = [self.cloud.share(np.array([[np.cos(angle), np.sin(angle)]])) for angle in angles]
        return [Path("curve", "muted", x=np.degrees(angles), y=np.array(shares), ghost=True)]

    def _budget(self, share: float) -> list[Mark]:
        kept, lost = (num(round(part, 12) * self.cloud.total) for part in (share, 1 - share))
        return [
            Title("title", text=f"{share_text(share)} of the variance is kept"),
            Cells("kept", "accent", x=0, y=0.48, x2=share, y2=0.95),
            Cells("lost", "faint", x=share, y=0.48, x2=1, y2=0.95),
            Text("kept-label", "accent", x=0, y=0.22, text=f"Kept {kept}", align="left"),
            Text("lost-label", "muted", x=1, y=0.22, text=f"Lost {lost}", align="right"),
        ]


def _degrees(axis: Floats) -> float:
    return float(np.degrees(np.arctan2(axis[1], axis[0])) % 180)
