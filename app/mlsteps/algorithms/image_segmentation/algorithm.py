"""Image segmentation: every pixel is a point, and k-means does the rest."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlsteps.algorithms.image_segmentation.params import Params
from mlsteps.algorithms.image_segmentation.pixels import Pixels, rgb
from mlsteps.algorithms.image_segmentation.source import Picture
from mlsteps.algorithms.kmeans import algorithm as kmeans
from mlsteps.algorithms.kmeans.params import Params as KMeansParams
from mlsteps.core.arrays import Random
from mlsteps.core.errors import Refusal
from mlsteps.core.steps import Ending, Steps
from mlsteps.core.words import count
from mlsteps.data.scaling import Scaling


@dataclass(slots=True, kw_only=True)
class State(kmeans.State):
    """`labels` are those of the distinct points, `pixels.merged`."""

    pixels: Pixels

    def summary(self) -> dict[str, Any]:
        places = {"positions": self.pixels.places(self.centres)} if self.pixels.stride else {}
        return {"centres": self.centres[:, :3], **places, "changed": self.changed}

    def result(self) -> dict[str, Any]:
        pixels, labels = self.pixels, self.labels
        return {
            "centres": self.centres[:, :3],
            "positions": pixels.places(self.centres) if pixels.stride else None,
            "palette": [f"#{colour:06x}" for colour in rgb(self.centres)],
            "sizes": None if self.sizes is None else self.sizes.astype(int),
            "inertia": self.inertia,
            "iterations": self.iteration,
            "width": pixels.width,
            "height": pixels.height,
            "labels": None if labels is None else pixels.labels(labels),
        }

    def per_point(self) -> dict[str, Any]:
        return {} if self.labels is None else {"cluster": np.ravel(self.pixels.labels(self.labels))}


def steps(picture: Picture, params: Params, random: Random) -> Steps[State]:
    pixels = Pixels(picture, params.position)
    # Pixels of one colour always go together, so each colour is clustered once, weighted by its count.
    points, weights, _ = pixels.merged
    if len(points) < params.k:
        have = count(len(points), "pixel" if params.position else "colour")
        raise Refusal("params.k", f"k is {params.k}, but the picture has only {have}. Lower k.")

    blank = State("start", 0, Scaling.fit(points, standardize=False), 1, points[:0], pixels=pixels)
    choice = KMeansParams(k=params.k, init=params.init)
    start = yield from kmeans.first_centres(pixels.points, choice, random, blank)
    _, ending = yield from kmeans.lloyd(points, start, params.max_iterations, weights)
    if ending.status == "converged":
        return Ending("converged", "No pixel changed cluster, so the picture will not change again.")
    tries = count(params.max_iterations, "iteration")
    return Ending("limit", f"Pixels were still changing cluster after {tries}. Allow more.")
