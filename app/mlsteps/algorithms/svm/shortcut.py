"""With a large C, pairs zigzag along a narrow ridge for millions of moves. Newton's method goes straight."""

import numpy as np

from mlsteps.algorithms.svm.dual import Dual
from mlsteps.core.arrays import Floats, Ints

_MOST = 120


def shortcut(dual: Dual) -> Ints:
    """Move the free multipliers together towards their best values, and return their rows."""
    rows = np.flatnonzero(dual.free)
    if len(rows) > _MOST:
        order = np.argsort(dual.wishes[rows].round(9), kind="stable")
        rows = np.sort(rows[np.r_[order[: _MOST // 2], order[-_MOST // 2 :]]])
    kernel = np.array([dual.row(row)[rows] for row in rows.tolist()])
    beta = _climbed(kernel, dual.wishes[rows], dual.beta[rows], dual.low[rows], dual.high[rows])
    for row, value in zip(rows.tolist(), beta.tolist(), strict=True):
        dual.set(row, value)
    return rows


def _climbed(kernel: Floats, slopes: Floats, beta: Floats, low: Floats, high: Floats) -> Floats:
    """Head for the top. A multiplier that meets a limit on the way stays there, and the rest go on."""
    # Along some directions the objective does not curve at all. A slight bend gives those a top too.
    bend = 1e-13 * (float(np.trace(kernel)) + 1 / float(np.max(high - low)))
    moving = np.arange(len(beta))
    while len(moving) > 1:
        curvature = kernel[np.ix_(moving, moving)] + bend * np.eye(len(moving))
        # The first multiplier makes up for the others, which keeps Σβ at 0.
        reduced = curvature[1:, 1:] - curvature[1:, :1] - curvature[:1, 1:] + curvature[0, 0]
        way = np.linalg.solve(reduced, slopes[moving[1:]] - slopes[moving[0]])
        way = np.append(-way.sum(), way)
        limits = np.where(way > 0, high[moving], low[moving])
        room = np.divide(limits - beta[moving], way, out=np.full(len(way), np.inf), where=way != 0)
        first = int(room.argmin())
        change = min(1.0, room[first]) * way
        beta[moving] += change
        if room[first] >= 1:
            break
        beta[moving[first]] = limits[first]
        slopes = slopes - kernel[:, moving] @ change
        moving = np.delete(moving, first)
    return beta
