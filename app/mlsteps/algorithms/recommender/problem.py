"""What both methods start from: ratings to learn from, ratings held out, and one gap to follow."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import numpy as np

from mlsteps.algorithms.recommender.params import Params
from mlsteps.algorithms.recommender.ratings import Ratings, rmse
from mlsteps.core.arrays import Floats, Ints, Random
from mlsteps.core.errors import Refusal, quoted
from mlsteps.core.splits import split
from mlsteps.core.steps import Step
from mlsteps.core.words import digits_apart, num

ROWS_SHOWN = 14
_MOST_CELLS_LISTED = 10_000
_RECOMMENDED = 10


@dataclass(frozen=True)
class Problem:
    train: Ratings
    held: Ratings
    user: int
    item: int

    @cached_property
    def baseline(self) -> float | None:
        """The held-out error of guessing each item's mean: the score to beat."""
        return rmse(self.train.item_means[self.held.item] - self.held.value)

    @property
    def small(self) -> bool:
        """Whether a result lists every cell."""
        return len(self.train.users) * len(self.train.items) <= _MOST_CELLS_LISTED

    def verdict(self, error: float | None) -> str:
        """The end of a run's last message."""
        if error is None or self.baseline is None:
            return "No rating is held out, so there is no telling how good the guesses are."
        if abs(error - self.baseline) <= 1e-9 * self.train.spread:
            return f"Held-out ratings are missed by {num(error)}, the same as with the item means."
        digits, word = digits_apart(error, self.baseline), "better" if error < self.baseline else "worse"
        return (
            f"Held-out ratings are missed by {num(error, digits)}: "
            f"{word} than the {num(self.baseline, digits)} of guessing each item’s mean."
        )

    def unrated(self, user: int) -> Ints:
        return np.flatnonzero(np.isnan(self.train.row(user)) & np.isnan(self.held.row(user)))


def pose(data: Ratings, params: Params, random: Random) -> Problem:
    table = data.tidied(params.zero_is_unrated, params.repeats)
    if not len(table):
        zeros = " but zeros, and 0 means unrated" if len(data) else " yet"
        raise Refusal("data.ratings", f"The table has no ratings{zeros}. Add some.")
    parts = split(len(table), random, test=params.test_share, groups=table.user)
    train = table.only(parts.train)
    user, item = _place("user", params.user, table.users), _place("item", params.item, table.items)
    if user is None:
        open_to = table.per_user < len(table.items)
        if item is not None:
            open_to[table.user[table.item == item]] = False
        user = int(np.argmax(open_to * (1 + (train.per_user > 1))))
    if item is None:
        item = int(np.argmax(np.where(np.isnan(table.row(user)), 1 + train.per_item, 0)))
    return Problem(train, table.only(parts.test), user, item)


def _place(kind: str, name: str | None, names: Sequence[str]) -> int | None:
    if name is None or name in names:
        return None if name is None else names.index(name)
    guess = "".join(f" Did you mean {quoted(close)}?" for close in get_close_matches(name, names, n=1))
    raise Refusal(f"params.{kind}", f"The table has no {kind} {quoted(name)}.{guess} Or leave this empty.")


@dataclass(slots=True)
class Filling(Step):
    """What the two methods' states share."""

    problem: Problem

    def predict(self, user: int, items: Ints) -> Floats:
        raise NotImplementedError

    def per_point(self) -> dict[str, Any]:
        """Every cell or, of a large table, the row of the user who is followed."""
        problem, train, held = self.problem, self.problem.train, self.problem.held
        users, every = (
            range(len(train.users)) if problem.small else [problem.user],
            np.arange(len(train.items)),
        )
        return {
            "user": [train.users[user] for user in users for _ in every],
            "item": [*train.items] * len(users),
            "rating": np.concatenate([np.fmax(train.row(user), held.row(user)) for user in users]),
            "held out": np.concatenate([np.isfinite(held.row(user)) for user in users]),
            "prediction": np.concatenate([self.predict(user, every) for user in users]),
        }

    def result(self) -> dict[str, Any]:
        problem, train, held = self.problem, self.problem.train, self.problem.held
        unrated = problem.unrated(problem.user)
        guesses = self.predict(problem.user, unrated)
        best = np.argsort(-guesses, kind="stable")[:_RECOMMENDED]
        every = np.arange(len(train.items))
        return self.metrics() | {
            "users": train.users,
            "items": train.items,
            "predictions": [self.predict(user, every) for user in range(len(train.users))]
            if problem.small
            else None,
            "held_out": np.column_stack([held.user, held.item]),
            "item_means_error": problem.baseline,
            "user": train.users[problem.user],
            "recommended": [{"item": train.items[unrated[n]], "prediction": guesses[n]} for n in best],
        }
