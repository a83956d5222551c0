"""Each point's nearest centre, without measuring again what cannot have changed."""

import numpy as np
from scipy.spatial.distance import cdist

from mlsteps.core.arrays import Floats, Ints
from mlsteps.core.rounding import slack

BLOCK = 8192  # points that stay in the processor's cache
_SAFETY = 1e-12  # far more than rounding can move a distance, as a share of it
_UNDERFLOW = 1e-150  # the square of a smaller distance has lost digits


class Nearest:
    """Call it with each new set of centres. Distances that are equal up to rounding go to the earlier centre.

    If a point's nearest centre leads the next by 5, the two must move 5 in all before it can change
    cluster. Late in a run the centres barely move, so few points need measuring.
    """

    def __init__(self, points: Floats, centres: Floats, rounding: float) -> None:
        self.points, self.centres, self.rounding = points, centres, rounding
        self.labels = np.zeros(len(points), np.uint8)
        self.moved = 0.0  # the most that any two centres can have moved so far
        self.safe_until = np.zeros(len(points))  # a point keeps its centre while `moved` is below this

    def __call__(self, centres: Floats) -> Ints:
        moves = np.sort(np.linalg.norm(centres - self.centres, axis=1))
        self.moved = (self.moved + moves[-2:].sum() + _UNDERFLOW) * (1 + _SAFETY)
        self.centres, self.labels = centres, self.labels.copy()
        unsure = np.flatnonzero(~(self.safe_until > self.moved))
        for first in range(0, len(unsure), BLOCK):
            rows = unsure[first : first + BLOCK]
            self.labels[rows], leads = measure(self.points.take(rows, axis=0), centres, self.rounding)
            self.safe_until[rows] = self.moved + leads
        return self.labels


def measure(points: Floats, centres: Floats, rounding: float) -> tuple[Ints, Floats]:
    """Each point's nearest centre, and the least by which it leads the next."""
    distances = cdist(centres, points)
    reach = distances.min(axis=0) * (1 + slack(1.0)) + rounding
    farther = distances > reach
    labels, passed = np.zeros(len(points), np.uint8), farther[0]
    for next_farther in farther[1:]:  # count the centres before the first that is nearest
        labels += passed
        passed &= next_farther
    distances[labels, np.arange(len(points))] = np.inf
    return labels, distances.min(axis=0) * (1 - _SAFETY) - reach
