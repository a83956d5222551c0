"""Small pictures of the presets."""

from functools import cache

import numpy as np

from mlsteps.data.catalogue import presets_for
from mlsteps.data.dataset import Dataset
from mlsteps.scene.panels import data_axes


def thumbnail(data: Dataset, by_class: bool) -> dict[str, object]:
    """For each class, an SVG path of dots in a box 100 wide; and the dots' size."""
    across, up = data_axes(data)
    rows = np.arange(0, len(data), len(data) // 150 + 1)
    x = np.rint(6 + 88 * (data.x[rows] - across.lo) / across.span).astype(int)
    y = np.rint(94 - 88 * (data.y[rows] - up.lo) / up.span).astype(int)
    if data.points.shape[1] == 1:
        y[:] = 50
    group = data.targets[rows] if by_class and data.targets is not None else np.zeros(len(rows), int)
    paths = [
        "".join(f"M{a} {b}h0" for a, b in zip(x[group == g], y[group == g], strict=True))
        for g in range(group.max() + 1)
    ]
    return {"paths": paths, "size": 22 if len(rows) < 8 else 7 if len(rows) < 60 else 5}


@cache
def thumbnails_for(wanted: tuple[str, ...], by_class: bool) -> dict[str, object]:
    return {preset.id: thumbnail(preset.load(preset.settings), by_class) for preset in presets_for(wanted)}
