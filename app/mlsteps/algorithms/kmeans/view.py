"""What k-means looks like."""

from functools import cached_property, partial

import numpy as np

from mlsteps.algorithms.kmeans import telling
from mlsteps.algorithms.kmeans.algorithm import State
from mlsteps.algorithms.kmeans.charts import Charts
from mlsteps.algorithms.kmeans.params import Params
from mlsteps.algorithms.kmeans.quiz import Quiz
from mlsteps.core import limits
from mlsteps.core.arrays import Floats
from mlsteps.core.steps import Ending
from mlsteps.core.words import letter, num
from mlsteps.data.dataset import Dataset
from mlsteps.scene.curve import Curve, curve_panel
from mlsteps.scene.handles import handle
from mlsteps.scene.marks import (
    DATA_X,
    DATA_Y,
    Mark,
    Path,
    Points,
    Ref,
    Regions,
    Segments,
    Style,
    Text,
    Title,
    hue,
)
from mlsteps.scene.panels import Panel, data_panel
from mlsteps.scene.questions import Question
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words

_MOST_SPOKES = 1500  # more than this is a smear
_MOST_HANDLES = 26


class KMeansView(View[Dataset, Params, State]):
    def __init__(self, data: Dataset, params: Params) -> None:
        super().__init__(data, params)
        self.curve = Curve("inertia")
        self.latest: list[State] = []
        self.trails: dict[int, list[Floats]] = {}  # by try: the centres after each move
        self.earlier = 0  # iterations of earlier tries

    def observe(self, state: State) -> None:
        self.latest = [*self.latest[-1:], state]
        if state.phase == "best":
            return
        if state.attempt != self.before.attempt:
            self.earlier += self.before.iteration
            self.curve.add(np.nan, np.nan)
        if state.inertia is None:
            self.trails[state.attempt] = [state.centres]
            return
        if state.phase != "assign":
            self.trails[state.attempt].append(state.centres)
        last_check = self.before.phase == "update" and self.before.iteration == state.iteration
        moment = 0.25 if last_check else {"assign": -0.5, "reseed": -0.25, "update": 0}[state.phase]
        self.curve.add(self.earlier + state.iteration + moment, state.inertia)

    @property
    def before(self) -> State:
        return self.latest[0]

    @cached_property
    def points(self) -> Floats:
        return self.before.scaling.apply(self.data.points)

    @cached_property
    def charts(self) -> Charts | None:
        return Charts(self.points, self.params.k) if self.params.compare_k else None

    @cached_property
    def panel(self) -> Panel:
        title = "Points and centres"
        return data_panel(
            self.data, title, scaling=self.before.scaling, extra=self.params.centres or (), width=2
        )

    def panels(self) -> list[Panel]:
        if self.charts:
            return [self.panel, *self.charts.panels]
        across = "Iteration" if self.params.restarts == 1 else "Iterations, all tries"
        return [self.panel, curve_panel("inertia", "Inertia", across, self.curve, column=1)]

    def marks(self, state: State) -> Scene:
        x, y = state.scaling.undo(state.centres).T
        clusters = np.arange(len(x))
        ux, uy = state.scaling.spread.tolist()
        marks: list[Mark] = [Regions("cells", x=x, y=y, ux=ux, uy=uy, ghost=True)]
        marks += self._movers(state)
        if state.labels is not None and len(self.data) <= _MOST_SPOKES:
            to_x, to_y = Ref("centres.x", by="points.group"), Ref("centres.y", by="points.group")
            group = Ref("points.group")
            marks.append(Segments("spokes", opacity=0.3, x=DATA_X, y=DATA_Y, x2=to_x, y2=to_y, group=group))
        marks.append(
            Points("points", "faint", x=DATA_X, y=DATA_Y, group=state.labels, size=self._sizes(state))
        )
        marks += self._trails(state)
        names = [letter(cluster) for cluster in range(len(x))]
        marks.append(
            Points("centres", x=x, y=y, group=clusters, shape="circle", size=13, text=names, ghost=True)
        )
        marks += self._handles(state)
        if self.charts:
            return {"data": marks} | self.charts.marks
        chart = self.curve.so_far()
        if state.inertia is not None:
            chart.append(Title("title", text=f"Inertia: {num(state.inertia, 4)}"))
        return {"data": marks, "inertia": chart}

    def _sizes(self, state: State) -> Floats | None:
        """While k-means++ draws lots, a point's area shows its chance."""
        if (
            state.chances is None
            or not state.cluster
            or self.params.init != "kmeans++"
            or len(self.data) > 3000
        ):
            return None
        return np.asarray(1.5 + 6.5 * np.sqrt(state.chances / state.chances.max())).round(1)

    def _movers(self, state: State) -> list[Mark]:
        """A glow under the points that this step is about."""
        if state.phase == "reseed":
            rows, size = np.array([state.row]), 22.0
        elif state.phase == "assign" and self.before.labels is not None and state.changed <= 400:
            rows, size = np.flatnonzero(state.labels != self.before.labels), 9.5
        else:
            return []
        x, y = self.data.x[rows], self.data.y[rows]
        return [Points("movers", "accent", 0.3, x=x, y=y, style=Style.GLOW, size=size, still=True)]

    def _trails(self, state: State) -> list[Mark]:
        trail = state.scaling.undo(self.trails[state.attempt])
        if len(trail) < 2:
            return []
        marks: list[Mark] = [
            Path(
                f"trail{state.attempt}-{j}",
                x=trail[:, j, 0],
                y=trail[:, j, 1],
                width=1.5,
                dots=2.2,
                opacity=0.8,
            )
            for j in range(self.params.k)
        ]
        x, y = trail[0].T
        starts = Points(
            "starts", x=x, y=y, group=np.arange(len(x)), shape="circle", style=Style.HOLLOW, size=7
        )
        return [*marks, starts]

    def _handles(self, state: State) -> list[Mark]:
        """Dragging a centre, or the start of its trail, moves where it starts."""
        trail = state.scaling.undo(self.trails[state.attempt])
        if state.attempt > 1 or len(trail[0]) < self.params.k or self.params.k > _MOST_HANDLES:
            return []

        def placed(cluster: int, x: float, y: float) -> dict[str, Floats]:
            centres = trail[0].copy()
            centres[cluster] = x, y
            return {"centres": centres}

        places = {"centre": trail[-1]} | ({"start of centre": trail[0]} if len(trail) > 1 else {})
        return [
            handle(f"{name} {j}", f"{name.capitalize()} {letter(j)}", x, y, partial(placed, j), size=0)
            for name, centres in places.items()
            for j, (x, y) in enumerate(centres)
        ]

    def backdrop(self, last: State) -> Scene:
        return {} if self.charts else {"inertia": self.curve.whole()}

    def caption(self, state: State) -> Words:
        return telling.caption(state, self.before, self.params)

    def formula(self, state: State) -> list[str]:
        return telling.formula(state, self.before, self.points, self.params)

    def event(self, state: State) -> str | None:
        if state.attempt != self.before.attempt and state.phase != "best":
            return "New try"
        if state.phase == "assign" and state.changed == 0:
            return "Converged"
        return {"reseed": "Empty cluster", "best": "Best try"}.get(state.phase)

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        if probe.row is None:
            return None
        distances = np.linalg.norm(state.centres - self.points[probe.row], axis=1)
        own = None if state.labels is None else int(state.labels[probe.row])
        near = np.argsort(distances, kind="stable")[:3]
        x, y = self.data.points[probe.row].tolist()
        x2, y2 = state.scaling.undo(state.centres[near]).T
        marks: list[Mark] = [
            Segments("to", x=x, y=y, x2=x2, y2=y2, group=near, width=np.array([3, 1.5, 1.5][: len(near)]))
        ]
        for j, end_x, end_y in zip(near, x2, y2, strict=True):
            middle = {"x": float(x + end_x) / 2, "y": float(y + end_y) / 2}
            marks.append(
                Text(
                    f"d{j}", hue(j), x=middle["x"], y=middle["y"], text=num(distances[j]), side="above", gap=4
                )
            )
        return Explanation(telling.why(state, f"Point {probe.row + 1:,}", distances, own), {"data": marks})

    @cached_property
    def quiz(self) -> Quiz:
        return Quiz(self)

    def question(self, state: State) -> Question | None:
        return self.quiz.question(state)

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        if ending.status == "limit":
            more = min(10 * self.params.max_iterations, limits.ITERATIONS)
            return [Remedy("Allow more iterations", {"max_iterations": more})]
        if self.charts and self.charts.best not in (None, self.params.k):
            return [Remedy(f"Use k = {self.charts.best}", {"k": self.charts.best})]
        again = [Remedy("Keep the best of 10 tries", {"restarts": 10})] if self.params.restarts == 1 else []
        return [*again, Remedy("Try DBSCAN", algorithm="dbscan")]
