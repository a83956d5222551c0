"""The same run from Python, in one call."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlsteps.core.errors import Refusal
from mlsteps.runner import Runner


class Run:
    """A finished run. Iterating over it gives the step records, without scenes."""

    def __init__(self, spec: Mapping[str, Any]) -> None:
        start, _, end = Runner(spec, scene=False, at="end").records()
        self.spec: dict[str, Any] = start["spec"]
        self.status: str = end["status"]
        self.message: str = end["message"]
        self.result: dict[str, Any] = end["result"]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (record for record in Runner(self.spec, scene=False).records() if record["type"] == "step")

    def __repr__(self) -> str:
        return f"<Run of {self.spec['algorithm']}, {self.status}: {self.message}>"


def run(
    algorithm: str | Mapping[str, Any],
    points: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    *,
    columns: Sequence[str] | None = None,
    seed: int = 0,
    **params: Any,
) -> Run:
    """Run an algorithm on points, or run a whole spec. Raises `Refusal` on bad input."""
    if not isinstance(algorithm, str):
        return Run(algorithm)
    given = {"points": points, "labels": labels, "columns": columns}
    data = {name: _as_lists(value, f"data.{name}") for name, value in given.items() if value is not None}
    params = {name: _as_lists(value, f"params.{name}") for name, value in params.items()}
    return Run({"algorithm": algorithm, "seed": seed, "params": params, "data": data or None})


def _as_lists(value: Any, field: str) -> Any:
    try:
        return np.asarray(value).tolist()
    except ValueError:
        raise Refusal(field, "The rows differ in length. Make them alike.") from None
