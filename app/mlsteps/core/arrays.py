"""Array types, and a growing array for the history of a run."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Random = np.random.RandomState

A = TypeVar("A", bound=NDArray[Any])


def frozen(array: A) -> A:
    """Make an array read-only. The encoder neither copies nor compares one that it has seen."""
    array.flags.writeable = False
    return array


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """`range(start, start + size)` for each pair, end to end."""
    shifts = (starts - (sizes.cumsum() - sizes)).repeat(sizes)
    return np.asarray(np.arange(len(shifts)) + shifts)


class Trace:
    """Rows appended in constant time and read back as columns without a copy."""

    def __init__(self, width: int) -> None:
        self._rows = np.empty((64, width))
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def append(self, row: ArrayLike) -> None:
        if self._size == len(self._rows):
            self._rows = np.concatenate([self._rows, np.empty_like(self._rows)])
        self._rows[self._size] = row
        self._size += 1

    def __getitem__(self, column: int) -> Floats:
        return frozen(self._rows[: self._size, column])
