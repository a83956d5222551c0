"""Decision fields: which class wins where, and how surely."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mlsteps.core.arrays import Floats, frozen
from mlsteps.scene.marks import Field, Mark, hue
from mlsteps.scene.panels import Axis, Panel

_MIDDLE = 127.5
_TINT = 0.042

# Zero comes twice, so that even the narrowest win has a colour that can be named.
_BANDS = tuple(_MIDDLE * (1 + margin) for margin in (0, 0, 0.2, 0.4, 0.6, 0.8))
_MIRRORED = tuple(255 - level for level in _BANDS)


@dataclass(frozen=True)
class Grid:
    xs: Floats
    ys: Floats

    @classmethod
    def over(cls, panel: Panel, size: int = 64, rim: int = 12, stretch: float = 1.0) -> "Grid":
        """Even across the axes, then `rim` ever wider cells each way: a wide panel shows more than its axes.

        `stretch` gives y that many times the cells, and x that many times fewer. An odd size stays odd.
        """
        across, up = (size + 2 * round((size - 1) * (share - 1) / 2) for share in (1 / stretch, stretch))
        return cls(_spaced(panel.x, max(3, across), rim), _spaced(panel.y, max(3, up), rim))

    @cached_property
    def points(self) -> Floats:
        """Every node as [x, y], in a field's order."""
        return frozen(np.column_stack([np.tile(self.xs, len(self.ys)), np.repeat(self.ys, len(self.xs))]))


def _spaced(axis: Axis, size: int, rim: int) -> Floats:
    cell = axis.span / (size - 1)
    beyond = np.cumsum(np.geomspace(cell, axis.span, rim + 1)[:-1]) if rim else np.empty(0)
    return frozen(
        np.concatenate([axis.lo - beyond[::-1], np.linspace(axis.lo, axis.hi, size), axis.hi + beyond])
    )


def as_bytes(margin: Floats) -> NDArray[np.uint8]:
    """From -1 to 1, as 0 to 255. Zero falls at 127.5, so no value changes side."""
    return frozen(np.clip(np.nan_to_num(margin) * 128 + 128, 0, 255).astype(np.uint8))


def two_class_field(key: str, grid: Grid, margin: Floats) -> Field:
    """`margin` runs from -1 (surely the first class) to 1 (surely the second), with the boundary at 0."""
    return Field(
        key,
        hue(1),
        xs=grid.xs,
        ys=grid.ys,
        values=as_bytes(margin),
        levels=_BANDS,
        low=hue(0),
        low_levels=_MIRRORED,
        tint=_TINT,
        outline=(_MIDDLE,),
        ghost=True,
    )


def leads(values: Floats) -> Floats:
    """How far each class is ahead of its best rival."""
    second, best = np.sort(values, axis=0)[-2:]
    return np.asarray(values - np.where(values == best, second, best))


def class_fields(key: str, grid: Grid, margins: Floats) -> list[Mark]:
    """`margins` has a row a class: up to 1 where that class wins, and down to -1 where it loses."""
    if len(margins) == 2:
        return [two_class_field(key, grid, margins[1])]
    return [
        Field(
            f"{key}-{group}",
            hue(group),
            xs=grid.xs,
            ys=grid.ys,
            values=as_bytes(margin),
            levels=_BANDS,
            tint=_TINT,
            outline=(_MIDDLE,),
            width=1.1,
            ghost=True,
        )
        for group, margin in enumerate(margins)
    ]
