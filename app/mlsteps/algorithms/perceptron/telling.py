"""What is said about each step of the perceptron."""

from collections.abc import Sequence
from functools import lru_cache

from mlsteps.algorithms.perceptron.algorithm import State
from mlsteps.algorithms.perceptron.neuron import Neuron, Weights, weighted_sum
from mlsteps.algorithms.perceptron.params import Params
from mlsteps.core import words
from mlsteps.core.separability import Overlap
from mlsteps.core.words import count
from mlsteps.data.dataset import Dataset
from mlsteps.scene import tex
from mlsteps.scene.marks import hue
from mlsteps.scene.view import Words

DIGITS = 4  # enough for the working to add up on a calculator


@lru_cache(1024)
def num(value: float) -> str:
    return words.num(value, DIGITS)


def _factor(value: float) -> str:
    return f"({num(value)})" if value < 0 else num(value)


def _term(weight: float, name: str) -> str:
    """With its sign: "+ 2x", "− x" or "+ 2 × Age"."""
    if abs(weight) == 1:
        return f"{'−' if weight < 0 else '+'} {name}"
    return words.plus(weight, DIGITS) + (name if len(name) <= 2 else f" × {name}")


def point(values: Sequence[float]) -> str:
    return num(values[0]) if len(values) == 1 else f"({', '.join(map(num, values))})"


def _bit(value: int) -> tuple[str, str]:
    return str(value), hue(value)


class Telling:
    def __init__(self, data: Dataset, params: Params, neuron: Neuron) -> None:
        self.data, self.params, self.neuron, self.width = data, params, neuron, neuron.width
        x = "z" if params.standardize else "x"
        self.input_names = [x] if self.width == 1 else [f"{x}₁", f"{x}₂"]
        self.weight_names = ["w"] if self.width == 1 else ["w₁", "w₂"]
        self.sum_tex = f"w {x} + b" if self.width == 1 else f"w_1 {x}_1 + w_2 {x}_2 + b"
        self.x_tex = x if self.width == 1 else rf"\mathbf{{{x}}}"
        self.w_tex = "w" if self.width == 1 else r"\mathbf{w}"
        self.fires = "≥" if params.at_zero == "fire" else ">"

    def inputs(self, row: int) -> list[float]:
        return [self.neuron.x1[row], self.neuron.x2[row]][: self.width]

    def undecided(self, total: float) -> bool:
        return total == 0 and self.params.at_zero == "mistake"

    def output_text(self, total: float) -> str:
        return "?" if self.undecided(total) else str(self.neuron.output(total, 0))

    def title(self, weights: Weights) -> str:
        """Where the neuron fires, in the units of the plot."""
        *own, bias = self.neuron.own_units(weights)
        if not any(own):
            return f"No line: the sum is {num(bias)} everywhere"
        terms = [_term(w, name) for w, name in zip(own, self.data.columns, strict=False) if w]
        total = " ".join([*terms, words.plus(bias, DIGITS)] if bias else terms)
        return f"Fires where {'−' if total[0] == '−' else ''}{total[2:]} {self.fires} 0"

    def weights(self, weights: Weights) -> str:
        return f"w = {point(weights[: self.width])} and b = {num(weights[2])}"

    def _working(self, weights: Weights, inputs: Sequence[float], total: float) -> str:
        terms = " + ".join(f"{_factor(w)} × {_factor(x)}" for w, x in zip(weights, inputs, strict=False))
        return f"{terms} {words.plus(weights[2], DIGITS)} = {num(total)}"

    def _outcome(self, total: float) -> Words:
        """Follows a sum."""
        if self.undecided(total):
            return [", which counts as wrong for either target"]
        output = self.neuron.output(total, 0)
        if total == 0:
            return [f", which counts as {'firing' if output else 'resting'}: output ", _bit(output)]
        return [f", {'above' if output else 'below'} 0, so the output is ", _bit(output)]

    def _verdict(self, total: float, row: int) -> Words:
        target = int(self.neuron.targets[row])
        right = self.neuron.output(total, target) == target
        return [
            ". The target is ",
            _bit(target),
            ": ",
            ("right", "good") if right else ("a mistake", "bad"),
            ".",
        ]

    def caption(self, state: State, before: State) -> Words:
        if state.overlap:
            return self._no_line(state.overlap)
        if state.row is None:
            return self._start(state) if state.phase == "start" else self._epoch(state)
        name, inputs = (f"Row {state.row + 1:,}", "accent"), self.inputs(state.row)
        if state.phase == "sum":
            working = self._working(state.weights, inputs, state.total)
            return [name, f": multiply each input by its weight and add the bias: {working}."]
        if state.phase == "update":
            way = "low, so add" if state.error > 0 else "high, so subtract"
            rate = num(self.params.learning_rate)
            return [f"Too {way} {rate} × the inputs: now {self.weights(state.weights)}."]
        told = [*self._outcome(state.total), *self._verdict(state.total, state.row)]
        if before.phase == "sum":
            return [name, f"’s sum is {num(state.total)}", *told]
        passed = state.row - (0 if before.row is None else before.row + 1)
        lead = f"{count(passed, 'row')} right. " if passed else ""
        return [lead, name, f": {self._working(state.weights, inputs, state.total)}", *told]

    def _standing(self, state: State) -> str:
        errors, n = self.neuron.errors(state.weights), len(self.data)
        return f"{errors:,} of the {n:,} rows wrong" if errors else "every row right"

    def _start(self, state: State) -> Words:
        if not any(state.weights):
            return [f"Start with all zeros. They make no line yet, and get {self._standing(state)}."]
        verb = "Start with" if self.params.learning else "Check"
        return [f"{verb} {self.weights(state.weights)}. They get {self._standing(state)}."]

    def _epoch(self, state: State) -> Words:
        if not self.params.learning:
            return [f"All the rows are checked: {self.weights(state.weights)} get {self._standing(state)}."]
        epoch = f"Epoch {state.iteration:,}"
        if not state.mistakes:
            return [
                f"{epoch} had ",
                ("no mistakes", "good"),
                f", so learning stops at {self.weights(state.weights)}.",
            ]
        had: Words = [f"{epoch} had ", (count(state.mistakes, "mistake"), "bad")]
        if state.repeats is not None:
            earlier = f"after epoch {state.repeats:,}" if state.repeats else "at the start"
            return [
                *had,
                f" and ends with {self.weights(state.weights)}, exactly as {earlier}. From here it repeats.",
            ]
        return [*had, f". It ends with {self.weights(state.weights)}, which get {self._standing(state)}."]

    def _no_line(self, overlap: Overlap) -> Words:
        zero, one = overlap.shares
        if len(zero) == len(one) == 1:
            rows = " and ".join(f"{row + 1:,}" for row in sorted([*zero, *one]))
            return [f"No line can work: rows {rows} have the same inputs and different targets."]
        among = [
            (
                f"{'is' if len(shares) == 1 else 'lies between'} ",
                {1: "a ", 2: "two ", 3: "three "}[len(shares)],
            )
            for shares in overlap.shares
        ]
        return [
            "No line can work. Whatever lies between points on one side of a line is on that side too, ",
            f"yet the star {''.join(among[1])}",
            ("1" if len(one) == 1 else "1s", hue(1)),
            f" and also {''.join(among[0])}",
            ("0" if len(zero) == 1 else "0s", hue(0)),
            ".",
        ]

    def formula(self, state: State, before: State) -> list[str]:
        if state.overlap:
            return [self._average(shares, state.overlap) for shares in reversed(state.overlap.shares)]
        if state.row is None:
            relation = r"\ge" if self.params.at_zero == "fire" else ">"
            line = (
                rf"{self.w_tex} = {self._tex_point(state.weights)},\; b = {tex.num(state.weights[2], DIGITS)}"
            )
            return [rf"\text{{output}} = 1 \text{{ if }} {self.sum_tex} {relation} 0", line]
        inputs = self.inputs(state.row)
        if state.phase == "update":
            step = rf"{tex.num(self.params.learning_rate, DIGITS)} \times {tex.factor(state.error)}"
            old, new = before.weights, state.weights
            return [
                rf"{self.w_tex} \gets {self.w_tex} + \alpha e {self.x_tex} = {self._tex_point(old)} + {step}"
                rf" \times {self._tex_point(inputs, factor=True)} = \mathbf{{{self._tex_point(new)}}}",
                rf"b \gets b + \alpha e = {tex.num(old[2], DIGITS)} + {step} = {tex.bold(new[2], DIGITS)}",
            ]
        terms = " + ".join(
            rf"{tex.factor(w, DIGITS)} \times {tex.factor(x, DIGITS)}"
            for w, x in zip(state.weights, inputs, strict=False)
        )
        total = rf"{self.sum_tex} = {terms} {tex.plus(state.weights[2], DIGITS)} = {tex.bold(state.total, DIGITS)}"
        if state.phase == "sum":
            return [total]
        target = int(self.neuron.targets[state.row])
        error = rf"e = \text{{target}} - \text{{output}} = {target} - {target - state.error} = {tex.bold(state.error)}"
        return [total, error]

    def _tex_point(self, values: Sequence[float], factor: bool = False) -> str:
        if self.width == 1:
            return (tex.factor if factor else tex.num)(values[0], DIGITS)
        return rf"({tex.num(values[0], DIGITS)},\, {{{tex.num(values[1], DIGITS)}}})"

    def _average(self, shares: dict[int, float], overlap: Overlap) -> str:
        terms = " + ".join(
            rf"{tex.num(share)} \times {self._tex_point(self.data.points[row].tolist(), factor=True)}"
            for row, share in shares.items()
        )
        return rf"\text{{star}} = {terms}" + (
            f" = {self._tex_point(overlap.spot)}" if len(shares) == 2 else ""
        )

    def why(self, weights: Weights, x1: float, x2: float, row: int | None) -> Words:
        """The weighted sum at any inputs, which are those of `row` if it is given."""
        total = weighted_sum(weights, x1, x2)
        working = self._working(weights, [x1, x2][: self.width], total)
        if row is None:
            return [f"Here the sum is {working}", *self._outcome(total), "."]
        name = (f"Row {row + 1:,}", hue(int(self.neuron.targets[row])))
        return [name, f": {working}", *self._outcome(total), *self._verdict(total, row)]
