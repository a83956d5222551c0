"""What the neighbour method looks like: the table, one user's similarities, and the held-out error."""

from functools import cached_property

import numpy as np

from mlsteps.algorithms.recommender import neighbours_telling as telling
from mlsteps.algorithms.recommender.neighbours import Gap, State
from mlsteps.algorithms.recommender.params import Params
from mlsteps.algorithms.recommender.ratings import Ratings
from mlsteps.algorithms.recommender.sheet import Sheet
from mlsteps.algorithms.recommender.telling import HELD, USER, item_name, short, stars, user_name
from mlsteps.core.arrays import Floats
from mlsteps.core.steps import Ending
from mlsteps.core.words import num
from mlsteps.scene.marks import Cells, Mark, Segments
from mlsteps.scene.panels import Panel, diagram
from mlsteps.scene.table import Table
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words


class NeighboursView(View[Ratings, Params, State]):
    state: State

    def __init__(self, data: Ratings, params: Params) -> None:
        super().__init__(data, params)
        self._rows: dict[int, Floats] = {}

    def observe(self, state: State) -> None:
        self.state = state

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.state.problem, self.state.others)

    @cached_property
    def chart(self) -> Table:
        return Table("chart", ["", "s", "Gave"], max(1, len(self.state.others)), widths=[3, 1, 1], stub=1.4)

    def panels(self) -> list[Panel]:
        problem = self.state.problem
        title = f"Similarity to {user_name(problem, problem.user)[0]}"
        errors = [diagram("errors", "Held-out error (RMSE)", column=1)] if len(problem.held) else []
        return [self.sheet.panel(), diagram("similarities", title, column=1, height=3), *errors]

    def marks(self, state: State) -> Scene:
        sheet, gap = self.sheet, state.gap
        guesses = np.full(sheet.known.shape, np.nan)
        for row, user in enumerate(sheet.users.tolist()):
            if state.filled[user]:
                if user not in self._rows:
                    self._rows[user] = state.predict(user, sheet.items)
                guesses[row] = self._rows[user]
        if state.phase == "predict":
            guesses[sheet.row_of(gap.user), sheet.column_of(gap.item)] = gap.prediction
        table = sheet.marks(guesses)
        if state.phase == "compare":
            table += sheet.outline("own", gap.user, colour=USER)
        if len(state.about) == 1:
            table += sheet.outline("row", state.about[0], colour=USER)
        if state.phase in ("nearest", "predict"):
            table += self._asked(gap, "asked")
        table += sheet.outline("followed", gap.user, gap.item)
        scene = {
            "data": table if state.phase == "fill" else table + sheet.buttons,
            "similarities": self._bars(state),
        }
        return scene | ({"errors": self._errors(state)} if len(state.problem.held) else {})

    def _asked(self, gap: Gap, key: str) -> list[Mark]:
        shown = np.intersect1d(gap.neighbours, self.sheet.users)
        return [
            mark for other in shown for mark in self.sheet.outline(f"{key}{other}", other, gap.item, USER)
        ]

    def _bars(self, state: State) -> list[Mark]:
        chart, gap, train = self.chart, state.gap, state.problem.train
        if not state.others:
            return chart.frame
        others = np.array(state.others)
        done = 0 if state.phase == "start" else len(others)
        if state.phase == "compare":
            done = 1 + state.others.index(state.about[0])
        measured = np.arange(len(others)) < done
        similarities = gap.similarities[others]
        chosen = np.isin(others, gap.neighbours) & (state.phase not in ("start", "compare"))
        gave = [train.row(other)[gap.item] for other in others]
        text = [
            [
                "",
                "" if not known else "–" if np.isnan(s) else telling.likeness(s),
                "" if np.isnan(r) else num(r),
            ]
            for known, s, r in zip(measured, similarities.tolist(), gave, strict=True)
        ]
        left, right = chart.xs[:2].tolist()
        middle, margin = (left + right) / 2, 0.18 / (len(others) + 1)
        ends = middle + np.nan_to_num(similarities) * measured * (right - left) / 2
        return [
            *chart.frame,
            chart.names([short(train.users[other]) for other in others]),
            chart.body(text, fill=0.12 * chosen[:, None], colour=USER),
            Cells(
                "bars",
                USER,
                x=middle,
                x2=ends,
                y=chart.ys[:-1] - margin,
                y2=chart.ys[1:] + margin,
                fill=0.35 + 0.65 * chosen,
                radius=2,
            ),
            Segments("zero", "faint", x=middle, x2=middle, y=0, y2=float(chart.ys[0])),
        ]

    def _errors(self, state: State) -> list[Mark]:
        problem, errors = state.problem, list(state.metrics().values())
        tops, bottoms = [0.92, 0.44], [0.56, 0.08]
        marks: list[Mark] = [
            Cells(
                "names",
                x=0,
                x2=0.3,
                fill=0,
                text=["Neighbours", "Item means"],
                ink="muted",
                size=13,
                y=tops,
                y2=bottoms,
            )
        ]
        if not errors:
            marks.append(
                Cells("unknown", x=0.31, x2=0.4, y=tops, y2=bottoms, fill=0, text=["?", "?"], ink="muted")
            )
        longest = max(2 * (problem.baseline or 0), *errors, 0) or 1
        for n, (error, colour) in enumerate(zip(errors, (HELD, "faint"), strict=False)):
            end, top, bottom = 0.31 + 0.52 * error / longest, tops[n], bottoms[n]
            marks += [
                Cells(f"bar{n}", colour, x=0.31, x2=end, y=top, y2=bottom),
                Cells(
                    f"value{n}", x=end, x2=end + 0.16, y=top, y2=bottom, fill=0, text=[stars(error, problem)]
                ),
            ]
        return marks

    def caption(self, state: State) -> Words:
        return telling.caption(state)

    def formula(self, state: State) -> list[str]:
        return telling.formula(state)

    def event(self, state: State) -> str | None:
        return {"nearest": "The neighbours", "predict": "The prediction"}.get(state.phase)

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        if probe.panel != "data" or not (cell := self.sheet.cell_at(probe.x, probe.y)):
            return None
        (user, item), problem = cell, state.problem
        outline = self.sheet.outline("why", user, item, "ink")
        if np.isfinite(rating := problem.train.row(user)[item]):
            mean = stars(problem.train.user_means[user], problem)
            who, what = user_name(problem, user), item_name(problem, item)
            return Explanation(
                [who, " gave ", what, f" {num(rating, 6)}, and averages {mean}."], {"data": outline}
            )
        gap = state.model.work_out(user, item)
        return Explanation(telling.why(state, gap), {"data": outline + self._asked(gap, "why")})

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        return [Remedy("Try factorization", {"method": "factorization"})]
