"""The truth table or, for many points, the rows around the current one."""

from mlsteps.algorithms.perceptron.neuron import Weights, weighted_sum
from mlsteps.algorithms.perceptron.telling import DIGITS, Telling
from mlsteps.data.presets.gates import gate_giving, is_truth_table
from mlsteps.scene.marks import Mark, Title
from mlsteps.scene.table import Table, brief, window

_MOST_SHOWN = 5


class Rows:
    def __init__(self, telling: Telling) -> None:
        self.telling, self.neuron, self.n = telling, telling.neuron, len(telling.data)
        self.is_gate = is_truth_table(telling.data)
        headings = [*telling.input_names, "Sum", "Output", "Target", "Verdict"]
        self.table = Table("table", headings, min(self.n, _MOST_SHOWN), stub=0.8, corner="Row")

    def around(self, row: int) -> range:
        return window(self.n, row, self.table.rows)

    def marks(self, weights: Weights, shown: range) -> list[Mark]:
        neuron, telling = self.neuron, self.telling
        text, fill, group = [], [], []
        for row, target in zip(shown, neuron.targets[shown.start : shown.stop].tolist(), strict=True):
            total = weighted_sum(weights, neuron.x1[row], neuron.x2[row])
            output = neuron.output(total, target)
            verdict = "right" if output == target else "wrong"
            numbers = [brief(value, DIGITS) for value in (*telling.inputs(row), total)]
            text.append([*numbers, telling.output_text(total), str(target), verdict])
            tint = 0 if telling.undecided(total) else 0.22
            fill.append([*[0.0] * len(numbers), tint, 0.22, 0.2 * (output != target)])
            group.append([*[-1] * len(numbers), output, target, -1])
        return [
            *self.table.frame,
            self.table.names([f"{row + 1:,}" for row in shown]),
            self.table.body(text, fill=fill, group=group, colour="bad"),
            Title("title", text=self._title(weights, shown, [cells[-3] for cells in text])),
        ]

    def _title(self, weights: Weights, shown: range, outputs: list[str]) -> str:
        errors = self.neuron.errors(weights)
        standing = f"{errors:,} of {self.n:,} wrong" if errors else "all right"
        if not self.is_gate:
            part = f" ({shown.start + 1:,} to {shown.stop:,} shown)" if len(shown) < self.n else ""
            return f"The rows: {standing}{part}"
        gate = None if "?" in outputs else gate_giving(tuple(map(int, outputs)))
        return f"It computes {gate}: {standing}" if gate else f"Truth table: {standing}"
