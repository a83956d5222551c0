"""The settings of polynomial regression."""

from typing import Any, Self

from pydantic import model_validator

from mlsteps.core import limits
from mlsteps.core.errors import Refusal
from mlsteps.core.params import Model, setting

MOST_DEGREE = 20


def ridge_setting(**control: Any) -> Any:
    description = "Adds λ times the squared weights (for x scaled to ±1) to the summed squared error. The constant is free."
    return setting(
        0.0, "Ridge λ", description, slider=(0.0001, 1000), log=True, ge=0, le=limits.NUMBER, **control
    )


class Params(Model):
    degree: int = setting(
        9,
        "Highest degree",
        "Each degree up to this is fitted in turn.",
        primary=True,
        slider=(0, 15),
        ge=0,
        le=MOST_DEGREE,
    )
    l2: float = ridge_setting(primary=True)
    test_share: float = setting(
        0.1, "Test share", "Kept back for one last, fair look.", slider=(0, 0.3), ge=0, lt=1
    )
    validation_share: float | None = setting(
        None,
        "Validation share",
        "Kept back to compare degrees. Unless set, twice the test share, and at most a third of the rest.",
        slider=(0, 0.6),
        empty="auto",
        ge=0,
        lt=1,
    )

    @property
    def validation(self) -> float:
        if self.validation_share is None:
            return min(2 * self.test_share, (1 - self.test_share) / 3)
        return self.validation_share

    @model_validator(mode="after")
    def _some_left_to_train_on(self) -> Self:
        if self.test_share + self.validation >= 1:
            raise Refusal(
                "params.validation_share", "With the test share, this leaves nothing to train on. Lower it."
            )
        return self
