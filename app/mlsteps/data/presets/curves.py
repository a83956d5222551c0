"""Points that no straight line fits."""

import numpy as np

from mlsteps.core.arrays import Random
from mlsteps.data.catalogue import Preset, Sample, sampled


def wave(random: Random, n: int, noise: float) -> Sample:
    x = 6 * (random.permutation(n) + random.random_sample(n)) / n - 3
    return np.column_stack([x, 2 * np.sin(x) + 2.5 * noise * random.standard_normal(n)]), None


def parabola(random: Random, n: int, noise: float) -> Sample:
    x = random.uniform(-3, 3, n)
    return np.column_stack([x, 0.5 * x**2 - 0.4 * x - 1 + 2.5 * noise * random.standard_normal(n)]), None


PRESETS = [
    Preset("wave", "A wave", ("curves",), wave, sampled(30)),
    Preset("parabola", "A parabola", ("curves",), parabola, sampled(30)),
]
