"""The answers to pointing: at a point or a place, at a unit, or at a wire."""

from dataclasses import replace

import numpy as np

from mlsteps.algorithms.neural_network import telling
from mlsteps.algorithms.neural_network.algorithm import State
from mlsteps.algorithms.neural_network.diagram import Diagram
from mlsteps.algorithms.neural_network.maps import NEGATIVE, POSITIVE, SIGNED, Maps
from mlsteps.core.words import num, plus
from mlsteps.scene.images import Image
from mlsteps.scene.marks import Mark, Points
from mlsteps.scene.panels import Panel
from mlsteps.scene.view import Explanation, Probe, Words


def of_point(state: State, diagram: Diagram, probe: Probe) -> Explanation:
    """Every unit shows its value for the point."""
    problem, row = state.problem, probe.row
    point = np.array([[probe.x, probe.y]]) if row is None else problem.data.points[row : row + 1]
    work = problem.pass_at(point)
    if not np.isfinite(z := work.forward(state.theta)).all():
        return Explanation(["This is too far from the points for the network to compute."])
    marks: list[Mark] = []
    for layer, values in enumerate([*work.values, problem.network.predictions(z)]):
        marks += diagram.tags(f"why-{layer}", layer, [*map(telling.short, values[:, 0])], "accent")
    role = (
        ""
        if row is None
        else "A test point, never trained on. "
        if row in problem.test
        else "A training point. "
    )
    return Explanation([role, *telling.verdict(problem, z, row)], {"network": marks})


def of_diagram(
    state: State, diagram: Diagram, probe: Probe, panel: Panel, points: Points
) -> Explanation | None:
    problem = state.problem
    layers = problem.network.layers(state.theta)
    if found := diagram.layout.unit_at(probe.x, probe.y):
        layer, unit = found
        name = telling.unit_name(problem, layer, unit)
        words: Words = [f"{name[0].upper()}{name[1:]}"]
        if layer:
            *weights, bias = layers[layer - 1][unit].tolist()
            inputs = [telling.input_name(problem, name) for name in problem.features]
            sources = inputs if layer == 1 else [f"a{digit}" for digit in "₁₂₃₄₅₆₇₈"]
            terms = " ".join(
                f"{plus(weight, 2)} {source}" for weight, source in zip(weights, sources, strict=False)
            )
            terms = terms[2:] if terms[0] == "+" else f"−{terms[2:]}"
            words = [*words, f" sums {terms} {plus(bias, 2)}"]
        if 0 < layer <= len(state.report.dead) and state.report.dead[layer - 1][unit]:
            return Explanation(
                [*words, ". That is never above 0 for a training point, so this ReLU is dead."]
            )
        if layer == len(layers) or problem.fitting:
            return Explanation([*words, "."])
        shown: Words = [
            ". The plot shows where it is ",
            ("negative", NEGATIVE),
            " and ",
            ("positive", POSITIVE),
            ".",
        ]
        return Explanation(
            [*words, *shown], {"data": [_enlarged(state, panel, layer, unit), replace(points, key="over")]}
        )
    if wire := diagram.layout.wire_at(probe.x, probe.y):
        weight = float(layers[wire[0] - 1][wire[1:]])
        lit = replace(diagram.lit("pointed", [wire], np.array([max(2, abs(weight))])), colour="accent")
        return Explanation([f"{telling.wire_name(problem, *wire)} is {num(weight)}."], {"network": [lit]})
    return None


def _enlarged(state: State, panel: Panel, layer: int, unit: int) -> Image:
    maps = Maps(state.problem, panel, 96)
    maps.work.forward(state.theta)
    values = maps.pictures(maps.work.values[layer][unit : unit + 1])
    # Paler than a tile, so that the points show on it.
    values = (values // 2 + 64).astype(np.uint8)
    x, y = panel.x, panel.y
    return Image(
        "unit",
        x=x.lo,
        x2=x.hi,
        y=y.lo,
        y2=y.hi,
        columns=96,
        rows=96,
        values=values,
        ramp=SIGNED,
        stroke="muted",
    )
