"""k-nearest neighbours: a query takes the class that most of the points around it have."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Any

import numpy as np

from mlsteps.algorithms.knn.model import Case, Classifier
from mlsteps.algorithms.knn.params import Params
from mlsteps.algorithms.knn.queries import telling_queries
from mlsteps.core.arrays import Bools, Floats, Ints, Random
from mlsteps.core.errors import Refusal
from mlsteps.core.neighbours import Found, Vote
from mlsteps.core.steps import Ending, Step, Steps
from mlsteps.core.words import count
from mlsteps.data.dataset import Dataset

FEW_QUERIES = 20  # of more than this, only the first few are worked through
_ONE_BY_ONE = 15  # with a larger k, neighbours come in groups


class Answers:
    """Filled in from the first query on."""

    def __init__(self, queries: Floats, k: int) -> None:
        self.queries = queries
        self.neighbours: Ints = np.empty((len(queries), k), np.int32)
        self.winners: Ints = np.empty(len(queries), np.int8)
        self.tied: Bools = np.empty(len(queries), bool)
        self.done = 0

    def add(self, neighbours: Found, vote: Vote) -> None:
        new = slice(self.done, self.done + len(vote.winners))
        self.neighbours[new], self.winners[new], self.tied[new] = neighbours.rows, vote.winners, vote.tied
        self.done = new.stop

    @property
    def ties(self) -> int:
        return int(np.count_nonzero(self.tied[: self.done]))


@dataclass(slots=True)
class State(Step):
    model: Classifier
    answers: Answers
    case: Case | None = None  # the query in hand
    taken: int = 0  # its neighbours so far
    new: int = 0  # the neighbours, or the queries of a batch, that this step adds
    vote: Vote | None = None

    def summary(self) -> dict[str, Any]:
        if self.case is None:
            return {}
        summary: dict[str, Any] = {"query": self.case.position, "taken": self.taken}
        if self.taken:
            summary |= {
                "row": self.case.rows[self.taken - 1],
                "distance": self.case.distances[self.taken - 1],
            }
        if self.vote is not None:
            summary |= {"votes": self.vote.totals[:, 0], "tie": self.vote.tied[0]}
        if self.vote is not None and self.phase == "verdict":
            summary["prediction"] = self.model.data.classes[self.vote.winners[0]]
        return summary

    def metrics(self) -> dict[str, Any]:
        return {"classified": self.answers.done, "ties": self.answers.ties}

    def result(self) -> dict[str, Any]:
        answers, classes, done = self.answers, self.model.data.classes, self.answers.done
        return {
            "predictions": [classes[winner] for winner in answers.winners[:done].tolist()],
            "neighbours": answers.neighbours[:done],
            "ties": answers.tied[:done],
            "queries": answers.queries[:done],
            "classes": classes,
        }


def steps(data: Dataset, params: Params, random: Random) -> Steps[State]:
    model, k = Classifier(data, params), params.k
    queries = np.array(params.queries) if params.queries else telling_queries(data, model.targets)
    if not model.reaches(queries):
        raise Refusal("params.queries", "A query is too far from the points to measure. Move it nearer.")
    answers = Answers(queries, k)
    yield State("start", 0, model, answers)

    for number, case in enumerate(model.cases(queries[: worked_through(len(queries))]), 1):
        state = State("measure", number, model, answers, case)
        yield state
        for taken in stops(k):
            state = replace(state, phase="neighbour", taken=taken, new=taken - state.taken)
            yield state
        neighbours = case.ranked.first(k)
        vote = model.vote(neighbours)
        yield replace(state, phase="vote", vote=vote)
        answers.add(neighbours, vote)
        yield replace(state, phase="verdict", vote=vote)

    size = min(max(5, ceil(len(queries) / 20)), 2000)
    while len(batch := queries[answers.done : answers.done + size]):
        neighbours = model.nearest(batch, k)
        answers.add(neighbours, model.vote(neighbours))
        yield State("batch", answers.done, model, answers, new=len(batch))

    yield State("boundary", len(queries), model, answers)
    ties = f", {answers.ties:,} of them after a tied vote" if answers.ties else ""
    return Ending("finished", f"Classified {count(len(queries), 'query', 'queries')} with k = {k:,}{ties}.")


def worked_through(queries: int) -> int:
    return queries if queries <= FEW_QUERIES else 3


def stops(k: int) -> list[int]:
    """How many neighbours have been taken after each step: the first three singly, then in five groups."""
    if k <= _ONE_BY_ONE:
        return list(range(1, k + 1))
    return [1, 2, 3, *(ceil(k * part / 5) for part in range(1, 6))]
