"""Which rows a model learns from, and which are held back to judge it."""

from dataclasses import dataclass

import numpy as np

from mlsteps.core.arrays import Ints, Random, frozen


@dataclass(frozen=True)
class Split:
    """Row numbers, rising."""

    train: Ints
    validation: Ints
    test: Ints


def split(
    n: int, random: Random, *, test: float = 0.0, validation: float = 0.0, groups: Ints | None = None
) -> Split:
    """Hold back these shares of the rows, to the nearest row, and about as much of each of the `groups`.

    One row of each group is always left to train on. If that leaves too few, the test part goes short first.
    """
    order = random.permutation(n)
    place, size = _places(np.zeros(n, int) if groups is None else groups[order])
    # Laid along a line with each group evenly spread, any stretch of the rows is a fair sample.
    spare = place < size - 1
    queue = order[spare][np.argsort(((place + 0.5) / size)[spare], kind="stable")]
    # The small excess makes a half round up, as by hand: 0.35 × 10 is 4.
    validating, testing = (int(share * n + 0.5 + 1e-9) for share in (validation, test))
    held = queue[:validating], queue[validating : validating + testing]
    train = np.ones(n, bool)
    train[np.concatenate(held)] = False
    return Split(frozen(np.flatnonzero(train)), frozen(np.sort(held[0])), frozen(np.sort(held[1])))


def folds(n: int, k: int, random: Random, groups: Ints | None = None) -> Ints:
    """Each row's fold, from 0 to k - 1. The rows are shuffled, then dealt like cards, group by group."""
    order = random.permutation(n)
    if groups is not None:
        order = order[np.argsort(groups[order], kind="stable")]
    fold = np.empty(n, np.int64)
    fold[order] = np.arange(n) % k
    return frozen(fold)


def _places(groups: Ints) -> tuple[Ints, Ints]:
    """How many rows of its group come before each row, and the size of that group."""
    sizes = np.bincount(groups)
    place = np.empty(len(groups), np.int64)
    place[np.argsort(groups, kind="stable")] = np.arange(len(groups)) - np.repeat(
        sizes.cumsum() - sizes, sizes
    )
    return place, sizes[groups]
