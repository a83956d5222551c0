"""The spec: all that a run depends on."""

from dataclasses import dataclass
from typing import Any, Literal

import orjson
from pydantic import Field

from mlsteps.core import limits
from mlsteps.core.errors import Refusal, validated
from mlsteps.core.params import Model
from mlsteps.data.dataset import Dataset
from mlsteps.registry import algorithm_named
from mlsteps.scene.definition import Algorithm


class Spec(Model):
    version: Literal[1] = 1
    algorithm: str = Field(examples=["kmeans"])
    seed: int = Field(0, ge=0, le=limits.SEED)
    params: dict[str, Any] = Field({}, description="As the algorithm's `params` schema has them.")
    data: dict[str, Any] | None = Field(
        None, description="`points`, with optional `labels` and `columns`; or `preset`, `n`, `noise`, `seed`."
    )


@dataclass(frozen=True)
class Job:
    """A checked spec, ready to run."""

    spec: dict[str, Any]  # with every default filled in
    algorithm: Algorithm
    params: Model
    data: Any


def parse_json(text: bytes | str, field: str = "spec") -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(
            field, f"This is not strict JSON ({place}: {error.msg}). Numbers must be finite."
        ) from None


def prepare(given: Any) -> Job:
    spec = validated(Spec, given, "")
    algorithm = algorithm_named(spec.algorithm)
    params = validated(algorithm.params, spec.params, "params")
    source = validated(algorithm.source, spec.data or dict(algorithm.data), "data")
    data = source.load()
    if isinstance(data, Dataset):
        _check_size(data, algorithm)
    filled = dict(spec) | {"params": params.model_dump(), "data": source.filled()}
    return Job(filled, algorithm, params, data)


def _check_size(data: Dataset, algorithm: Algorithm) -> None:
    if len(data) > algorithm.most_points:
        raise Refusal(
            "data.points",
            f"{algorithm.title} takes at most {algorithm.most_points:,} points, not {len(data):,}. Use fewer.",
        )
    fewest, most = algorithm.columns
    if not fewest <= (width := data.points.shape[1]) <= most:
        wanted = str(most) if fewest == most else f"{fewest} to {most}"
        raise Refusal("data.points", f"{algorithm.title} needs {wanted} numbers a point, not {width}.")
