"""What PCA looks like. The pictures are in `plane.py` and `space.py`."""

from functools import cached_property

import numpy as np

from mlsteps.algorithms.knn.params import MOST_CLASSES
from mlsteps.algorithms.pca import telling
from mlsteps.algorithms.pca.algorithm import State
from mlsteps.algorithms.pca.params import Params
from mlsteps.algorithms.pca.plane import Plane
from mlsteps.algorithms.pca.space import Space
from mlsteps.core.steps import Ending
from mlsteps.data.dataset import Dataset
from mlsteps.scene.marks import Points, Segments, Style
from mlsteps.scene.panels import Panel
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words


class PcaView(View[Dataset, Params, State]):
    first: State
    before: State
    latest: State

    def observe(self, state: State) -> None:
        if state.phase == "start":
            self.first = self.latest = state
        self.before, self.latest = self.latest, state

    @cached_property
    def picture(self) -> Plane | Space:
        cloud = self.first.cloud
        return (
            Plane(self.data, self.params, cloud, self.first.axes[0])
            if len(cloud.components) == 2
            else Space(self.data, cloud)
        )

    def panels(self) -> list[Panel]:
        return self.picture.panels()

    def marks(self, state: State) -> Scene:
        return self.picture.marks(state)

    def caption(self, state: State) -> Words:
        return telling.caption(state, self.params)

    def formula(self, state: State) -> list[str]:
        return telling.formula(state, self.before)

    def event(self, state: State) -> str | None:
        return {"guess": "The first guess", "solve": "The components"}.get(state.phase)

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        picture, row = self.picture, probe.row
        if isinstance(picture, Space):
            x, y = picture.places(state, slice(None))
            if row is None:
                gaps = np.hypot(x - probe.x, y - probe.y)
                if probe.panel != "data" or gaps.min() > 0.03 * np.ptp(x):
                    return None
                row = int(gaps.argmin())
            ring = Points("ring", x=float(x[row]), y=float(y[row]), style=Style.RING, size=9)
            return Explanation(telling.why(state, row), {"data": [ring]})
        if row is None:
            return None
        centred = state.phase in ("start", "centre")
        x2, y2 = state.cloud.scaling.mean[:, None] if centred else picture.shadows(state, slice(row, row + 1))
        gap = Segments("gap", x=float(self.data.x[row]), y=float(self.data.y[row]), x2=x2, y2=y2, width=3)
        return Explanation(telling.why(state, row), {"data": [gap]})

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        cloud, data = last.cloud, self.data
        variances = np.diag(cloud.covariance)
        remedies = [Remedy("Standardize", {"standardize": True})] * bool(
            variances.max() > 100 * variances.min() > 0
        )
        if len(variances) == 2:
            return remedies
        places = cloud.points @ cloud.components[:2].T
        decimals = 5 - int(np.floor(np.log10(cloud.total) / 2))
        projected = {
            "points": places.round(decimals).tolist(),
            "columns": ["First component", "Second component"],
        }
        labelled = data.targets is not None and 2 <= len(data.classes) <= MOST_CLASSES
        remedies.append(
            Remedy("Cluster with k-means", {"k": len(data.classes) if labelled else 2}, "kmeans", projected)
        )
        if labelled and data.targets is not None:
            labels = [data.classes[group] for group in data.targets]
            remedies.append(
                Remedy("Classify with k-NN", {"k": min(5, len(data))}, "knn", projected | {"labels": labels})
            )
        return remedies
