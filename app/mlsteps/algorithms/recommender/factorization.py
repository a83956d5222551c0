"""Matrix factorization by alternating least squares.

prediction = mean + the user's offset + the item's offset + the user's taste · the item's traits
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from mlsteps.algorithms.recommender.params import Params
from mlsteps.algorithms.recommender.problem import Filling, Problem
from mlsteps.algorithms.recommender.ratings import Ratings, rmse
from mlsteps.core.arrays import Floats, Ints, Random
from mlsteps.core.steps import Ending, Steps
from mlsteps.core.words import count


def steps(problem: Problem, params: Params, random: Random) -> Steps["State"]:
    train = problem.train
    scores = (train.value - train.mean) / train.spread
    users, items = scatter(train.per_user, params, random), scatter(train.per_item, params, random)
    yield (state := measure("start", 0, problem, params, users, items))
    for iteration in range(1, params.max_iterations + 1):
        before = state.cost
        users = best_fit(len(train.users), train.user, items.take(train.item, 1), scores, params.l2)
        yield measure("users", iteration, problem, params, users, items)
        items = best_fit(len(train.items), train.item, users.take(train.user, 1), scores, params.l2)
        yield (state := measure("items", iteration, problem, params, users, items))
        # The floor lets an exact fit stop, whose cost is only rounding.
        if params.tolerance and before - state.cost < params.tolerance * max(before, 1e-9):
            return Ending(
                "converged", f"The cost has all but stopped falling. {problem.verdict(state.test_error)}"
            )
    rounds = count(params.max_iterations, "round")
    return Ending("limit", f"Stopped at the limit of {rounds}. {problem.verdict(state.test_error)}")


def scatter(ratings: Ints, params: Params, random: Random) -> Floats:
    """A column for each user or item: an offset of 0, then its factors at random. With no ratings, all 0."""
    factors = random.normal(0, 0.3, (len(ratings), params.factors)).T * (ratings > 0)
    return np.vstack([np.zeros(len(ratings)), factors])


def best_fit(owners: int, owner: Ints, other: Floats, scores: Floats, l2: float) -> Floats:
    """With one side held still, each user (or item) is a small ridge regression on its own ratings."""
    targets = scores - other[0]
    inputs = [np.ones(len(scores)), *other[1:]]
    size = len(inputs)
    gram = np.empty((owners, size, size))
    for a, b in combinations_with_replacement(range(size), 2):
        gram[:, a, b] = gram[:, b, a] = np.bincount(owner, inputs[a] * inputs[b], owners)
    moments = np.column_stack([np.bincount(owner, x * targets, owners) for x in inputs])[..., None]
    gram += l2 * np.eye(size)
    # Without a penalty, few ratings can be fitted in many ways. The pseudo-inverse takes the smallest.
    best = np.linalg.solve(gram, moments) if l2 > 1e-6 else np.linalg.pinv(gram, 1e-12, True) @ moments
    return np.ascontiguousarray(best[..., 0].T)


def predictions(train: Ratings, users: Floats, items: Floats) -> Floats:
    scores = users[0] + items[0] + (users[1:] * items[1:]).sum(axis=0)
    return np.asarray(train.mean + train.spread * scores)


def measure(
    phase: str, iteration: int, problem: Problem, params: Params, users: Floats, items: Floats
) -> "State":
    train = problem.train
    seen, unseen = (
        predictions(train, users.take(part.user, 1), items.take(part.item, 1)) - part.value
        for part in (train, problem.held)
    )
    misfit, size = float(np.sum((seen / train.spread) ** 2)), float(np.sum(users**2) + np.sum(items**2))
    return State(
        phase, iteration, problem, users, items, misfit + params.l2 * size, rmse(seen) or 0.0, rmse(unseen)
    )


@dataclass(slots=True)
class State(Filling):
    users: Floats  # in standard deviations, as is the cost
    items: Floats
    cost: float
    train_error: float
    test_error: float | None

    def predict(self, user: int, items: Ints) -> Floats:
        return predictions(self.problem.train, self.users[:, [user]], self.items[:, items])

    def in_units(self, side: Floats) -> tuple[Floats, Floats]:
        """The offsets and the factors, scaled to give a prediction in the ratings' own units."""
        spread = self.problem.train.spread
        return side[0] * spread, side[1:] * np.sqrt(spread)

    def summary(self) -> dict[str, Any]:
        return {"prediction": float(self.predict(self.problem.user, np.array([self.problem.item]))[0])}

    def metrics(self) -> dict[str, Any]:
        held = {} if self.test_error is None else {"test_error": self.test_error}
        return {"cost": self.cost, "train_error": self.train_error} | held

    def result(self) -> dict[str, Any]:
        (user_offsets, tastes), (item_offsets, traits) = self.in_units(self.users), self.in_units(self.items)
        return Filling.result(self) | {
            "mean": self.problem.train.mean,
            "user_offsets": user_offsets,
            "item_offsets": item_offsets,
            "user_factors": tastes.T,
            "item_factors": traits.T,
            "iterations": self.iteration,
        }
