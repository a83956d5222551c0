"""Points as an algorithm receives them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlsteps.core.arrays import Floats, Ints, frozen
from mlsteps.core.errors import NeedsPoints, Refusal
from mlsteps.core.words import count

Label = int | str


@dataclass(frozen=True)
class Dataset:
    points: Floats  # a row a point; read-only
    columns: Sequence[str]
    classes: Sequence[Label] = ()  # the distinct labels, sorted
    targets: Ints | None = None  # each row's place in `classes`
    frame: Sequence[float] | None = None  # x from, x to, y from, y to: the least that the plot shows

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def x(self) -> Floats:
        return frozen(np.ascontiguousarray(self.points[:, 0]))

    @cached_property
    def y(self) -> Floats:
        """The second column; points with one column lie on y = 0."""
        one_column = self.points.shape[1] == 1
        return frozen(np.zeros(len(self)) if one_column else np.ascontiguousarray(self.points[:, 1]))

    def need(self, least: int) -> None:
        if len(self) < least:
            missing = count(least - len(self), "more point" if len(self) else "point")
            raise NeedsPoints(f"This needs at least {count(least, 'point')}. Add {missing}.")

    def need_classes(self, most: int) -> Ints:
        """Each row's class, given that there are from two to `most` of them."""
        if not len(self):
            raise NeedsPoints("There are no points yet. Add some of each class.")
        if self.targets is None:
            raise Refusal("data.labels", "This algorithm learns from classes. Give each point a label.")
        if len(self.classes) < 2:
            raise NeedsPoints("All the points are of one class. Add a point of another.", "data.labels")
        if len(self.classes) > most:
            raise Refusal(
                "data.labels",
                f"There are {len(self.classes):,} classes, and this algorithm takes at most {most}. "
                "Merge some, or choose another label column.",
            )
        return self.targets


def encode_labels(labels: Sequence[Label]) -> tuple[list[Label], Ints]:
    """The sorted classes (whole numbers before text) and each row's place among them."""
    classes = sorted(set(labels), key=lambda label: (isinstance(label, str), label))
    place = {label: index for index, label in enumerate(classes)}
    return classes, frozen(np.fromiter(map(place.__getitem__, labels), np.int32, len(labels)))
