"""Collaborative filtering by neighbours: ask the most similar users who rated the item."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlsteps.algorithms.recommender.params import Params, Similarity
from mlsteps.algorithms.recommender.problem import ROWS_SHOWN, Filling, Problem
from mlsteps.algorithms.recommender.ratings import Ratings, rmse
from mlsteps.core.arrays import Bools, Floats, Ints
from mlsteps.core.steps import Ending, Steps


def steps(problem: Problem, params: Params) -> Steps["State"]:
    train, held = problem.train, problem.held
    model = Model(train, params)
    gap = model.work_out(problem.user, problem.item)
    others = worth_showing(train, gap)
    filled, guesses = np.zeros(len(train.users), bool), np.zeros(len(held))

    def state(phase: str, iteration: int = 0, about: list[int] | None = None) -> State:
        return State(phase, iteration, problem, model, gap, others, about or [], filled, guesses)

    yield state("start")
    for other in others:
        yield state("compare", about=[other])
    yield state("nearest")
    yield state("predict")
    for iteration, users in enumerate(turns(len(train.users), [gap.user, *others]), 1):
        for user in users:
            if held.per_user[user]:
                own = held.of_user(user)
                guesses[own] = model.predict(user, held.item[own])
        filled[users] = True
        yield state("fill", iteration, users)
    return Ending("finished", f"Every gap is filled. {problem.verdict(rmse(guesses - held.value))}")


@dataclass(frozen=True)
class Gap:
    """One prediction, with its working."""

    user: int
    item: int
    similarities: Floats  # to every user; NaN where there is no telling
    neighbours: Ints  # the most similar first
    ratings: Floats  # theirs, of the item
    prediction: float


class Model:
    def __init__(self, train: Ratings, params: Params) -> None:
        self.train = train
        self.measure: Similarity = params.similarity
        self.k = params.k
        self.from_means = params.offsets
        self.offsets = train.user_means if params.offsets else np.zeros(len(train.users))
        centres = 0 if self.measure == "cosine" else train.user_means[train.user]
        self.scores = (train.value - centres) / train.spread
        self.squares: NDArray[Any] = np.bincount(train.user, self.scores**2, len(train.users))

    def parts(self, user: int) -> tuple[Floats, Floats, Floats]:
        """For this user and each other: the dot product, and the two squared lengths."""
        train, own = self.train, self.train.of_user(user)
        shared, which = train.of_items(train.item[own])
        other, mine, theirs = train.user[shared], self.scores[own][which], self.scores[shared]

        def total(terms: Floats | None) -> Floats:
            return np.bincount(other, terms, len(train.users)).astype(np.float64)

        if self.measure != "pearson":
            return total(mine * theirs), np.full(len(train.users), self.squares[user]), self.squares
        n, x, y = np.maximum(total(None), 1), total(mine), total(theirs)
        return total(mine * theirs) - x * y / n, total(mine**2) - x**2 / n, total(theirs**2) - y**2 / n

    def similarities(self, user: int) -> Floats:
        """Rounded, so that those which are equal or zero by hand are so here."""
        dot, mine, theirs = self.parts(user)
        known = np.minimum(mine, theirs) > 1e-10
        known[user] = False
        return np.asarray((dot / np.sqrt(np.where(known, mine * theirs, np.nan))).round(12) + 0.0)

    def nearest(self, similarities: Floats, items: Ints) -> tuple[Ints, Ints]:
        """For each item, the ratings by its k most similar raters, and their place in `items`."""
        rated, which = self.train.of_items(items)
        alike = similarities[self.train.user[rated]]
        rated, which, alike = rated[alike > 0], which[alike > 0], alike[alike > 0]
        order = np.lexsort((-alike, which))
        rank = np.arange(len(which)) - np.searchsorted(which, which)
        return rated[order][rank < self.k], which[rank < self.k]

    def predict(self, user: int, items: Ints) -> Floats:
        """The neighbours' weighted mean; with no neighbours, the item's own."""
        train, similarities = self.train, self.similarities(user)
        rated, which = self.nearest(similarities, items)
        neighbours = train.user[rated]
        weights, opinions = similarities[neighbours], train.value[rated] - self.offsets[neighbours]
        weight = np.bincount(which, weights, len(items))
        mean = np.bincount(which, weights * opinions, len(items)) / np.where(weight > 0, weight, 1)
        return np.where(weight > 0, self.offsets[user] + mean, train.item_means[items])

    def work_out(self, user: int, item: int) -> Gap:
        similarities, items = self.similarities(user), np.array([item])
        rated, _ = self.nearest(similarities, items)
        prediction = float(self.predict(user, items)[0])
        return Gap(user, item, similarities, self.train.user[rated], self.train.value[rated], prediction)


def worth_showing(train: Ratings, gap: Gap) -> list[int]:
    """The users who are compared one by one: all the others or, of too many, the item's most similar raters."""
    others = np.delete(np.arange(len(train.users)), gap.user)
    if len(others) >= ROWS_SHOWN:
        rated = np.isin(others, train.user[train.item == gap.item])
        others = others[np.lexsort((-gap.similarities[others], ~rated))][: ROWS_SHOWN - 1]
    return list(others.tolist())


def turns(users: int, shown: list[int]) -> list[list[int]]:
    """Those on show fill their rows one at a time, and the rest in batches."""
    rest, size = np.setdiff1d(np.arange(users), shown).tolist(), min(50, users // 20 + 1)
    return [[user] for user in shown] + [rest[at : at + size] for at in range(0, len(rest), size)]


@dataclass(slots=True)
class State(Filling):
    model: Model
    gap: Gap
    others: list[int]
    about: list[int]  # the users whom this step compares, or fills in
    filled: Bools
    guesses: Floats  # of the held-out ratings

    def predict(self, user: int, items: Ints) -> Floats:
        return self.model.predict(user, items)

    def summary(self) -> dict[str, Any]:
        gap = self.gap
        if self.phase == "compare":
            return {"other": self.about[0], "similarity": gap.similarities[self.about[0]]}
        if self.phase in ("start", "fill"):
            return {"rows_filled": int(self.filled.sum())}
        found = {"neighbours": gap.neighbours, "similarities": gap.similarities[gap.neighbours]}
        return found | ({"prediction": gap.prediction} if self.phase == "predict" else {})

    def metrics(self) -> dict[str, Any]:
        """Both errors are over the held-out ratings of the rows that are filled."""
        held = self.problem.held
        done = self.filled[held.user]
        if not done.any():
            return {}
        means = self.problem.train.item_means[held.item]
        errors = {"test_error": self.guesses, "item_means_error": means}
        return {name: rmse((guesses - held.value)[done]) for name, guesses in errors.items()}

    def result(self) -> dict[str, Any]:
        return Filling.result(self) | {"similarities": self.gap.similarities}
