"""Marks that set parameters."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlsteps.scene.marks import Placed


@dataclass(kw_only=True)
class Handle(Placed):
    """Dragging it by (dx, dy) sets each parameter in `sets` to `value + dx * per_x + dy * per_y`."""

    label: str
    sets: Mapping[str, list[Any]]  # name: [value, per_x, per_y]
    also: Mapping[str, Any] | None = None  # parameters that any drag sets as they stand
    size: float = 6.0  # 0 makes a grip of the mark that lies under it


@dataclass(kw_only=True)
class Button(Placed):
    """Pressing it sets these parameters. Without text it is an unseen target over another mark."""

    label: str
    params: Mapping[str, Any]
    text: str = ""
    size: float = 10.0


def handle(
    key: str, label: str, x: float, y: float, params: Callable[[float, float], Mapping[str, Any]], **look: Any
) -> Handle:
    """A handle at (x, y). `params` gives the parameters for any position, and must be linear in each."""
    x, y = float(x), float(y)
    dx, dy = abs(x) or 1.0, abs(y) or 1.0
    here, across, up = params(x, y), params(x + dx, y), params(x, y + dy)
    sets = {}
    for name in here:
        value = np.asarray(here[name], dtype=np.float64)
        sets[name] = [part.tolist() for part in (value, (across[name] - value) / dx, (up[name] - value) / dy)]
    look.setdefault("colour", "accent")
    return Handle(key, x=x, y=y, label=label, sets=sets, **look)
