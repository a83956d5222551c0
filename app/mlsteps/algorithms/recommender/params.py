"""The settings of the recommender."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from mlsteps.algorithms.recommender.ratings import LONGEST_NAME, Repeats
from mlsteps.core import limits
from mlsteps.core.params import Model, setting

Similarity = Literal["centred", "pearson", "cosine"]
Name = Annotated[str, BeforeValidator(lambda name: str(name) if type(name) is int else name)]

FACTORIZATION: dict[str, Any] = {"when": {"method": ["factorization"]}}
NEIGHBOURS: dict[str, Any] = {"when": {"method": ["neighbours"]}}


def _name_setting(kind: str) -> Any:
    description = f"The {kind}, by name, whose gap is worked out in full. A large table is shown around it."
    return setting(
        None, f"Follow {kind}", description, empty="auto", reset_by=["data"], max_length=LONGEST_NAME
    )


class Params(Model):
    method: Literal["factorization", "neighbours"] = setting(
        "factorization",
        "Method",
        "Learn everyone's taste, or ask the users who are most alike.",
        primary=True,
    )
    l2: float = setting(
        1.0,
        "Regularization λ",
        "What large tastes, traits and offsets cost.",
        primary=True,
        slider=(0, 10),
        ge=0,
        le=1e9,
        **FACTORIZATION,
    )
    factors: int = setting(
        2,
        "Factors",
        "How many numbers describe a taste. The plane shows the first two.",
        primary=True,
        slider=(1, 10),
        ge=1,
        le=10,
        **FACTORIZATION,
    )
    max_iterations: int = setting(
        40,
        "Most rounds",
        "A round moves the users, then the items.",
        slider=(1, 200),
        ge=1,
        le=limits.ITERATIONS,
        **FACTORIZATION,
    )
    tolerance: float = setting(
        0.001,
        "Tolerance",
        "Stop when a round lowers the cost by less than this share. 0 runs all the rounds.",
        ge=0,
        le=1,
        **FACTORIZATION,
    )
    k: int = setting(
        10,
        "Neighbours k",
        "How many of the most similar users have a say.",
        primary=True,
        slider=(1, 40),
        ge=1,
        le=1000,
        **NEIGHBOURS,
    )
    similarity: Similarity = setting(
        "centred",
        "Similarity",
        "Centred cosine takes off each user's mean, and counts a gap as 0. Pearson is the correlation over the "
        "items that both rated. Cosine takes the ratings as they are.",
        primary=True,
        names={"centred": "Centred cosine"},
        **NEIGHBOURS,
    )
    offsets: bool = setting(
        True,
        "Allow for generous users",
        "Average how far the neighbours' ratings are from their own means, and not the ratings themselves.",
        **NEIGHBOURS,
    )
    test_share: float = setting(
        0.2, "Held-out share", "Ratings hidden from the method, to test it.", slider=(0, 0.5), ge=0, lt=1
    )
    user: Name | None = _name_setting("user")
    item: Name | None = _name_setting("item")
    zero_is_unrated: bool = setting(False, "0 means unrated", "Take a rating of 0 for a gap.")
    repeats: Repeats = setting(
        "refuse", "Repeated ratings", "What counts when a user rated one item twice, and differently."
    )
