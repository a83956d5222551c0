"""The settings of the race."""

from typing import Literal

from pydantic import field_validator

from mlsteps.algorithms.optimizers.landscapes import LANDSCAPES
from mlsteps.core import limits
from mlsteps.core.params import Model, Number, setting
from mlsteps.core.updates import RULE_TITLES, RuleName

Method = Literal[RuleName, "newton", "annealing"]
TITLES = RULE_TITLES | {"newton": "Newton", "annealing": "Annealing"}


class Params(Model):
    function: Literal[
        "bowl", "ravine", "saddle", "rosenbrock", "himmelblau", "many-minima", "convex", "non-convex"
    ] = setting(
        "ravine",
        "Function",
        "The landscape to descend.",
        primary=True,
        when={"formula": [None]},
        names={name: landscape.title for name, landscape in LANDSCAPES.items()},
    )
    formula: str | None = setting(
        None,
        "Your formula",
        "Such as x^2 + 3sin(2y). Use + - * / ^, pi, e, sin, cos, tan, tanh, exp, log, sqrt and abs.",
        primary=True,
        empty="a formula in x, y",
        reset_by=("function",),
    )
    methods: list[Method] = setting(
        ["descent", "momentum", "adam"],
        "Methods",
        "Who takes part.",
        primary=True,
        names=TITLES,
        max_length=16,
    )
    learning_rate: float = setting(
        0.05,
        "Learning rate α",
        "Shared by all but Newton and annealing, which have none.",
        primary=True,
        slider=(0.0001, 2),
        log=True,
        gt=0,
        le=limits.NUMBER,
    )
    follow: Method = setting(
        "adam", "Show the arithmetic of", "If it is not racing, the last method that is.", names=TITLES
    )
    max_iterations: int = setting(
        200,
        "Most iterations",
        "Stop after this many steps.",
        slider=(1, 2000),
        log=True,
        ge=1,
        le=limits.ITERATIONS,
    )
    momentum: float = setting(
        0.9,
        "Momentum β",
        "The share of its speed that momentum, Nesterov or Adam keeps.",
        slider=(0, 0.99),
        ge=0,
        lt=1,
    )
    temperature: float = setting(
        3.0,
        "Temperature",
        "Annealing starts this hot, in the function's units, and cools a thousandfold over the run.",
        slider=(0.01, 1000),
        log=True,
        ge=1e-100,
        le=limits.NUMBER,
    )
    start: list[Number] | None = setting(
        None,
        "Start",
        "x, y. You can also drag it.",
        empty="the usual",
        reset_by=("function",),
        min_length=1,
        max_length=2,
    )
    tolerance: float = setting(
        1e-6,
        "Tolerance",
        "A method stops when its gradient and its step are both shorter than this. 0 never stops early.",
        slider=(1e-10, 0.1),
        log=True,
        ge=0,
        le=1,
    )

    @field_validator("methods")
    @classmethod
    def _some_and_each_once(cls, methods: list[Method]) -> list[Method]:
        if not methods:
            raise ValueError("Choose at least one method.")
        return list(dict.fromkeys(methods))
