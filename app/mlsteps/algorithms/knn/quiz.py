"""What k-NN asks: which class wins the vote?"""

from typing import TYPE_CHECKING

import numpy as np

from mlsteps.algorithms.knn import telling
from mlsteps.algorithms.knn.algorithm import State, stops
from mlsteps.core.distances import BALL
from mlsteps.scene.marks import Circles, Mark, Points
from mlsteps.scene.names import class_name
from mlsteps.scene.questions import Choice, Option, Question, close_up
from mlsteps.scene.view import Explanation

if TYPE_CHECKING:
    from mlsteps.algorithms.knn.view import NeighboursView

_MOST_QUESTIONS, _MOST_OPTIONS = 5, 4
_BY_EYE = 7  # more neighbours than this cannot be found without their ball


def question(view: "NeighboursView", state: State) -> Question | None:
    """Asked before the query's distances are measured, since their chart all but gives the answer."""
    data, params, case, vote = view.data, view.params, state.case, state.vote
    if state.phase != "verdict" or state.iteration > _MOST_QUESTIONS or len(data.classes) < 2:
        return None
    assert case is not None and vote is not None
    k, winner, labels = params.k, int(vote.winners[0]), state.model.targets[case.rows]
    heads = np.bincount(labels[:k], minlength=len(data.classes))
    likely = [winner, *np.argsort(-heads, kind="stable").tolist()]
    offered = sorted(list(dict.fromkeys(likely))[:_MOST_OPTIONS])

    def note(group: int) -> str:
        if vote.leaders[group, 0]:
            return "It ties, and loses the tie."
        if heads[group] >= heads[winner]:
            return "It has no fewer neighbours, but nearer ones weigh more."
        return "It has the nearest point, but all the neighbours vote." if group == labels[0] else ""

    (x, y), (rx, ry) = case.position.tolist(), (case.distances[k - 1] * state.model.scaling.spread).tolist()
    marks: list[Mark] = [Points("asked", "accent", x=np.array([x]), y=y, size=9.5, text=["?"])]
    if k > _BY_EYE:
        marks.append(Circles("ball", "accent", x=x, y=y, rx=rx, ry=ry, shape=BALL[params.metric], width=2))
    voters = "nearest point votes" if k == 1 else f"{k:,} nearest points vote"
    how = "" if params.metric == "euclidean" else f", by {params.metric.capitalize()} distance"
    if params.weights == "distance":
        how += ", each with weight 1 / distance"
    return Choice(
        prompt=[(f"Query {state.iteration}", "accent"), f"’s {voters}{how}. Which class wins?"],
        options=[
            Option([class_name(data, group)], "" if group == winner else note(group)) for group in offered
        ],
        answer=offered.index(winner),
        why=Explanation(telling.why(state.model, case, vote, None)),
        lead=len(stops(k)) + 3,
        keep=("data/points",),
        marks={"data": marks},
        secret=("data/field*",),
        window=close_up(view.panel, x, y, rx, ry),
    )
