"""A number's history as a curve: the inertia, the error, the loss."""

from typing import Any

import numpy as np

from mlsteps.core.arrays import Trace
from mlsteps.scene.marks import Mark, Path, Points
from mlsteps.scene.panels import Axis, Panel


class Curve:
    """Drawn up to the current step, over a faint copy of the whole run's."""

    def __init__(self, key: str, colour: str = "accent") -> None:
        self.key = key
        self.colour = colour
        self.trace = Trace(2)

    def add(self, x: float, y: float) -> None:
        self.trace.append((x, y))

    def so_far(self) -> list[Mark]:
        if not len(self.trace):
            return []
        x, y = self.trace[0], self.trace[1]
        return [
            Path(self.key, self.colour, x=x, y=y, ghost=True),
            Points(f"{self.key}-now", self.colour, x=float(x[-1]), y=float(y[-1]), size=4.5),
        ]

    def whole(self) -> list[Mark]:
        """For the backdrop."""
        return [Path(f"{self.key}-whole", "faint", x=self.trace[0], y=self.trace[1])]


def curve_panel(id: str, title: str, across: str, *curves: Curve, **options: Any) -> Panel:
    """Axes from zero that hold the curves, or a log axis for a curve that has blown up."""
    x = np.concatenate([curve.trace[0] for curve in curves])
    y = np.concatenate([curve.trace[1] for curve in curves])
    y = y[np.isfinite(y)]
    top = float(y.max(initial=0)) or 1.0
    up = Axis("", min(0.0, float(y.min(initial=0))), top * 1.08)
    if len(y) and y.min() > 0 and top > 100 * y[0]:
        up = Axis("", float(y.min()) / 2, top * 2, log=True)
    last = float(np.nanmax(x, initial=1))
    return Panel(id, title, Axis(across, -0.03 * last, 1.04 * last, whole=True), up, **options)
