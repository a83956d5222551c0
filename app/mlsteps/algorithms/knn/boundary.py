"""The decision boundary of k-NN, and the shading on either side."""

import numpy as np

from mlsteps.algorithms.knn.model import Classifier
from mlsteps.scene.fields import Grid, class_fields
from mlsteps.scene.marks import Mark
from mlsteps.scene.panels import Panel
from mlsteps.scene.tracing import traced_margins

# (the most that one query may cost, nodes across, nodes in the rim). A large k is dear, but its boundary is gentle.
_GRIDS = ((100, 97, 10), (2_000, 65, 10), (20_000, 33, 7))
_COARSEST = (17, 5)


def boundary(model: Classifier, panel: Panel, finest: int = 97) -> list[Mark]:
    cost = model.search.cost(model.params.k)
    size, rim = next(((size, rim) for most, size, rim in _GRIDS if cost <= most), _COARSEST)
    # Where one column's units swamp the other's, the regions are thin stripes, and need the cells that way.
    across, up = np.array([panel.x.span, panel.y.span]) / model.scaling.spread
    stretch = 1.0 if panel.aspect else float(np.clip(np.sqrt(up / across), 1 / 8, 8))
    grid, data = Grid.over(panel, min(size, finest), rim, stretch), model.data
    # Outvoted points are where islands form, but only while a few neighbours can settle a vote.
    seeds = slice(None if model.params.k < 10 or model.params.weights == "distance" else 0)
    margins = traced_margins(grid, model.judge, len(data.classes), data.points[seeds], model.targets[seeds])
    return class_fields("field", grid, margins)
