"""A smooth decision field for a classifier whose answer jumps, as a vote does.

A contour drawn through raw votes is a staircase. Here the boundary is found by bisection wherever it
passes between two nodes, and the nodes get a continuous margin that is zero exactly there.
"""

from collections.abc import Callable

import numpy as np

from mlsteps.core.arrays import Bools, Floats, Ints
from mlsteps.scene.fields import Grid

# For each position: the class that wins, and its lead from 0 to 1.
Judge = Callable[[Floats], tuple[Ints, Floats]]

_LEAST_RISE = 0.19  # across the boundary: enough for a byte to place it, too little to reach the next shade


def traced_margins(grid: Grid, judge: Judge, classes: int, points: Floats, targets: Ints) -> Floats:
    """Margins for `class_fields`. The grid has an odd number of nodes each way.

    Islands are looked for around those `points` whose class, in `targets`, is not the local winner.
    """
    winners, leads = _survey(grid, judge, points, targets)
    size = np.maximum(_blurred(_blurred(leads).T).T, 1e-3).ravel()

    nodes = np.arange(winners.size).reshape(winners.shape)
    across, up = winners[:, :-1] != winners[:, 1:], winners[:-1] != winners[1:]
    a = np.concatenate([nodes[:, :-1][across], nodes[:-1][up]])
    b = np.concatenate([nodes[:, 1:][across], nodes[1:][up]])
    if len(a):
        halvings = int(np.clip(winners.size // len(a), 2, 4))  # speckle is not worth placing finely
        share = _crossings(judge, grid.points[a], grid.points[b], winners.ravel()[a], halvings)
        _meet_at(size, a, b, share)
    return np.where(np.arange(classes)[:, None] == winners.ravel(), size, -size)


def _survey(grid: Grid, judge: Judge, points: Floats, targets: Ints) -> tuple[Ints, Floats]:
    """Judge every other node, and those between only where the winner may change."""
    nodes = grid.points.reshape(len(grid.ys), len(grid.xs), 2)
    sparse = nodes[::2, ::2]
    winners, leads = judge(sparse.reshape(-1, 2))
    winners, leads = winners.reshape(len(sparse), -1), leads.reshape(len(sparse), -1)

    corner = winners[:-1, :-1]
    mixed = (corner != winners[1:, :-1]) | (corner != winners[:-1, 1:]) | (corner != winners[1:, 1:])
    row = np.searchsorted(grid.ys[2:-1:2], points[:, 1])
    column = np.searchsorted(grid.xs[2:-1:2], points[:, 0])
    stray = corner[row, column] != targets
    mixed[row[stray], column[stray]] = True

    doubtful = _doubled(_doubled(_corners(mixed)).T).T > 0.9
    doubtful[::2, ::2] = False
    winners = winners.repeat(2, axis=0).repeat(2, axis=1)[:-1, :-1].copy()
    leads = _doubled(_doubled(leads).T).T
    if doubtful.any():
        winners[doubtful], leads[doubtful] = judge(nodes[doubtful])
    return winners, leads


def _corners(cells: Bools) -> Floats:
    """1 at each corner of these cells."""
    padded = np.pad(cells, 1)
    return (padded[:-1, :-1] | padded[1:, :-1] | padded[:-1, 1:] | padded[1:, 1:]).astype(np.float64)


def _doubled(values: Floats) -> Floats:
    """With a row of means between each two rows."""
    doubled = values.repeat(2, axis=0)
    return (doubled[:-1] + doubled[1:]) / 2


def _blurred(values: Floats) -> Floats:
    padded = np.concatenate([values[:1], values[:1], values, values[-1:], values[-1:]])
    return np.asarray((padded[:-4] + padded[4:] + 3 * (padded[1:-3] + padded[3:-1]) + 4 * values) / 12)


def _crossings(judge: Judge, starts: Floats, ends: Floats, winners: Ints, halvings: int) -> Floats:
    """How far from each start to its end the start's winner gives way, from 0 to 1."""
    share = np.full(len(starts), 0.5)
    for halving in range(halvings):
        still_wins = judge(starts + share[:, None] * (ends - starts))[0] == winners
        share += np.where(still_wins, 0.25, -0.25) / 2**halving
    return share


def _meet_at(size: Floats, a: Ints, b: Ints, share: Floats) -> None:
    """Resize nodes so that a straight line from +size[a] to -size[b] is zero at `share` of the way.

    A node may serve several crossings, so it settles on the mean of what they ask.
    """
    nodes, places = np.unique(np.concatenate([a, b]), return_inverse=True)
    shares, asks = np.stack([share, 1 - share]), np.bincount(places)
    rise = np.maximum((size[a] + size[b]) / 2, _LEAST_RISE)
    for _ in range(12):
        settled = np.bincount(places, (shares * rise).ravel()) / asks
        rise = settled[places].reshape(2, -1).sum(axis=0)
    size[nodes] = settled
