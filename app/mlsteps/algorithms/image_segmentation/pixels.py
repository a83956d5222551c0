"""A picture's pixels as points."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mlsteps.algorithms.image_segmentation.source import Picture
from mlsteps.core.arrays import Floats, Ints


def rgb(colours: ArrayLike) -> Ints:
    """The nearest 0xRRGGBB to each row's first three numbers."""
    red, green, blue = np.rint(np.asarray(colours)[..., :3].T).astype(np.int32)
    return np.asarray(red << 16 | green << 8 | blue)


class Pixels:
    """`points` has a row a pixel: red, green and blue, and then x and y if they have any weight."""

    def __init__(self, picture: Picture, position: float) -> None:
        self.height, self.width = picture.shape[:2]
        self.colours = picture.reshape(-1, 3)
        self.stride = position * 255 / max(self.width, self.height)  # how far apart two neighbours are
        self.points = np.empty((len(self.colours), 5 if position else 3))
        self.points[:, :3] = self.colours
        if position:
            y, x = np.divmod(np.arange(len(self.colours)), self.width)
            self.points[:, 3], self.points[:, 4] = x * self.stride, y * self.stride

    @cached_property
    def merged(self) -> tuple[Floats, Floats, Ints]:
        """The distinct points, how many pixels each stands for, and which of them each pixel is."""
        if self.stride:
            return self.points, np.ones(len(self.points)), np.arange(len(self.points))
        codes, which, counts = np.unique(rgb(self.colours), return_inverse=True, return_counts=True)
        points = np.column_stack([codes >> 16, codes >> 8 & 255, codes & 255])
        return points.astype(np.float64), counts.astype(np.float64), which

    def labels(self, merged_labels: Ints) -> Ints:
        """Each pixel's cluster, in the picture's shape."""
        return merged_labels.take(self.merged[2]).reshape(self.height, self.width)

    def places(self, centres: Floats) -> Floats:
        """Where centres are, in pixels across and down."""
        return np.asarray(centres[:, 3:] / self.stride)
