"""What gradient descent asks: which way the line turns, to what, and whether the step goes too far."""

from dataclasses import replace
from typing import TYPE_CHECKING

from mlsteps.algorithms.gradient_descent.algorithm import State
from mlsteps.algorithms.gradient_descent.telling import LINE
from mlsteps.core.words import digits_apart, num
from mlsteps.scene.marks import Mark
from mlsteps.scene.questions import Choice, Option, Question, shuffled
from mlsteps.scene.view import Explanation, Words

if TYPE_CHECKING:
    from mlsteps.algorithms.gradient_descent.view import DescentView

_LINE = (
    "data/gaps",
    "data/line",
    "data/points",
    "data/title",
    "error/error",
    "error/error-now",
    "error/title",
)
_SURFACE = ("surface/relief", "surface/contours", "surface/path", "surface/best*", "surface/now")
_SECRET = ("error/error-whole",)
_LAST_ITERATION = 6


def question(view: "DescentView", state: State) -> Question | None:
    if state.phase != "update" or state.iteration > _LAST_ITERATION or state.gradient is None:
        return None
    if state.problem.gap(view.before.b, view.before.m) <= 1e-6 * state.problem.y_spread:
        return None  # the gradient is little more than rounding
    by_b, by_m = state.gradient
    match state.iteration:
        case 1 | 4:
            return _turn(view, state, by_m) or _value(view, state, "b", by_b)
        case 2:
            return _value(view, state, "m", by_m)
        case 3:
            return _landing(view, state, by_b, by_m)
        case 6:
            return _value(view, state, "b", by_b)
    return None


def _turn(view: "DescentView", state: State, by_m: float) -> Question | None:
    """Asked before the gradient is found, and with the best line and the surface out of sight."""
    before, problem = view.before, state.problem
    was, now = (problem.own_units(line.b, line.m)[1] for line in (before, state))
    digits = digits_apart(was, now, most=5)
    batch: list[Mark] = view.batch(state)
    level = abs(by_m) <= 1e-9 * problem.y_spread * problem.x_spread
    if level or num(was, digits) == num(now, digits) or (state.rows is not None and not batch):
        return None
    rises = by_m < 0
    misled = (problem.best[1] > before.m) != rises
    note = (
        "The best line does lie that way, but a step feels only the pull where it stands." if misled else ""
    )
    pivot = "the mean x" if view.params.standardize else "x = 0"
    why: Words = [
        f"Each {'ringed ' if batch else ''}point pulls the ",
        LINE,
        f" towards itself, with more leverage the farther it is from {pivot}. Together they make "
        f"∂E/∂m = {num(by_m)}, so the slope {'rises' if rises else 'falls'} from {num(was, digits)} to {num(now, digits)}.",
    ]
    old = replace(view.line("was", "muted", before.b, before.m), width=2.5, opacity=0.6)
    return Choice(
        prompt=[
            f"The next step {'heeds only the ringed points' if batch else 'goes downhill'}. Which way does the ",
            LINE,
            " turn?",
        ],
        options=[
            Option(["Anticlockwise: the slope rises"], note),
            Option(["Clockwise: the slope falls"], note),
        ],
        answer=0 if rises else 1,
        why=Explanation(why, {"data": [old]}),
        lead=2,
        keep=_LINE,
        marks={"data": batch},
        secret=_SECRET,
    )


def _value(view: "DescentView", state: State, name: str, slope: float) -> Question | None:
    """The update rule by hand, among the slips that are made with it."""
    old, new = (getattr(line, name) for line in (view.before, state))
    rate, digits = view.params.learning_rate, digits_apart(old, new, most=5) + 1
    if num(old, digits) == num(new, digits):
        return None
    slips = [
        (old + rate * slope, "That adds the gradient, which leads uphill."),
        (old - slope, "That leaves out the learning rate."),
        (-rate * slope, f"That is the step alone, without the old {name}."),
    ]
    wrong = [Option([num(value, digits)], note) for value, note in slips]
    options, answer = shuffled(Option([num(new, digits)]), wrong, state.iteration + sum(map(ord, num(slope))))
    start, pull = num(old, digits), num(slope, digits)
    working = f"{start} − {num(rate, digits)} × {f'({pull})' if slope < 0 else pull} ≈ {num(new, digits)}"
    return Choice(
        prompt=[
            f"Now {name} = {start} and ∂E/∂{name} = {pull}, and the learning rate is {num(rate, digits)}. "
            f"What is {name} after the step?"
        ],
        options=options,
        answer=answer,
        why=Explanation([f"Step against the gradient, by the rate times its size: {working}."]),
        keep=(*_LINE, *_SURFACE, "data/best", "data/batch"),
        secret=_SECRET,
    )


def _landing(view: "DescentView", state: State, by_b: float, by_m: float) -> Question | None:
    """Along the step the error is a parabola. The rate `ideal` ends at its bottom, and twice that as high as it began."""
    problem, rate = state.problem, view.params.learning_rate
    if state.rows is not None or not (size := max(abs(by_b), abs(by_m))):
        return None
    db, dm = by_b / size, by_m / size
    bend = problem.factor * ((db + problem.x_mean * dm) ** 2 + (problem.x_spread * dm) ** 2)
    if not bend:
        return None
    ideal = (db**2 + dm**2) / bend
    if min(abs(rate / ideal - 1), abs(rate / ideal - 2)) < 0.01:
        return None
    answer = (rate > ideal) + (rate > 2 * ideal)
    verdict = ("less", "between the two", "more than both")[answer]
    digits = digits_apart(view.before.cost, state.cost, most=6)
    was, now = num(view.before.cost, digits), num(state.cost, digits)
    change = f"stays at about {now}" if was == now else f"goes from {was} to {now}"
    return Choice(
        prompt=[
            f"The rate is still {num(rate)}. Judging by the ",
            ("path", "accent"),
            " so far, will the next step stop short of the lowest point on its way, or pass it?",
        ],
        options=[
            Option([text])
            for text in ("Stop short", "Pass it, yet the error falls", "Pass it, and the error rises")
        ],
        answer=answer,
        why=Explanation(
            [
                f"A rate of {num(ideal)} would land on the lowest point, and {num(2 * ideal)} as high up the far side. "
                f"{num(rate)} is {verdict}, and the error {change}."
            ]
        ),
        keep=("data/gaps", "data/line", "data/points", "data/title", *_SURFACE),
        secret=_SECRET,
    )
