"""Shapes that no straight line can part or follow."""

import numpy as np

from mlsteps.core.arrays import Random
from mlsteps.data.catalogue import Preset, Sample, sampled
from mlsteps.data.presets.clouds import _along, _groups, _polar, _scatter


def circle(random: Random, n: int, noise: float) -> Sample:
    """A disc, inside a ring of the other class."""
    group = _groups(random, n, [1, 1])
    inner, outer = np.array([[3.4, 4.8], [0.0, 2.3]])[group].T
    radius = np.sqrt(random.uniform(inner**2, outer**2))
    return _scatter(random, _polar(radius, 2 * np.pi * _along(random, group)), noise), group


def pinwheel(random: Random, n: int, noise: float) -> Sample:
    group = _groups(random, n, [1] * 4)
    along = 0.15 + 0.85 * _along(random, group)
    return _scatter(random, _polar(4.8 * along, np.pi * (0.8 * along + group / 2)), 1.2 * noise), group


def ripple(random: Random, n: int, noise: float) -> Sample:
    x = 10 * _along(random, np.zeros(n, int)) - 5
    return np.column_stack([x, 2 * np.sin(1.3 * x) + 0.4 * x + 1.5 * noise * random.standard_normal(n)]), None


PRESETS = [
    Preset("circle", "Circle", ("classes", "two-classes"), circle, sampled(300)),
    Preset("pinwheel", "Pinwheel", ("classes",), pinwheel, sampled(300)),
    Preset("ripple", "A ripple", ("curves",), ripple, sampled(120)),
]
