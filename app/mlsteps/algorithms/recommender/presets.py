"""Made-up tables. Links depend on their exact numbers, so a released one never changes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from mlsteps.algorithms.recommender.ratings import Ratings
from mlsteps.core.arrays import Random
from mlsteps.core.words import letter

KINDS = ("Sci-fi", "Love", "Crime")
NEWCOMER = "New user"


def tastes(n: int, noise: float, seed: int) -> Ratings:
    """Stars from 1 to 5. Users take turns to favour each kind of film, which makes three hidden groups.

    The table grows faster than its `n` ratings, as real ones do: 12 by 9 for 88, about 1,000 by 1,700 for 100,000.
    """
    random, growth = Random(seed), max(1, n / 88)
    users, items = round(12 * growth**0.6286), round(9 * growth**0.74495)
    kind = np.arange(items) * len(KINDS) // items
    corners = np.array([[0, 1], [-0.866, -0.5], [0.866, -0.5]])
    likes = corners[np.arange(users) % len(KINDS)] + random.normal(0, 0.2, (users, 2))
    traits = corners[kind] + random.normal(0, 0.2, (items, 2))
    quality = random.normal(0, 0.3, items)
    user, item = np.divmod(np.sort(random.permutation(users * items)[:n]), items)
    stars = 2.9 + quality[item] + 1.9 * (likes[user] * traits[item]).sum(axis=1) + random.normal(0, noise, n)
    numbers = np.arange(items) - np.searchsorted(kind, kind) + 1
    return Ratings(
        [f"User {letter(row)}" for row in range(users)],
        [f"{KINDS[k]} {number}" for k, number in zip(kind, numbers, strict=True)],
        user,
        item,
        stars.round().clip(1, 5),
    )


def newcomer(n: int, noise: float, seed: int) -> Ratings:
    table = tastes(n, noise, seed)
    return replace(table, users=[*table.users, NEWCOMER])


def homework() -> Ratings:
    """Each user's mean is a whole number, to keep the arithmetic short."""
    stars = np.array(
        [[5, 0, 4, 1, 2], [5, 5, 4, 3, 3], [4, 5, 0, 1, 2], [1, 2, 0, 5, 4], [2, 1, 1, 4, 0], [4, 0, 5, 0, 3]]
    )
    user, item = np.nonzero(stars)
    users = [f"User {letter(row)}" for row in range(len(stars))]
    return Ratings(
        users, ["Space", "Robots", "Heist", "Romance", "Musical"], user, item, 1.0 * stars[user, item]
    )


@dataclass(frozen=True)
class Preset:
    title: str
    make: Callable[..., Ratings]
    settings: Mapping[str, float] = field(default_factory=dict)


_SAMPLED = {"n": 88, "noise": 0.3, "seed": 0}
PRESETS = {
    "tastes": Preset("Three tastes", tastes, _SAMPLED),
    "newcomer": Preset("Newcomer", newcomer, _SAMPLED),
    "homework": Preset("Small", homework),
}
