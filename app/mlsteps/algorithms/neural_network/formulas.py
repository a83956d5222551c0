"""The arithmetic of each step, with its numbers put in."""

from collections.abc import Sequence

import numpy as np

from mlsteps.algorithms.neural_network.algorithm import State, Trip
from mlsteps.algorithms.neural_network.params import ACTIVATION_NAMES
from mlsteps.algorithms.neural_network.telling import on_wires, told_unit
from mlsteps.core.updates import RULE_TITLES
from mlsteps.scene import tex

_MOST_PRODUCTS = 3
_FEATURES = {"x": "x", "y": "y", "xx": "x^2", "yy": "y^2", "xy": "xy"}


def formula(state: State) -> list[str]:
    if state.trip:
        return _slowly(state, state.trip)
    problem, report = state.problem, state.report
    term = r"\tfrac12(\hat y - y)^2" if problem.fitting else r"{-}\ln p(\text{true class})"
    train = rf"L_\text{{train}} = \operatorname{{mean}}\big({term}\big) = {tex.bold(report.train.loss)}"
    return [train, rf"L_\text{{test}} = {tex.bold(report.test.loss)}"] if report.test else [train]


def _products(weights: Sequence[float], values: Sequence[float]) -> str:
    """A sum of products; in a long one, each is already multiplied out."""
    pairs = list(zip(weights, values, strict=True))
    if len(pairs) > _MOST_PRODUCTS:
        terms = [tex.plus(weight * value, 2) for weight, value in pairs]
    else:
        terms = [rf"{tex.plus(weight)} \cdot {tex.factor(value)}" for weight, value in pairs]
    return " ".join(terms).removeprefix("+ ")


def _slowly(state: State, trip: Trip) -> list[str]:
    problem, work, layer = state.problem, trip.work, state.layer
    network, params, last = problem.network, problem.params, layer == len(work.weights)
    answers = network.predictions(work.z)[:, 0]
    if state.phase == "input":
        names = [
            _FEATURES.get(name, rf"\sin {problem.frequency if params.standardize else ''}{name[-1]}")
            for name in problem.features
        ]
        return [
            r",\quad ".join(
                f"{name} = {tex.bold(value)}" for name, value in zip(names, work.values[0][:, 0], strict=True)
            )
        ]
    if state.phase == "loss":
        loss = float(network.losses(work.z, trip.target)[0])
        if problem.fitting:
            error = f"{tex.num(answers[0])} {tex.plus(-trip.target[0, 0])}"
            return [rf"L = \tfrac12(\hat y - y)^2 = \tfrac12({error})^2 = {tex.bold(loss)}"]
        return [
            rf"L = -\ln p(\text{{true class}}) = -\ln {tex.factor(float(np.exp(-loss)))} = {tex.bold(loss)}"
        ]

    unit = told_unit(state, trip)
    wires = on_wires(state, trip)[unit]
    if state.phase == "forward":
        weights, total = work.weights[layer - 1][unit].tolist(), float(wires.sum())
        products = _products(weights[:-1], work.values[layer - 1][:, 0].tolist())
        z = f"z = {products} {tex.plus(weights[-1])} = {tex.num(total)}"
        if last and problem.fitting:
            return [z, rf"\hat y = z = {tex.bold(total)}"]
        if last:
            return [z, rf"p = \operatorname{{{network.output}}}(z) = {tex.bold(answers[unit])}"]
        return [
            z,
            rf"a = \operatorname{{{ACTIVATION_NAMES[params.activation]}}}(z) = {tex.bold(work.values[layer][unit, 0])}",
        ]

    source = int(np.abs(wires[:-1]).argmax())
    if state.phase == "update":
        was, gradient, now = (
            float(network.layers(part)[layer - 1][unit, source])
            for part in (trip.before, trip.gradient, trip.after)
        )
        if params.optimizer == "descent":
            step = rf"{tex.num(params.learning_rate)} \cdot {tex.factor(gradient)}"
            return [
                rf"w \leftarrow w - \alpha\,\partial L/\partial w = {tex.num(was, 4)} - {step} = {tex.bold(now, 4)}"
            ]
        rule = RULE_TITLES[params.optimizer]
        return [
            rf"\partial L/\partial w = {tex.num(gradient)}",
            rf"w \leftarrow w + \Delta_\text{{{rule}}} = {tex.num(was, 4)} {tex.plus(now - was)} = {tex.bold(now, 4)}",
        ]

    delta = float(work.deltas[layer][unit, 0])
    if last:
        blame = rf"\delta = {tex.num(answers[unit])} - {tex.factor(trip.target[unit, 0])}"
    else:
        gathered = _products(work.weights[layer][:, unit].tolist(), work.deltas[layer + 1][:, 0].tolist())
        blame = rf"\delta = ({gathered}) \cdot {tex.factor(work.slopes[layer][unit, 0])}"
    fed = tex.factor(work.values[layer - 1][source, 0])
    return [
        f"{blame} = {tex.bold(delta)}",
        rf"\partial L/\partial w = {tex.num(delta)} \cdot {fed} = {tex.bold(wires[source])}",
    ]
