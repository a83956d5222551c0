"""The settings of a neural network."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StrictInt

from mlsteps.core import limits
from mlsteps.core.params import Model, Number, setting, standardize_setting
from mlsteps.core.updates import RULE_TITLES, RuleName

MOST_CLASSES = 8
MOST_LAYERS = 6
MOST_UNITS = 8
MOST_EDITS = 100
LARGEST_EDIT = 1000

Feature = Literal["x", "y", "xx", "yy", "xy", "sin-x", "sin-y"]
FEATURE_NAMES = {"x": "x", "y": "y", "xx": "x²", "yy": "y²", "xy": "xy", "sin-x": "sin x", "sin-y": "sin y"}
ACTIVATION_NAMES = {"tanh": "tanh", "relu": "ReLU", "sigmoid": "sigmoid", "linear": "linear"}


def _checked_edit(edit: list[float]) -> list[float]:
    if len(edit) != 5 or any(place < 0 or place % 1 for place in edit[:4]):
        raise ValueError(
            "Give [epoch, layer, unit, input, weight], the first four as whole numbers from 0 up."
        )
    if abs(edit[4]) > LARGEST_EDIT:
        raise ValueError(f"A weight set by hand can be at most {LARGEST_EDIT:,} in size.")
    return edit


def _penalty(title: str, description: str) -> Any:
    return setting(0.0, title, description, slider=(0, 2), ge=0, le=1e6)


class Params(Model):
    learning_rate: float = setting(
        0.03,
        "Learning rate α",
        "How far each batch moves the weights.",
        primary=True,
        slider=(0.0001, 3),
        log=True,
        gt=0,
        le=1e6,
    )
    activation: Literal["tanh", "relu", "sigmoid", "linear"] = setting(
        "tanh",
        "Activation",
        "What a hidden unit does to its weighted sum.",
        primary=True,
        names=ACTIVATION_NAMES,
    )
    pace: Literal["quick", "epoch", "batch", "slow"] = setting(
        "quick",
        "One step is",
        "Quick: more epochs a step as training goes on. Slow: a point goes through, layer by layer. "
        "The network learns the same at every pace.",
        primary=True,
        names={"quick": "Quick", "epoch": "Epoch", "batch": "Batch", "slow": "Slow"},
    )
    hidden: list[Annotated[StrictInt, Field(ge=1, le=MOST_UNITS)]] = setting(
        [4, 4],
        "Units in each hidden layer",
        "The units in each, such as 4, 2. You can also press + and − on the diagram.",
        max_length=MOST_LAYERS,
    )
    features: list[Feature] = setting(
        ["x", "y"],
        "Inputs",
        "What the network is told about a point. You can also click them on the diagram.",
        names=FEATURE_NAMES,
        max_length=len(FEATURE_NAMES),
    )
    max_epochs: int = setting(
        500,
        "Most epochs",
        "Stop after this many passes through the training points.",
        slider=(1, 5000),
        log=True,
        ge=1,
        le=limits.ITERATIONS,
    )
    batch_size: int | None = setting(
        None,
        "Batch size",
        "Points used for each update. Left empty, it is 10, or a fiftieth of the points if that is more.",
        slider=(1, 50),
        empty="auto",
        ge=1,
        le=limits.POINTS,
    )
    test_share: float = setting(
        0.3, "Test share", "The share of the points held back from training.", slider=(0, 0.9), ge=0, le=0.9
    )
    l1: float = _penalty("L1 penalty", "Adds this / n times the sum of the weights' sizes: many fall to 0.")
    l2: float = _penalty(
        "L2 penalty", "Adds this / 2n times the sum of the weights' squares: all stay small."
    )
    optimizer: RuleName = setting(
        "adam", "Update rule", "How a gradient becomes a change of the weights.", names=RULE_TITLES
    )
    init: Literal["random", "zeros", "equal"] = setting(
        "random", "Starting weights", "Small and random, all 0, or all 0.5."
    )
    task: Literal["auto", "classification", "regression"] = setting(
        "auto",
        "Task",
        "Predict each point's class, or its y from its x. Auto classifies points that have labels.",
        names={"classification": "Classify", "regression": "Fit y"},
        reset_by=("data",),
    )
    standardize: bool = standardize_setting(True)
    tolerance: float = setting(
        0.01,
        "Tolerance",
        "Stop when every training point is right and the loss is below this; or, fitting y, when the "
        "typical error is below this share of y's spread. 0 never stops early.",
        slider=(1e-5, 0.3),
        log=True,
        ge=0,
        le=1,
    )
    edits: list[Annotated[list[Number], AfterValidator(_checked_edit)]] = setting(
        [],
        "Weights set by hand",
        "Each is (epoch, layer, unit, input, weight), and takes effect after that epoch. Input 0 is the bias. "
        "You can also drag the dots on the diagram.",
        reset_by=("data", "seed", "hidden", "features", "task", "init"),
        max_length=MOST_EDITS,
    )
    focus: Annotated[list[StrictInt], Field(min_length=2, max_length=2)] | None = setting(
        None,
        "Chosen unit",
        "The [layer, unit] whose weights the diagram writes out. It changes only the picture.",
        reset_by=("hidden",),
        hidden=True,
    )
