"""The same run from Python, in one call."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from mlsteps.core.errors import Refusal
from mlsteps.data.frames import listed
from mlsteps.data.source import PointSource
from mlsteps.registry import algorithm_named
from mlsteps.runner import At, Runner, parse_at
from mlsteps.scene.definition import Algorithm

__all__ = ["Refusal", "Run", "run"]

_NEED_POINTS = "Labels and columns go with your own points. Give those too."
_FRAME = (
    '<iframe title="{title}" sandbox="allow-scripts" allow="fullscreen" '
    'style="width: 100%; max-width: 1100px; height: {height}px; border: 0; border-radius: 12px" srcdoc="{page}"></iframe>'
)


class Run:
    """A finished run. Iterating over it gives the step records, and a notebook shows it as the player."""

    height = 560  # of the player in a notebook, in pixels

    def __init__(self, spec: Mapping[str, Any]) -> None:
        runner = Runner(spec, scene=False, at="end")
        *_, end = _records(runner)
        self.spec: dict[str, Any] = runner.job.spec
        self.status: str = end["status"]
        self.message: str = end["message"]
        self.result: dict[str, Any] = end["result"]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """As in any stream, a run of more than 5,000 steps leaves some out. `step` reaches those."""
        return (record for record in _records(Runner(self.spec, scene=False)) if record["type"] == "step")

    def step(self, index: int | str) -> dict[str, Any]:
        """The record of the step with this index, or of the last for "end"."""
        return next(_records(Runner(self.spec, scene=False, at=_at(index))))

    def export(
        self,
        path: str | PathLike[str],
        *,
        step: int | str = 0,
        sweep: Mapping[str, Iterable[Any]] | None = None,
        quiz: bool = False,
    ) -> Path:
        """Write one HTML file that needs no server. `sweep={"k": [2, 3, 4]}` gives it a slider, and `quiz` questions."""
        Path(path).write_bytes(self._page(_at(step), sweep, quiz).encode())
        return Path(path)

    def __repr__(self) -> str:
        return f"<Run of {self.spec['algorithm']}, {self.status}: {self.message}>"

    def _repr_html_(self) -> str:
        # In a frame, the player and the notebook keep their own styles and keys.
        title = algorithm_named(self.spec["algorithm"]).title
        return _FRAME.format(title=escape(title), height=int(self.height), page=escape(self._page()))

    def _page(
        self, step: At = None, sweep: Mapping[str, Iterable[Any]] | None = None, quiz: bool = False
    ) -> str:
        from mlsteps.export.figure import FigureFile, Sweep

        if sweep is not None and not (isinstance(sweep, Mapping) and len(sweep) == 1):
            raise Refusal("sweep", 'Give one parameter and its values, as in {"k": [2, 3, 4]}.')
        swept = next((Sweep(name, _plain([*values])) for name, values in (sweep or {}).items()), None)
        return FigureFile(self.spec, step=step, options={"quiz": "1"} if quiz else {}, sweep=swept).html()


def run(
    algorithm: str | Mapping[str, Any],
    points: Any = None,
    labels: Any = None,
    *,
    columns: Sequence[Any] | None = None,
    seed: int | None = None,
    **params: Any,
) -> Run:
    """Run an algorithm, or a whole spec with any of its parts replaced. Raises `Refusal` on bad input.

    points: an array or a list with a row a point, a data frame, or the name of a preset.
        For a picture: its path, its file's bytes, a Pillow image, or an array of height × width × 3.
    labels: a class for each point, or the name of the frame's column that has them. For a regression, y.
    columns: which of a frame's columns to use, or what to call an array's.
    """
    spec: dict[str, Any] = dict(algorithm) if isinstance(algorithm, Mapping) else {"algorithm": algorithm}
    if seed is not None:
        spec["seed"] = _plain(seed)
    if params:
        spec["params"] = spec.get("params", {}) | {name: _plain(value) for name, value in params.items()}
    if points is not None:
        spec["data"] = _data(algorithm_named(spec.get("algorithm", "")), points, labels, columns)
    elif labels is not None or columns is not None:
        raise Refusal("points", _NEED_POINTS)
    return Run(spec)


def _data(takes: Algorithm, given: Any, labels: Any, columns: Sequence[Any] | None) -> dict[str, Any]:
    on_points = issubclass(takes.source, PointSource)
    if on_points and not isinstance(given, str):
        return listed(given, labels, columns, takes.columns, takes.classes > 0)
    if isinstance(given, str) and (on_points or re.fullmatch(r"[\w-]+", given)):
        if labels is not None or columns is not None:
            raise Refusal("points", _NEED_POINTS)
        return {"preset": given}
    if labels is not None:
        raise Refusal("labels", f"{takes.title} takes no labels. Leave them out.")
    chosen = [] if columns is None else list(columns)
    if isinstance(given, str | PathLike):
        return takes.source.from_path(Path(given), chosen).data
    if isinstance(given, bytes):
        return takes.source.from_file(given, chosen, {}).data
    return takes.source.from_python(given, chosen)


def _records(runner: Runner) -> Iterator[dict[str, Any]]:
    """All but the first, which repeats every point and is not worth reading back."""
    lines = (line for chunk in runner.chunks() for line in chunk.splitlines())
    next(lines)
    return map(orjson.loads, lines)


def _at(step: int | str) -> At:
    return parse_at(str(step), "step")


def _plain(value: Any) -> Any:
    """A parameter as JSON would have it."""
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    return np.asarray(value).tolist() if hasattr(value, "__array__") else value
