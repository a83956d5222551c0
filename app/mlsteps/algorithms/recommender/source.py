"""The `data` of a spec: listed ratings, or a preset."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from pydantic import Field, StrictInt, model_validator

from mlsteps.algorithms.recommender.presets import PRESETS
from mlsteps.algorithms.recommender.ratings import LONGEST_NAME, MOST_ITEMS, MOST_RATINGS, MOST_USERS, Ratings
from mlsteps.core import limits
from mlsteps.core.arrays import Ints
from mlsteps.core.errors import Refusal, quoted, unknown, validated
from mlsteps.data.source import Columns, Reading, Source


class RatingSource(Source):
    ratings: list[Any] | None = Field(None, description="A list of [user, item, rating].")
    users: list[Any] | None = Field(None, description="The rows' order, and users who have rated nothing.")
    items: list[Any] | None = Field(None, description="The columns' order, and items that nobody has rated.")
    preset: str | None = None
    n: int | None = Field(None, ge=1, le=MOST_RATINGS, description="How many ratings to draw.")
    noise: float | None = Field(None, ge=0, le=10)
    seed: StrictInt | None = Field(None, ge=0, le=limits.SEED, description="Draws another sample.")

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.ratings is None) == (self.preset is None):
            raise ValueError("Give either `ratings`, as a list of [user, item, rating], or `preset`.")
        if self.preset is None:
            kind, allowed = "listed ratings", ["ratings", "users", "items"]
        elif self.preset in PRESETS:
            kind, allowed = "this preset", ["preset", *PRESETS[self.preset].settings]
        else:
            raise Refusal("data.preset", unknown("preset", self.preset, PRESETS))
        for name, value in self:
            if value is not None and name not in allowed:
                raise Refusal(f"data.{name}", f"This does not go with {kind}. Remove it.")
        return self

    def filled(self) -> dict[str, Any]:
        given = super().filled()
        return (
            given
            if self.preset is None
            else {"preset": self.preset, **PRESETS[self.preset].settings, **given}
        )

    def load(self) -> Ratings:
        if self.ratings is None:
            settings = self.filled()
            return PRESETS[settings.pop("preset")].make(**settings)
        if len(self.ratings) > MOST_RATINGS:
            raise _too_many("ratings", len(self.ratings), MOST_RATINGS)
        for index, row in enumerate(self.ratings):
            if type(row) is not list or len(row) != 3:
                raise Refusal(
                    f"data.ratings.{index}", f"A rating is [user, item, number], not {quoted(row)}."
                )
            if type(row[2]) not in (int, float) or not abs(row[2]) <= limits.NUMBER:
                raise Refusal(
                    f"data.ratings.{index}",
                    f"A rating is a number of at most {limits.NUMBER:g} in size, not {quoted(row[2])}. "
                    "For a gap, leave the rating out.",
                )
        users, user = _numbered("users", self.users or [], [row[0] for row in self.ratings], MOST_USERS)
        items, item = _numbered("items", self.items or [], [row[1] for row in self.ratings], MOST_ITEMS)
        return Ratings(users, items, user, item, np.array([row[2] for row in self.ratings], np.float64))

    @classmethod
    def from_file(cls, content: bytes, columns: Columns, options: Mapping[str, Any]) -> Reading:
        from mlsteps.algorithms.recommender.reading import ratings_in
        from mlsteps.data.tables import Options, read_table

        return ratings_in(read_table(content, validated(Options, options, "")), columns)

    @classmethod
    def from_python(cls, value: Any, columns: Columns) -> dict[str, Any]:
        from mlsteps.algorithms.recommender.reading import ratings_of

        return ratings_of(value, columns)

    @classmethod
    def offered(cls, wanted: tuple[str, ...]) -> list[dict[str, Any]]:
        return [
            {"id": id, "title": PRESETS[id].title, "settings": dict(PRESETS[id].settings)} for id in wanted
        ]


def listed(table: Ratings) -> dict[str, Any]:
    """Any table as a spec lists it."""
    cells = zip(table.user.tolist(), table.item.tolist(), table.value.tolist(), strict=True)
    ratings = [[table.users[user], table.items[item], value] for user, item, value in cells]
    return {"ratings": ratings, "users": list(table.users), "items": list(table.items)}


def _numbered(kind: str, declared: list[Any], used: list[Any], most: int) -> tuple[list[str], Ints]:
    """The names in order of first appearance, and the place of each that is used. 7 and "7" are one name."""
    every = [*declared, *used]
    distinct = dict.fromkeys(every) if set(map(type, every)) <= {int, str} else every
    for name in distinct:
        whole = type(name) is int and abs(name) < 2**53
        if not (whole or (type(name) is str and name.strip() and len(name) <= LONGEST_NAME)):
            raise Refusal(
                f"data.{kind}",
                f"A name is a whole number or text of 1 to {LONGEST_NAME} characters, not {quoted(name)}.",
            )
    places = {name: place for place, name in enumerate(dict.fromkeys(map(str, distinct)))}
    if len(places) > most:
        raise _too_many(kind, len(places), most)
    place_of = {name: places[str(name)] for name in distinct}
    return list(places), np.fromiter(map(place_of.__getitem__, used), np.int64, len(used))


def _too_many(kind: str, found: int, most: int) -> Refusal:
    return Refusal(f"data.{kind}", f"There are {found:,} {kind}; the limit is {most:,}. Use fewer.")
