"""What is said about each step of cross-validation."""

import numpy as np

from mlsteps.algorithms.cross_validation.algorithm import State
from mlsteps.algorithms.cross_validation.models import Neighbours
from mlsteps.core.words import count, num, percent
from mlsteps.data.dataset import Dataset
from mlsteps.scene import tex
from mlsteps.scene.marks import hue
from mlsteps.scene.view import Words


def classifies(state: State) -> bool:
    return isinstance(state.model, Neighbours)


def setting(state: State, value: int | None) -> str:
    return f"k = {value}" if classifies(state) else f"degree {value}"


def amount(state: State, error: float) -> str:
    return percent(error, 3) if classifies(state) else num(error)


def caption(state: State, k: int) -> Words:
    n, errors = len(state.fold_of), state.fold_errors
    if errors is None:
        if k == n:
            return [
                f"Each of the {n:,} points is a fold of its own, and will be predicted from all the others."
            ]
        fairly = ", each with its share of every class" if classifies(state) else ""
        return [f"Shuffle the {n:,} points and deal them into {k:,} folds{fairly}."]
    name, mean = setting(state, state.value), amount(state, float(errors.mean()))
    if state.phase == "fold":
        held = int(np.count_nonzero(state.fold_of == len(errors) - 1))
        outcome = f"has a mean squared error of {num(errors[-1])} there"
        if held == 1:
            outcome = f"has a squared error of {num(errors[-1])} there"
        if classifies(state):
            outcome = f"gets {round(errors[-1] * held):,} of {held:,} wrong"
        lit = (f"fold {len(errors):,}", "accent")
        return [
            "Hold out ",
            lit,
            f". Trained on the other {count(n - held, 'point')}, {name} {outcome}. The mean so far is {mean}.",
        ]
    if state.phase == "choose" and len(state.errors) == 1:
        spread = f"{amount(state, errors.min())} to {amount(state, errors.max())}"
        return ["With ", (name, "good"), f", single folds give errors from {spread}. Their mean is {mean}."]
    if state.phase == "choose":
        return [
            f"The lowest mean error, {mean}, belongs to ",
            (name, "good"),
            f". Now train it on all {n:,} points.",
        ]
    standing = f"worse than {setting(state, state.best)}"
    if state.errors[-1] <= min(state.errors) * (1 + 1e-12):
        standing = (
            "the best so far" if state.best == state.value else f"level with {setting(state, state.best)}"
        )
    ranked = f": {standing}" if len(state.errors) > 1 else ""
    return [f"Over all {k:,} folds, {name} has a ", ("mean error", "accent"), f" of {mean}{ranked}."]


def formula(state: State, k: int) -> list[str]:
    errors = state.fold_errors
    if errors is None:
        size, rest = divmod(len(state.fold_of), k)
        each = (
            rf"\approx {tex.bold(size)} \text{{ or }} {tex.bold(size + 1)}" if rest else f"= {tex.bold(size)}"
        )
        return [rf"n / K = {tex.num(len(state.fold_of))} / {tex.num(k)} {each} \text{{ in each fold}}"]
    terms = [tex.num(error) for error in (errors if len(errors) <= 5 else errors[[0, 1, -1]])]
    if len(errors) > 5:
        terms.insert(2, r"\dots")
    return [rf"\bar E = ({' + '.join(terms)}) / {tex.num(len(errors))} = {tex.bold(errors.mean())}"]


def why(state: State, data: Dataset, row: int) -> Words:
    fold = int(state.fold_of[row])
    lead = f"Point {row + 1:,} is in fold {fold + 1:,}"
    if state.value is None or state.fold_errors is None:
        return [f"{lead}: it will be held out once, and trained on in every other round."]
    if state.phase == "fold" and fold != len(state.fold_errors) - 1:
        return [f"{lead}, so in this round it is one of the training points."]
    predicted, name = state.model.predict(state.value, np.array([row]))[0], setting(state, state.value)
    if data.targets is None or not classifies(state):
        miss = f"a squared error of {num((predicted - data.y[row]) ** 2)}"
        return [
            f"{lead}. Trained without that fold, {name} predicts {num(predicted)} for {num(data.y[row])}: {miss}."
        ]
    said, true = (
        (str(data.classes[group]), hue(group)) for group in (int(predicted), int(data.targets[row]))
    )
    verdict: Words = [", which is right."] if said == true else [", but it is ", true, "."]
    return [f"{lead}. Trained without that fold, {name} says ", said, *verdict]
