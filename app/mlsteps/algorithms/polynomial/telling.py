"""What is said about each step of polynomial regression."""

import numpy as np

from mlsteps.algorithms.polynomial.algorithm import Fit, State
from mlsteps.algorithms.polynomial.model import Polynomial
from mlsteps.algorithms.polynomial.params import Params
from mlsteps.core.words import count, digits_apart, num
from mlsteps.data.dataset import Dataset
from mlsteps.scene import tex
from mlsteps.scene.marks import hue
from mlsteps.scene.view import Words

PARTS = ("training", "validation", "test")
_SHAPES = {0: "a flat line", 1: "a straight line", 2: "a parabola"}


def part(index: int, noun: str) -> tuple[str, str]:
    return f"{PARTS[index]} {noun}", hue(index)


def caption(state: State, params: Params) -> Words:
    sizes = [len(rows) for rows in vars(state.parts).values()]
    if state.phase == "split":
        if sizes[0] == len(state.x):
            return [
                "All ",
                (count(sizes[0], "point"), hue(0)),
                " will be used for training, and none held back.",
            ]
        jobs = ("train on", "validate with", "test with")
        first, *rest = ((f"{size:,} to {jobs[i]}", hue(i)) for i, size in enumerate(sizes) if size)
        middle: Words = [", ", rest[0]] if len(rest) == 2 else []
        return ["Split the points at random: ", first, *middle, " and ", rest[-1], "."]
    fit, before = state.fits[-1], state.fits[-2] if len(state.fits) > 1 else None
    degree = (f"Degree {state.iteration}", "accent")
    if state.best:
        chosen: Words = [
            (f"Degree {state.best.curve.degree}", "good"),
            " has the lowest ",
            part(1, "error"),
            ", so it is chosen.",
        ]
        if state.best.test_error is None:
            return chosen
        return [
            *chosen,
            " Its ",
            part(2, "error"),
            f", on {count(sizes[2], 'point')} that played no part, is {num(state.best.test_error)}.",
        ]
    if state.phase == "validate":
        change = _change(before.validation_error if before else None, fit.validation_error or 0)
        worse = before and fit.train_error < before.train_error and change.startswith("rises")
        why = ": the closer fit to the training points does not carry over" if worse else ""
        return [
            f"On {count(sizes[1], 'point')} that the curve has not seen, the ",
            part(1, "error"),
            f" {change}{why}.",
        ]
    if not params.l2 and state.iteration >= fit.curve.fitter.distinct:
        have = count(fit.curve.fitter.distinct, "different x value")
        return [degree, f" has more terms than {have} can pin down, so the new one stays at zero."]
    shape = _SHAPES.get(state.iteration, f"a curve with up to {state.iteration - 1} turns")
    change = _change(before.train_error if before else None, fit.train_error)
    return [degree, f" allows {shape}. For the best one, the ", part(0, "error"), f" {change}."]


def _change(before: float | None, now: float) -> str:
    if before is None:
        return f"is {num(now)}"
    digits = digits_apart(before, now, most=5)
    was, became = num(before, digits), num(now, digits)
    return (
        f"stays at {became}"
        if was == became
        else f"{'falls' if now < before else 'rises'} from {was} to {became}"
    )


def formula(state: State, data: Dataset, params: Params) -> list[str]:
    if state.phase == "split":
        return [
            f"{tex.num(len(data))} = " + " + ".join(tex.num(len(rows)) for rows in vars(state.parts).values())
        ]
    fit = state.best or state.fits[-1]
    if state.phase == "fit":
        return [_normal_equation(fit, data, state, params.l2), equation(fit.curve)]
    tested = state.best is not None and fit.test_error is not None
    error = (fit.test_error if tested else fit.validation_error) or 0
    n = len(state.parts.test if tested else state.parts.validation)
    name = rf"E_{{\text{{{PARTS[1 + tested]}}}}}"
    return [
        rf"{name} = \tfrac{{1}}{{n}} \sum (\hat y_i - y_i)^2 = {tex.num(error * n, 4)} / {tex.num(n)} = {tex.bold(error)}"
    ]


def _normal_equation(fit: Fit, data: Dataset, state: State, l2: float) -> str:
    """With its numbers while they fit on a line."""
    x, y = data.points[state.parts.train].T
    if fit.curve.degree == 0:
        return rf"w_0 = \sum y_i / n = {tex.num(y.sum(), 4)} / {tex.num(len(y))}"
    if fit.curve.degree == 1 and not l2:
        rows = r" \\ ".join(" & ".join(map(tex.num, row)) for row in ((len(x), x.sum()), (x.sum(), x @ x)))
        right = rf"{tex.num(y.sum())} \\ {tex.num(x @ y)}"
        matrix, vector = (
            rf"\left[\begin{{smallmatrix}}{cells}\end{{smallmatrix}}\right]" for cells in (rows, right)
        )
        return rf"X^\top X\, w = X^\top y:\; {matrix} w = {vector}"
    if l2:
        return rf"(X^\top X + {tex.factor(l2)} \operatorname{{diag}}(0, 1, \dots))\, w = X^\top y"
    return r"X^\top X\, w = X^\top y"


def equation(curve: Polynomial) -> str:
    """Far from zero, powers of x cancel in digits that would not show, so it is written about the middle."""
    fitter = curve.fitter
    origin = 0.0
    if abs(fitter.middle) > 4 * fitter.reach:
        origin = round(fitter.middle, -int(np.floor(np.log10(fitter.reach))))
    x = f"(x {tex.plus(-origin, 15)})" if origin else "x"
    negligible = np.abs(curve.powers(origin, fitter.reach)) <= fitter.rounding
    first, *rest = np.where(negligible, 0, curve.powers(origin))
    terms = [
        rf"{tex.plus(w)}\,{x}" + (f"^{{{power}}}" if power > 1 else "") for power, w in enumerate(rest, 1)
    ]
    shown = terms if len(terms) <= 3 else [*terms[:2], r"+ \dots", terms[-1]]
    return rf"\hat y = {tex.num(first)} " + " ".join(shown)


def why(state: State, data: Dataset, row: int, group: int) -> Words:
    role = ("shapes the curve", "only helps to choose the degree", "is looked at once, at the end")[group]
    words: Words = [f"Point {row + 1:,} is a ", part(group, "point"), f": it {role}."]
    if not state.fits:
        return words
    curve = (state.best or state.fits[-1]).curve
    miss = float(curve.residuals(data.x[row : row + 1], data.y[row : row + 1])[0])
    said = f"predicts {num(data.y[row] + miss)} for {num(data.y[row])}, a squared error of {num(miss**2)}"
    return [*words, f" Degree {curve.degree} {said}."]
