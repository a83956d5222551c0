"""What the race looks like."""

from dataclasses import replace
from functools import cached_property
from math import hypot, isfinite

import numpy as np

from mlsteps.algorithms.optimizers import telling
from mlsteps.algorithms.optimizers.algorithm import State
from mlsteps.algorithms.optimizers.fates import rate_to_blame
from mlsteps.algorithms.optimizers.params import TITLES, Params
from mlsteps.algorithms.optimizers.telling import GROUPS
from mlsteps.algorithms.optimizers.terrain import terrain
from mlsteps.core import limits
from mlsteps.core.arrays import Floats, Trace
from mlsteps.core.steps import Ending
from mlsteps.core.words import num
from mlsteps.scene.handles import handle
from mlsteps.scene.marks import Mark, Path, Points, Segments, Style, Text, hue
from mlsteps.scene.panels import Axis, Key, Panel, axis_over
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words


class RaceView(View[None, Params, State]):
    first: State
    start: Floats

    def __init__(self, data: None, params: Params) -> None:
        super().__init__(data, params)
        self.paths = {name: Trace(4) for name in params.methods}  # x, y, f, iteration
        self.stopped: set[str] = set()
        self.fresh: list[str] = []

    def observe(self, state: State) -> None:
        if state.phase == "start":
            self.first, self.start = state, state.racers[self.params.methods[0]].at
        self.fresh = [name for name, racer in state.racers.items() if racer.fate and name not in self.stopped]
        self.stopped.update(self.fresh)
        for name, path in self.paths.items():
            racer = state.racers[name]
            if racer.iterations == len(path):
                path.append((*racer.at, racer.value, racer.iterations))

    @cached_property
    def terrain(self) -> tuple[Panel, list[Mark]]:
        return terrain(self.first.landscape, self.first.function, self.start)

    @property
    def _up(self) -> int:
        """The column of a path that is drawn upwards: y, or on a curve f."""
        return 1 if self.first.function.uses_y else 2

    def panels(self) -> list[Panel]:
        legend = [Key(TITLES[name], hue(GROUPS[name]), GROUPS[name]) for name in self.paths]
        values = np.concatenate([path[2] for path in self.paths.values()])
        ground = self.terrain[0].z or self.terrain[0].y
        near = values[
            (values >= ground.lo - ground.span)
            & (values <= min(ground.hi, values[0] + 2 * (values[0] - ground.lo)))
        ]
        last = max(1, *(len(path) - 1 for path in self.paths.values()))
        across = Axis("Iteration", -0.02 * last, 1.03 * last, whole=True)
        heights = Panel("heights", "The height of each", across, axis_over("f", [*near, values[0]]), column=1)
        return [replace(self.terrain[0], legend=legend), heights]

    @cached_property
    def _start_marks(self) -> list[Mark]:
        x, y = self.start.tolist()
        z = self.first.function.value(self.start)
        flat = self._up == 2
        grip = handle(
            "start", "Start", x, z if flat else y, lambda a, b: {"start": [a, 0 if flat else b]}, z=z, size=12
        )
        return [grip, Text("start-label", x=x, y=grip.y, z=z, text="Start", side="above", gap=16)]

    def marks(self, state: State) -> Scene:
        trails: list[Mark] = []
        curves: list[Mark] = []
        for name, path in self.paths.items():
            colour = hue(GROUPS[name])
            trails.append(
                Path(name, colour, 0.9, x=path[0], y=path[self._up], z=path[2], width=1.8, dots=2, ghost=True)
            )
            curves.append(Path(name, colour, x=path[3], y=path[2], ghost=True))
        now = np.array([[path[column][-1] for column in range(4)] for path in self.paths.values()]).T
        groups = [GROUPS[name] for name in self.paths]
        racers = Points("racers", x=now[0], y=now[self._up], z=now[2], group=groups, size=7)
        return {
            "data": [*self.terrain[1], *trails, *self._start_marks, *self._intent(state), racers],
            "heights": [*curves, Points("now", x=now[3], y=now[2], group=groups, size=4.5)],
        }

    def _intent(self, state: State) -> list[Mark]:
        """While measuring: the way downhill from the followed method, or the step that annealing is offered."""
        racer = state.racers[telling.followed(state, self.params)]
        if state.phase != "measure" or racer.move is None:
            return []
        if racer.move.trial is None:
            return self._downhill(racer.at, racer.value, racer.move.gradient)
        there = racer.at + racer.move.trial[0]
        (x, y, z), (x2, y2, z2) = (
            self._shown(racer.at, racer.value),
            self._shown(there, state.function.value(there)),
        )
        return [
            Segments("offer", x=x, y=y, z=z, x2=x2, y2=y2, z2=z2, width=1.5, dashed=True),
            Points("offered", x=x2, y=y2, z=z2, style=Style.RING, size=7),
        ]

    def _shown(self, at: Floats, value: float) -> tuple[float, float, float]:
        return float(at[0]), float(at[1]) if self._up == 1 else value, value

    def _downhill(self, at: Floats, value: float, gradient: Floats) -> list[Mark]:
        """An arrow of a fixed length on the screen: it shows the direction alone."""
        panel, steepness = self.terrain[0], hypot(*gradient)
        if not 0 < steepness < 1e100:
            return []
        length = 0.1 * panel.x.span
        if self._up == 2:
            length /= hypot(1, steepness * panel.x.span / panel.y.span)
        there = at - gradient / steepness * length
        height = value - steepness * length if self._up == 2 else self.first.function.value(there)
        (x, y, z), (x2, y2, z2) = self._shown(at, value), self._shown(there, height)
        return [Segments("downhill", x=x, y=y, z=z, x2=x2, y2=y2, z2=z2, width=2.2, arrow=True, still=True)]

    def backdrop(self, last: State) -> Scene:
        whole = self.paths.items()
        return {
            "heights": [
                Path(f"{name}-whole", hue(GROUPS[name]), 0.2, x=path[3], y=path[2]) for name, path in whole
            ]
        }

    def caption(self, state: State) -> Words:
        return telling.caption(state, self.params, self.fresh)

    def formula(self, state: State) -> list[str]:
        return telling.formula(state, self.params)

    def event(self, state: State) -> str | None:
        return f"{TITLES[self.fresh[0]]} stops" if self.fresh else None

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        if probe.panel != "data":
            return None
        panel = self.terrain[0]

        def gap(name: str) -> float:
            x, y, _ = self._shown(state.racers[name].at, state.racers[name].value)
            return hypot((x - probe.x) / panel.x.span, (y - probe.y) / panel.y.span)

        if gap(nearest := min(state.racers, key=gap)) < 0.02:
            return Explanation(telling.about(state, nearest, state.racers[nearest]))
        at = np.array([probe.x, probe.y])
        value, gradient = state.function.value(at), state.function.gradient(at)
        if not isfinite(value + hypot(*gradient)):
            return Explanation([f"The function has no value or no slope at {telling.place(state, at)}."])
        x, y, z = self._shown(at, value)
        told = f"At {telling.place(state, at)}, f is {num(value)} and the gradient is {telling.place(state, gradient)}."
        return Explanation(
            [told], {"data": [*self._downhill(at, value, gradient), Points("spot", x=x, y=y, z=z, size=4)]}
        )

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        if rate_to_blame({name: racer.fate for name, racer in last.racers.items()}):
            rate = float(f"{self.params.learning_rate / 5:.1g}")
            return [Remedy(f"Use a rate of {num(rate)}", {"learning_rate": rate})]
        if ending.status == "limit" and last.iteration == self.params.max_iterations < limits.ITERATIONS:
            more = min(5 * self.params.max_iterations, limits.ITERATIONS)
            return [Remedy("Allow more iterations", {"max_iterations": more})]
        return []
