"""The truth tables of the logic gates."""

from itertools import product

import numpy as np

from mlsteps.data.catalogue import Preset


def _gate(name: str, outputs: list[int]) -> Preset:
    inputs = len(outputs) // 2
    rows = list(product([0.0, 1.0], repeat=inputs))
    return Preset(
        name,
        name.upper(),
        ("gates",),
        lambda: (np.array(rows), np.array(outputs)),
        columns=("x₁", "x₂")[:inputs],
        classes=(0, 1),
        frame=(-0.5, 1.5, -0.5, 1.5),
    )


PRESETS = [
    _gate("and", [0, 0, 0, 1]),
    _gate("or", [0, 1, 1, 1]),
    _gate("not", [1, 0]),
    _gate("nand", [1, 1, 1, 0]),
    _gate("nor", [1, 0, 0, 0]),
    _gate("xor", [0, 1, 1, 0]),
]
