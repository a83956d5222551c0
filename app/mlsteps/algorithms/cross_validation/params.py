"""The settings of cross-validation."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from mlsteps.algorithms.polynomial.params import ridge_setting
from mlsteps.core import limits
from mlsteps.core.errors import quoted
from mlsteps.core.params import Model, setting

MOST_FOLDS = 5000


class Params(Model):
    model: Literal["auto", "knn", "polynomial"] = setting(
        "auto",
        "Choose",
        "Automatic takes k-NN for points with classes, and a polynomial for others.",
        primary=True,
        names={"auto": "Automatic", "knn": "k", "polynomial": "Degree"},
        reset_by=("data",),
    )
    folds: int | Literal["loo"] = setting(
        5,
        "Folds",
        "How many parts to split into. Type loo to leave out one point at a time.",
        primary=True,
        slider=(2, 20),
    )
    values: list[Annotated[int, Field(ge=0, le=limits.POINTS)]] | None = setting(
        None,
        "Values to try",
        "The ks or the degrees, with commas between.",
        primary=True,
        empty="the usual",
        reset_by=("model", "data"),
        min_length=1,
        max_length=200,
    )
    standardize: bool = setting(
        False,
        "Standardize",
        "For k-NN. The scaling is fitted inside each fold, without the held-out points.",
        when={"model": ["auto", "knn"]},
    )
    l2: float = ridge_setting(when={"model": ["auto", "polynomial"]})

    @field_validator("folds", mode="before")
    @classmethod
    def _a_count_or_loo(cls, folds: Any) -> Any:
        if folds != "loo" and not (
            type(folds) in (int, float) and 2 <= folds <= MOST_FOLDS and folds % 1 == 0
        ):
            raise ValueError(f"Give a whole number from 2 to {MOST_FOLDS:,}, or 'loo'; not {quoted(folds)}.")
        return folds
