"""The sorted k-distance chart, for choosing ε. A point under the line is a core point."""

import numpy as np

from mlsteps.algorithms.dbscan.space import Space
from mlsteps.core import limits
from mlsteps.core.arrays import Random, frozen
from mlsteps.core.words import num
from mlsteps.scene.handles import handle
from mlsteps.scene.marks import Line, Mark, Path, Points, Style, Text
from mlsteps.scene.panels import Axis, Key, Panel

SAMPLE = 1000
_LEAST = 1 / limits.NUMBER  # the smallest ε


class Chart:
    """Past `SAMPLE` points a sample stands in, each still measured against all the points."""

    def __init__(self, space: Space) -> None:
        self.space = space
        n, size = len(space), min(SAMPLE, space.batch)
        self.sampled = n > size
        rows = Random(0).randint(n, size=size) if self.sampled else np.arange(n)
        enough = n >= space.params.min_points
        self._measured = space.k_distances(rows) if enough else np.empty(0)
        self.heights = frozen(np.sort(self._measured))
        self.ranks = frozen(np.linspace(1, n, len(self.heights)))
        self.core_share = np.count_nonzero(self.heights <= space.reach) / len(rows)
        self.knee = self._knee()
        self._fixed = self._marks()

    def _knee(self) -> tuple[float, float] | None:
        """Where the curve hangs farthest below the straight line between its ends: a rank, and an ε."""
        if not len(self.heights) or self.heights[-1] < _LEAST:
            return None
        sag = np.linspace(self.heights[0], self.heights[-1], len(self.heights)) - self.heights
        place = int(np.argmax(np.where(self.heights >= _LEAST, sag, -np.inf)))
        return float(self.ranks[place]), float(self.heights[place])

    @property
    def suggestion(self) -> float | None:
        """An ε half as large again as the knee's. At the knee itself, thin shapes still break apart."""
        return min(float(f"{1.5 * self.knee[1]:.2g}"), limits.NUMBER) if self.knee else None

    def panel(self) -> Panel:
        n, params = len(self.space), self.space.params
        top = 1.12 * max(params.eps, float(self.heights.max(initial=0)))
        return Panel(
            "k-distance",
            f"k-distance, k = {params.min_points:,}",
            Axis("Points, sorted" + (" (a sample)" if self.sampled else ""), 0, 1.04 * n, whole=True),
            Axis("", 0, top),
            legend=[Key("Core under the line", "accent", shape="line")],
            column=1,
        )

    def marks(self, row: int | None) -> list[Mark]:
        return [*self._fixed, *([] if row is None else self.dot("now", row))]

    def dot(self, key: str, row: int, colour: str = "accent") -> list[Mark]:
        """Where this point lies on the curve."""
        if not len(self.heights):
            return []
        height = float(self.space.k_distances(np.array([row]))[0] if self.sampled else self._measured[row])
        return [Points(key, colour, x=float(np.interp(height, self.heights, self.ranks)), y=height, size=5.5)]

    def _marks(self) -> list[Mark]:
        n, eps = len(self.space), self.space.params.eps
        marks: list[Mark] = [
            Line("core-side", "accent", 0.6, x=0, y=eps, dx=n, dy=0, width=0, right="accent"),
            Path("curve", "ink", x=self.ranks, y=self.heights, dots=3 if n <= 40 else None),
            Line("eps", "accent", x=0, y=eps, dx=n, dy=0, width=2),
            Text("eps-name", "accent", x=0.3 * n, y=eps, text=f"ε = {num(eps)}", side="above"),
        ]
        if self.knee:
            rank, knee = self.knee
            marks += [
                Points("knee", "muted", x=rank, y=knee, style=Style.HOLLOW, size=5),
                Text("knee-name", "muted", x=rank, y=knee, text="Knee", side="below"),
            ]
        return [*marks, handle("eps-grip", "ε on the chart", 0.3 * n, eps, lambda _, y: {"eps": y})]
