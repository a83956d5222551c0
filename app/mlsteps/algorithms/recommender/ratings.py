"""A table with gaps, held as a list of its ratings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from mlsteps.core.arrays import Bools, Floats, Ints, ranges
from mlsteps.core.errors import Refusal, quoted
from mlsteps.core.words import count, num

MOST_RATINGS = 100_000
MOST_USERS = 5_000
MOST_ITEMS = 10_000
LONGEST_NAME = 200

Repeats = Literal["refuse", "last", "mean"]


@dataclass(frozen=True)
class Ratings:
    """Rating n is `value[n]`, given by `users[user[n]]` to `items[item[n]]`."""

    users: Sequence[str]
    items: Sequence[str]
    user: Ints
    item: Ints
    value: Floats

    def __len__(self) -> int:
        return len(self.value)

    def only(self, which: Ints | Bools) -> Self:
        return replace(self, user=self.user[which], item=self.item[which], value=self.value[which])

    def tidied(self, zero_is_unrated: bool, repeats: Repeats) -> Self:
        """One rating a cell, row by row, so that the order of a file makes no difference to a run."""
        given = self.only(self.value != 0) if zero_is_unrated else self
        cell = given.user * len(self.items) + given.item
        order = np.argsort(cell, kind="stable")
        given = given.only(order)
        _, first, place, times = np.unique(cell[order], True, True, True)
        last = given.only(first + times - 1)
        clashes = np.flatnonzero(given.value != last.value[place])
        if not len(clashes) or repeats == "last":
            return last
        if repeats == "mean":
            return replace(last, value=np.bincount(place, given.value) / times)
        n, others = clashes[0], len(np.unique(place[clashes])) - 1
        more = f", and ratings differ in {count(others, 'other cell')} too" if others else ""
        raise Refusal(
            "params.repeats",
            f"User {quoted(self.users[given.user[n]])} rated item {quoted(self.items[given.item[n]])} more than "
            f"once, with {num(given.value[n], 6)} and {num(last.value[place[n]], 6)}"
            f"{more}. Keep one rating a cell, or set repeats to last or mean.",
        )

    @cached_property
    def mean(self) -> float:
        return float(self.value.mean())

    @cached_property
    def spread(self) -> float:
        """The standard deviation, or 1 if the ratings are all alike."""
        return (float(self.value.std()) if np.ptp(self.value) else 0) or 1.0

    @cached_property
    def per_user(self) -> Ints:
        return np.bincount(self.user, minlength=len(self.users))

    @cached_property
    def per_item(self) -> Ints:
        return np.bincount(self.item, minlength=len(self.items))

    @cached_property
    def user_means(self) -> Floats:
        return self._means(self.user, self.per_user)

    @cached_property
    def item_means(self) -> Floats:
        return self._means(self.item, self.per_item)

    def _means(self, owner: Ints, counts: Ints) -> Floats:
        """With no ratings of its own, a user or item takes the mean of them all."""
        sums = np.bincount(owner, self.value, len(counts))
        return np.where(counts > 0, sums / np.maximum(counts, 1), self.mean)

    @cached_property
    def _user_starts(self) -> Ints:
        return np.concatenate([[0], self.per_user.cumsum()])

    def of_user(self, user: int) -> slice:
        """Where this user's ratings are, in a tidied table."""
        return slice(*self._user_starts[user : user + 2])

    @cached_property
    def _by_item(self) -> tuple[Ints, Ints]:
        return np.argsort(self.item, kind="stable"), self.per_item.cumsum() - self.per_item

    def of_items(self, items: Ints) -> tuple[Ints, Ints]:
        """Where the ratings of these items are, item by item, and each one's place in `items`."""
        order, starts = self._by_item
        sizes = self.per_item[items]
        return order[ranges(starts[items], sizes)], np.repeat(np.arange(len(items)), sizes)

    def row(self, user: int) -> Floats:
        """This user's rating of every item, with NaN in the gaps."""
        row, own = np.full(len(self.items), np.nan), self.of_user(user)
        row[self.item[own]] = self.value[own]
        return row


def rmse(misses: Floats) -> float | None:
    return float(np.sqrt(np.mean(misses**2))) if len(misses) else None
