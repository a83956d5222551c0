"""The tree as a picture."""

from functools import cached_property

import numpy as np

from mlsteps.algorithms.hierarchical.algorithm import State
from mlsteps.algorithms.hierarchical.telling import MOST_LETTERED
from mlsteps.algorithms.hierarchical.tree import Tree
from mlsteps.core.arrays import Floats, Ints, frozen
from mlsteps.core.words import count, letter
from mlsteps.scene.handles import handle
from mlsteps.scene.marks import Mark, Path, Points, Segments, Text, hue
from mlsteps.scene.panels import Axis, Panel

_CORNERS = 5  # of each merge's bracket, with the gap after it
_MOST_COLOURED = 15


class Dendrogram:
    def __init__(self, tree: Tree, kept: int, height: float | None) -> None:
        self.tree, self.kept = tree, kept
        self.top = float(tree.heights[-1]) or 1.0
        edges = [0.0, *tree.heights.tolist(), 1.1 * self.top]
        self.cut = (edges[kept] + edges[kept + 1]) / 2 if height is None else min(height, edges[-1])

    def panel(self) -> Panel:
        n = self.tree.n
        ticks = (
            [(place, letter(row)) for place, row in enumerate(self.tree.order.tolist())]
            if n <= MOST_LETTERED
            else []
        )
        across = Axis("", -0.5 - 0.02 * n, 1.02 * n - 0.5, ticks=ticks)
        return Panel(
            "tree",
            "The dendrogram",
            across,
            Axis("Distance", -0.04 * self.top, 1.14 * self.top),
            column=1,
            height=1.1,
        )

    @cached_property
    def brackets(self) -> tuple[Floats, Floats]:
        tree = self.tree
        places = [float(place) for place in tree.first[: tree.n]]
        for left, right in tree.pairs:
            places.append((places[left] + places[right]) / 2)
        pairs, gap = np.array(tree.pairs), np.full(tree.n - 1, np.nan)
        x, y = np.array(places)[pairs].T, np.concatenate([np.zeros(tree.n), tree.heights])[pairs].T
        corners = (x[0], x[0], x[1], x[1], gap), (y[0], tree.heights, tree.heights, y[1], gap)
        return frozen(np.column_stack(corners[0]).ravel()), frozen(np.column_stack(corners[1]).ravel())

    def _part(self, key: str, colour: str, first: int, last: int, width: float) -> Path:
        x, y = (values[_CORNERS * first : _CORNERS * last] for values in self.brackets)
        return Path(key, colour, x=x, y=y, width=width, still=True)

    @cached_property
    def _cut_line(self) -> list[Mark]:
        end = self.tree.n - 0.5
        return [
            Segments(
                "cut", x=-self.tree.n, y=self.cut, x2=2 * self.tree.n, y2=self.cut, width=1.3, dashed=True
            ),
            Text(
                "cut-label",
                x=-0.5,
                y=self.cut,
                text=f"Cut: {count(self.tree.n - self.kept, 'cluster')}",
                side="above",
                gap=4,
            ),
            handle(
                "cut-grip", "The cut", end - 0.02 * self.tree.n, self.cut, lambda _, y: {"height": y}, size=7
            ),
        ]

    def marks(self, state: State, groups: Ints) -> list[Mark]:
        n, width = self.tree.n, 2.0 if self.tree.n <= 60 else 1.2
        marks: list[Mark] = [
            self._part("grown", "muted", 0, state.iteration - (state.phase == "find"), width)
        ]
        if state.phase in ("find", "merge"):
            marks.append(self._part("newest", "accent", state.iteration - 1, state.iteration, 3))
            marks[-1].opacity = 0.5 if state.phase == "find" else None
        elif state.phase == "cut":
            x, y = (values[: _CORNERS * self.kept] for values in self.brackets)
            firsts = np.array(self.tree.first[n : n + self.kept], int)
            owner = np.repeat(groups[self.tree.order[firsts]], _CORNERS)
            for group in np.unique(owner)[:_MOST_COLOURED].tolist():
                marks.append(
                    Path(
                        f"branch{group}",
                        hue(group),
                        x=x[owner == group],
                        y=y[owner == group],
                        width=width + 0.4,
                    )
                )
        if n <= 400:
            marks.append(
                Points("leaves", "faint", x=self._leaves, y=0, group=groups, size=5 if n <= 40 else 2.5)
            )
        return [*marks, *self._cut_line]

    @cached_property
    def _leaves(self) -> Ints:
        return frozen(np.array(self.tree.first[: self.tree.n]))

    def whole(self) -> list[Mark]:
        return [self._part("whole", "rule", 0, self.tree.n - 1, 1.2)]

    def route(self, row: int) -> list[Mark]:
        """The merges that a point takes part in."""
        tree = self.tree
        first, size = np.array(tree.first[tree.n :]), np.array(tree.sizes[tree.n :])
        holds = np.repeat((first <= tree.first[row]) & (tree.first[row] < first + size), _CORNERS)
        return [Path("route", x=self.brackets[0][holds], y=self.brackets[1][holds], width=2.5)]
