"""The distance that a linkage measures, drawn between two clusters and set out as a table."""

import numpy as np
from scipy.spatial import ConvexHull, QhullError
from scipy.spatial.distance import cdist

from mlsteps.algorithms.hierarchical.algorithm import State
from mlsteps.algorithms.hierarchical.params import Linkage
from mlsteps.algorithms.hierarchical.telling import letters
from mlsteps.algorithms.hierarchical.tree import between
from mlsteps.core.arrays import Floats
from mlsteps.core.words import num
from mlsteps.scene.marks import Cells, Mark, Path, Points, Segments, Style, Text

MOST_IN_TABLE = 12
_MOST_ENDS = 7  # a side, for average linkage


def measured(a: Floats, b: Floats, linkage: Linkage) -> tuple[Floats, Floats]:
    """The two ends of each line that counts."""
    if linkage == "ward":
        return a.mean(axis=0, keepdims=True), b.mean(axis=0, keepdims=True)
    if linkage == "average":
        a, b = (side[:: -(-len(side) // _MOST_ENDS)] for side in (a, b))
        return np.repeat(a, len(b), axis=0), np.tile(b, (len(a), 1))
    distances = cdist(a, b)
    i, j = divmod(int(distances.argmin() if linkage == "single" else distances.argmax()), len(b))
    return a[i : i + 1], b[j : j + 1]


def ruler(ends: tuple[Floats, Floats], height: float, linkage: Linkage) -> list[Mark]:
    (x, y), (x2, y2) = ends[0].T, ends[1].T
    many = len(x) > 1
    marks: list[Mark] = [
        Segments(
            "ruler",
            "accent",
            0.55 if many else None,
            x=x,
            y=y,
            x2=x2,
            y2=y2,
            width=1.2 if many else 3,
            still=True,
        ),
        Text(
            "length",
            "accent",
            x=float(x.mean() + x2.mean()) / 2,
            y=float(y.mean() + y2.mean()) / 2,
            text=f"Ward {num(height)}" if linkage == "ward" else num(height),
            side="above",
            size=15,
            still=True,
        ),
    ]
    if linkage == "ward":
        marks.append(
            Points(
                "means",
                "accent",
                x=np.append(x, x2),
                y=np.append(y, y2),
                style=Style.CROSS,
                size=7,
                still=True,
            )
        )
    return marks


def outline(key: str, colour: str, points: Floats) -> list[Mark]:
    """The cluster's convex hull. Fewer than three points, or points in a line, have none."""
    if len(points) < 3:
        return []
    try:
        corners = ConvexHull((points - points[0]) / np.maximum(np.ptp(points, axis=0), 1e-300)).vertices
    except QhullError:
        return []
    x, y = points[np.append(corners, corners[0])].T
    return [Path(key, colour, 0.8, x=x, y=y, fill=0.16, width=1.2, still=True)]


def table(state: State, points: Floats, linkage: Linkage) -> list[Mark]:
    """The lower triangle of the distances between the clusters that stand, the closest pair lit."""
    tree = state.tree
    nodes = tree.clusters_after(state.merges)
    names = [letters(tree.rows(node)) for node in nodes]
    cells = [(row, column) for row in range(1, len(nodes)) for column in range(row)]
    if not cells:
        return [Text("single", "muted", x=0.5, y=0.5, text="One cluster is left.", bold=False)]
    distances = [between(points[tree.rows(nodes[i])], points[tree.rows(nodes[j])], linkage) for i, j in cells]
    pair = set(tree.pairs[state.iteration - 1]) if state.phase == "find" else set()
    size = 1 / max(len(nodes), 5)

    def placed(key: str, colour: str, places: list[tuple[int, int]], text: list[str], fill: float) -> Mark:
        row, column = np.array(places, float).reshape(-1, 2).T
        x, y = (column + 1) * size, 1 - row * size
        bold = key != "distances"
        return Cells(
            key,
            colour,
            x=x,
            y=y,
            x2=x + size,
            y2=y + size,
            gap=2,
            text=text,
            fill=fill,
            bold=bold,
            still=True,
        )

    heads = [(row, -1) for row in range(1, len(nodes))] + [
        (len(nodes), column) for column in range(len(nodes) - 1)
    ]
    lit = [place for place, (i, j) in enumerate(cells) if {nodes[i], nodes[j]} == pair]
    return [
        placed("names", "ink", heads, names[1:] + names[:-1], 0),
        placed("distances", "surface", cells, [num(distance) for distance in distances], 0.08),
        placed(
            "closest", "accent", [cells[place] for place in lit], [num(distances[place]) for place in lit], 1
        ),
    ]
