"""What an algorithm's folder declares about itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from mlsteps.core import limits
from mlsteps.core.arrays import Random
from mlsteps.core.params import Model
from mlsteps.core.steps import Steps
from mlsteps.data.source import PointSource, Source
from mlsteps.scene.view import View


@dataclass(frozen=True)
class Scenario:
    """A named run, and the sentence that it teaches."""

    id: str
    title: str
    lesson: str
    data: Mapping[str, Any] | None = None
    params: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0


@dataclass(frozen=True)
class Instruction:
    """A line of pseudocode, lit during these phases. Those in the main loop are numbered."""

    text: str
    phases: Sequence[str] = ()
    numbered: bool = True
    when: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # as for a setting


@dataclass(frozen=True, kw_only=True)
class Algorithm:
    title: str
    summary: str
    topic: Literal["Fitting", "Classifying", "Finding structure"]
    rank: int  # its place in a first course
    params: type[Model]
    steps: Callable[[Any, Any, Random], Steps[Any]]
    view: Callable[[Any, Any], View[Any, Any, Any]]
    pseudocode: Sequence[Instruction]
    scenarios: Sequence[Scenario]  # the page opens on the first
    rules: Sequence[str] = ()  # what we do where textbooks differ
    unit: str = "Iteration"  # what `iteration` counts
    data: Mapping[str, Any] = field(default_factory=dict)  # for a spec that gives none
    datasets: tuple[str, ...] = ()  # presets, by id or tag
    source: type[Source] = PointSource
    input: str | None = "points"  # the module in static/js/inputs/ that edits the data
    columns: tuple[int, int] = (2, 2)  # the fewest and the most
    classes: int = 0  # the most that it takes; 0 if it ignores labels
    labels_optional: bool = False  # points without labels are a task of their own, so editing gives them none
    most_points: int = limits.POINTS
    cover: tuple[str, int | Literal["end"]] = ("data", "end")  # the gallery's panel and step
