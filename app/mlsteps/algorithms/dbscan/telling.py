"""What is said about each step of DBSCAN."""

import numpy as np

from mlsteps.algorithms.dbscan.algorithm import BORDER, CORE, NOISE, QUEUED, UNVISITED, Findings, State
from mlsteps.algorithms.dbscan.chart import Chart
from mlsteps.core.words import count, digits_apart, letter, num, percent
from mlsteps.scene import tex
from mlsteps.scene.marks import hue
from mlsteps.scene.view import Words

_DISTANCE = {
    "euclidean": r"\sqrt{\Delta x^2 + \Delta y^2}",
    "manhattan": r"|\Delta x| + |\Delta y|",
    "chebyshev": r"\max(|\Delta x|, |\Delta y|)",
}


def cluster_name(found: Findings, row: int, lead: str = "cluster ") -> tuple[str, str]:
    cluster = int(found.labels[row])
    return f"{lead}{letter(cluster)}", hue(cluster)


def contested(state: State) -> list[int]:
    """The earlier clusters' border points that this visit reaches."""
    return [row for row in state.reached if row in state.found.rivals]


def opening(chart: Chart) -> Words:
    n, params = len(chart.space), chart.space.params
    rule = f"at least {count(params.min_points, 'point')} within ε = {num(params.eps)}"
    if not chart.core_share:
        return [f"{'Hardly any' if chart.sampled else 'No'} point has {rule}. Raise ε to find dense ground."]
    cores = round(chart.core_share * n)
    some = f"About {percent(chart.core_share)} of the" if chart.sampled else f"{cores:,} of the"
    verb = "has" if cores == 1 else "have"
    return [
        f"{some} {count(n, 'point')} {verb} {rule}. Clusters will grow over the shaded ground around them."
    ]


def closing(found: Findings) -> Words:
    core, border, noise = (found.total(role) for role in (CORE, BORDER, NOISE))
    if not core:
        return ["Every point has been visited. None is a core point, so there are no clusters: all is noise."]
    words: list[str | tuple[str, str]] = [
        f"Every point has been visited: {core:,} core and {border:,} border in "
        f"{count(len(found.seeds), 'cluster')}, and {f'{noise:,}' if noise else 'no'} noise."
    ]
    if found.rivals:
        ringed = count(len(found.rivals), "border point")
        words += [" Two clusters reach ", (ringed, "accent"), ", so order decided."]
    return words


def visit(state: State, row: int) -> Words:
    found = state.found
    words: list[str | tuple[str, str]] = [*counted(found, row)]
    if state.phase == "noise":
        return [*words, ", so it is noise, unless a cluster reaches it later."]
    name = cluster_name(found, row)
    if state.phase == "border":
        return [*words, ", but a core point of ", name, " reaches it, so it is a border point."]
    if lost := contested(state):
        owner = cluster_name(found, lost[0])
        return [
            *words,
            f", so it is core. It reaches point {lost[0] + 1:,}, but ",
            owner,
            " got there first: order decided.",
        ]
    if state.phase == "seed":
        return [*words, ", so it is a core point and starts ", name, "."]
    if not state.reached:
        return [*words, ", so it is a core point of ", name, ". It reaches nothing new."]
    rescued = int(np.count_nonzero(found.roles.take(state.reached) == BORDER))
    words += [f", so it is a core point, and brings {len(state.reached):,} more into ", name]
    return [*words, f" ({rescued:,} had been noise)." if rescued else "."]


def formula(state: State) -> list[str]:
    found, params = state.found, state.found.space.params
    if state.phase == "done":
        terms = [
            rf"{tex.num(found.total(role))} \text{{ {name}}}"
            for role, name in ((CORE, "core"), (BORDER, "border"), (NOISE, "noise"))
        ]
        return [f"{' + '.join(terms)} = {tex.bold(len(found.roles))}"]
    within = rf"{_DISTANCE[params.metric]} \le {tex.num(params.eps)}"
    if state.row is None:
        return [
            rf"N_\varepsilon\!: {within}",
            rf"\text{{core if }} |N_\varepsilon| \ge {tex.num(params.min_points)}",
        ]
    size = len(found.space.neighbours(state.row))
    sign = r"\ge" if size >= params.min_points else "<"
    return [rf"|N_\varepsilon(x_{{{state.row + 1}}})| = {tex.bold(size)} {sign} {tex.num(params.min_points)}"]


def why(found: Findings, row: int) -> Words:
    words, role = counted(found, row), found.roles[row]
    is_core = found.space.is_core(row)
    if role == UNVISITED:
        fate = "a core point" if is_core else "a border point if a core point reaches it, and noise if not"
        return [*words, f". It has not been visited yet; it will be {fate}."]
    if role == NOISE:
        return [*words, _why_noise(found, row)]
    name, parent = cluster_name(found, row), int(found.parents[row])
    if parent < 0:
        return [*words, ", so it is a core point. It started ", name, "."]
    if role == QUEUED:
        fate = "core" if is_core else "border"
        return [*words, ". It waits in the queue of ", name, f", and will be a {fate} point."]
    if role == CORE:
        return [
            *words,
            ", so it is a core point. A chain of core points links it to the start of ",
            name,
            ".",
        ]
    words = [
        *words,
        f", but it is {_gap(found, row, parent)} from core point {parent + 1:,}, so it is a border point of ",
        name,
    ]
    if row in found.rivals:
        rival = cluster_name(found, found.rivals[row], "Cluster ")
        return [*words, ". ", rival, " reaches it too, but came later: order decided."]
    return [*words, "."]


def nearest_core(found: Findings, row: int) -> int | None:
    """Of the core points visited so far."""
    cores = np.flatnonzero(found.roles == CORE)
    return int(cores[np.argmin(found.space.distances(row, cores))]) if len(cores) else None


def _why_noise(found: Findings, row: int) -> str:
    if found.visits < len(found.roles):
        return ", and no core point has reached it, so it is noise for now."
    if (core := nearest_core(found, row)) is None:
        return ", and there is no core point at all, so it is noise."
    return f", and the nearest core point is {_gap(found, row, core)} away, beyond ε, so it is noise."


def _gap(found: Findings, row: int, other: int) -> str:
    """With digits enough to tell it from ε."""
    gap = float(found.space.distances(row, np.array([other]))[0])
    return num(gap, digits_apart(gap, found.space.params.eps, most=8))


def counted(found: Findings, row: int) -> Words:
    size, needed = len(found.space.neighbours(row)), found.space.params.min_points
    held = "only itself within ε" if size == 1 else f"{size:,} points within ε, itself included"
    return [(f"Point {row + 1:,}", "accent"), f" has {held}. It needs {needed:,}"]
