"""Two blobs joined by a thin chain, and as the last row one stray."""

import numpy as np

from mlsteps.core.arrays import Random
from mlsteps.data.catalogue import Preset, Sample, sampled


def chain(random: Random, n: int, noise: float) -> Sample:
    links = n // 8
    blobs = np.array([[2.0, 4.0], [8.0, 4.0]])[np.arange(n - links - 1) % 2]
    blobs += 3 * noise * random.standard_normal(blobs.shape)
    between = np.column_stack([np.linspace(3, 7, links), 4 + 0.4 * noise * random.standard_normal(links)])
    return np.vstack([blobs, between, [8.5, 7.5]]), None


PRESETS = [Preset("chain", "A chain", (), chain, sampled(90))]
