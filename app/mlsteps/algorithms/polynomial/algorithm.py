"""Fit each degree in turn on the training points, and judge it on points that it has not seen."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlsteps.algorithms.polynomial.model import Fitter, Polynomial
from mlsteps.algorithms.polynomial.params import Params
from mlsteps.core.arrays import Floats, Ints, Random
from mlsteps.core.splits import Split, split
from mlsteps.core.steps import Ending, Step, Steps
from mlsteps.core.words import digits_apart, num
from mlsteps.data.dataset import Dataset


@dataclass
class Fit:
    curve: Polynomial
    train_error: float
    validation_error: float | None = None
    test_error: float | None = None


@dataclass(slots=True)
class State(Step):
    x: Floats
    parts: Split
    fits: list[Fit]
    best: Fit | None = None

    def summary(self) -> dict[str, Any]:
        return {"degree": self.iteration, "coefficients": self.fits[-1].curve.powers()} if self.fits else {}

    def metrics(self) -> dict[str, Any]:
        errors = (
            {name: getattr(self.fits[-1], name) for name in ("train_error", "validation_error")}
            if self.fits
            else {}
        )
        return {name: error for name, error in errors.items() if error is not None}

    def result(self) -> dict[str, Any]:
        """All but `best` describe the highest degree."""
        found = {"fitted": self.fits[-1].curve(self.x)} if self.fits else {}
        best = self.best and {"degree": self.best.curve.degree, "test_error": self.best.test_error}
        return found | self.summary() | self.metrics() | {"best": best, "rows": vars(self.parts)}


def steps(data: Dataset, params: Params, random: Random) -> Steps[State]:
    data.need(2)
    x, y = data.x, data.y
    parts = split(len(data), random, test=params.test_share, validation=params.validation)
    fits: list[Fit] = []
    yield State("split", 0, x, parts, fits)

    def error(curve: Polynomial, rows: Ints) -> float:
        return float(np.mean(curve.residuals(x[rows], y[rows]) ** 2))

    fitter = Fitter(x[parts.train], y[parts.train], params.degree)
    for degree in range(params.degree + 1):
        curve = fitter.fit(degree, params.l2)
        fits.append(Fit(curve, error(curve, parts.train)))
        yield State("fit", degree, x, parts, fits)

        if len(parts.validation):
            fits[-1].validation_error = error(curve, parts.validation)
            yield State("validate", degree, x, parts, fits)

    if not len(parts.validation):
        return Ending(
            "finished", "No points were held back for validation, so nothing says which degree is best."
        )
    least = min(fit.validation_error or 0 for fit in fits)
    best = next(fit for fit in fits if (fit.validation_error or 0) <= least * (1 + 1e-9))
    if len(parts.test):
        best.test_error = error(best.curve, parts.test)
    yield State("choose", params.degree, x, parts, fits, best)

    if best is fits[-1]:
        return Ending("finished", f"Degree {params.degree} validated best, and no higher one was tried.")
    last = fits[-1].validation_error or 0
    digits = digits_apart(last, least, most=6)
    errors = f"{num(last, digits)} against {num(least, digits)}"
    return Ending(
        "finished",
        f"Degree {params.degree} does no better on unseen points than degree {best.curve.degree}: {errors}.",
    )
