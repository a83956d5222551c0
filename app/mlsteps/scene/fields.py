"""Decision fields: which class wins where, and how surely."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import log

import numpy as np
from numpy.typing import NDArray

from mlsteps.core.arrays import Floats, frozen
from mlsteps.scene.marks import Field, Mark, hue
from mlsteps.scene.panels import Axis, Panel

_MIDDLE = 127.5
_TINT = 0.042
_FINE = 1000  # a score travels in thousandths
# Zero comes twice, so that even the narrowest win has a colour that can be named.
_BANDS = tuple(_MIDDLE * (1 + margin) for margin in (0, 0, 0.2, 0.4, 0.6, 0.8))
_MIRRORED = tuple(255 - level for level in _BANDS)


@dataclass(frozen=True)
class Grid:
    xs: Floats
    ys: Floats

    @classmethod
    def over(cls, panel: Panel, size: int = 64, rim: int = 12) -> "Grid":
        """Even across the axes, then `rim` ever wider cells each way: a wide panel shows more than its axes."""
        return cls(_spaced(panel.x, size, rim), _spaced(panel.y, size, rim))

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


def decision_field(key: str, grid: Grid, shares: Floats) -> list[Mark]:
    """`shares` has a row a class and a column a node: probabilities, or shares of a vote."""
    if len(shares) == 2:
        return [two_class_field(key, grid, shares[1] - shares[0])]
    return class_fields(key, grid, _leads(shares))


def score_field(key: str, grid: Grid, scores: Floats) -> list[Mark]:
    """`scores` has a row of logits a class; or, for two classes, one row: the log-odds of the second.

    A chance leaps from 0 to 1 inside one cell when a model is sure, and its boundary becomes a staircase.
    A score does not. The shades deepen at odds of 3, 9, 99 and 999 to 1.
    """
    leads = scores if len(scores) == 1 else _leads(scores)
    # Two bytes a node, since one cannot place both a gentle boundary and a steep one. A tie is just above 0.
    values = frozen(np.floor(np.clip(np.nan_to_num(leads) * _FINE, -32_000, 32_000)).astype(np.int16))
    levels = tuple(_FINE * log(odds) - 0.5 for odds in (1, 1, 3, 9, 99, 999))
    field = Field(
        key,
        hue(1),
        xs=grid.xs,
        ys=grid.ys,
        values=values[0],
        levels=levels,
        tint=_TINT,
        outline=(-0.5,),
        ghost=True,
    )
    if len(values) == 1:
        return [replace(field, low=hue(0), low_levels=tuple(-1 - level for level in levels))]
    return [
        replace(field, key=f"{key}-{group}", colour=hue(group), values=own, width=1.1)
        for group, own in enumerate(values)
    ]


def _leads(values: Floats) -> Floats:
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
