"""Points to fit a line to."""

import numpy as np

from mlsteps.core.arrays import Random
from mlsteps.data.catalogue import Preset, Sample, sampled


def line(random: Random, n: int, noise: float) -> Sample:
    x = random.uniform(-1.2, 2.4, n)
    return np.column_stack([x, 2 + 1.5 * x + 3 * noise * random.standard_normal(n)]), None


def outlier(random: Random, n: int, noise: float) -> Sample:
    """The same line, but its last row lies far below it."""
    points, _ = line(random, n, noise)
    points[-1] = 2.3, -6.0
    return points, None


def falling(random: Random, n: int, noise: float) -> Sample:
    points, _ = line(random, n, noise)
    return points * [1, -1] + [0, 6], None


def houses(random: Random, n: int, noise: float) -> Sample:
    """Made-up houses."""
    size = random.uniform(40, 220, n).round()
    price = 90 + 2.1 * size + 180 * noise * random.standard_normal(n)
    return np.column_stack([size, price.round()]), None


_TAGS = ("regression",)

PRESETS = [
    Preset("line", "A line", _TAGS, line, sampled(30)),
    Preset("outlier", "A line with an outlier", _TAGS, outlier, sampled(20)),
    Preset("falling", "A falling line", _TAGS, falling, sampled(30)),
    Preset("houses", "House prices", _TAGS, houses, sampled(40), columns=("Size (m²)", "Price ($1,000)")),
]
