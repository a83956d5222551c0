"""The presets, gathered from the modules in `presets/`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from mlsteps.core.arrays import Floats, Ints, Random, frozen
from mlsteps.core.discovery import modules_in
from mlsteps.core.errors import Refusal, unknown
from mlsteps.data.dataset import Dataset, Label, encode_labels

Sample = tuple[Floats, Ints | None]


@dataclass(frozen=True)
class Preset:
    """Named data. Links depend on its exact numbers, so a released preset never changes.

    `make` returns the points and each one's place in `classes`. It takes (random, n, noise) if the
    preset has `settings`, and nothing if it is a fixed table.
    """

    id: str
    title: str
    tags: tuple[str, ...]  # an algorithm lists presets by tag or by id
    make: Callable[..., Sample]
    settings: Mapping[str, float] = field(default_factory=dict)
    columns: Sequence[str] = ("x", "y")
    classes: Sequence[Label] = "ABCDEFGH"
    frame: Sequence[float] | None = None
    credit: str | None = None

    def load(self, settings: Mapping[str, Any]) -> Dataset:
        if self.settings:
            points, places = self.make(Random(settings["seed"]), settings["n"], settings["noise"])
            # Short enough to check by hand, and the same whichever maths library made them.
            points = points.round(4) + 0.0
        elif settings:
            raise Refusal(f"data.{next(iter(settings))}", f"{self.title} is a fixed table. Remove this.")
        else:
            points, places = self.make()
        if places is None:
            return Dataset(frozen(points), self.columns, frame=self.frame)
        present, rows = np.unique(places, return_inverse=True)
        classes, order = encode_labels([self.classes[place] for place in present])
        return Dataset(frozen(points), self.columns, classes, frozen(order[rows]), self.frame)

    def describe(self) -> dict[str, Any]:
        return {"id": self.id, "title": self.title, "settings": dict(self.settings), "credit": self.credit}


def sampled(n: int, noise: float = 0.2) -> dict[str, float]:
    """The default settings of a preset that is drawn at random."""
    return {"n": n, "noise": noise, "seed": 0}


@cache
def presets() -> dict[str, Preset]:
    found = [preset for module in modules_in("mlsteps.data.presets") for preset in module.PRESETS]
    return {preset.id: preset for preset in sorted(found, key=lambda preset: preset.credit is not None)}


def preset_named(name: str) -> Preset:
    if name not in presets():
        raise Refusal("data.preset", unknown("preset", name, presets()))
    return presets()[name]


def presets_for(wanted: Sequence[str]) -> list[Preset]:
    """The presets with these ids or tags, in that order."""
    found = {p.id: p for name in wanted for p in presets().values() if name == p.id or name in p.tags}
    return list(found.values())
