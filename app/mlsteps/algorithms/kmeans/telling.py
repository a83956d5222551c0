"""What is said about each step of k-means."""

import numpy as np

from mlsteps.algorithms.kmeans.algorithm import State
from mlsteps.algorithms.kmeans.params import Params
from mlsteps.core.arrays import Floats
from mlsteps.core.words import count, digits_apart, letter, num, percent
from mlsteps.scene import tex
from mlsteps.scene.marks import hue
from mlsteps.scene.view import Words


def centre_name(cluster: int, lead: str = "centre ") -> tuple[str, str]:
    return f"{lead}{letter(cluster)}", hue(cluster)


def caption(state: State, before: State, params: Params) -> Words:
    attempt = f"Try {state.attempt} of {params.restarts}. " if params.restarts > 1 else ""
    inertia = state.inertia or 0.0
    match state.phase:
        case "place":
            return [
                attempt,
                f"Start with {count(params.k, 'centre')} placed by hand. Each owns the region nearest to it.",
            ]
        case "start":
            return [attempt, f"Start with {count(params.k, 'centre')} put on points chosen at random."]
        case "pick":
            return [attempt, centre_name(state.cluster, "Centre "), _why_picked(state, params)]
        case "assign":
            return _assigned(state, before, params.k)
        case "reseed":
            return [
                centre_name(state.cluster, "Centre "),
                " has no points, so it jumps to ",
                (f"point {state.row + 1:,}", "accent"),
                ", the one that is farthest from its own centre.",
            ]
        case "update":
            earlier = before.inertia or 0.0
            digits = digits_apart(earlier, inertia, most=8)
            was, now = num(earlier, digits), num(inertia, digits)
            change = f"stays at {now}" if was == now else f"falls from {was} to {now}"
            return [
                "Each centre moves to the mean of its points, and the ",
                ("inertia", "accent"),
                f" {change}.",
            ]
    return [
        f"Of the {params.restarts} tries, try {state.attempt} had the lowest inertia, {num(inertia)}, so it is kept."
    ]


def _why_picked(state: State, params: Params) -> str:
    assert state.chances is not None
    if state.cluster == 0:
        return f" goes on a point chosen at random: all {len(state.chances):,} had the same chance."
    if params.init == "farthest":
        return " goes on the point that is farthest from the centres so far."
    return (
        " is drawn by lot, and the farther a point is from the centres so far, the better its chance."
        f" This one had {percent(state.chances[state.row])}."
    )


def _assigned(state: State, before: State, k: int) -> Words:
    assert state.labels is not None
    if state.changed == 0:
        return ["Every point is already with its nearest centre, so nothing changes. k-means has converged."]
    sizes = np.bincount(state.labels, minlength=k)
    words: list[str | tuple[str, str]] = ["Each point joins its nearest centre"]
    if before.labels is not None:
        words += [": ", (count(state.changed, "point"), "accent"), " changed cluster"]
    elif k <= 6:
        for cluster, size in enumerate(sizes):
            words += [", " if cluster else ": ", f"{size:,} to ", centre_name(cluster, "")]
    if not sizes.all():
        words += [". That leaves ", centre_name(int(np.argmin(sizes))), " with none"]
    return [*words, "."]


def formula(state: State, before: State, points: Floats, params: Params) -> list[str]:
    if state.phase == "pick" and state.chances is not None:
        chance = tex.bold(state.chances[state.row])
        if state.cluster == 0:
            return [rf"P = 1/{tex.num(len(points))} = {chance}"]
        gap = float(np.min(np.sum((state.centres[:-1] - points[state.row]) ** 2, axis=1)))
        if params.init == "farthest":
            return [rf"\max_i d_i = {tex.bold(gap**0.5)}"]
        return [
            rf"P = d^2 / \sum d_i^2 = {tex.num(gap)} / {tex.num(gap / state.chances[state.row])} = {chance}"
        ]
    if state.labels is None:
        shown = [
            rf"\mu_{subscript(j)} = {tex.vector(c)}"
            for j, c in enumerate(state.scaling.undo(state.centres[:3]))
        ]
        return [r",\;\; ".join(shown) + (r",\; \dots" if params.k > 3 else "")]
    if state.phase == "update":
        cluster = int(np.argmax(np.sum((state.centres - before.centres) ** 2, axis=1)))
        size = int(np.count_nonzero(state.labels == cluster))
        centre = state.scaling.undo(state.centres[cluster])
        return [
            rf"\mu_{subscript(cluster)} = \sum x_i / n_{subscript(cluster)}"
            rf" = {tex.vector(centre * size, 4)} / {tex.num(size)}"
            rf" = \mathbf{{{tex.vector(centre)}}}"
        ]
    if state.phase == "reseed":
        centre = state.scaling.undo(state.centres[state.cluster])
        return [
            rf"\mu_{subscript(state.cluster)} \gets x_{{{state.row + 1}}} = \mathbf{{{tex.vector(centre)}}}"
        ]
    return [
        rf"\text{{inertia}} = \sum \lVert x_i - \mu_{{c(i)}} \rVert^2 = {tex.bold(state.inertia or 0, 4)}"
    ]


def why(state: State, name: str, distances: Floats, own: int | None) -> Words:
    """`own` is the cluster that the point is in now, if it is in one."""
    order = np.argsort(distances, kind="stable")
    tied = np.flatnonzero(distances <= distances[order[0]] + state.scaling.slack)
    best = int(tied[0])
    shown = sorted({*order[:3].tolist(), best, best if own is None else own}, key=lambda j: distances[j])
    digits = digits_apart(*distances[order[:2]]) if len(order) > 1 and len(tied) == 1 else 3
    words: list[str | tuple[str, str]] = [(name, "accent"), " is "]
    for place, cluster in enumerate(shown):
        lead = "" if place else "centre "
        words += [
            ", " if place else "",
            f"{num(distances[cluster], digits)} from ",
            centre_name(cluster, lead),
        ]
    words.append(". A tie goes to the earlier centre, so " if len(tied) > 1 else ", so ")
    if own is None:
        return [*words, "it will join ", centre_name(best, ""), "."]
    if own == best:
        return [*words, "it belongs to ", centre_name(best, ""), "."]
    return [*words, "it will move from ", centre_name(own, ""), " to ", centre_name(best, ""), "."]


def subscript(cluster: int) -> str:
    return rf"{{\mathrm{{{letter(cluster)}}}}}"
