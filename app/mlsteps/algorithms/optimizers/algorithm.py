"""Several optimizers descend one function from one start. The gradient rules are in `core/updates.py`."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp, hypot, isfinite
from typing import Any

import numpy as np

from mlsteps.algorithms.optimizers.calculus import Function
from mlsteps.algorithms.optimizers.fates import ending, fate_of
from mlsteps.algorithms.optimizers.formula import parse
from mlsteps.algorithms.optimizers.landscapes import LANDSCAPES, Landscape
from mlsteps.algorithms.optimizers.params import Params
from mlsteps.core import limits
from mlsteps.core.arrays import Floats, Random
from mlsteps.core.errors import Refusal
from mlsteps.core.steps import Step, Steps
from mlsteps.core.updates import RULES, Descent
from mlsteps.core.words import num


@dataclass(slots=True)
class Move:
    gradient: Floats  # where the method measured it
    step: Floats
    rule: Descent | None = None
    trial: tuple[Floats, float, float] | None = None  # annealing's offered step, its rise, the temperature


@dataclass(slots=True)
class Racer:
    at: Floats
    value: float
    move: Move | None = None  # the coming one while measuring; after that, the one just made
    fate: str | None = None  # why it has stopped
    iterations: int = 0


@dataclass(slots=True)
class State(Step):
    landscape: Landscape
    function: Function
    racers: dict[str, Racer]

    def summary(self) -> dict[str, Any]:
        return {"positions": {name: racer.at for name, racer in self.racers.items()}}

    def metrics(self) -> dict[str, Any]:
        return {name: racer.value for name, racer in self.racers.items()}

    def result(self) -> dict[str, Any]:
        fates = {name: racer.fate or "moving" for name, racer in self.racers.items()}
        ends = self.summary()["positions"]
        return {"ends": ends, "values": self.metrics(), "fates": fates, "iterations": self.iteration}


def steps(data: None, params: Params, random: Random) -> Steps[State]:
    landscape = (
        LANDSCAPES[params.function] if params.formula is None else Landscape("Your function", params.formula)
    )
    f = Function(parse(landscape.formula))
    start = np.array([*(params.start or landscape.start), 0.0][:2])
    if not abs(f.value(start)) + hypot(*f.gradient(start)) < limits.NUMBER:
        place = f"({num(start[0])}, {num(start[1])})"
        raise Refusal(
            "params.start", f"The function has no usable value or slope at {place}. Start elsewhere."
        )
    racers: dict[str, Racer] = {name: Racer(start, f.value(start)) for name in params.methods}
    yield State("start", 0, landscape, f, racers)

    def moves_of(name: str) -> Iterator[Move]:
        if name == "annealing":
            return annealing(f, racers[name], params, random, landscape.window[1] - landscape.window[0])
        if name == "newton":
            return newton(f, racers[name])
        return by_gradient(f, racers[name], RULES[name](params.learning_rate, params.momentum))

    methods = {name: moves_of(name) for name in racers}
    for iteration in range(1, params.max_iterations + 1):
        moves = {name: next(methods[name]) for name, racer in racers.items() if racer.fate is None}
        for name, move in moves.items():
            racers[name].move = move
        yield State("measure", iteration, landscape, f, racers)

        for name, move in moves.items():
            racer, there = racers[name], racers[name].at + move.step
            value = f.value(there)
            if isfinite(value + hypot(*there)):
                racer.at, racer.value, racer.iterations = there, value, iteration
            racer.fate = fate_of(name, f, there, value, move.gradient, move.step, start, params, iteration)
        yield State("move", iteration, landscape, f, racers)

        if all(racer.fate for racer in racers.values()):
            break
    return ending({name: racer.fate for name, racer in racers.items()}, params)


def by_gradient(f: Function, racer: Racer, rule: Descent) -> Iterator[Move]:
    while True:
        gradient = f.gradient(rule.where(racer.at))
        yield Move(gradient, rule.change(gradient), rule)


def newton(f: Function, racer: Racer) -> Iterator[Move]:
    """Jump to where the gradient would be zero if the curvature stayed as it is here."""
    while True:
        gradient, hessian = f.gradient(racer.at), f.hessian(racer.at)
        curved = np.isfinite(hessian).all()
        yield Move(gradient, -np.linalg.pinv(hessian, hermitian=True) @ gradient if curved else np.zeros(2))


def annealing(f: Function, racer: Racer, params: Params, random: Random, width: float) -> Iterator[Move]:
    """Try a random step. Take it if it goes down, and now and then if it goes up: less often as it cools."""
    for cooled in np.geomspace(1, 0.001, params.max_iterations).tolist():
        temperature = params.temperature * cooled
        offer = random.standard_normal(2) * (0.2 * width * cooled**0.4) * [1, f.uses_y]
        rise = f.value(racer.at + offer) - racer.value
        rise = rise if isfinite(rise) else np.inf
        taken = random.random_sample() < exp(min(0, -rise / temperature))
        yield Move(f.gradient(racer.at), offer * taken, trial=(offer, rise, temperature))
