"""The settings of PCA."""

from mlsteps.core import limits
from mlsteps.core.params import Model, Pair, setting, standardize_setting

MOST_COLUMNS = 50


class Params(Model):
    standardize: bool = standardize_setting(False, primary=True)
    angle: float = setting(
        110.0,
        "First guess, degrees",
        "With two columns, the axis to start from.",
        primary=True,
        slider=(0, 180),
        when={"columns": [2]},
        ge=-360,
        le=360,
    )
    direction: Pair | None = setting(
        None,
        "First guess",
        "Instead of an angle, as dragged.",
        hidden=True,
        reset_by=("angle", "data", "standardize"),
    )
    keep: int | None = setting(
        None,
        "Components kept",
        "For the reconstruction. Unless set, one of two columns, and two of more.",
        slider=(1, 4),
        empty="auto",
        reset_by=("data",),
        ge=1,
        le=MOST_COLUMNS,
    )
    max_iterations: int = setting(
        20,
        "Most iterations",
        "Of power iteration. The components are then worked out exactly.",
        slider=(0, 100),
        ge=0,
        le=limits.ITERATIONS,
    )
    regression: bool = setting(
        False,
        "Regression line",
        "With two columns, show the line that predicts y from x.",
        when={"columns": [2]},
    )
