"""Can a line separate two classes? Only if no spot lies both among the one and among the other.

That spot exists when the differences (a point of class 1) − (a point of class 0) surround the origin.
Gilbert, Johnson and Keerthi's search closes in on it with at most three differences at a time. It works
in exact fractions, so what it finds is a proof.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from mlsteps.core.arrays import Floats, Ints
from mlsteps.core.rounding import as_written, slack

_Vector = tuple[Fraction, Fraction]
_Pair = tuple[int, int]  # a row of class 0, and a row of class 1
_Blend = dict[_Pair, Fraction]  # shares that add up to 1

_MOST_TRIES = 64


@dataclass(frozen=True)
class Overlap:
    """A spot that is a weighted average of each class's points."""

    spot: tuple[float, float]
    shares: tuple[dict[int, float], dict[int, float]]  # for each class, by row


def separability(points: Floats, targets: Ints) -> tuple[bool | None, Overlap | None]:
    """Whether a line can do it (None if that is too close to call) and, if not, the proof."""
    span = np.where(np.ptp(points, axis=0) > 0, np.ptp(points, axis=0), 1.0)
    unit = (points - points.min(axis=0)) / span
    blur = np.array([slack(column) for column in points.T]) / span
    zeros, ones = np.flatnonzero(targets == 0), np.flatnonzero(targets == 1)
    differences: dict[_Pair, _Vector] = {}
    blend: _Blend = {}
    pair = int(zeros[0]), int(ones[0])
    for _ in range(_MOST_TRIES):
        dx, dy = (
            (as_written(points[pair[1], j]) - as_written(points[pair[0], j])) / as_written(span[j])
            for j in (0, 1)
        )
        differences[pair] = dx, dy
        blend = _nearest(pair, list(blend), differences)
        x, y = _blended(blend, differences)
        if x == y == 0:
            return False, _overlap(blend, points)
        way = np.array([float(part / max(abs(x), abs(y))) for part in (x, y)])
        height = unit @ way
        pair = int(zeros[height[zeros].argmax()]), int(ones[height[ones].argmin()])
        if height[pair[1]] - height[pair[0]] > np.abs(way) @ blur:
            return True, None
        if pair in blend:
            break
    return None, None


def _blended(blend: _Blend, at: dict[_Pair, _Vector]) -> _Vector:
    x, y = (sum((share * at[pair][j] for pair, share in blend.items()), Fraction()) for j in (0, 1))
    return x, y


def _nearest(new: _Pair, others: list[_Pair], at: dict[_Pair, _Vector]) -> _Blend:
    """The blend of these differences that is nearest to the origin, given that it uses the new one."""
    if len(others) == 2:
        corners = [new, *others]
        a, b, c = (at[pair] for pair in corners)
        areas = [p[0] * q[1] - p[1] * q[0] for p, q in ((b, c), (c, a), (a, b))]
        if (whole := sum(areas)) and all(area * whole >= 0 for area in areas):
            return {pair: area / whole for pair, area in zip(corners, areas, strict=True) if area}
    blends = [{new: Fraction(1)}]
    x, y = at[new]
    for other in others:
        dx, dy = at[other][0] - x, at[other][1] - y
        if (dx or dy) and 0 < (share := -(x * dx + y * dy) / (dx * dx + dy * dy)) < 1:
            blends.append({new: 1 - share, other: share})
    return min(blends, key=lambda blend: sum(part * part for part in _blended(blend, at)))


def _overlap(blend: _Blend, points: Floats) -> Overlap:
    zero, one = (
        {
            row: float(sum(share for pair, share in blend.items() if pair[side] == row))
            for row in sorted({pair[side] for pair in blend})
        }
        for side in (0, 1)
    )
    corners = {pair: (as_written(points[pair[0], 0]), as_written(points[pair[0], 1])) for pair in blend}
    x, y = _blended(blend, corners)
    return Overlap((float(x), float(y)), (zero, one))
