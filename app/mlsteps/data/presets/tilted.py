"""Two columns that rise together."""

import numpy as np

from mlsteps.core.arrays import Random
from mlsteps.data.catalogue import Preset, Sample, sampled


def tilted(random: Random, n: int, noise: float) -> Sample:
    along_and_across = random.standard_normal((n, 2)) * [2, 3 * noise]
    return along_and_across @ np.array([[0.8, 0.6], [-0.6, 0.8]]) + [6, 5], None


PRESETS = [Preset("tilted", "A tilted cloud", (), tilted, sampled(80))]
