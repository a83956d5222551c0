"""The table on the page: all of a small one, or a window on a large one."""

from functools import cached_property
from typing import Any

import numpy as np

from mlsteps.algorithms.recommender.problem import ROWS_SHOWN, Problem
from mlsteps.algorithms.recommender.telling import HELD, HIGH, LOW, short
from mlsteps.core.arrays import Bools, Floats, Ints
from mlsteps.core.words import count
from mlsteps.scene.handles import Button
from mlsteps.scene.marks import Cells, Mark, hue
from mlsteps.scene.panels import Key, Panel, diagram
from mlsteps.scene.table import Table, brief

_COLUMNS_SHOWN = 10


def _busiest(counts: Ints, first: int, most: int) -> Ints:
    """All in their order, if they fit. If not, `first` and those with the highest counts."""
    if len(counts) <= most:
        return np.arange(len(counts))
    order = np.argsort(-counts, kind="stable")
    return np.concatenate([[first], order[order != first][: most - 1]])


class Sheet:
    def __init__(self, problem: Problem, others: list[int] | None = None) -> None:
        """`others`: the users to show under the one who is followed, if not all fit."""
        self.problem, train = problem, problem.train
        self.users = _busiest(train.per_user, problem.user, ROWS_SHOWN)
        if others is not None and len(self.users) < len(train.users):
            self.users = np.array([problem.user, *others])
        known = np.array([train.row(user) for user in self.users])
        self.items = _busiest(np.isfinite(known).sum(axis=0), problem.item, _COLUMNS_SHOWN)
        self.known = known[:, self.items]
        self.held = np.array([problem.held.row(user)[self.items] for user in self.users])
        self.gaps = np.isnan(self.known)
        headings = [short(train.items[item]) for item in self.items]
        self.table = Table("table", headings, len(self.users), stub=max(0.5, len(headings) * 0.14), size=15)

    def panel(self) -> Panel:
        train = self.problem.train
        users, items = count(len(train.users), "user"), count(len(train.items), "item")
        if len(self.users) < len(train.users):
            users = f"{len(self.users)} of {users}"
        if len(self.items) < len(train.items):
            items = f"{len(self.items)} of {items}"
        legend = [
            Key("High", hue(HIGH), shape="square"),
            Key("Low", hue(LOW), shape="square"),
            Key("Guess", "accent", shape="line"),
            *([Key("Held out", HELD, shape="square")] if len(self.problem.held) else []),
        ]
        return diagram("data", f"{users}, {items}", legend=legend, width=1.3, probe=True)

    def _text(self, value: float, rated: bool) -> str:
        if rated or not 0.3 <= self.problem.train.spread < 10 or abs(value) >= 100:
            return brief(value)
        return f"{round(value, 1) + 0.0:.1f}".replace("-", "−")

    def _boxes(self, where: Bools) -> dict[str, Any]:
        rows, columns = np.nonzero(where)
        xs, ys = self.table.xs, self.table.ys
        return {"x": xs[columns], "x2": xs[columns + 1], "y": ys[rows], "y2": ys[rows + 1]}

    @cached_property
    def _given(self) -> list[Mark]:
        held = np.isfinite(self.held)
        boxes = self._boxes(held)
        corners = boxes | {"x": boxes["x"] + 0.58 * (boxes["x2"] - boxes["x"])}
        rated = [self._text(value, True) for value in self.known[~self.gaps].tolist()]
        truths = [self._text(value, True) for value in self.held[held].tolist()]
        return [
            *self.table.frame,
            self.table.names([short(self.problem.train.users[user]) for user in self.users]),
            Cells("rated", fill=0, text=rated, size=15, bold=True, **self._boxes(~self.gaps)),
            Cells("held", HELD, 0.6, fill=0, stroke=HELD, gap=4, **boxes),
            Cells("tabs", HELD, gap=4, **corners),
            Cells("truths", fill=0, text=truths, ink="panel", size=12, bold=True, **corners),
        ]

    def marks(self, guesses: Floats) -> list[Mark]:
        """`guesses` has a row for each user on show, with NaN where there is none yet."""
        train = self.problem.train
        values = np.where(self.gaps, guesses, self.known)
        scores = np.nan_to_num((values - train.mean) / train.spread)
        fill = np.minimum(np.abs(scores) / 1.5, 1) * np.where(self.gaps, 0.2, 0.45)
        boxes = self._boxes(self.gaps)
        boxes["x2"] = boxes["x2"] - 0.34 * (boxes["x2"] - boxes["x"]) * np.isfinite(self.held[self.gaps])
        text = ["?" if value != value else self._text(value, False) for value in values[self.gaps].tolist()]
        ink = "accent" if np.isfinite(guesses).any() else "muted"
        return [
            self.table.body(None, fill=fill, group=np.where(scores > 0, HIGH, LOW)),
            *self._given,
            Cells("guesses", fill=0, text=text, ink=ink, **boxes),
        ]

    def row_of(self, user: int) -> int:
        return int(np.argmax(self.users == user))

    def column_of(self, item: int) -> int:
        return int(np.argmax(self.items == item))

    def outline(self, key: str, user: int, item: int | None = None, colour: str = "accent") -> list[Mark]:
        """Around a row or a cell, if it is on show."""
        if user not in self.users or (item is not None and item not in self.items):
            return []
        return [
            self.table.outline(key, self.row_of(user), None if item is None else self.column_of(item), colour)
        ]

    def cell_at(self, x: float, y: float) -> tuple[int, int] | None:
        row, column = self.table.cell_at(x, y)
        return None if row is None or column is None else (int(self.users[row]), int(self.items[column]))

    @cached_property
    def buttons(self) -> list[Mark]:
        """Each gap can be chosen as the one that is worked out."""
        train, boxes = self.problem.train, self._boxes(self.gaps)
        xs, ys = ((boxes[side] + boxes[f"{side}2"]).tolist() for side in "xy")
        marks: list[Mark] = []
        for (row, column), x, y in zip(np.argwhere(self.gaps), xs, ys, strict=True):
            user, item = train.users[self.users[row]], train.items[self.items[column]]
            label, params = f"Work out {user} and {item}", {"user": user, "item": item}
            marks.append(Button(f"gap{row}-{column}", x=x / 2, y=y / 2, label=label, params=params))
        return marks
