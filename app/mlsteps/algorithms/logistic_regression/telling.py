"""What is said about each step of logistic regression."""

import numpy as np
from scipy.special import expit as sigmoid

from mlsteps.algorithms.logistic_regression.algorithm import State
from mlsteps.algorithms.logistic_regression.model import Model, Report
from mlsteps.core.arrays import Floats
from mlsteps.core.words import count, digits_apart, num, percent
from mlsteps.scene import tex
from mlsteps.scene.names import class_name
from mlsteps.scene.view import Words


def chance(score: float) -> str:
    """The model is never certain, however its probability rounds."""
    p = float(sigmoid(score))
    return "under 0.01%" if p < 1e-4 else "over 99.99%" if p > 1 - 1e-4 else percent(p)


def lone_row(state: State) -> int | None:
    return int(state.rows[0]) if state.rows is not None and len(state.rows) == 1 else None


def score_of(report: Report, row: int) -> float:
    return float(report.theta @ report.model.x[:, row])


def _own_chance(report: Report, row: int) -> str:
    return chance(score_of(report, row) * (2 * int(report.model.targets[row]) - 1))


def _loss(report: Report) -> str:
    return "the loss" if report.whole else "a sample’s loss"


def caption(state: State, before: State) -> Words:
    """`before` is the last state that had other weights."""
    report, row = state.report, lone_row(state)
    model, n = report.model, len(report.targets)
    if state.phase == "start":
        if not report.theta.any():
            return [
                f"Start with every weight at 0. Each point gets a 50% chance, and the loss is {num(report.loss)}."
            ]
        of = count(n, "point" if report.whole else "sampled point")
        return [
            f"Start with a guess. It gets {report.right:,} of the {of} right, and its loss is {num(report.loss)}."
        ]
    if state.phase == "decide":
        return _decision(report)
    if state.phase == "update":
        return _update(state, before)
    if row is not None:
        point, own = (f"Point {row + 1:,}", "accent"), class_name(model.data, int(model.targets[row]))
        if state.phase == "measure":
            return [
                point,
                " arrives. It is ",
                own,
                f", and the model gives that a chance of {_own_chance(report, row)}.",
            ]
        error = float(sigmoid(score_of(report, row))) - model.y[row]
        force = "hard" if abs(error) > 0.5 else "gently" if abs(error) > 0.05 else "hardly at all"
        return [point, f" has an error p − y of {num(error, 2)}, so it pulls the weights {force}."]
    if state.phase == "gradient":
        who = "Each point" if state.rows is None else f"Each of the {len(state.rows):,} points in the batch"
        return [
            f"{who} ",
            ("pulls", "accent"),
            " on the weights as hard as its probability is off. The gradient is their average.",
        ]
    if state.rows is not None:
        return [
            "Take the next ",
            (f"batch of {len(state.rows):,}", "accent"),
            ", and find each one’s probability.",
        ]
    worst = _own_chance(report, int(report.losses.argmax()))
    if not report.theta.any():
        return [
            f"Every point gives its true class 50%, a loss of −ln 0.5. So the average loss is {num(report.loss)}."
        ]
    return [
        "The less chance a point’s true class gets, the larger its loss. The ",
        ("worst", "accent"),
        f" gets {worst}, and the loss over all the points is {num(report.loss)}.",
    ]


def _update(state: State, before: State) -> Words:
    old, new, row = before.report, state.report, lone_row(state)
    digits = digits_apart(old.loss, new.loss, most=6)
    was, now = num(old.loss, digits), num(new.loss, digits)
    change = f"{'rises' if new.loss > old.loss else 'falls'} from {was} to {now}"
    change = f"{_loss(new)} {change if was != now else f'stays at about {num(new.loss)}'}"
    if (taken := state.iteration - before.iteration) > 1:
        return [f"After {taken:,} more updates, {change}, with {percent(new.accuracy)} right."]
    if row is not None:
        first, then = _own_chance(old, row), _own_chance(new, row)
        goes = f"stays at {then}" if first == then else f"goes from {first} to {then}"
        return [
            "Learn from ",
            (f"point {row + 1:,}", "accent"),
            f" alone: its true class’s chance {goes}, and {change}.",
        ]
    lead = "Step downhill"
    if new.loss > old.loss and was != now:
        lead = "The step was too long" if state.rows is None else "That suited the batch, not the rest"
    return [f"{lead}: {change}, with {percent(new.accuracy)} right."]


def _decision(report: Report) -> Words:
    model = report.model
    (_, false_positives), (false_negatives, _) = report.confusion
    mistakes = f"{count(false_positives, 'false positive')} and {count(false_negatives, 'false negative')}"
    cost = "" if report.cost == false_positives + false_negatives else f", which cost {num(report.cost)}"
    return [
        "Call a point ",
        class_name(model.data, 1),
        f" from a chance of {chance(model.params.cut)} up: {report.right:,} of {model.n:,} are right",
        "." if report.right == model.n else f", with {mistakes}{cost}.",
    ]


def formula(state: State, before: State) -> list[str]:
    report, gradient = state.report, state.gradient
    model = report.model
    if state.phase == "decide":
        return [_probability(report), _threshold(model)]
    if gradient is None or state.iteration > before.iteration + 1:
        return [_probability(report), _loss_sum(report)]
    if state.phase == "gradient":
        size = model.n if state.rows is None else len(state.rows)
        mean = (rf"\tfrac{{1}}{{{size}}} \sum " if size > 1 else "") + "(p_i - y_i)"
        x = "z_i" if model.params.standardize else "x_i"
        penalty = r" + \tfrac{\lambda}{n} w" if model.params.l2 else ""
        return [
            rf"\partial L / \partial w = {mean}\, {x}{penalty} = \mathbf{{{_vector(gradient)}}}",
            rf"\partial L / \partial b = {mean} = {tex.bold(gradient[0])}",
        ]
    old, new = before.report.theta, report.theta
    name = "w_z" if model.params.standardize else "w"
    if model.params.optimizer == "descent":
        by = f"- {tex.num(model.rate)} \\times"
        w, b = f"{by} {_vector(gradient)}", f"{by} {tex.factor(gradient[0])}"
    else:
        w, b = f"+ {_vector(new - old)}", tex.plus(new[0] - old[0])
    return [
        rf"{name} \gets {_vector(old)} {w} = \mathbf{{{_vector(new)}}}",
        rf"{name.replace('w', 'b')} \gets {tex.num(old[0])} {b} = {tex.bold(new[0])}",
    ]


def _vector(theta: Floats) -> str:
    return tex.vector(theta[1:3]) if len(theta) == 3 else tex.vector(theta[1:3])[:-1] + r", \ldots)"


def _probability(report: Report) -> str:
    bias, first, second, *rest = report.model.features.own_units(report.theta).tolist()
    more = r" + \cdots" if any(rest) else ""
    return rf"p = \sigma({tex.num(first)}\, x_1 {tex.plus(second)}\, x_2{more} {tex.plus(bias)})"


def _loss_sum(report: Report) -> str:
    mean, n = r"-\tfrac{1}{n} \sum \ln p(\text{true class})", len(report.targets)
    if report.model.params.l2:
        put_in = f"{tex.num(report.log_loss)} + {tex.num(report.penalty)}"
        return rf"L = {mean} + \tfrac{{\lambda}}{{2n}} \|w\|^2 = {put_in} = {tex.bold(report.loss)}"
    return rf"L = {mean} = {tex.num(report.log_loss * n, 4)} / {tex.num(n)} = {tex.bold(report.loss)}"


def _threshold(model: Model) -> str:
    params = model.params
    value = tex.bold(float(sigmoid(params.cut)))
    if params.threshold is not None:
        return rf"p \ge {value} \iff \text{{score}} \ge {tex.num(params.cut)}"
    positive, negative = map(tex.num, params.regrets)
    rule = r"c_\text{FP} / (c_\text{FP} + c_\text{FN})"
    return rf"\text{{threshold}} = {rule} = {positive} / ({positive} + {negative}) = {value}"


def verdict(report: Report, score: float) -> Words:
    data = report.model.data
    side = "reaches" if score >= report.cut else "is below"
    return [
        f" scores {num(score)}, so the chance of ",
        class_name(data, 1),
        f" is {chance(score)}. That {side} the threshold: it is called ",
        class_name(data, int(score >= report.cut)),
    ]


def why(report: Report, row: int) -> Words:
    score, target = score_of(report, row), int(report.model.targets[row])
    against = score * (1 - 2 * target)
    judged = "rightly" if (score >= report.cut) == target else "wrongly"
    loss, pull = num(float(np.logaddexp(0, against))), num(float(sigmoid(against)), 2)
    return [
        f"Point {row + 1:,}",
        *verdict(report, score),
        f", {judged}. Its loss is {loss}, and its pull {pull}.",
    ]
