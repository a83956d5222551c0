"""The settings of the support vector machine."""

from typing import Literal

from mlsteps.core import limits
from mlsteps.core.pace import Detail, detail_setting
from mlsteps.core.params import Model, setting, standardize_setting


class Params(Model):
    kernel: Literal["linear", "rbf", "polynomial"] = setting(
        "rbf",
        "Kernel",
        "How alike two points count as being. A linear kernel gives a straight boundary; the others bend.",
        primary=True,
        names={"rbf": "RBF"},
    )
    c: float = setting(
        1.0,
        "Strictness C",
        "The price of a point inside the margin, and the most that a multiplier can be.",
        primary=True,
        slider=(0.001, 10_000),
        log=True,
        ge=1e-12,
        le=1e12,
    )
    gamma: float | None = setting(
        None,
        "Sharpness γ",
        "The larger it is, the more the boundary can twist. Left empty, it suits the data’s spread.",
        primary=True,
        slider=(0.001, 100),
        log=True,
        empty="auto",
        when={"kernel": ["rbf", "polynomial"]},
        gt=0,
        le=limits.NUMBER,
    )
    degree: int = setting(
        3, "Degree", "The d of (γ x·x′ + r)ᵈ.", slider=(1, 6), when={"kernel": ["polynomial"]}, ge=1, le=6
    )
    coef0: float = setting(
        1.0,
        "Constant r",
        "The r of (γ x·x′ + r)ᵈ. At 0, the lower powers are left out.",
        slider=(0, 5),
        when={"kernel": ["polynomial"]},
        ge=0,
        le=1e12,
    )
    standardize: bool = standardize_setting(False)
    shortcuts: bool = setting(
        True, "Shortcuts", "When the pairs zigzag, move many multipliers at once. The answer is the same."
    )
    max_iterations: int = setting(
        limits.ITERATIONS,
        "Most iterations",
        "Stop after this many moves.",
        slider=(1, limits.ITERATIONS),
        log=True,
        ge=1,
        le=limits.ITERATIONS,
    )
    tolerance: float = setting(
        1e-5,
        "Tolerance",
        "Stop when no pair disagrees about the bias by more than this. At 0, only rounding is forgiven.",
        slider=(1e-8, 1),
        log=True,
        ge=0,
        le=1,
    )
    detail: Detail = detail_setting("Pair")
