"""Queries for a run that names none."""

import numpy as np

from mlsteps.core.arrays import Floats, Ints
from mlsteps.core.neighbours import Search, vote
from mlsteps.data.dataset import Dataset
from mlsteps.data.scaling import Scaling

_SAMPLE = 400
_LATTICE = np.linspace(0.08, 0.92, 11)


def telling_queries(data: Dataset, targets: Ints) -> Floats:
    """A contested spot, a clear one and a lonely one.

    They depend on the data alone, so they keep still while the settings change.
    """
    rows = np.linspace(0, len(data) - 1, min(len(data), _SAMPLE)).astype(int)
    xs, ys = np.meshgrid(_round_steps(data.x), _round_steps(data.y))
    spots = np.column_stack([xs.ravel(), ys.ravel()])
    scaling = Scaling.fit(data.points[rows], standardize=True)
    scaled = scaling.apply(spots)
    search = Search(scaling.apply(data.points[rows]), "euclidean", scaling.slack)
    found = search.nearest(scaled, min(7, (len(rows) + 1) // 2))
    lead = vote(found, targets[rows], len(data.classes), "uniform").lead
    gap = found.distances[:, 0] / (found.distances.max() or 1.0)

    chosen: list[int] = []
    crowding = np.zeros(len(spots))
    roomy = np.abs(gap - 0.12)  # among the points, without hiding one
    for drawback in (lead + roomy, roomy - lead, -gap):
        chosen.append(int(np.argmin(drawback + crowding)))
        crowding += 3 * (np.linalg.norm(scaled - scaled[chosen[-1]], axis=1) < 1)
    return spots[list(dict.fromkeys(chosen))]


def _round_steps(values: Floats) -> Floats:
    """Positions across the values, in numbers short enough to work with by hand."""
    lo, span = float(values.min()), float(np.ptp(values))
    if not span:
        return np.array([lo])
    decimals = -int(np.floor(np.log10(span) - 1.3))
    return np.unique([round(lo + span * share, decimals) + 0.0 for share in _LATTICE.tolist()])
