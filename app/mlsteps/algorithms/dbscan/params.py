"""The settings of DBSCAN."""

from mlsteps.core import limits
from mlsteps.core.distances import Metric, metric_setting
from mlsteps.core.params import Model, setting, standardize_setting


class Params(Model):
    eps: float = setting(
        0.7,
        "Radius ε",
        "Points this close, or closer, are neighbours. You can also drag its line on the chart.",
        primary=True,
        slider=(0.05, 3),
        log=True,
        ge=1 / limits.NUMBER,
        le=limits.NUMBER,
    )
    min_points: int = setting(
        4,
        "Points needed",
        "A core point has at least this many points within ε, itself included.",
        primary=True,
        slider=(1, 30),
        ge=1,
        le=limits.POINTS,
    )
    metric: Metric = metric_setting()
    standardize: bool = standardize_setting(False)
