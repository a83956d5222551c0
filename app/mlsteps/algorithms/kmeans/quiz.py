"""What k-means asks: which centre a point joins, and where a centre goes."""

from typing import TYPE_CHECKING

import numpy as np
from scipy.spatial.distance import cdist

from mlsteps.algorithms.kmeans.algorithm import State
from mlsteps.algorithms.kmeans.telling import centre_name
from mlsteps.core.words import count
from mlsteps.scene.marks import Points, Style
from mlsteps.scene.questions import Choice, Option, Position, Question, Target
from mlsteps.scene.view import Explanation, Probe, Words

if TYPE_CHECKING:
    from mlsteps.algorithms.kmeans.view import KMeansView

_KEEP = (
    "data/points",
    "data/centres",
    "data/trail*",
    "data/starts",
    "inertia/inertia",
    "inertia/inertia-now",
    "inertia/title",
)
_SECRET = ("inertia/inertia-whole",)
_MOST_JOINS, _MOST_MOVES, _LAST_ITERATION = 2, 2, 6
_SAMPLE = 300
_TIGHTEST, _LOOSEST = 0.03, 0.07  # the tolerance, as a share of the plot


class Quiz:
    def __init__(self, view: "KMeansView") -> None:
        self.view = view
        self.joins = 0
        self.moved: list[int] = []  # the centres asked about

    def question(self, state: State) -> Question | None:
        if state.attempt > 1 or state.iteration > _LAST_ITERATION:
            return None
        if state.phase == "assign" and state.changed and self.joins < _MOST_JOINS and len(state.centres) > 1:
            return self._join(state)
        if state.phase == "update" and len(self.moved) < _MOST_MOVES:
            return self._move(state)
        return None

    def _join(self, state: State) -> Question | None:
        """A close call that the eye can still make. After the first, a point that changes sides."""
        assert state.labels is not None
        view, before = self.view, self.view.before.labels
        rows = np.arange(len(view.data)) if before is None else np.flatnonzero(state.labels != before)
        rows = rows[:: len(rows) // _SAMPLE + 1]
        distances = cdist(view.points[rows], state.centres)
        nearest, second = np.partition(distances, 1, axis=1)[:, :2].T
        ratios = np.where(nearest < 0.92 * second, nearest / second, np.inf)
        place = int(np.argmin(np.abs(ratios - 0.75)))
        if ratios[place] > 1:
            return None
        row, own = int(rows[place]), int(state.labels[rows[place]])
        x, y = view.data.points[row].tolist()
        why = view.explain(state, Probe("data", x, y, row))
        assert why is not None
        offered = sorted(np.argsort(distances[place])[:4].tolist())
        was = None if before is None else before[row]
        stale = "That was its centre before the centres moved."
        ring = Points("asked", "accent", x=x, y=y, style=Style.RING, size=12)
        self.joins += 1
        return Choice(
            prompt=[
                "The points are about to be assigned. Which centre gets ",
                ("the ringed point", "accent"),
                "?",
            ],
            options=[Option([centre_name(j, "Centre ")], stale if j == was else "") for j in offered],
            answer=offered.index(own),
            why=Explanation(why.words, {"data": [*why.marks["data"], ring]}),
            keep=_KEEP,
            marks={"data": [ring]},
            secret=_SECRET,
        )

    def _move(self, state: State) -> Question | None:
        """Of the centre that goes farthest on the screen, and for choice one not asked about yet."""
        assert state.labels is not None
        panel = self.view.panel
        units = np.array([panel.x.span, panel.y.span])  # that look about equally long
        if panel.aspect:
            units = max(panel.x.span, panel.y.span / panel.aspect) * np.array([1, panel.aspect])
        old, new = state.scaling.undo(self.view.before.centres), state.scaling.undo(state.centres)
        moves = np.hypot(*((new - old) / units).T)
        clear = moves > 1.2 * _TIGHTEST  # or a click on the centre as it stands would be right
        if self.moved and not clear.any():
            return None
        clear[self.moved] = False
        j = int(np.argmax(moves * clear if clear.any() else moves))
        self.moved.append(j)
        rx, ry = (units * min(_LOOSEST, max(_TIGHTEST, moves[j] / 2))).tolist()
        (x0, y0), (x, y) = old[j].tolist(), new[j].tolist()
        members = count(int(np.count_nonzero(state.labels == j)), "point")
        why: Words = [
            centre_name(j, "Centre "),
            f" moves to the mean of its {members}, where they balance. Points of other clusters do not pull on it.",
        ]
        return Position(
            prompt=["The centres are about to move. Click or tap where ", centre_name(j), " goes next."],
            target=Target(x, y, rx, ry),
            why=Explanation(why),
            keep=(*_KEEP, "data/cells"),
            marks={"data": [Points("asked", "accent", x=x0, y=y0, style=Style.RING, size=19)]},
            secret=_SECRET,
        )
