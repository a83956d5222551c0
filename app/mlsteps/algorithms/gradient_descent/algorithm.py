"""Gradient descent on the mean squared error of a line, y = m·x + b."""

from dataclasses import dataclass
from math import hypot, isfinite
from typing import Any

from mlsteps.algorithms.gradient_descent.params import Params
from mlsteps.algorithms.gradient_descent.problem import Problem
from mlsteps.core.arrays import Ints, Random
from mlsteps.core.batches import batches
from mlsteps.core.errors import Refusal
from mlsteps.core.steps import Ending, Step, Steps
from mlsteps.core.words import count, num
from mlsteps.data.dataset import Dataset


@dataclass(slots=True)
class State(Step):
    problem: Problem
    b: float  # b, m and the gradient are for the scaled x
    m: float
    cost: float
    gradient: tuple[float, float] | None = None  # by b, by m
    rows: Ints | None = None  # the batch, unless it is all the points

    def summary(self) -> dict[str, Any]:
        intercept, slope = self.problem.own_units(self.b, self.m)
        return {"intercept": intercept, "slope": slope} | (
            {"gradient": self.gradient} if self.gradient else {}
        )

    def metrics(self) -> dict[str, Any]:
        return {"cost": self.cost}

    def per_point(self) -> dict[str, Any]:
        fitted = self.m * self.problem.x + self.b
        return {"fitted": fitted, "residual": self.problem.y - fitted}

    def result(self) -> dict[str, Any]:
        intercept, slope = self.problem.own_units(self.b, self.m)
        best = dict(zip(("intercept", "slope"), self.problem.own_units(*self.problem.best), strict=True))
        return {
            "intercept": intercept,
            "slope": slope,
            "cost": self.cost,
            "iterations": self.iteration,
            "best": best,
        }


def steps(data: Dataset, params: Params, random: Random) -> Steps[State]:
    problem = Problem(data, params)
    x, y, factor, rate = problem.x, problem.y, problem.factor, params.learning_rate
    b, m = problem.scaled(*params.start)
    residuals = m * x + b - y
    cost = problem.cost(residuals)
    if not isfinite(cost):
        raise Refusal("params.start", "This line's error is too large to compute. Start nearer the points.")
    yield State("start", 0, problem, b, m, cost)

    watch = Watch(problem, params, b, m, cost)
    for iteration, rows in zip(
        range(1, params.max_iterations + 1), batches(len(x), params.batch_size, random), strict=False
    ):
        yield State("measure", iteration, problem, b, m, cost)

        r, xs = (residuals, x) if rows is None else (residuals[rows], x[rows])
        gradient = factor * float(r.sum()) / len(r), factor * float(r @ xs) / len(r)
        yield State("gradient", iteration, problem, b, m, cost, gradient, rows)

        b, m = b - rate * gradient[0], m - rate * gradient[1]
        residuals = m * x + b - y
        cost = problem.cost(residuals)
        if not isfinite(cost):
            return watch.diverged()
        yield State("update", iteration, problem, b, m, cost, gradient, rows)

        if ending := watch.verdict(b, m, cost):
            return ending
    return watch.out_of_iterations()


class Watch:
    """Decides when to stop, and says why."""

    def __init__(self, problem: Problem, params: Params, b: float, m: float, cost: float) -> None:
        self.problem, self.params = problem, params
        self.lines, self.costs = [(b, m)], [cost]
        self.noisy = params.batch_size is not None and params.batch_size < len(problem.x)
        # On all the points, an error that has risen never comes back. On a batch, it may.
        self.ceiling = max(cost, problem.y_spread**2) * (1e12 if self.noisy else 1e4)

    def verdict(self, b: float, m: float, cost: float) -> Ending | None:
        self.lines, self.costs = [*self.lines[-2:], (b, m)], [self.costs[-1], cost]
        if cost > self.ceiling:
            return self.diverged()
        if self.params.tolerance == 0:
            return None
        gap = self.problem.gap(b, m)
        if gap <= max(self.params.tolerance * self.problem.y_spread, self.problem.rounding):
            return Ending(
                "converged", "The ground is flat to within the tolerance: the line has reached the best one."
            )
        if len(self.lines) == 3 and not self.noisy:
            back, step = (hypot(b - b0, m - m0) for b0, m0 in self.lines[:2])
            if back < 1e-12 * step:
                return Ending(
                    "cycling", "Each step undoes the one before, for ever. Lower the learning rate."
                )
        return None

    def diverged(self) -> Ending:
        advice = f"Keep the learning rate below {num(self.problem.largest_rate)}"
        if self.noisy:
            advice = "Lower the learning rate"
        cure = "." if self.params.standardize else ", or standardize x."
        return Ending("diverged", f"The steps overshoot by more and more, so the error grows. {advice}{cure}")

    def out_of_iterations(self) -> Ending:
        rising = self.costs[-1] > self.costs[0] * (1 + 1e-9)
        if rising and not self.noisy and self.params.learning_rate > self.problem.largest_rate:
            return self.diverged()
        spent = f"Stopped after {count(self.params.max_iterations, 'iteration')}"
        errors = (
            f"the error is {num(self.costs[-1], 4)}, and the best line's is {num(self.problem.least_cost, 4)}"
        )
        noise = " Each batch pulls its own way, so the line never quite settles." if self.noisy else ""
        return Ending("limit", f"{spent}: {errors}.{noise}")
