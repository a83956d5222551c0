"""Two classes that a straight line can separate, in numbers short enough to work by hand."""

import numpy as np

from mlsteps.core.arrays import Random
from mlsteps.data.catalogue import Preset, Sample, sampled


def separable(random: Random, n: int, noise: float) -> Sample:
    """Either side of the line 0.6x₁ + 0.8x₂ = 0.5. Noise narrows the gap, and from about 0.5 closes it."""
    group = random.permutation(np.arange(n) % 2)
    along = (random.permutation(n) + random.random_sample(n)) / n * 7 - 3.5
    across = 0.5 + (2 * group - 1) * random.uniform(1 - 2 * noise, 3, n)
    return np.column_stack([0.6 * across + 0.8 * along, 0.8 * across - 0.6 * along]).round(1), group


PRESETS = [
    Preset("separable", "Separable", (), separable, sampled(12), columns=("x₁", "x₂"), classes=(0, 1)),
]
