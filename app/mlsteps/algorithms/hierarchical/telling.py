"""What is said about each step of hierarchical clustering."""

import numpy as np

from mlsteps.algorithms.hierarchical.algorithm import MOST_IN_SLOW_MOTION, State
from mlsteps.algorithms.hierarchical.params import Linkage
from mlsteps.core.arrays import Ints
from mlsteps.core.words import count, digits_apart, letter, listed, num
from mlsteps.scene import tex
from mlsteps.scene.view import Words

MOST_LETTERED = 20

_HOW = {
    "single": "their nearest points are {} apart",
    "complete": "their farthest points are {} apart",
    "average": "their points are {} apart on average",
    "ward": "weighted by their sizes, the gap between their means comes to {}",
}


def letters(rows: Ints) -> str:
    return "".join(letter(row) for row in sorted(rows.tolist()))


def name(state: State, node: int) -> str:
    rows = state.tree.rows(node)
    if state.tree.n <= MOST_LETTERED:
        return letters(rows)
    return f"point {rows[0] + 1:,}" if len(rows) == 1 else f"a cluster of {len(rows):,}"


def caption(state: State, linkage: Linkage, colours: list[str]) -> Words:
    """`colours` are those of the pair in hand."""
    tree = state.tree
    if state.phase == "start":
        return [f"Start with each of the {tree.n:,} points as a cluster of its own."]
    if state.phase == "cut":
        return _cut(state)
    pair, height = tree.pairs[state.iteration - 1], float(tree.heights[state.iteration - 1])
    a, b = ((name(state, node), colour) for node, colour in zip(pair, colours, strict=True))
    before, _, after = ("they are {} apart" if max(pair) < tree.n else _HOW[linkage]).partition("{}")
    why: Words = [before, (num(height), "accent"), after]
    if state.phase == "find":
        tied = state.iteration < tree.n - 1 and tree.heights[state.iteration] <= height + state.scaling.slack
        return [
            "The closest pair is ",
            a,
            " and ",
            b,
            ": ",
            *why,
            ". The next merge is just as close." if tied else ".",
        ]
    left = f"That leaves {count(tree.n - state.iteration, 'cluster')}."
    if tree.n <= MOST_IN_SLOW_MOTION:
        return [
            "Merge ",
            a,
            " and ",
            b,
            ", and join them in the tree at a height of ",
            (num(height), "accent"),
            f". {left}",
        ]
    return ["Merge ", a, " and ", b, ", the closest pair: ", *why, f". {left}"]


def _cut(state: State) -> Words:
    tree = state.tree
    nodes = tree.clusters_after(state.kept)
    undone = count(len(nodes) - 1, "merge")
    if len(nodes) == 1:
        return ["The cut lies above the whole tree, so all the points are one cluster."]
    sizes = f", of sizes {listed([f'{tree.sizes[node]:,}' for node in nodes])}" if len(nodes) <= 6 else ""
    tied = state.kept and tree.heights[state.kept] <= tree.heights[state.kept - 1] + state.scaling.slack
    order = " Merges tie at this height, so their order decided." if tied else ""
    return [f"Cut the tree, undoing {undone}. That leaves {len(nodes):,} clusters{sizes}.{order}"]


def formula(state: State, linkage: Linkage) -> list[str]:
    tree = state.tree
    if state.phase == "start":
        return [rf"n(n - 1)/2 = {tex.bold(tree.n * (tree.n - 1) // 2)} \text{{ distances}}"]
    if state.phase == "cut":
        below, above = (
            float(tree.heights[i]) if 0 <= i < tree.n - 1 else None for i in (state.kept - 1, state.kept)
        )
        digits = digits_apart(below or 0, above or 0, most=6)
        over = "" if above is None else f" {'<' if above > (below or 0) else '='} {tex.num(above, digits)}"
        return [rf"{tex.num(below or 0, digits)} \le \text{{cut}}{over}"]
    a, b = (tree.sizes[node] for node in tree.pairs[state.iteration - 1])
    height, gap = float(tree.heights[state.iteration - 1]), r"\lVert p - q \rVert"
    if linkage == "ward":
        weight = rf"\sqrt{{2 \cdot {tex.num(a)} \cdot {tex.num(b)} / {tex.num(a + b)}}}"
        apart = tex.factor(height / np.sqrt(2 * a * b / (a + b)))
        worked = rf"\sqrt{{2 n_P n_Q / (n_P + n_Q)}}\, \lVert \mu_P - \mu_Q \rVert = {weight} \times {apart}"
    elif linkage == "average":
        worked = (
            rf"\sum {gap} / (n_P\, n_Q) = {tex.num(height * a * b, 4)} / ({tex.num(a)} \times {tex.num(b)})"
        )
    else:
        worked = rf"\{'min' if linkage == 'single' else 'max'} {gap} \text{{ over {count(a * b, 'pair')}}}"
    return [f"d(P, Q) = {worked} = {tex.bold(height)}"]


def why(state: State, row: int) -> Words:
    tree = state.tree
    place, who = tree.first[row], f"Point {letter(row)}" if tree.n <= MOST_LETTERED else f"Point {row + 1:,}"
    own = [m for m in range(tree.n - 1) if 0 <= place - tree.first[tree.n + m] < tree.sizes[tree.n + m]]
    done = [merge for merge in own if merge < state.merges]
    node = tree.n + done[-1] if done else row
    now = (
        f"is in a cluster of {tree.sizes[node]:,}, formed at {num(tree.heights[done[-1]])}"
        if done
        else "is on its own"
    )
    if len(done) == len(own):
        return [(who, "accent"), f" {now}."]
    coming = own[len(done)]
    other = name(state, next(side for side in tree.pairs[coming] if side != node))
    when = "Above the cut it would join" if state.phase == "cut" else f"In merge {coming + 1:,} it joins"
    return [(who, "accent"), f" {now}. {when} {other}, at {num(tree.heights[coming])}."]
