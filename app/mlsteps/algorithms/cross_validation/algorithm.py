"""k-fold cross-validation: every point is held out once, and the setting with the lowest mean error wins."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlsteps.algorithms.cross_validation.models import Curves, Neighbours
from mlsteps.algorithms.cross_validation.params import MOST_FOLDS, Params
from mlsteps.core.arrays import Floats, Ints, Random
from mlsteps.core.errors import NeedsPoints, Refusal
from mlsteps.core.splits import folds
from mlsteps.core.steps import Ending, Step, Steps
from mlsteps.data.dataset import Dataset

MOST_FOLD_STEPS = 50  # past this, only the first value is shown fold by fold


@dataclass(slots=True)
class State(Step):
    model: Neighbours | Curves
    fold_of: Ints  # by row
    errors: list[float]  # the mean of each value so far
    value: int | None = None
    fold_errors: Floats | None = None  # of this value, so far

    @property
    def best(self) -> int | None:
        """Of values with equal errors, the first."""
        least = min(self.errors, default=0) * (1 + 1e-12)
        return next(
            (v for v, error in zip(self.model.values, self.errors, strict=False) if error <= least), None
        )

    def summary(self) -> dict[str, Any]:
        return {} if self.fold_errors is None else {"value": self.value, "folds_done": len(self.fold_errors)}

    def metrics(self) -> dict[str, Any]:
        return {} if self.fold_errors is None else {"error": self.fold_errors.mean()}

    def per_point(self) -> dict[str, Any]:
        if self.phase != "choose" or self.value is None:
            return {"fold": self.fold_of + 1}
        return {
            "fold": self.fold_of + 1,
            "held-out error": self.model.losses(self.value, np.arange(len(self.fold_of))),
        }

    def result(self) -> dict[str, Any]:
        return {"values": self.model.values, "errors": self.errors, "best": self.best, "folds": self.fold_of}


def steps(data: Dataset, params: Params, random: Random) -> Steps[State]:
    n, k = len(data), fold_count(data, params)
    classify = params.model == "knn" or (params.model == "auto" and len(data.classes) > 1)
    model = (Neighbours if classify else Curves)(data, params, n - -(-n // k))
    fold_of = np.arange(n) if params.folds == "loo" else folds(n, k, random, model.groups)
    errors: list[float] = []
    yield State("split", 0, model, fold_of, errors)

    def errors_by_fold(value: int) -> Floats:
        return np.asarray(np.bincount(fold_of, model.losses(value, np.arange(n))) / np.bincount(fold_of))

    for number, value in enumerate(model.values, 1):
        if number == 1 or k * len(model.values) <= MOST_FOLD_STEPS:
            fold_errors = np.empty(k)
            for fold in range(k):
                held = np.flatnonzero(fold_of == fold)
                if number == 1:
                    model.train(fold_of != fold, held)
                fold_errors[fold] = model.losses(value, held).mean()
                yield State("fold", number, model, fold_of, errors, value, fold_errors[: fold + 1])
        else:
            fold_errors = errors_by_fold(value)
        errors.append(float(fold_errors.mean()))
        yield State("average", number, model, fold_of, errors, value, fold_errors)

    chosen = State("choose", len(errors), model, fold_of, errors)
    chosen.value = best = chosen.best or 0
    chosen.fold_errors = errors_by_fold(best)
    yield chosen
    name = f"k = {best}" if classify else f"Degree {best}"
    if len(model.values) == 1:
        return Ending("finished", f"{name} was the only value tried. Add others to compare it with.")
    caveat = "" if k == n else " Another shuffle could favour another value."
    return Ending("finished", f"{name} did best on points that it had not seen.{caveat}")


def fold_count(data: Dataset, params: Params) -> int:
    data.need(3)
    if params.folds == "loo" and len(data) > MOST_FOLDS:
        raise Refusal(
            "params.folds", f"Leave-one-out takes at most {MOST_FOLDS:,} points. Use 10 folds instead."
        )
    if params.folds != "loo" and params.folds > len(data):
        raise NeedsPoints(
            f"{params.folds:,} folds need as many points, and there are {len(data):,}. Add some.",
            "params.folds",
        )
    return len(data) if params.folds == "loo" else params.folds
