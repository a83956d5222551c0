"""What to try when training ends badly."""

from mlsteps.algorithms.neural_network.algorithm import State
from mlsteps.core import limits
from mlsteps.core.steps import Ending
from mlsteps.core.words import num
from mlsteps.scene.view import Remedy


def remedies(last: State, ending: Ending) -> list[Remedy]:
    undo = [Remedy("Forget the weights set by hand", {"edits": []})] if last.problem.params.edits else []
    return [*_cures(last, ending), *undo]


def _cures(last: State, ending: Ending) -> list[Remedy]:
    params, watch = last.problem.params, last.watch
    rate = min(0.03, float(f"{params.learning_rate / 3:.1g}")) or params.learning_rate
    slower = Remedy(f"Use a rate of {num(rate)}", {"learning_rate": rate})
    standardize = Remedy("Standardize", {"standardize": True})
    if ending.status == "diverged":
        return [slower] if params.standardize else [standardize, slower]
    trouble = watch.trouble(last.theta, last.report)
    if trouble == "overfitting":
        penalty = min(3 * params.l2 or 0.3, 1e6)
        return [
            Remedy(f"Stop at epoch {max(1, watch.best_epoch):,}", {"max_epochs": max(1, watch.best_epoch)}),
            Remedy("Keep the weights small", {"l2": penalty}),
        ]
    if ending.status != "limit":
        return []
    if trouble == "alike":
        return [Remedy("Start from random weights", {"init": "random"})]
    if trouble == "dead":
        return [slower, Remedy("Use tanh", {"activation": "tanh"})]
    if trouble == "unscaled":
        return [standardize]
    if trouble == "overshooting":
        return [slower]
    if trouble == "straight":
        return [Remedy("Add a bend", {"hidden": params.hidden or [4], "activation": "tanh"})]
    cures = []
    if sum(params.hidden) < 16 and last.report.train.loss > 0.1:
        cures.append(Remedy("Use a larger network", {"hidden": [8, 8]}))
    if last.iteration == params.max_epochs < limits.ITERATIONS:
        cures.append(
            Remedy("Train for longer", {"max_epochs": min(4 * params.max_epochs, limits.ITERATIONS)})
        )
    return cures
