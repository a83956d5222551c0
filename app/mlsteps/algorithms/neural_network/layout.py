"""Where each unit, wire and number of the diagram goes. Units and layers count from 0 here."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from mlsteps.algorithms.neural_network.problem import Problem
from mlsteps.core.arrays import Floats
from mlsteps.scene.links import along_link

Wire = tuple[int, int, int]  # the layer that it enters, the unit there, and the unit that it leaves

HEADINGS, FOOT = 0.965, 0.035
_TOP, _BOTTOM = 0.905, 0.085
_SHAPE = 1.75  # the panel's width over its height, on a laptop
_NAMES = 0.075  # the room left of the inputs
_DOWNWARDS = ("sin-x", "xx", "x", "y", "yy", "sin-y", "xy")
_LABEL = np.array([0.07, 0.05])


class Layout:
    def __init__(self, problem: Problem) -> None:
        self.sizes = sizes = problem.network.sizes
        widest = min(0.24, 0.5 * _SHAPE / len(sizes))
        pitches = [min((_TOP - _BOTTOM) / size, 0.3) for size in sizes[1:]]
        middle = (_TOP + _BOTTOM) / 2

        # Every input on offer has a slot. Those in use have more room, and x and y are in the middle.
        names = [name for name in _DOWNWARDS if name in problem.offered]
        room = np.array([2.0 if name in problem.features else 1.0 for name in names])
        share = min((_TOP - _BOTTOM) / room.sum(), 0.13)
        heights = middle + share * (room.sum() / 2 - room.cumsum() + room / 2)
        self.slots: dict[str, float] = dict(zip(names, heights.tolist(), strict=True))
        self.y = [np.array([self.slots[name] for name in problem.features])] + [
            middle + pitch * ((size - 1) / 2 - np.arange(size))
            for size, pitch in zip(sizes[1:], pitches, strict=True)
        ]

        # Half of a tile's height, for each column
        hidden = min([widest, *(0.84 * pitch for pitch in pitches[:-1])]) / 2
        self.half = [
            min(0.8 * share, widest / 2),
            *[hidden] * (len(sizes) - 2),
            min(0.42 * pitches[-1], 0.6 * widest),
        ]
        self.unused_half = min(0.42 * share, self.half[0])
        right = 0.99 - max(0.05, self.half[-1] / _SHAPE * 1.2)
        self.x: list[float] = np.linspace(_NAMES + self.half[0] / _SHAPE, right, len(sizes)).tolist()
        self.lead = 0.8 * min(self.half) / _SHAPE

    def tiles(self, layers: Sequence[int], ys: Sequence[Floats], used: bool = True) -> dict[str, Floats]:
        """The corners of the tiles at these heights in these columns."""
        counts, halves = [len(y) for y in ys], self.half if used else [self.unused_half]
        x, half = (np.repeat([values[layer] for layer in layers], counts) for values in (self.x, halves))
        y, across = np.concatenate(ys), half / _SHAPE * 1.2
        return {"x": x - across, "x2": x + across, "y": y - half, "y2": y + half}

    @cached_property
    def wires(self) -> list[Wire]:
        """In the order of the weights."""
        return [
            (layer, unit, source)
            for layer in range(1, len(self.sizes))
            for unit in range(self.sizes[layer])
            for source in range(self.sizes[layer - 1])
        ]

    def ends(self, wires: Sequence[Wire]) -> dict[str, Floats]:
        rows = [
            (self.x[k - 1], self.y[k - 1][source], self.x[k], self.y[k][unit]) for k, unit, source in wires
        ]
        return dict(zip(("x", "y", "x2", "y2"), np.array(rows).T.copy(), strict=True))

    def into(self, layer: int, unit: int, most: int) -> list[Wire]:
        """The wires to mark: all the layer's, or if there are more than `most`, only this unit's."""
        roomy = self.sizes[layer] * self.sizes[layer - 1] <= most and len(self.sizes) <= 5
        return [wire for wire in self.wires if wire[0] == layer and (roomy or wire[1] == unit)]

    def curve(self, wire: Wire, t: Floats) -> Floats:
        layer, unit, source = wire
        left, right = self.x[layer - 1] + self.lead, self.x[layer] - self.lead
        return np.column_stack(along_link(left, self.y[layer - 1][source], right, self.y[layer][unit], t))

    def spots(self, wires: Sequence[Wire]) -> Floats:
        """A place on each of one layer's wires: clear of the others' places, and as far as can be of their curves."""
        t = np.linspace(0.2, 0.8, 25)
        curves = np.array([self.curve(wire, t) for wire in wires]) / _LABEL
        chosen = np.full((len(wires), 2), np.inf)
        for index in [*range(len(wires))] * 3:
            others = np.arange(len(wires)) != index
            here = curves[index][:, None]
            room = np.abs(here - chosen[others]).max(axis=2).min(axis=1, initial=1.1)
            clear = np.abs(here - curves[others].reshape(-1, 2)).max(axis=2).min(axis=1, initial=0.6)
            chosen[index] = curves[index][np.argmax(4 * room + clear - np.abs(t - 0.45))]
        return np.asarray(chosen * _LABEL)

    def bias_spot(self, layer: int, unit: int) -> tuple[float, float]:
        return self.x[layer], float(self.y[layer][unit]) - self.half[layer]

    def unit_at(self, x: float, y: float) -> tuple[int, int] | None:
        for layer, half in enumerate(self.half):
            unit = int(np.abs(self.y[layer] - y).argmin())
            if abs(x - self.x[layer]) <= half / _SHAPE and abs(y - self.y[layer][unit]) <= half:
                return layer, unit
        return None

    def wire_at(self, x: float, y: float) -> Wire | None:
        t = np.linspace(0, 1, 60)
        near = [wire for wire in self.wires if self.x[wire[0] - 1] < x < self.x[wire[0]]]
        gaps = [float(np.hypot(*((self.curve(wire, t) - (x, y)) * (_SHAPE, 1)).T).min()) for wire in near]
        return near[int(np.argmin(gaps))] if gaps and min(gaps) < 0.03 else None
