"""The truth tables of the logic gates."""

from itertools import product

import numpy as np

from mlsteps.data.catalogue import Preset
from mlsteps.data.dataset import Dataset

# Each gate's outputs, for its inputs counted up in binary.
GATES = {
    "and": (0, 0, 0, 1),
    "or": (0, 1, 1, 1),
    "not": (1, 0),
    "nand": (1, 1, 1, 0),
    "nor": (1, 0, 0, 0),
    "xor": (0, 1, 1, 0),
}


def _inputs(width: int) -> list[list[float]]:
    return [list(row) for row in product([0.0, 1.0], repeat=width)]


def is_truth_table(data: Dataset) -> bool:
    """Are the rows those of a gate, in order?"""
    return len(data) <= 4 and data.points.tolist() == _inputs(data.points.shape[1])


def gate_giving(outputs: tuple[int, ...]) -> str | None:
    return next((name.upper() for name, truth in GATES.items() if truth == outputs), None)


def _gate(name: str, outputs: tuple[int, ...]) -> Preset:
    width = len(outputs) // 2
    return Preset(
        name,
        name.upper(),
        ("gates",),
        lambda: (np.array(_inputs(width)), np.array(outputs)),
        columns=("x₁", "x₂")[:width],
        classes=(0, 1),
        frame=(-0.5, 1.5, -0.5, 1.5),
    )


PRESETS = [_gate(name, outputs) for name, outputs in GATES.items()]
