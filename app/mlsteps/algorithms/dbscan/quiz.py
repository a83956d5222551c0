"""What DBSCAN asks: core, border or noise?"""

from typing import TYPE_CHECKING

import numpy as np

from mlsteps.algorithms.dbscan import telling
from mlsteps.algorithms.dbscan.algorithm import State
from mlsteps.core.words import count
from mlsteps.scene.marks import Circles, Points, Style
from mlsteps.scene.questions import Choice, Option, Question, close_up
from mlsteps.scene.view import Explanation

if TYPE_CHECKING:
    from mlsteps.algorithms.dbscan.view import DbscanView

_CORE, _BORDER, _NOISE = range(3)
_ANSWERS = {"seed": _CORE, "core": _CORE, "border": _BORDER, "noise": _NOISE}
_EACH = 2  # questions with the same answer
_MOST_TRIED = 25  # a close look costs a search
_FEW = 30  # points, among which distances can be worked out by hand
_KEEP = (
    "data/points",
    "data/discs",
    "k-distance/core-side",
    "k-distance/curve",
    "k-distance/eps",
    "k-distance/eps-name",
)


class Quiz:
    def __init__(self, view: "DbscanView") -> None:
        self.view = view
        self.asked: list[int] = []  # the answers so far
        self.due = 0  # the first visit at which to ask again
        self.tried = 0

    def question(self, state: State) -> Question | None:
        answer, row = _ANSWERS.get(state.phase), state.row
        if answer is None or row is None or self.asked.count(answer) == _EACH:
            return None
        # Border points are few and come together, so the first of a kind does not wait its turn.
        if answer in self.asked and state.iteration < self.due:
            return None
        if not self._worth_asking(state, row, answer):
            return None
        self.asked.append(answer)
        self.due = state.iteration + min(len(self.view.data), 2000) // 30
        return self._role(state, row, answer)

    def _worth_asking(self, state: State, row: int, answer: int) -> bool:
        """Near the count that is needed, plain to the eye, and not an answer that a later step undoes."""
        space, params = state.found.space, self.view.params
        near = space.neighbours(row)
        if answer == _CORE and self.asked and len(near) > 1.25 * params.min_points + 1:
            return False
        if self.tried == _MOST_TRIED and self.asked:
            return False
        self.tried = min(self.tried + 1, _MOST_TRIED)
        if answer == _NOISE and space.are_core(near).any():
            return False
        if len(space) <= _FEW or not self.asked:
            return True
        return bool(abs(space.k_distances(np.array([row]))[0] / params.eps - 1) > 0.04)

    def _role(self, state: State, row: int, answer: int) -> Question:
        view, needed = self.view, self.view.params.min_points
        x, y = view.data.points[row].tolist()
        just = len(state.found.space.neighbours(row)) == needed
        enough = (
            "It counts itself, and just enough is enough." if just else "Enough points always make it core."
        )
        few = "Too few points are within ε for that."
        notes = {
            _CORE: ("", enough, enough),
            _BORDER: (few, "", "Noise is out of every core point’s reach."),
            _NOISE: (few, "A border point needs a core point within ε.", ""),
        }[answer]
        return Choice(
            prompt=[
                (f"Point {row + 1:,}", "accent"),
                f" is next, and a core point needs {count(needed, 'point')} within ε. Core, border or noise?",
            ],
            options=[
                Option([name], note) for name, note in zip(("Core", "Border", "Noise"), notes, strict=True)
            ],
            answer=answer,
            why=Explanation(
                [*telling.counted(state.found, row), ", and no core point is within ε, so it is noise."]
                if answer == _NOISE
                else telling.visit(state, row)
            ),
            keep=_KEEP,
            marks={
                "data": [
                    Circles("asked-ball", "accent", x=x, y=y, width=2.2, fill=0.06, **view.ball),
                    Points("asked", "accent", x=x, y=y, style=Style.RING, size=8),
                ]
            },
            window=close_up(view.panel, x, y, view.ball["rx"], view.ball["ry"]),
        )
