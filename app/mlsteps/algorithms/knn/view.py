"""What k-NN looks like."""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from mlsteps.algorithms.knn import charts, quiz, telling
from mlsteps.algorithms.knn.algorithm import FEW_QUERIES, State
from mlsteps.algorithms.knn.boundary import boundary
from mlsteps.algorithms.knn.model import Case
from mlsteps.algorithms.knn.params import MOST_NEIGHBOURS, Params
from mlsteps.core.arrays import Floats, frozen
from mlsteps.core.distances import BALL
from mlsteps.core.steps import Ending
from mlsteps.core.words import count
from mlsteps.data.dataset import Dataset
from mlsteps.scene.handles import handle
from mlsteps.scene.marks import (
    DATA_GROUP,
    DATA_X,
    DATA_Y,
    Circles,
    Mark,
    Path,
    Points,
    Segments,
    Style,
    Text,
    Title,
)
from mlsteps.scene.names import class_name
from mlsteps.scene.panels import Key, Panel, class_keys, data_panel
from mlsteps.scene.questions import Question
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words

_MOST_SPOKES = 600  # more than this is a smear
_MOST_RINGS = 40


class NeighboursView(View[Dataset, Params, State]):
    def observe(self, state: State) -> None:
        self.model, self.answers = state.model, state.answers

    @cached_property
    def panel(self) -> Panel:
        legend = [*class_keys(self.data), Key("Query", "accent", shape="circle")]
        return data_panel(
            self.data,
            "Points, queries and the decision boundary",
            scaling=self.model.scaling,
            extra=self.answers.queries,
            legend=legend,
            width=2.3,
            probe=True,
        )

    def panels(self) -> list[Panel]:
        return [self.panel, *charts.side_panels(len(self.data.classes))]

    @cached_property
    def field(self) -> list[Mark]:
        return boundary(self.model, self.panel)

    @cached_property
    def quiet_field(self) -> list[Mark]:
        return [replace(mark, opacity=0.55) for mark in self.field]

    @cached_property
    def first_case(self) -> Case:
        return self.model.cases(self.answers.queries[:1])[0]

    def marks(self, state: State) -> Scene:
        case = state.case
        marks = list(self.field if case is None else self.quiet_field)
        if case is not None:
            marks += self._neighbourhood(case, state.taken, f"q{state.iteration}")
        marks.append(Points("points", x=DATA_X, y=DATA_Y, group=DATA_GROUP))
        marks += self._queries(state)
        return {"data": marks + self.handles} | self._charts(state)

    def _charts(self, state: State) -> dict[str, list[Mark]]:
        model, case, number = self.model, state.case, state.iteration
        if state.phase == "start":
            case, number = self.first_case, 1
        if case is not None:
            return {
                "ranking": charts.ranking(model, case, f"query {number}", state.taken),
                "vote": charts.ballot(model, case, state.taken, state.vote, state.phase == "verdict"),
            }
        done = self.answers.done
        last = model.cases(self.answers.queries[done - 1 : done])[0]
        totals = np.bincount(self.answers.winners[:done], minlength=len(self.data.classes)).astype(np.float64)
        title = Title("title", text=f"Verdicts on {count(done, 'query', 'queries')}")
        return {
            "ranking": charts.ranking(model, last, f"query {done:,}", self.params.k),
            "vote": [title, *charts.tally(model, totals, len(self.answers.queries))],
        }

    def _ball(self, key: str, case: Case, taken: int) -> Mark:
        """All that is as near as the newest neighbour. Standardizing stretches it by each column's spread."""
        radius = case.distances[taken - 1] if taken else 0.0
        (x, y), (rx, ry) = case.position.tolist(), (radius * self.model.scaling.spread).tolist()
        return Circles(
            key, "accent", x=x, y=y, rx=rx, ry=ry, shape=BALL[self.params.metric], fill=0.045, width=2
        )

    def _neighbourhood(self, case: Case, taken: int, key: str, glow: bool = True) -> list[Mark]:
        x, y = case.position.tolist()
        marks = [self._ball(f"{key}-ball", case, taken)]
        if not taken:
            some = self.data.points[:: len(self.data) // _MOST_SPOKES + 1]
            return [*marks, Segments(f"{key}-rays", "muted", 0.25, x=x, y=y, x2=some[:, 0], y2=some[:, 1])]
        if taken > _MOST_SPOKES:
            return marks
        rows, few = case.rows[:taken], self.params.k <= _MOST_RINGS
        to_x, to_y = self.data.x[rows], self.data.y[rows]
        width: Floats | float = 2.0 if few else 1.0
        if self.params.weights == "distance":
            weights = case.ranked.first(taken).weights("distance")[0]
            width = 0.6 + 3.6 * weights / weights.max()
        groups = self.model.targets[rows]
        opacity = 0.9 if few else 0.45
        marks.append(
            Segments(f"{key}-spokes", opacity=opacity, x=x, y=y, x2=to_x, y2=to_y, group=groups, width=width)
        )
        if few and glow:
            marks.append(Points(f"{key}-glow", "accent", 0.28, x=to_x, y=to_y, style=Style.GLOW, size=10))
        if taken <= _MOST_RINGS and self.params.metric == "manhattan":
            across, up = np.array([x, to_x[-1], to_x[-1]]), np.array([y, y, to_y[-1]])
            marks.append(Path(f"{key}-route", x=across, y=up, width=1.3, dashed=True))
        return marks

    @cached_property
    def places(self) -> tuple[Floats, Floats]:
        x, y = self.answers.queries.T
        return frozen(x.copy()), frozen(y.copy())

    def _queries(self, state: State) -> list[Mark]:
        """A query is a question mark until its verdict, and then takes its class's colour and shape."""
        (x, y), answers = self.places, self.answers
        groups = np.full(len(x), -1, np.int8)
        groups[: answers.done] = answers.winners[: answers.done]
        if len(x) > FEW_QUERIES:
            marks: list[Mark] = [Points("queries", "accent", x=x, y=y, group=groups, style=Style.RING)]
            if state.case is not None:
                at = slice(state.iteration - 1, state.iteration)
                marks.append(
                    Points("query", "accent", x=x[at], y=y[at], group=groups[at], size=9, still=True)
                )
            return marks
        names = [f"Query {query + 1}" for query in range(len(x))]
        for query in range(answers.done):
            name = class_name(self.data, int(groups[query]))[0]
            names[query] += f": {name}" + (" (tie)" if answers.tied[query] else "")
        if state.case is not None:
            names[state.iteration - 1] = ""  # it would hide the neighbours
        asked = ["?" if group < 0 else "" for group in groups]
        return [
            Points(
                "queries", "accent", x=x, y=y, group=groups, size=np.where(groups < 0, 9.5, 6.5), text=asked
            ),
            Points(
                "query-rings", "accent", x=x[: answers.done], y=y[: answers.done], style=Style.RING, size=11
            ),
            Text("query-names", "accent", x=x, y=y, text=names, side="above", gap=14),
        ]

    @cached_property
    def handles(self) -> list[Mark]:
        queries = self.answers.queries

        def moved(query: int, x: float, y: float) -> dict[str, Floats]:
            places = queries.copy()
            places[query] = x, y
            return {"queries": places}

        return [
            handle(f"query {query}", f"Query {query + 1}", x, y, partial(moved, query), size=0)
            for query, (x, y) in enumerate(queries if len(queries) <= FEW_QUERIES else [])
        ]

    def caption(self, state: State) -> Words:
        return telling.caption(state)

    def formula(self, state: State) -> list[str]:
        return telling.formula(state)

    def event(self, state: State) -> str | None:
        if state.phase == "vote" and state.vote is not None and state.vote.tied[0]:
            return "Tied vote"
        return {"verdict": "Verdict", "boundary": "Boundary"}.get(state.phase)

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        model, k = self.model, self.params.k
        position = np.array([probe.x, probe.y]) if probe.row is None else self.data.points[probe.row]
        if (probe.row is None and probe.panel != "data") or not model.reaches(position):
            return None
        case = model.cases(position[None])[0]
        vote = model.vote(case.ranked.first(k))
        name = "the pointer" if probe.row is None else f"point {probe.row + 1:,}"
        marks = {
            "data": self._neighbourhood(case, k, "probe", glow=False),  # it would lie over the points
            "ranking": [charts.blank(), *charts.ranking(model, case, name, k)],
            "vote": [charts.blank(), *charts.ballot(model, case, k, vote, decided=True)],
        }
        return Explanation(telling.why(model, case, vote, probe.row), marks)

    def question(self, state: State) -> Question | None:
        return quiz.question(self, state)

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        params, points = self.params, len(self.data)
        remedies = []
        spreads = self.data.x.std(), self.data.y.std()
        if not params.standardize and 0 < 5 * min(spreads) < max(spreads):
            remedies.append(Remedy("Standardize the columns", {"standardize": True}))
        if self.answers.ties and params.k % 2 == 0:
            remedies.append(Remedy(f"Use an odd k: {params.k - 1:,}", {"k": params.k - 1}))
        if self.answers.ties and params.weights == "uniform":
            remedies.append(Remedy("Weigh votes by distance", {"weights": "distance"}))
        usual = min(int(points**0.5) | 1, MOST_NEIGHBOURS // len(self.answers.queries))
        if usual >= 3 and (params.k == 1 or params.k > max(points / 2, usual)):
            remedies.append(Remedy(f"Try k = {usual}", {"k": usual}))
        return remedies
