"""What DBSCAN looks like."""

from functools import cached_property
from typing import Any

import numpy as np

from mlsteps.algorithms.dbscan import telling
from mlsteps.algorithms.dbscan.algorithm import BORDER, CORE, NOISE, Findings, State
from mlsteps.algorithms.dbscan.chart import Chart
from mlsteps.algorithms.dbscan.params import Params
from mlsteps.algorithms.dbscan.quiz import Quiz
from mlsteps.algorithms.dbscan.remedies import remedies
from mlsteps.core.arrays import Floats, Ints, frozen
from mlsteps.core.distances import BALL
from mlsteps.core.steps import Ending
from mlsteps.core.words import count, letter, num
from mlsteps.data.dataset import Dataset
from mlsteps.scene.handles import handle
from mlsteps.scene.marks import DATA_X, DATA_Y, Circles, Mark, Path, Points, Segments, Style, Text, Title, hue
from mlsteps.scene.panels import Key, Panel, data_panel
from mlsteps.scene.questions import Question
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words

_FEW_DISCS, _MOST_DISCS = 500, 1000  # large discs are slow to merge, so only small ones may be many
_MOST_SPOKES = 60
_MOST_NAMES = 15
_MOST_RINGS = 200

_STYLES = np.array([Style.DOT, Style.DOT, Style.SOLID, Style.HOLLOW, Style.CROSS], np.uint8)  # by role
_LEGEND = [
    Key("Core"),
    Key("Border", style=Style.HOLLOW),
    Key("Noise", "muted", style=Style.CROSS),
    Key("Queued", hue(0), style=Style.DOT),
    Key("Not visited", "muted", style=Style.DOT),
]


class DbscanView(View[Dataset, Params, State]):
    found: Findings

    def __init__(self, data: Dataset, params: Params) -> None:
        super().__init__(data, params)
        self._letters: list[Mark] = []

    def observe(self, state: State) -> None:
        self.found = state.found

    @cached_property
    def chart(self) -> Chart:
        return Chart(self.found.space)

    @cached_property
    def ball(self) -> dict[str, Any]:
        """All that is within ε of a point, in the data's own units."""
        rx, ry = (self.params.eps * self.found.space.scaling.spread).tolist()
        return {"rx": rx, "ry": ry, "shape": BALL[self.params.metric]}

    @cached_property
    def discs(self) -> tuple[Ints, Floats, Floats]:
        """The rows that may leave a disc, and their places.

        In a crowd, one for each small cell gives the same shape. Where even those are too many, a
        disc is hardly larger than its point, and there are none.
        """
        rows = np.arange(0, len(self.data), len(self.data) // 5000 + 1)
        if len(rows) > _FEW_DISCS:
            places = self.found.space.points[rows] / self.params.eps
            for fineness in (6, 4, 3, 2):
                kept = np.unique(np.floor(places * fineness) @ [1, 1j], return_index=True)[1]
                if len(kept) <= _FEW_DISCS:
                    break
            rows = rows[kept] if len(kept) <= _MOST_DISCS else rows[:0]
        return rows, frozen(self.data.x[rows]), frozen(self.data.y[rows])

    @cached_property
    def panel(self) -> Panel:
        # Room for the balls, unless they would dwarf the data.
        low, high = self.data.points.min(axis=0), self.data.points.max(axis=0)
        spans = np.where(high > low, high - low, (high - low).max())
        room = np.minimum([self.ball["rx"], self.ball["ry"]], spans / 2)
        room = np.maximum(0, room - 0.05 * (high - low))  # the axes add a margin of their own
        scaling, extra = self.found.space.scaling, [low - room, high + room]
        return data_panel(
            self.data, "Points and clusters", scaling=scaling, extra=extra, legend=_LEGEND, width=2.2
        )

    def panels(self) -> list[Panel]:
        return [self.panel, self.chart.panel()]

    def marks(self, state: State) -> Scene:
        found, row = state.found, state.row
        points = Points(
            "points", "muted", x=DATA_X, y=DATA_Y, group=found.labels, style=_STYLES.take(found.roles)
        )
        if state.phase == "start":
            marks = [*self._preview(), points, *self._ruler()]
        else:
            tally = f"{count(len(found.seeds), 'cluster')}, {found.total(NOISE):,} noise"
            rows, x, y = self.discs
            groups = np.where(found.roles[rows] == CORE, found.labels[rows], -1)
            discs = Circles("discs", x=x, y=y, group=groups, fill=0.17, ghost=True, still=True, **self.ball)
            marks = [discs, points, *self._rings(), *self._names(groups), Title("title", text=tally)]
        if row is not None:
            marks[1:1] = self._spokes("spokes", row, "accent")
            marks += self._visitor("visitor", row, "accent")
        return {"data": marks, "k-distance": self.chart.marks(row)}

    def _preview(self) -> list[Mark]:
        """The ground that the core points will cover."""
        rows, x, y = self.discs
        rows = rows[: self.found.space.batch]
        core = np.flatnonzero(self.found.space.are_core(rows)) if len(rows) else rows
        return [Circles("preview", "muted", x=x[core], y=y[core], fill=0.16, still=True, **self.ball)]

    def _ruler(self) -> list[Mark]:
        """The first point's ball, with a handle on its rim. Later balls would move as ε is dragged."""
        x, y = self.data.points[0].tolist()
        side = 1 if x <= self.data.x.mean() else -1
        per_unit, rim = side * self.params.eps / self.ball["rx"], x + side * self.ball["rx"]
        return [
            Circles("visitor-ball", "accent", x=x, y=y, width=2, **self.ball),
            Segments("radius", "accent", x=x, y=y, x2=rim, y2=y, width=1.5),
            Text(
                "radius-name",
                "accent",
                x=rim,
                y=y,
                text=f"ε = {num(self.params.eps)}",
                side="right" if side > 0 else "left",
            ),
            handle("rim", "ε on the plot", rim, y, lambda to, _: {"eps": (to - x) * per_unit}),
        ]

    def _rings(self) -> list[Mark]:
        """Around the border points that order decided."""
        if not 0 < len(self.found.rivals) <= _MOST_RINGS:
            return []
        x, y = self.data.points[list(self.found.rivals)].T
        size = 13 if len(self.data) <= 80 else 9 if len(self.data) <= 2500 else 5
        marks: list[Mark] = [Points("contested", "accent", x=x, y=y, style=Style.RING, size=size, still=True)]
        if len(self.data) <= 80:
            marks.append(
                Text(
                    "contested-name",
                    "accent",
                    x=x[0],
                    y=y[0],
                    text="Order decided",
                    side="below",
                    gap=size + 6,
                )
            )
        return marks

    def _names(self, groups: Ints) -> list[Mark]:
        """Each cluster's letter, over its highest disc, where it hides none of the cluster's points."""
        if len(self.found.seeds) > _MOST_NAMES:
            return []
        rows, _, heights = self.discs
        del self._letters[-1:]  # only the newest cluster can have grown
        for j in range(len(self._letters), len(self.found.seeds)):
            top, own = self.found.seeds[j], np.where(groups == j, heights, -np.inf)
            if len(own) and own[highest := own.argmax()] >= self.data.y[top]:
                top = rows[highest]
            x, y = self.data.points[top].tolist()
            self._letters.append(Text(f"name{j}", hue(j), x=x, y=y, text=letter(j), side="above", size=16))
        return self._letters

    def _spokes(self, key: str, row: int, colour: str) -> list[Mark]:
        near = self.found.space.neighbours(row)
        if len(near) > _MOST_SPOKES:
            return []
        (x, y), x2, y2 = self.data.points[row].tolist(), self.data.x[near], self.data.y[near]
        return [Segments(key, colour, 0.6, x=x, y=y, x2=x2, y2=y2, still=True)]

    def _visitor(self, key: str, row: int, colour: str) -> list[Mark]:
        """A point with its ball and its count. The ball is dashed if that is too few."""
        (x, y), size = self.data.points[row].tolist(), len(self.found.space.neighbours(row))
        few, rx, ry = size < self.params.min_points, self.ball["rx"], self.ball["ry"]
        text = f"{size:,} {'<' if few else '≥'} {self.params.min_points:,}"
        return [
            Circles(f"{key}-ball", colour, x=x, y=y, width=2.2, fill=0.06, dashed=few, **self.ball),
            Points(key, colour, x=x, y=y, size=6.5 if len(self.data) > 12 else 9),
            Text(f"{key}-count", colour, x=x, y=y, rx=rx, ry=ry, text=text, side="above", gap=5, size=14),
        ]

    def caption(self, state: State) -> Words:
        if state.row is not None:
            return telling.visit(state, state.row)
        return telling.opening(self.chart) if state.phase == "start" else telling.closing(state.found)

    def formula(self, state: State) -> list[str]:
        return telling.formula(state)

    def event(self, state: State) -> str | None:
        if state.phase == "seed":
            return "New cluster"
        return "Order decided" if telling.contested(state) else None

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        if (row := probe.row) is None:
            return None
        marks = [
            *self._spokes("why-spokes", row, "ink"),
            *self._links(row),
            *self._visitor("why", row, "ink"),
        ]
        on_chart = self.chart.dot("why", row, "ink")
        return Explanation(telling.why(state.found, row), {"data": marks, "k-distance": on_chart})

    def _links(self, row: int) -> list[Mark]:
        """The chain by which its cluster reached it, and a dashed line to a core point that missed it."""
        found, chain = self.found, [row]
        while found.parents[chain[-1]] >= 0:
            chain.append(int(found.parents[chain[-1]]))
        x, y = self.data.points[chain].T
        marks: list[Mark] = [Path("why-chain", x=x, y=y, width=2, dots=2.5)]
        missed = found.rivals.get(row) if found.roles[row] == BORDER else None
        if found.roles[row] == NOISE and found.visits == len(self.data):
            missed = telling.nearest_core(found, row)
        if missed is not None:
            x, y = self.data.points[[row, missed]].T
            marks.append(Path("why-missed", hue(int(found.labels[missed])), x=x, y=y, dashed=True))
        return marks

    @cached_property
    def quiz(self) -> Quiz:
        return Quiz(self)

    def question(self, state: State) -> Question | None:
        return self.quiz.question(state)

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        return remedies(self.data, last.found, self.chart) if ending.status == "finished" else []
