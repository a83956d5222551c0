"""A formula as a function of x and y, with its exact first and second derivatives."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from mlsteps.algorithms.optimizers.formula import FUNCTIONS, Node
from mlsteps.core.arrays import Floats

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    "sign": np.sign,
    **{name: getattr(np, name) for name in FUNCTIONS},
}
X, Y, ZERO, ONE = range(4)


class Function:
    """Each distinct part of the formula and its derivatives is one line of a tape, and is computed once."""

    def __init__(self, tree: Node) -> None:
        self._tape: list[tuple[Any, ...]] = [("x",), ("y",), ("number", 0.0), ("number", 1.0)]
        self._lines = {entry: line for line, entry in enumerate(self._tape)}
        self._slopes = {(X, X): ONE, (X, Y): ZERO, (Y, X): ZERO, (Y, Y): ONE}
        self._value = self._record(tree)
        self._gradient = [self._derive(self._value, by) for by in (X, Y)]
        self._hessian = [self._derive(slope, by) for slope in self._gradient for by in (X, Y)]
        self.uses_y = self._gradient[1] != ZERO

    def value(self, point: Floats) -> float:
        return float(self._run(point[0], point[1], [self._value])[0])

    def values(self, x: Floats, y: Floats) -> Floats:
        return np.asarray(self._run(x, y, [self._value])[0] + np.zeros_like(x))

    def gradient(self, point: Floats) -> Floats:
        return np.array(self._run(point[0], point[1], self._gradient))

    def hessian(self, point: Floats) -> Floats:
        return np.array(self._run(point[0], point[1], self._hessian)).reshape(2, 2)

    def _run(self, x: Any, y: Any, wanted: list[int]) -> list[Any]:
        found = [x, y]
        for op, *args in self._tape[2 : max(wanted) + 1]:
            if op == "number":
                found.append(np.float64(args[0]))
            elif len(args) == 2:
                found.append(_OPERATIONS[op](found[args[0]], found[args[1]]))
            else:
                found.append(_OPERATIONS[op](found[args[0]]))
        return [found[line] for line in wanted]

    def _record(self, tree: Node) -> int:
        return self._line(tree.op, *([tree.value] if tree.op == "number" else map(self._record, tree.args)))

    def _line(self, op: str, *args: Any) -> int:
        """Sums with 0 and products with 0 or 1 are left out: a term that is absent must not give 0 × ∞."""
        if op in ("+", "-") and args[1] == ZERO:
            return int(args[0])
        if (op == "+" and args[0] == ZERO) or (op == "*" and args[0] == ONE):
            return int(args[1])
        if op in ("*", "^") and args[1] == ONE:
            return int(args[0])
        if (op == "*" and ZERO in args) or (op in ("/", "neg") and args[0] == ZERO):
            return ZERO
        if (op, *args) not in self._lines:
            self._lines[op, *args] = len(self._tape)
            self._tape.append((op, *args))
        return self._lines[op, *args]

    def _derive(self, line: int, by: int) -> int:
        # Earlier lines first, so that a long formula needs no deep recursion.
        for earlier in range(ZERO, line + 1):
            if (earlier, by) not in self._slopes:
                self._slopes[earlier, by] = self._chain_rule(earlier, by)
        return self._slopes[line, by]

    def _chain_rule(self, line: int, by: int) -> int:
        op, *args = self._tape[line]
        if op in ("number", "sign"):
            return ZERO
        a, b, da, db = args[0], args[-1], self._slopes[args[0], by], self._slopes[args[-1], by]
        if da == db == ZERO:
            return ZERO
        make = self._line
        match op:
            case "+" | "-":
                return make(op, da, db)
            case "*":
                return make("+", make("*", da, b), make("*", a, db))
            case "/":
                return make("/", make("-", da, make("*", line, db)), b)
            case "^":
                kind, *power = self._tape[b]
                less = make("number", power[0] - 1) if kind == "number" else make("-", b, ONE)
                by_base = make("*", make("*", b, make("^", a, less)), da)
                by_power = ZERO if db == ZERO else make("*", make("*", line, make("log", a)), db)
                return make("+", by_base, by_power)
        outer: dict[str, Callable[[], int]] = {
            "neg": lambda: make("number", -1.0),
            "sin": lambda: make("cos", a),
            "cos": lambda: make("neg", make("sin", a)),
            "tan": lambda: make("+", ONE, make("*", line, line)),
            "tanh": lambda: make("-", ONE, make("*", line, line)),
            "exp": lambda: line,
            "log": lambda: make("/", ONE, a),
            "sqrt": lambda: make("/", make("number", 0.5), line),
            "abs": lambda: make("sign", a),
        }
        return make("*", outer[op](), da)
