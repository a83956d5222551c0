"""A hand calculation wins over floating point: values equal up to rounding count as equal."""

from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

_EPSILON = float(np.finfo(np.float64).eps)


def slack(*inputs: ArrayLike) -> float:
    """How far rounding can move a sum, difference or distance that is made from these numbers."""
    return 8 * _EPSILON * max(float(np.max(np.abs(values), initial=0.0)) for values in inputs)


def as_written(value: float) -> Fraction:
    """0.1 as a tenth, not as the binary number nearest to it."""
    return Fraction(repr(float(value)))
