"""The captions and formulas of the neighbour method."""

import numpy as np

from mlsteps.algorithms.recommender.neighbours import Gap, State
from mlsteps.algorithms.recommender.telling import HELD, item_name, rounded, stars, truth, user_name
from mlsteps.core.words import count, listed, num
from mlsteps.scene import tex
from mlsteps.scene.view import Words

_MOST_TERMS = 3
_VECTORS = {
    "centred": r"x = \text{ratings} - \text{the user’s mean},\; \text{gaps} = 0",
    "pearson": r"x = \text{shared ratings} - \text{their mean}",
    "cosine": r"x = \text{ratings},\; \text{gaps} = 0",
}


def _hundredths(value: float) -> float:
    """A similarity that gives its user a say never reads as 0."""
    return round(float(value), 2) or float(f"{value:.1g}")


def likeness(value: float) -> str:
    return num(_hundredths(value))


def caption(state: State) -> Words:
    problem, gap = state.problem, state.gap
    who, what = user_name(problem, gap.user), item_name(problem, gap.item)
    if state.phase == "start" and np.isfinite(problem.train.row(gap.user)[gap.item]):
        return [who, " has already rated ", what, ", so this working is no fair test. Pick a gap for one."]
    if state.phase == "start":
        return [
            "What would ",
            who,
            " make of ",
            what,
            "? We will ask the users whose ratings are most alike.",
        ]
    if state.phase == "compare":
        return _comparison(state, state.about[0])
    if state.phase == "fill":
        return _filling(state)
    if not len(gap.neighbours):
        return _alone(state, gap) if state.phase == "predict" else [*_no_neighbours(state, gap), "."]
    if state.phase == "predict":
        return _weighing(state, gap)
    found = len(gap.neighbours)
    if found < state.model.k:
        return [
            f"Only {count(found, 'user')} rated ",
            what,
            " and agreed with ",
            who,
            f", so there {'is' if found == 1 else 'are'} fewer than k = {state.model.k} to ask.",
        ]
    most = "the one most like " if found == 1 else f"the {found} most like "
    return ["Of the users who rated ", what, f", we keep {most}", who, "."]


def _comparison(state: State, other: int) -> Words:
    problem, train, gap = state.problem, state.problem.train, state.gap
    pair: Words = [user_name(problem, gap.user), " and ", user_name(problem, other)]
    shared = int(np.isfinite(train.row(gap.user) + train.row(other)).sum())
    similarity = float(gap.similarities[other])
    if not shared:
        return [*pair, " have rated no item in common, so nothing says that they are alike."]
    both = f" have both rated {count(shared, 'item')}"
    if np.isnan(similarity):
        return [*pair, f"{both}, but one’s ratings do not vary, so there is no similarity to measure."]
    verdict = "alike" if similarity >= 0.4 else "opposed" if similarity <= -0.4 else "not much related"
    return [
        *pair,
        f"{both}. Their similarity is ",
        (likeness(similarity), "accent"),
        f": their tastes are {verdict}.",
    ]


def _no_neighbours(state: State, gap: Gap) -> Words:
    problem, train = state.problem, state.problem.train
    who, what = user_name(problem, gap.user), item_name(problem, gap.item)
    if not train.per_item[gap.item]:
        return [what, " has no ratings, so there is nobody to ask"]
    if not train.per_user[gap.user]:
        return [who, " has rated nothing, so nobody is known to be alike"]
    return ["Nobody else who rated ", what, " is like ", who]


def _alone(state: State, gap: Gap) -> Words:
    mean = "the item’s mean" if state.problem.train.per_item[gap.item] else "the mean of all ratings"
    return [
        *_no_neighbours(state, gap),
        f". The guess is {mean}, ",
        (stars(gap.prediction, state.problem), "accent"),
        ".",
    ]


def _weighing(state: State, gap: Gap) -> Words:
    problem = state.problem
    who, what = user_name(problem, gap.user), item_name(problem, gap.item)
    guess = (stars(gap.prediction, problem), "accent")
    if not state.model.from_means:
        return [
            "Weighted by similarity, the neighbours’ ratings of ",
            what,
            " average ",
            guess,
            ", which is the guess for ",
            who,
            ".",
        ]
    own = state.model.offsets[gap.user]
    way = "above" if gap.prediction >= own else "below"
    lift = f" are {stars(abs(gap.prediction - own), problem)} {way} their own means. "
    return [
        "Weighted by similarity, the neighbours’ ratings of ",
        what,
        lift,
        who,
        f" averages {stars(own, problem)}, so the guess is ",
        guess,
        ".",
    ]


def _filling(state: State) -> Words:
    problem, errors = state.problem, state.metrics()
    whose = (
        user_name(problem, state.about[0]) if len(state.about) == 1 else f"{len(state.about):,} more users"
    )
    words: Words = ["The gaps of ", whose, " are filled in the same way, each from its own neighbours."]
    if not errors:
        return words
    return [*words, " So far, ", ("held-out", HELD), f" error is {stars(errors['test_error'], problem)}."]


def formula(state: State) -> list[str]:
    gap, model, problem = state.gap, state.model, state.problem
    cosine = r"s = x_u \cdot x_v \,/\, (\lVert x_u \rVert\, \lVert x_v \rVert)"
    if state.phase == "start":
        return [cosine, _VECTORS[model.measure]]
    if state.phase == "compare":
        other, spread = state.about[0], problem.train.spread
        if np.isnan(similarity := gap.similarities[other]):
            return [rf"{cosine} = 0/0", _VECTORS[model.measure]]
        dot, mine, theirs = (round(float(part[other]), 12) for part in model.parts(gap.user))
        lengths = rf"{tex.num(mine**0.5 * spread)} \times {tex.num(theirs**0.5 * spread)}"
        worked = rf"{tex.num(dot * spread**2)} \,/\, ({lengths}) = {tex.bold(_hundredths(similarity))}"
        return [f"{cosine} = {worked}", _VECTORS[model.measure]]
    if state.phase == "fill":
        rule = (
            r"\bar r_u + \sum s_v (r_v - \bar r_v) \,/ \sum s_v"
            if model.from_means
            else r"\sum s_v r_v \,/ \sum s_v"
        )
        return [rf"\hat r = {rule}"]
    guess = tex.bold(rounded(gap.prediction, problem), 9)
    weights = [tex.num(_hundredths(weight)) for weight in gap.similarities[gap.neighbours[:_MOST_TERMS]]]
    more = [r"\dots"] * (len(gap.neighbours) > _MOST_TERMS)
    if state.phase == "nearest":
        return ["s = " + r",\; ".join(weights + more) if weights else r"\text{no } s > 0"]
    if not weights:
        return [rf"\hat r = \text{{mean}} = {guess}"]
    products = []
    for weight, rating, offset in zip(weights, gap.ratings, model.offsets[gap.neighbours], strict=False):
        opinion = f"({tex.num(rating, 6)} {tex.plus(-rounded(offset, problem), 9)})"
        products.append(weight + (opinion if model.from_means else rf" \times {tex.factor(rating, 6)}"))
    own = f"{tex.num(rounded(model.offsets[gap.user], problem), 9)} + " if model.from_means else ""
    return [rf"\hat r = {own}[{' + '.join(products + more)}] \,/\, ({' + '.join(weights + more)}) = {guess}"]


def why(state: State, gap: Gap) -> Words:
    problem = state.problem
    if not len(gap.neighbours):
        return [*_alone(state, gap), *truth(problem, gap.user, gap.item)]
    asked = [
        f"{user_name(problem, other)[0]} (similarity {likeness(gap.similarities[other])}) gave {num(rating, 6)}"
        for other, rating in zip(gap.neighbours[:_MOST_TERMS], gap.ratings, strict=False)
    ]
    if (rest := len(gap.neighbours) - _MOST_TERMS) > 0:
        asked.append(f"{count(rest, 'other')} had a say")
    return [f"{listed(asked)}. ", *_weighing(state, gap), *truth(problem, gap.user, gap.item)]
