"""What is said about each step of a segmentation."""

import numpy as np

from mlsteps.algorithms.image_segmentation.algorithm import State
from mlsteps.algorithms.image_segmentation.params import Params
from mlsteps.algorithms.kmeans import telling as kmeans
from mlsteps.core.arrays import Floats
from mlsteps.core.words import count, digits_apart, letter, num, percent
from mlsteps.scene import tex
from mlsteps.scene.view import Words


def colour(point: Floats) -> str:
    return "({:.0f},\N{NO-BREAK SPACE}{:.0f},\N{NO-BREAK SPACE}{:.0f})".format(*point[:3])


def per_pixel(state: State) -> float:
    return (state.inertia or 0.0) / len(state.pixels.points)


def caption(state: State, before: State, params: Params) -> Words:
    centre, pixels = (f"Centre {letter(state.cluster)}", "accent"), len(state.pixels.points)
    near = "nearest in colour and place" if params.position else "nearest in colour"
    match state.phase:
        case "start":
            return [f"Start with {count(params.k, 'centre')} put on pixels chosen at random."]
        case "pick":
            return [centre, _why_picked(state, params)]
        case "reseed":
            jump = f"jumps to {colour(state.centres[state.cluster])}"
            return [centre, f" has no pixels, so it {jump}, the one that is farthest from its own centre."]
        case "assign" if before.labels is None:
            return [f"Every pixel joins the centre that is {near}, and is painted in that centre's colour."]
        case "assign" if state.changed:
            moved = (count(state.changed, "pixel"), "accent")
            share = percent(state.changed / pixels)
            return [f"Each pixel joins the centre that is {near}: ", moved, f" changed cluster ({share})."]
        case "assign":
            return ["Every pixel is already with its nearest centre, so k-means has converged."]
    digits = digits_apart(per_pixel(before), per_pixel(state), most=9)
    was, now = num(per_pixel(before), digits), num(per_pixel(state), digits)
    return [
        f"Each centre moves to the mean colour{' and place' if params.position else ''} of its pixels, and the ",
        ("inertia", "accent"),
        f" per pixel {f'stays at {now}' if was == now else f'falls from {was} to {now}'}.",
    ]


def _why_picked(state: State, params: Params) -> str:
    found = colour(state.centres[-1])
    if state.cluster == 0:
        return f" goes on a pixel chosen at random. Its red, green and blue are {found}: a point in the cube."
    if params.init == "farthest":
        return f" goes on {found}, the pixel that is farthest from the centres so far."
    return f" is drawn by lot, and gets {found}. The less a pixel is like the centres so far, the better its chance."


def formula(state: State, before: State, params: Params) -> list[str]:
    if state.phase == "assign":
        total = rf"{tex.num(state.inertia or 0)} / {tex.num(len(state.pixels.points))}"
        return [
            rf"\text{{inertia}} / n = \sum \lVert p_i - \mu_{{c(i)}} \rVert^2 / n = {total}"
            rf" = {tex.bold(per_pixel(state), 4)}"
        ]
    if state.phase != "update":
        stride = tex.num(state.pixels.stride)
        names = rf"R, G, B,\, {stride}x,\, {stride}y" if params.position else "R, G, B"
        start = tex.vector(state.centres[state.cluster])
        return [rf"\mu_{kmeans.subscript(state.cluster)} = ({names}) = \mathbf{{{start}}}"]
    assert state.sizes is not None
    cluster = int(np.argmax(np.sum((state.centres - before.centres) ** 2, axis=1)))
    size, name = state.sizes[cluster], kmeans.subscript(cluster)
    mean = tex.vector(state.centres[cluster], 4)
    return [rf"\mu_{name} = \sum p_i / n_{name} = \sum p_i / {tex.num(size)} = \mathbf{{{mean}}}"]


def why(state: State, pixel: int, distances: Floats, own: int | None) -> Words:
    y, x = divmod(pixel, state.pixels.width)
    lead = f"The pixel at ({x}, {y}) has the colour {colour(state.pixels.points[pixel])}. "
    if state.phase == "pick":
        best = int(np.argmin(distances))
        nearest = (f"centre {letter(best)}", "ink")
        return [lead, "The nearest so far is ", nearest, f", at a distance of {num(distances[best])}."]
    told = kmeans.why(state, "Counting its place too, it" if state.pixels.stride else "It", distances, own)
    # Here a centre has its own colour, which is not one of the theme's.
    name, *rest = (word if isinstance(word, str) else (word[0], "ink") for word in told)
    return [lead, name[0], *rest]
