"""What is said about each step of the race."""

from math import exp, hypot, isfinite

import numpy as np

from mlsteps.algorithms.optimizers.algorithm import Racer, State
from mlsteps.algorithms.optimizers.fates import TOLD
from mlsteps.algorithms.optimizers.params import TITLES, Params
from mlsteps.core.arrays import Floats
from mlsteps.core.words import count, digits_apart, num, percent
from mlsteps.scene import tex
from mlsteps.scene.marks import hue
from mlsteps.scene.view import Words

# Each method keeps its colour whoever else is racing.
GROUPS = {
    name: group
    for group, name in enumerate(
        ("descent", "momentum", "adam", "nesterov", "adagrad", "rmsprop", "newton", "annealing")
    )
}

_HOW = {
    "descent": "a step of α times the slope",
    "momentum": "β times its last step, plus a new one downhill",
    "nesterov": "β times its last step, plus one down the slope ahead",
    "adagrad": "the slope, shrunk by all slopes so far",
    "rmsprop": "the slope, shrunk by the recent slopes",
    "adam": "its average slope over its typical slope",
    "newton": "the slope divided by the curvature",
}
_ALSO = {"nesterov": " just ahead, where its speed is taking it", "newton": " and the curvature"}
_RULE = {
    "descent": r"\Delta = -\alpha\, g",
    "momentum": r"\Delta = \beta\, \Delta_{\text{before}} - \alpha\, g",
    "nesterov": r"\Delta = \beta\, \Delta_{\text{before}} - \alpha\, g",
    "adagrad": r"\Delta = -\alpha\, g / \sqrt{\sum g^2}",
    "rmsprop": r"\Delta = -\alpha\, g / \sqrt{s}",
    "adam": r"\Delta = -\alpha\, \hat m / \sqrt{\hat s}",
    "newton": r"\Delta = -H^{-1} g",
}


def named(method: str) -> tuple[str, str]:
    return TITLES[method], hue(GROUPS[method])


def followed(state: State, params: Params) -> str:
    """The chosen method while it is moving; after that, the last one that is."""
    just_moved = state.iteration if state.phase == "move" else -1
    active = [
        name for name, racer in state.racers.items() if not racer.fate or racer.iterations == just_moved
    ]
    return params.follow if params.follow in active else (active or list(state.racers))[-1]


def place(state: State, vector: Floats) -> str:
    return f"({num(vector[0])}, {num(vector[1])})" if state.function.uses_y else num(vector[0])


def caption(state: State, params: Params, fresh: list[str]) -> Words:
    """`fresh` are the methods that stopped in this step."""
    name = followed(state, params)
    racer, move = state.racers[name], state.racers[name].move
    if move is None:
        many = len(state.racers)
        who: Words = [named(name), " starts"]
        if many > 1:
            who = ["Both methods start" if many == 2 else f"All {many} methods start"]
        return [*who, f" at {place(state, racer.at)}, where f is {num(racer.value)}."]
    if fresh:
        first = state.racers[fresh[0]]
        others = f" {count(len(fresh) - 1, 'other')} stopped too." if len(fresh) > 1 else ""
        return [
            named(fresh[0]),
            f" {TOLD[str(first.fate)]}, at {place(state, first.at)}, where f is {num(first.value)}.{others}",
        ]
    if state.phase == "measure":
        if move.trial:
            return [
                named(name),
                f" tries a random step of {num(hypot(*move.trial[0]))}, which {_effect(move.trial[1])}.",
            ]
        where = _ALSO.get(name, "")
        return [
            named(name),
            f" measures the slope{where}: the ground falls by {num(hypot(*move.gradient))} per unit along the ",
            ("arrow", "ink"),
            ".",
        ]
    if move.trial:
        told = _verdict(*move.trial[1:], taken=bool(move.step.any()))
    else:
        told = f" moves {num(hypot(*move.step))}: {_HOW[name]}."
    return [named(name), told, *_standing(state)]


def _verdict(rise: float, temperature: float, taken: bool) -> str:
    if rise <= 0 or not isfinite(rise):
        return f" {'takes' if taken else 'refuses'} a step that {_effect(rise)}."
    chance = exp(-rise / temperature)
    odds = percent(chance) if chance >= 1e-4 else "under 0.01%"
    return f" {'takes' if taken else 'refuses'} a climb of {num(rise)}. Its chance of taking it was {odds}."


def _effect(rise: float) -> str:
    return (
        f"{'raises' if rise > 0 else 'lowers'} f by {num(abs(rise))}"
        if isfinite(rise)
        else "lands where f has no value"
    )


def _standing(state: State) -> Words:
    leader, *rest = sorted(state.racers, key=lambda name: state.racers[name].value)
    least = state.racers[leader].value
    if not rest or state.racers[rest[0]].value == least:
        return [f" The lowest f is {num(least)}." if rest else f" Now f is {num(least)}."]
    return [
        " ",
        named(leader),
        f" is lowest, at f = {num(least, digits_apart(least, state.racers[rest[0]].value, most=5))}.",
    ]


def formula(state: State, params: Params) -> list[str]:
    name = followed(state, params)
    racer, move = state.racers[name], state.racers[name].move

    def vector(values: Floats | float) -> str:
        pair = np.broadcast_to(values, 2)
        return tex.vector(pair) if state.function.uses_y else tex.factor(pair[0])

    def answer(values: Floats) -> str:
        return rf"\mathbf{{{tex.vector(values)}}}" if state.function.uses_y else tex.bold(values[0])

    def f_at(at: Floats) -> str:
        return f"f{vector(at)}" if state.function.uses_y else f"f({tex.num(at[0])})"

    if move is None:
        return [f"{f_at(racer.at)} = {tex.bold(racer.value)}"]
    if move.trial:
        _, rise, temperature = move.trial
        if not 0 < rise < np.inf:
            return [rf"P(\text{{accept}}) = \mathbf{{{int(rise <= 0)}}}", f"T = {tex.num(temperature)}"]
        chance = (
            rf"\exp(-{tex.factor(rise)} / {tex.factor(temperature)}) = {tex.bold(exp(-rise / temperature))}"
        )
        return [rf"P(\text{{accept}}) = \exp(-\Delta f / T) = {chance}"]
    if state.phase == "measure":
        at = racer.at + move.step + params.learning_rate * move.gradient if name == "nesterov" else racer.at
        return [rf"g = \nabla {f_at(at)} = {answer(move.gradient)}"]

    rate, gradient = tex.factor(params.learning_rate), vector(move.gradient)
    if move.rule is None:
        put_in = rf"-H^{{-1}} {gradient}"
    elif name == "descent":
        put_in = rf"-{rate} \times {gradient}"
    elif name in ("momentum", "nesterov"):
        put_in = rf"{vector(move.step + params.learning_rate * move.gradient)} - {rate} \times {gradient}"
    else:
        top, square = move.rule.averages() if name == "adam" else (move.gradient, move.rule.squares)
        put_in = rf"-{rate} \times {vector(top)} / {vector(np.sqrt(square))}"
    return [rf"{_RULE[name]} = {put_in} = {answer(move.step)}"]


def about(state: State, name: str, racer: Racer) -> Words:
    where = f" is at {place(state, racer.at)}, where f is {num(racer.value)}."
    if racer.fate:
        return [named(name), f"{where} It {TOLD[racer.fate]} after {count(racer.iterations, 'iteration')}."]
    if racer.move is None or name not in _HOW:
        return [named(name), where]
    which = "next" if state.phase == "measure" else "last"
    return [named(name), f"{where} Its {which} step is {num(hypot(*racer.move.step))} long: {_HOW[name]}."]
