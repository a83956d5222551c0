"""Which rows each step of a gradient method learns from."""

from collections.abc import Iterator
from itertools import repeat

from mlsteps.core.arrays import Ints, Random


def batches(n: int, size: int | None, random: Random) -> Iterator[Ints | None]:
    """Endless batches, shuffled anew for each pass through the rows. None stands for all the rows."""
    if size is None or size >= n:
        yield from repeat(None)
        return
    while True:
        order = random.permutation(n)
        yield from (order[first : first + size] for first in range(0, n, size))
