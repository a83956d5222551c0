"""What is said about each step of k-NN."""

from collections.abc import Iterable

import numpy as np

from mlsteps.algorithms.knn.algorithm import State
from mlsteps.algorithms.knn.model import Case, Classifier
from mlsteps.core.arrays import Floats, Ints
from mlsteps.core.neighbours import Vote
from mlsteps.core.words import count, digits_apart, num, percent
from mlsteps.data.dataset import Dataset
from mlsteps.scene import tex
from mlsteps.scene.names import class_name
from mlsteps.scene.view import Words

_HOW = {
    "euclidean": "in a straight line",
    "manhattan": "along the grid: across plus up",
    "chebyshev": "by the larger of the gaps across and up",
}
_MOST_NAMED = 4  # classes in one sentence; the bars show them all


def caption(state: State) -> Words:
    model, case, k = state.model, state.case, state.model.params.k
    if case is None:
        return _overview(state)
    query = (f"query {state.iteration}", "accent")
    if state.phase == "measure":
        scaled = ", after standardizing" if model.params.standardize else ""
        return [
            "Measure from ",
            query,
            f" at ({num(case.position[0], 4)}, {num(case.position[1], 4)}) to all {len(model.data):,} points, "
            f"{_HOW[model.params.metric]}{scaled}.",
        ]
    if state.vote is None:
        return _taken(state, case)
    if state.phase == "vote":
        tie = ". That is a tie." if state.vote.tied[0] else "."
        return [_how_they_vote(model, case), *_tally(model, state.vote), tie]
    winner = int(state.vote.winners[0])
    name, totals = class_name(model.data, winner), state.vote.totals[:, 0]
    if state.vote.tied[0]:
        return [*_tie_break(model, case, state.vote), ", so ", query, " is ", name, "."]
    if model.params.weights == "distance":
        support = f"{percent(totals[winner] / totals.sum())} of the weight"
    else:
        support = "the only vote" if k == 1 else f"{totals[winner]:,.0f} of the {k:,} votes"
    return ["With ", support, " for ", name, ", ", query, " is classified as ", name, "."]


def _overview(state: State) -> Words:
    params, points = state.model.params, len(state.model.data)
    nearest = "nearest point" if params.k == 1 else f"{params.k:,} nearest points"
    if state.phase == "start":
        return [
            f"There is no training: k-NN just keeps all {points:,} points. Each ",
            ("query", "accent"),
            f" will take the class that wins the vote of its {nearest}.",
        ]
    if state.phase == "batch":
        first, last = state.iteration - state.new + 1, state.iteration
        which = f"Query {last:,} is" if state.new == 1 else f"Queries {first:,} to {last:,} are"
        return [f"{which} classified in the same way, by the vote of the {nearest}."]
    if params.k == points and params.weights == "uniform":
        return [f"With k = {points:,}, every spot on the plane gets the very same votes, wherever it is."]
    shade = "" if params.k == 1 else " The deeper the shade, the clearer the vote."
    return [f"Ask the {nearest} at every spot on the plane: the boundary is where the answer changes.{shade}"]


def _taken(state: State, case: Case) -> Words:
    model, k, taken = state.model, state.model.params.k, state.taken
    row, distance = int(case.rows[taken - 1]), num(case.distances[taken - 1])
    words: list[str | tuple[str, str]]
    if state.new == 1:
        words = [
            f"Neighbour {taken:,} of {k:,} is point {row + 1:,}, of ",
            class_name(model.data, int(model.targets[row])),
            f", at a distance of {distance}.",
        ]
    else:
        rows = case.rows[taken - state.new : taken]
        words = [
            f"Neighbours {taken - state.new + 1:,} to {taken:,} of {k:,} lie within {distance}: ",
            *_listed(model.data, np.bincount(model.targets[rows]).astype(np.float64), " of "),
            ".",
        ]
    if case.level_with_next(taken):
        words.append(f" Point {case.rows[taken] + 1:,} is just as near, but the earlier row goes first.")
    return words


def _touches(case: Case) -> bool:
    return bool(case.distances[0] <= case.ranked.rounding)


def _how_they_vote(model: Classifier, case: Case) -> str:
    if model.params.weights == "uniform":
        return "The one neighbour votes: " if model.params.k == 1 else "Each neighbour has one vote: "
    if _touches(case):
        return "At distance 0, 1 / distance has no limit, so only points on this very spot vote: "
    return "Each neighbour's vote weighs 1 / distance: "


def _ranking(totals: Floats | Ints) -> list[int]:
    """The classes that have any votes, most first."""
    return [group for group in np.argsort(-totals, kind="stable").tolist() if totals[group]]


def vote_digits(vote: Vote) -> int:
    """Enough that a narrow win does not read as a tie."""
    return 3 if vote.tied[0] else digits_apart(*np.sort(vote.totals[:, 0])[-2:])


def _listed(data: Dataset, totals: Floats, link: str, digits: int = 3) -> Words:
    ranking = _ranking(totals)
    named = ranking if len(ranking) <= _MOST_NAMED else ranking[: _MOST_NAMED - 1]
    words: list[str | tuple[str, str]] = []
    for group in named:
        words += [", " if words else "", num(totals[group], digits) + link, class_name(data, group)]
    if others := ranking[len(named) :]:
        words.append(f", {num(totals[others].sum())}{link}{len(others)} other classes")
    return words


def _tally(model: Classifier, vote: Vote) -> Words:
    return _listed(model.data, vote.totals[:, 0], " for ", vote_digits(vote))


def _finalists(model: Classifier, case: Case, vote: Vote) -> list[tuple[int, float]]:
    """Each tied class and the distance of its nearest member, nearest first."""
    groups, ranks = np.unique(model.targets[case.rows[: model.params.k]], return_index=True)
    ranked = sorted(zip(ranks.tolist(), groups.tolist(), strict=True))
    return [(group, case.distances[rank]) for rank, group in ranked if vote.leaders[group, 0]]


def _tie_break(model: Classifier, case: Case, vote: Vote) -> Words:
    (winner, near), (_, next_near), *_ = _finalists(model, case, vote)
    name = class_name(model.data, winner)
    if next_near <= case.ranked.just_over(np.asarray(near)):
        return [f"The tied classes are equally near, at {num(near)}, and ", name, " has the earlier row"]
    digits = digits_apart(near, next_near)
    return [
        "In a tie the nearest member decides: ",
        name,
        f" has one at {num(near, digits)}, against {num(next_near, digits)}",
    ]


def why(model: Classifier, case: Case, vote: Vote, row: int | None) -> Words:
    k, winner = model.params.k, int(vote.winners[0])
    itself = ", itself included," if row in case.rows[:k] else ""
    voters = (
        f"the {k:,} nearest{itself} give" if k > 1 else f"the nearest point{itself and ', itself,'} gives"
    )
    if model.params.weights == "distance":
        voters = "only points at distance 0 vote:" if _touches(case) else f"{voters} weights of"
    words = [
        ("Here" if row is None else f"At point {row + 1:,}", "accent"),
        f" {voters} ",
        *_tally(model, vote),
    ]
    if vote.tied[0]:
        words += [". ", *_tie_break(model, case, vote)]
    words += [", so the answer is ", class_name(model.data, winner)]
    if row is not None and model.targets[row] != winner:
        words += [", though its own label is ", class_name(model.data, int(model.targets[row]))]
    return [*words, "."]


def formula(state: State) -> list[str]:
    model, case, k = state.model, state.case, state.model.params.k
    if case is None:
        if state.phase == "start":
            weight = "1" if model.params.weights == "uniform" else "1/d_i"
            return [
                rf"\text{{votes}}(c) = \textstyle\sum {weight} \text{{ over those of the {k:,} nearest in class }} c"
            ]
        answers = state.answers
        sizes = np.bincount(answers.winners[: answers.done])
        sums = _row(f"{_name(model, group)}: {tex.bold(sizes[group])}" for group in _ranking(sizes))
        return [rf"\text{{{count(answers.done, 'query', 'queries')}}} \;\to\; {sums}"]
    if state.vote is None:
        return [_distance(model, case, max(state.taken, 1))]
    totals, digits = state.vote.totals[:, 0], vote_digits(state.vote)
    if state.phase == "vote":
        return [_sum(model, case, group, totals[group], digits) for group in _ranking(totals)[:2]]
    if state.vote.tied[0]:
        finalists = _finalists(model, case, state.vote)
        digits = digits_apart(finalists[0][1], finalists[1][1], most=8)
        best, among = "min", [f"{_name(model, group)}: {tex.num(d, digits)}" for group, d in finalists]
    else:
        best, among = "max", [f"{_name(model, g)}: {tex.num(totals[g], digits)}" for g in _ranking(totals)]
    return [
        rf"\hat y = \arg\{best}\left\{{{_row(among)}\right\}} =\; {_name(model, int(state.vote.winners[0]))}"
    ]


def _name(model: Classifier, group: int) -> str:
    return tex.text(class_name(model.data, group)[0])


def _row(terms: Iterable[str]) -> str:
    listed = list(terms)
    return r",\;\; ".join(listed[:_MOST_NAMED] + [r"\dots"] * (len(listed) > _MOST_NAMED))


def _distance(model: Classifier, case: Case, rank: int) -> str:
    gaps = np.abs(model.data.points[case.rows[rank - 1]] - case.position)
    a, b = (tex.factor(gap) for gap in gaps)
    if model.params.standardize:
        a, b = (
            f"({tex.num(gap)}/{tex.factor(sd)})" for gap, sd in zip(gaps, model.scaling.spread, strict=True)
        )
    rule, worked = {
        "euclidean": (r"\sqrt{\Delta x^2 + \Delta y^2}", rf"\sqrt{{{a}^2 + {b}^2}}"),
        "manhattan": (r"|\Delta x| + |\Delta y|", f"{a} + {b}"),
        "chebyshev": (r"\max(|\Delta x|, |\Delta y|)", rf"\max({a},\, {b})"),
    }[model.params.metric]
    rule = "" if model.params.standardize else f"{rule} = "
    return rf"d_{{{rank}}} = {rule}{worked} = {tex.bold(case.distances[rank - 1])}"


def _sum(model: Classifier, case: Case, group: int, total: float, digits: int) -> str:
    k = model.params.k
    lead = rf"\text{{votes}}({_name(model, group)}) = "
    if model.params.weights == "uniform" or _touches(case):
        return lead + tex.bold(total)
    distances = case.distances[:k][model.targets[case.rows[:k]] == group]
    terms = [f"1/{tex.factor(d)}" for d in distances[:3]] + [r"\dots"] * (len(distances) > 3)
    return f"{lead}{' + '.join(terms)} = {tex.bold(total, digits)}"
