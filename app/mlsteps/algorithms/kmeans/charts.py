"""The elbow and silhouette charts."""

import numpy as np

from mlsteps.algorithms.kmeans.choosing import SAMPLE, compare
from mlsteps.core.arrays import Floats
from mlsteps.scene.handles import Button
from mlsteps.scene.marks import Mark, Path, Points, Text
from mlsteps.scene.panels import Axis, Panel, axis_over


class Charts:
    """Pressing a dot runs that k."""

    def __init__(self, points: Floats, k: int) -> None:
        found = compare(points, min(max(8, k + 2), 16))
        across = Axis("Clusters k", 0.6, found.ks[-1] + 0.4, whole=True)
        sampled = f" ({SAMPLE:,} sampled)" if len(points) > SAMPLE else ""
        inertia = Axis("", 0, 1.15 * found.inertias[0] or 1.0)
        score = axis_over("", [0, 1, *found.silhouettes], 0.04)
        self.panels = [
            Panel("elbow", f"Best inertia for each k{sampled}", across, inertia, column=1),
            Panel("silhouette", f"Silhouette: higher is better{sampled}", across, score, column=1),
        ]
        self.marks = {
            "elbow": _series(found.ks, found.inertias, k),
            "silhouette": _series(found.ks, found.silhouettes, k),
        }
        self.best = None
        if len(found.ks) > 1:
            top = int(np.nanargmax(found.silhouettes))
            self.best = top + 1
            highest = Text("top", x=self.best, y=float(found.silhouettes[top]), text="Highest", side="above")
            self.marks["silhouette"].append(highest)


def _series(ks: Floats, values: Floats, k: int) -> list[Mark]:
    return [
        Path("curve", "muted", x=ks, y=values, dots=3.5),
        Points("chosen", "accent", x=ks[ks == k], y=values[ks == k], size=6),
        *(
            Button(f"k{at:g}", x=at, y=value, label=f"Use k = {at:g}", params={"k": int(at)})
            for at, value in zip(ks.tolist(), values.tolist(), strict=True)
            if np.isfinite(value)
        ),
    ]
