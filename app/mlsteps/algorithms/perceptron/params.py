"""The settings of the perceptron."""

from typing import Literal

from mlsteps.core import limits
from mlsteps.core.params import Model, Number, setting, standardize_setting

AtZero = Literal["fire", "rest", "mistake"]

# With no `max_epochs`, a run that is getting nowhere stops sooner than one that is nearly there.
AUTO_EPOCHS, AUTO_MISTAKES, AUTO_LEAST_EPOCHS = 200, 5000, 10


class Params(Model):
    learn: bool = setting(
        True, "Learn from mistakes", "Turn this off to check your own weights, unchanged.", primary=True
    )
    learning_rate: float = setting(
        0.1,
        "Learning rate α",
        "A mistake changes each weight by this many times its input.",
        primary=True,
        slider=(0.01, 2),
        log=True,
        when={"learn": [True]},
        ge=0,
        le=1e6,
    )
    weights: list[Number] | None = setting(
        None,
        "Weights",
        "The weights to start from, one an input. You can also drag the starting line.",
        primary=True,
        empty="zeros",
        reset_by=("data",),
        min_length=1,
        max_length=2,
    )
    bias: Number = setting(
        0.0,
        "Bias b",
        "The bias to start from. It slides the line without turning it.",
        primary=True,
        slider=(-2, 2),
        reset_by=("data",),
    )
    at_zero: AtZero = setting(
        "fire",
        "A sum of exactly 0",
        "Textbooks differ: the output is 1, or 0, or wrong whatever the target.",
        names={"fire": "Fires", "rest": "Rests", "mistake": "Is wrong"},
    )
    max_epochs: int | None = setting(
        None,
        "Most epochs",
        f"Stop after this many passes through the rows. Left empty: after {AUTO_EPOCHS}, "
        f"or from epoch {AUTO_LEAST_EPOCHS} on once there have been {AUTO_MISTAKES:,} mistakes.",
        slider=(1, 1000),
        log=True,
        empty="auto",
        when={"learn": [True]},
        ge=1,
        le=limits.ITERATIONS,
    )
    detail: Literal["auto", "row", "mistake", "epoch"] = setting(
        "auto",
        "Show each",
        "What gets steps of its own. Auto starts in detail and then speeds up. The learning is the same.",
    )
    standardize: bool = standardize_setting(False)

    @property
    def learning(self) -> bool:
        return self.learn and self.learning_rate > 0

    def out_of_epochs(self, epochs: int, mistakes: int) -> bool:
        if self.max_epochs is not None:
            return epochs >= self.max_epochs
        return epochs >= (AUTO_EPOCHS if mistakes < AUTO_MISTAKES else AUTO_LEAST_EPOCHS)
