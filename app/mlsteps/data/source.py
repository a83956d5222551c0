"""The `data` of a spec: listed points, or a preset."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import Field, StrictInt, StrictStr, model_validator

from mlsteps.core import limits
from mlsteps.core.arrays import Floats, frozen
from mlsteps.core.errors import Refusal, quoted
from mlsteps.core.params import Model, Number
from mlsteps.core.words import count
from mlsteps.data.catalogue import preset_named, presets_for
from mlsteps.data.dataset import Dataset, encode_labels

_FILE_BYTES = 100 * 2**20

Columns = Sequence[Any]  # those that a person chose, in order; None for one that is left to us


class Reading(NamedTuple):
    data: dict[str, Any]  # as in a spec
    notes: Sequence[str] = ()  # on how the file was read


class Source(Model):
    """The base of every kind of `data`. On its own, it is the data of an algorithm that takes none."""

    def load(self) -> Any:
        """What the algorithm's `steps()` and view receive."""
        return None

    def filled(self) -> dict[str, Any]:
        """This source as it stands in a spec, with every default filled in."""
        return {name: value for name, value in self if value is not None}

    @classmethod
    def offered(cls, wanted: tuple[str, ...]) -> list[dict[str, Any]]:
        """The presets that an algorithm lists, each with at least `id` and `title`."""
        return []

    @classmethod
    def from_file(cls, content: bytes, columns: Columns, options: Mapping[str, Any]) -> Reading:
        """From the bytes of a person's file. `options` has those of a table's `Options` that they set."""
        raise Refusal("file", "This algorithm reads no file. Leave it out.")

    @classmethod
    def from_python(cls, value: Any, columns: Columns) -> dict[str, Any]:
        """A spec's `data`, from an array or the like that was given to `mlsteps.run`."""
        raise Refusal("points", "This algorithm takes no data. Leave it out.")

    @classmethod
    def from_path(
        cls, path: Path, columns: Columns = (), options: Mapping[str, Any] | None = None
    ) -> Reading:
        try:
            with path.open("rb") as stream:
                content = stream.read(_FILE_BYTES + 1)
        except OSError as error:
            raise Refusal("file", f"{quoted(str(path))} cannot be read: {error.strerror}.") from None
        if len(content) > _FILE_BYTES:
            raise Refusal("file", f"The file is over {_FILE_BYTES // 2**20} MB. Use a smaller one.")
        return cls.from_file(content, columns, options or {})


class PointSource(Source):
    points: list[Any] | None = Field(None, description="A list of [x, y].")
    labels: list[Any] | None = Field(None, description="Each point's class: text or a whole number.")
    columns: list[Annotated[StrictStr, Field(max_length=200)]] | None = Field(None, max_length=200)
    frame: Annotated[list[Number], Field(min_length=4, max_length=4)] | None = Field(
        None, description="[x from, x to, y from, y to]: the least that the plot shows."
    )
    preset: str | None = None
    n: int | None = Field(None, ge=1, le=limits.POINTS)
    noise: float | None = Field(None, ge=0, le=10)
    seed: StrictInt | None = Field(None, ge=0, le=limits.SEED, description="Draws another sample.")

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.points is None) == (self.preset is None):
            raise ValueError("Give either `points` or `preset`.")
        listed = self.preset is None
        for name in ("n", "noise", "seed") if listed else ("labels", "columns", "frame"):
            if getattr(self, name) is not None:
                raise Refusal(
                    f"data.{name}", f"This goes with `{'preset' if listed else 'points'}`. Remove it."
                )
        if self.frame and not (self.frame[0] < self.frame[1] and self.frame[2] < self.frame[3]):
            raise Refusal("data.frame", "Give [x from, x to, y from, y to], each range rising.")
        return self

    def filled(self) -> dict[str, Any]:
        given = super().filled()
        if self.preset is None:
            return given
        return {"preset": self.preset, **preset_named(self.preset).settings, **given}

    def load(self) -> Dataset:
        if self.points is None:
            settings = self.filled()
            return preset_named(settings.pop("preset")).load(settings)
        points = _as_array(self.points, len(self.columns or "xy"))
        width = points.shape[1]
        columns = self.columns or (["x", "y"][:width] if width <= 2 else [f"x{i + 1}" for i in range(width)])
        if len(columns) != width:
            raise Refusal("data.columns", f"Give one name a column: {width}, not {len(columns)}.")
        if self.labels is None:
            return Dataset(points, columns, frame=self.frame)
        _check_labels(self.labels, len(points))
        return Dataset(points, columns, *encode_labels(self.labels), frame=self.frame)

    @classmethod
    def offered(cls, wanted: tuple[str, ...]) -> list[dict[str, Any]]:
        return [preset.describe() for preset in presets_for(wanted)]


def _as_array(rows: list[Any], width_if_empty: int) -> Floats:
    if len(rows) > limits.POINTS:
        raise Refusal(
            "data.points", f"There are {len(rows):,} points; the limit is {limits.POINTS:,}. Use fewer."
        )
    if not rows:
        return frozen(np.empty((0, width_if_empty)))
    # Whole-list passes first: a Python loop over 100,000 rows is only for naming the faulty one.
    if set(map(type, rows)) == {list} and len(set(map(len, rows))) == 1 and rows[0]:
        values = list(chain.from_iterable(rows))
        if set(map(type, values)) <= {int, float}:
            with suppress(OverflowError):
                points = np.array(values, dtype=np.float64).reshape(len(rows), -1)
                if np.abs(points).max() <= limits.NUMBER:
                    return frozen(points)
    index, cause = next((i, cause) for i, row in enumerate(rows) if (cause := _fault(row, rows[0])))
    raise Refusal(f"data.points.{index}", cause)


def _fault(row: Any, first: list[Any]) -> str | None:
    if type(row) is not list or not row:
        return f"A point is a list of numbers such as [1.5, 2], not {quoted(row)}."
    if len(row) != len(first):
        return f"This point has {count(len(row), 'number')} and the first has {len(first)}. Make them alike."
    for value in row:
        if type(value) not in (int, float) or value != value:
            return f"{quoted(value)} is not a number. Correct it or leave the point out."
        if abs(value) > limits.NUMBER:
            return f"Numbers can be at most {limits.NUMBER:g} in size. Use larger units."
    return None


def _check_labels(labels: list[Any], points: int) -> None:
    if len(labels) != points:
        raise Refusal("data.labels", f"Give one label a point: {points:,}, not {len(labels):,}.")
    plain = set(map(type, labels)) <= {int, str}
    for label in set(labels) if plain else labels:
        if not ((type(label) is int and abs(label) < 2**53) or (type(label) is str and len(label) <= 200)):
            raise Refusal(
                "data.labels",
                f"A label is a whole number or text of up to 200 characters, not {quoted(label)}.",
            )
