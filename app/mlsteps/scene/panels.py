"""The panels of a figure: their axes, legends and places. These stay fixed through a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from mlsteps.data.dataset import Dataset
from mlsteps.data.scaling import Scaling
from mlsteps.scene.marks import Shape, Style, hue


@dataclass(frozen=True)
class Axis:
    label: str
    lo: float
    hi: float
    log: bool = False
    whole: bool = False  # ticks only at whole numbers
    ticks: Sequence[tuple[float, str]] | None = None  # these instead; empty for none

    @property
    def span(self) -> float:
        return self.hi - self.lo


@dataclass(frozen=True)
class Key:
    """An entry of a legend."""

    text: str
    colour: str = "ink"
    group: int | None = None  # takes that group's shape
    shape: Shape | Literal["line", "dashed"] | None = None
    style: Style = Style.SOLID


@dataclass(frozen=True)
class Panel:
    """Panels stack in columns. A column is as wide as its first panel's `width`, relative to the rest."""

    id: str
    title: str
    x: Axis
    y: Axis
    aspect: float | None = None  # units of y that look as long as one unit of x; the axes widen to suit
    axes: bool = True  # False for a diagram
    legend: Sequence[Key] = ()
    column: int = 0
    width: float = 1.0
    height: float = 1.0
    editable: bool = False  # shows the run's points in their own units, so they can be edited here
    probe: bool = False  # `explain` answers for any position here, not only for the data's points
    z: Axis | None = None  # gives the panel a 3-D view
    view: Literal["map", "3d", "3d-only"] = "map"


def axis_over(label: str, values: ArrayLike, pad: float = 0.06, **options: Any) -> Axis:
    """An axis that holds all the finite values, with a margin."""
    array = np.asarray(values, dtype=np.float64)
    array = array[np.isfinite(array)]
    lo, hi = (float(array.min()), float(array.max())) if array.size else (0.0, 1.0)
    margin = pad * (hi - lo) if hi - lo > 1e-13 * max(abs(hi), 1e-200) else max(1.0, abs(hi) * 0.01)
    return Axis(label, lo - margin, hi + margin, **options)


def data_axes(data: Dataset, extra: ArrayLike = ()) -> tuple[Axis, Axis]:
    """Axes that hold the data's frame, its points, and the `extra` ones."""
    others = np.reshape(extra, (-1, 2))
    axes = []
    for side, values in enumerate((data.x, data.y)):
        label = data.columns[side] if side < len(data.columns) else ""
        values = np.concatenate([values, others[:, side]])
        axis = axis_over(label, values)
        if data.frame:
            lo, hi = data.frame[2 * side : 2 * side + 2]
            axis = Axis(label, lo if lo <= values.min() else axis.lo, hi if hi >= values.max() else axis.hi)
        axes.append(axis)
    return axes[0], axes[1]


def data_panel(
    data: Dataset,
    title: str = "The data",
    *,
    scaling: Scaling | None = None,
    extra: ArrayLike = (),
    **options: Any,
) -> Panel:
    """The main plot. Give `scaling` where distance matters: a circle is then round, if the data allows."""
    x, y = data_axes(data, extra)
    aspect = None
    if scaling is not None:
        aspect = float(scaling.spread[-1] / scaling.spread[0])
        flat = np.ptp(data.x) == 0 or np.ptp(data.y) == 0
        if not flat and not 1 / 6 < y.span / aspect / x.span < 4:
            aspect = None
    return Panel("data", title, x, y, aspect, editable=True, **options)


def diagram(id: str, title: str, **options: Any) -> Panel:
    """A panel without axes, from (0, 0) at the bottom left to (1, 1)."""
    return Panel(id, title, Axis("", 0, 1), Axis("", 0, 1), axes=False, **options)


def class_keys(data: Dataset) -> list[Key]:
    return [Key(str(label), hue(group), group) for group, label in enumerate(data.classes)]
