"""The function as a picture: a map and a surface, or a curve if it has no y."""

from dataclasses import replace

import numpy as np

from mlsteps.algorithms.optimizers.calculus import Function
from mlsteps.algorithms.optimizers.landscapes import Landscape
from mlsteps.core.arrays import Floats
from mlsteps.scene.fields import Grid
from mlsteps.scene.marks import Field, Mark, Path, Surface
from mlsteps.scene.panels import Axis, Panel, axis_over


def terrain(landscape: Landscape, f: Function, start: Floats) -> tuple[Panel, list[Mark]]:
    across, up = (
        _holding("x", *landscape.window[:2], start[0]),
        _holding("y", *landscape.window[2:], start[1]),
    )
    panel = Panel("data", f"f = {landscape.formula}", across, up, aspect=1.0, width=2.2, probe=True)
    if not f.uses_y:
        x = np.linspace(across.lo, across.hi, 400)
        heights = _finite(f.values(x, x))
        panel = replace(panel, y=_height_axis("f(x)", heights, f.value(start), 0.97), aspect=None)
        return panel, [Path("curve", "faint", x=x, y=heights, width=2.5)]

    xs, ys = np.linspace(across.lo, across.hi, 57), np.linspace(up.lo, up.hi, 57)
    heights = _finite(f.values(*np.meshgrid(xs, ys)))
    panel = replace(panel, z=_height_axis("f", heights, f.value(start), 0.9))
    return panel, [_bands(f, panel, heights), Surface("relief", "surface", xs=xs, ys=ys, heights=heights)]


def _holding(label: str, lo: float, hi: float, start: float) -> Axis:
    return Axis(label, lo, hi) if lo <= start <= hi else axis_over(label, [lo, hi, start])


def _finite(heights: Floats) -> Floats:
    return np.where(np.abs(heights) < 1e30, heights, np.nan)


def _height_axis(label: str, heights: Floats, start: float, share: float) -> Axis:
    """Holds the start and most of the ground, and lets a pole or a steep corner go."""
    known = np.append(heights[np.isfinite(heights)], start)
    low, floor, high = np.quantile(known, [0, 0.02, share])
    return axis_over(label, [max(low, 2 * floor - high), high, start], 0.06)


def _bands(f: Function, panel: Panel, heights: Floats) -> Mark:
    """Darker is lower. The bands hold rising shares of the map, so they suit a function of any range."""
    grid = Grid.over(panel, size=96, rim=20)
    values = np.nan_to_num(_finite(f.values(*grid.points.T)), nan=1e30)
    known = heights[np.isfinite(heights)]
    levels = np.unique(np.quantile(known, np.linspace(0.06, 0.98, 12) ** 2)) if known.size else np.empty(0)
    return Field(
        "bands",
        xs=grid.xs,
        ys=grid.ys,
        values=values.astype(np.float32),
        low="surface",
        low_levels=levels.tolist(),
        tint=0.05,
    )
