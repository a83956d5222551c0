"""From probabilities to decisions: the threshold, the confusion matrix and the ROC curve."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import expit as sigmoid

from mlsteps.algorithms.logistic_regression.model import Report
from mlsteps.algorithms.logistic_regression.params import Params
from mlsteps.core.arrays import frozen
from mlsteps.core.words import count, digits_apart, num, percent
from mlsteps.data.dataset import Dataset
from mlsteps.scene.handles import Button, handle
from mlsteps.scene.marks import Cells, Mark, Path, Segments, Text, Title
from mlsteps.scene.names import class_name
from mlsteps.scene.panels import Axis, Panel
from mlsteps.scene.table import Table, brief
from mlsteps.scene.view import Words

_BINS = 20
_LEFT, _WIDTH = 0.05, 0.9
_AXIS, _REACH, _TOP = 1.74, 0.42, 2.42  # the histogram stands over the table, which runs from 0 to 1
_CORNERS = 150
_LADDER = (0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50, 100)
_KINDS = (("true negative", "false positive"), ("false negative", "true positive"))


class Decisions:
    """The threshold cuts the two histograms into four parts, which lie as the matrix's four cells do."""

    def __init__(self, data: Dataset, params: Params) -> None:
        self.data, self.params = data, params
        self.threshold = float(sigmoid(params.cut))
        self.names = [str(label) for label in data.classes]
        self.table = Table("matrix", self.names, 3, stub=1.0, corner="Called:")

    def panels(self) -> list[Panel]:
        ticks = [(0.0, "0"), (0.5, "50%"), (1.0, "100%")]
        rates = [Axis(f"{kind} positives", -0.06, 1.08, ticks=ticks) for kind in ("False", "True")]
        box = Axis("", 0, 1), Axis("", 0, _TOP)
        return [
            Panel("decisions", "Decisions", *box, axes=False, column=1, width=0.58, probe=True),
            Panel("roc", "ROC curve", rates[0], rates[1], column=2, height=1.15, probe=True),
        ]

    @cached_property
    def _fixed(self) -> list[Mark]:
        x, low, high = _LEFT + _WIDTH * self.threshold, _AXIS - _REACH - 0.02, _AXIS + _REACH + 0.08

        def moved(x: float, _: float) -> dict[str, float]:
            return {"threshold": (x - _LEFT) / _WIDTH}

        ends = [_LEFT, _LEFT + _WIDTH]
        label = f"Chance of {self.names[1]}"
        return [
            Segments("axis", "muted", x=ends[0], y=_AXIS, x2=ends[1], y2=_AXIS),
            Text("ends", "muted", x=ends, y=low - 0.09, text=["0", "1"], size=12, bold=None),
            Cells(
                "name",
                x=0.09,
                y=low - 0.17,
                x2=0.91,
                y2=low - 0.01,
                fill=0,
                text=[label],
                ink="muted",
                size=12,
            ),
            Segments("cut", "accent", x=x, y=low, x2=x, y2=high, width=2),
            Text(
                "cut-name",
                "accent",
                x=x,
                y=high + 0.05,
                text=f"Threshold {num(self.threshold, 2)}",
                side="above",
                gap=2,
                size=12,
            ),
            handle("threshold", "Threshold", x, _AXIS, moved, size=8),
            Cells(
                "heading", x=0, y=0.94, x2=1, y2=1.09, fill=0, text=["Confusion matrix"], size=13, bold=True
            ),
            *self.table.frame,
            self.table.names([f"Is {self.names[1]}", f"Is {self.names[0]}", "Error cost"]),
            *self._steppers(),
        ]

    def _steppers(self) -> list[Mark]:
        """Under each answer, buttons for what it costs when it is wrong."""
        buttons: list[Mark] = []
        for called in (0, 1):
            truth = 1 - called
            now, floor = self.params.costs[truth][called], self.params.costs[truth][truth]
            lower = max((cost for cost in _LADDER if floor < cost < now), default=None)
            higher = min((cost for cost in _LADDER if cost > now), default=None)
            left, right = self.table.xs[called : called + 2].tolist()
            for cost, verb, sign, share in ((lower, "Lower", "−", 0.18), (higher, "Raise", "+", 0.82)):
                if cost is not None:
                    costs = [list(row) for row in self.params.costs]
                    costs[truth][called] = cost
                    label, x = f"{verb} the cost of a {_KINDS[truth][called]}", left + share * (right - left)
                    buttons.append(
                        Button(
                            f"{verb}-{called}",
                            x=x,
                            y=0.125,
                            label=label,
                            text=sign,
                            params={"costs": costs},
                            size=8,
                        )
                    )
        return buttons

    @cached_property
    def _bins(self) -> dict[str, Any]:
        edges = np.linspace(_LEFT, _LEFT + _WIDTH, _BINS + 1, dtype=np.float32)
        group = np.repeat(np.arange(2, dtype=np.int8), _BINS)
        return {
            "x": frozen(np.tile(edges[:-1], 2)),
            "x2": frozen(np.tile(edges[1:], 2)),
            "group": frozen(group),
        }

    def matrix(self, report: Report) -> list[Mark]:
        bins = np.minimum((sigmoid(report.scores) * _BINS).astype(int), _BINS - 1)
        counts = np.bincount(bins + _BINS * report.targets, None, 2 * _BINS)
        heights = _REACH * np.sqrt(counts / counts.max())  # so that a lone mistake can be seen
        heights[:_BINS] *= -1
        negatives, positives = report.confusion
        costs = self.params.costs
        text = [[f"{cell:,}" for cell in row] for row in (positives, negatives)]
        fill = [[0.06 + 0.4 * cell / sum(row) for cell in row] for row in (positives, negatives)]
        title = f"{percent(report.accuracy)} right" + ("" if report.whole else " in a sample")
        title = f"Decisions: {title}" if costs == [[0, 1], [1, 0]] else f"{title}, cost {brief(report.cost)}"
        return [
            Cells(
                "bars", y=_AXIS, y2=(_AXIS + heights).astype(np.float32), radius=1, fill=0.85, **self._bins
            ),
            self.table.body(
                [*text, [brief(costs[1][0]), brief(costs[0][1])]],
                fill=[*fill, [0.0, 0.0]],
                group=[[1], [0], [-1]],
            ),
            *self._fixed,
            Title("title", text=title),
        ]

    def roc(self, report: Report) -> list[Mark]:
        false, true, _ = report.roc
        if len(false) > _CORNERS:
            kept = np.searchsorted(false + true, np.linspace(0, 2, _CORNERS))
            false, true = false[kept], true[kept]
        x, y = (row[1] / sum(row) for row in report.confusion)
        now, area = self.threshold, num(report.auc, digits_apart(report.auc, 1, most=6))

        def moved(to_x: float, to_y: float) -> dict[str, float]:
            """Towards the top right the threshold falls to 0, and towards the bottom left it rises to 1."""
            return {
                "threshold": now - now * (to_x - x) / max(1 - x, 0.2) - (1 - now) * (to_y - y) / max(y, 0.2)
            }

        return [
            Segments("chance", "faint", x=0, y=0, x2=1, y2=1, dashed=True),
            Path("curve", x=false.astype(np.float32), y=true.astype(np.float32), still=True),
            handle("threshold", "Threshold on the ROC curve", x, y, moved),
            Text("area", "muted", x=1, y=0.08, text=f"Area {area}", align="right", size=12),
        ]

    def cell(self, report: Report, x: float, y: float) -> tuple[Words, list[Mark]] | None:
        row, called = self.table.cell_at(x, y)
        if row is None or called is None:
            return None
        truth = 1 - (called if row == 2 else row)
        points, each = report.confusion[truth][called], self.params.costs[truth][called]
        words: Words = [
            f"{count(points, _KINDS[truth][called])}: truly ",
            class_name(self.data, truth),
            ", called ",
            class_name(self.data, called),
            f". At {num(each)} each, the cost is {num(each * points)}.",
        ]
        return words, [self.table.outline("probed", 1 - truth, called)]
