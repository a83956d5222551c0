"""What is said about each step of the support vector machine."""

import numpy as np

from mlsteps.algorithms.svm.algorithm import Pair, State
from mlsteps.algorithms.svm.dual import Dual
from mlsteps.core.arrays import Floats
from mlsteps.core.words import count, digits_apart, num, percent
from mlsteps.scene import tex
from mlsteps.scene.names import class_name
from mlsteps.scene.view import Words

_NEAR = 1e-3  # to the margin, to count as on it


def _name(row: int, first: bool = False) -> tuple[str, str]:
    return f"{'Point' if first else 'point'} {row + 1:,}", "accent"


def _both(pair: Pair) -> tuple[str, str]:
    return f"points {pair.rows[0] + 1:,} and {pair.rows[1] + 1:,}", "accent"


def caption(state: State, taken: int) -> Words:
    """`taken` is the number of moves since the last step."""
    dual, pair = state.dual, state.pair
    vectors = count(len(dual.support), "support vector")
    if state.phase == "start":
        return [
            "Each point has a multiplier α: its say in the boundary. All start at 0, so every place scores 0."
        ]
    if state.phase == "done":
        free = int(dual.free.sum())
        kinds = f" ({free:,} below the limit C)" if free < len(dual.support) else ""
        return [
            f"The boundary rests on {vectors}{kinds}, out of {dual.n:,} points. It gets {percent(state.accuracy)} right."
        ]
    if state.moved is not None:
        many = (f"{len(state.moved):,} multipliers", "accent")
        return [
            "The pairs are zigzagging, so take a shortcut: move ",
            many,
            f" at once. That leaves {vectors}.",
        ]
    assert pair
    if state.phase == "choose":
        return [
            "Choose ",
            _both(pair),
            f". To put each on its margin would take biases {num(pair.gap)} apart, so their multipliers must change.",
        ]
    if taken > 1:
        return [
            f"After {taken:,} more moves, the last of them for ",
            _both(pair),
            f", the boundary rests on {vectors}.",
        ]
    first, second = (_change(dual, row, beta) for row, beta in zip(pair.rows, pair.betas, strict=True))
    return ["The α of ", _name(pair.rows[0]), f" {first}, and that of ", _name(pair.rows[1]), f" {second}."]


def _change(dual: Dual, row: int, beta: float) -> str:
    old, new = abs(beta), abs(float(dual.beta[row]))
    if new == 0:
        return "drops out to 0"
    if new == dual.c:
        return f"stops at the limit C = {num(new)}"
    return f"{'rises' if new > old else 'falls'} to {num(new, digits_apart(old, new, most=6))}"


def formula(state: State) -> list[str]:
    dual, pair = state.dual, state.pair
    if pair is None:
        if state.phase == "shortcut":
            objective = r"\sum \alpha_i - \tfrac12 \sum \sum \alpha_i \alpha_j y_i y_j K_{ij}"
            return [rf"{objective} = {tex.bold(dual.objective(), 5)}"]
        if state.margin:
            length = tex.factor(2 / state.margin)
            return [_line(state), rf"\text{{margin}} = 2 / \|w\| = 2 / {length} = {tex.bold(state.margin)}"]
        bias = "+ b" if state.phase == "start" else tex.plus(state.bias)
        return [rf"f(x) = \sum \alpha_i y_i K(x_i, x) {bias}", _kernel(dual)]
    i, j = (row + 1 for row in pair.rows)
    if state.phase == "choose":
        first, second = (float(dual.y[row] - state.scores[row]) for row in pair.rows)
        errors = rf"(y_{{{i}}} - f_{{{i}}}) - (y_{{{j}}} - f_{{{j}}})"
        return [
            rf"\text{{gap}} = {errors} = {tex.num(first)} {tex.plus(-second)} = {tex.bold(pair.gap)}",
            rf"\eta = K_{{{i},{i}}} + K_{{{j},{j}}} - 2K_{{{i},{j}}} = {tex.bold(pair.curvature)}",
        ]
    best = rf"{tex.num(pair.gap)} / {tex.factor(pair.curvature)}"
    move = rf"\text{{gap}} / \eta = {best}"
    if pair.clipped:
        move = rf"\min(\text{{gap}} / \eta, \text{{room}}) = \min({best}, {tex.num(pair.room)})"
    changes = [
        rf"\alpha_{{{row + 1}}} \gets {tex.num(abs(beta))} {'+' if way * dual.y[row] > 0 else '-'} \delta"
        rf" = {tex.bold(abs(dual.beta[row]))}"
        for row, beta, way in zip(pair.rows, pair.betas, (1, -1), strict=True)
    ]
    return [rf"\delta = {move} = {tex.bold(pair.move)}", r",\quad ".join(changes)]


def _line(state: State) -> str:
    own = state.summary()
    first, second = own["weights"]
    return rf"f(x) = {tex.num(first)}\, x_1 {tex.plus(second)}\, x_2 {tex.plus(own['bias'])}"


def _kernel(dual: Dual) -> str:
    params, gamma = dual.params, tex.num(dual.kernel.gamma)
    x = "z" if params.standardize else "x"
    product = rf"{x} \cdot {x}'"
    return (
        "K(x, x') = "
        + {
            "linear": product,
            "rbf": rf"\exp(-{gamma}\, \|{x} - {x}'\|^2)",
            "polynomial": rf"({gamma}\, {product} + {tex.num(params.coef0)})^{params.degree}",
        }[params.kernel]
    )


def why(state: State, row: int) -> Words:
    dual = state.dual
    score, alpha = float(state.scores[row]), abs(float(dual.beta[row]))
    name = _name(row, first=True)
    if not dual.beta.any():
        return [name, " has α = 0, like every point, so it has no say yet."]
    beyond, near = score * dual.y[row] - 1, max(_NEAR, dual.params.tolerance, dual.rounding)
    place = (
        "beyond its margin" if beyond > near else "on its margin" if beyond >= -near else "inside the margin"
    )
    if state.wrong[row]:
        place = "on the wrong side"
    if alpha == 0:
        role = "Its α is 0, so it has no say" + (" yet." if beyond < -near else " in the boundary.")
    elif beyond > near:
        role = f"Its α is {num(alpha)}, though a point that ends out there must have 0."
    elif alpha == dual.c:
        role = f"It is a support vector that pushes as hard as it may: α = C = {num(alpha)}."
    else:
        role = f"It is a support vector, with α = {num(alpha)}."
    return [name, f" scores {num(score)}: it is {place}. {role}"]


def there(state: State, score: float, votes: Floats) -> Words:
    dual = state.dual
    inside = ", though inside the margin" if abs(score) < 1 else ""
    words: Words = [
        f"A point here scores {num(score)}, so it is called ",
        class_name(dual.data, int(score >= -dual.rounding)),
        f"{inside}.",
    ]
    if dual.params.kernel != "rbf":
        return words
    row = int(np.abs(votes).argmax())
    if abs(votes[row]) < 1e-4:
        return [*words, " No support vector is near, so the bias decides."]
    return [*words, " The largest say, ", f"{num(votes[row])}, is that of ", _name(row), "."]
