"""What is said about each step of PCA."""

from math import degrees

import numpy as np

from mlsteps.algorithms.pca.algorithm import SETTLED, State
from mlsteps.algorithms.pca.params import Params
from mlsteps.core.arrays import Floats
from mlsteps.core.words import count, digits_apart, num, percent
from mlsteps.scene import tex
from mlsteps.scene.view import Words


def share_text(share: float) -> str:
    return percent(round(share, 9), 3)


def caption(state: State, params: Params) -> Words:
    cloud = state.cloud
    n, width = cloud.points.shape
    kept, flat = share_text(cloud.share(state.axes)), width == 2
    axis = ("axis" if flat else "pair of axes", "accent")
    match state.phase:
        case "start":
            rest = (
                "Could one number each say nearly as much?"
                if flat
                else "A plot can show only two. Which two directions show most?"
            )
            return [f"Each of the {n:,} points has {width} numbers. {rest}"]
        case "centre":
            scaled = ", and divide each column by its spread" if params.standardize else ""
            return [
                "Move the origin to the ",
                ("mean", "ink"),
                f" of the points{scaled}. Their total variance is {num(cloud.total)}.",
            ]
        case "guess" if flat:
            return [
                "Try any ",
                axis,
                f". The points’ shadows on this one keep {kept} of the variance; the gaps are what is lost.",
            ]
        case "guess":
            return ["Try the first two columns as the ", axis, f". They keep {kept} of the variance."]
        case "multiply":
            turned = "no longer turns" if state.turn < SETTLED else f"turns by {num(degrees(state.turn), 2)}°"
            return [
                "Multiplied by the covariance, the ",
                axis,
                f" {turned}, and keeps {kept} of the variance.",
            ]
        case "solve":
            lead = (
                "These are the principal components"
                if state.turn < 0.02
                else "The iteration had not got there, so solve for the components"
            )
            first, second = (share_text(share) for share in cloud.explained[:2])
            return [
                f"{lead}: the ",
                ("first", "accent"),
                f" holds {first} of the variance, and the second, at right angles, {second}.",
            ]
        case "project" if cloud.keep == width:
            return ["Project: with every component kept, this only turns the axes, and nothing is lost."]
        case "project":
            return [
                f"Project: each point keeps {count(cloud.keep, 'number')} instead of {width}: its place along what is kept."
            ]
    lost = round(1 - cloud.share(state.axes), 12)
    return [
        f"Rebuild each point from what it kept. The mean squared gap is {num(lost * cloud.total)}: "
        f"the {share_text(lost)} of the variance that was dropped."
    ]


def _vector(values: Floats) -> str:
    shown = tex.vector(np.where(np.abs(values[:4]) < 1e-12 * np.abs(values).max(), 0, values[:4]))
    return shown if len(values) <= 4 else shown[:-1] + r", \dots)"


def formula(state: State, before: State) -> list[str]:
    cloud = state.cloud
    share, flat = cloud.share(state.axes), len(cloud.components) == 2
    share = round(share, 9)
    digits = digits_apart(share, 1)
    kept = (
        f"{tex.num(share * cloud.total, digits)} / {tex.num(cloud.total, digits)} = {tex.bold(share, digits)}"
    )
    match state.phase:
        case "start":
            return [rf"\mu = \sum x_i / n = \mathbf{{{_vector(cloud.scaling.mean)}}}"]
        case "centre" if flat:
            rows = r" \\ ".join(" & ".join(map(tex.num, row)) for row in cloud.covariance)
            return [
                rf"C = \tfrac{{1}}{{n}} \sum z_i z_i^\top = \left[\begin{{smallmatrix}}{rows}\end{{smallmatrix}}\right]"
            ]
        case "centre":
            return [rf"\text{{variances}} = {_vector(np.diag(cloud.covariance))}"]
        case "guess":
            return [
                rf"v = {_vector(state.axes[0])}" if flat else r"V = (e_1, e_2)",
                rf"\text{{kept}} / \text{{total}} = {kept}",
            ]
        case "multiply":
            stretched = before.axes[0] @ cloud.covariance
            sign = "-" if stretched @ state.axes[0] < 0 else ""
            length = float(np.linalg.norm(stretched / cloud.total)) * cloud.total
            worked = f"{_vector(stretched)} / {tex.factor(length)} = " if flat and length else ""
            return [rf"v \gets {sign}Cv / \lVert Cv \rVert = {worked}\mathbf{{{_vector(state.axes[0])}}}"]
        case "solve":
            return [
                rf"C v_1 = {tex.factor(cloud.explained[0] * cloud.total)}\, v_1",
                rf"v_1 = \mathbf{{{_vector(cloud.components[0])}}}",
            ]
        case "project":
            return [rf"t_1 = V z_1 = V {_vector(cloud.points[0])} = \mathbf{{{_vector(cloud.scores[0])}}}"]
    return [r"\hat z_i = V^\top t_i", rf"\text{{kept}} / \text{{total}} = {kept}"]


def why(state: State, row: int) -> Words:
    point, name = state.cloud.points[row], (f"Point {row + 1:,}", "accent")
    distance = float(np.linalg.norm(point))
    if state.phase in ("start", "centre"):
        return [name, f" is {num(distance)} from the mean."]
    along = state.axes @ point
    gap = float(np.linalg.norm(point - along @ state.axes))
    where = (
        f"{num(along[0])} along the axis"
        if len(along) == 1
        else f"({num(along[0])}, {num(along[1])}) along the first two axes"
    )
    return [
        name,
        f" is {num(distance)} from the mean. It keeps its place, {where}, "
        f"and loses the gap of {num(gap * (gap > 1e-12 * distance))}.",
    ]
