"""What hierarchical clustering looks like: clusters growing on the plane, and the tree growing beside them."""

from functools import cached_property
from itertools import count

import numpy as np

from mlsteps.algorithms.hierarchical import measuring, telling
from mlsteps.algorithms.hierarchical.algorithm import State
from mlsteps.algorithms.hierarchical.dendrogram import Dendrogram
from mlsteps.algorithms.hierarchical.params import Params
from mlsteps.core.arrays import Floats, Ints
from mlsteps.core.steps import Ending
from mlsteps.core.words import letter
from mlsteps.data.dataset import Dataset
from mlsteps.scene.marks import DATA_X, DATA_Y, Mark, Points, Text, hue
from mlsteps.scene.panels import Panel, data_panel, diagram
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words

_MOST_OUTLINES = 15


class HierarchyView(View[Dataset, Params, State]):
    state: State

    def __init__(self, data: Dataset, params: Params) -> None:
        super().__init__(data, params)
        self._groups, self._applied = np.full(len(data), -1, np.int16), 0

    def observe(self, state: State) -> None:
        self.state = state

    @cached_property
    def scaled(self) -> Floats:
        return self.state.scaling.apply(self.data.points)

    @cached_property
    def dendrogram(self) -> Dendrogram:
        return Dendrogram(self.state.tree, self.state.kept, self.params.height)

    @cached_property
    def colours(self) -> list[int]:
        """By node. The larger side of a merge keeps its colour, so each cluster grows into its final one."""
        tree, kept = self.state.tree, self.state.kept
        colours, finals = [-1] * (2 * tree.n - 1), tree.clusters_after(kept)
        for colour, node in enumerate(finals):
            colours[node] = colour
        spare = count(len(finals))
        for merge in range(kept, tree.n - 1):
            colours[tree.n + merge] = colours[max(tree.pairs[merge], key=tree.sizes.__getitem__)]
        for merge in reversed(range(kept)):
            smaller, larger = sorted(tree.pairs[merge], key=tree.sizes.__getitem__)
            colours[larger] = colours[tree.n + merge]
            colours[smaller] = next(spare) if smaller >= tree.n else -1
        return colours

    def groups(self, state: State) -> Ints:
        """Each point's colour; none while it is alone."""
        if state.phase == "cut":
            return state.tree.labels_after(state.kept).astype(np.int16)
        for node in range(state.tree.n + self._applied, state.tree.n + state.merges):
            self._groups[state.tree.rows(node)] = self.colours[node]
        self._applied = state.merges
        return self._groups

    def panels(self) -> list[Panel]:
        panels = [
            data_panel(self.data, "The clusters", scaling=self.state.scaling, width=1.15),
            self.dendrogram.panel(),
        ]
        if len(self.data) <= measuring.MOST_IN_TABLE:
            panels.append(diagram("table", "Distances between clusters", column=1))
        return panels

    def marks(self, state: State) -> Scene:
        tree, groups = state.tree, self.groups(state)
        under: list[Mark] = []
        over: list[Mark] = []
        nodes = tree.clusters_after(state.kept)[:_MOST_OUTLINES] if state.phase == "cut" else []
        if state.phase in ("find", "merge"):
            nodes = tree.pairs[state.iteration - 1]
            a, b = (self.scaled[tree.rows(node)] for node in nodes)
            start, end = map(state.scaling.undo, measuring.measured(a, b, self.params.linkage))
            over = measuring.ruler(
                (start, end), float(tree.heights[state.iteration - 1]), self.params.linkage
            )
        for place, node in enumerate(nodes):
            under += measuring.outline(f"hull{place}", self._colour(node), self.data.points[tree.rows(node)])
        if tree.n <= telling.MOST_LETTERED:
            over.append(
                Text(
                    "names",
                    x=DATA_X,
                    y=DATA_Y,
                    text=[letter(row) for row in range(tree.n)],
                    side="below",
                    size=14,
                )
            )
        points = Points("points", "faint", x=DATA_X, y=DATA_Y, group=groups)
        scene = {"data": [*under, *over[:1], points, *over[1:]], "tree": self.dendrogram.marks(state, groups)}
        if tree.n <= measuring.MOST_IN_TABLE:
            scene["table"] = measuring.table(state, self.scaled, self.params.linkage)
        return scene

    def _colour(self, node: int) -> str:
        return hue(self.colours[node]) if node >= self.state.tree.n else "ink"

    def backdrop(self, last: State) -> Scene:
        return {"tree": self.dendrogram.whole()}

    def caption(self, state: State) -> Words:
        colours = [self._colour(node) for node in state.tree.pairs[state.iteration - 1]]
        return telling.caption(state, self.params.linkage, colours)

    def formula(self, state: State) -> list[str]:
        return telling.formula(state, self.params.linkage)

    def event(self, state: State) -> str | None:
        if state.phase == "merge" and state.iteration == state.kept:
            return "The last merge below the cut"
        return "The cut" if state.phase == "cut" else None

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        if probe.row is None:
            return None
        return Explanation(telling.why(state, probe.row), {"tree": self.dendrogram.route(probe.row)})

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        other = "ward" if self.params.linkage == "single" else "single"
        remedies = [Remedy(f"Try {other.replace('ward', 'Ward')} linkage", {"linkage": other})]
        gaps = np.diff(last.tree.heights)
        if len(gaps) and (widest := len(gaps) + 1 - int(gaps.argmax())) != last.tree.n - last.kept:
            remedies.append(Remedy("Cut at the widest gap", {"clusters": widest, "height": None}))
        return remedies
