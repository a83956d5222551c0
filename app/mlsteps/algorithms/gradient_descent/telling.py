"""What is said about each step of gradient descent."""

from mlsteps.algorithms.gradient_descent.algorithm import State
from mlsteps.algorithms.gradient_descent.params import Params
from mlsteps.core.words import count, digits_apart, num, plus
from mlsteps.scene import tex
from mlsteps.scene.marks import hue
from mlsteps.scene.view import Words

LINE = ("line", "accent")


def equation(state: State) -> str:
    intercept, slope = state.problem.own_units(state.b, state.m)
    times = {"1": "", "−1": "−"}.get(num(slope), num(slope))
    return f"y = {times}x {plus(intercept)}"


def error_name(params: Params) -> str:
    return "mean squared error" if params.cost == "mse" else "half mean squared error"


def caption(state: State, before: State, params: Params) -> Words:
    n = len(state.problem.x)
    if state.phase == "start":
        return ["Start with any ", LINE, f", here {equation(state)}. Its error is {num(state.cost)}."]
    if state.gradient is None:
        average = "average them" if params.cost == "mse" else "halve their average"
        points = (count(n, "point"), hue(0))
        return [
            "Square the gaps between the ",
            LINE,
            " and the ",
            points,
            f", and {average}: the error is {num(state.cost)}.",
        ]
    if state.phase == "gradient":
        by_b, by_m = state.gradient
        lead = (
            "The gradient says"
            if state.rows is None
            else f"Judging by {len(state.rows):,} of the {n:,} points,"
        )
        if by_b == by_m == 0:
            return [f"{lead} the ground is flat here: no small change to the ", LINE, " lowers the error."]
        height = "height b" if params.standardize else "intercept"
        return [
            f"{lead} downhill is to {_way(by_m)} the ",
            ("line’s", "accent"),
            f" slope and {_way(by_b)} its {height}.",
        ]
    digits = digits_apart(before.cost, state.cost, most=6)
    was, now = num(before.cost, digits), num(state.cost, digits)
    moved = f" moves to {equation(state)}"
    if was == now:
        return ["The ", LINE, f"{moved}, and the error stays at about {num(state.cost)}."]
    if state.cost > before.cost:
        cause = "The step was too long" if state.rows is None else "That suited the batch, not the rest"
        return [f"{cause}: the ", LINE, f"{moved}, and the error rises from {was} to {now}."]
    past = ", past the lowest point" if overshot(state) else ""
    return ["The ", LINE, f"{moved}{past}, and the error falls from {was} to {now}."]


def overshot(state: State) -> bool:
    """Has the step ended on ground that rises in the direction of the step?"""
    if state.phase != "update" or state.gradient is None or state.rows is not None:
        return False
    problem = state.problem
    dm = state.m - problem.best[1]
    by_b = state.b - problem.best[0] + problem.x_mean * dm
    by_m = problem.x_mean * by_b + problem.x_spread**2 * dm
    return (
        by_b * state.gradient[0] + by_m * state.gradient[1] < 0
        and problem.gap(state.b, state.m) > problem.rounding
    )


def _way(slope: float) -> str:
    return "keep" if slope == 0 else "lower" if slope > 0 else "raise"


def formula(state: State, before: State, params: Params) -> list[str]:
    n = len(state.problem.x)
    x = "z_i" if params.standardize else "x_i"
    if state.gradient is None:
        divisor = n if params.cost == "mse" else 2 * n
        share = r"\tfrac{1}{n}" if params.cost == "mse" else r"\tfrac{1}{2n}"
        total = rf"{tex.num(state.cost * divisor, 4)} / {tex.num(divisor)}"
        error = rf"E = {share} \sum (m {x} + b - y_i)^2 = {total} = {tex.bold(state.cost)}"
        scale = rf"z_i = (x_i {tex.plus(-state.problem.shift)}) / {tex.factor(state.problem.unit)}"
        return [error, scale] if params.standardize else [error]
    by_b, by_m = state.gradient
    if state.phase == "gradient":
        size = n if state.rows is None else len(state.rows)
        share = rf"\tfrac{{{state.problem.factor:g}}}{{{size}}}"
        return [
            rf"\partial E / \partial m = {share} \sum (\hat y_i - y_i)\, {x} = {tex.bold(by_m)}",
            rf"\partial E / \partial b = {share} \sum (\hat y_i - y_i) = {tex.bold(by_b)}",
        ]
    rate = tex.num(params.learning_rate)
    lines = []
    for name, old, new, slope in (("m", before.m, state.m, by_m), ("b", before.b, state.b, by_b)):
        digits = digits_apart(old, new, most=6)
        put_in = rf"{tex.num(old, digits)} - {rate} \times {tex.factor(slope)}"
        lines.append(
            rf"{name} \gets {name} - \alpha\, \partial E / \partial {name} = {put_in} = {tex.bold(new, digits)}"
        )
    return lines


def why(state: State, row: int) -> Words:
    problem = state.problem
    residuals = state.m * problem.x + state.b - problem.y
    residual, n = float(residuals[row]), len(residuals) if state.rows is None else len(state.rows)
    name = (f"Point {row + 1:,}", hue(0))
    if abs(residual) <= problem.rounding:
        return [name, " lies on the ", LINE, ", so it adds nothing to the error or the gradient."]
    share = num(100 * residual**2 / float(residuals @ residuals), 2)
    place: Words = [name, f" is {num(abs(residual))} {'below' if residual > 0 else 'above'} the "]
    if state.rows is not None and row not in state.rows:
        return [
            *place,
            LINE,
            f": {share}% of the error. It is not in this batch, so it adds nothing to the gradient.",
        ]
    by_b = problem.factor * residual / n
    pull = f"It adds {num(by_b * problem.x[row])} to ∂E/∂m and {num(by_b)} to ∂E/∂b."
    return [*place, LINE, f": {share}% of the error. {pull}"]
