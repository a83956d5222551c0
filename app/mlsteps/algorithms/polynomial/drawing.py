"""A fitted curve, and axes for errors that span many powers of ten. Cross-validation draws them too."""

import numpy as np
from numpy.typing import ArrayLike

from mlsteps.algorithms.polynomial.model import Polynomial
from mlsteps.core.arrays import Floats, frozen
from mlsteps.scene.marks import Path
from mlsteps.scene.panels import Axis


def positions(across: Axis) -> Floats:
    return frozen(np.linspace(across.lo, across.hi, 300))


def curve_mark(key: str, colour: str, curve: Polynomial, x: Floats, up: Axis) -> Path:
    """Held near the plot, so that a tween does not whip through it from far away."""
    return Path(
        key, colour, x=x, y=np.clip(curve(x), up.lo - 3 * up.span, up.hi + 3 * up.span), width=2.8, ghost=True
    )


def error_axis(errors: ArrayLike) -> Axis:
    """From zero, or logarithmic where the errors differ too much for that."""
    values = np.asarray(errors, dtype=np.float64)
    top = float(values.max(initial=0))
    if top < 1e-290:
        return Axis("", 0, 1)
    least = float(values.min())
    return log_axis(least, top) if 0 < 12 * least < top else Axis("", -0.04 * top, 1.12 * top)


def log_axis(least: float, most: float) -> Axis:
    margin = max(1.6, most**0.07 / least**0.07)
    return Axis("", max(least / margin, 1e-305), min(most * margin, 1e305), log=True)
