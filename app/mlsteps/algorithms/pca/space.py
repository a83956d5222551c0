"""PCA of more than two columns: the view turns through their space until it shows the most."""

from functools import cached_property

import numpy as np

from mlsteps.algorithms.pca.algorithm import Cloud, State
from mlsteps.algorithms.pca.plane import coloured
from mlsteps.algorithms.pca.telling import share_text
from mlsteps.core.arrays import Floats
from mlsteps.core.words import num
from mlsteps.data.dataset import Dataset
from mlsteps.scene.marks import Cells, Mark, Points, Text, Title, hue
from mlsteps.scene.panels import Axis, Panel, axis_over, class_keys, diagram
from mlsteps.scene.view import Scene

MOST_SHOWN = 5000
_MOST_LOADINGS = 8


class Space:
    def __init__(self, data: Dataset, cloud: Cloud) -> None:
        self.data, self.cloud = data, cloud
        self.rows = slice(None, None, -(-len(data) // MOST_SHOWN))
        self.coloured = coloured(data)

    def panels(self) -> list[Panel]:
        cloud, width = self.cloud, len(self.cloud.components)
        seen = np.concatenate([cloud.points[:, :2], cloud.points @ cloud.components[:2].T])
        legend = class_keys(self.data) if self.coloured else ()
        across, up = axis_over("First axis", seen[:, 0], 0.1), axis_over("Second axis", seen[:, 1], 0.1)
        shares = Axis("", 0, 1.22, ticks=[(0, "0%"), (0.5, "50%"), (1, "100%")])
        return [
            Panel("data", "The projection", across, up, aspect=1.0, legend=legend, width=1.5, probe=True),
            Panel(
                "scree",
                "Scree: each component’s share",
                Axis("Component", 0.4, width + 0.6, whole=True),
                shares,
                column=1,
            ),
            diagram("loadings", "Loadings: what each axis is made of", column=1),
        ]

    def _view(self, state: State) -> Floats:
        return (
            state.axes
            if state.phase in ("start", "centre", "guess", "multiply")
            else self.cloud.components[:2]
        )

    def places(self, state: State, rows: slice) -> Floats:
        places = self.cloud.points[rows] @ self._view(state).T
        if state.phase in ("project", "reconstruct") and self.cloud.keep == 1:
            places[:, 1] = 0
        return np.ascontiguousarray(places.T)

    def marks(self, state: State) -> Scene:
        x, y = self.places(state, self.rows)
        group = self.data.targets[self.rows] if self.coloured and self.data.targets is not None else None
        what = {"multiply": "The turning view"}.get(state.phase, "The first two components")
        if state.phase in ("start", "centre", "guess"):
            speck = self.cloud.share(state.axes) < 1e-3
            what = f"{self.data.columns[0]} and {self.data.columns[1]}"
            what = f"A speck at this scale: {what}" if speck else f"{what}, centred"
        sample = f" ({len(x):,} of the points)" if len(x) < len(self.data) else ""
        marks: list[Mark] = [
            Points("points", hue(0), x=x, y=y, group=group),
            Title("title", text=what + sample),
        ]
        return {"data": marks, "scree": self._scree(state), "loadings": self._loadings(self._view(state))}

    def _scree(self, state: State) -> list[Mark]:
        """Until the components are known, the shares of the two axes in hand."""
        known = state.phase in ("solve", "project", "reconstruct")
        shares = (
            self.cloud.explained if known else np.array([self.cloud.share(axis[None]) for axis in state.axes])
        )
        at, kept = np.arange(1, len(shares) + 1), len(state.axes)
        return [
            Cells("dropped", "faint", x=at[kept:] - 0.38, x2=at[kept:] + 0.38, y=0, y2=shares[kept:]),
            Cells("kept", "accent", x=at[:kept] - 0.38, x2=at[:kept] + 0.38, y=0, y2=shares[:kept]),
            Text(
                "shares",
                x=at[:6],
                y=shares[:6],
                text=["<0.01%" if 1e-12 < s < 1e-4 else share_text(round(s, 4)) for s in shares[:6]],
                side="above",
                gap=3,
                size=12,
            ),
        ]

    @cached_property
    def _listed(self) -> list[int]:
        """The columns that weigh most in the first two components."""
        return sorted(
            np.argsort(-np.abs(self.cloud.components[:2]).max(axis=0), kind="stable")[
                :_MOST_LOADINGS
            ].tolist()
        )

    def _loadings(self, axes: Floats) -> list[Mark]:
        height = 1 / (len(self._listed) + 1)
        top = 1 - height * np.arange(1, len(self._listed) + 1)
        names = [self.data.columns[column] for column in self._listed]
        marks: list[Mark] = [
            Cells("columns", x=0, x2=0.5, y=top - height, y2=top, fill=0, text=names, size=13),
            Cells(
                "heads",
                x=[0.5, 0.75],
                x2=[0.75, 1],
                y=1 - height,
                y2=1,
                fill=0,
                text=["First", "Second"],
                size=13,
                bold=True,
            ),
        ]
        for place, axis in enumerate(axes[:, self._listed]):
            left, text = 0.5 + place / 4, [num(round(value, 2)) for value in axis]
            marks.append(
                Cells(
                    f"axis{place}",
                    "accent",
                    x=left,
                    x2=left + 0.25,
                    y=top - height,
                    y2=top,
                    fill=0.5 * np.abs(axis),
                    gap=2,
                    text=text,
                    size=13,
                )
            )
        return marks
