"""Logistic regression: gradient descent on the log loss of p = σ(w·x + b)."""

from dataclasses import dataclass
from typing import Any

from scipy.special import expit as sigmoid

from mlsteps.algorithms.logistic_regression.endings import Watch
from mlsteps.algorithms.logistic_regression.model import Model, Report
from mlsteps.algorithms.logistic_regression.params import Params
from mlsteps.core.arrays import Floats, Ints, Random
from mlsteps.core.batches import batches
from mlsteps.core.errors import Refusal
from mlsteps.core.pace import Pace
from mlsteps.core.steps import Step, Steps
from mlsteps.core.updates import RULES
from mlsteps.data.dataset import Dataset


@dataclass(slots=True)
class State(Step):
    report: Report
    rows: Ints | None = None  # the batch, unless it is all the points
    gradient: Floats | None = None

    def summary(self) -> dict[str, Any]:
        bias, *weights = self.report.model.features.own_units(self.report.theta).tolist()
        return {"weights": weights, "bias": bias} | (
            {} if self.gradient is None else {"gradient": self.gradient}
        )

    def metrics(self) -> dict[str, Any]:
        of = "" if self.report.whole else "sample_"
        return {f"{of}loss": self.report.loss, f"{of}accuracy": self.report.accuracy}

    def result(self) -> dict[str, Any]:
        model = self.report.model
        report = self.report if self.report.whole else model.judge(self.report.theta)
        bias, *weights = model.features.own_units(report.theta).tolist()
        return {
            "weights": weights,
            "bias": bias,
            "powers": model.features.powers[1:],
            "loss": report.loss,
            "log_loss": report.log_loss,
            "accuracy": report.accuracy,
            "iterations": self.iteration,
            "learning_rate": model.rate,
            "threshold": model.params.threshold or float(sigmoid(model.params.cut)),
            "confusion": report.confusion,
            "cost": report.cost,
            "auc": report.auc,
            "probabilities": sigmoid(report.scores),
        }


def steps(data: Dataset, params: Params, random: Random) -> Steps[State]:
    model = Model(data, params)
    theta = model.features.line(params.weights or [0.0, 0.0], params.bias)
    watch, pace = Watch(model, theta), Pace(params.detail, model.batch * len(theta))
    if watch.too_large(theta):
        raise Refusal("params.weights", "These give scores too large to compute. Start with smaller ones.")
    yield State("start", 0, model.judge(theta, quickly=True))

    rule, iteration = RULES[params.optimizer](model.rate), 0
    for rows in batches(model.n, params.batch_size, random):
        gradient = model.gradient(theta, rows)
        if ending := watch.verdict(iteration, theta, gradient):
            break
        moved = theta + rule.change(gradient)
        if watch.too_large(moved):
            ending = watch.exploded()
            break

        iteration += 1
        if pace.in_parts(iteration):
            report = model.judge(theta, quickly=True)
            yield State("measure", iteration, report, rows)
            yield State("gradient", iteration, report, rows, gradient)
        theta = moved
        if pace.due(iteration):
            yield State("update", iteration, model.judge(theta, quickly=True), rows, gradient)

    yield State("decide", iteration, model.judge(theta))
    assert ending
    return ending
