"""Why a method stops, and what that makes of the race."""

from collections.abc import Mapping
from math import hypot, isfinite, isnan

import numpy as np

from mlsteps.algorithms.optimizers.calculus import Function
from mlsteps.algorithms.optimizers.params import TITLES, Params
from mlsteps.core.arrays import Floats
from mlsteps.core.steps import Ending, Status
from mlsteps.core.words import count, listed

TOLD = {
    "minimum": "settled in a minimum",
    "saddle": "stopped on a saddle",
    "maximum": "stopped on a peak",
    "flat": "stopped on flat ground",
    "stuck": "found no curvature to go by",
    "cooled": "cooled down",
    "undefined": "stepped where the function has no value",
    "diverged": "ran away",
}
_LOST = {"diverged", "undefined"}
_FAR = 1e6


def fate_of(
    name: str,
    f: Function,
    at: Floats,
    value: float,
    gradient: Floats,
    step: Floats,
    start: Floats,
    params: Params,
    iteration: int,
) -> str | None:
    if isnan(value):
        return "undefined"
    if not isfinite(value) or not hypot(*at) < _FAR * (1 + hypot(*start)):
        return "diverged"
    if name == "annealing":
        return "cooled" if iteration == params.max_iterations else None
    if max(hypot(*gradient), hypot(*step)) < params.tolerance:
        return ground(f, at)
    return "stuck" if name == "newton" and gradient.any() and not step.any() and params.tolerance else None


def ground(f: Function, at: Floats) -> str:
    """What kind of level place this is, by its curvatures."""
    hessian = np.nan_to_num(f.hessian(at))
    curvatures = np.linalg.eigvalsh(hessian) if f.uses_y else hessian[0, :1]
    up, down = curvatures > 1e-3, curvatures < -1e-3
    if up.all():
        return "minimum"
    if down.all():
        return "maximum"
    return "saddle" if up.any() and down.any() else "flat"


def rate_to_blame(fates: Mapping[str, str | None]) -> bool:
    """Newton has no learning rate, so lowering it would not bring Newton back."""
    return any(fate in _LOST and name != "newton" for name, fate in fates.items())


def ending(fates: dict[str, str | None], params: Params) -> Ending:
    groups: dict[str | None, list[str]] = {}
    for name, fate in fates.items():
        groups.setdefault(fate, []).append(TITLES[name])
    moving = f"had not settled after {count(params.max_iterations, 'iteration')}"
    message = " ".join(f"{listed(names)} {TOLD[fate] if fate else moving}." for fate, names in groups.items())
    status: Status = "finished" if groups.keys() & {"cooled", "stuck"} else "converged"
    if groups.keys() & _LOST:
        status = "diverged"
        message += (
            " Lower the learning rate, unless the function falls for ever."
            if rate_to_blame(fates)
            else " Its steps can be trusted only near a minimum, so start closer to one."
        )
    elif None in groups:
        status = "limit"
    return Ending(status, message)
